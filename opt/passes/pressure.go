package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// maxJam is the most gangs that run in lock step.
const maxJam = 6

// jamCount returns how many copies should run in lock step. A spilled temporary costs less
// than an idle unit, but what an inner loop carries must stay in registers.
func (c costs) jamCount(j *jam) int {
	const temporaries = 3
	registers := c.target.Registers
	count, loops, gains := min(maxJam, max(4, registers/5), 3*registers/c.pressure(j)), false, false
	j.root.Body().Walk(func(loop *ir.Value) {
		if loop.Op != ir.Loop {
			return
		}
		carried := 0
		for _, p := range loop.Body().Params {
			carried += c.ownRegisters(j, p)
		}
		count = min(count, 4, (registers-temporaries)/max(carried, 1), 2*registers/c.pressure(j))
		if !j.steered(loop) { // Such a loop keeps its units busy, and has no time for a spill.
			count = 1 << log2(count)
		}
		loops, gains = true, gains || c.gainsFromJam(j, loop)
	})
	return choose(loops && !gains, 1, count)
}

// gainsFromJam reports whether an inner loop would leave the processor idle with one copy, or has work that copies share.
func (c costs) gainsFromJam(j *jam, loop *ir.Value) (gains bool) {
	const perCycle = 3
	own, shared := 0, 0
	loop.Walk(func(v *ir.Value) {
		gains = gains || j.steered(v)
		if j.own[v] {
			own += c.cost(v)
		} else if v.Op != ir.Splat && v.Op != ir.Load {
			shared += c.cost(v)
		}
	})
	return gains || 2*shared > own || perCycle*c.chain(loop.Body(), loop.Body().Params) > own
}

func (c costs) ownRegisters(j *jam, v *ir.Value) int {
	if !j.own[v] || v.Type.IsMask() && c.target.HasMaskRegisters() {
		return 0
	}
	return c.registers(v.Type)
}

// pressure returns the most vector registers that one copy's own values need at once in the body of the jam.
func (c costs) pressure(j *jam) (most int) {
	// Each value is live from its definition to its last use, or to the end of a loop that uses it.
	type lifetime struct{ from, to int }
	lives, now := map[*ir.Value]*lifetime{}, 0
	define := func(values ...*ir.Value) {
		for _, v := range values {
			if c.ownRegisters(j, v) > 0 && v.Op != ir.Index && !analysis.IsForeachIndex(v) {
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

// chain returns the cycles along the longest chain of dependent operations from any of the
// given values to the end of r, in one pass through it.
func (c costs) chain(r *ir.Region, from []*ir.Value) (longest int) {
	ready := map[*ir.Value]int{}
	for _, v := range from {
		ready[v] = 1
	}
	r.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			ready[v] = max(ready[v], ready[a])
		}
		if ready[v] == 0 {
			return
		}
		ready[v] += c.latency(v)
		for _, result := range v.Results {
			ready[result] = ready[v]
		}
		longest = max(longest, ready[v])
	})
	return longest
}

func (c costs) latency(v *ir.Value) int {
	switch {
	case v.Op == ir.FDiv, v.Op == ir.Sqrt, v.Op == ir.Gather, v.Op.IsDivision():
		return 14
	case v.Op == ir.Add && v.Type.Elem.IsFloat() && (v.Args[0].Op == ir.Mul || v.Args[1].Op == ir.Mul) && c.target.HasFMA():
		return 2 // and as much again for the product
	case v.Op == ir.Mul && v.Type.Elem.IsFloat() && c.target.HasFMA():
		return 2
	case v.Type.Elem.IsFloat() && v.Op != ir.Select && v.Op != ir.Bitcast, v.Op == ir.Mul:
		return 4
	case v.Op.Has(ir.Terminator):
		return 0
	}
	return min(c.cost(v), 2)
}
