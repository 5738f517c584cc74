package check

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A funcName is the name of one or more functions, until a call or a conversion chooses among them.
// It is an expression only inside the checker.
type funcName struct {
	ast.Typed
	name     string
	sets     []*overloads // the user's, then the library's
	args     []templateArg
	explicit bool // it is written with template arguments
}

// funcNamed returns the functions that name can mean here, or nil if there are none.
func (c *checker) funcNamed(name string, at source.Span) *funcName {
	c.loadLibrary(name)
	var sets []*overloads
	for s := c.outermost(); s != nil; s = s.parent {
		if o := s.find(functions, name); o != nil {
			sets = append(sets, o.overloads)
		}
	}
	if sets == nil {
		return nil
	}
	return &funcName{Typed: typed(uniform(types.Invalid), at), name: name, sets: sets}
}

// candidates returns the functions and instances that might take args, of those declared up to horizon.
func (c *checker) candidates(n *funcName, args []ast.Expr, horizon int) []*function {
	var list []*function
	for _, set := range n.sets {
		for _, f := range set.funcs {
			if !n.explicit && (f.order <= horizon || f.Library) {
				list = append(list, f)
			}
		}
		for _, t := range set.templates {
			if t.visible > horizon && !t.library {
				continue
			}
			if deduced := deduce(t, n.args, args); deduced != nil {
				if f := c.instance(t, deduced, n.At); f != nil {
					list = append(list, f)
				}
			}
		}
	}
	return list
}

// bestMatches returns the functions that fit args best. The body of a template prefers
// those declared before it, though it is checked when all are known.
func (c *checker) bestMatches(n *funcName, args []ast.Expr) []*function {
	if b := c.body; b != nil && b.Instance && !b.specialized && !b.Library && !strings.HasPrefix(n.name, "operator") {
		if best := c.cheapest(c.candidates(n, args, b.template.order), args); best != nil {
			return best
		}
	}
	return c.cheapest(c.candidates(n, args, math.MaxInt), args)
}

func (c *checker) cheapest(candidates []*function, args []ast.Expr) []*function {
	var best []*function
	lowest := math.MaxInt
	for _, f := range candidates {
		cost := c.callCost(f, args)
		if cost == impossible {
			continue
		}
		order := cmp.Compare(cost, lowest)
		if order == 0 {
			order = breakTie(f, best[0])
		}
		if order < 0 {
			best, lowest = best[:0], cost
		}
		if order <= 0 {
			best = append(best, f)
		}
	}
	return best
}

// breakTie orders functions of equal cost: plain ones before instances, the user's
// before the library's, and those of more demanding templates first.
func breakTie(f, g *function) int {
	switch {
	case f.Instance != g.Instance:
		return falseFirst(f.Instance)
	case f.Library != g.Library:
		return falseFirst(f.Library)
	case f.Instance:
		return cmp.Compare(g.template.specificity(), f.template.specificity())
	}
	return 0
}

func falseFirst(b bool) int {
	if b {
		return 1
	}
	return -1
}

// resolve returns the one function that a call of n with args means.
func (c *checker) resolve(n *funcName, args []ast.Expr, at source.Span) *function {
	best := c.bestMatches(n, args)
	if len(best) == 1 {
		return best[0]
	}
	if slices.ContainsFunc(n.sets, func(set *overloads) bool { return set.failed }) {
		panic(abandon{})
	}
	spelled := make([]string, len(args))
	for i, x := range args {
		spelled[i] = x.Type().WithConst(false).String()
	}
	call := n.name + "(" + strings.Join(spelled, ", ") + ")"
	if len(best) > 1 {
		panic(listFunctions(c.errorf(at, "the call %s is ambiguous", call), best).
			Notef(nowhere(), "cast the arguments to choose one"))
	}
	candidates := c.candidates(n, args, math.MaxInt)
	if len(candidates) == 1 && !candidates[0].Library {
		c.arguments(candidates[0].Sig, candidates[0].defaults, args, at) // says what is wrong, if it can
	}
	panic(listFunctions(c.errorf(at, "no function matches the call %s", call), candidates))
}

func listFunctions(d *source.Diagnostic, list []*function) *source.Diagnostic {
	const limit = 5
	for _, f := range list[:min(len(list), limit)] {
		at := f.Span
		if f.Library {
			at = nowhere()
		}
		d.Notef(at, "candidate: %s", f.Sig.Declaration(f.Name))
	}
	if len(list) > limit {
		d.Notef(nowhere(), "and %s", count(len(list)-limit, "other candidate"))
	}
	return d
}

// The costs of passing one argument, which are ispc's.
const (
	impossible = -1

	costConst     = 1
	costReference = 2
	costWidening  = 8
	costSpreading = 16 // from uniform to varying
	costChange    = 64
	costSpreadAnd = 128 // from uniform to varying, with another conversion

	// variableWeight makes it cheaper to convert any literal than one other argument.
	variableWeight = 512
	// precision leaves room for preferences among conversions that cost the same.
	precision = 64
)

