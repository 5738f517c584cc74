package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// logical lowers && and ||.
func (l *function) logical(e *ast.Logical) *ir.Value {
	x := l.scalar(e.X)
	combine, undecided := ir.And, x
	if e.Op == ast.LogicalOr {
		combine, undecided = ir.Or, l.b.Op(ir.Not, x)
	}
	y := l.operand(undecided, e.Y)[0]
	return l.b.Op(combine, l.b.Spread(x, y.Type.Lanes), y)
}

// conditional lowers ?:.
func (l *function) conditional(e *ast.Cond) value {
	tests := l.expr(e.Test)
	c := tests[0]
	var then, otherwise value
	switch {
	case e.Test.Type().Kind == types.Vector:
		then = l.expr(e.Then)
		otherwise = l.expr(e.Else)
	case c == l.out.True(0):
		return l.expr(e.Then)
	case c == l.out.False(0):
		return l.expr(e.Else)
	case !c.Type.Varying():
		arm := func(e ast.Expr) ir.Arm { return l.yielding(func() value { return l.expr(e) }) }
		return append(value(nil), l.b.If(c, arm(e.Then), arm(e.Else)).Results...)
	case l.bulky(e.T):
		return l.bulkyConditional(c, e)
	default:
		then = l.operand(c, e.Then)
		otherwise = l.operand(l.b.Op(ir.Not, c), e.Else)
	}
	v := make(value, len(then))
	for i := range v {
		test := tests[i%len(tests)]
		if test.Type.Varying() && !then[i].Type.Varying() {
			test = l.b.Op(ir.Any, l.and(test))
		}
		v[i] = l.b.Op(ir.Select, test, then[i], otherwise[i])
	}
	return v
}

func (l *function) bulkyConditional(c *ir.Value, e *ast.Cond) value {
	p := l.temporary(e.T)
	p.own = false
	l.deeper(func() {
		l.under(l.and(c), func() { l.store(p, e.T, l.expr(e.Then)) })
		l.under(l.and(l.b.Op(ir.Not, c)), func() { l.store(p, e.T, l.expr(e.Else)) })
	})
	return value{p.addr}
}

// operand evaluates e where the uniform or varying c is true. Elsewhere its value is any.
func (l *function) operand(c *ir.Value, e ast.Expr) (v value) {
	if harmless(e) {
		defer func(before bool) { l.speculating = before }(l.speculating)
		l.speculating = true
		return l.expr(e)
	}
	unset := each(l.shape(e.Type()), l.out.Undef)
	if !c.Type.Varying() {
		return l.b.If(c, l.yielding(func() value { return l.expr(e) }), ir.Yielding(unset...)).Results
	}
	m := l.and(c)
	l.deeper(func() {
		v = l.b.When(m, unset, l.yielding(func() value { l.mask = m; return l.expr(e) })).Results
	})
	return v
}

// harmless reports whether e has no effect, cannot fault and ignores the mask. Such an
// operand is evaluated in all lanes, as programs that look at inactive lanes expect.
func harmless(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.Const, *ast.VarRef, *ast.TaskValue, *ast.FuncRef:
		return true
	case *ast.Member:
		return harmless(e.X)
	case *ast.Index:
		i, constant := e.Index.(*ast.Const)
		return constant && !e.PerLane && i.Lane(0) < uint64(e.X.Type().Len) && harmless(e.X)
	case *ast.Convert:
		return harmless(e.X)
	case *ast.Unary:
		return harmless(e.X)
	case *ast.Binary:
		divides := (e.Op == ast.Div || e.Op == ast.Rem) && !e.T.Scalar().Kind.IsFloat()
		return !divides && harmless(e.Y) && harmless(e.X)
	case *ast.Logical:
		return harmless(e.Y) && harmless(e.X)
	case *ast.Cond:
		return harmless(e.Test) && harmless(e.Then) && harmless(e.Else)
	}
	return false
}
