package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// vectorizeAccesses turns gathers and scatters whose lanes lie at constant distances into
// vector loads and stores. The fields of an array of structs share one wide access.
//
//	gather (index[4] p, splat i + <0, 1, ...>), m   =>   load (index[4] p, i), m
//	x = gather p[2i]; y = gather p[2i+1]            =>   t = load p[2i]; x = shuffle t; y = shuffle t
//
// It reads nothing past the last element that a lane wants, and writes no gap.
func vectorizeAccesses(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	var visit func(r *ir.Region)
	visit = func(r *ir.Region) {
		bundles := c.bundle(r, memory, func(v *ir.Value) bool { return memory.Address(v).Regular() })
		for _, u := range bundles {
			u.plan(c, memory)
		}
		r.Rewrite(func(b *ir.Builder, v *ir.Value) {
			if u := bundles[v]; u != nil && u.positions != nil {
				u.emit(c, b, v)
				changed = true
				return
			}
			for _, inner := range v.Regions {
				visit(inner)
			}
			b.Keep(v)
		})
	}
	visit(f.Body)
	return changed
}

// maxSpread is how many times longer than the gang a wide access may be.
const maxSpread = 8

// A wideAccess is the one Load or Store that does the work of a bundle.
type wideAccess struct {
	address   *analysis.Address
	start     int64 // its offset
	lanes     int
	positions [][]int // for each member and lane, the lane of the wide access; nil if there is to be none
	owners    []int   // the inverse: member*lanes + lane, or -1 for a gap
	inBounds  bool
}

// plan lays out the wide access, unless it has done so for another member or there can be none.
func (u *bundle) plan(c *context, memory *analysis.Memory) {
	first := u.members[0]
	t := first.Accessed()
	if u.lanes != 0 {
		return
	}
	lo, hi := memory.Span(first)
	u.address, u.inBounds = memory.Address(first), true
	for _, v := range u.members {
		from, to := memory.Span(v)
		lo, hi, u.inBounds = min(lo, from), max(hi, to), u.inBounds && memory.InBounds(v)
	}
	size := t.Elem.Size()
	u.start, u.lanes = lo, int((hi-lo)/size)
	if u.lanes > maxSpread*t.Lanes || u.address.Lanes == nil && t.Lanes > 1 {
		return
	}
	positions, shared := make([][]int, len(u.members)), false
	u.owners = slices.Repeat([]int{-1}, u.lanes)
	for i, v := range u.members {
		for k := range t.Lanes {
			offset := memory.Address(v).Offset + u.address.Lanes[k] - lo
			if offset%size != 0 {
				return
			}
			at := int(offset / size)
			shared = shared || u.owners[at] >= 0
			positions[i], u.owners[at] = append(positions[i], at), i*t.Lanes+k
		}
	}
	if u.feasible(c, shared) {
		u.positions = positions
	}
}

// consecutive reports whether the wide access is just the one member, lane for lane.
func (u *bundle) consecutive() bool {
	return len(u.members) == 1 && slices.IsSorted(u.owners) && u.lanes == u.members[0].Accessed().Lanes && u.owners[0] == 0
}

// feasible reports whether the wide access can have a mask that is right, and cheap.
func (u *bundle) feasible(c *context, shared bool) bool {
	first := u.members[0]
	elem, gaps := first.Accessed().Elem, slices.Contains(u.owners, -1)
	_, prefix := u.prefixLength()
	switch {
	case u.consecutive():
		return true
	case elem == ir.Bool, len(u.members) == 1 && u.lanes > 4*first.Accessed().Lanes:
		return false
	case first.Op == ir.Gather && (u.inBounds || first.Mask().IsTrue() || prefix):
		return true
	case first.Op == ir.Scatter && !gaps && !shared && (first.Mask().IsTrue() || prefix):
		return true
	}
	// AVX's masked store takes as long as a dozen plain ones on some processors.
	return !shared && c.Target.HasMaskedMemory(elem.Bits()) && (first.Op == ir.Gather || !gaps || c.Target.HasMaskRegisters())
}

// prefixLength returns n if the bundle's mask is the first n lanes, and later lanes lie later in memory.
func (u *bundle) prefixLength() (n *ir.Value, ok bool) {
	m := u.members[0].Mask()
	stride, ok := u.address.Stride()
	if !ok || stride <= 0 || m.Op != ir.Lt || m.Args[0] != m.Region().Func.Iota(m.Type.With(ir.I32), 1) {
		return nil, false
	}
	n = scalarOf(m.Region().Func, m.Args[1])
	return n, n != nil
}

