package passes

import (
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// The overlap test cannot bound an index that is loaded or computed within the loop. If only loads
// use that, the gangs in lock step test it as they go, and fall back on running in turn.

// A guard says that a stream of loads reads nothing that the loop writes while
// its index, read as unsigned, is below a limit.
type guard struct{ index, limit *ir.Value }

// guard arranges to test each index of the loads against some bytes that are written. Failing
// that test starts the iterations under way afresh, so they must not have stored anything yet.
func (t *overlapTest) guard(loads *stream, written interval) bool {
	i := slices.IndexFunc(loads.Terms, func(term analysis.Term) bool { return t.of(term.Value).lo == nil })
	if loads.writes || t.stable || i < 0 || loads.Terms[i].Scale <= 0 {
		return false
	}
	term, lastLoad := loads.Terms[i], t.order[loads.accesses[len(loads.accesses)-1]]
	start := t.extent(loads, term.Value)
	if start.lo == nil || t.storesBy(lastLoad) {
		return false
	}
	room := t.OpConst(ir.Max, t.OpConst(ir.Add, t.Op(ir.Sub, written.lo, start.hi), term.Scale), 0)
	limit := t.OpConst(ir.Min, t.Op(ir.UDiv, room, t.I64(term.Scale), t.Func().True(0)), math.MaxInt32)
	limit = t.Convert(ir.Narrow, t.Op(ir.Select, t.Op(ir.Le, written.hi, start.lo), t.I64(math.MaxInt32), limit), ir.I32)
	if g := t.guards[loads]; g != nil {
		limit = t.Op(ir.Min, limit, g.limit)
	}
	t.guards[loads] = &guard{term.Value, limit}
	return true
}

// storesBy reports whether an iteration may have stored by the end of the operation at a position in the loop.
func (t *overlapTest) storesBy(position int) bool {
	for v, at := range t.order {
		if at <= position && v.Op.Has(ir.Writes) {
			return true
		}
	}
	return false
}

// guardedCopy returns a copy of the loop, in no function's code, that leaves by abandon before a load fails its guard.
func (t *overlapTest) guardedCopy(abandon ir.Arm) *ir.Value {
	f, cloner, guards := t.Func(), ir.Cloner{}, map[*ir.Value]*guard{}
	loop := cloner.Clone(aside(t.loop), t.loop)
	for s, g := range t.guards {
		for _, v := range s.accesses {
			guards[cloner[v]] = g
		}
	}
	var last *ir.Value
	loop.Body().RewriteAll(func(b *ir.Builder, v *ir.Value) {
		g := guards[v]
		if repeated := g != nil && last != nil && guards[last] == g && last.Region() == b.Region && last.Mask() == v.Mask(); g != nil && !repeated {
			index := cloner.Lookup(f, g.index)
			if index.Op == ir.ZExt && index.Args[0].Type.Elem == ir.I32 {
				index = index.Args[0]
			}
			index = b.Convert(ir.SExt, index, max(index.Type.Elem, ir.I32))
			limit := b.Spread(b.Convert(ir.SExt, g.limit, index.Type.Elem), index.Type.Lanes)
			if beyond := b.Op(ir.ULe, limit, index); index.Type.Varying() {
				b.When(b.Op(ir.And, v.Mask(), beyond), nil, abandon).Flags = ir.Unlikely
			} else {
				b.If(beyond, abandon, ir.Yielding()).Flags = ir.Unlikely
			}
			last = v
		}
		b.Keep(v)
	})
	return loop
}
