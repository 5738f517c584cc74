package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// recognizeGangLoops makes a foreach of a loop that steps through a range a gang at a time,
// so that it gets full masks, and all that the later passes do for a foreach.
//
//	for (int i = lo + programIndex; i < hi; i += programCount) A   =>   foreach (i = lo ... hi) A
//	for (uniform int n = lo; n < hi; n += programCount) A          =>   foreach (i = lo ... hi rounded up) A
func recognizeGangLoops(c *context, f *ir.Func) (changed bool) {
	if !holds(f.Body, ir.Loop) {
		return false
	}
	strides := analysis.FindStrides(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		g, ok := findGangLoop(v, c.module.Width)
		if ok && g.live != nil {
			stride, regular := strides.Of(g.First)
			ok = regular && stride == 1
		}
		if !ok {
			b.Keep(v)
			return
		}
		v.ReplaceResults(g.emit(b, c.module.Width))
		c.did(v, "loops", "treated as a foreach")
		changed = true
	})
	return changed
}

// A gangLoop is a Loop whose counter goes up by the gang's width.
type gangLoop struct {
	analysis.Induction
	loop    *ir.Value
	hi      *ir.Value
	live    *ir.Value // its mask, if the counter varies
	enabled *ir.Value // the lanes that take part at all
	carried []int     // its other parameters
}

func findGangLoop(loop *ir.Value, width int) (g gangLoop, ok bool) {
	if loop.Op != ir.Loop || loop.Body().Last().Op != ir.Repeat {
		return g, false
	}
	g.loop = loop
	last := loop.Body().Last()
	if counted, ok := analysis.CountedLoop(loop); ok && !counted.Inclusive && !counted.Unsigned {
		g.Induction, g.hi = counted.Induction, counted.Bound
	} else if !g.findVaryingCounter(last) {
		return g, false
	}
	if g.Step != int64(width) || g.Param.Type.Elem != ir.I32 || g.Next.Flags&ir.NoWrap == 0 ||
		analysis.Escapes(loop) || len(analysis.FindFlow(loop.Body())[loop]) > 0 || g.live == nil && !g.usesProgramIndex() {
		return g, false
	}
	for i, p := range loop.Body().Params {
		if p != g.Param && p != g.live {
			g.carried = append(g.carried, i)
		}
	}
	return g, !slices.ContainsFunc(last.Done(), func(done *ir.Value) bool { return g.position(done) < 0 })
}

// position returns which carried value has x as its next value.
func (g *gangLoop) position(x *ir.Value) int {
	return slices.IndexFunc(g.carried, func(i int) bool { return g.loop.Body().Last().Next()[i] == x })
}

// findVaryingCounter matches a first mask of and(enabled, first < hi), and a next of and(live, next < hi).
func (g *gangLoop) findVaryingCounter(repeat *ir.Value) (ok bool) {
	again := repeat.Args[0]
	if again.Op != ir.And || again.Args[1].Op != ir.Lt || again.Args[1].Args[0].Op != ir.Add {
		return false
	}
	f, test := g.loop.Region().Func, again.Args[1]
	first, next, carried := analysis.Carried(again.Args[0])
	g.Induction, ok = analysis.InductionOf(test.Args[0].Args[0])
	g.live, g.hi, g.enabled = again.Args[0], scalarOf(f, test.Args[1]), f.True(again.Type.Lanes)
	if !carried || next != again || !ok || g.Next != test.Args[0] || g.Param.Region() != g.loop.Body() || g.hi == nil || g.hi.Inside(g.loop) {
		return false
	}
	if first.Op == ir.And {
		g.enabled, first = first.Args[0], first.Args[1]
	}
	if g.First.Op == ir.Const && g.hi.Op == ir.Const {
		g.enabled = g.loop.Args[g.live.Int] // the first test has been folded away
		return g.First.Lane(g.First.Type.Lanes-1) < g.hi.Int
	}
	return first.Op == ir.Lt && first.Args[0] == g.First && scalarOf(f, first.Args[1]) == g.hi
}

// usesProgramIndex reports whether the loop accesses memory at its uniform counter plus each lane's number.
func (g *gangLoop) usesProgramIndex() (uses bool) {
	ranges := analysis.Ranges{}
	g.loop.Walk(func(v *ir.Value) {
		if v.Op == ir.Gather || v.Op == ir.Scatter {
			a := ranges.AddressOf(v.Args[0])
			stride, ok := a.Stride()
			uses = uses || ok && stride != 0 && stride == a.Scale(g.Param)
		}
	})
	return uses
}

// rangeTest returns the body's own "counter + programIndex < hi", if every gather and scatter is under it.
func (g *gangLoop) rangeTest() (test *ir.Value) {
	f := g.loop.Region().Func
	for _, v := range g.loop.Body().Values {
		if v.Op != ir.Lt || !v.Type.Varying() || scalarOf(f, v.Args[1]) != g.hi {
			continue
		}
		if i := v.Args[0]; i.Op == ir.Add && scalarOf(f, i.Args[0]) == g.Param && i.Args[1] == f.Iota(i.Type, 1) {
			test = v
		}
	}
	g.loop.Walk(func(v *ir.Value) {
		if test != nil && (v.Op == ir.Gather || v.Op == ir.Scatter) && !analysis.Subset(v.Mask(), test) {
			test = nil
		}
	})
	if g.live != nil || !analysis.Entered(g.loop, g.First, g.hi) {
		return nil
	}
	return test
}

func (g *gangLoop) emit(b *ir.Builder, width int) (results []*ir.Value) {
	body, lo, hi, inRange := g.loop.Body(), g.First, g.hi, g.rangeTest()
	if g.live != nil {
		lo = firstLane(b, lo)
	} else if inRange == nil { // every lane of every gang runs, and at least one gang does
		beyond := b.OpConst(ir.Add, b.Op(ir.Sub, b.Op(ir.Max, hi, advance(b, lo, 1)), lo), int64(width-1))
		hi = b.Op(ir.Add, lo, b.OpConst(ir.And, beyond, -int64(width)))
	}
	pick := func(values []*ir.Value) (picked []*ir.Value) {
		for _, i := range g.carried {
			picked = append(picked, values[i])
		}
		return picked
	}
	inits := pick(g.loop.Args)
	foreach := b.Multi(ir.Foreach, g.loop.Aux, ir.TypesOf(inits), append([]*ir.Value{lo, hi}, inits...)...)
	b = b.In(foreach.AddRegion(append([]ir.Type{ir.I32.Vector(width), ir.Bool.Vector(width)}, ir.TypesOf(inits)...)...))
	index, mask, carried := b.Region.Params[0], b.Region.Params[1], b.Region.Params[2:]
	cloner := ir.Cloner{}.Bind(pick(body.Params), carried)
	if g.live != nil {
		mask = b.Op(ir.And, g.enabled, mask)
		cloner[g.Param], cloner[g.live] = index, mask
	} else {
		cloner[g.Param] = b.Op(ir.Extract, index, b.I32(0))
	}
	b.Do(ir.Yield, b.When(mask, carried, func(b *ir.Builder) []*ir.Value {
		return pick(cloner.Contents(b, body, cloner.LookupAll(b.Func(), body.Params)...)[1:])
	}).Results...)
	if inRange != nil {
		cloner[inRange].ReplaceWith(mask)
	} else if g.live == nil {
		foreach.Flags = ir.Whole
	}
	for _, done := range body.Last().Done() {
		results = append(results, foreach.Results[g.position(done)])
	}
	return results
}
