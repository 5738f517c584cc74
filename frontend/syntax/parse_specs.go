package syntax

import (
	"slices"

	"github.com/goispc/goispc/frontend/token"
)

// startsType reports whether a type starts at the token ahead places after the next one.
func (p *parser) startsType(ahead int) bool {
	switch t := p.peek(ahead); t.Kind {
	case token.Ident:
		return p.scope.kind(t.Text) == TypeName
	case token.Struct, token.Enum, token.SOA:
		return true
	default:
		return t.Kind.IsBasicType() || t.Kind.IsQualifier() && !p.atRateOfNew(ahead)
	}
}

// atDeclaration reports whether a declaration comes next. Two names in a row
// on one line are taken for one, so that the first is reported as an unknown type.
func (p *parser) atDeclaration() bool {
	switch p.kind() {
	case token.Typedef, token.Extern, token.Static, token.Attribute, token.Declspec:
		return true
	default:
		second := p.peek(1)
		return p.kind() == token.Ident && second.Kind == token.Ident && !second.Has(token.LineStart) || p.startsType(0)
	}
}

// typeSpecs parses specifiers where a storage class makes no sense.
func (p *parser) typeSpecs() *Specs {
	s := p.specs()
	if s.Storage != NoStorage {
		p.report(s.At, "%s is not allowed here", s.Storage)
	}
	return s
}

// specs parses specifiers, which may come in any order.
func (p *parser) specs() *Specs {
	p.nest()
	defer p.unnest()
	start, s := p.index(), &Specs{}
	for p.specifier(s) {
	}
	s.Extent = p.since(start)
	if s.Base == nil {
		if p.index() == start || p.kind() == token.Ident && !endsDeclaredName(p.peek(1).Kind) {
			p.failNoType()
		}
		if !s.Qualifiers.Has(Signed | Unsigned) {
			p.log.Warnf(s.At, "no type is given, so it is taken to be int")
		}
		s.Base = &BasicType{s.Extent, token.Int32}
	}
	return s
}

// endsDeclaredName reports whether k may follow the name in a declarator. If not,
// a name after the specifiers was meant as a type.
func endsDeclaredName(k token.Kind) bool {
	return slices.Contains([]token.Kind{token.Assign, token.Semicolon, token.Comma, token.LParen, token.RParen, token.LBracket}, k)
}

// cTypes gives the language's names for the C types that it lacks.
var cTypes = map[string]string{
	"char": "int8", "short": "int16", "long": "int64", "half": "float16",
	"int8_t": "int8", "int16_t": "int16", "int32_t": "int32", "int64_t": "int64",
	"uint8_t": "uint8", "uint16_t": "uint16", "uint32_t": "uint32", "uint64_t": "uint64",
}

func (p *parser) failNoType() {
	t := p.peek(0)
	if t.Kind != token.Ident {
		p.failExpected("a type")
	}
	if ours, ok := cTypes[t.Text]; ok {
		p.fail(t.Span, "%q is not a type here; write %q", t.Text, ours)
	}
	p.fail(t.Span, "%s is not the name of a type", t.Describe())
}

// specifier adds one specifier to s, and reports whether there was one.
func (p *parser) specifier(s *Specs) bool {
	switch t := p.peek(0); {
	case t.Kind.IsQualifier():
		s.Qualifiers |= qualifier(p.next().Kind)
	case t.Kind == token.Typedef, t.Kind == token.Extern, t.Kind == token.Static:
		storage := p.storage()
		if s.Storage != NoStorage {
			p.report(t.Span, "a declaration cannot be both %s and %s", s.Storage, storage)
		}
		s.Storage = storage
	case t.Kind == token.SOA:
		p.next()
		s.SOAWidth = p.angledSize()
	case t.Kind == token.Attribute:
		s.Attributes = append(s.Attributes, p.attributes()...)
	case t.Kind == token.Declspec:
		for _, w := range p.grammar.declspec.parse(p).Words {
			s.Declspecs = append(s.Declspecs, w.get())
		}
	case s.Base != nil || !p.startsType(0):
		return false
	default:
		if s.Base = p.baseType(); p.kind() == token.Lt {
			s.VectorLen = p.angledSize()
		}
	}
	return true
}

func (p *parser) angledSize() Expr {
	p.expect(token.Lt)
	size := p.angled()
	p.closeAngle()
	return size
}

func (p *parser) storage() Storage {
	switch k := p.next().Kind; {
	case k == token.Typedef:
		return Typedef
	case k == token.Static:
		return Static
	case p.kind() != token.String:
		return Extern
	}
	language := p.next()
	if language.Text == `"SYCL"` {
		return ExternSYCL
	}
	if language.Text != `"C"` {
		p.report(language.Span, `the language after extern must be "C"`)
	}
	return ExternC
}

func (p *parser) baseType() BaseType {
	switch p.kind() {
	case token.Struct:
		return p.structType()
	case token.Enum:
		return p.enumType()
	case token.Ident:
		t := p.next()
		return &NamedType{Extent{t.Span}, t.Text}
	default:
		t := p.next()
		return &BasicType{Extent{t.Span}, t.Kind}
	}
}

func (p *parser) structType() *StructType {
	start := p.index()
	r := p.grammar.structType.parse(p)
	t := &StructType{Name: optional[*Ident](r.Name), Defined: r.Members != nil, Members: optional(r.Members)}
	for t.Defined && p.kind() == token.Attribute {
		t.Attributes = append(t.Attributes, p.attributes()...)
	}
	t.Extent = p.since(start)
	return t
}

func (p *parser) enumType() *EnumType {
	start := p.index()
	r := p.grammar.enumType.parse(p)
	return &EnumType{p.since(start), optional[*Ident](r.Name), len(r.Enumerators) > 0, values(r.Enumerators)}
}

func (p *parser) enumerator() *Enumerator {
	start := p.index()
	e := &Enumerator{Name: p.newName(ValueName)}
	if p.accept(token.Assign) {
		e.Value = p.conditional()
	}
	e.Extent = p.since(start)
	return e
}

func (p *parser) attributes() (list []*Attribute) {
	for _, r := range p.grammar.attributes.parse(p).List {
		name := r.Name.get()
		list = append(list, &Attribute{name.Extent, name, r.Arg})
	}
	return list
}

func (p *parser) attributeArg() Expr {
	if p.kind() == token.String {
		return p.stringLit()
	}
	return p.conditional()
}
