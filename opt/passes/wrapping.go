package passes

import (
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// assumeExactIndices treats the unsigned indices in a loop as the signed ones that they nearly
// always are, so that their accesses can be analysed. It returns the test that none of them
// wraps in any iteration, or nil if it has changed nothing.
//
//	index p, zext (add u, i)   =>   index p, sext (add.nowrap u, i),  if 0 <= u + lo and u + hi < 2^31
func assumeExactIndices(b *bounder) (test *ir.Value) {
	var limits limits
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
		sum := analysis.Ranges{}.SumOf(x)
		if _, regular := gangStride(sum); !regular && (!unsigned || !b.boundRows(sum)) || b.of(x).lo == nil {
			for _, w := range wrapping {
				w.Flags &^= ir.NoWrap
			}
			clear(b.known)
			clear(b.ranges)
			return
		}
		for _, w := range wrapping {
			limits.within(b.Builder, b.of(w), math.MinInt32)
		}
		if unsigned {
			limits.within(b.Builder, b.of(x), 0)
			v.Args[1] = x
		}
	})
	return limits.test(b.Builder)
}

// boundRows reports whether each lane of an index walks from a start of its own as a Loop goes round. If so, it bounds those starts.
func (b *bounder) boundRows(index *analysis.Address) bool {
	counted, ok := analysis.CountedLoop(b.loop)
	if !ok || index.Scale(counted.Param) != 1 {
		return false
	}
	for _, t := range index.Terms {
		if x := t.Value; x.Type.Varying() && x.Type.Elem == ir.I32 && !x.Inside(b.loop) {
			b.known[x] = interval{b.Convert(ir.SExt, b.Op(ir.ReduceMin, x), ir.I64), b.Convert(ir.SExt, b.Op(ir.ReduceMax, x), ir.I64)}
		}
	}
	return true
}

// A limit says that x plus a slack is not negative, or if upper is set, that x minus it is not positive.
type limit struct {
	x     *ir.Value
	upper bool
	slack int64
}

// limits holds the tightest limit on each side of each value. The gangs of an unrolled loop share theirs.
type limits []limit

// within adds that an interval lies between least and the greatest i32.
func (l *limits) within(b *ir.Builder, in interval, least int64) {
	if in.lo == nil {
		l.add(limit{b.I64(-1), false, 0})
		return
	}
	l.add(limit{in.lo, false, -least})
	l.add(limit{in.hi, true, math.MaxInt32})
}

func (l *limits) add(next limit) {
	for next.x.Op == ir.Add && next.x.Args[1].Op == ir.Const {
		next.x, next.slack = next.x.Args[0], next.slack+choose(next.upper, -next.x.Args[1].Int, next.x.Args[1].Int)
	}
	if i := slices.IndexFunc(*l, func(old limit) bool { return old.x == next.x && old.upper == next.upper }); i >= 0 {
		(*l)[i].slack = min((*l)[i].slack, next.slack)
	} else {
		*l = append(*l, next)
	}
}

// test returns whether all the limits hold, or nil if there are none.
func (l *limits) test(b *ir.Builder) *ir.Value {
	var margins []*ir.Value
	for _, bound := range *l {
		margins = append(margins, b.Op(choose(bound.upper, ir.Sub, ir.Add), b.I64(bound.slack), bound.x))
	}
	if len(margins) == 0 {
		return nil
	}
	return b.Op(ir.Le, b.I64(0), combine(b, ir.Or, margins))
}
