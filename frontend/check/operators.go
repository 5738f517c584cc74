package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
	"github.com/goispc/goispc/types"
)

var binaryOps = [...]ast.Op{
	token.Add: ast.Add, token.Sub: ast.Sub, token.Mul: ast.Mul, token.Div: ast.Div, token.Rem: ast.Rem,
	token.And: ast.And, token.Or: ast.Or, token.Xor: ast.Xor, token.Shl: ast.Shl, token.Shr: ast.Shr,
	token.LogAnd: ast.LogicalAnd, token.LogOr: ast.LogicalOr,
	token.Eq: ast.Eq, token.Ne: ast.Ne, token.Lt: ast.Lt, token.Le: ast.Le, token.Gt: ast.Gt, token.Ge: ast.Ge,
}

// appliesTo reports whether op takes operands, or elements of short vectors, of kind k.
func appliesTo(op ast.Op, k types.Kind) bool {
	switch op {
	case ast.Add, ast.Sub, ast.Mul, ast.Div, ast.Neg:
		return k.IsInteger() || k.IsFloat()
	case ast.Rem, ast.Complement:
		return k.IsInteger()
	case ast.And, ast.Or, ast.Xor, ast.Shl, ast.Shr:
		return k.IsInteger() || k == types.Bool
	}
	return k.IsScalar()
}

func (c *checker) checkOperand(op ast.Op, x ast.Expr) {
	t := x.Type()
	k := t.Scalar().Kind
	if appliesTo(op, k) && !t.IsSOA() {
		return
	}
	d := c.errorf(x.Span(), "%s does not apply to %s", op, t.WithConst(false))
	if k == types.Bool {
		d.Notef(nowhere(), "cast it to int to get 0 or 1")
	}
	panic(d)
}

func (c *checker) unary(e *syntax.Unary) ast.Expr {
	x := c.expr(e.X)
	switch e.Op {
	case token.And:
		return c.addressOf(x, e.At)
	case token.Mul:
		return c.indirect(x, e.At)
	case token.Inc, token.Dec:
		return c.increment(e.Op, x, false, e.At)
	case token.Add:
		return c.value(x)
	}
	if call := c.overloadedOperator(e.Op.String(), e.At, x); call != nil {
		return call
	}
	op := ast.Neg
	switch x = c.value(x); e.Op {
	case token.Not:
		op, x = ast.Not, c.truth(x)
	case token.Tilde:
		op = ast.Complement
	}
	c.checkOperand(op, x)
	if k, ok := x.(*ast.Const); ok {
		return foldUnary(op, k, e.At)
	}
	return &ast.Unary{Typed: typed(x.Type().WithConst(false), e.At), Op: op, X: x}
}

func (c *checker) binary(e *syntax.Binary) ast.Expr {
	x, y := c.expr(e.X), c.expr(e.Y)
	if e.Op == token.Comma {
		y = c.value(y)
		return &ast.Comma{Typed: typed(y.Type(), e.At), X: c.discard(x), Y: y}
	}
	op := binaryOps[e.Op]
	if call := c.overloadedOperator(op.String(), e.At, x, y); call != nil {
		return call
	}
	x, y = c.value(x), c.value(y)
	xPointer, yPointer := x.Type().Kind == types.Pointer, y.Type().Kind == types.Pointer
	switch {
	case op == ast.LogicalAnd || op == ast.LogicalOr:
		return c.logical(op, c.truth(x), c.truth(y), e.At)
	case op == ast.Sub && xPointer && yPointer:
		return c.pointerDiff(x, y, e.At)
	case (op == ast.Add || op == ast.Sub) && xPointer && !yPointer:
		return c.pointerAdd(op, x, c.offset(y), e.At)
	case op == ast.Add && yPointer && !xPointer:
		return c.pointerAdd(op, y, c.offset(x), e.At)
	}
	return c.arithmetic(op, x, y, e.At)
}

