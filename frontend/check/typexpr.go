package check

import (
	"math"
	"math/bits"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
	"github.com/goispc/goispc/types"
)

var basicKinds = [...]types.Kind{
	token.Void: types.Void, token.Bool: types.Bool,
	token.Int8: types.Int8, token.Uint8: types.Uint8, token.Int16: types.Int16, token.Uint16: types.Uint16,
	token.Int32: types.Int32, token.Uint32: types.Uint32, token.Int64: types.Int64, token.Uint64: types.Uint64,
	token.Float16: types.Float16, token.Float: types.Float, token.Double: types.Double,
}

var unsignedKinds = map[types.Kind]types.Kind{
	types.Int8: types.Uint8, types.Int16: types.Uint16, types.Int32: types.Uint32, types.Int64: types.Uint64,
}

const (
	// signatureQualifiers belong to a function's type, and so may describe a function pointer too.
	signatureQualifiers = syntax.Task | syntax.Unmasked | syntax.Export | syntax.Vectorcall | syntax.Regcall
	functionQualifiers  = signatureQualifiers | syntax.Inline | syntax.Noinline
)

// typeOf returns the type that t spells, with the variability unbound where none is written.
func (c *checker) typeOf(t *syntax.Type) *types.Type {
	if t.Specs.Storage != syntax.NoStorage {
		panic(c.errorf(t.Specs.At, "%s is not allowed here", t.Specs.Storage))
	}
	return c.derive(c.specifiers(t.Specs), t.Specs, t.Declarator)
}

// specifiers returns the type that the declarators of a declaration start from.
func (c *checker) specifiers(s *syntax.Specs) *types.Type {
	t := c.baseType(s.Base)
	if s.VectorLen != nil {
		t = c.vectorType(t, s.VectorLen)
	}
	if s.Qualifiers.Has(syntax.Signed | syntax.Unsigned) {
		t = c.applySign(t, s)
	}
	t = c.qualify(t, s.Qualifiers, s.At)
	if s.SOAWidth != nil {
		t = c.soaType(t, s)
	}
	return t
}

func (c *checker) baseType(base syntax.BaseType) *types.Type {
	switch base := base.(type) {
	case *syntax.BasicType:
		return types.Basic(basicKinds[base.Kind], types.Unbound)
	case *syntax.StructType:
		return c.structType(base)
	case *syntax.EnumType:
		return c.enumType(base)
	}
	name := base.(*syntax.NamedType)
	o := c.lookup(name.Name, typedefs, tags)
	if o == nil {
		panic(c.errorf(name.At, "unknown type %q", name.Name))
	}
	return o.definedType()
}

func (o *object) definedType() *types.Type {
	if o.typ == nil {
		panic(abandon{})
	}
	return o.typ
}

func (c *checker) vectorType(elem *types.Type, length syntax.Expr) *types.Type {
	if !elem.Kind.IsArithmetic() || elem.Kind == types.Enum && elem.Variability != placeholder {
		panic(c.errorf(length.Span(), "the elements of a short vector must be numbers or bools, not %s", elem))
	}
	return types.VectorOf(elem, c.size(length, "the length of a short vector", 1, maxVectorLen))
}

func (c *checker) applySign(t *types.Type, s *syntax.Specs) *types.Type {
	sign, kind := s.Qualifiers&(syntax.Signed|syntax.Unsigned), t.Scalar().Kind
	switch {
	case sign == syntax.Signed|syntax.Unsigned:
		panic(c.errorf(s.At, "a type cannot be both signed and unsigned"))
	case !kind.IsInteger():
		panic(c.errorf(s.At, "%s applies only to integers, not to %s", sign, t))
	case sign == syntax.Unsigned && kind.IsSigned():
		return withKind(t, unsignedKinds[kind]).WithConst(t.Const)
	}
	return t
}

// qualify applies const, uniform and varying.
func (c *checker) qualify(t *types.Type, q syntax.Qualifiers, at source.Span) *types.Type {
	if q.Has(syntax.Const) {
		t = t.WithConst(true)
	}
	switch rate := q & (syntax.Uniform | syntax.Varying); {
	case rate == 0:
		return t
	case rate == syntax.Uniform|syntax.Varying:
		panic(c.errorf(at, "a type cannot be both uniform and varying"))
	case t.Kind == types.Void:
		panic(c.errorf(at, "void cannot be %s", rate))
	case rate == syntax.Uniform:
		return t.WithVariability(types.Uniform)
	}
	return t.WithVariability(types.Varying)
}

func (c *checker) soaType(t *types.Type, s *syntax.Specs) *types.Type {
	width := c.size(s.SOAWidth, "the width of soa<>", 1, maxSOAWidth)
	switch {
	case bits.OnesCount(uint(width)) != 1 && !c.sketch:
		panic(c.errorf(s.SOAWidth.Span(), "the width of soa<> must be a power of two, not %d", width))
	case t.Kind != types.Struct:
		panic(c.errorf(s.At, "soa<> applies only to structs, not to %s", t))
	case t.IsUniform() || t.IsVarying():
		panic(c.errorf(s.At, "a type cannot be both soa<%d> and %s", width, t.Variability))
	}
	if f := c.facts(t).bound; f != nil {
		panic(c.errorf(s.At, "soa<> cannot apply to %s, whose member %q is always %s", t, f.Name, f.Type.Variability).
			Notef(f.Span, "declare the member without uniform or varying"))
	}
	if lanes := c.config.Layout.Lanes; width < lanes {
		c.perff(s.At, "soa<%d> is narrower than the gang of %d, which makes its accesses slow", width, lanes)
	}
	return t.WithVariability(types.Variability(width))
}

