package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// convert converts x to t implicitly. The context completes "in ..." in a message.
func (c *checker) convert(x ast.Expr, t *types.Type, context string) ast.Expr {
	if t.Kind == types.Reference {
		return c.bind(x, t, true)
	}
	if n, ok := x.(*funcName); ok {
		x = c.choose(n, t)
	}
	from := valueType(x)
	if !convertible(x, t) {
		d := c.errorf(x.Span(), "cannot convert %s to %s in %s", x.Type().WithConst(false), t.WithConst(false), context)
		switch {
		case from.IsVarying() && t.IsUniform() && t.Kind != types.Void:
			d.Notef(nowhere(), "a varying value has no single value for the gang: reduce it, or extract one lane")
		case castable(from, t):
			d.Notef(nowhere(), "write a cast if this is meant")
		}
		panic(d)
	}
	if from.Kind == types.Pointer && t.Kind == types.Pointer && from.Elem.Const && !t.Elem.Const {
		c.warnf(x.Span(), "converting %s to %s discards const", from, t)
	}
	return c.cast(c.value(x), t)
}

// convertible reports whether x converts to t, which is not a reference, without a cast.
func convertible(x ast.Expr, t *types.Type) bool {
	if _, ok := x.(*funcName); ok {
		return isFuncPointer(t)
	}
	from := valueType(x)
	switch {
	case t.Kind == types.Pointer && isNull(x) && !t.IsSOA():
		return true
	case !keepsLanes(from, t):
		return false
	}
	switch t.Kind {
	case types.Pointer:
		return from.Kind == types.Pointer && pointerConvertible(from, t, x.Type().Kind == types.Array)
	case types.Struct:
		return from.Struct == t.Struct
	case types.Enum:
		return from.Enum == t.Enum
	case types.Vector:
		return from.Kind.IsArithmetic() || from.Kind == types.Vector && from.Len == t.Len
	case types.Bool:
		return from.Kind.IsScalar()
	}
	return t.Kind.IsArithmetic() && from.Kind.IsArithmetic()
}

// keepsLanes reports whether the variabilities allow a conversion. An soa value can only be copied.
func keepsLanes(from, to *types.Type) bool {
	if from.IsSOA() || to.IsSOA() {
		return types.IdenticalIgnoringConst(from, to)
	}
	return from.IsUniform() || to.IsVarying()
}

func pointerConvertible(from, to *types.Type, fromArray bool) bool {
	dropsConst := from.Elem.Const && !to.Elem.Const
	if to.Elem.Kind == types.Void {
		return fromArray || !from.IsSlice() && !dropsConst
	}
	return types.IdenticalIgnoringConst(from.Elem, to.Elem) && (!dropsConst || !fromArray)
}

// castable reports whether a cast allows a conversion that may not be implicit.
func castable(from, to *types.Type) bool {
	switch {
	case !keepsLanes(from, to) || !from.Kind.IsScalar() || !to.Kind.IsScalar():
		return false
	case from.Kind == types.Pointer && to.Kind == types.Pointer:
		return to.IsSlice() || !from.IsSlice()
	case from.Kind == types.Pointer || to.Kind == types.Pointer:
		return !from.Kind.IsFloat() && !to.Kind.IsFloat()
	}
	return true
}

// isNull reports whether x is NULL, or an integer constant that is zero.
func isNull(x ast.Expr) bool {
	k, ok := x.(*ast.Const)
	return ok && len(k.Bits) == 1 && k.Bits[0] == 0 && k.T.Kind != types.Enum &&
		(k.T.Kind.IsInteger() || k.T.Kind == types.Pointer && k.T.Elem.Kind == types.Void)
}

// cast converts the value x to t. The conversion is known to be valid.
func (c *checker) cast(x ast.Expr, t *types.Type) ast.Expr {
	from := x.Type()
	if from.Kind == t.Kind && types.Identical(from.WithConst(false), t.WithConst(false)) {
		return x
	}
	t = t.WithConst(false)
	switch {
	case t.Kind == types.Vector && from.Kind != types.Vector:
		x = c.cast(x, t.Elem)
	case t.IsSlice() && from.Kind != types.Pointer:
		x = c.cast(x, voidPointer(t.Variability))
	default:
		if k, ok := x.(*ast.Const); ok {
			if folded := foldConvert(k, t); folded != nil {
				return folded
			}
		}
	}
	return &ast.Convert{Typed: typed(t, x.Span()), X: x}
}

