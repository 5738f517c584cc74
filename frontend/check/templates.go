package check

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// A template is a function template. Its body is checked anew for each instance.
type template struct {
	decl       *syntax.TemplateDecl // the first, which gives the default values
	definition *syntax.TemplateDecl
	library    bool
	order      int // of the definition, among all functions and templates
	visible    int // of the first declaration
	// pattern is the type with placeholders for the parameters, by which declarations are matched.
	pattern    *types.Type
	valueTypes []*types.Type          // for each parameter; nil for a typename
	instances  map[string][]*function // by the spelling of the arguments, which local types may share
}

// A templateArg is a type or a value.
type templateArg struct {
	typ   *types.Type
	value *ast.Const
}

// placeholder is the variability of a type parameter in a pattern, where T differs from varying T.
const placeholder types.Variability = -3

func (a templateArg) String() string {
	if a.typ != nil {
		return a.typ.String()
	}
	return strconv.FormatInt(signExtend(a.value.T.Kind, a.value.Bits[0]), 10)
}

func (a templateArg) mangle() string {
	if a.typ != nil {
		return a.typ.Mangle()
	}
	return a.value.T.WithConst(true).Mangle() + a.String()
}

func (a templateArg) equal(b templateArg) bool {
	if a.typ != nil {
		return types.Identical(a.typ, b.typ)
	}
	return a.value.Bits[0] == b.value.Bits[0]
}

func (c *checker) templateDecl(d *syntax.TemplateDecl) {
	s, name := d.Func.Specs, d.Func.Declarator.Name
	set := c.overloadsFor(name)
	set.failed = !c.try(func() {
		if q := s.Qualifiers & (signatureQualifiers &^ syntax.Unmasked); q != 0 {
			panic(c.errorf(s.At, "a template cannot be %s", q))
		}
		if s.Storage != syntax.NoStorage && s.Storage != syntax.Static && s.Storage != syntax.Extern {
			panic(c.errorf(s.At, "a template cannot be %s", s.Storage))
		}
		c.inlining(s)
		if d.Kind == syntax.Primary {
			c.primaryTemplate(d, set)
		} else {
			c.explicitInstance(d, set)
		}
	}) || set.failed
}

func (c *checker) primaryTemplate(d *syntax.TemplateDecl, set *overloads) {
	name := d.Func.Declarator.Name
	if len(d.Func.Declarator.TemplateArgs) > 0 {
		panic(c.errorf(name.At, "a function template cannot be partly specialized"))
	}
	c.declared++
	t := &template{decl: d, library: c.library, visible: c.declared, instances: map[string][]*function{}}
	c.scope, c.sketch = c.templateScope(d, c.placeholderArgs(t)), true
	t.pattern = types.FunctionOf(c.declaredSignature(d.Func))

	if i := slices.IndexFunc(set.templates, t.sameAs); i >= 0 {
		t = set.templates[i]
	} else {
		set.templates = append(set.templates, t)
	}
	if !d.Func.HasBody() {
		return
	}
	if t.definition != nil {
		panic(c.errorf(name.At, "the template %q is already defined", name.Name).
			Notef(t.definition.Func.Declarator.Name.At, "the earlier definition is here"))
	}
	t.definition, t.order = d, c.declared
}

func (t *template) sameAs(u *template) bool {
	return types.Identical(t.pattern, u.pattern) && slices.EqualFunc(t.valueTypes, u.valueTypes, func(a, b *types.Type) bool {
		return a == b || a != nil && b != nil && types.Identical(a, b)
	})
}

// placeholderArgs fills in t.valueTypes, and returns arguments that no program would give.
func (c *checker) placeholderArgs(t *template) []templateArg {
	const firstValue = 101
	args := make([]templateArg, len(t.decl.Params))
	t.valueTypes = make([]*types.Type, len(args))
	for i, p := range t.decl.Params {
		if p.Default != nil {
			panic(c.errorf(p.Default.At, "a template parameter cannot have a default"))
		}
		if i == len(c.placeholders) {
			def := &types.EnumDef{Name: fmt.Sprintf("$%d", i)}
			c.placeholders = append(c.placeholders, &types.Type{Kind: types.Enum, Variability: placeholder, Enum: def})
		}
		if p.Type == nil {
			args[i].typ = c.placeholders[i]
			continue
		}
		typ := c.specifiers(p.Type).Bind(types.Uniform).WithConst(false)
		if !typ.IsUniform() || !typ.Kind.IsInteger() && typ.Kind != types.Bool {
			panic(c.errorf(p.At, "a template parameter must be a typename, or a uniform integer, bool or enum, not %s", typ))
		}
		t.valueTypes[i], args[i].value = typ, newConst(uniform(types.Int32), p.At, uint64(firstValue+i))
	}
	return args
}

