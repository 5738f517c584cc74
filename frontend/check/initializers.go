package check

import (
	"slices"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// sizeFrom gives the unsized dimensions of the array t the lengths of the lists in init.
func (c *checker) sizeFrom(t *types.Type, init syntax.Expr) *types.Type {
	list, ok := init.(*syntax.InitList)
	if !ok || !isUnsized(t) || len(list.Elems) == 0 {
		return t
	}
	elem := c.sizeFrom(t.Elem, list.Elems[0])
	for _, e := range list.Elems[1:] {
		if isUnsized(t.Elem) && !types.Identical(c.sizeFrom(t.Elem, e), elem) {
			panic(c.errorf(e.Span(), "lists of different lengths cannot give an array its size"))
		}
	}
	n := t.Len
	if n == 0 {
		n = len(list.Elems)
	}
	return c.sizedArray(elem, n, list.At).WithAlignment(t.Alignment)
}

// initializer returns init as the first value of something of type t.
func (c *checker) initializer(init syntax.Expr, t *types.Type) ast.Expr {
	list, ok := init.(*syntax.InitList)
	switch {
	case !ok && t.Kind == types.Array:
		panic(c.errorf(init.Span(), "the initializer of %s must be a list in braces", t))
	case !ok && t.Kind == types.Reference:
		return c.bind(c.expr(init), t, t.Elem.Const)
	case !ok:
		return c.convert(c.expr(init), t, "an initializer")
	case t.Kind == types.Struct || t.IsSequence():
		return c.composite(list, t, t.NumParts(), t.Part)
	case len(list.Elems) == 1 && !t.IsSOA():
		return c.initializer(list.Elems[0], t)
	case t.IsUniform():
		panic(c.errorf(list.At, "%s takes one value, not %d", t, len(list.Elems)))
	}
	return c.laneValues(list, t)
}

// composite checks a list of up to n values.
func (c *checker) composite(list *syntax.InitList, t *types.Type, n int, part func(int) *types.Type) *ast.Composite {
	if len(list.Elems) > n {
		panic(c.errorf(list.Elems[n].Span(), "%s takes at most %s, not %d", t, count(n, "value"), len(list.Elems)))
	}
	x := &ast.Composite{Typed: typed(t, list.At), Parts: make([]ast.Expr, len(list.Elems))}
	for i, e := range list.Elems {
		x.Parts[i] = c.initializer(e, part(i))
	}
	return x
}

// laneValues checks a list that gives each lane of a varying or soa scalar its own value.
func (c *checker) laneValues(list *syntax.InitList, t *types.Type) ast.Expr {
	lanes := c.config.Layout.Count(t)
	if t.IsVarying() && len(list.Elems) != lanes {
		panic(c.errorf(list.At, "%s takes one value, or one for each of the %d lanes, not %d", t, lanes, len(list.Elems)))
	}
	lane := t.WithVariability(types.Uniform)
	x := c.composite(list, t, lanes, func(int) *types.Type { return lane })
	bits := make([]uint64, lanes)
	for i, part := range x.Parts {
		k, ok := part.(*ast.Const)
		if !ok || t.IsSOA() {
			return x
		}
		bits[i] = k.Bits[0]
	}
	return newConst(t, list.At, bits...)
}

// staticValue reduces x to the forms that a variable with static storage can start with.
func (c *checker) staticValue(x ast.Expr) ast.Expr {
	switch x := x.(type) {
	case *ast.Const:
		return x
	case *ast.Composite:
		for i, part := range x.Parts {
			x.Parts[i] = c.staticValue(part)
		}
		return x
	case *ast.Convert:
		if k, ok := x.X.(*ast.Const); ok && x.T.Kind == types.Vector {
			spread := &ast.Composite{Typed: x.Typed}
			for range x.T.Len {
				spread.Parts = append(spread.Parts, k)
			}
			return spread
		}
	}
	address, ok := c.staticPointer(x)
	if !ok {
		panic(c.errorf(x.Span(), "the initializer of a global or static variable must be a constant"))
	}
	address.Typed = typed(x.Type(), x.Span())
	return &address
}

func isZero(x ast.Expr) bool {
	switch x := x.(type) {
	case *ast.Const:
		return slices.Equal(x.Bits, []uint64{0})
	case *ast.Composite:
		return !slices.ContainsFunc(x.Parts, func(part ast.Expr) bool { return !isZero(part) })
	}
	return false
}

// staticPointer evaluates a pointer that the linker can compute.
func (c *checker) staticPointer(x ast.Expr) (ast.Address, bool) {
	if t := x.Type(); t.IsSlice() || t.Kind != types.Pointer && t.Kind != types.Reference {
		return ast.Address{}, false
	}
	switch x := x.(type) {
	case *ast.FuncRef:
		return ast.Address{Func: x.Func}, true
	case *ast.AddrOf:
		return c.staticPlace(x.X)
	case *ast.Convert:
		if array, ok := x.X.(ast.Lvalue); ok && array.Type().Kind == types.Array {
			return c.staticPlace(array)
		}
		return c.staticPointer(x.X)
	case *ast.PtrAdd:
		address, ok := c.staticPointer(x.X)
		n, known := uniformInteger(x.Index)
		if x.Op == ast.Sub {
			n = -n
		}
		address.Offset += n * c.config.Layout.Size(x.T.Elem)
		return address, ok && known
	}
	return ast.Address{}, false
}

// staticPlace evaluates the address of an lvalue, if the linker can compute it.
func (c *checker) staticPlace(x ast.Lvalue) (ast.Address, bool) {
	part := func(whole ast.Lvalue, i int64, known bool) (ast.Address, bool) {
		address, ok := c.staticPlace(whole)
		address.Offset += c.config.Layout.Offset(whole.Location().Stored, int(i))
		return address, ok && known
	}
	switch x := x.(type) {
	case *ast.VarRef:
		return ast.Address{Var: x.Var}, x.Var.IsGlobal()
	case *ast.Deref:
		return c.staticPointer(x.X)
	case *ast.Member:
		return part(x.X, int64(x.Field), true)
	case *ast.Index:
		i, known := uniformInteger(x.Index)
		return part(x.X, i, known)
	}
	return ast.Address{}, false
}
