package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// removeDeadCode deletes what no effect depends on: operations, slots, results, carried
// values, and whole loops. Those are assumed to end unless their test is always true, as in C.
func removeDeadCode(f *ir.Func) {
	d := liveness{flow: analysis.FindFlow(f.Body), live: make([]bool, f.NumValues())}
	f.Body.Walk(func(v *ir.Value) {
		if analysis.Traits(v)&ir.Writes != 0 || v.Op == ir.Return || v.Op == ir.Repeat && v.Args[0].IsTrue() {
			d.mark(v)
		}
	})
	for len(d.work) > 0 {
		v := d.work[len(d.work)-1]
		d.work = d.work[:len(d.work)-1]
		d.follow(v)
	}
	d.sweep(f.Body)
	f.Slots = slices.DeleteFunc(f.Slots, d.dead)
}

type liveness struct {
	flow analysis.Flow
	live []bool
	work []*ir.Value
}

func (d *liveness) dead(v *ir.Value) bool { return !d.live[v.ID] }

func (d *liveness) mark(values ...*ir.Value) {
	for _, v := range values {
		if d.dead(v) {
			d.live[v.ID] = true
			d.work = append(d.work, v)
		}
	}
}

// follow marks what the live v needs. An argument that only feeds a merge lives if that does.
func (d *liveness) follow(v *ir.Value) {
	if r := v.Region(); r != nil && r.Owner != nil {
		d.mark(r.Owner)
	}
	if v.Op == ir.Result {
		d.mark(v.Target())
	}
	if analysis.IsMerge(v) {
		for _, source := range d.flow.Sources(v) {
			d.mark(source.Value())
			d.mark(source.Sinks()...)
		}
	}
	for _, r := range v.Regions {
		if last := r.Last(); last.Op == ir.Repeat {
			d.mark(last)
		}
	}
	if v.Op == ir.Block || v.Op == ir.Loop {
		d.mark(d.flow[v]...)
	}
	for i, a := range v.Args {
		if len(analysis.Use{User: v, Index: i}.Sinks()) == 0 {
			d.mark(a)
		}
	}
}

func (d *liveness) sweep(r *ir.Region) {
	r.Values = slices.DeleteFunc(r.Values, func(v *ir.Value) bool { return d.dead(v) && !v.Op.Has(ir.Terminator) })
	for _, v := range r.Values {
		if !v.Op.Has(ir.Holder | ir.Terminator) {
			continue
		}
		kept := v.Args[:0]
		for i, a := range v.Args {
			if sinks := (analysis.Use{User: v, Index: i}).Sinks(); len(sinks) == 0 || !d.dead(sinks[0]) {
				kept = append(kept, a)
			}
		}
		v.Args = kept
		for _, inner := range v.Regions {
			d.sweep(inner)
			inner.Params = d.renumber(inner.Params)
		}
		v.Results = d.renumber(v.Results)
	}
}

// renumber drops the dead merges among parameters or results.
func (d *liveness) renumber(values []*ir.Value) []*ir.Value {
	values = slices.DeleteFunc(values, func(v *ir.Value) bool { return d.dead(v) && analysis.IsMerge(v) })
	for i, v := range values {
		v.Int = int64(i)
	}
	return values
}
