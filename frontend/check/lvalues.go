package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// place describes memory of type stored. Behind a slice, an soa type yields one position of itself.
func place(stored *types.Type, perLane, sliced bool, at source.Span) ast.Place {
	t := stored
	switch {
	case stored.IsSOA() && !sliced:
	case perLane:
		t = stored.WithVariability(types.Varying)
	case sliced:
		t = stored.WithVariability(types.Uniform)
	}
	return ast.Place{Typed: typed(t, at), Stored: stored, PerLane: perLane}
}

// isSliced reports whether x lies behind a slice.
func isSliced(x ast.Lvalue) bool { return x.Location().Stored.IsSOA() && !x.Type().IsSOA() }

func varRef(v *ast.Var, at source.Span) ast.Expr {
	return throughReference(&ast.VarRef{Place: place(v.Type, false, false, at), Var: v})
}

// throughReference returns what x refers to if it is a reference, and otherwise x.
func throughReference(x ast.Expr) ast.Expr {
	if x.Type().Kind == types.Reference {
		return deref(x, x.Span())
	}
	return x
}

func deref(pointer ast.Expr, at source.Span) *ast.Deref {
	t := pointer.Type()
	return &ast.Deref{Place: place(t.Elem, t.IsVarying(), t.IsSlice(), at), X: pointer}
}

// indirect checks *x.
func (c *checker) indirect(x ast.Expr, at source.Span) ast.Expr {
	x = c.value(x)
	switch t := x.Type(); {
	case t.Kind != types.Pointer:
		panic(c.errorf(at, "cannot dereference %s, which is not a pointer", t))
	case t.Elem.Kind == types.Void:
		panic(c.errorf(at, "cannot dereference %s", t).Notef(nowhere(), "cast it to a pointer to what is there"))
	case t.Elem.Kind == types.Function:
		return x
	}
	return deref(x, at)
}

// materialize returns x if it is an lvalue, and otherwise a temporary that holds it.
func materialize(x ast.Expr) ast.Lvalue {
	if lv, ok := x.(ast.Lvalue); ok {
		return lv
	}
	return temporary(x)
}

func temporary(x ast.Expr) ast.Lvalue {
	return &ast.Temp{Place: place(x.Type(), false, false, x.Span()), X: x}
}

// designated returns x as an lvalue if it is memory of the program's own, and otherwise nil.
func designated(x ast.Expr) ast.Lvalue {
	lv, _ := x.(ast.Lvalue)
	if _, ok := root(x).(*ast.Temp); ok {
		return nil
	}
	return lv
}

// root returns the expression that x is a member or an element of, at any depth.
func root(x ast.Expr) ast.Expr {
	switch x := x.(type) {
	case *ast.Member:
		return root(x.X)
	case *ast.Index:
		return root(x.X)
	}
	return x
}

// load checks that x can be read.
func (c *checker) load(x ast.Lvalue) ast.Expr {
	t, perLane := x.Type(), x.Location().PerLane
	if v, ok := x.(*ast.VarRef); ok && c.constants[v.Var] != nil {
		return named(c.constants[v.Var])(v.At)
	}
	if t.Kind == types.Array {
		return c.decay(x)
	}
	c.needSize(t, x.Span(), "read")
	if f := c.facts(t).uniform; f != nil && perLane {
		c.gatherUniformMember(x, f)
	}
	if t.IsSOA() && perLane {
		panic(c.errorf(x.Span(), "cannot read a different %s in each lane", t))
	}
	return x
}

// gatherUniformMember refuses to index structs whose member f has room for only one value. Pointers
// are varying by default and often agree, so reading through one is allowed.
func (c *checker) gatherUniformMember(x ast.Lvalue, f *types.Field) {
	if d, ok := x.(*ast.Deref); ok && !is[*ast.PtrAdd](d.X) {
		c.warnf(x.Span(), "the member %q is always uniform, so only one lane's value of it is kept", f.Name)
		return
	}
	panic(c.errorf(x.Span(), "cannot read a different %s in each lane, since its member %q is always uniform", x.Type(), f.Name).
		Notef(f.Span, "declare the member without uniform, or read the members one by one"))
}

