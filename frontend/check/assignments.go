package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
	"github.com/goispc/goispc/types"
)

func (c *checker) assignment(e *syntax.Assign) ast.Expr {
	x, y := c.expr(e.X), c.expr(e.Y)
	if call := c.overloadedOperator(e.Op.String(), e.At, x, y); call != nil {
		return call
	}
	target := c.assignable(x)
	t := target.Type()
	if t.IsUniform() && valueType(y).IsVarying() {
		panic(c.varyingToUniform(target, y, e.Op))
	}
	if e.Op != token.Assign {
		return c.update(binaryOps[e.Op.Operator()], target, y, e.At)
	}
	return &ast.Assign{Typed: typed(t, e.At), X: target, Y: c.convert(y, t, "an assignment")}
}

func (c *checker) varyingToUniform(target ast.Lvalue, y ast.Expr, op token.Kind) *source.Diagnostic {
	from := valueType(y).WithConst(false)
	v, isVar := target.(*ast.VarRef)
	if !isVar {
		return c.errorf(target.Span(), "cannot assign a %s to a %s", from, target.Type()).
			Notef(nowhere(), "all lanes would store to the same place: index it by lane, or reduce the value first")
	}
	d := c.errorf(v.At, "cannot assign a %s to %q, which is uniform", from, v.Var.Name)
	if op == token.AddAssign && from.Kind.IsArithmetic() {
		return d.Notef(nowhere(), "sum into a varying variable, then call reduce_add after the loop")
	}
	return d.Notef(v.Var.Span, "declare it varying, or reduce the value first")
}

// assignable insists that the program may store to x.
func (c *checker) assignable(x ast.Expr) ast.Lvalue {
	lv, t, at := designated(x), x.Type(), x.Span()
	if v, ok := x.(*ast.VarRef); ok && t.Const {
		what := "const"
		if v.Var.ForeachIndex {
			what = "the index of a foreach"
		}
		panic(c.errorf(at, "cannot assign to %q, which is %s", v.Var.Name, what))
	}
	switch {
	case lv == nil:
		panic(c.errorf(at, "cannot assign to this expression, which is not a variable or in memory"))
	case t.Const:
		panic(c.errorf(at, "cannot assign to a %s", t))
	case t.Kind == types.Array:
		panic(c.errorf(at, "cannot assign to an array").Notef(nowhere(), "assign its elements in a loop"))
	case t.IsSOA() && lv.Location().PerLane:
		panic(c.errorf(at, "cannot assign to a different %s in each lane", t))
	}
	c.needSize(t, at, "assign to")
	if f := c.facts(t).constant; f != nil {
		panic(c.errorf(at, "cannot assign to a %s, whose member %q is const", t, f.Name))
	}
	return lv
}

// update checks x op= y. As in ispc, and unlike C, y is converted to the type of x before the operation.
func (c *checker) update(op ast.Op, x ast.Lvalue, y ast.Expr, at source.Span) *ast.Update {
	t := x.Type()
	u := &ast.Update{Typed: typed(t, at), Op: op, OpType: t, X: x}
	if t.Kind == types.Pointer && (op == ast.Add || op == ast.Sub) {
		c.checkSteppable(x)
		u.Y = c.offset(y)
		return u
	}
	if t.Kind != types.Bool {
		c.checkOperand(op, x)
	}
	if t.Kind == types.Enum {
		u.OpType = withKind(t, types.Uint32)
	}
	u.OpType = operationType(op, u.OpType)
	if (op == ast.Mul || op == ast.Div) && t.Scalar().Kind.IsInteger() && y.Type().Scalar().Kind.IsFloat() {
		c.warnf(y.Span(), "the right side of %s= is truncated to an integer first", op).
			Notef(nowhere(), "write x = x %s y to compute in floating point", op)
	}
	u.Y = c.convert(y, u.OpType, "an assignment")
	c.checkRightOperand(op, u.Y)
	return u
}

// increment checks ++ and --. The function for the postfix form takes an int as well.
func (c *checker) increment(tok token.Kind, x ast.Expr, postfix bool, at source.Span) ast.Expr {
	one := newConst(uniform(types.Int32), at, 1)
	args := []ast.Expr{x}
	if postfix {
		args = append(args, one)
	}
	if call := c.overloadedOperator(tok.String(), at, args...); call != nil {
		return call
	}
	op := ast.Add
	if tok == token.Dec {
		op = ast.Sub
	}
	target := c.assignable(x)
	if t := target.Type(); t.Kind == types.Bool {
		panic(c.errorf(at, "%s does not apply to %s", tok, t))
	}
	u := c.update(op, target, one, at)
	u.Postfix = postfix
	return u
}
