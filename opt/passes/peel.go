package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// peelFirst takes the first iteration out of a small loop that tests for it, or in which
// it alone is sure to load what the others need.
//
//	loop (i = 0) { if i == 0 { A } { B }; repeat i+1 < n }   =>   A; if 1 < n { loop (i = 1) { B; ... } }
func peelFirst(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Loop || v.Aux != nil || v.Body().Size() > maxUnrolled || holdsForeach(v) || !testsForFirst(v) && !startsWithAllLanes(v) {
			b.Keep(v)
			return
		}
		v.ReplaceResults(replaceLoop(b, v, func(b *ir.Builder, u copier) []*ir.Value { return u.rest(b, u.copy(b, v.Args), nil) }))
		c.did(v, "peeled", "first iteration peeled off, which leaves the loop less to do")
		changed = true
	})
	return changed
}

// testsForFirst reports whether each iteration makes a uniform choice that is the same in all but the first.
func testsForFirst(loop *ir.Value) bool {
	for _, v := range loop.Body().Values {
		if (v.Op == ir.If || v.Op == ir.Select) && !v.Args[0].Type.Varying() && marksFirst(v.Args[0].Resolve(), loop) {
			return true
		}
	}
	return false
}

// startsWithAllLanes reports whether a loop that only reads has a When for a set of lanes that
// is full at first, as "ok = ok && ..." makes, with a gather whose address stays the same.
func startsWithAllLanes(loop *ir.Value) bool {
	return analysis.Contents(loop)&ir.Writes == 0 && slices.ContainsFunc(loop.Body().Values, func(when *ir.Value) bool {
		if when.Op != ir.When {
			return false
		}
		lanes := when.Args[0]
		if lanes.Op == ir.And && !lanes.Args[0].Inside(loop) {
			lanes = lanes.Args[1]
		}
		first, _, ok := analysis.Carried(lanes)
		return ok && first.IsTrue() && slices.ContainsFunc(when.Body().Values, func(v *ir.Value) bool {
			return v.Op == ir.Gather && computableOutside(v.Args[0], loop)
		})
	})
}

// marksFirst reports whether the test has one outcome in the first iteration, and one in all the others.
func marksFirst(test, loop *ir.Value) bool {
	if _, next, ok := analysis.Carried(test); ok {
		return test.Region() == loop.Body() && next.Op == ir.Const
	}
	counted, ok := analysis.CountedLoop(loop)
	if !ok || !test.Op.IsCompare() || counted.First.Op != ir.Const {
		return false
	}
	// Counting up, the orders that single out the first are first < i and i <= first.
	low, high := counted.First, counted.Param
	if counted.Step < 0 {
		low, high = high, low
	}
	rising, falling := test.Args[0] == low && test.Args[1] == high, test.Args[0] == high && test.Args[1] == low
	return test.Op <= ir.Ne && (rising || falling) || test.Op == ir.Lt && rising || test.Op == ir.Le && falling
}
