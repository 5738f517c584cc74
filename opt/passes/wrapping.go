package passes

import (
	"math"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// assumeExactIndices treats the unsigned indices in a loop as the signed ones that they nearly
// always are, so that their accesses can be analysed. It returns the test that none of them
// wraps in any iteration, or nil if it has changed nothing.
//
//	index p, zext (add u, i)   =>   index p, sext (add.nowrap u, i),  if 0 <= u + lo and u + hi < 2^31
func assumeExactIndices(b *bounder) (test *ir.Value) {
	var conditions []*ir.Value
	var wrapping []*ir.Value // the arithmetic of the current index that has no promise yet
	var collect func(v *ir.Value)
	collect = func(v *ir.Value) {
		if v.Op == ir.Splat {
			v = v.Args[0]
		}
		if ir.Add <= v.Op && v.Op <= ir.Mul && v.Inside(b.loop) && !b.ranges.Exact(v) {
			v.Flags |= ir.NoWrap
			wrapping = append(wrapping, v)
			collect(v.Args[0])
			collect(v.Args[1])
		}
	}
	b.loop.Walk(func(v *ir.Value) {
		if v.Op != ir.Index || !v.Args[1].Type.Varying() || !v.Args[1].Inside(b.loop) {
			return
		}
		x, unsigned := v.Args[1], v.Args[1].Op == ir.ZExt
		if unsigned {
			x = x.Args[0]
		}
		if x.Type.Elem != ir.I32 || unsigned && b.ranges.Of(x).Lo >= 0 {
			return
		}
		wrapping = nil
		collect(x)
		if _, regular := gangStride(analysis.Ranges{}.SumOf(x)); !regular || b.of(x).lo == nil {
			for _, w := range wrapping {
				w.Flags &^= ir.NoWrap
			}
			clear(b.known)
			clear(b.ranges)
			return
		}
		for _, w := range wrapping {
			conditions = append(conditions, b.within(w, math.MinInt32))
		}
		if unsigned {
			conditions = append(conditions, b.within(x, 0))
			v.Args[1] = x
		}
	})
	if len(conditions) == 0 {
		return nil
	}
	return combine(b.Builder, ir.And, conditions)
}

// within returns whether v stays between least and the greatest i32.
func (b *bounder) within(v *ir.Value, least int64) *ir.Value {
	in := b.of(v)
	if in.lo == nil {
		return b.Func().False(0)
	}
	return b.Op(ir.And, b.Op(ir.Le, b.I64(least), in.lo), b.OpConst(ir.Le, in.hi, math.MaxInt32))
}