// arithmetic checks an operation that works on each element of two values of one type.
func (c *checker) arithmetic(op ast.Op, x, y ast.Expr, at source.Span) ast.Expr {
	c.checkOperand(op, x)
	c.checkOperand(op, y)
	t := c.commonType(x, y, op.String(), at)
	if left := x.Type(); op == ast.Shl || op == ast.Shr {
		t = c.spread(left.WithConst(false), t, op.String(), at).WithVariability(t.Variability)
	}
	t = operationType(op, t)
	x, y = c.cast(x, t), c.cast(y, t)
	c.checkRightOperand(op, y)
	if op.IsComparison() {
		t = withKind(t, types.Bool)
	}
	if k := foldBinary(op, x, y, typed(t, at)); k != nil {
		return k
	}
	return &ast.Binary{Typed: typed(t, at), Op: op, X: x, Y: y}
}

// operationType returns t, or int32 where op would treat a bool as a number.
func operationType(op ast.Op, t *types.Type) *types.Type {
	bitwise := op == ast.And || op == ast.Or || op == ast.Xor || op == ast.Eq || op == ast.Ne
	if t.Scalar().Kind == types.Bool && !bitwise {
		return withKind(t, types.Int32)
	}
	return t
}

// checkRightOperand warns of divisors and shift counts that are undefined or slow.
func (c *checker) checkRightOperand(op ast.Op, y ast.Expr) {
	t := y.Type().Scalar()
	n, known := uniformInteger(y)
	switch divides := op == ast.Div || op == ast.Rem; {
	case !t.Kind.IsInteger():
	case divides && known && n == 0:
		c.warnf(y.Span(), "division by zero")
	case divides && !known && t.IsVarying() && t.Kind.Bits() == 64:
		c.perff(y.Span(), "varying 64-bit integers are divided one lane at a time")
	case (op == ast.Shl || op == ast.Shr) && known && uint64(n) >= uint64(t.Kind.Bits()):
		c.warnf(y.Span(), "shifting %s by %d is undefined", t.Kind, n)
	}
}

// logical checks && and || on bools.
func (c *checker) logical(op ast.Op, x, y ast.Expr, at source.Span) ast.Expr {
	bitwise, decisive := ast.And, uint64(0)
	if op == ast.LogicalOr {
		bitwise, decisive = ast.Or, 1
	}
	t := c.commonType(x, y, op.String(), at)
	left, leftKnown := x.(*ast.Const)
	_, rightKnown := y.(*ast.Const)
	switch {
	case t.Kind == types.Vector || leftKnown && rightKnown:
		return c.arithmetic(bitwise, x, y, at)
	case leftKnown && len(left.Bits) == 1 && left.Bits[0] == decisive:
		return newConst(t, at, decisive)
	}
	return &ast.Logical{Typed: typed(t, at), Op: op, X: x, Y: c.cast(y, t)}
}

// checkSteppable insists that arithmetic on the pointer x has a meaning.
func (c *checker) checkSteppable(x ast.Expr) {
	if x.Type().IsSOA() {
		panic(c.errorf(x.Span(), "cannot do arithmetic on %s", x.Type()))
	}
	c.needSize(x.Type().Elem, x.Span(), "step a pointer over")
}

func (c *checker) pointerAdd(op ast.Op, pointer, offset ast.Expr, at source.Span) ast.Expr {
	c.checkSteppable(pointer)
	t := pointer.Type().WithConst(false).WithVariability(variability(pointer.Type(), offset.Type()))
	return &ast.PtrAdd{Typed: typed(t, at), Op: op, X: pointer, Index: offset}
}

func (c *checker) pointerDiff(x, y ast.Expr, at source.Span) ast.Expr {
	c.checkSteppable(x)
	c.checkSteppable(y)
	t := c.commonType(x, y, "-", at)
	return &ast.PtrDiff{Typed: typed(withKind(t, types.Int64), at), X: c.cast(x, t), Y: c.cast(y, t)}
}
