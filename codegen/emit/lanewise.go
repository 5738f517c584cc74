package emit

import (
	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// integerIntrinsics names the operations on integers that are intrinsics of LLVM.
var integerIntrinsics = map[ir.Op]string{
	ir.Min: "llvm.smin", ir.Max: "llvm.smax", ir.UMin: "llvm.umin", ir.UMax: "llvm.umax",
	ir.AddSat: "llvm.sadd.sat", ir.UAddSat: "llvm.uadd.sat", ir.SubSat: "llvm.ssub.sat", ir.USubSat: "llvm.usub.sat",
	ir.PopCount: "llvm.ctpop",
}

var predicates = map[ir.Op]struct {
	integer enum.IPred
	float   enum.FPred
}{
	ir.Eq: {enum.IPredEQ, enum.FPredOEQ}, ir.Ne: {enum.IPredNE, enum.FPredUNE},
	ir.Lt: {enum.IPredSLT, enum.FPredOLT}, ir.Le: {enum.IPredSLE, enum.FPredOLE},
	ir.ULt: {enum.IPredULT, enum.FPredOLT}, ir.ULe: {enum.IPredULE, enum.FPredOLE},
}

// lanewise returns the value of an operation in which each lane keeps to itself.
func (f *function) lanewise(v *ir.Value) ll.Value {
	switch op := v.Op; {
	case op == ir.Select:
		return f.choose(v)
	case op == ir.Splat:
		return f.splat(f.operand(v.Args[0], v), v.Type.Lanes)
	case op == ir.Index:
		return f.index(v)
	case op.IsCompare():
		return f.compare(v)
	case op.IsConversion():
		return f.convert(v)
	case op.IsDivision():
		return f.divide(v)
	case op == ir.Shl || op == ir.Shr || op == ir.UShr:
		return f.shift(v)
	}
	args := make([]ll.Value, len(v.Args))
	for i, a := range v.Args {
		args[i] = f.operand(a, v)
	}
	x := f.arithmetic(v.Op, v.Type.Elem, args...)
	if v.Flags&ir.NoWrap != 0 && !v.Type.Varying() {
		ll.NoSignedWrap(x)
	}
	return x
}

// operand returns an argument of user. If that makes a mask, bools take the width of its lanes.
func (f *function) operand(a, user *ir.Value) ll.Value {
	switch {
	case !user.Type.IsMask() || a.Type.Elem != ir.Bool:
		return f.value(a)
	case a.Type.Varying():
		return f.mask(a, f.masks.bits(user))
	}
	return f.resizeMask(f.value(a), f.masks.bits(user))
}

// arithmetic applies an operation whose arguments and result all have lanes of e.
func (f *function) arithmetic(op ir.Op, e ir.Elem, args ...ll.Value) ll.Value {
	if e.IsFloat() {
		return f.floatArithmetic(op, args)
	}
	if name, ok := integerIntrinsics[op]; ok {
		return f.Generic(name, args[0], args[1:]...)
	}
	switch x := args[0]; op {
	case ir.Abs:
		return f.Generic("llvm.abs", x, ll.Const(ll.I1, 0))
	case ir.Clz:
		return f.Count("llvm.ctlz", x)
	case ir.Ctz:
		return f.Count("llvm.cttz", x)
	case ir.Not:
		return f.Not(x)
	case ir.And:
		return f.And(x, args[1])
	case ir.Or:
		return f.Or(x, args[1])
	case ir.Xor:
		return f.Xor(x, args[1])
	}
	return f.ring(op, args)
}

// ring applies one of the operations that integers and floats share.
func (f *function) ring(op ir.Op, args []ll.Value) ll.Value {
	switch op {
	case ir.Add:
		return f.Add(args[0], args[1])
	case ir.Sub:
		return f.Sub(args[0], args[1])
	case ir.Mul:
		return f.Mul(args[0], args[1])
	case ir.Neg:
		return f.Neg(args[0])
	}
	panic("emit: no arithmetic for " + op.String())
}

func (f *function) choose(v *ir.Value) ll.Value {
	c, x, y := v.Args[0], f.operand(v.Args[1], v), f.operand(v.Args[2], v)
	if c.Type.Varying() {
		return f.blend(c, x, y)
	}
	return f.Select(f.value(c), x, y)
}

func (f *function) index(v *ir.Value) ll.Value {
	if !v.Type.Varying() {
		return f.Index(f.value(v.Args[0]), f.value(v.Args[1]), v.Int)
	}
	p, offset := f.value(v.Args[0]), f.Resize(f.value(v.Args[1]), 64, true)
	if v.Int != 1 {
		offset = f.Mul(offset, ll.Like(offset, v.Int))
	}
	if !v.Args[0].Type.Varying() {
		p = f.splat(p, v.Type.Lanes)
	}
	if !v.Args[1].Type.Varying() {
		offset = f.splat(offset, v.Type.Lanes)
	}
	return f.Add(p, offset)
}

func (f *function) compare(v *ir.Value) ll.Value {
	op, e := v.Op, v.Args[0].Type.Elem
	x, y := f.operand(v.Args[0], v), f.operand(v.Args[1], v)
	switch {
	case e.IsFloat():
		return f.FCompare(predicates[op].float, f.computable(x), f.computable(y))
	case e == ir.Ptr || e == ir.Bool:
		op = op.Unsigned()
	}
	return f.Compare(predicates[op].integer, x, y)
}

func (f *function) convert(v *ir.Value) ll.Value {
	from, to := v.Args[0], v.Type.Elem
	if from.Type.IsMask() && !f.Target.HasMaskRegisters() {
		ones := f.mask(from, to.Bits())
		if v.Op == ir.ZExt {
			return f.Neg(ones) // which an addition absorbs
		}
		return ones
	}
	switch x := f.value(from); v.Op {
	case ir.Narrow, ir.ZExt, ir.SExt:
		return f.Resize(x, to.Bits(), v.Op == ir.SExt)
	case ir.FloatToInt, ir.FloatToUInt:
		return f.ToInt(f.computable(x), to.Bits(), v.Op == ir.FloatToInt)
	case ir.IntToFloat, ir.UIntToFloat:
		// An integer that a float cannot hold is infinite as a half, so nothing is rounded twice.
		return f.floatCast(f.ToFloat(x, f.elemType(max(to, ir.F32)), v.Op == ir.IntToFloat), to)
	case ir.FloatCast:
		return f.floatCast(f.computable(x), to)
	default:
		return f.Cast(x, f.typeOf(v.Type))
	}
}

func (f *function) shift(v *ir.Value) ll.Value {
	var shifted ll.Value
	switch x, n := f.value(v.Args[0]), f.value(v.Args[1]); v.Op {
	case ir.Shl:
		shifted = f.Emit(lir.NewShl(x, n))
	case ir.Shr:
		shifted = f.Emit(lir.NewAShr(x, n))
	default:
		shifted = f.ShrBy(x, n)
	}
	if everyLane(v.Args[1], func(n int64) bool { return 0 <= n && n < int64(v.Type.Elem.Bits()) }) {
		return shifted
	}
	return f.Freeze(shifted)
}

// everyLane reports whether v is a constant whose lanes all pass the test.
func everyLane(v *ir.Value, test func(bits int64) bool) bool {
	for k := range max(v.Type.Lanes, 1) {
		if v.Op != ir.Const || !test(v.Lane(k)) {
			return false
		}
	}
	return true
}

// cannotTrap reports whether the division v is by a constant that suits every dividend.
func cannotTrap(v *ir.Value) bool {
	return everyLane(v.Args[1], func(n int64) bool { return n != 0 && n != -1 })
}

func (f *function) divide(v *ir.Value) ll.Value {
	x, y := f.value(v.Args[0]), f.value(v.Args[1])
	if m := v.Mask(); !m.IsTrue() && !cannotTrap(v) {
		if m.Type.Varying() {
			y = f.blend(m, y, ll.Like(y, 1))
		} else {
			y = f.Select(f.value(m), y, ll.Like(y, 1))
		}
	}
	switch v.Op {
	case ir.Div:
		return f.Emit(lir.NewSDiv(x, y))
	case ir.UDiv:
		return f.Emit(lir.NewUDiv(x, y))
	case ir.Rem:
		return f.Emit(lir.NewSRem(x, y))
	}
	return f.Emit(lir.NewURem(x, y))
}
