package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// newConst returns a constant with the given bits in its lanes, stored once if they agree.
func newConst(t *types.Type, at source.Span, bits ...uint64) *ast.Const {
	if !slices.ContainsFunc(bits, func(b uint64) bool { return b != bits[0] }) {
		bits = bits[:1]
	}
	return &ast.Const{Typed: typed(t.WithConst(false), at), Bits: bits}
}

// integerConst checks an expression that must be a uniform integer, bool or enum known at compile time.
func (c *checker) integerConst(e syntax.Expr, what string) *ast.Const {
	x := c.value(c.expr(e))
	if _, ok := uniformInteger(x); !ok {
		d := c.errorf(e.Span(), "%s must be an integer constant", what)
		if v, ok := x.(*ast.VarRef); ok && !v.T.Const {
			d.Notef(v.Var.Span, "%q is not const", v.Var.Name)
		}
		panic(d)
	}
	k := x.(*ast.Const)
	return newConst(k.T.WithVariability(types.Uniform), k.At, k.Bits...)
}

// size checks an integer constant from low to high.
func (c *checker) size(e syntax.Expr, what string, low, high int64) int {
	n, _ := uniformInteger(c.integerConst(e, what))
	if c.sketch {
		return int(min(max(n, low), high))
	}
	if n < low || n > high {
		panic(c.errorf(e.Span(), "%s must be from %d to %d, not %d", what, low, high, n))
	}
	return int(n)
}

// uniformInteger returns the value of x if it is an integer, bool or enum constant whose lanes agree.
func uniformInteger(x ast.Expr) (int64, bool) {
	k, ok := x.(*ast.Const)
	if !ok || len(k.Bits) > 1 || !k.T.Kind.IsInteger() && k.T.Kind != types.Bool {
		return 0, false
	}
	return signExtend(k.T.Kind, k.Bits[0]), true
}

// foldLanes builds a constant of n lanes. It returns nil if some lane has no defined value.
func foldLanes(t ast.Typed, n int, lane func(i int) (uint64, bool)) *ast.Const {
	bits := make([]uint64, n)
	for i := range bits {
		var ok bool
		if bits[i], ok = lane(i); !ok {
			return nil
		}
	}
	return newConst(t.T, t.At, bits...)
}

// foldConvert returns k as a t, or nil if that is left to run time.
func foldConvert(k *ast.Const, t *types.Type) *ast.Const {
	if !t.Kind.IsScalar() || t.IsSlice() {
		return nil
	}
	return foldLanes(typed(t, k.At), len(k.Bits), func(i int) (uint64, bool) {
		return convertBits(k.T.Kind, t.Kind, k.Bits[i])
	})
}

func convertBits(from, to types.Kind, bits uint64) (uint64, bool) {
	switch {
	case from == to:
		return bits, true
	case to == types.Pointer:
		return 0, bits == 0
	case from.IsFloat():
		return convertFloat(floatValue(from, bits), to)
	case to == types.Bool:
		return boolBits(bits != 0), true
	case !to.IsFloat():
		return truncate(to, uint64(signExtend(from, bits))), true
	case from.IsSigned():
		return integerToFloat(signExtend(from, bits), to), true
	}
	return integerToFloat(bits, to), true
}

func integerToFloat[T int64 | uint64](n T, to types.Kind) uint64 {
	if to == types.Float {
		return floatBits(to, float64(float32(n))) // through float64, it would be rounded twice
	}
	return floatBits(to, float64(n))
}

func convertFloat(f float64, to types.Kind) (uint64, bool) {
	whole := math.Trunc(f)
	switch {
	case to == types.Bool:
		return boolBits(f != 0), true
	case to.IsFloat():
		return floatBits(to, f), true
	case to.IsSigned():
		limit := math.Ldexp(1, to.Bits()-1)
		return truncate(to, uint64(int64(whole))), -limit <= whole && whole < limit
	}
	return uint64(whole), 0 <= whole && whole < math.Ldexp(1, to.Bits())
}

func foldUnary(op ast.Op, k *ast.Const, at source.Span) *ast.Const {
	kind := k.T.Kind
	return foldLanes(typed(k.T, at), len(k.Bits), func(i int) (uint64, bool) {
		switch bits := k.Bits[i]; {
		case op == ast.Not:
			return bits ^ 1, true
		case op == ast.Complement:
			return truncate(kind, ^bits), true
		case kind.IsFloat():
			return bits ^ 1<<(kind.Bits()-1), true
		default:
			return truncate(kind, -bits), true
		}
	})
}

// foldBinary returns x op y, or nil if that is not a constant.
func foldBinary(op ast.Op, x, y ast.Expr, result ast.Typed) *ast.Const {
	a, aKnown := x.(*ast.Const)
	b, bKnown := y.(*ast.Const)
	if !aKnown || !bKnown {
		return nil
	}
	kind := a.T.Kind
	return foldLanes(result, max(len(a.Bits), len(b.Bits)), func(i int) (uint64, bool) {
		p, q := a.Lane(i), b.Lane(i)
		switch {
		case kind.IsFloat() && op.IsComparison():
			return boolBits(compare(op, floatValue(kind, p), floatValue(kind, q))), true
		case kind.IsFloat():
			return floatBits(kind, calculate(op, floatValue(kind, p), floatValue(kind, q))), true
		case kind.IsSigned():
			return foldIntegers(op, kind, signExtend(kind, p), signExtend(kind, q))
		}
		return foldIntegers(op, kind, p, q)
	})
}

func foldIntegers[T int64 | uint64](op ast.Op, kind types.Kind, a, b T) (uint64, bool) {
	if (op == ast.Div || op == ast.Rem) && b == 0 || (op == ast.Shl || op == ast.Shr) && uint64(b) >= uint64(kind.Bits()) {
		return 0, false
	}
	var n T
	switch op {
	case ast.Add, ast.Sub, ast.Mul, ast.Div:
		n = calculate(op, a, b)
	case ast.Rem:
		n = a % b
	case ast.Shl:
		n = a << b
	case ast.Shr:
		n = a >> b
	case ast.And:
		n = a & b
	case ast.Or:
		n = a | b
	case ast.Xor:
		n = a ^ b
	default:
		return boolBits(compare(op, a, b)), true
	}
	return truncate(kind, uint64(n)), true
}

// calculate applies + - * or /. A double has enough bits that rounding its result again to a float is exact.
func calculate[T int64 | uint64 | float64](op ast.Op, a, b T) T {
	switch op {
	case ast.Add:
		return a + b
	case ast.Sub:
		return a - b
	case ast.Mul:
		return a * b
	}
	return a / b
}

func compare[T cmp.Ordered](op ast.Op, a, b T) bool {
	switch op {
	case ast.Eq:
		return a == b
	case ast.Ne:
		return a != b
	case ast.Lt:
		return a < b
	case ast.Le:
		return a <= b
	case ast.Gt:
		return a > b
	}
	return a >= b
}

// foldCond returns test ? x : y, or nil if that is not a constant.
func foldCond(test, x, y ast.Expr, at source.Span) *ast.Const {
	choice, ok := test.(*ast.Const)
	if !ok {
		return nil
	}
	var arms [2]*ast.Const
	lanes := len(choice.Bits)
	for i, arm := range []ast.Expr{y, x} {
		if arms[i], ok = arm.(*ast.Const); ok {
			lanes = max(lanes, len(arms[i].Bits))
		}
	}
	return foldLanes(typed(x.Type(), at), lanes, func(i int) (uint64, bool) {
		if arm := arms[choice.Lane(i)]; arm != nil {
			return arm.Lane(i), true
		}
		return 0, false
	})
}
