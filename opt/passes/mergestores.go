package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// mergeStores makes one store of those that the sides of a varying if make to the same elements.
// Its mask is often full, and a masked store is slow on most processors.
//
//	scatter p, x, m; scatter p, y, not m   =>   scatter p, (select m, x, y), true
func mergeStores(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	var visit func(r *ir.Region)
	visit = func(r *ir.Region) {
		for _, v := range r.Values {
			for _, inner := range v.Regions {
				visit(inner)
			}
		}
		// From the last, so that the masks of a chain of else-ifs add up to ones that are known.
		stable := inStableForeach(r.Last())
		for t := findTwins(r, memory, stable); t != nil; t = findTwins(r, memory, stable) {
			c.did(t.first, "stores", "shares one store with a later assignment to the same element")
			t.merge(r)
			changed = true
		}
	}
	visit(f.Body)
	return changed
}

// twins are two scatters to the same addresses, of which the first may be put off until after the second.
type twins struct {
	first, second *ir.Value
	readers       []*ir.Value // the gathers between them of what the first stores
}

// maxTwinSearch is the most accesses and effects in a region that is searched for twins.
const maxTwinSearch = 64

// findTwins returns the last twins that stand in r, or in its Whens, or nil.
// If stable is set, only accesses through the same pointer can overlap.
func findTwins(r *ir.Region, memory *analysis.Memory, stable bool) *twins {
	var effects []*ir.Value
	r.Walk(func(v *ir.Value) {
		if v.ResolveArgs(); analysis.Traits(v)&(ir.Reads|ir.Writes) != 0 || v.Op == ir.Break || v.Op == ir.Return || v.Op == ir.Unreachable {
			effects = append(effects, v)
		}
	})
	if len(effects) > maxTwinSearch {
		return nil
	}
	for i, first := range slices.Backward(effects) {
		if first.Op != ir.Scatter || !sinksTo(first, r) || !lanesApart(first, memory) {
			continue
		}
		if t := (&twins{first: first}); t.complete(r, effects[i+1:], memory, stable) {
			return t
		}
	}
	return nil
}

// lanesApart reports whether each lane of a gather or a scatter is known to have an element of its own.
func lanesApart(access *ir.Value, memory *analysis.Memory) bool {
	stride, ok := gangStride(memory.Address(access))
	return ok && max(stride, -stride) >= access.Accessed().Elem.Size()
}

// holdsTwins reports whether a foreach would have stores to merge if it were Stable.
func holdsTwins(foreach *ir.Value, memory *analysis.Memory) (found bool) {
	foreach.Walk(func(v *ir.Value) {
		found = found || (v == foreach || v.Op == ir.When) && findTwins(v.Body(), memory, true) != nil
	})
	return found
}

// complete looks for the second store, and makes sure that both can move to just after what holds that in r.
func (t *twins) complete(r *ir.Region, following []*ir.Value, memory *analysis.Memory, stable bool) bool {
	a := memory.Address(t.first)
	for _, v := range following {
		if t.second != nil && standing(v, r) != standing(t.second, r) {
			break
		}
		var b *analysis.Address
		if analysis.IsAccess(v) {
			b = memory.Address(v)
		}
		same := b != nil && v.Accessed() == t.first.Accessed() && a.Parallel(b) && a.Offset == b.Offset && slices.Equal(a.Lanes, b.Lanes)
		switch {
		case b == nil && (v.Op.Has(ir.Terminator) || mayNotFinish(v)):
			return false
		case same && t.second == nil && v.Op == ir.Scatter && sinksTo(v, r):
			t.second = v
		case same && t.second == nil && v.Op == ir.Gather && disjoint(t.first.Mask(), v.Mask()):
		case same && t.second == nil && v.Op == ir.Gather && t.first.Region() == r && sinksTo(v, r) && analysis.Subset(v.Mask(), t.first.Mask()):
			t.readers = append(t.readers, v)
		case conflict(memory, t.first, v, stable):
			return false
		}
	}
	return t.second != nil
}

