package passes

import (
	"math"
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/analysis"
)

// integer simplifies integer arithmetic as far as other passes gain by it. LLVM does the rest.
func (s *simplifier) integer(v *ir.Value) *ir.Value {
	if len(v.Args) < 2 {
		return nil
	}
	x, y := v.Args[0], v.Args[1]
	n, constant := y.Constant()
	switch v.Op {
	case ir.Add:
		return s.sum(v, x, y)
	case ir.Sub:
		if x == y {
			return s.f.Const(v.Type, 0)
		} else if constant && n != analysis.Signed(v.Type.Elem.Bits()).Lo {
			v.Op, v.Args[1] = ir.Add, s.f.Const(v.Type, -n)
			return s.sum(v, x, v.Args[1])
		}
	case ir.Mul:
		if y.Is(0) || y.Is(1) {
			return choose(n == 0, y, x)
		}
	case ir.And:
		if x == y || y.IsTrue() || constant && n&(n+1) == 0 && s.ranges.Of(x).In(analysis.Range{Hi: n}) {
			return x
		} else if y.Is(0) {
			return y
		}
	case ir.Or, ir.Xor, ir.Shl, ir.Shr, ir.UShr:
		if y.Is(0) {
			return x
		}
	case ir.Min, ir.Max:
		if a, b := s.ranges.Of(x), s.ranges.Of(y); x == y || a.Hi <= b.Lo || b.Hi <= a.Lo {
			return choose((a.Hi <= b.Lo) == (v.Op == ir.Min), x, y)
		}
	case ir.Div, ir.UDiv, ir.Rem, ir.URem:
		return s.division(v, x, y)
	}
	return nil
}

func (s *simplifier) sum(v, x, y *ir.Value) *ir.Value {
	if y.Is(0) {
		return x
	}
	if x.Op == ir.Splat && y.Op == ir.Const && y == s.f.Iota(y.Type, 1) {
		if first := x.Args[0]; first.Op == ir.Extract && analysis.IsForeachIndex(first.Args[0]) && first.Args[1].Is(0) {
			return first.Args[0]
		}
	}
	if x.Op != ir.Add || x.Args[1].Op != ir.Const || y.Op != ir.Const {
		return nil
	}
	small := analysis.Signed(v.Type.Elem.Bits() - 1)
	if !s.ranges.Of(y).In(small) || !s.ranges.Of(x.Args[1]).In(small) {
		return nil
	}
	w := s.b.Op(ir.Add, x.Args[0], s.op(ir.Add, x.Args[1], y))
	w.Flags = v.Flags & x.Flags
	return s.settle(w)
}

func (s *simplifier) division(v, x, y *ir.Value) *ir.Value {
	if analysis.Traits(v)&ir.Traps != 0 {
		return nil
	}
	v.Args[2] = s.f.True(v.Type.Lanes)
	n := y.Int
	if n <= 0 || n&(n-1) != 0 || v.Op != v.Op.Unsigned() && n > 1 && s.ranges.Of(x).Lo < 0 {
		return nil
	}
	if v.Op == ir.Rem || v.Op == ir.URem {
		return s.op(ir.And, x, s.f.Const(v.Type, n-1))
	}
	return s.op(ir.UShr, x, s.f.Const(v.Type, int64(bits.TrailingZeros64(uint64(n)))))
}

// float makes the exact simplifications, and under fast-math divides by multiplying.
func (s *simplifier) float(v *ir.Value) *ir.Value {
	elem := v.Type.Elem
	switch {
	case v.Op == ir.Neg && v.Args[0].Op == ir.Neg:
		return v.Args[0].Args[0]
	case v.Op == ir.Mul && v.Args[1].Is(elem.FloatBits(1)):
		return v.Args[0]
	case v.Op != ir.FDiv || elem == ir.F16:
		return s.finite(v)
	}
	x, y, one := v.Args[0], v.Args[1], s.f.ConstFloat(v.Type, 1)
	n, constant := y.Constant()
	fraction, exponent := math.Frexp(elem.Float(n))
	exact := constant && math.Abs(fraction) == 0.5 && -100 < exponent && exponent < 100
	if x != one && (exact || v.Flags&ir.Fast != 0 && v.Type.Varying() && (constant || y.Op == ir.Splat)) {
		product := s.b.Op(ir.Mul, x, s.op(ir.FDiv, one, y))
		product.Flags = v.Flags
		return s.settle(product)
	}
	return nil
}

