package check

import (
	"fmt"
	"math"
	"slices"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
	"github.com/goispc/goispc/types"
)

func typed(t *types.Type, at source.Span) ast.Typed { return ast.Typed{T: t, At: at} }

// expr checks e. The result may be an lvalue, an array or a *funcName: value, convert
// or discard makes it fit for the tree.
func (c *checker) expr(e syntax.Expr) ast.Expr {
	switch e := e.(type) {
	case *syntax.Ident:
		return c.ident(e)
	case *syntax.TemplateID:
		return c.templateID(e)
	case *syntax.Unary:
		return c.unary(e)
	case *syntax.Postfix:
		return c.increment(e.Op, c.expr(e.X), true, e.At)
	case *syntax.Binary:
		return c.binary(e)
	case *syntax.Assign:
		return c.assignment(e)
	case *syntax.Conditional:
		return c.conditional(e)
	case *syntax.Cast:
		return c.castExpr(e)
	case *syntax.Index:
		return c.index(e)
	case *syntax.Member:
		return c.member(e)
	case *syntax.Call:
		return c.callExpr(e)
	case *syntax.IntrinsicCall:
		return c.intrinsic(e)
	case *syntax.Launch:
		return c.launch(e)
	case *syntax.Sizeof:
		return c.sizeof(e)
	case *syntax.New:
		return c.newExpr(e)
	case *syntax.Alloca:
		size := c.convert(c.expr(e.Size), uniform(types.Uint64), "the size for alloca")
		return &ast.Alloca{Typed: typed(voidPointer(types.Uniform), e.At), Size: size}
	}
	x := c.literal(e)
	c.literals[x] = true
	return x
}

func (c *checker) literal(e syntax.Expr) ast.Expr {
	switch e := e.(type) {
	case *syntax.IntLit:
		return newConst(uniform(literalKind(e.Integer)), e.At, e.Value)
	case *syntax.FloatLit:
		kind := floatKinds[e.Bits]
		return newConst(uniform(kind), e.At, floatBits(kind, e.Value))
	case *syntax.BoolLit:
		return newConst(uniform(types.Bool), e.At, boolBits(e.Value))
	case *syntax.NullLit:
		return newConst(voidPointer(types.Uniform), e.At, 0)
	case *syntax.StringLit:
		panic(c.errorf(e.At, "a string can only be the format of a print"))
	case *syntax.InitList:
		panic(c.errorf(e.At, "a list in braces can only be an initializer"))
	}
	panic(fmt.Sprintf("check: unexpected expression %T", e))
}

var floatKinds = map[int]types.Kind{16: types.Float16, 32: types.Float, 64: types.Double}

// literalKind returns the first of int32, uint32, int64 and uint64 that holds n and suits its suffix.
func literalKind(n token.Integer) types.Kind {
	switch {
	case n.Longs < 2 && !n.Unsigned && n.Value <= math.MaxInt32:
		return types.Int32
	case n.Longs < 2 && n.Value <= math.MaxUint32:
		return types.Uint32
	case !n.Unsigned && (n.Value <= math.MaxInt64 || n.Longs == 2):
		return types.Int64
	}
	return types.Uint64
}

func (c *checker) ident(e *syntax.Ident) ast.Expr {
	o := c.lookup(e.Name, values, functions)
	switch {
	case o == nil:
		d := c.errorf(e.At, "%q is not declared", e.Name)
		if slices.Contains(taskParams[:], e.Name) {
			d.Notef(nowhere(), "it exists only in a function declared with task")
		}
		panic(d)
	case o.variable != nil:
		return varRef(o.variable, e.At)
	case o.value != nil:
		return o.value(e.At)
	case o.overloads != nil:
		return c.funcNamed(e.Name, e.At)
	}
	panic(abandon{})
}

func (c *checker) templateID(e *syntax.TemplateID) ast.Expr {
	n := c.funcNamed(e.Name.Name, e.At)
	if n == nil {
		panic(c.errorf(e.Name.At, "%q is not a function template", e.Name.Name))
	}
	n.args, n.explicit = c.templateArgs(e.Args), true
	return n
}

// value returns x as an operand: an array or function becomes a pointer, and a const variable its constant.
func (c *checker) value(x ast.Expr) ast.Expr {
	switch x := x.(type) {
	case *funcName:
		return c.choose(x, nil)
	case ast.Lvalue:
		return c.load(x)
	}
	return x
}

// valueType returns the type of c.value(x).
func valueType(x ast.Expr) *types.Type {
	if lv, ok := x.(ast.Lvalue); ok && x.Type().Kind == types.Array {
		return decayedType(lv)
	}
	return x.Type()
}

// discard returns x for a place that wants only its effects.
func (c *checker) discard(x ast.Expr) ast.Expr {
	if lv, ok := x.(ast.Lvalue); ok && !x.Type().Kind.IsScalar() {
		return c.address(lv)
	}
	return c.value(x)
}

func (c *checker) conditional(e *syntax.Conditional) ast.Expr {
	test := c.truth(c.expr(e.Cond))
	x, y := c.value(c.expr(e.Then)), c.value(c.expr(e.Else))
	t := x.Type()
	if t.Kind != types.Void || y.Type().Kind != types.Void {
		t = c.commonType(x, y, "?:", e.At)
		if test.Type().IsVarying() {
			t = t.WithVariability(types.Varying)
		}
		if test.Type().Kind == types.Vector {
			t = c.spread(t, test.Type(), "?:", e.At)
		}
		x, y = c.cast(x, t), c.cast(y, t)
	} else if test.Type().Kind == types.Vector {
		panic(c.errorf(e.At, "a short vector cannot choose between void expressions"))
	}
	if k := foldCond(test, x, y, e.At); k != nil {
		return k
	}
	return &ast.Cond{Typed: typed(t, e.At), Test: test, Then: x, Else: y}
}

func (c *checker) sizeof(e *syntax.Sizeof) ast.Expr {
	var t *types.Type
	if e.Type != nil {
		t = c.typeOf(e.Type).Bind(types.Varying)
	} else if x := c.expr(e.X); x.Type().Kind == types.Invalid {
		panic(c.errorf(e.At, "cannot take the size of a function"))
	} else {
		t = x.Type()
	}
	if t.Kind == types.Reference {
		t = t.Elem
	}
	c.needSize(t, e.At, "take the size of")
	size, kind := c.config.Layout.Size(t), c.config.sizeKind()
	if size > math.MaxUint32 {
		kind = types.Uint64
	}
	return newConst(uniform(kind), e.At, uint64(size))
}

func (c *checker) newExpr(e *syntax.New) ast.Expr {
	t := c.typeOf(e.Type).Bind(types.Uniform)
	if t.Kind == types.Reference {
		panic(c.errorf(e.Type.At, "cannot allocate a reference"))
	}
	c.needSize(t, e.Type.At, "allocate")
	rate := c.qualify(uniform(types.Uint64).WithVariability(types.Varying), e.Rate, e.At)
	x := &ast.New{Typed: typed(types.PointerTo(t, rate.Variability), e.At), Count: newConst(rate, e.At, 1)}
	if e.Count != nil {
		x.Count = c.convert(c.expr(e.Count), rate, "the count of a new")
	}
	if e.Init != nil {
		x.Init = c.initializer(e.Init, deref(x, e.At).Type())
	}
	return x
}
