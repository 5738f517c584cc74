package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// mostTrips returns the number of iterations, or of gangs, after which a loop is sure to end.
// It counts no further than any loop is unrolled.
func mostTrips(loop *ir.Value) (trips int64, ok bool) {
	if loop.Op == ir.Foreach {
		lo, ok1 := loop.Args[0].Constant()
		hi, ok2 := loop.Args[1].Constant()
		lanes := int64(loop.Body().Params[0].Type.Lanes)
		return max(0, hi-lo+lanes-1) / lanes, ok1 && ok2 && loop.Body().Last().Op == ir.Yield
	}
	last := loop.Body().Last()
	if last.Op != ir.Repeat {
		return 0, false
	}
	last.ResolveArgs()
	r := rehearsal{loop: loop, again: last.Args[0]}
	if live := slices.Index(last.Next(), r.again); live >= 0 && r.again.Type.Varying() {
		r.shrinks = analysis.Subset(r.again, loop.Body().Params[live])
	}
	most := maxUnrolledOnRequest / int64(loop.Body().Size())
	for trips = 1; trips <= most; trips++ {
		r.before, r.known, r.compared = r.known, map[*ir.Value]*ir.Value{}, false
		if again := r.value(r.again); again != nil && again.Is(0) {
			break
		}
		if !r.compared {
			return 0, false
		}
		for _, next := range last.Next() {
			r.value(next)
		}
	}
	return trips, true
}

// A rehearsal runs a loop on constants, as the lane that stays longest sees it. So it finds the
// count for any kind of step, and however the other lanes leave.
type rehearsal struct {
	loop, again   *ir.Value
	shrinks       bool                    // a lane that goes round again has done so each time
	before, known map[*ir.Value]*ir.Value // the constant, or nil, of values in the last iteration and in this one
	compared      bool                    // this iteration has compared constants
}

// stays reports whether the lanes that go round again are on in m.
func (r *rehearsal) stays(m *ir.Value) bool {
	return r.shrinks && m.Type == r.again.Type && analysis.Subset(r.again, m)
}

func (r *rehearsal) value(v *ir.Value) *ir.Value {
	if v = v.Resolve(); v.Op == ir.Const {
		return v
	}
	c, ok := r.known[v]
	if !ok && v.Inside(r.loop) {
		c = r.evaluate(v)
		r.known[v] = c
	}
	return c
}

func (r *rehearsal) evaluate(v *ir.Value) *ir.Value {
	switch {
	case v.Op == ir.Param && v.Region() == r.loop.Body():
		first, next, _ := analysis.Carried(v)
		if r.before != nil {
			first = choose(next.Op == ir.Const, next, r.before[next])
		}
		if first != nil && first.Op == ir.Const {
			return first
		}
	case v.Op == ir.Result:
		if when := v.Target(); when.Op == ir.When && when.Body().Last().Op == ir.Yield && r.stays(when.Args[0]) {
			return r.value(when.Body().Last().Args[v.Int])
		}
	case v.Op == ir.Select && r.stays(v.Args[0]):
		return r.value(v.Args[1])
	case v.Op.Has(ir.Lanewise) && !v.Op.Has(ir.Reads):
		return r.compute(v)
	}
	return nil
}

func (r *rehearsal) compute(v *ir.Value) *ir.Value {
	trial := *v
	trial.Args = slices.Clone(v.Args)
	for i, a := range v.Args {
		if c := r.value(a); c != nil {
			if v.Op == ir.And && c.Is(0) {
				return c
			}
			trial.Args[i] = c
		}
	}
	c := fold(v.Region().Func, &trial)
	r.compared = r.compared || c != nil && v.Op.IsCompare()
	return c
}