// standing returns the operation of r that is v or holds it.
func standing(v *ir.Value, r *ir.Region) *ir.Value {
	for v.Region() != r {
		v = v.Region().Owner
	}
	return v
}

// sinksTo reports whether only Whens, whose masks cover its own, lie between an access and r,
// and its address can be computed outside them.
func sinksTo(access *ir.Value, r *ir.Region) bool {
	for inner := access.Region(); inner != r; inner = inner.Outer() {
		when := inner.Owner
		if when.Op != ir.When || inner.Last().Op != ir.Yield || when.Args[0].Type != access.Mask().Type ||
			!analysis.Subset(access.Mask(), when.Args[0]) {
			return false
		}
	}
	return computableOutside(access.Args[0], standing(access, r))
}

// computableOutside reports whether v is a short expression without effects, in values from outside holder.
func computableOutside(v, holder *ir.Value) bool {
	const depth = 8
	var computable func(v *ir.Value, depth int) bool
	computable = func(v *ir.Value, depth int) bool {
		return !v.Inside(holder) || depth > 0 && v.Op.Has(ir.Lanewise) && !v.Op.Has(ir.Masked) &&
			!slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return !computable(a, depth-1) })
	}
	return computable(v, depth)
}

// disjoint reports whether two masks are known to have no lane in common.
func disjoint(a, b *ir.Value) bool {
	const depth = 4
	var excludes func(a, b *ir.Value, depth int) bool
	excludes = func(a, b *ir.Value, depth int) bool {
		if b = b.Resolve(); b.Op == ir.And && depth > 0 {
			return excludes(a, b.Args[0], depth-1) || excludes(a, b.Args[1], depth-1)
		}
		return b.Op == ir.Not && analysis.Subset(a, b.Args[0])
	}
	return excludes(a, b, depth) || excludes(b, a, depth)
}

func (t *twins) merge(r *ir.Region) {
	place := standing(t.second, r)
	for _, v := range t.readers {
		v.ReplaceWith(t.first.Args[1])
	}
	gone := append([]*ir.Value{t.first, t.second}, t.readers...)
	r.Rewrite(func(b *ir.Builder, v *ir.Value) {
		b.Keep(v)
		if v != place {
			return
		}
		x, m := yieldedTo(r, t.first)
		y, n := yieldedTo(r, t.second)
		b.Pos = t.second.Pos
		b.Like(t.second, recomputed(b, t.second.Args[0], place), b.Op(ir.Select, n, y, x), b.Op(ir.Or, m, n))
	})
	for _, v := range gone {
		v.Region().Values = slices.DeleteFunc(v.Region().Values, func(w *ir.Value) bool { return w == v })
	}
}

// yieldedTo has the Whens around a scatter yield its value and its mask, as far as r.
func yieldedTo(r *ir.Region, scatter *ir.Value) (x, m *ir.Value) {
	x, m = scatter.Args[1].Resolve(), scatter.Mask().Resolve()
	for inner := scatter.Region(); inner != r; inner = inner.Outer() {
		when, yield := inner.Owner, inner.Last()
		pass := func(v, otherwise *ir.Value) *ir.Value {
			if !v.Inside(when) {
				return v
			}
			when.Args, yield.Args = append(when.Args, otherwise), append(yield.Args, v)
			return when.AddResult(v.Type)
		}
		x, m = pass(x, r.Func.Undef(x.Type)), pass(m, r.Func.False(m.Type.Lanes))
	}
	return x, m
}

// recomputed returns v, or a copy of it if it is computed inside holder.
func recomputed(b *ir.Builder, v, holder *ir.Value) *ir.Value {
	if v = v.Resolve(); !v.Inside(holder) {
		return v
	}
	args := make([]*ir.Value, len(v.Args))
	for i, a := range v.Args {
		args[i] = recomputed(b, a, holder)
	}
	w := b.Like(v, args...)
	speculate(w)
	return w
}