func (c *checker) callCost(f *function, args []ast.Expr) int {
	params := f.Sig.Params
	if len(args) > len(params) || len(args) < len(params) && f.defaults[len(args)] == nil {
		return impossible
	}
	total := 0
	for i, x := range args {
		cost := argumentCost(x, params[i])
		switch {
		case cost == impossible:
			return impossible
		case !c.literals[x]:
			cost *= variableWeight
		case params[i].Kind == types.Pointer: // it is NULL or 0
			continue
		}
		total += cost * precision
		if from, to := valueType(x), params[i]; from.Kind == types.Pointer && to.Kind == types.Pointer &&
			!types.Identical(from.Elem, to.Elem) {
			total++
			if to.Elem.Kind == types.Void {
				total++
			}
		}
	}
	return total
}

func argumentCost(x ast.Expr, to *types.Type) int {
	from := x.Type()
	if _, isConst := x.(*ast.Const); isConst {
		from = from.WithConst(true)
	}
	switch {
	case to.Kind == types.Reference:
		return referenceCost(from, to.Elem, isReference(x))
	case !convertible(x, to):
		return impossible
	case isReference(x):
		return costReference + max(costConst, conversionCost(x, from, to))
	}
	return conversionCost(x, from, to)
}

func referenceCost(from, to *types.Type, fromReference bool) int {
	switch {
	case from.Const && !to.Const, !refersTo(to, from):
		return impossible
	case from.Const != to.Const:
		return 2 * costReference
	case fromReference:
		return 0
	}
	return costReference
}

func conversionCost(x ast.Expr, from, to *types.Type) int {
	spreads := valueType(x).IsUniform() && to.IsVarying()
	switch {
	case types.Identical(from, to):
		return 0
	case types.IdenticalIgnoringConst(from, to):
		return costConst
	case !spreads && widens(from.Kind, to.Kind):
		return costWidening
	case !spreads:
		return costChange
	case types.Identical(from.WithConst(false).WithVariability(types.Varying), to.WithConst(false)):
		return costSpreading
	case widens(from.Kind, to.Kind):
		return costSpreadAnd
	}
	return costSpreadAnd + costChange
}

// widens reports whether the language counts a conversion as one that loses nothing.
func widens(from, to types.Kind) bool {
	switch {
	case !from.IsArithmetic() || !to.IsArithmetic() || from == types.Enum || to == types.Enum:
		return false
	case from == types.Bool:
		return true
	case from.IsFloat():
		return to.IsFloat() && to > from
	}
	return to != types.Bool && to.Bits() >= from.Bits() && (from.Bits() <= 16 || to.IsInteger())
}

// isReference reports whether x is the use of a reference.
func isReference(x ast.Expr) bool {
	d, ok := x.(*ast.Deref)
	return ok && d.X.Type().Kind == types.Reference
}

// choose returns the address of the function that n means as a value of type want, which may be nil.
func (c *checker) choose(n *funcName, want *types.Type) ast.Expr {
	f := c.only(n)
	if f == nil && want != nil && isFuncPointer(want) {
		args := make([]ast.Expr, len(want.Elem.Sig.Params))
		for i, t := range want.Elem.Sig.Params {
			args[i] = varRef(&ast.Var{Type: t}, n.At)
		}
		f = c.resolve(n, args, n.At)
	}
	switch {
	case f == nil && slices.ContainsFunc(n.sets, func(set *overloads) bool { return set.failed }):
		panic(abandon{})
	case f == nil:
		panic(c.errorf(n.At, "%q is overloaded, and nothing here says which function is meant", n.name))
	case f.Builtin != "":
		panic(c.errorf(n.At, "the builtin %q has no address", n.name))
	}
	c.checkCallable(f, n.At)
	c.use(f, n.At)
	f.AddressTaken = true
	return &ast.FuncRef{Typed: typed(types.PointerTo(f.Type(), types.Uniform), n.At), Func: f.Func}
}

// only returns the function that n means whatever the context, or nil.
func (c *checker) only(n *funcName) *function {
	set := n.sets[0]
	switch {
	case !n.explicit && len(n.sets) == 1 && len(set.funcs) == 1 && len(set.templates) == 0:
		return set.funcs[0]
	case n.explicit && len(set.templates) == 1:
		if t := set.templates[0]; len(n.args) == len(t.valueTypes) && t.accepts(n.args) {
			return c.instance(t, n.args, n.At)
		}
	}
	return nil
}

func isFuncPointer(t *types.Type) bool {
	return t.Kind == types.Pointer && t.Elem.Kind == types.Function
}
