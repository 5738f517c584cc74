package bounds

import (
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A laneCounter is that of a loop in which each lane counts up to a bound of its own.
//
//	loop (live, k) { ...; again = and live, k+1 < bound; repeat again, again, k+1 }
type laneCounter struct {
	analysis.Induction
	bound, live *ir.Value
}

func laneCounterOf(loop *ir.Value) (c laneCounter, ok bool) {
	if loop == nil || loop.Op != ir.Loop || loop.Body().Last().Op != ir.Repeat {
		return c, false
	}
	last := loop.Body().Last()
	last.ResolveArgs()
	again := last.Args[0]
	i := slices.Index(last.Next(), again)
	if i < 0 || again.Op != ir.And || !again.Type.IsMask() || again.Args[0].Resolve() != loop.Body().Params[i] {
		return c, false
	}
	test := again.Args[1].Resolve()
	if test.Op != ir.Lt || test.Args[0].Resolve().Op != ir.Add {
		return c, false
	}
	next := test.Args[0].Resolve()
	c.Induction, ok = analysis.InductionOf(next.Args[0].Resolve())
	c.bound, c.live = test.Args[1].Resolve(), loop.Body().Params[i]
	return c, ok && c.Param.Region() == loop.Body() && c.Next == next && next.Type.Elem == ir.I32 &&
		0 < c.Step && c.Step < narrow && !c.bound.Inside(loop)
}

// laneCounts bounds the counter of the forecast's own loop, over all lanes that enter it.
func (c *forecast) laneCounts(k laneCounter) interval {
	entering := c.loop.Args[k.live.Int]
	last := c.Op(ir.Select, c.Op(ir.Lt, k.First, k.bound), c.OpConst(ir.Sub, k.bound, 1), k.First)
	last = c.Op(ir.ReduceMax, c.Op(ir.Select, entering, last, c.Func().Const(last.Type, math.MinInt32)))
	in := interval{c.Convert(ir.SExt, least(c.Builder, k.First, entering), ir.I64), c.Convert(ir.SExt, last, ir.I64)}
	c.require(c.OpConst(ir.Le, in.hi, math.MaxInt32-k.Step))
	c.exact = append(c.exact, k.Next)
	return in
}

// isLoopMask reports whether m is the lanes in which a foreach's index, or a laneCounter, has its interval.
func isLoopMask(m *ir.Value) bool {
	if m.Op != ir.Param {
		return false
	}
	loop := m.Region().Owner
	k, counted := laneCounterOf(loop)
	return counted && m == k.live || loop != nil && loop.Op == ir.Foreach && m.Int == 1
}

// withoutData returns the mask that m narrows by tests of data. Unlike tests of
// counters, those are seldom what keeps an access in range.
func (c *forecast) withoutData(m *ir.Value) *ir.Value {
	switch m = m.Resolve(); {
	case c.testsData(m, maxDepth):
		return c.Func().True(m.Type.Lanes)
	case m.Op == ir.And && c.testsData(m.Args[1], maxDepth):
		return c.withoutData(m.Args[0])
	}
	return m
}

// onlyData reports whether nothing but data decides if a mask of the loop has any lane on.
func (c *forecast) onlyData(m *ir.Value) bool {
	m = c.withoutData(m)
	return m.IsTrue() || isLoopMask(m)
}

// testsData reports whether v comes from floats, or from nothing but varying loads and invariants.
func (c *forecast) testsData(v *ir.Value, depth int) bool {
	switch v = v.Resolve(); {
	case v.Type.Elem.IsFloat(), v.Op.Has(ir.Reads) && v.Type.Varying():
		return true
	case depth == 0 || !v.Op.Has(ir.Lanewise) || !v.Type.Varying() || v.Op == ir.Splat:
		return false
	}
	return !slices.ContainsFunc(v.Args, func(a *ir.Value) bool {
		a = a.Resolve()
		fixed := a.Op == ir.Const && a.Aux == nil || a.Op == ir.Splat && c.invariant(a.Args[0].Resolve(), maxDepth)
		return !fixed && !c.testsData(a, depth-1)
	})
}
