package check

import (
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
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

func (c *checker) index(e *syntax.Index) ast.Expr {
	x, i := c.expr(e.X), c.offset(c.expr(e.Index))
	if t := x.Type(); t.IsSequence() {
		c.checkBounds(t, i)
		// An soa array is indexed by position, through a slice.
		if !t.IsSOA() || t.Kind == types.Vector || t.Elem.Kind == types.Array {
			return element(materialize(x), i, e.At)
		}
	}
	pointer := c.value(x)
	if t := pointer.Type(); t.Kind != types.Pointer {
		panic(c.errorf(e.X.Span(), "cannot index %s, which is not an array, a short vector or a pointer", t))
	}
	return deref(c.pointerAdd(ast.Add, pointer, i, e.At), e.At)
}

func element(x ast.Lvalue, i ast.Expr, at source.Span) ast.Expr {
	p := x.Location()
	return &ast.Index{Place: place(p.Stored.Elem, p.PerLane || i.Type().IsVarying(), isSliced(x), at), X: x, Index: i}
}

// offset converts a number of elements to a 32- or 64-bit integer.
func (c *checker) offset(x ast.Expr) ast.Expr {
	x = c.value(x)
	t := x.Type()
	if !t.Kind.IsArithmetic() || t.IsSOA() {
		panic(c.errorf(x.Span(), "an index must be a number, not %s", t))
	}
	return c.cast(x, withKind(t, wordKind(t.Kind)))
}

// wordKind returns the integer of 32 or 64 bits that stands in for k.
func wordKind(k types.Kind) types.Kind {
	switch k {
	case types.Uint32, types.Int64, types.Uint64:
		return k
	case types.Double:
		return types.Int64
	}
	return types.Int32
}

func (c *checker) checkBounds(t *types.Type, index ast.Expr) {
	n := int64(t.Len)
	if t.Elem.Kind == types.Struct {
		n *= int64(max(1, t.SOAWidth()))
	}
	if i, ok := uniformInteger(index); ok && n > 0 && (i < 0 || i >= n) {
		c.warnf(index.Span(), "index %d is out of bounds for %s", i, t)
	}
}

func (c *checker) member(e *syntax.Member) ast.Expr {
	x := c.expr(e.X)
	t := valueType(x)
	switch {
	case e.Arrow && t.Kind == types.Pointer:
		x = c.indirect(x, e.X.Span())
		t = x.Type()
	case e.Arrow:
		panic(c.errorf(e.At, "-> needs a pointer, not %s", t).Notef(nowhere(), "use . on a struct"))
	case t.Kind == types.Pointer:
		panic(c.errorf(e.At, "%s has no members", x.Type()).Notef(nowhere(), "use -> on a pointer to a struct"))
	}
	if t.Kind == types.Vector {
		return c.components(x, e)
	}
	if t.Kind != types.Struct {
		panic(c.errorf(e.At, "%s has no members", c.value(x).Type()))
	}
	c.needSize(t, e.At, "use a member of")
	i, ok := c.facts(t).index[e.Name.Name]
	if !ok {
		panic(c.errorf(e.Name.At, "%s has no member %q", t, e.Name.Name))
	}
	lv := materialize(x)
	p := lv.Location()
	stored := p.Stored.Part(i)
	if stored.Kind == types.Reference && p.PerLane {
		panic(c.errorf(e.At, "the reference %q cannot differ between lanes", e.Name.Name))
	}
	return throughReference(&ast.Member{Place: place(stored, p.PerLane, isSliced(lv), e.At), X: lv, Field: i})
}

// componentNames holds the letters for each of the first elements of a short vector.
var componentNames = [...]string{"xru", "ygv", "zb", "wa"}

// components checks v.x and v.zyx.
func (c *checker) components(x ast.Expr, e *syntax.Member) ast.Expr {
	t := x.Type()
	var elems []int
	for _, letter := range e.Name.Name {
		i := 0
		for i < len(componentNames) && !strings.ContainsRune(componentNames[i], letter) {
			i++
		}
		if i == len(componentNames) || i >= t.Len {
			panic(c.errorf(e.Name.At, "%s has no element %q", t, string(letter)))
		}
		elems = append(elems, i)
	}
	if len(elems) > 1 {
		return &ast.Swizzle{Typed: typed(types.VectorOf(t.Elem.WithConst(false), len(elems)), e.At), X: c.value(x), Elems: elems}
	}
	return element(materialize(x), newConst(uniform(types.Int32), e.Name.At, uint64(elems[0])), e.At)
}
