package bounds

import (
	"math"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A counter is that of a counted loop, which unlike the analysis's may yet overflow.
type counter struct{ analysis.Counted }

func countedBy(loop *ir.Value) (c counter, ok bool) {
	if loop.Op != ir.Loop {
		return c, false
	}
	c.Counted, ok = analysis.CountedShape(loop)
	return c, ok
}

// cannotWrap reports whether the counter stops before it overflows, whatever its bound.
func (c counter) cannotWrap() bool {
	if _, constant := c.Trips(); constant {
		return true
	}
	if c.Inclusive || c.Unsigned || c.Step != 1 {
		return false
	}
	if first, ok := c.First.Constant(); ok {
		return first < analysis.Signed(c.Param.Type.Elem.Bits()).Hi
	}
	entry := c.Param.Region().Outer()
	if entry.Owner == nil || entry.Owner.Op != ir.If || entry != entry.Owner.Body() {
		return false
	}
	guard := entry.Owner.Args[0]
	return guard.Op == ir.Lt && guard.Args[0] == c.First
}

// An interval is two uniform i64s between which, inclusively, a value stays.
type interval struct{ lo, hi *ir.Value }

// A forecast emits, ahead of a loop, code for the intervals of the integers in it. They hold
// provided that nothing leaves 32 bits, which it tests rather than trusts.
type forecast struct {
	*ir.Builder
	loop      *ir.Value
	ranges    analysis.Ranges
	intervals map[*ir.Value]interval
	hoisted   ir.Cloner

	holds *ir.Value   // the condition of all intervals so far
	exact []*ir.Value // the arithmetic that does not overflow if it holds
}

// narrow is the widest range that is of use as an interval without more knowledge.
const narrow = 1 << 16

// maxDepth bounds the work on an index that is a large expression.
const maxDepth = 8

// invariant reports whether the uniform v can be computed ahead of the loop.
func (c *forecast) invariant(v *ir.Value, depth int) bool {
	if v.Type.Varying() || !v.Inside(c.loop) {
		return !v.Type.Varying()
	}
	ok := depth > 0 && v.Op.Has(ir.Lanewise) && analysis.Traits(v)&ir.Traps == 0
	for _, a := range v.Args {
		ok = ok && c.invariant(a, depth-1)
	}
	return ok
}

// ahead returns the value of an invariant.
func (c *forecast) ahead(v *ir.Value) *ir.Value {
	if v.Inside(c.loop) && c.hoisted[v] == nil {
		for _, a := range v.Args {
			c.ahead(a)
		}
		c.hoisted.Clone(c.Builder, v)
	}
	return c.hoisted.Lookup(c.Func(), v)
}

// limits returns what the counter p runs between, if those are invariant. A range that depends
// on another counter would give intervals much wider than the truth.
func (c *forecast) limits(p *ir.Value) (first, bound *ir.Value, ok bool) {
	loop := p.Region().Owner
	if analysis.IsForeachIndex(p) {
		first, bound = loop.Args[0], loop.Args[1]
	} else if k, counted := countedBy(loop); counted && k.Param == p && -narrow < k.Step && k.Step < narrow && p.Type.Elem >= ir.I32 {
		first, bound = k.First, k.Bound
	}
	return first, bound, first != nil && c.invariant(first, maxDepth) && c.invariant(bound, maxDepth)
}

// knows reports whether v has an interval that is close to its true one.
func (c *forecast) knows(v *ir.Value, depth int) bool {
	switch {
	case v.Type.Elem < ir.I32 || depth == 0:
		return false
	case v.Op == ir.Const || c.invariant(v, maxDepth):
		return true
	case v.Op == ir.Param && v.Inside(c.loop):
		_, _, ok := c.limits(v)
		k, byLane := laneCounterOf(c.loop)
		return ok || byLane && k.Param == v
	}
	switch v.Op {
	case ir.Splat, ir.SExt, ir.ZExt, ir.Narrow:
		return c.knows(v.Args[0], depth-1)
	case ir.Shr, ir.UShr:
		n, ok := v.Args[1].Constant()
		return ok && 0 <= n && n < 32 && c.knows(v.Args[0], depth-1)
	case ir.Add, ir.Sub, ir.Mul, ir.Min, ir.Max:
		return c.knows(v.Args[0], depth-1) && c.knows(v.Args[1], depth-1)
	}
	return false
}

// of returns the interval, in the active lanes of every iteration, of a value that the forecast knows.
func (c *forecast) of(v *ir.Value) interval {
	in, ok := c.intervals[v]
	if !ok {
		in = c.compute(v)
		c.intervals[v] = in
	}
	return in
}

func (c *forecast) compute(v *ir.Value) interval {
	switch {
	case v.Op == ir.Const:
		r := c.ranges.Of(v)
		return c.fit(interval{c.I64(r.Lo), c.I64(r.Hi)}, math.MinInt32)
	case c.invariant(v, maxDepth):
		x := c.Convert(ir.SExt, c.ahead(v), ir.I64)
		if v.Type.Elem == ir.I64 {
			return c.fit(interval{x, x}, math.MinInt32)
		}
		return interval{x, x}
	case v.Op == ir.Param:
		return c.counter(v)
	}
	x := c.of(v.Args[0])
	switch v.Op {
	case ir.Splat, ir.SExt, ir.Narrow:
		return x
	case ir.ZExt:
		return c.fit(x, 0)
	case ir.Shr, ir.UShr:
		if v.Op == ir.UShr {
			c.fit(x, 0)
		}
		return interval{c.OpConst(ir.Shr, x.lo, v.Args[1].Int), c.OpConst(ir.Shr, x.hi, v.Args[1].Int)}
	}
	return c.arithmetic(v, x, c.of(v.Args[1]))
}

func (c *forecast) arithmetic(v *ir.Value, x, y interval) (in interval) {
	switch v.Op {
	case ir.Min, ir.Max:
		return interval{c.Op(v.Op, x.lo, y.lo), c.Op(v.Op, x.hi, y.hi)}
	case ir.Add:
		in = interval{c.Op(ir.Add, x.lo, y.lo), c.Op(ir.Add, x.hi, y.hi)}
	case ir.Sub:
		in = interval{c.Op(ir.Sub, x.lo, y.hi), c.Op(ir.Sub, x.hi, y.lo)}
	default: // Negative factors are rare, and would take four products.
		c.fit(x, 0)
		c.fit(y, 0)
		in = interval{c.Op(ir.Mul, x.lo, y.lo), c.Op(ir.Mul, x.hi, y.hi)}
	}
	c.exact = append(c.exact, v)
	return c.fit(in, math.MinInt32)
}

// fit requires that an interval lie between least and the largest i32.
func (c *forecast) fit(in interval, least int64) interval {
	c.require(c.Op(ir.And, c.Op(ir.Le, c.I64(least), in.lo), c.OpConst(ir.Le, in.hi, math.MaxInt32)))
	return in
}

func (c *forecast) require(condition *ir.Value) { c.holds = c.Op(ir.And, c.holds, condition) }

// counter bounds the index of a foreach, or the counter of a loop.
func (c *forecast) counter(p *ir.Value) interval {
	if k, ok := laneCounterOf(c.loop); ok && k.Param == p {
		return c.laneCounts(k)
	}
	from, to, _ := c.limits(p)
	first, bound := c.of(from).lo, c.of(to).lo
	if analysis.IsForeachIndex(p) {
		return interval{first, c.OpConst(ir.Sub, bound, 1)}
	}
	k, _ := countedBy(p.Region().Owner)
	least, last := int64(math.MinInt32), bound
	if k.Unsigned {
		least = 0
		c.fit(interval{bound, bound}, 0)
	}
	if !k.Inclusive {
		last = c.OpConst(ir.Sub, bound, max(-1, min(k.Step, 1)))
	}
	in := interval{first, c.Op(ir.Max, first, last)}
	if k.Step < 0 {
		in = interval{c.Op(ir.Min, first, last), first}
	} else if k.Step > 1 { // the last step may stop short of the bound
		in.hi = c.Op(ir.Sub, in.hi, c.Op(ir.URem, c.Op(ir.Sub, in.hi, first), c.I64(k.Step), c.Func().True(0)))
	}
	if !k.cannotWrap() || k.Unsigned {
		c.fit(interval{c.OpConst(ir.Add, in.lo, min(k.Step, 0)), c.OpConst(ir.Add, in.hi, max(k.Step, 0))}, least)
		c.exact = append(c.exact, k.Next)
	}
	return in
}
