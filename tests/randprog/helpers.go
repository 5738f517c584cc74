package randprog

import (
	"slices"
	"strconv"
)

const (
	mostHelpers   = 5
	mostCallDepth = 2
)

func (g *generator) callStatement() *stmt {
	if e := g.call(nil, !g.fn.uniform, false); e != nil {
		return do(e)
	}
	return nil
}

// call calls an old or a new helper with the given result, or returns nil.
func (g *generator) call(result *element, varying, pure bool) *expr {
	pure = pure || g.fn.pure
	if result == nil && pure {
		return nil
	}
	// Arguments seldom call helpers in their turn, which bounds the size of expressions.
	defer func(depth int) { g.callDepth = depth }(g.callDepth)
	if g.callDepth++; g.callDepth > mostCallDepth {
		return nil
	}
	known := slices.DeleteFunc(slices.Clone(g.helpers), func(f *function) bool {
		return f.result != result || pure && !f.pure || !varying && !f.uniform
	})
	if len(known) > 0 && g.chance(60) {
		return g.invocation(pick(g.Rand, known...))
	}
	if len(g.helpers) >= mostHelpers {
		return nil
	}
	return g.invocation(g.newHelper(&function{result: result, uniform: !varying, pure: pure || !varying}))
}

func (g *generator) invocation(f *function) *expr {
	e := &expr{form: invoke, fn: f}
	if f.result != nil {
		e.kind, e.bounds = f.result.fields[0].kind, f.result.fields[0].bounds
	}
	for _, p := range f.params {
		arg := g.argument(p)
		if arg == nil {
			return nil
		}
		e.args = append(e.args, arg)
	}
	return e
}

func (g *generator) argument(p *variable) *expr {
	switch {
	case p.role == linear:
		if i := g.innermost(linear); i != nil {
			return plus(read(i), pick(g.Rand, 0, 0, 1))
		}
		return nil
	case p.holder == pointer:
		v := g.buffer(p.elem, !p.readOnly, func(v *variable) bool {
			return v.elem == p.elem && v.holder == pointer && (v.readOnly || !g.unordered)
		})
		if v == nil {
			return nil
		}
		return &expr{form: address, v: v, args: []*expr{g.uniformIndex()}}
	case p.holder == reference:
		return g.referenceTo(p)
	case p.elem.isStruct():
		return g.structValue(p.elem, p.varying)
	}
	return g.fitted(p.elem.fields[0], p.varying && g.chance(85), g.IntN(2))
}

// referenceTo finds a variable for a reference parameter; two parameters may well get the same one.
func (g *generator) referenceTo(p *variable) *expr {
	v := g.find(func(v *variable) bool { return g.assignable(v) && v.elem == p.elem && v.varying == p.varying })
	if v == nil {
		return nil
	}
	v.pending = true
	if v.elem.isStruct() {
		return placeOf(v, wholeStruct)
	}
	return g.partOf(v, 0, false, 0)
}

// newHelper gives f parameters that its caller can supply, and a body.
func (g *generator) newHelper(f *function) *function {
	g.names++
	f.name = g.entry.name + "_f" + strconv.FormatUint(g.names, 10)
	f.qualifier = pick(g.Rand, "", "inline ", "inline ", "noinline ")
	f.params = g.helperParameters(f)

	defer func(outer scope) { g.scope = outer }(g.scope)
	g.scope = scope{fn: f, visible: f.params, depth: max(g.nesting-2-g.IntN(2), 0), canReturn: true, callDepth: g.callDepth}
	if f.uniform {
		// A uniform result may not be returned under a varying condition, which these would bring in.
		defer func(p *profile) { g.profile = p }(g.profile)
		plain := *g.profile
		plain.statements.serial = 0
		g.profile = &plain
	}
	if f.result != nil && f.result.isStruct() {
		f.body = append(f.body, g.declareStruct(f.result, !f.uniform))
	}
	f.body = append(f.body, g.sequence(g.IntN(g.size)+int(truth(!f.pure)))...)
	if f.result != nil {
		f.body = append(f.body, g.returnStatement(g.unread(0)))
	}
	g.helpers = append(g.helpers, f)
	return f
}

func (g *generator) helperParameters(f *function) (params []*variable) {
	add := func(v variable) { params = append(params, g.newVariable("p", v)) }
	for range 1 + g.IntN(2) {
		add(variable{elem: g.scalarElement(), varying: !f.uniform && g.chance(80), pending: true})
	}
	if s := g.element(); s.isStruct() {
		add(variable{elem: s, varying: !f.uniform && g.chance(80), pending: true})
	}
	for range 2 * truth(!f.pure) {
		if v := g.find(g.assignable); v != nil && g.chance(65) {
			add(variable{elem: v.elem, varying: v.varying, holder: reference})
		}
	}
	if !f.uniform && g.innermost(linear) != nil && g.chance(40) {
		add(variable{elem: g.element(), holder: pointer, readOnly: f.pure || g.chance(40)})
		add(variable{elem: scalarOf(i32, between(0, 2*mostLength)), varying: true, role: linear, readOnly: true})
	}
	return params
}

// returnStatement returns a mixture of the given values, or of others if there are none.
func (g *generator) returnStatement(values []*expr) *stmt {
	s := &stmt{form: returnValue, keyword: "return"}
	switch result := g.fn.result; {
	case result == nil:
	case result.isStruct():
		s.exprs = []*expr{g.structValue(result, !g.fn.uniform)}
	default:
		s.exprs = []*expr{g.mixture(values, result.fields[0], !g.fn.uniform)}
	}
	return s
}
