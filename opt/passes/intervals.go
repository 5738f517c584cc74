package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// An interval is two uniform i64s between which, inclusively, a value stays.
type interval struct{ lo, hi *ir.Value }

// A bounder emits, ahead of a loop, code for the intervals of the integers in it.
type bounder struct {
	*ir.Builder
	loop   *ir.Value
	ranges analysis.Ranges
	known  map[*ir.Value]interval
}

func newBounder(b *ir.Builder, loop *ir.Value, ranges analysis.Ranges) *bounder {
	return &bounder{b, loop, ranges, map[*ir.Value]interval{}}
}

// narrowRange is the widest range that is of use as an interval without more knowledge.
const narrowRange = 1 << 17

// of returns the interval of v in the active lanes of every iteration. Its ends are nil if it is unknown.
func (b *bounder) of(v *ir.Value) interval {
	in, ok := b.known[v]
	if !ok {
		b.known[v] = interval{}
		if in = b.compute(v); in.lo == nil {
			if r := b.ranges.Of(v); r.In(analysis.Range{Lo: -narrowRange, Hi: narrowRange}) {
				in = interval{b.I64(r.Lo), b.I64(r.Hi)}
			}
		}
		b.known[v] = in
	}
	return in
}

func (b *bounder) compute(v *ir.Value) interval {
	switch {
	case v.Type.Elem == ir.Bool:
		return interval{}
	case !v.Type.Varying() && !v.Inside(b.loop):
		x := b.Convert(ir.SExt, v, ir.I64)
		return interval{x, x}
	case v.Op == ir.Param:
		return b.counter(v)
	case v.Op == ir.Splat, v.Op == ir.SExt, v.Op == ir.ZExt && b.ranges.Of(v.Args[0]).Lo >= 0:
		return b.of(v.Args[0])
	case v.Op == ir.Const:
		r := b.ranges.Of(v)
		return interval{b.I64(r.Lo), b.I64(r.Hi)}
	case v.Op == ir.Extract && analysis.IsForeachIndex(v.Args[0]) && v.Args[1].Is(0):
		return b.of(v.Args[0])
	case (v.Op == ir.Shr || v.Op == ir.UShr && b.ranges.Of(v.Args[0]).Lo >= 0) && v.Args[1].Op == ir.Const && v.Args[1].Aux == nil:
		if x := b.of(v.Args[0]); x.lo != nil {
			return interval{b.OpConst(ir.Shr, x.lo, v.Args[1].Int), b.OpConst(ir.Shr, x.hi, v.Args[1].Int)}
		}
		return interval{}
	case v.Op == ir.Min, v.Op == ir.Max:
		return b.extremum(v)
	case v.Op < ir.Add, v.Op > ir.Mul, v.Type.Elem != ir.I32, !b.ranges.Exact(v):
		return interval{}
	}
	x, y := b.of(v.Args[0]), b.of(v.Args[1])
	switch {
	case x.lo == nil || y.lo == nil:
		return interval{}
	case v.Op == ir.Add:
		return b.add(x, y)
	case v.Op == ir.Sub:
		return b.add(x, b.scale(y, -1))
	}
	return b.product(b.factor(v.Args[0], x), b.factor(v.Args[1], y))
}

// factor returns the interval of v within what a product can take. That of a sum may be wider than any i32.
func (b *bounder) factor(v *ir.Value, in interval) interval {
	if v.Op == ir.Splat {
		v = v.Args[0]
	}
	if !v.Inside(b.loop) || v.Op == ir.Param || v.Op == ir.Mul {
		return in
	}
	return b.clamped(in)
}

func (b *bounder) clamped(in interval) interval {
	return interval{b.OpConst(ir.Max, in.lo, -beyondI32), b.OpConst(ir.Min, in.hi, beyondI32)}
}

