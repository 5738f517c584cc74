package check

import (
	"slices"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// A deduction finds the arguments of a template from those of a call, by matching
// the way each parameter is written against the type of its argument.
type deduction struct {
	params   []*syntax.TemplateParam
	args     []templateArg
	explicit int // how many of args the call spells out
}

// deduce returns all of the template arguments for a call of t, or nil if there are none that fit.
func deduce(t *template, explicit []templateArg, args []ast.Expr) []templateArg {
	params := t.decl.Func.Declarator.Func().Params
	if len(args) > len(params) || len(args) < len(params) && params[len(args)].Declarator.Init == nil || !t.accepts(explicit) {
		return nil
	}
	d := deduction{params: t.decl.Params, args: make([]templateArg, len(t.decl.Params)), explicit: len(explicit)}
	copy(d.args, explicit)
	for i, x := range args {
		if isNull(x) && t.pattern.Sig.Params[i].Kind == types.Pointer {
			continue // it suits any pointer, and so says nothing
		}
		if d.depends(params[i]) && !d.parameter(params[i], x) {
			return nil
		}
	}
	if slices.Contains(d.args, templateArg{}) {
		return nil
	}
	return d.args
}

// unknown returns the index of the parameter that node names, if it is to be deduced, and otherwise -1.
func (d *deduction) unknown(node syntax.Node) int {
	name, isType := "", false
	switch node := node.(type) {
	case *syntax.NamedType:
		name, isType = node.Name, true
	case *syntax.Ident:
		name = node.Name
	}
	for i := d.explicit; i < len(d.params); i++ {
		if p := d.params[i]; p.Name.Name == name && isType == (p.Type == nil) {
			return i
		}
	}
	return -1
}

// depends reports whether something can be deduced from p.
func (d *deduction) depends(p *syntax.Type) bool {
	found := d.unknown(p.Specs.Base) >= 0 || d.unknown(p.Specs.VectorLen) >= 0
	for _, step := range p.Declarator.Derived {
		switch step := step.(type) {
		case *syntax.Array:
			found = found || d.unknown(step.Len) >= 0
		case *syntax.Func:
			return false
		}
	}
	return found
}

func (d *deduction) parameter(p *syntax.Type, x ast.Expr) bool {
	steps, t := p.Declarator.Derived, valueType(x).WithConst(false)
	if n := len(steps) - 1; n >= 0 {
		switch steps[n].(type) {
		case *syntax.Reference:
			steps, t = steps[:n], x.Type()
		case *syntax.Array:
			if t.Kind != types.Pointer {
				return false
			}
			steps, t = steps[:n], t.Elem
		}
	}
	for _, step := range slices.Backward(steps) {
		array, isArray := step.(*syntax.Array)
		if isArray && (t.Kind != types.Array || !d.length(array.Len, t.Len)) || !isArray && t.Kind != types.Pointer {
			return false
		}
		t = t.Elem
	}
	if p.Specs.VectorLen != nil {
		if t.Kind != types.Vector || !d.length(p.Specs.VectorLen, t.Len) {
			return false
		}
		t = t.Elem
	}
	return d.base(p.Specs, t)
}

func (d *deduction) length(e syntax.Expr, n int) bool {
	i := d.unknown(e)
	if i < 0 {
		return true
	}
	if d.args[i].value == nil {
		d.args[i].value = newConst(uniform(types.Int32), e.Span(), uint64(n))
	}
	return d.args[i].value.Bits[0] == uint64(n)
}

// base deduces the T of s. By the rule of the language, a written variability gives T the opposite one.
func (d *deduction) base(s *syntax.Specs, t *types.Type) bool {
	i := d.unknown(s.Base)
	if i < 0 {
		return true
	}
	if s.Qualifiers.Has(syntax.Const) {
		t = t.WithConst(false)
	}
	switch {
	case t.Kind == types.Invalid, s.Qualifiers.Has(syntax.Uniform) && t.IsVarying():
		return false
	case s.Qualifiers.Has(syntax.Uniform):
		t = t.WithVariability(types.Varying)
	case s.Qualifiers.Has(syntax.Varying):
		t = t.WithVariability(types.Uniform)
	}
	switch old := d.args[i].typ; {
	case old == nil, old.IsUniform() && types.Identical(old.WithVariability(types.Varying), t):
		d.args[i].typ = t
	case !types.Identical(old, t):
		return old.IsVarying() && t.IsUniform()
	}
	return true
}

// specificity counts what t demands of its arguments beyond being a T. It settles ties between templates.
func (t *template) specificity() int {
	n := -len(t.valueTypes)
	for _, p := range t.decl.Func.Declarator.Func().Params {
		n += 2 * len(p.Declarator.Derived)
		if p.Specs.VectorLen != nil {
			n += 2
		}
	}
	return n
}
