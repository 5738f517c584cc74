package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// Sizes, in operations. Inlining everything would be slower to compile, and to run.
const (
	smallFunction = 60   // is inlined anywhere
	usefulInline  = 400  // is inlined where that frees a variable from memory, or supplies a constant
	maxInline     = 3000 // is the most that is inlined even on request, which keeps compile time in step with the program
	sharedSlot    = 1024 // bytes: the copies of a function in one caller share slots this large
)

// inline replaces calls with the bodies of their callees, which have been simplified already.
//
//	y = call @twice x, m   =>   y = add x, x
func inline(c *context, f *ir.Func) (changed bool) {
	slots := ir.Cloner{}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Call || !c.shouldInline(f, v) {
			b.Keep(v)
			return
		}
		callee, cloner, start := v.Callee(), ir.Cloner{}, len(b.Region.Values)
		for _, slot := range callee.Slots {
			if slot.Int >= sharedSlot {
				cloner[slot] = slots.Lookup(f, slot)
			}
		}
		v.ReplaceResults(cloner.Contents(b, callee.Body, v.Args...))
		switch {
		case callee.Has(ir.Library):
			for _, w := range b.Region.Values[start:] {
				w.Walk(func(w *ir.Value) { w.Pos, w.Holds = v.Pos, nil })
			}
		case f.Has(ir.Export):
			c.entries[callee] = f
		default:
			c.did(v, "calls", "%s inlined", callee.SourceName)
		}
		changed = true
	})
	return changed
}

func (c *context) shouldInline(caller *ir.Func, call *ir.Value) bool {
	callee := call.Callee()
	size, ready := c.ready[callee]
	switch {
	case !ready:
		return false
	case caller.Has(ir.Export): // or else it would call a specialized copy, which the masked function cannot share
		return size <= maxSpecialized && !c.Opt.DisableMaskAllOnOptimizations
	case callee.Has(ir.Inline | ir.Library), c.calls[callee] == 1:
		return size <= maxInline
	case c.Opt.Level == 1:
		return size <= smallFunction/4
	}
	gains := slices.ContainsFunc(call.Args, func(a *ir.Value) bool {
		return a.Op == ir.Const && !a.Type.IsMask() || analysis.Object(a).Op == ir.Slot
	})
	if size <= smallFunction || gains && size <= usefulInline {
		return true
	}
	c.missed(call, "declare it inline", "%s is not inlined: it has %d operations, and the limit is %d", callee.SourceName, size, choose(gains, usefulInline, smallFunction))
	return false
}

// summarize records what the callers of f need to know of it.
func (c *context) summarize(f *ir.Func) {
	size, inlinable, pure := 0, f.Body.Last().Op == ir.Return && !f.Has(ir.NoInline), true
	f.Body.Walk(func(v *ir.Value) {
		size++
		if v.Op == ir.Alloca || v.Op == ir.Call && v.Callee() == f || v.Op == ir.Return && v != f.Body.Last() {
			inlinable = false
		}
		if traits := analysis.Traits(v); analysis.IsAccess(v) {
			object := analysis.Object(v.Args[0])
			pure = pure && (object.Op == ir.Slot || analysis.IsConstant(object))
		} else if traits&(ir.Reads|ir.Writes|ir.CrossLane) != 0 {
			pure = false
		}
	})
	if inlinable && c.optimizes(f) {
		c.ready[f] = size
	}
	c.footprints[f] = c.findFootprints(f)
	if pure && f.Has(ir.Library) && f.Has(ir.NoInline) {
		f.Attrs |= ir.Pure | ir.Cold
	}
}
