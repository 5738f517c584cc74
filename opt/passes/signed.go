package passes

import (
	"math"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// versionUnsigned gives an innermost loop whose indices are unsigned a version for when none
// of them wraps. There they are signed, and their accesses need no tests of their own.
//
//	for unsigned k < n { gather p[zext (k * s + lanes)] }
//	=>   if 0 <= n * s < 2^31 { for k < n { gather p[k * s + lanes] } } { the original }
func versionUnsigned(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		counted, ok := analysis.Counted{}, false
		if v.Op == ir.Loop && !holds(v.Body(), ir.Loop) && !holds(v.Body(), ir.Foreach) && holds(v.Body(), ir.ZExt) {
			counted, ok = analysis.CountedShape(v)
		}
		if !ok || counted.Step < 0 || counted.Param.Type.Elem != ir.I32 || c.work(v.Body(), memory) > maxVersioned {
			b.Keep(v)
			return
		}
		loop := ir.Cloner{}.Clone(aside(v), v)
		test := &overlapTest{bounder: newBounder(aside(v), loop, analysis.Ranges{})}
		signed := signCounter(test.Builder, loop)
		exact := assumeExactIndices(test.bounder)
		if exact == nil {
			b.Keep(v)
			return
		}
		test.require(test.Op(ir.And, signed, exact))
		takeResults(test.choose(b, ir.TypesOf(v.Results), moving(loop), moving(v)), v)
		c.count("loops")
		changed = true
	})
	return changed
}

// signCounter makes the rising counter of a loop a signed one that does not overflow, and
// returns the test that this changes nothing.
func signCounter(b *ir.Builder, loop *ir.Value) *ir.Value {
	counted, _ := analysis.CountedShape(loop)
	if _, already := analysis.CountedLoop(loop); already && !counted.Unsigned {
		return b.Func().True(0)
	}
	counted.Next.Flags |= ir.NoWrap
	loop.Body().Last().Args[0].Resolve().Op = choose(counted.Inclusive, ir.Le, ir.Lt)
	small := func(x *ir.Value) *ir.Value { return b.OpConst(ir.ULe, x, math.MaxInt32-counted.Step) }
	return b.Op(ir.And, small(counted.First), small(counted.Bound))
}
