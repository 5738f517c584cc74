package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// maxFlattened is the most work that is cheaper to do than to test for and branch around.
const maxFlattened = 12

// flatten runs short masked regions whether or not a lane is on.
//
//	y = when m, x { yield select m, (add x, 1), x }   =>   y = select m, (add x, 1), x
//
// The test stays around uniform effects, around loads that could fault, and around slow paths.
func flatten(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.When || !c.flattens(v, memory) {
			b.Keep(v)
			return
		}
		for _, inner := range v.Body().Values {
			speculate(inner)
		}
		values, _ := b.Splice(v.Body())
		v.ReplaceResults(values)
		if c.count("branches"); v.Pos != f.Pos { // The user has written no branch there.
			c.remark(v, Remark{}, "runs under its mask, without a branch")
		}
		changed = true
	})
	return changed
}

// speculate prepares v to run when the program would not have run it.
func speculate(v *ir.Value) {
	if !v.Type.Varying() {
		v.Flags &^= ir.NoWrap
	}
}

func (c *context) flattens(when *ir.Value, memory *analysis.Memory) bool {
	m, body, cost := when.Args[0], when.Body(), 0
	for _, v := range body.Values {
		if v.Op == ir.Call && v.Callee().Has(ir.Cold) {
			when.Flags |= ir.Unlikely
		}
	}
	if when.Flags&(ir.Coherent|ir.Unlikely) != 0 || body.Last().Op != ir.Yield {
		return false
	}
	for _, v := range body.Values {
		switch {
		case v.Op == ir.When && v.Flags&ir.Entered == 0 && v.Args[0].Type == m.Type && analysis.Subset(v.Args[0], m):
			cost += c.cost(v) // Its own test will do for both, as in a chain of else-ifs.
		case v.Op.Has(ir.Holder):
			return false
		case analysis.Traits(v)&(ir.Traps|ir.Reads|ir.Writes) == 0, v.Op == ir.Load && memory.InBounds(v):
			cost += c.cost(v)
		case !v.Op.Has(ir.Masked) || v.Op.IsDivision() || v.Mask().Type != m.Type || !analysis.Subset(v.Mask(), m):
			return false
		case c.masksCheaply(v, memory):
			cost += 2
		default:
			return false
		}
	}
	for i, x := range body.Last().Args {
		if !analysis.SameIfIdle(x, when.Args[1+i], m) {
			return false
		}
	}
	return cost <= maxFlattened
}

// masksCheaply reports whether an access will be one instruction that takes a mask.
func (c *context) masksCheaply(v *ir.Value, memory *analysis.Memory) bool {
	elem := v.Accessed().Elem
	if !c.Target.HasMaskedMemory(elem.Bits()) {
		return false
	}
	if !v.Op.Has(ir.Lanewise) {
		return true
	}
	stride, ok := gangStride(memory.Address(v))
	return ok && stride == elem.Size()
}

// gangStride returns the distance between the addresses of neighbouring lanes, if it is a
// constant. The index of a foreach counts as the ramp that it will become.
func gangStride(a *analysis.Address) (stride int64, ok bool) {
	stride, ok = a.Stride()
	for _, t := range a.Terms {
		if analysis.IsForeachIndex(t.Value) {
			stride += t.Scale
		} else if t.Value.Type.Varying() {
			return 0, false
		}
	}
	return stride, ok && (a.Base == nil || !a.Base.Type.Varying())
}
