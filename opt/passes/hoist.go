package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// hoistInvariants moves values that do not change in a loop to just before it.
//
//	loop { t = mul a, b; store p, t, m }   =>   t = mul a, b; loop { store p, t, m }
//
// A load moves only if nothing in the loop may write to it, and it cannot fault: either
// the first iteration is sure to do it, or it lies within a known object.
func hoistInvariants(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op == ir.Loop || v.Op == ir.Foreach {
			h := hoister{context: c, memory: memory, loop: v, before: b}
			changed = h.run() || changed
		}
		b.Keep(v)
	})
	return changed
}

// maxWritesTested bounds the work of proving a load invariant.
const maxWritesTested = 100

// A hoister moves the invariants of one loop.
type hoister struct {
	*context
	memory *analysis.Memory
	loop   *ir.Value
	before *ir.Builder
	writes []*ir.Value
	moved  bool

	// A trusting hoister also moves the loads that a store may reach, and lists them for a test at run time.
	trusting bool
	trusted  []*ir.Value
	written  bool // it has passed a store
}

func (h *hoister) run() (moved bool) {
	walkLiving(h.loop, func(v *ir.Value) {
		if analysis.Traits(v)&ir.Writes != 0 {
			h.writes = append(h.writes, v)
		}
	})
	h.region(h.loop.Body(), h.loop.Op == ir.Loop || h.loop.Flags&ir.Entered != 0)
	return h.moved
}

// region hoists from r. certain says that the first iteration gets to its start.
func (h *hoister) region(r *ir.Region, certain bool) {
	r.Rewrite(func(b *ir.Builder, v *ir.Value) {
		if h.movable(v, certain) {
			h.before.Keep(v)
			h.moved = true
			if v.Op.Has(ir.Reads) || h.cost(v) > 2 {
				h.did(v, "hoisted", "%s hoisted out of the loop", describe(v))
			} else {
				h.count("hoisted")
			}
			return
		}
		b.Keep(v)
		if (v.Op == ir.If || v.Op == ir.When || v.Op == ir.Block) && v.Flags&ir.Unlikely == 0 {
			for _, inner := range v.Regions {
				h.region(inner, false)
			}
		}
		certain = certain && !mayNotFinish(v)
		h.written = h.written || h.trusting && analysis.Contents(v)&ir.Writes != 0
	})
}

// movable reports whether v may go before the loop. If so, it readies v for that, and notes a load that goes on trust.
func (h *hoister) movable(v *ir.Value, certain bool) bool {
	traits := analysis.Traits(v)
	if traits&(ir.Holder|ir.Terminator|ir.Writes) != 0 || v.Op == ir.Call {
		return false
	}
	operands := v.Args
	// The first iteration's lanes are a superset of all later ones.
	first, shrinks := h.firstMask(v)
	if shrinks && certain {
		operands = operands[:len(operands)-1]
	}
	if slices.ContainsFunc(operands, func(a *ir.Value) bool { return a.Inside(h.loop) }) {
		return false
	}
	if traits&ir.Traps != 0 && !h.addsNoFault(v, certain) {
		return false
	}
	if traits&ir.Reads != 0 && !h.unchanged(v) {
		if !h.trusting || v.Op != ir.Load || h.overwritten(v) {
			return false
		}
		h.trusted = append(h.trusted, v)
	}
	if shrinks {
		v.Args[len(v.Args)-1] = first
	}
	return true
}

// addsNoFault reports whether v, which may trap, is as safe before the loop as it is within.
func (h *hoister) addsNoFault(v *ir.Value, certain bool) bool {
	if h.written && h.mayBeStale(v) {
		return false
	}
	return certain || v.Op == ir.Load && h.memory.InBounds(v)
}

// mayBeStale reports whether v depends on a load that was moved on trust. Until the test
// has passed, that may have missed a store which comes before it.
func (h *hoister) mayBeStale(v *ir.Value) bool {
	return slices.ContainsFunc(v.Args, func(a *ir.Value) bool {
		return a.Region() == h.before.Region && (slices.Contains(h.trusted, a) || h.mayBeStale(a))
	})
}

// firstMask returns the first value of v's mask, if that is the loop's set of live lanes.
func (h *hoister) firstMask(v *ir.Value) (first *ir.Value, ok bool) {
	if !v.Op.Has(ir.Masked) || v.Op.Has(ir.CrossLane) || v.Mask().Region() != h.loop.Body() {
		return nil, false
	}
	first, next, ok := analysis.Carried(v.Mask())
	return first, ok && analysis.Subset(next, v.Mask())
}

// unchanged reports whether nothing in the loop writes what v reads.
func (h *hoister) unchanged(v *ir.Value) bool {
	if analysis.IsConstant(analysis.Object(v.Args[0])) {
		return true
	}
	return analysis.IsAccess(v) && len(h.writes) <= maxWritesTested &&
		!slices.ContainsFunc(h.writes, func(w *ir.Value) bool { return h.memory.Conflict(v, w) })
}

// overwritten reports whether the loop stores to the very place that v reads, so that a test would always fail.
func (h *hoister) overwritten(v *ir.Value) bool {
	return slices.ContainsFunc(h.writes, func(w *ir.Value) bool {
		return analysis.IsAccess(w) && h.memory.Address(v).Parallel(h.memory.Address(w)) && !h.memory.Apart(v, w)
	})
}

// guardForeach tests the range of each foreach before it, so that what its first gang is
// sure to do may be done ahead of it.
func guardForeach(_ *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Foreach || v.Flags&ir.Entered != 0 {
			b.Keep(v)
			return
		}
		v.Flags, changed = v.Flags|ir.Entered, true
		guard := b.If(b.Op(ir.Lt, v.Args[0], v.Args[1]), moving(v), ir.Yielding(v.Args[2:]...))
		takeResults(guard, v)
	})
	return changed
}