// derive applies the pointers, references, arrays and parameter lists of d to t.
func (c *checker) derive(t *types.Type, s *syntax.Specs, d *syntax.Declarator) *types.Type {
	misplaced := s.Qualifiers & functionQualifiers
	for _, step := range d.Derived {
		if _, isFunc := step.(*syntax.Func); !isFunc && t.Kind == types.Reference {
			panic(c.errorf(step.Span(), "there are no pointers to, references to or arrays of references"))
		}
		switch step := step.(type) {
		case *syntax.Pointer:
			if q := step.Qualifiers &^ (syntax.Const | syntax.Uniform | syntax.Varying); q != 0 {
				panic(c.errorf(step.At, "%s cannot qualify a pointer", q))
			}
			t = c.qualify(types.PointerTo(t, types.Unbound), step.Qualifiers, step.At)
		case *syntax.Reference:
			if t.Kind == types.Void || t.Kind == types.Function {
				panic(c.errorf(step.At, "there are no references to %s", t))
			}
			t = types.ReferenceTo(t)
		case *syntax.Array:
			t = c.arrayType(t, step)
		case *syntax.Func:
			t = types.FunctionOf(c.signature(t, s, step))
			misplaced &^= signatureQualifiers
		}
	}
	if misplaced != 0 && t.Kind != types.Function {
		panic(c.errorf(s.At, "%s applies only to functions", misplaced))
	}
	return t
}

func (c *checker) arrayType(elem *types.Type, a *syntax.Array) *types.Type {
	if elem.Kind == types.Void || elem.Kind == types.Function {
		panic(c.errorf(a.At, "there are no arrays of %s", elem))
	}
	if a.Len == nil {
		return types.ArrayOf(elem, 0)
	}
	return c.sizedArray(elem, c.size(a.Len, "the size of an array", 0, math.MaxInt32), a.At)
}

func (c *checker) sizedArray(elem *types.Type, n int, at source.Span) *types.Type {
	if n > 0 && c.config.Layout.Size(elem.Bind(types.Varying)) > maxObjectSize/int64(n) {
		panic(c.tooLarge(at))
	}
	return types.ArrayOf(elem, n)
}

func (c *checker) tooLarge(at source.Span) *source.Diagnostic {
	return c.errorf(at, "this type is larger than the limit of %d GiB", maxObjectSize>>30)
}

func (c *checker) signature(result *types.Type, s *syntax.Specs, f *syntax.Func) *types.Signature {
	if result.Kind == types.Function || result.Kind == types.Array {
		panic(c.errorf(f.At, "a function cannot return %s", result))
	}
	sig := &types.Signature{
		Result:   result.Bind(types.Varying),
		Params:   make([]*types.Type, len(f.Params)),
		Lengths:  make([]int, len(f.Params)),
		Task:     s.Qualifiers.Has(syntax.Task),
		Unmasked: s.Qualifiers.Has(syntax.Unmasked),
	}
	for i, p := range f.Params {
		declared := c.typeOf(p).Bind(types.Varying)
		if sig.Params[i] = c.paramType(p, declared); declared.Kind == types.Array {
			sig.Lengths[i] = declared.Len
		}
	}
	return sig
}

func (c *checker) paramType(p *syntax.Type, t *types.Type) *types.Type {
	switch t.Kind {
	case types.Void:
		panic(c.errorf(p.At, "a parameter cannot be void"))
	case types.Function:
		return types.PointerTo(t, types.Uniform)
	case types.Array:
		if isUnsized(t.Elem) {
			panic(c.errorf(p.At, "only the first dimension of an array parameter may lack a size"))
		}
		return types.PointerTo(t.Elem, types.Uniform)
	}
	return t
}

// isUnsized reports whether t is an array with a dimension of unknown size.
func isUnsized(t *types.Type) bool {
	return t.Kind == types.Array && (t.Len == 0 || isUnsized(t.Elem))
}

// needSize insists that the size of t is known, for the purpose that follows "cannot".
func (c *checker) needSize(t *types.Type, at source.Span, purpose string) {
	elem := t
	for elem.Kind == types.Array {
		elem = elem.Elem
	}
	switch {
	case elem.Kind == types.Struct && !elem.Struct.Defined:
		if c.facts(elem).failed {
			panic(abandon{})
		}
		panic(c.errorf(at, "cannot %s %s, which is declared but not defined", purpose, t))
	case isUnsized(t), t.Kind == types.Void, t.Kind == types.Function:
		panic(c.errorf(at, "cannot %s %s, which has no size", purpose, t))
	}
}
