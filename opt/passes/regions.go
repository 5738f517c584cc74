package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// Questions about regions, and ways to move code between them, that several passes share.

// inLoop reports whether v is within a loop of its function.
func inLoop(v *ir.Value) bool {
	for r := v.Region(); r != nil && r.Owner != nil; r = r.Outer() {
		if r.Owner.Op == ir.Loop || r.Owner.Op == ir.Foreach {
			return true
		}
	}
	return false
}

// holds reports whether there is an operation of the given kind in r.
func holds(r *ir.Region, op ir.Op) (found bool) {
	r.Walk(func(v *ir.Value) { found = found || v.Op == op })
	return found
}

// walkLiving is Walk, but stays out of failed assertions and the like, from which the program does not return.
func walkLiving(v *ir.Value, visit func(*ir.Value)) {
	v.ResolveArgs()
	visit(v)
	for _, r := range v.Regions {
		if v.Flags&ir.Unlikely == 0 || r.Last().Op != ir.Unreachable {
			for _, inner := range r.Values {
				walkLiving(inner, visit)
			}
		}
	}
}

// mayNotFinish reports whether control may fail to come out at the end of v.
func mayNotFinish(v *ir.Value) (stops bool) {
	v.Walk(func(w *ir.Value) {
		calls := w.Op >= ir.Call && w.Op <= ir.Intrinsic && analysis.Traits(w)&ir.Writes != 0
		stops = stops || calls || w.Op == ir.Unreachable
	})
	return stops || len(v.Regions) > 0 && analysis.Escapes(v)
}

// aside returns a builder for code that is to go near v, if it is wanted at all.
func aside(v *ir.Value) *ir.Builder {
	return &ir.Builder{Region: &ir.Region{Func: v.Region().Func}, Pos: v.Pos}
}

// moving returns an arm that holds v and yields its results.
func moving(v *ir.Value) ir.Arm {
	return func(b *ir.Builder) []*ir.Value {
		b.Keep(v)
		return v.Results
	}
}

// takeResults makes the users of inner's results use those of outer, whose region yields them.
func takeResults(outer, inner *ir.Value) {
	yield := inner.Region().Last()
	for i, r := range inner.Results {
		inner.Results[i] = r.Retyped(r.Type)
		yield.Args[i] = inner.Results[i]
		r.ReplaceWith(outer.Results[i])
	}
}

// breaking returns an arm that leaves the target with the given results.
func breaking(target *ir.Value, results ...*ir.Value) ir.Arm {
	return func(b *ir.Builder) []*ir.Value {
		b.Break(target, results...)
		return nil
	}
}
