package emit

import (
	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// addresses are base + scale*index, for each lane of a signed index. Without a base, the index holds them whole.
type addresses struct {
	base, index ll.Value
	scale       int64
}

// addressesOf takes a varying pointer apart, so that its uniform part stays in a
// scalar register and its varying part stays as narrow as it is.
func (g *vectors) addressesOf(p *ir.Value) addresses {
	if p.Op == ir.Index {
		base, i := p.Args[0], p.Args[1]
		if base.Op == ir.Splat && i.Type.Varying() {
			base = base.Args[0]
		}
		if !base.Type.Varying() {
			index := g.value(i)
			return addresses{g.value(base), g.Resize(index, max(i.Type.Elem.Bits(), 32), true), p.Int}
		}
		if i.Op == ir.Splat {
			i = i.Args[0]
		}
		if n, same := i.Constant(); same || !i.Type.Varying() {
			if a := g.addressesOf(base); a.base != nil {
				offset := ll.Int64(n)
				if !same {
					offset = g.value(i)
				}
				a.base = g.Index(a.base, offset, p.Int)
				return a
			}
		}
	}
	return addresses{index: g.value(p)}
}

// at returns the address for an index, or the addresses for a vector of them.
func (g *vectors) at(a addresses, index ll.Value) ll.Value {
	if a.base == nil {
		return g.Cast(index, ll.With(index.Type(), ll.Ptr))
	}
	return g.Index(a.base, index, a.scale)
}

func (g *vectors) loadEach(t ll.Type, a addresses, align int64) ll.Value {
	return g.Build(t, func(k int) ll.Value {
		return g.Load(ll.Elem(t), g.at(a, g.Extract(a.index, ll.Int32(k))), align)
	})
}

func (g *vectors) storeEach(a addresses, x ll.Value, align int64) {
	for k := range ll.Lanes(x.Type()) {
		g.Store(g.at(a, g.Extract(a.index, ll.Int32(k))), g.Extract(x, ll.Int32(k)), align)
	}
}

// standIn returns x with the value of lane k in each lane outside m.
func (g *vectors) standIn(m *ir.Value, x, k ll.Value) ll.Value {
	return g.blend(m, x, g.Splat(g.Extract(x, k), m.Type.Lanes))
}

// inHardware reports whether a gather or scatter is to be one instruction for each register.
func (g *vectors) inHardware(v *ir.Value) bool {
	t := v.Accessed()
	switch {
	case v.Flags&ir.ByLane != 0 || t.Lanes < 4 || t.Lanes != ll.CeilPow2(t.Lanes):
		return false
	case v.Op == ir.Scatter:
		return g.Target.HasScatter(t.Elem.Bits()) && !g.Opt.DisableScatters
	}
	return g.Target.HasGather(t.Elem.Bits()) && !g.Opt.DisableGathers
}

// gather loads an element for each lane. Done with scalar loads, it has no
// branch for each: inactive lanes load what an active one does.
func (g *vectors) gather(v *ir.Value) ll.Value {
	t, a, m, align := g.memoryType(v.Type), g.addressesOf(v.Args[0]), v.Mask(), g.alignment(v)
	switch {
	case g.inHardware(v):
		pointers := g.at(a, a.index)
		name := ll.Overload("llvm.masked.gather", t, pointers.Type())
		return g.Intrinsic(name, t, pointers, ll.Int32(int(align)), g.guard(m, t), ll.Zero(t))
	case m.IsTrue():
		return g.loadEach(t, a, align)
	}
	bits := g.laneBits(m)
	return g.When(g.NonZero(bits), []ll.Value{ll.Zero(t)}, func() []ll.Value {
		a.index = g.standIn(m, a.index, g.firstOn(bits))
		return []ll.Value{g.loadEach(t, a, align)}
	})[0]
}

// scatter stores an element for each lane. Done with scalar stores, inactive
// lanes repeat that of the highest active one, which stands in any case.
func (g *vectors) scatter(v *ir.Value, x ll.Value) {
	t, a, m, align := x.Type(), g.addressesOf(v.Args[0]), v.Mask(), g.alignment(v)
	switch {
	case g.inHardware(v):
		pointers := g.at(a, a.index)
		name := ll.Overload("llvm.masked.scatter", t, pointers.Type())
		g.Intrinsic(name, ll.Void, x, pointers, ll.Int32(int(align)), g.guard(m, t))
	case m.IsTrue():
		g.storeEach(a, x, align)
	default:
		bits := g.laneBits(m)
		g.When(g.NonZero(bits), nil, func() []ll.Value {
			last := g.lastOn(bits)
			a.index = g.standIn(m, a.index, last)
			g.storeEach(a, g.standIn(m, x, last), align)
			return nil
		})
	}
}
