package ll

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
)

// Like returns the constant of x's type with the given bits in every lane.
func Like(x Value, bits int64) Value { return Const(x.Type(), bits) }

// Add returns x + y, for integers or floats.
func (b *Builder) Add(x, y Value) Value {
	if IsFloat(x.Type()) {
		return b.Emit(&ir.InstFAdd{X: x, Y: y, Typ: x.Type(), FastMathFlags: b.Math})
	}
	return b.Emit(ir.NewAdd(x, y))
}

// Sub returns x - y, for integers or floats.
func (b *Builder) Sub(x, y Value) Value {
	if IsFloat(x.Type()) {
		return b.Emit(&ir.InstFSub{X: x, Y: y, Typ: x.Type(), FastMathFlags: b.Math})
	}
	return b.Emit(ir.NewSub(x, y))
}

// Mul returns x * y, for integers or floats.
func (b *Builder) Mul(x, y Value) Value {
	if IsFloat(x.Type()) {
		return b.Emit(&ir.InstFMul{X: x, Y: y, Typ: x.Type(), FastMathFlags: b.Math})
	}
	return b.Emit(ir.NewMul(x, y))
}

// Neg returns -x, for integers or floats.
func (b *Builder) Neg(x Value) Value {
	if IsFloat(x.Type()) {
		return b.Emit(&ir.InstFNeg{X: x, Typ: x.Type(), FastMathFlags: b.Math})
	}
	return b.Sub(Zero(x.Type()), x)
}

// FDiv returns x / y, for floats.
func (b *Builder) FDiv(x, y Value) Value {
	return b.Emit(&ir.InstFDiv{X: x, Y: y, Typ: x.Type(), FastMathFlags: b.Math})
}

// NoSignedWrap promises that x, if it is a sum, difference or product of integers, does not overflow.
func NoSignedWrap(x Value) {
	nsw := []enum.OverflowFlag{enum.OverflowFlagNSW}
	switch inst := x.(type) {
	case *ir.InstAdd:
		inst.OverflowFlags = nsw
	case *ir.InstSub:
		inst.OverflowFlags = nsw
	case *ir.InstMul:
		inst.OverflowFlags = nsw
	}
}

// And returns x & y.
func (b *Builder) And(x, y Value) Value { return b.Emit(ir.NewAnd(x, y)) }

// Or returns x | y.
func (b *Builder) Or(x, y Value) Value { return b.Emit(ir.NewOr(x, y)) }

// Xor returns x ^ y.
func (b *Builder) Xor(x, y Value) Value { return b.Emit(ir.NewXor(x, y)) }

// Not returns ^x.
func (b *Builder) Not(x Value) Value { return b.Xor(x, Like(x, -1)) }

// Keep returns the given bits of x.
func (b *Builder) Keep(x Value, bits int64) Value { return b.And(x, Like(x, bits)) }

// Shl returns x << n.
func (b *Builder) Shl(x Value, n int) Value { return b.Emit(ir.NewShl(x, Like(x, int64(n)))) }

// Shr returns x >> n, for an unsigned x.
func (b *Builder) Shr(x Value, n int) Value { return b.ShrBy(x, Like(x, int64(n))) }

// Sar returns x >> n, for a signed x.
func (b *Builder) Sar(x Value, n int) Value { return b.Emit(ir.NewAShr(x, Like(x, int64(n)))) }

// ShrBy is Shr for a count that is a value.
func (b *Builder) ShrBy(x, n Value) Value { return b.Emit(ir.NewLShr(x, n)) }

// Compare compares integers or pointers.
func (b *Builder) Compare(how enum.IPred, x, y Value) Value { return b.Emit(ir.NewICmp(how, x, y)) }

// FCompare compares floats.
func (b *Builder) FCompare(how enum.FPred, x, y Value) Value { return b.Emit(ir.NewFCmp(how, x, y)) }

// NonZero returns x != 0.
func (b *Builder) NonZero(x Value) Value { return b.Compare(enum.IPredNE, x, Zero(x.Type())) }

