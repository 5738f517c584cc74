package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A bundle is gathers, or scatters, of neighbouring fields that may all happen at one point.
type bundle struct {
	members []*ir.Value // in program order
	wideAccess
}

// maxBundleReach is how many operations apart the members of a bundle may be.
const maxBundleReach = 600

// bundle returns the bundle of each gather and scatter that stands directly in r and is wanted.
func (c *context) bundle(r *ir.Region, memory *analysis.Memory, wanted func(*ir.Value) bool) map[*ir.Value]*bundle {
	bundles := map[*ir.Value]*bundle{}
	for i, v := range r.Values {
		if v.ResolveArgs(); v.Op != ir.Gather && v.Op != ir.Scatter || bundles[v] != nil || !wanted(v) {
			continue
		}
		u := &bundle{members: []*ir.Value{v}}
		if period := periodOf(memory.Address(v)); period > v.Accessed().Elem.Size() && !c.Opt.DisableCoalescing {
			u.collect(r.Values[i+1:min(len(r.Values), i+maxBundleReach)], memory, period, bundles)
		}
		for _, member := range u.members {
			bundles[member] = u
		}
	}
	return bundles
}

// periodOf returns how far apart the fields of one lane may lie.
func periodOf(a *analysis.Address) int64 {
	const cacheLine = 64
	if !a.Regular() {
		return cacheLine
	}
	stride, _ := a.Stride()
	return max(stride, -stride)
}

// collect adds the neighbours among the operations that follow the first member.
func (u *bundle) collect(following []*ir.Value, memory *analysis.Memory, period int64, taken map[*ir.Value]*bundle) {
	var between []*ir.Value // the accesses and effects that members move across
	for _, w := range following {
		if w.ResolveArgs(); taken[w] == nil && u.admits(w, memory, period) && !u.blocked(w, between, memory) {
			u.members = append(u.members, w)
			continue
		}
		if w.Op.Has(ir.Holder) && mayNotFinish(w) || w.Op == ir.Call && mayNotFinish(w) {
			return
		}
		if other := taken[w]; other != nil && w.Op == ir.Scatter { // Its earlier members come down to meet it.
			between = append(between, other.members[:slices.Index(other.members, w)]...)
		}
		w.Walk(func(x *ir.Value) {
			if analysis.Traits(x)&(ir.Reads|ir.Writes) != 0 {
				between = append(between, x)
			}
		})
	}
}

// admits reports whether w is another field of the elements that the members access, in the same lanes.
func (u *bundle) admits(w *ir.Value, memory *analysis.Memory, period int64) bool {
	first := u.members[0]
	if w.Op != first.Op || w.Mask() != first.Mask() || w.Accessed().Elem.Bits() != first.Accessed().Elem.Bits() {
		return false
	}
	a, b := memory.Address(first), memory.Address(w)
	return a.Parallel(b) && slices.Equal(a.Lanes, b.Lanes) && !slices.ContainsFunc(u.members, func(member *ir.Value) bool {
		distance := max(memory.Address(member).Offset-b.Offset, b.Offset-memory.Address(member).Offset)
		return distance == 0 || distance >= period || distance%w.Accessed().Elem.Size() != 0
	})
}

// blocked reports whether something between keeps the load w from moving up to the first
// member, or the earlier stores from moving down to w.
func (u *bundle) blocked(w *ir.Value, between []*ir.Value, memory *analysis.Memory) bool {
	moved := u.members
	if w.Op == ir.Gather {
		moved = []*ir.Value{w}
	}
	return slices.ContainsFunc(between, func(other *ir.Value) bool {
		// A Stable load in an inner region may belong to a foreach that the members are outside.
		stable := w.Flags&ir.Stable != 0 || other.Flags&ir.Stable != 0 && other.Region() == w.Region()
		return slices.ContainsFunc(moved, func(v *ir.Value) bool { return conflict(memory, v, other, stable) })
	})
}

// conflict is Memory.Conflict, or if stable is set, what is left of it in a Stable foreach.
func conflict(memory *analysis.Memory, access, other *ir.Value, stable bool) bool {
	return memory.Conflict(access, other) && (!stable || !analysis.IsAccess(other) || sameBase(access, other))
}

// sameBase reports whether two accesses index one pointer. Unlike the form of their indices, that outlasts every pass.
func sameBase(x, y *ir.Value) bool { return analysis.Object(x.Args[0]) == analysis.Object(y.Args[0]) }

// inStableForeach reports whether v is within one.
func inStableForeach(v *ir.Value) bool {
	for r := v.Region(); r != nil && r.Owner != nil; r = r.Outer() {
		if r.Owner.Op == ir.Foreach && r.Owner.Flags&ir.Stable != 0 {
			return true
		}
	}
	return false
}