// mask returns the mask of the wide access.
func (u *bundle) mask(b *ir.Builder) *ir.Value {
	first, f := u.members[0], b.Func()
	m, loads := first.Mask(), first.Op == ir.Gather
	lanes, solid := m.Type.Lanes, loads || !slices.Contains(u.owners, -1)
	n, prefix := u.prefixLength()
	switch {
	case loads && u.inBounds, solid && m.IsTrue():
		return f.True(u.lanes)
	case u.consecutive():
		return m
	case solid && prefix:
		each := int64(u.positions[0][1] - u.positions[0][0])
		n = b.OpConst(ir.Max, b.OpConst(ir.Min, n, int64(lanes)), 0)
		end := b.OpConst(ir.Add, b.OpConst(ir.Mul, n, each), int64(u.lanes)-each*int64(lanes))
		return b.Op(ir.Lt, f.Iota(ir.I32.Vector(u.lanes), 1), b.Spread(end, u.lanes))
	}
	return b.Shuffle(m, f.False(lanes), u.lanes, func(k int) int { return choose(u.owners[k] < 0, lanes, u.owners[k]%lanes) })
}

// emit stands in for the member v. Loads happen at the first member, and stores at the last.
func (u *bundle) emit(c *context, b *ir.Builder, v *ir.Value) {
	t := u.members[0].Accessed()
	what := choose(v.Op == ir.Gather, "load", "store")
	switch {
	case u.consecutive():
		c.did(v, "vector "+what+"s", "vector %s", what)
	case len(u.members) > 1:
		c.did(v, "coalesced", "shuffled: one wide %s serves it and its neighbours", what)
	default:
		c.did(v, "shuffled", "shuffled: one wide %s serves all lanes", what)
	}
	switch {
	case v.Op == ir.Gather && v == u.members[0]:
		wide := b.Emit(ir.Load, t.Elem.Vector(u.lanes), pointerTo(b, u.address, u.start), u.mask(b))
		for i, member := range u.members {
			x := b.Shuffle(wide, b.Func().Undef(wide.Type), t.Lanes, func(k int) int { return u.positions[i][k] })
			member.ReplaceWith(b.Convert(ir.Bitcast, x, member.Type.Elem))
			if i > 0 {
				c.did(member, "coalesced", "shuffled: one wide load serves it and its neighbours")
			}
		}
	case v.Op == ir.Scatter && v == u.members[len(u.members)-1]:
		values := make([]*ir.Value, len(u.members))
		for i, member := range u.members {
			values[i] = b.Convert(ir.Bitcast, member.Args[1].Resolve(), t.Elem)
		}
		b.Do(ir.Store, pointerTo(b, u.address, u.start), pickFrom(b, values, u.owners), u.mask(b))
	}
}

// pickFrom returns the lanes that picks names among those of the values, laid end to end.
func pickFrom(b *ir.Builder, values []*ir.Value, picks []int) *ir.Value {
	for len(values) > 2 {
		var joined []*ir.Value
		for pair := range slices.Chunk(values, 2) {
			pair = append(pair[:len(pair):len(pair)], b.Func().Undef(pair[0].Type))
			joined = append(joined, b.Shuffle(pair[0], pair[1], 2*pair[0].Type.Lanes, func(k int) int { return k }))
		}
		values = joined
	}
	return b.Shuffle(values[0], values[len(values)-1], len(picks), func(k int) int { return picks[k] })
}

// pointerTo returns the base and the uniform terms of a, moved by an offset. The terms that
// are defined farthest out come first, so that their sum can be hoisted.
func pointerTo(b *ir.Builder, a *analysis.Address, offset int64) *ir.Value {
	terms := slices.Clone(a.Terms)
	slices.SortStableFunc(terms, func(s, t analysis.Term) int { return depth(s.Value) - depth(t.Value) })
	p := a.Base.Resolve()
	for _, t := range terms {
		if !t.Value.Type.Varying() {
			p = b.Index(p, t.Value.Resolve(), t.Scale)
		}
	}
	return b.Offset(p, offset)
}

func depth(v *ir.Value) (n int) {
	for r := v.Region(); r != nil; r = r.Outer() {
		n++
	}
	return n
}