// pointerInto returns the type of a pointer to an elem that lies in x.
func pointerInto(x ast.Lvalue, elem *types.Type) *types.Type {
	t := types.PointerTo(elem, types.Uniform)
	if x.Location().PerLane {
		t.Variability = types.Varying
	}
	if _, whole := x.(*ast.Deref); isSliced(x) && !whole {
		t.Frozen = true
	}
	return t
}

func decayedType(array ast.Lvalue) *types.Type {
	return pointerInto(array, array.Location().Stored.Elem)
}

// decay returns a pointer to the first element of array.
func (c *checker) decay(array ast.Lvalue) ast.Expr {
	return c.pointerTo(array, decayedType(array), func(t ast.Typed) ast.Expr { return &ast.Convert{Typed: t, X: array} })
}

// address returns a pointer to x.
func (c *checker) address(x ast.Lvalue) ast.Expr {
	t := pointerInto(x, x.Location().Stored)
	if d, ok := x.(*ast.Deref); ok {
		t.Frozen = d.X.Type().Frozen
	}
	return c.pointerTo(x, t, func(t ast.Typed) ast.Expr { return &ast.AddrOf{Typed: t, X: x} })
}

// pointerTo builds a pointer of type t to the start of x. A slice of a whole soa object starts as a plain pointer.
func (c *checker) pointerTo(x ast.Lvalue, t *types.Type, build func(ast.Typed) ast.Expr) ast.Expr {
	switch {
	case isSliced(x) && !t.IsSlice():
		panic(c.errorf(x.Span(), "cannot point to an array inside an soa struct"))
	case t.IsSlice() && !isSliced(x):
		return &ast.Convert{Typed: typed(t, x.Span()), X: build(typed(voidPointer(t.Variability), x.Span()))}
	}
	return build(typed(t, x.Span()))
}

// addressOf checks &x.
func (c *checker) addressOf(x ast.Expr, at source.Span) ast.Expr {
	if n, ok := x.(*funcName); ok {
		return n
	}
	lv := designated(x)
	if lv == nil {
		panic(c.errorf(at, "cannot take the address of a value that is not in memory"))
	}
	return c.address(lv)
}

// bind returns a reference of type t to x. If mayCopy is set, a value without an address gets a temporary one.
func (c *checker) bind(x ast.Expr, t *types.Type, mayCopy bool) ast.Expr {
	if n, ok := x.(*funcName); ok {
		x = c.choose(n, t.Elem)
	}
	if isNull(x) && t.Elem.Kind == types.Pointer {
		x = c.cast(x, t.Elem)
	}
	lv, at := designated(x), x.Span()
	switch {
	case !refersTo(t.Elem, x.Type()) || x.Type().Const && !t.Elem.Const && lv != nil:
		panic(c.errorf(at, "%s cannot refer to %s", t, x.Type()))
	case lv == nil && !mayCopy:
		panic(c.errorf(at, "%s cannot refer to a value that is not in memory", t))
	case lv == nil:
		lv = materialize(x)
	}
	if lv.Location().PerLane || isSliced(lv) {
		if !t.Elem.Const || !mayCopy || t.Elem.Kind == types.Array {
			panic(c.errorf(at, "%s cannot refer to memory that is spread out, like that of a varying index", t).
				Notef(nowhere(), "use a pointer, or copy the value to a variable"))
		}
		lv = temporary(c.load(lv))
	}
	return &ast.AddrOf{Typed: typed(t, at), X: lv}
}

// refersTo reports whether a reference to target suits an object of type t, const aside.
func refersTo(target, t *types.Type) bool {
	if target.Kind == types.Array && t.Kind == types.Array && target.Len == 0 {
		target, t = target.Elem, t.Elem
	}
	return types.Identical(target.WithConst(false), t.WithConst(false))
}
