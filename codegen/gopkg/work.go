package gopkg

import (
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// shortWork is the most operations on elements that a call may do without letting the scheduler
// in: some tens of microseconds at worst, beside which a long call's overhead is nothing.
const shortWork = 1 << 18

// A Brevity says that an export's work is short if all of some integer arguments are in [0, limit).
// If the limit is 0, the work is never known to be short.
type Brevity struct {
	params []int // of the IR
	limit  int64
}

// Estimate finds the brevity of each export, in a module that still has its foreach loops.
func Estimate(m *ir.Module) map[string]Brevity {
	found := map[string]Brevity{}
	for _, f := range m.Funcs {
		for limit := int64(shortWork); f.Has(ir.Export) && limit > 1 && found[f.Name].limit == 0; limit /= 2 {
			b := Brevity{limit: limit}
			if (&activation{Brevity: &b, f: f, effort: new(maxEffort)}).work(f.Body) <= shortWork {
				slices.Sort(b.params)
				found[f.Name] = Brevity{slices.Compact(b.params), limit}
			}
		}
	}
	return found
}

// maxEffort bounds the steps of one estimate, and so ends a recursion.
const maxEffort = 20000

// An activation is one call of a function, in an estimate.
type activation struct {
	*Brevity
	f      *ir.Func
	call   *ir.Value // nil for the export
	caller *activation
	effort *int
}

func (a *activation) exhausted() bool {
	*a.effort--
	return *a.effort < 0
}

// work bounds the operations that r does for one element.
func (a *activation) work(r *ir.Region) (sum float64) {
	for _, v := range r.Values {
		if sum++; a.exhausted() || sum > shortWork {
			return math.Inf(1)
		}
		switch v.ResolveArgs(); {
		case v.Op == ir.Loop, v.Op == ir.Foreach:
			sum += a.trips(v) * a.work(v.Body())
		case v.Op == ir.Move, v.Op == ir.Fill:
			sum += a.magnitude(v.Args[2]) / 4
		case v.Op == ir.Call && v.Callee().Body != nil && !v.Callee().Has(ir.Pure):
			sum += (&activation{a.Brevity, v.Callee(), v, a, a.effort}).work(v.Callee().Body)
		default:
			for _, inner := range v.Regions {
				sum += a.work(inner)
			}
		}
	}
	return sum
}

func (a *activation) trips(loop *ir.Value) float64 {
	if loop.Op == ir.Foreach {
		return 1 + a.magnitude(loop.Args[0]) + a.magnitude(loop.Args[1])
	}
	c, ok := analysis.CountedShape(loop)
	if !ok || c.Param.Type.Elem < ir.I32 || c.Unsigned && (c.Step < 0 || !isNatural(c.Bound) || a.call != nil) {
		return math.Inf(1)
	}
	return 1 + (a.magnitude(c.First)+a.magnitude(c.Bound))/math.Abs(float64(c.Step))
}

// isNatural reports whether v is never negative in the export, given that its parameters are not.
func isNatural(v *ir.Value) bool {
	return v.Op == ir.Const && v.Int >= 0 || v.Op == ir.Param && v.Region().Owner == nil
}

// magnitude bounds the absolute value of a uniform integer.
func (a *activation) magnitude(v *ir.Value) float64 {
	if v = v.Resolve(); a.exhausted() {
		return math.Inf(1)
	}
	of := func(i int) float64 { return a.magnitude(v.Args[i]) }
	switch v.Op {
	case ir.Const:
		return max(1, math.Abs(float64(v.Int)))
	case ir.Param:
		return a.parameter(v)
	case ir.SExt, ir.Narrow, ir.Neg, ir.Shr, ir.Div, ir.Rem:
		return of(0)
	case ir.ZExt:
		if isNatural(v.Args[0]) && a.call == nil {
			return of(0)
		}
	case ir.Add, ir.Sub:
		return of(0) + of(1)
	case ir.Min, ir.Max:
		return max(of(0), of(1))
	case ir.Mul:
		return of(0) * of(1)
	case ir.Shl:
		return of(0) * math.Exp2(of(1))
	}
	return math.Inf(1)
}

func (a *activation) parameter(p *ir.Value) float64 {
	loop := p.Region().Owner
	switch {
	case loop == nil && a.call != nil:
		return a.caller.magnitude(a.call.Args[p.Int])
	case loop == nil && p.Type.Elem.IsInt():
		a.params = append(a.params, int(p.Int))
		return float64(a.limit)
	case loop != nil:
		if c, ok := analysis.CountedShape(loop); ok && c.Param == p {
			return max(a.magnitude(c.First), a.magnitude(c.Bound))
		}
	}
	return math.Inf(1)
}
