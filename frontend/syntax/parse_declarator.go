package syntax

import (
	"slices"

	"github.com/goispc/goispc/frontend/token"
)

// A naming says what a declarator has at its heart.
type naming uint8

const (
	named       naming = iota
	specialized        // a name, and perhaps template arguments
	maybeNamed
	unnamed
)

// declarator parses pointers, then a name or a declarator in parentheses, then
// array sizes and parameter lists. The outer ones apply to the type first.
func (p *parser) declarator(form naming) *Declarator {
	p.nest()
	defer p.unnest()
	start := p.index()
	derived := p.pointers()
	d := p.innerDeclarator(form)
	suffixes := p.suffixes()
	slices.Reverse(suffixes)
	d.Derived = slices.Concat(derived, suffixes, d.Derived)
	if d.Extent = p.since(start); len(d.Derived) > MaxNesting {
		p.refuse("the type nests more than %d levels deep", MaxNesting)
	}
	return d
}

func (p *parser) pointers() (derived []Derivation) {
	for {
		start := p.index()
		switch {
		case p.accept(token.Mul):
			var qualifiers Qualifiers
			for p.kind().IsQualifier() {
				qualifiers |= qualifier(p.next().Kind)
			}
			derived = append(derived, &Pointer{p.since(start), qualifiers})
		case p.accept(token.And):
			derived = append(derived, &Reference{p.since(start)})
		default:
			return derived
		}
	}
}

func (p *parser) innerDeclarator(form naming) *Declarator {
	needsName := form == named || form == specialized
	if p.kind() == token.LParen && (needsName || p.peek(1).Kind != token.RParen && !p.startsType(1)) {
		p.next()
		d := p.declarator(form)
		p.expect(token.RParen)
		return d
	}
	d := &Declarator{}
	switch {
	case needsName && p.atOperatorName() && (p.peek(2).Kind == token.LParen || p.peek(2).Kind == token.Lt):
		d.Name = p.operatorName()
	case needsName || form == maybeNamed && p.kind() == token.Ident:
		d.Name = p.name()
	}
	if form == specialized && p.kind() == token.Lt {
		d.TemplateArgs = p.templateArgs()
	}
	return d
}

func (p *parser) suffixes() (derived []Derivation) {
	for {
		start := p.index()
		switch p.kind() {
		case token.LBracket:
			r := p.grammar.array.parse(p)
			derived = append(derived, &Array{p.since(start), r.Len})
		case token.LParen:
			params := p.parameters()
			derived = append(derived, &Func{p.since(start), params})
		default:
			return derived
		}
	}
}

// parameters parses a parameter list. As in ispc, and unlike C, a struct that is first named there outlives it.
func (p *parser) parameters() []*Type {
	params := p.scopedParameters()
	for _, param := range params {
		if t, ok := param.Specs.Base.(*StructType); ok && t.Name != nil && p.scope.kind(t.Name.Name) == UnknownName {
			p.scope.declare(t.Name, TypeName)
		}
	}
	return params
}

func (p *parser) scopedParameters() []*Type {
	defer p.scope.close(p.scope.open())
	onlyVoid := p.peek(1).Kind == token.Void && p.peek(2).Kind == token.RParen
	r := p.grammar.parameters.parse(p)
	if onlyVoid {
		return nil
	}
	return values(r.Params)
}

func (p *parser) parameter() *Type {
	start := p.index()
	if p.kind() == token.Ellipsis {
		p.fail(p.peek(0).Span, "a function cannot take a variable number of arguments")
	}
	specs := p.specs()
	d := p.declarator(maybeNamed)
	p.scope.declare(d.Name, ValueName)
	if p.accept(token.Assign) {
		d.Init = p.initializer()
	}
	return &Type{p.since(start), specs, d}
}

// typeName parses a type that declares nothing.
func (p *parser) typeName() *Type {
	start := p.index()
	specs := p.typeSpecs()
	d := p.declarator(unnamed)
	return &Type{p.since(start), specs, d}
}

func (p *parser) name() *Ident {
	if t := p.peek(0); t.Kind.IsKeyword() && !t.Has(token.LineStart) {
		p.fail(t.Span, "expected a name, but %q is a reserved word", t.Text)
	} else if t.Kind != token.Ident && t.Has(token.LineStart) && p.index() > 0 && p.tokens[p.index()-1].Kind == token.RBrace {
		p.failMissing(";") // after the definition of a struct or enum
	} else if t.Kind != token.Ident {
		p.failExpected("a name")
	}
	return p.word()
}

// newName parses a name and declares it.
func (p *parser) newName(kind NameKind) *Ident {
	name := p.name()
	p.scope.declare(name, kind)
	return name
}

// word parses a name that may be spelled like a keyword.
func (p *parser) word() *Ident {
	if !p.peek(0).IsWord() {
		p.failExpected("a name")
	}
	t := p.next()
	return &Ident{Extent{t.Span}, t.Text}
}

// atOperatorName reports whether the next two tokens may name an overloaded
// operator. The word "operator" is not reserved, so they also may not.
func (p *parser) atOperatorName() bool {
	return p.peek(0).Text == "operator" && p.peek(1).Kind.IsOverloadable()
}

func (p *parser) operatorName() *Ident {
	start := p.index()
	name := p.next().Text + p.next().Text
	return &Ident{p.since(start), name}
}