// Negative returns x < 0.
func (b *Builder) Negative(x Value) Value { return b.Compare(enum.IPredSLT, x, Zero(x.Type())) }

// Select returns c ? x : y.
func (b *Builder) Select(c, x, y Value) Value { return b.Emit(ir.NewSelect(c, x, y)) }

// Toss is Select for a condition that no processor can predict, so that LLVM does not make it a branch.
func (b *Builder) Toss(c, x, y Value) Value {
	choice := ir.NewSelect(c, x, y)
	choice.Metadata = append(choice.Metadata, &metadata.Attachment{Name: "unpredictable", Node: &metadata.Tuple{MetadataID: -1}})
	return b.Emit(choice)
}

// Freeze returns x, with ordinary values in place of poison.
func (b *Builder) Freeze(x Value) Value { return b.Emit(ir.NewInstFreeze(x)) }

// Cast returns the bits of x as a t. Either may be a pointer, or a vector of them.
func (b *Builder) Cast(x Value, t Type) Value {
	switch from := x.Type(); {
	case from.Equal(t):
		return x
	case IsPointer(from):
		return b.Cast(b.Emit(ir.NewPtrToInt(x, AsInt(from))), t)
	case IsPointer(t):
		return b.Emit(ir.NewIntToPtr(b.Cast(x, AsInt(t)), t))
	}
	return b.Emit(ir.NewBitCast(x, t))
}

// Raw returns the bits of each lane of x as an integer.
func (b *Builder) Raw(x Value) Value { return b.Cast(x, AsInt(x.Type())) }

// Sext converts a signed integer to t, which may be wider, narrower or the same.
func (b *Builder) Sext(x Value, t Type) Value {
	if ElemBits(t) > ElemBits(x.Type()) {
		return b.Emit(ir.NewSExt(x, t))
	}
	return b.Zext(x, t)
}

// Zext converts an unsigned integer to t, which may be wider, narrower or the same.
func (b *Builder) Zext(x Value, t Type) Value {
	switch from, to := ElemBits(x.Type()), ElemBits(t); {
	case to > from:
		return b.Emit(ir.NewZExt(x, t))
	case to < from:
		return b.Emit(ir.NewTrunc(x, t))
	}
	return x
}

// Resize is Sext or Zext, to lanes of the given width.
func (b *Builder) Resize(x Value, bits int, signed bool) Value {
	if signed {
		return b.Sext(x, With(x.Type(), Int(bits)))
	}
	return b.Zext(x, With(x.Type(), Int(bits)))
}

// FloatCast converts a float to lanes of another float type, or of the same.
func (b *Builder) FloatCast(x Value, elem Type) Value {
	switch from, t := ElemBits(x.Type()), With(x.Type(), elem); {
	case ElemBits(t) > from:
		return b.Emit(ir.NewFPExt(x, t))
	case ElemBits(t) < from:
		return b.Emit(ir.NewFPTrunc(x, t))
	}
	return x
}

// ToFloat converts an integer to lanes of a float type.
func (b *Builder) ToFloat(x Value, elem Type, signed bool) Value {
	if signed {
		return b.Emit(ir.NewSIToFP(x, With(x.Type(), elem)))
	}
	return b.Emit(ir.NewUIToFP(x, With(x.Type(), elem)))
}

// ToInt converts a float to integer lanes of the given width. One that does not fit gives any value.
func (b *Builder) ToInt(x Value, bits int, signed bool) Value {
	t := With(x.Type(), Int(bits))
	switch {
	case bits < 32: // processors convert to 32 bits at the least
		return b.Zext(b.ToInt(x, 32, true), t)
	case signed:
		return b.Freeze(b.Emit(ir.NewFPToSI(x, t)))
	}
	return b.Freeze(b.Emit(ir.NewFPToUI(x, t)))
}

// Count applies llvm.ctlz or llvm.cttz, which give the width for 0.
func (b *Builder) Count(name string, x Value) Value { return b.Generic(name, x, Const(I1, 0)) }
