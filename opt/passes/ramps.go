package passes

import (
	"math"
	"math/bits"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// exposeRamps shows more indices to be evenly spaced, so that their accesses become vector ones.
//
// A gang that starts at a multiple of its width can be divided lane by lane, as soa does:
//
//	shr (add (splat n), <0, 1, ...>), 3   =>   add (splat (shr n, 3)), <0, 0, ...>
//
// An index that is unsigned, clamped or taken modulo a length is evenly spaced except at the ends:
//
//	gather p[min x, n]   =>   if x's last lane <= n { gather p[x] } { as before }
func exposeRamps(c *context, f *ir.Func) (changed bool) {
	flow, memory, strides := analysis.FindFlow(f.Body), c.memory(f), analysis.FindStrides(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		switch {
		case (v.Op == ir.Shr || v.Op == ir.UShr || v.Op == ir.And || v.Op == ir.Xor) && v.Type.Elem.IsInt() && divideRamp(b, v, flow):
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
	forFirst, forOffsets := by.Int, by.Int
	if v.Op == ir.Xor {
		forFirst, forOffsets = by.Int&^low.Hi, by.Int&low.Hi
	}
	sum := b.Op(ir.Add, b.Spread(b.OpConst(v.Op, first, forFirst), v.Type.Lanes), b.OpConst(v.Op, offsets, forOffsets))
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

// A likelyRamp is what an index is while its lanes stay between two uniform i64s.
type likelyRamp struct {
	first  *ir.Value // an i64
	stride int64
	interval
}

// findRamp looks through extensions, clamps and moduli for evenly spaced lanes that they leave alone.
func findRamp(b *ir.Builder, x *ir.Value, strides *analysis.Strides) (r likelyRamp, ok bool) {
	x = x.Resolve()
	if r.stride, ok = strides.Of(x); ok && r.stride > 0 && x.Type.Elem >= ir.I32 {
		r.first = b.Convert(ir.SExt, firstLane(b, x), ir.I64)
		if x.Type.Elem == ir.I32 {
			r.interval = interval{b.I64(math.MinInt32), b.I64(math.MaxInt32)}
		}
		return r, true
	}
	if len(x.Args) == 0 || x.Args[0].Type.Elem != ir.I32 {
		return r, false
	}
	var bound *ir.Value
	if len(x.Args) == 2 {
		bound = scalarOf(b.Func(), x.Args[1])
	}
	// A small modulus wraps within most gangs.
	if bound == nil && x.Op != ir.ZExt || x.Op.IsDivision() && bound.Op == ir.Const && bound.Int < int64(8*x.Type.Lanes) {
		return r, false
	}
	if !slices.Contains([]ir.Op{ir.ZExt, ir.Max, ir.Min, ir.UMin, ir.Rem, ir.URem}, x.Op) {
		return r, false
	}
	if r, ok = findRamp(b, x.Args[0], strides); !ok {
		return r, false
	}
	switch x.Op {
	case ir.Max:
		r.lo = b.Op(ir.Max, r.lo, b.Convert(ir.SExt, bound, ir.I64))
		return r, true
	case ir.Min, ir.UMin:
		r.hi = b.Op(ir.Min, r.hi, b.Convert(ir.SExt, bound, ir.I64))
	case ir.Rem, ir.URem:
		r.hi = b.Op(ir.Min, r.hi, b.OpConst(ir.Sub, b.Convert(ir.SExt, bound, ir.I64), 1))
	}
	if x.Op != ir.Min {
		r.lo = b.OpConst(ir.Max, r.lo, 0)
	}
	return r, true
}

// fails returns whether any of so many lanes is outside the interval. One comparison is left in a loop.
func (r likelyRamp) fails(b *ir.Builder, lanes int) *ir.Value {
	if r.lo == nil {
		return b.Func().False(0)
	}
	firsts := b.OpConst(ir.Add, b.Op(ir.Sub, r.hi, r.lo), 1-r.stride*int64(lanes-1))
	return b.Op(ir.ULe, b.OpConst(ir.Max, firsts, 0), b.Op(ir.Sub, r.first, r.lo))
}

func guardRamp(b *ir.Builder, v *ir.Value, a *analysis.Address, strides *analysis.Strides) bool {
	term, ok := onlyVaryingTerm(a)
	if !ok || a.Lanes != nil {
		return false
	}
	r, ok := findRamp(b, term.Value, strides)
	if size := v.Accessed().Elem.Size(); !ok || term.Scale <= 0 || r.stride*term.Scale > 4*size {
		return false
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
	choice := b.If(r.fails(b, v.Args[0].Type.Lanes), access(func(*ir.Builder) *ir.Value { return v.Args[0] }, ir.Unlikely), access(func(b *ir.Builder) *ir.Value {
		return b.Index(pointerTo(b, a, a.Offset), ramp(b, r.first, v.Args[0].Type.Lanes, r.stride), term.Scale)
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
