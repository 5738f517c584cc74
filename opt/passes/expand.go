package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// expandForeach turns each foreach into plain loops over a uniform counter: one that takes
// several gangs at a time, one for the full gangs left over, and a masked tail.
//
//	foreach lo, hi (i, m) { A(i, m) }
//	=>   while 4 gangs remain { A(n, true) A(n+W, true) ... }; while 1 remains { A(n, true) }
//	     if n < hi { A(n, iota < hi-n) }
func expandForeach(c *context, f *ir.Func) bool {
	if !holds(f.Body, ir.Foreach) {
		return false
	}
	facts := c.loopFacts(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Foreach {
			b.Keep(v)
			return
		}
		e, state := expand(b, v, rowStart(b, v, facts.memory))
		if c.Opt.Level < 2 || f.Has(ir.Cold) || c.Opt.DisableMaskAllOnOptimizations || v.Body().Last().Op != ir.Yield ||
			!c.worthSplitting(v, facts) {
			v.ReplaceResults(e.masked(b, state)[1:])
			return
		}
		plan := c.planGangs(v, facts)
		v.ReplaceResults(e.split(b, plan, state)[1:])
		c.reportPlan(v, plan)
	})
	return true
}

// worthSplitting reports whether a copy of the body for full gangs repays its size.
func (c *context) worthSplitting(foreach *ir.Value, facts *loopFacts) bool {
	work := c.work(foreach.Body(), facts.memory)
	if foreach.Flags&ir.Unlikely != 0 {
		return foreach.Aux != ir.UnrollNever && work <= maxUnrolledBody
	}
	uses := facts.uses.Of(foreach.Body().Params[1])
	passedOn := slices.ContainsFunc(uses, func(u analysis.Use) bool { return u.User.Op == ir.Call || u.User.Op == ir.Loop })
	return work <= maxSplitBody && (work <= maxSplitBody/4 || passedOn || work <= workPerMaskUse*len(uses))
}

// rowStart returns what all the arrays in a foreach add to its index, if an outer loop changes
// that, or else 0. Counting from there, they need one register between them and not one each.
func rowStart(b *ir.Builder, foreach *ir.Value, memory *analysis.Memory) *ir.Value {
	var common []analysis.Term
	index, streams := foreach.Body().Params[0], 0
	for _, v := range foreach.Body().Values {
		if !analysis.IsAccess(v) || memory.Address(v).Scale(index) == 0 {
			continue
		}
		a := memory.Address(v)
		if streams++; streams == 1 {
			common = slices.Clone(a.Terms)
		}
		common = slices.DeleteFunc(common, func(t analysis.Term) bool {
			return t.Value.Type.Varying() || t.Value.Inside(foreach) || !inLoop(t.Value) || a.Scale(t.Value) != a.Scale(index)
		})
	}
	start := b.I64(0)
	for _, t := range common {
		start = b.Op(ir.Add, start, b.Convert(ir.SExt, t.Value, ir.I64))
	}
	return start
}

// expandShortForeach writes out a foreach of a few known gangs, so that the local arrays
// which it indexes may live in registers.
//
//	foreach 0, 12 (i, m) { A(i, m) }   =>   A(<0, 1, ...>, true); A(<8, 9, ...>, iota < 4)
func expandShortForeach(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Foreach || v.Aux != nil {
			b.Keep(v)
			return
		}
		gangs, known := mostTrips(v)
		if !known || gangs > 1 && (gangs > maxShortGangs || int(gangs)*c.work(v.Body(), memory) > maxUnrolled || holds(v.Body(), ir.Loop)) {
			b.Keep(v)
			return
		}
		v.ReplaceResults(eachGang(b, v, gangs))
		c.did(v, "unrolled fully", "unrolled fully, %d times", gangs)
		changed = true
	})
	return changed
}

func (c *context) reportPlan(foreach *ir.Value, plan gangPlan) {
	switch {
	case plan.test != nil:
		c.did(foreach, "interleaved", "interleaves %d gangs%s", plan.count, plan.test.proviso())
	case plan.count > 1:
		c.did(foreach, "unrolled", "unrolled by %d", plan.count)
	}
}
