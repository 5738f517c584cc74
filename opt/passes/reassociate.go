package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/analysis"
)

// reassociate regroups a chain of operations in a loop so that its invariant operands,
// here a and b, meet before the loop.
//
//	add (add x, a), b          =>   add x, (add a, b)
//	index (index a, x), b      =>   index (index a, b), x
//	and (lt x, a), (lt x, b)   =>   lt x, (min a, b)
//
// It runs after the accesses are chosen, since a regrouped sum may wrap where the original does not.
func reassociate(c *context, f *ir.Func) (changed bool) {
	if !holds(f.Body, ir.Loop) && !holds(f.Body, ir.Foreach) {
		return false
	}
	uses := analysis.FindUses(f)
	f.Body.RewriteAll(func(b *ir.Builder, loop *ir.Value) {
		if loop.Op == ir.Loop || loop.Op == ir.Foreach {
			g := regrouper{context: c, loop: loop, before: b, uses: uses}
			changed = g.region(loop.Body()) || changed
		}
		b.Keep(loop)
	})
	return changed
}

type regrouper struct {
	*context
	loop   *ir.Value
	before *ir.Builder
	uses   analysis.Uses
}

func (g *regrouper) region(r *ir.Region) (changed bool) {
	for _, v := range r.Values {
		switch {
		case g.chain(v), g.address(v):
			g.did(v, "reassociated", "%s regrouped, so that its invariant part is done before the loop", describe(v))
			changed = true
		case g.bounds(v):
			g.did(v, "reassociated", "two comparisons made one, with a bound that is chosen before the loop")
			changed = true
		}
		if v.Op != ir.Loop && v.Op != ir.Foreach && v.Flags&ir.Unlikely == 0 {
			for _, inner := range v.Regions {
				changed = g.region(inner) || changed
			}
		}
	}
	return changed
}

// sole reports whether v is an op in the loop that has one user, which may therefore change it.
func (g *regrouper) sole(v *ir.Value, op ir.Op) bool {
	return v.Op == op && len(g.uses.Of(v)) == 1 && v.Inside(g.loop)
}

// split returns the operand of v that changes in the loop and the one that does not, if there is one of each.
func (g *regrouper) split(v *ir.Value) (changing, invariant *ir.Value, ok bool) {
	x, y := v.Args[0], v.Args[1]
	if y.Inside(g.loop) {
		x, y = y, x
	}
	return x, y, x.Inside(g.loop) && !y.Inside(g.loop)
}

// associative leaves out uniform sums and products, whose flags LLVM needs to reduce their strength,
// and masks, whose order says which is a subset of which.
func (g *regrouper) associative(v *ir.Value) bool {
	switch v.Op {
	case ir.Add, ir.Mul:
		if v.Type.Elem.IsFloat() {
			return v.Op == ir.Mul && v.Flags&ir.Fast != 0 && g.Opt.FastMath >= opt.FastMathBalanced
		}
		return v.Type.Varying()
	case ir.Min, ir.Max, ir.UMin, ir.UMax, ir.And, ir.Or, ir.Xor:
		return !v.Type.Elem.IsFloat() && !v.Type.IsMask()
	}
	return false
}

func (g *regrouper) chain(v *ir.Value) bool {
	if !g.associative(v) {
		return false
	}
	inner, b, ok := g.split(v)
	if !ok || !g.sole(inner, v.Op) || !g.associative(inner) {
		return false
	}
	x, a, ok := g.split(inner)
	if ok {
		v.Flags &^= ir.NoWrap
		v.Args = []*ir.Value{x, g.before.Like(v, a, b)}
	}
	return ok
}

func (g *regrouper) address(v *ir.Value) bool {
	if v.Op != ir.Index || !g.sole(v.Args[0], ir.Index) {
		return false
	}
	inner := v.Args[0]
	a, x, b := inner.Args[0], inner.Args[1], v.Args[1]
	// A constant is free where it is, as the displacement of an instruction.
	if a.Inside(g.loop) || b.Inside(g.loop) || b.Op == ir.Const || b.Type.Varying() || !x.Inside(g.loop) {
		return false
	}
	v.Args, v.Int = []*ir.Value{g.before.Index(a, b, v.Int), x}, inner.Int
	return true
}

// bounds merges two comparisons of one value. The first may be part of a longer chain, such as a mask.
func (g *regrouper) bounds(v *ir.Value) bool {
	if v.Op != ir.And && v.Op != ir.Or {
		return false
	}
	first, second := v.Args[0], v.Args[1]
	if g.sole(first, v.Op) {
		first = first.Args[1]
	}
	if first.Op < ir.Lt || first.Op > ir.ULe || !g.sole(first, first.Op) || second.Op != first.Op || !first.Args[0].Type.Elem.IsInt() {
		return false
	}
	for side, tighter := range [2]ir.Op{ir.Max, ir.Min} {
		a, b := first.Args[side], second.Args[side]
		if first.Args[1-side] != second.Args[1-side] || a.Inside(g.loop) || b.Inside(g.loop) {
			continue
		}
		op := choose(v.Op == ir.And, tighter, ir.Min+ir.Max-tighter)
		first.Args[side] = g.before.Op(choose(first.Op >= ir.ULt, op.Unsigned(), op), a, b)
		v.Args[1] = v.Region().Func.Const(v.Type, choose[int64](v.Op == ir.And, 1, 0))
		return true
	}
	return false
}
