package check

import (
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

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
