package passes

import (
	"math"
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// exposeRamps shows more indices to be evenly spaced, so that their accesses become vector ones.
//
// A gang that starts at a multiple of its width can be divided lane by lane, as soa does:
//
//	shr (add (splat n), <0, 1, ...>), 3   =>   add (splat (shr n, 3)), <0, 0, ...>
//
// An unsigned index is evenly spaced unless it wraps within the gang, which one test rules out:
//
//	gather p[zext x]   =>   if x's first lane is far from 2^32 { gather p[zext first + <0, 1, ...>] } { as before }
func exposeRamps(c *context, f *ir.Func) (changed bool) {
	flow, memory, strides := analysis.FindFlow(f.Body), c.memory(f), analysis.FindStrides(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		switch {
		case (v.Op == ir.Shr || v.Op == ir.UShr || v.Op == ir.And) && v.Type.Elem.IsInt() && divideRamp(b, v, flow):
			changed = true
			return
		case (v.Op == ir.Gather || v.Op == ir.Scatter) && v.Flags&ir.Unlikely == 0:
			if guardRamp(b, v, memory.AddressOf(v.Args[0]), strides) {
				c.count("guarded")
				changed = true
				return
			}
		}
		b.Keep(v)
	})
	return changed
}

func divideRamp(b *ir.Builder, v *ir.Value, flow analysis.Flow) bool {
	x, by := v.Args[0], scalarOf(b.Func(), v.Args[1])
	if by == nil || by.Op != ir.Const || x.Op != ir.Add || x.Args[0].Resolve().Op != ir.Splat || x.Args[1].Op != ir.Const {
		return false
	}
	first, offsets := x.Args[0].Resolve().Args[0], x.Args[1]
	low := analysis.Unsigned(min(zeroBits(first, flow, map[*ir.Value]bool{}), v.Type.Elem.Bits()-1))
	whole, r := offsets.Lane(0)&^low.Hi, analysis.Ranges{}.Of(offsets)
	if !(analysis.Range{Lo: r.Lo - whole, Hi: r.Hi - whole}).In(low) {
		return false
	}
	first, offsets = b.OpConst(ir.Add, first, whole), b.OpConst(ir.Sub, offsets, whole)
	sum := b.Op(ir.Add, b.Spread(b.Op(v.Op, first, by), v.Type.Lanes), b.Op(v.Op, offsets, v.Args[1]))
	sum.Flags = ir.NoWrap
	v.ReplaceWith(sum)
	return true
}

// zeroBits returns how many low bits of the uniform v are known to be 0.
func zeroBits(v *ir.Value, flow analysis.Flow, visited map[*ir.Value]bool) int {
	const all = 62
	if v = v.Resolve(); v.Op == ir.Const {
		return min(bits.TrailingZeros64(uint64(v.Int)), all)
	}
	of := func(x *ir.Value) int { return zeroBits(x, flow, visited) }
	constant := len(v.Args) == 2 && v.Args[1].Op == ir.Const
	switch {
	case v.Op == ir.Add, v.Op == ir.Sub, analysis.IsMerge(v):
		if visited[v] { // it is in the minimum already
			return all
		}
		visited[v] = true
		least := all
		for _, x := range v.Args {
			least = min(least, of(x))
		}
		if analysis.IsMerge(v) {
			for _, source := range flow.Sources(v) {
				least = min(least, of(source.Value()))
			}
		}
		return least
	case v.Op == ir.Narrow, v.Op == ir.SExt:
		return of(v.Args[0])
	case constant && (v.Op == ir.Mul || v.Op == ir.And):
		return of(v.Args[1])
	case constant && v.Op == ir.Shl:
		return int(v.Args[1].Int & 31)
	}
	return 0
}

func guardRamp(b *ir.Builder, v *ir.Value, a *analysis.Address, strides *analysis.Strides) bool {
	term, ok := onlyVaryingTerm(a)
	if !ok || a.Lanes != nil {
		return false
	}
	x, extend, top := term.Value, ir.SExt, int64(math.MaxInt32)
	if x.Op == ir.ZExt {
		x, extend, top = x.Args[0], ir.ZExt, math.MaxUint32
	}
	stride, ok := strides.Of(x)
	lanes := x.Type.Lanes
	if !ok || x.Type.Elem < ir.I32 || stride <= 0 || stride*term.Scale > 4*v.Accessed().Elem.Size() || term.Scale <= 0 {
		return false
	}
	first := b.Convert(extend, firstLane(b, x), ir.I64)
	wraps := b.Op(ir.Lt, b.I64(top-stride*int64(lanes-1)), first)
	if x.Type.Elem == ir.I64 {
		wraps = b.Func().False(0)
	}
	access := func(p func(*ir.Builder) *ir.Value, flags ir.Flags) ir.Arm {
		return func(b *ir.Builder) []*ir.Value {
			w := b.Like(v, append([]*ir.Value{p(b)}, v.Args[1:]...)...)
			if w.Flags |= flags; v.Op == ir.Scatter {
				return nil
			}
			return []*ir.Value{w}
		}
	}
	choice := b.If(wraps, access(func(*ir.Builder) *ir.Value { return v.Args[0] }, ir.Unlikely), access(func(b *ir.Builder) *ir.Value {
		return b.Index(pointerTo(b, a, a.Offset), ramp(b, first, lanes, stride), term.Scale)
	}, 0))
	if choice.Flags = ir.Unlikely; v.Op == ir.Gather {
		v.ReplaceWith(choice.Results[0])
	}
	return true
}

// onlyVaryingTerm returns the one part of a that varies, apart from its constant Lanes.
func onlyVaryingTerm(a *analysis.Address) (only analysis.Term, ok bool) {
	for _, t := range a.Terms {
		if t.Value.Type.Varying() {
			if ok {
				return only, false
			}
			only, ok = t, true
		}
	}
	return only, ok && !a.Base.Type.Varying()
}
