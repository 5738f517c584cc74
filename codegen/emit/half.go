package emit

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// The layouts of a half and of a float, where they differ.
const (
	halfSign     = 0x8000
	halfInfinity = 0x7c00
	halfQuiet    = 0x0200 // makes a NaN of an infinity

	floatInfinity = 0xff << 23
	extraFraction = 23 - 10           // bits
	extraBias     = (127 - 15) << 23  // in place in a float
	leastNormal   = extraBias + 1<<23 // of a half, as a float
	tooLarge      = (127 + 16) << 23
)

// halfArithmetic computes on halves that are held as integers. A float has more
// than twice their precision, so rounding its result again does no harm.
func (f *function) halfArithmetic(op ir.Op, args []ll.Value) ll.Value {
	switch x := args[0]; op {
	case ir.Neg:
		return f.Xor(x, ll.Like(x, halfSign))
	case ir.Abs:
		return f.Keep(x, halfSign-1)
	case ir.Min, ir.Max:
		return f.Select(f.wins(op, f.computable(x), f.computable(args[1])), x, args[1])
	}
	floats := make([]ll.Value, len(args))
	for i, a := range args {
		floats[i] = f.computable(a)
	}
	return f.floatCast(f.floatArithmetic(op, floats), ir.F16)
}

// computable returns the float x in a type that the target computes in.
func (f *function) computable(x ll.Value) ll.Value {
	switch {
	case ll.IsFloat(x.Type()):
		return x
	case f.Target.Has("f16c") && ll.Lanes(x.Type()) == 0:
		// LLVM would insert the half in whatever a register held before, and wait for that.
		register := f.hide(f.Insert(ll.Zero(ll.Vector(ll.I32, 4)), ll.Int32(0), f.Zext(x, ll.I32)), false)
		return f.Extract(f.computable(f.Slice(f.Regroup(register, ll.I16), 0, 4)), ll.Int32(0))
	case f.Target.HasHalfConversion():
		return f.FloatCast(f.Cast(x, ll.With(x.Type(), ll.F16)), ll.F32)
	}
	return f.Exactly(func() ll.Value { return f.halfToFloat(x) })
}

// floatCast converts a computable float to lanes of e.
func (f *function) floatCast(x ll.Value, e ir.Elem) ll.Value {
	if e != ir.F16 || f.Target.HasHalfArithmetic() {
		return f.FloatCast(x, f.elemType(e))
	}
	if ll.ElemBits(x.Type()) == 64 {
		x = f.roundToOdd(x)
	}
	if f.Target.HasHalfConversion() {
		return f.Raw(f.FloatCast(x, ll.F16))
	}
	return f.Exactly(func() ll.Value { return f.floatToHalf(x) })
}

// roundToOdd converts a double to a float whose last bit records whether any were
// lost, so that rounding it to a half gives what rounding the double would.
func (f *function) roundToOdd(x ll.Value) ll.Value {
	const lost = 1<<(52-23) - 1
	bits := f.Raw(x)
	sticky := f.Add(f.Keep(bits, lost), ll.Like(bits, lost))
	return f.FloatCast(f.Cast(f.Keep(f.Or(bits, sticky), ^lost), x.Type()), ll.F32)
}

func (f *function) halfToFloat(x ll.Value) ll.Value {
	float := ll.With(x.Type(), ll.F32)
	half := f.Resize(x, 32, false)
	size := f.Shl(f.Keep(half, halfSign-1), extraFraction)
	constant := func(bits int64) ll.Value { return ll.Like(half, bits) }

	// Read as a normal number, a denormal comes out halfway from its value to the least normal.
	normal := f.Cast(f.Add(size, constant(extraBias)), float)
	denormal := f.Sub(f.Add(normal, normal), ll.Like(normal, leastNormal))
	finite := f.Raw(f.floatArithmetic(ir.Min, []ll.Value{denormal, normal}))
	special := f.Select(f.Compare(enum.IPredSGE, size, constant(halfInfinity<<extraFraction)), constant(floatInfinity), constant(0))
	return f.Cast(f.Or(f.Or(finite, special), f.Shl(f.Keep(half, halfSign), 16)), float)
}

// floatToHalf adds a power of two from which floats lie as far apart as halves do
// near x. That rounds x, and leaves it in the low bits of the sum, as a count of steps.
func (f *function) floatToHalf(x ll.Value) ll.Value {
	bits := f.Raw(x)
	constant := func(n int64) ll.Value { return ll.Like(bits, n) }
	size := f.floatArithmetic(ir.Min, []ll.Value{f.Generic("llvm.fabs", x), ll.Like(x, tooLarge)})
	binade := f.floatArithmetic(ir.Max, []ll.Value{f.Cast(f.Keep(f.Raw(size), floatInfinity), x.Type()), ll.Like(x, leastNormal)})
	grid := f.Add(f.Raw(binade), constant(extraFraction<<23))

	steps := f.Raw(f.Add(size, f.Cast(grid, x.Type())))
	half := f.Add(steps, f.Shr(f.Sub(f.Raw(binade), constant(leastNormal)), extraFraction))
	quiet := f.Select(f.FCompare(enum.FPredUNO, x, x), constant(halfQuiet), constant(0))
	return f.Resize(f.Or(f.Or(half, quiet), f.Keep(f.Shr(bits, 16), halfSign)), 16, false)
}