// finite makes the simplifications that hold if no value is NaN or infinite, where fast-math says so.
// LLVM is not told, since it would make poison of the inactive lanes.
func (s *simplifier) finite(v *ir.Value) *ir.Value {
	switch {
	case v.Flags&ir.Fast == 0 || s.Opt.FastMath < opt.FastMathAggressive:
	case v.Op == ir.Sub && v.Args[0] == v.Args[1], v.Op == ir.Mul && v.Args[1].Is(0):
		return s.f.Const(v.Type, 0)
	case v.Op.IsCompare() && v.Args[0] == v.Args[1]:
		return choose(v.Op == ir.Eq || v.Op == ir.Le, s.f.True(v.Type.Lanes), s.f.False(v.Type.Lanes))
	}
	return nil
}

func (s *simplifier) comparison(v *ir.Value) *ir.Value {
	x, y := v.Args[0], v.Args[1]
	switch {
	case x.Type.Elem == ir.Bool && (v.Op == ir.Eq || v.Op == ir.Ne):
		differ := s.op(ir.Xor, x, y)
		return choose(v.Op == ir.Ne, differ, s.op(ir.Not, differ))
	case !x.Type.Elem.IsInt():
		return s.finite(v)
	case (x.Op == ir.SExt || x.Op == ir.ZExt) && x.Args[0].Type.Elem == ir.Bool && y.Is(0) && v.Op <= ir.Ne:
		return s.op(v.Op, x.Args[0], s.f.False(v.Type.Lanes))
	case x.Op == ir.Bits && v.Op <= ir.Ne && y.Op == ir.Const:
		return s.maskTest(v, x.Args[0], y.Int)
	}
	a, b := s.ranges.Of(x), s.ranges.Of(y)
	if v.Op >= ir.ULt && (a.Lo < 0 || b.Lo < 0) {
		return nil
	}
	if x == y {
		a, b = analysis.Range{}, analysis.Range{}
	}
	// An order that holds, or fails, for both the nearest and the farthest pair of values does so for all.
	at := func(x, y int64) int64 {
		n, _ := evaluateInt(v.Op, ir.I64, x, y)
		return n
	}
	overlap := a.Lo <= b.Hi && b.Lo <= a.Hi && x != y
	if at(a.Lo, b.Hi) == at(a.Hi, b.Lo) && (v.Op > ir.Ne || !overlap) {
		return s.f.Const(v.Type, at(a.Lo, b.Hi))
	}
	return nil
}

// maskTest simplifies a comparison of a mask's bits with a constant.
func (s *simplifier) maskTest(v, m *ir.Value, set int64) *ir.Value {
	var equal *ir.Value
	switch set {
	case 0:
		equal = s.op(ir.Not, s.op(ir.Any, m))
	case 1<<m.Type.Lanes - 1:
		equal = s.op(ir.All, m)
	default:
		return nil
	}
	return choose(v.Op == ir.Eq, equal, s.op(ir.Not, equal))
}

func (s *simplifier) conversion(v *ir.Value) *ir.Value {
	x, to := v.Args[0], v.Type.Elem
	switch {
	case x.Type == v.Type:
		return x
	case x.Op == ir.Undef:
		return s.f.Undef(v.Type)
	case v.Op == x.Op && v.Op != ir.FloatCast, v.Op == ir.SExt && x.Op == ir.ZExt:
		return s.emit(x.Op, v.Type, x.Args[0])
	case v.Op == ir.Narrow && (x.Op == ir.SExt || x.Op == ir.ZExt):
		return s.resize(x.Op, x.Args[0], to)
	case v.Op == ir.Narrow && x.Op == ir.ReduceAdd && to >= ir.I32:
		return s.op(ir.ReduceAdd, s.resize(ir.SExt, x.Args[0], to))
	case v.Op == ir.Narrow && x.Op == ir.Select && x.Args[2].Op == ir.Const:
		return s.op(ir.Select, x.Args[0], s.resize(ir.SExt, x.Args[1], to), s.resize(ir.SExt, x.Args[2], to))
	case v.Op == ir.UIntToFloat && s.ranges.Of(x).Lo >= 0:
		return s.emit(ir.IntToFloat, v.Type, x)
	}
	return nil
}