// castExpr checks (T)x. A T without a variability takes that of x.
func (c *checker) castExpr(e *syntax.Cast) ast.Expr {
	t, x := c.typeOf(e.Type), c.expr(e.X)
	switch t.Kind {
	case types.Void:
		return &ast.Convert{Typed: typed(t, e.At), X: c.discard(x)}
	case types.Reference:
		return c.reinterpret(x, t.Bind(variability(x.Type())), e.At)
	}
	if n, ok := x.(*funcName); ok {
		x = c.choose(n, t)
	}
	t = t.Bind(variability(valueType(x))).WithConst(false)
	if t.Kind == types.Pointer && !t.IsSlice() && valueType(x).IsSlice() {
		x = unsliced(c.value(x))
	}
	from := valueType(x)
	if !castable(from, t) && !convertible(x, t) {
		panic(c.errorf(e.At, "cannot cast %s to %s", x.Type().WithConst(false), t))
	}
	if from.Kind == types.Pointer && t.Kind.IsInteger() && t.Kind.Bits() < types.Pointer.Bits() {
		c.warnf(e.At, "casting a pointer to %s loses its upper bits", t)
	}
	switch x := c.cast(c.value(x), t).(type) {
	case *ast.Const:
		return named(x)(e.At)
	case *ast.Convert:
		return &ast.Convert{Typed: typed(t, e.At), X: x.X}
	case ast.Lvalue: // the result of a cast is not one
		return &ast.Convert{Typed: typed(t, e.At), X: x}
	default:
		return x
	}
}

// unsliced returns the plain pointer that a slice is made from, such as the address of a whole soa array, or else the slice.
func unsliced(slice ast.Expr) ast.Expr {
	if made, ok := slice.(*ast.Convert); ok && made.X.Type().Kind == types.Pointer && !made.X.Type().IsSlice() {
		return made.X
	}
	return slice
}

// reinterpret checks a cast to the reference type t.
func (c *checker) reinterpret(x ast.Expr, t *types.Type, at source.Span) ast.Expr {
	lv := designated(x)
	if lv == nil || lv.Location().PerLane || lv.Location().Stored.IsSOA() || t.Elem.IsSOA() {
		return deref(c.bind(x, t, true), at)
	}
	return deref(c.cast(c.address(lv), types.PointerTo(t.Elem, types.Uniform)), at)
}

// truth converts x to a bool, or a short vector of bools, of its own variability.
func (c *checker) truth(x ast.Expr) ast.Expr {
	x = c.value(x)
	t := x.Type()
	if !t.Scalar().Kind.IsScalar() || t.IsSOA() {
		panic(c.errorf(x.Span(), "%s is neither true nor false", t))
	}
	return c.cast(x, withKind(t, types.Bool))
}

// commonType returns the type in which the values x and y meet as operands of op.
func (c *checker) commonType(x, y ast.Expr, op string, at source.Span) *types.Type {
	a, b := x.Type().WithConst(false), y.Type().WithConst(false)
	var t *types.Type
	switch {
	case a.IsSOA() || b.IsSOA():
	case a.Kind == types.Pointer && isNull(y):
		t = a
	case b.Kind == types.Pointer && isNull(x):
		t = b
	case a.Kind == types.Pointer && b.Kind == types.Pointer:
		t = commonPointer(a, b)
	case a.Kind == types.Struct && a.Struct == b.Struct:
		t = a
	case a.Scalar().Kind.IsArithmetic() && b.Scalar().Kind.IsArithmetic():
		t = c.spread(c.spread(commonArithmetic(a.Scalar(), b.Scalar()), a, op, at), b, op, at)
	}
	if t == nil {
		panic(c.errorf(at, "%s cannot combine %s with %s", op, a, b))
	}
	return t.WithVariability(variability(a, b))
}

func commonPointer(a, b *types.Type) *types.Type {
	if b.Elem.Kind == types.Void {
		a, b = b, a
	}
	if a.IsSlice() != b.IsSlice() || a.Elem.Kind != types.Void && !types.IdenticalIgnoringConst(a.Elem, b.Elem) {
		return nil
	}
	t := *a
	t.Elem = a.Elem.WithConst(a.Elem.Const || b.Elem.Const)
	return &t
}

// commonArithmetic returns the type of higher rank. Unlike C, the language does not promote to int,
// and an enum yields to any number.
func commonArithmetic(a, b *types.Type) *types.Type {
	if a.Kind < b.Kind {
		a, b = b, a
	}
	switch {
	case a.Kind != types.Enum || a.Enum == b.Enum:
		return a
	case b.Kind == types.Enum || b.Kind == types.Bool:
		return withKind(a, types.Uint32)
	}
	return b
}

// spread returns t as a short vector if other is one.
func (c *checker) spread(t, other *types.Type, op string, at source.Span) *types.Type {
	switch {
	case other.Kind != types.Vector, t.Kind == types.Vector && t.Len == other.Len:
		return t
	case t.Kind == types.Vector:
		panic(c.errorf(at, "%s cannot combine short vectors of lengths %d and %d", op, t.Len, other.Len))
	case t.Kind == types.Enum:
		t = withKind(t, types.Uint32)
	case !t.Kind.IsArithmetic():
		panic(c.errorf(at, "%s cannot combine %s with %s", op, t, other))
	}
	return types.VectorOf(t, other.Len)
}
