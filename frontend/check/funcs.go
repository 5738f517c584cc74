package check

import (
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

const builtinPrefix = "__builtin_"

// A function is a Func with what the checker needs to know of it.
type function struct {
	*ast.Func
	order      int // among all functions and templates
	definition *syntax.FuncDecl
	defaults   []*ast.Const // one for each parameter; nil where there is none
	deprecated *string

	template    *template // of an instance
	args        []templateArg
	specialized bool

	used bool
	// origin is the first use of a library function or an instance, which is why it is compiled.
	origin *origin
}

type origin struct {
	at    source.Span
	from  *function // nil at file scope
	depth int
}

// overloads holds the functions and templates of one name in one scope.
type overloads struct {
	funcs     []*function
	templates []*template
	failed    bool // some declaration is wrong
}

// overloadsFor returns the overloads that a declaration of name adds to.
func (c *checker) overloadsFor(name *syntax.Ident) *overloads {
	s := c.outermost()
	o := s.find(functions, name.Name)
	if o == nil {
		o = &object{at: name.At, overloads: &overloads{}}
		s.insert(functions, name.Name, o)
		if v := s.find(values, name.Name); v != nil {
			c.redeclared(name, v.at)
		}
	}
	return o.overloads
}

func (c *checker) funcDecl(d *syntax.FuncDecl) {
	var f *function
	if !c.try(func() {
		if d.Specs.Storage == syntax.Typedef {
			panic(c.errorf(d.Specs.At, "a function definition cannot be a typedef"))
		}
		f = c.declareFunc(c.declaredSignature(d), d.Specs, d.Declarator)
	}) {
		c.overloadsFor(d.Declarator.Name).failed = true
		return
	}
	c.define(f, d)
	if !c.library {
		c.funcBody(f, d, c.fileScope)
	}
}

func (c *checker) declaredSignature(d *syntax.FuncDecl) *types.Signature {
	return c.derive(c.specifiers(d.Specs), d.Specs, d.Declarator).Sig
}

func (c *checker) define(f *function, d *syntax.FuncDecl) {
	if f.definition != nil {
		panic(c.errorf(d.Declarator.Name.At, "%s is already defined", f.describe()).
			Notef(f.Span, "the earlier definition is here"))
	}
	f.definition, f.Span, f.Builtin = d, d.Declarator.Name.At, ""
	if f.Inline == ast.Inline && f.Linkage == ast.Extern {
		f.Linkage = ast.Static // so that a header may define it
	}
}

// declareFunc enters a declaration, and returns the function that all of its declarations share.
func (c *checker) declareFunc(sig *types.Signature, s *syntax.Specs, d *syntax.Declarator) *function {
	set := c.overloadsFor(d.Name)
	if s.Storage == syntax.ExternC && !s.Qualifiers.Has(syntax.Export) {
		external := *sig
		external.ExternC = true
		sig = &external
	}
	f := c.newFunction(sig, s, d)
	c.checkLinkage(f, s, d)
	for _, old := range set.funcs {
		if slices.EqualFunc(old.Sig.Params, sig.Params, types.Identical) {
			c.mergeDeclarations(old, f)
			return old
		}
		if old.Linkage == ast.Export || f.Linkage == ast.Export || hasPlainName(old) && hasPlainName(f) {
			panic(c.errorf(f.Span, "%q cannot be overloaded, since C knows it by that name", f.Name).
				Notef(old.Span, "the other declaration is here"))
		}
	}
	c.declared++
	f.order = c.declared
	set.funcs = append(set.funcs, f)
	if !f.Library {
		c.program.Funcs = append(c.program.Funcs, f.Func)
	}
	return f
}

func hasPlainName(f *function) bool { return f.Linkage == ast.Export || f.Linkage == ast.ExternC }

// newFunction gathers what one declaration says.
func (c *checker) newFunction(sig *types.Signature, s *syntax.Specs, d *syntax.Declarator) *function {
	attrs := c.attributes(s.Attributes)
	f := &function{deprecated: attrs.deprecated, Func: &ast.Func{
		Name: d.Name.Name, Symbol: d.Name.Name, Span: d.Name.At, Sig: sig, Linkage: c.linkage(s),
		Inline: c.inlining(s), Attributes: attrs.Attributes, Library: c.library,
	}}
	f.VectorCall, f.RegCall = s.Qualifiers.Has(syntax.Vectorcall), s.Qualifiers.Has(syntax.Regcall)
	f.ExternalOnly = f.Linkage == ast.Export && (f.ExternalOnly || c.config.NoInternalExports)
	for _, word := range s.Declspecs {
		if word.Name != "safe" && !strings.HasPrefix(word.Name, "cost") {
			c.errorf(word.At, "unknown __declspec %q", word.Name)
		}
	}
	if !sig.ExternC && !f.Unmangled {
		f.Symbol += f.Type().Mangle()
	}
	if f.RegCall {
		f.Symbol = "__regcall3__" + f.Symbol
	}
	if name, ok := strings.CutPrefix(f.Name, builtinPrefix); ok && c.library {
		f.Builtin = name
	}
	f.Params, f.defaults = c.params(sig, d), c.defaults(sig, d)
	return f
}

func (c *checker) linkage(s *syntax.Specs) ast.Linkage {
	switch {
	case s.Qualifiers.Has(syntax.Export):
		return ast.Export
	case s.Storage == syntax.ExternC:
		return ast.ExternC
	case s.Storage == syntax.Static || c.library:
		return ast.Static
	}
	return ast.Extern
}

func (c *checker) inlining(s *syntax.Specs) ast.Inlining {
	switch s.Qualifiers & (syntax.Inline | syntax.Noinline) {
	case syntax.Inline | syntax.Noinline:
		panic(c.errorf(s.At, "a function cannot be both inline and noinline"))
	case syntax.Inline:
		return ast.Inline
	case syntax.Noinline:
		return ast.NoInline
	}
	return ast.MayInline
}

// params returns variables for the parameters as d names them. A function declared through a typedef names none.
func (c *checker) params(sig *types.Signature, d *syntax.Declarator) []*ast.Var {
	vars := make([]*ast.Var, len(sig.Params))
	for i, t := range sig.Params {
		v := &ast.Var{Span: d.At, Type: t, Library: c.library}
		vars[i] = v
		if d.Func() == nil {
			continue
		}
		p := d.Func().Params[i]
		v.Span = p.At
		if name := p.Declarator.Name; name != nil {
			v.Name, v.Span = name.Name, name.At
		}
		if c.attributes(p.Specs.Attributes).noEscape && (t.Kind != types.Pointer || !t.IsUniform()) {
			c.errorf(v.Span, "noescape applies only to uniform pointers, not to %s", t)
		}
	}
	return vars
}

func (c *checker) defaults(sig *types.Signature, d *syntax.Declarator) []*ast.Const {
	list := make([]*ast.Const, len(sig.Params))
	if d.Func() == nil {
		return list
	}
	for i, p := range d.Func().Params {
		init := p.Declarator.Init
		if init == nil {
			if i > 0 && list[i-1] != nil {
				panic(c.errorf(p.At, "a parameter after one with a default value needs one too"))
			}
			continue
		}
		k, ok := c.value(c.expr(init)).(*ast.Const)
		if !ok {
			panic(c.errorf(init.Span(), "a default value must be a constant"))
		}
		c.convert(k, sig.Params[i], "a default value")
		list[i] = k
	}
	return list
}

// mergeDeclarations adds to old what f, a later declaration with the same parameters, says.
func (c *checker) mergeDeclarations(old, f *function) {
	if !types.Identical(old.Type(), f.Type()) {
		panic(c.errorf(f.Span, "%s differs from an earlier declaration in more than its parameters", f.Sig.Declaration(f.Name)).
			Notef(old.Span, "this declares %s", old.Sig.Declaration(f.Name)))
	}
	if old.Linkage == ast.Extern {
		old.Linkage = f.Linkage
	}
	if f.Inline != ast.MayInline {
		old.Inline = f.Inline
	}
	if f.Attributes != (ast.Attributes{}) {
		old.Attributes, old.Symbol = f.Attributes, f.Symbol
	}
	if f.deprecated != nil {
		old.deprecated = f.deprecated
	}
	for i, k := range f.defaults {
		if k != nil {
			old.defaults[i] = k
		}
	}
}

// use notes that the program needs f.
func (c *checker) use(f *function, at source.Span) {
	if f.deprecated != nil {
		d := c.warnf(at, "%q is deprecated", f.Name)
		if *f.deprecated != "" {
			d.Notef(nowhere(), "%s", *f.deprecated)
		}
	}
	if f.used || f.Builtin != "" {
		return
	}
	if f.Library || f.Instance {
		f.origin = c.originAt(at)
		c.program.Funcs = append(c.program.Funcs, f.Func)
	}
	f.used = true
	c.queue = append(c.queue, f)
}

func (c *checker) originAt(at source.Span) *origin {
	o := &origin{at: at}
	if c.body != nil {
		o.from = c.body.function
		if o.from.origin != nil {
			o.depth = o.from.origin.depth + 1
		}
	}
	if o.depth > maxTemplateDepth {
		panic(c.errorf(at, "templates are instantiated more than %d deep", maxTemplateDepth).
			Notef(nowhere(), "end the recursion with a specialization"))
	}
	return o
}

// usedBody checks the body of a function that is used, if that is still to do.
func (c *checker) usedBody(f *function) {
	c.library = f.Library
	switch {
	case f.Body != nil:
	case f.definition != nil:
		c.funcBody(f, f.definition, c.outermost())
	case f.specialized:
		c.errorf(f.Span, "the specialization %s is used but never defined", f.describe())
	case f.Instance && f.template.definition != nil:
		d := f.template.definition
		f.Span = d.Func.Declarator.Name.At
		c.funcBody(f, d.Func, c.templateScope(d, f.args))
	case f.Linkage == ast.Static:
		c.warnf(f.Span, "the static function %s is used but never defined, so it is left to the linker", f.describe())
		f.Linkage = ast.Extern
	}
}

// describe names f in a message.
func (f *function) describe() string {
	if !f.Instance {
		return `"` + f.Name + `"`
	}
	args := make([]string, len(f.args))
	for i, a := range f.args {
		args[i] = a.String()
	}
	return f.Name + "<" + strings.Join(args, ", ") + ">"
}
