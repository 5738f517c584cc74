package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/types"
)

// operations holds the signed form of each operator. Gt and Ge swap their operands.
var operations = [...]ir.Op{
	ast.Add: ir.Add, ast.Sub: ir.Sub, ast.Mul: ir.Mul, ast.Div: ir.Div, ast.Rem: ir.Rem,
	ast.Shl: ir.Shl, ast.Shr: ir.Shr, ast.And: ir.And, ast.Or: ir.Or, ast.Xor: ir.Xor,
	ast.Eq: ir.Eq, ast.Ne: ir.Ne, ast.Lt: ir.Lt, ast.Le: ir.Le, ast.Gt: ir.Lt, ast.Ge: ir.Le,
	ast.Neg: ir.Neg, ast.Complement: ir.Not, ast.Not: ir.Not,
}

func (l *function) unary(e *ast.Unary) value {
	return each(l.expr(e.X), func(x *ir.Value) *ir.Value { return l.b.Op(operations[e.Op], x) })
}

// binary applies an operator to two values of type t.
func (l *function) binary(op ast.Op, t *types.Type, x, y value) value {
	if t.IsSlice() {
		x, y = value{l.ordinal(x)}, value{l.ordinal(y)}
	}
	if op == ast.Gt || op == ast.Ge {
		x, y = y, x
	}
	v := make(value, len(x))
	for i := range v {
		v[i] = l.operate(operations[op], t.Scalar().Kind, x[i], y[i])
	}
	return v
}

func (l *function) operate(op ir.Op, k types.Kind, x, y *ir.Value) *ir.Value {
	switch {
	case k.IsFloat() && op == ir.Div:
		op = ir.FDiv
	case !k.IsFloat() && !k.IsSigned():
		op = op.Unsigned()
	}
	if op.IsDivision() {
		return l.b.Op(op, x, y, l.maskFor(x.Type))
	}
	v := l.b.Op(op, x, y)
	switch {
	case l.src.Library: // written for exact, wrapping arithmetic
	case k.IsFloat() && l.Opt.FastMath != opt.FastMathOff:
		v.Flags = ir.Fast
	case l.speculating && !x.Type.Varying():
	case (k == types.Int32 || k == types.Int64) && ir.Add <= op && op <= ir.Mul && !l.Opt.WrapSignedInt:
		v.Flags = ir.NoWrap
	}
	return v
}
