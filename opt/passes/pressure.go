package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// pressure returns the most vector registers that one copy's own values need at once in the body of the jam.
func (c costs) pressure(j *jam) (most int) {
	// Each value is live from its definition to its last use, or to the end of a loop that uses it.
	type lifetime struct{ from, to int }
	lives, now := map[*ir.Value]*lifetime{}, 0
	define := func(values ...*ir.Value) {
		for _, v := range values {
			if j.own[v] && v.Type.Varying() && v.Op != ir.Index && !analysis.IsForeachIndex(v) && !(v.Type.IsMask() && c.target.HasMaskRegisters()) {
				lives[v] = &lifetime{now, now}
			}
		}
	}
	var scan func(r *ir.Region)
	scan = func(r *ir.Region) {
		start := now
		define(r.Params...)
		for _, v := range r.Values {
			now++
			for _, a := range v.Args {
				if life := lives[a]; life != nil {
					life.to = now
				}
			}
			for _, inner := range v.Regions {
				scan(inner)
			}
			define(v)
			define(v.Results...)
		}
		for _, life := range lives {
			if r.Owner.Op == ir.Loop && life.from < start && life.to > start {
				life.to = now
			}
		}
	}
	scan(j.root.Body())
	change := make([]int, now+1)
	for v, life := range lives {
		change[life.from] += c.registers(v.Type)
		change[life.to] -= c.registers(v.Type)
	}
	live := 0
	for _, delta := range change {
		live += delta
		most = max(most, live)
	}
	return max(most, 1)
}

// latency returns the cycles along the longest chain of dependent operations in one pass through r.
func (c costs) latency(r *ir.Region) (longest int) {
	ready := map[*ir.Value]int{}
	r.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			ready[v] = max(ready[v], ready[a])
		}
		switch {
		case v.Op == ir.FDiv, v.Op == ir.Sqrt, v.Op == ir.Gather, v.Op.IsDivision():
			ready[v] += 14
		case v.Op == ir.Add && v.Type.Elem.IsFloat() && (v.Args[0].Op == ir.Mul || v.Args[1].Op == ir.Mul) && c.target.HasFMA():
		case v.Type.Elem.IsFloat() && v.Op != ir.Select && v.Op != ir.Bitcast, v.Op == ir.Mul:
			ready[v] += 4
		default:
			ready[v] += min(c.cost(v), 2)
		}
		for _, result := range v.Results {
			ready[result] = ready[v]
		}
		longest = max(longest, ready[v])
	})
	return longest
}