// templateScope returns a scope in which the parameters of d mean args.
func (c *checker) templateScope(d *syntax.TemplateDecl, args []templateArg) *scope {
	saved := c.scope
	defer func() { c.scope = saved }()
	c.scope = &scope{parent: c.outermost()}
	for i, p := range d.Params {
		if p.Type == nil {
			c.declare(typedefs, p.Name).typ = args[i].typ
		} else {
			c.declare(values, p.Name).value = named(args[i].value)
		}
	}
	return c.scope
}

func (c *checker) templateArgs(list []*syntax.TemplateArg) []templateArg {
	args := make([]templateArg, len(list))
	for i, a := range list {
		if a.Type != nil {
			args[i].typ = c.typeOf(a.Type).Bind(types.Varying)
		} else {
			args[i].value = c.integerConst(a.Value, "a template argument")
		}
	}
	return args
}

// accepts reports whether args can be the first arguments of t.
func (t *template) accepts(args []templateArg) bool {
	return len(args) <= len(t.valueTypes) && slices.EqualFunc(args, t.valueTypes[:len(args)], func(a templateArg, typ *types.Type) bool {
		if typ != nil && typ.Kind == types.Enum {
			return a.value != nil && a.value.T.Enum == typ.Enum
		}
		return (a.value != nil) == (typ != nil)
	})
}

// instance returns the function that t declares for args, or nil if they make no valid signature.
// The body is not checked until the function is used.
func (c *checker) instance(t *template, args []templateArg, at source.Span) *function {
	args = slices.Clone(args)
	var spelling strings.Builder
	for i, typ := range t.valueTypes {
		if typ != nil {
			args[i].value = foldConvert(args[i].value, typ)
		}
		spelling.WriteString(args[i].mangle())
	}
	key := spelling.String()
	for _, f := range t.instances[key] {
		if slices.EqualFunc(f.args, args, templateArg.equal) {
			return f
		}
	}
	if c.instances++; c.instances > maxInstances {
		c.queue = nil
		panic(c.errorf(at, "the program has more than %d template instances", maxInstances))
	}
	var f *function
	c.try(func() {
		c.env = env{library: t.library, tentative: true}
		c.scope = c.templateScope(t.decl, args)
		d := t.decl.Func
		f = c.newFunction(c.declaredSignature(d), d.Specs, d.Declarator)
		f.Symbol = f.Name + "___" + key + f.Type().Mangle()
		f.Instance, f.template, f.args = true, t, args
		t.instances[key] = append(t.instances[key], f)
	})
	return f
}

// explicitInstance checks a specialization or an explicit instantiation.
func (c *checker) explicitInstance(d *syntax.TemplateDecl, set *overloads) {
	s, name := d.Func.Specs, d.Func.Declarator.Name
	sig := c.declaredSignature(d.Func)
	f := c.matchInstance(name, c.templateArgs(d.Func.Declarator.TemplateArgs), sig, set)
	primary := f.template.decl.Func
	if s.Storage != syntax.NoStorage && s.Storage != primary.Specs.Storage || sig.Unmasked && !f.Sig.Unmasked {
		panic(c.errorf(s.At, "static, extern and unmasked must agree with the template").
			Notef(primary.Declarator.Name.At, "the template is declared here"))
	}
	if inline := c.inlining(s); inline != ast.MayInline {
		f.Inline = inline
	}
	if d.Kind == syntax.Instantiation {
		c.use(f, name.At)
		return
	}
	switch {
	case f.specialized && !types.Identical(f.Sig.Result, sig.Result):
		panic(c.errorf(name.At, "%s was declared to return %s", f.describe(), f.Sig.Result))
	case !f.specialized && f.used:
		panic(c.errorf(name.At, "%s is specialized after it is used", f.describe()).Notef(f.origin.at, "it is first used here"))
	}
	f.specialized, f.Sig.Result = true, sig.Result
	if !d.Func.HasBody() {
		f.Span = name.At
		return
	}
	c.define(f, d.Func)
	if !c.library {
		c.use(f, name.At)
		f.origin = nil
		c.funcBody(f, d.Func, c.fileScope)
	}
}

// matchInstance finds the instance with the parameters of sig.
func (c *checker) matchInstance(name *syntax.Ident, args []templateArg, sig *types.Signature, set *overloads) *function {
	for _, t := range set.templates {
		if len(args) != len(t.valueTypes) || !t.accepts(args) {
			continue
		}
		if f := c.instance(t, args, name.At); f != nil && slices.EqualFunc(f.Sig.Params, sig.Params, types.Identical) {
			return f
		}
	}
	if set.failed {
		panic(abandon{})
	}
	d := c.errorf(name.At, "no template %q matches this declaration", name.Name)
	if len(args) == 0 {
		d.Notef(nowhere(), "write the template arguments after the name, as in %s<int>", name.Name)
	}
	panic(d)
}
