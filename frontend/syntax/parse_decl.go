package syntax

import "github.com/goispc/goispc/frontend/token"

// externalDecl parses one item of the file, and appends what it declares to decls.
func (p *parser) externalDecl(decls []Decl) []Decl {
	p.attempt(func() {
		switch {
		case p.accept(token.Semicolon):
		case p.kind() == token.Extern && p.peek(1).Kind == token.String && p.peek(2).Kind == token.LBrace:
			decls = append(decls, p.linkageBlock()...)
		default:
			decls = append(decls, p.topLevelDecl())
		}
	})
	return decls
}

// linkageBlock parses extern "C" { ... }, and gives the linkage to each function and variable in it.
func (p *parser) linkageBlock() (decls []Decl) {
	p.nest()
	defer p.unnest()
	linkage := p.storage()
	open := p.index()
	for p.next(); p.insideBraces(open); {
		decls = p.externalDecl(decls)
	}
	p.next()
	link := func(specs *Specs) {
		if specs.Storage == NoStorage || specs.Storage == Extern {
			specs.Storage = linkage
		}
	}
	for _, decl := range decls {
		if f, ok := decl.(*FuncDecl); ok {
			link(f.Specs)
		} else if d, ok := decl.(*GenDecl); ok && len(d.Declarators) > 0 {
			link(d.Specs)
		}
	}
	return decls
}

func (p *parser) topLevelDecl() Decl {
	start := p.index()
	switch {
	case p.kind() == token.Template:
		return p.templateDecl()
	case p.kind() == token.Export && p.peek(1).Kind == token.LBrace:
		r := p.grammar.exportTypes.parse(p)
		return &ExportTypes{p.since(start), values(r.Types)}
	case p.kind() != token.Ident && !p.atDeclaration():
		p.failExpected("a declaration")
	}
	decl := p.declarators(p.specs())
	if len(decl.Declarators) == 1 && decl.Declarators[0].Func() != nil && p.atBody() {
		return p.funcDecl(start, decl.Specs, decl.Declarators[0])
	}
	return p.endDecl(start, decl)
}

func (p *parser) localDecl() *GenDecl {
	start := p.index()
	decl := p.declarators(p.specs())
	if n := len(decl.Declarators); n > 0 && decl.Declarators[n-1].Func() != nil && p.kind() == token.LBrace {
		p.fail(decl.Declarators[n-1].Name.At, `a function cannot be defined inside another; is a "}" missing before it?`)
	}
	return p.endDecl(start, decl)
}

// declarators parses what follows specs, up to the semicolon, and declares the names.
func (p *parser) declarators(specs *Specs) *GenDecl {
	decl := &GenDecl{Specs: specs}
	for more := p.kind() != token.Semicolon; more; more = p.accept(token.Comma) {
		d := p.declarator(named)
		// A function overloads a template of its name, and so must not hide it.
		if d.Func() == nil || specs.Storage == Typedef || p.scope.kind(d.Name.Name) == TypeName {
			p.scope.declare(d.Name, specs.declares())
		}
		if p.accept(token.Assign) {
			d.Init = p.initializer()
		}
		decl.Declarators = append(decl.Declarators, d)
	}
	return decl
}

func (p *parser) endDecl(start int, decl *GenDecl) *GenDecl {
	p.expect(token.Semicolon)
	decl.Extent = p.since(start)
	return decl
}

// members parses the declarations between a struct's braces. Their names hide nothing.
func (p *parser) members() (members []*GenDecl) {
	p.nest()
	defer p.unnest()
	for open := p.index() - 1; p.insideBraces(open); {
		if !p.accept(token.Semicolon) {
			p.attempt(func() { members = append(members, p.member()) })
		}
	}
	return members
}

func (p *parser) member() *GenDecl {
	start := p.index()
	decl := &GenDecl{Specs: p.typeSpecs()}
	for more := true; more; more = p.accept(token.Comma) {
		decl.Declarators = append(decl.Declarators, p.declarator(named))
	}
	return p.endDecl(start, decl)
}

func (p *parser) atBody() bool {
	return p.kind() == token.LBrace || p.kind() == token.EOF && p.laterBody != nil
}

// funcDecl parses the body of the function that d declares.
func (p *parser) funcDecl(start int, specs *Specs, d *Declarator) *FuncDecl {
	defer p.scope.close(p.scope.open())
	for _, param := range d.Func().Params {
		p.scope.declare(param.Declarator.Name, ValueName)
	}
	f := &FuncDecl{Specs: specs, Declarator: d}
	if p.laterBody != nil {
		f.LazyBody = p.lazyBody()
	} else {
		f.Body = p.block()
	}
	f.Extent = p.since(start)
	return f
}

func (p *parser) templateDecl() *TemplateDecl {
	defer p.scope.close(p.scope.open())
	start := p.index()
	head := p.grammar.templateHead.parse(p)
	decl, form := &TemplateDecl{Params: values(head.Params)}, named
	if !head.Opened {
		decl.Kind, form = Instantiation, specialized
	} else if len(head.Params) == 0 {
		decl.Kind, form = Specialization, specialized
	}
	funcStart := p.index()
	specs := p.specs()
	d := p.declarator(form)
	if d.Func() == nil {
		p.fail(d.Name.At, "only a function can be a template")
	}
	p.scope.templates[d.Name.Name] = true
	if decl.Kind != Instantiation && p.atBody() {
		decl.Func = p.funcDecl(funcStart, specs, d)
	} else {
		p.expect(token.Semicolon)
		decl.Func = &FuncDecl{Extent: p.since(funcStart), Specs: specs, Declarator: d}
	}
	decl.Extent = p.since(start)
	return decl
}

func (p *parser) templateParam() *TemplateParam {
	start, param, kind := p.index(), &TemplateParam{}, TypeName
	if !p.accept(token.Typename) {
		param.Type, kind = p.typeSpecs(), ValueName
	}
	param.Name = p.newName(kind)
	if p.accept(token.Assign) {
		param.Default = p.templateArg()
	}
	param.Extent = p.since(start)
	return param
}

// templateArgs parses a list in angle brackets, which may be empty.
func (p *parser) templateArgs() (args []*TemplateArg) {
	p.expect(token.Lt)
	for more := p.kind() != token.Gt; more; more = p.accept(token.Comma) {
		args = append(args, p.templateArg())
	}
	p.closeAngle()
	return args
}

func (p *parser) templateArg() *TemplateArg {
	start, arg := p.index(), &TemplateArg{}
	if p.startsType(0) {
		arg.Type = p.typeName()
	} else {
		arg.Value = p.angled()
	}
	arg.Extent = p.since(start)
	return arg
}
