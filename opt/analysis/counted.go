package analysis

import "github.com/goispc/goispc/codegen/ir"

// An Induction is a parameter of a loop to which each iteration adds a constant.
type Induction struct {
	Param, First, Next *ir.Value
	Step               int64
}

// InductionOf recognizes p.
func InductionOf(p *ir.Value) (Induction, bool) {
	first, next, ok := Carried(p)
	if !ok || next.Op != ir.Add || next.Args[0].Resolve() != p || !p.Type.Elem.IsInt() {
		return Induction{}, false
	}
	step, ok := next.Args[1].Constant()
	return Induction{p, first, next, step}, ok && step != 0
}

// A Counted loop goes round again while its uniform counter, which moves towards
// Bound and does not overflow, has not reached it, or if Inclusive, passed it.
type Counted struct {
	Induction
	Bound     *ir.Value // defined outside the loop
	Inclusive bool
	Unsigned  bool
}

// CountedLoop recognizes a Loop. A Break may still end it sooner.
func CountedLoop(loop *ir.Value) (c Counted, ok bool) {
	c, ok = CountedShape(loop)
	return c, ok && c.cannotWrap()
}

// CountedShape is CountedLoop without the promise that the counter does not overflow.
func CountedShape(loop *ir.Value) (c Counted, ok bool) {
	last := loop.Body().Last()
	if loop.Op != ir.Loop || last == nil || last.Op != ir.Repeat {
		return c, false
	}
	test := last.Args[0].Resolve()
	if test.Op < ir.Lt || test.Op > ir.ULe || test.Type.Varying() {
		return c, false
	}
	c.Inclusive, c.Unsigned = test.Op == ir.Le || test.Op == ir.ULe, test.Op >= ir.ULt
	for side, next := range test.Args {
		if next = next.Resolve(); next.Op != ir.Add || next.Args[0].Resolve().Region() != loop.Body() {
			continue
		}
		c.Induction, ok = InductionOf(next.Args[0].Resolve())
		c.Bound = test.Args[1-side].Resolve()
		if ok && c.Next == next && (c.Step > 0) == (side == 0) && !c.Bound.Inside(loop) {
			return c, true
		}
	}
	return c, false
}

func (c Counted) cannotWrap() bool {
	if c.Next.Flags&ir.NoWrap != 0 && !c.Unsigned {
		return true
	}
	_, constant := c.Trips()
	return constant
}

// Trips returns the number of iterations, if it is a constant and the counter stays well within its type.
func (c Counted) Trips() (int64, bool) {
	first, ok1 := c.First.Constant()
	bound, ok2 := c.Bound.Constant()
	limit := int64(1) << (min(c.Param.Type.Elem.Bits(), 62) - 1)
	fits := func(n int64) bool { return n < limit && (n >= 0 || n > -limit && !c.Unsigned) }
	if !ok1 || !ok2 || !fits(first) || !fits(bound) || !fits(first+c.Step) || !fits(bound+c.Step) {
		return 0, false
	}
	distance, step := bound-first, c.Step
	if step < 0 {
		distance, step = -distance, -step
	}
	if c.Inclusive {
		distance++
	}
	return max(1, (distance+step-1)/step), true
}

// IsForeachIndex reports whether v is the first parameter of a Foreach.
func IsForeachIndex(v *ir.Value) bool {
	return v.Op == ir.Param && v.Int == 0 && v.Region().Owner != nil && v.Region().Owner.Op == ir.Foreach
}

// Entered reports whether the loop stands behind a test that first is less than bound.
func Entered(loop, first, bound *ir.Value) bool {
	if first.Op == ir.Const && bound.Op == ir.Const {
		return first.Int < bound.Int
	}
	for r := loop.Region(); r != nil && r.Owner != nil; r = r.Outer() {
		if r.Owner.Op == ir.If && r == r.Owner.Body() {
			if c := r.Owner.Args[0].Resolve(); c.Op == ir.Lt && c.Args[0].Resolve() == first && c.Args[1].Resolve() == bound {
				return true
			}
		}
	}
	return false
}
