package check

import (
	"cmp"
	"fmt"
	"math"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// structFacts answers questions about a struct's members, nested ones included, without a search.
type structFacts struct {
	index  map[string]int
	failed bool // a member is wrong
	// Each of these is the first member of its sort, or nil.
	constant, uniform, varying, bound, vector *types.Field
}

// facts returns what is known of the struct t, or of the structs in the array t.
func (c *checker) facts(t *types.Type) *structFacts {
	for t.Kind == types.Array {
		t = t.Elem
	}
	return cmp.Or(c.structs[t.Struct], &structFacts{})
}

func (c *checker) structType(s *syntax.StructType) *types.Type {
	t := c.structTag(s)
	if !s.Defined {
		return t
	}
	def := t.Struct
	if c.structs[def] != nil {
		panic(c.redeclared(s.Name, def.Span))
	}
	facts := &structFacts{index: map[string]int{}}
	c.structs[def] = facts
	if s.Name != nil {
		def.Span = s.Name.At
	}
	var fields []types.Field
	for _, member := range s.Members {
		facts.failed = !c.try(func() { fields = c.members(member, fields, facts) }) || facts.failed
	}
	if facts.failed {
		panic(abandon{})
	}
	def.Fields, def.Defined = fields, true
	def.Alignment = c.attributes(s.Attributes).alignment
	if c.config.Layout.Size(t.Bind(types.Varying)) > maxObjectSize {
		def.Defined, facts.failed = false, true
		panic(c.tooLarge(def.Span))
	}
	return t
}

// structTag returns the struct that s names, which it declares if need be.
func (c *checker) structTag(s *syntax.StructType) *types.Type {
	if s.Name == nil {
		c.anonymous++
		def := &types.StructDef{Name: fmt.Sprintf("$anon%d", c.anonymous-1), Anonymous: true, Span: s.At}
		return &types.Type{Kind: types.Struct, Struct: def}
	}
	o := c.scope.find(tags, s.Name.Name)
	if !s.Defined {
		o = c.lookup(s.Name.Name, tags, typedefs)
	}
	if o == nil {
		o = c.declare(tags, s.Name)
		o.typ = &types.Type{Kind: types.Struct, Struct: &types.StructDef{Name: s.Name.Name, Span: s.Name.At}}
	}
	if t := o.definedType(); t.Kind != types.Struct {
		panic(c.errorf(s.Name.At, "%q is %s, not a struct", s.Name.Name, t))
	}
	return o.typ
}

// members appends the members that d declares to fields.
func (c *checker) members(d *syntax.GenDecl, fields []types.Field, facts *structFacts) []types.Field {
	if d.Specs.Storage != syntax.NoStorage {
		panic(c.errorf(d.Specs.At, "a member cannot be %s", d.Specs.Storage))
	}
	base := c.specifiers(d.Specs)
	for _, declarator := range d.Declarators {
		name := declarator.Name
		f := types.Field{Name: name.Name, Type: c.derive(base, d.Specs, declarator), Span: name.At}
		if f.Type.Kind == types.Function {
			panic(c.errorf(name.At, "a struct cannot have member functions"))
		}
		if declarator.Init != nil {
			panic(c.errorf(declarator.Init.Span(), "a member cannot have an initializer"))
		}
		// As in C, an array without a size may end a struct that has other members.
		if n := len(fields); n > 0 && isUnsized(fields[n-1].Type) {
			panic(c.errorf(fields[n-1].Span, "only the last member of a struct may be an array without a size"))
		}
		sized := f.Type
		if sized.Kind == types.Array && len(fields) > 0 {
			sized = sized.Elem
		}
		c.needSize(sized, name.At, "have a member of type")
		if i, ok := facts.index[f.Name]; ok && i < len(fields) {
			panic(c.redeclared(name, fields[i].Span))
		}
		facts.index[f.Name] = len(fields)
		facts.add(&f, c.facts(f.Type))
		fields = append(fields, f)
	}
	return fields
}

func (facts *structFacts) add(f *types.Field, inner *structFacts) {
	when := func(holds bool) *types.Field {
		if holds {
			return f
		}
		return nil
	}
	facts.constant = cmp.Or(facts.constant, when(f.Type.Const), inner.constant)
	facts.uniform = cmp.Or(facts.uniform, when(f.Type.IsUniform() || f.Type.IsSOA()), inner.uniform)
	facts.varying = cmp.Or(facts.varying, when(f.Type.IsVarying()), inner.varying)
	facts.vector = cmp.Or(facts.vector, when(f.Type.Kind == types.Vector), inner.vector)
	facts.bound = cmp.Or(facts.uniform, facts.varying)
}

func (c *checker) enumType(e *syntax.EnumType) *types.Type {
	if !e.Defined {
		o := c.lookup(e.Name.Name, tags, typedefs)
		if o == nil {
			panic(c.errorf(e.Name.At, "unknown enum %q", e.Name.Name))
		}
		if t := o.definedType(); t.Kind != types.Enum {
			panic(c.errorf(e.Name.At, "%q is %s, not an enum", e.Name.Name, t))
		}
		return o.typ
	}
	def := &types.EnumDef{Span: e.At}
	t := &types.Type{Kind: types.Enum, Enum: def}
	if e.Name != nil {
		def.Name, def.Span = e.Name.Name, e.Name.At
		c.declare(tags, e.Name).typ = t
	}
	var next uint32
	for _, member := range e.Enumerators {
		if member.Value != nil {
			c.try(func() {
				next = uint32(c.size(member.Value, "the value of an enumerator", math.MinInt32, math.MaxUint32))
			})
		}
		c.try(func() {
			c.declare(values, member.Name).value = named(newConst(t.Bind(types.Uniform), source.Span{}, uint64(next)))
		})
		def.Members = append(def.Members, types.Enumerator{Name: member.Name.Name, Value: next})
		next++
	}
	return t
}