// counter bounds the index of a foreach, or the counter of a loop.
func (b *bounder) counter(p *ir.Value) interval {
	loop := p.Region().Owner
	if loop == nil || loop != b.loop && !loop.Inside(b.loop) {
		return interval{}
	}
	var first, bound interval
	last := int64(-1) // the counter's last value, relative to the bound
	if analysis.IsForeachIndex(p) {
		first, bound = b.of(loop.Args[0]), b.of(loop.Args[1])
		if !keepsToRange(loop) {
			last += int64(p.Type.Lanes - 1)
		}
	} else if c, ok := analysis.CountedLoop(loop); ok && c.Param == p {
		first, bound = b.of(c.First), b.of(c.Bound)
		if c.Inclusive || c.Step < 0 {
			last = 0
		}
	}
	if first.lo == nil || bound.lo == nil {
		return interval{}
	}
	in, _ := analysis.InductionOf(p)
	if in.Step < 0 {
		return interval{b.Op(ir.Min, first.lo, bound.lo), first.hi}
	}
	end := b.OpConst(ir.Add, bound.hi, last)
	if c, _ := analysis.CountedLoop(loop); loop.Op == ir.Loop && !analysis.Entered(loop, c.First, c.Bound) {
		end = b.Op(ir.Max, first.hi, end)
	}
	return interval{first.lo, end}
}

// keepsToRange reports whether the lanes past the end of a foreach access nothing. Under unmasked, they do.
func keepsToRange(foreach *ir.Value) bool {
	inRange, keeps := foreach.Body().Params[1], true
	walkLiving(foreach, func(v *ir.Value) {
		if analysis.IsAccess(v) && v.Mask().Type.Varying() && v.Args[0].Inside(foreach) {
			keeps = keeps && analysis.Subset(v.Mask(), inRange)
		}
	})
	return keeps || foreach.Flags&ir.Whole != 0
}

// extremum bounds a minimum or a maximum, and a clamp of a value of which nothing is known.
func (b *bounder) extremum(v *ir.Value) interval {
	x, y := b.of(v.Args[0]), b.of(v.Args[1])
	if x.lo != nil && y.lo != nil {
		return interval{b.Op(v.Op, x.lo, y.lo), b.Op(v.Op, x.hi, y.hi)}
	}
	if inner := v.Args[0]; y.lo != nil && inner.Op == ir.Min+ir.Max-v.Op {
		if z := b.of(inner.Args[1]); z.lo != nil {
			return interval{b.Op(ir.Min, y.lo, z.lo), b.Op(ir.Max, y.hi, z.hi)}
		}
	}
	return interval{}
}

func (b *bounder) add(x, y interval) interval {
	return interval{b.Op(ir.Add, x.lo, y.lo), b.Op(ir.Add, x.hi, y.hi)}
}

func (b *bounder) scale(x interval, n int64) interval {
	if n < 0 {
		x.lo, x.hi = x.hi, x.lo
	}
	return interval{b.OpConst(ir.Mul, x.lo, n), b.OpConst(ir.Mul, x.hi, n)}
}

// product bounds a product of i32s that does not overflow, and keeps the bounds from doing so.
func (b *bounder) product(x, y interval) interval {
	corners := []*ir.Value{b.Op(ir.Mul, x.lo, y.lo), b.Op(ir.Mul, x.lo, y.hi), b.Op(ir.Mul, x.hi, y.lo), b.Op(ir.Mul, x.hi, y.hi)}
	return b.clamped(interval{combine(b.Builder, ir.Min, corners), combine(b.Builder, ir.Max, corners)})
}

// beyondI32 is a magnitude that no i32 has, and whose square is an i64.
const beyondI32 = 1<<31 + 1

// address returns the interval of the base and terms of a, leaving out the term of skip.
func (b *bounder) address(a *analysis.Address, skip *ir.Value) interval {
	if a.Base.Type.Varying() || a.Base.Inside(b.loop) {
		return interval{}
	}
	base := b.Convert(ir.Bitcast, a.Base, ir.I64)
	sum := interval{base, base}
	for _, t := range a.Terms {
		if t.Value == skip {
			continue
		}
		in := b.of(t.Value)
		if in.lo == nil {
			return interval{}
		}
		sum = b.add(sum, b.scale(in, t.Scale))
	}
	return sum
}
