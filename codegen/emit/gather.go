package emit

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// addresses are base + scale*index, for each lane of a signed index. Without a base, the index holds them whole.
type addresses struct {
	base, index ll.Value
	scale       int64
	source      *ir.Value // of index, if there is a base
	room        int64     // the bytes that are known to exist at base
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
			return addresses{g.value(base), g.Resize(index, max(i.Type.Elem.Bits(), 32), true), p.Int, i, roomAt(base)}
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
				if a.base, a.room = g.Index(a.base, offset, p.Int), a.room-n*p.Int; !same || n*p.Int < 0 {
					a.room = 0
				}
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

// lanePointers returns a function that gives the address of each lane of a gather
// or a scatter. Inactive lanes get a harmless one, so that none needs a branch.
func (g *vectors) lanePointers(v *ir.Value, a addresses) func(k int) ll.Value {
	var active ll.Value
	switch m := v.Mask(); {
	case g.Opt.DisableGatherScatterFlattening:
		bits := g.laneBits(m)
		bits = g.Asm("", "=r,0", false, bits.Type(), bits) // LLVM must not see that they are all set.
		return func(k int) ll.Value { return g.orScratch(g.isOn(bits, k), g.at(a, g.Extract(a.index, ll.Int32(k)))) }
	case m.IsTrue():
		if a.base != nil {
			return g.everyPointer(a)
		}
	case a.base == nil:
		a.index = g.blend(m, a.index, g.splat(g.scratchRoom(), m.Type.Lanes))
	default:
		// Choosing a base does not wait for the index, which is often the last to arrive.
		a.index = g.blend(m, a.index, ll.Zero(a.index.Type()))
		if v.Op == ir.Scatter || a.room < v.Type.Elem.Size() {
			active = g.laneBits(m)
		}
	}
	return func(k int) ll.Value {
		lane := a
		if active != nil {
			lane.base = g.orScratch(g.isOn(active, k), a.base)
		}
		return g.at(lane, g.Extract(a.index, ll.Int32(k)))
	}
}

// everyPointer is lanePointers for a full mask. It does as much as it can in scalar registers.
func (g *vectors) everyPointer(a addresses) func(k int) ll.Value {
	i := a.source
	if isRamp(i, maxRampDepth) {
		r := g.rampOf(i)
		pointers := []ll.Value{g.at(a, r.first)}
		for k := 1; k < i.Type.Lanes; k++ {
			pointers = append(pointers, g.Index(pointers[k-1], cmp.Or(r.step, ll.Int64(0)), a.scale))
		}
		return func(k int) ll.Value { return pointers[k] }
	}
	if i.Op == ir.Add && i.Flags&ir.NoWrap != 0 && sameInEachLane(i.Args[1]) {
		a.base, i = g.at(a, g.rampOf(i.Args[1]).first), i.Args[0]
	}
	signed := true
	if (i.Op == ir.ZExt || i.Op == ir.SExt) && !i.Args[0].Type.IsMask() {
		signed, i = i.Op == ir.SExt, i.Args[0]
	}
	return func(k int) ll.Value { return g.at(a, g.Resize(g.Extract(g.value(i), ll.Int32(k)), 64, signed)) }
}

func (g *vectors) loadEach(t ll.Type, pointer func(k int) ll.Value) ll.Value {
	return g.Build(t, func(k int) ll.Value { return g.Load(ll.Elem(t), pointer(k), elemSize(t)) })
}

// roomAt returns the number of bytes that are known to exist at p.
func roomAt(p *ir.Value) int64 {
	if global, ok := p.Aux.(*ir.Global); ok && p.Op == ir.Addr {
		return global.Size
	}
	if p.Op == ir.Slot {
		return p.Int
	}
	if p.Op == ir.Index && p.Args[1].Op == ir.Const && p.Args[1].Int*p.Int >= 0 {
		return roomAt(p.Args[0]) - p.Args[1].Int*p.Int
	}
	return 0
}

// slowGatherers are the processors for which LLVM turns a gather into a branch for each lane.
var slowGatherers = []string{"haswell", "broadwell", "znver1", "znver2", "znver3"}

// inHardware reports whether a gather or scatter is to be one instruction for each register of lanes of the given width.
func (g *vectors) inHardware(v *ir.Value, a addresses, width int) bool {
	t := v.Accessed()
	switch {
	case v.Mask().IsTrue() && a.base != nil && isRamp(a.source, maxRampDepth):
		return false
	case v.Mask().IsTrue() && !g.Target.Has("avx512f"): // Loads that need no test are faster on all but the latest of Intel's cores.
		return false
	case t.Lanes < 4 || t.Lanes != ll.CeilPow2(t.Lanes):
		return false
	case v.Op == ir.Scatter:
		return g.Target.HasScatter(width) && !g.Opt.DisableScatters
	}
	return g.Target.HasGather(width) && !g.Opt.DisableGathers &&
		(g.Target.Has("avx512f") || !slices.Contains(slowGatherers, g.Target.TuneCPU))
}

func (g *vectors) gather(v *ir.Value) ll.Value {
	t, a, m := g.memoryType(v.Type), g.addressesOf(v.Args[0]), v.Mask()
	byLane := func() ll.Value { return g.loadEach(t, g.lanePointers(v, a)) }
	switch size := elemSize(t); {
	case g.inHardware(v, a, ll.ElemBits(t)):
		return g.hardwareGather(t, a, m)
	case size < dword && !m.IsTrue() && a.scale == size && ll.ElemBits(a.index.Type()) == 32 && g.inHardware(v, a, 32):
		// A word that stands for a pair of bytes may lie across two dwords.
		return g.If(g.NonZero(g.Keep(g.Raw(a.base), size-1)), byLane, func() ll.Value { return g.gatherWithinDwords(t, a, m) })
	}
	return byLane()
}

func (g *vectors) hardwareGather(t ll.Type, a addresses, m *ir.Value) ll.Value {
	pointers := g.at(a, a.index)
	name := ll.Overload("llvm.masked.gather", t, pointers.Type())
	return g.Intrinsic(name, t, pointers, ll.Int32(int(elemSize(t))), g.guard(m, t), ll.Zero(t))
}

// gatherWithinDwords gathers bytes or words by way of the aligned dwords that hold them, which lie in the same pages.
func (g *vectors) gatherWithinDwords(t ll.Type, a addresses, m *ir.Value) ll.Value {
	base, perDword := g.Raw(a.base), dword/a.scale
	log := bits.TrailingZeros64(uint64(perDword))
	skipped := g.Splat(g.Zext(g.Shr(g.Keep(base, dword-1), 2-log), ll.I32), ll.Lanes(t))
	within := g.Add(g.Keep(a.index, perDword-1), skipped) // apart from the rest of the index, so that nothing overflows
	aligned := addresses{base: g.Cast(g.Keep(base, -dword), ll.Ptr), index: g.Add(g.Sar(a.index, log), g.Shr(within, log)), scale: dword}
	dwords := g.hardwareGather(a.index.Type(), aligned, m)
	return g.Zext(g.ShrBy(dwords, g.Shl(g.Keep(within, perDword-1), 5-log)), t)
}

func (g *vectors) scatter(v *ir.Value, x ll.Value) {
	t, a := x.Type(), g.addressesOf(v.Args[0])
	if !g.inHardware(v, a, ll.ElemBits(t)) {
		pointer := g.lanePointers(v, a)
		for k := range ll.Lanes(t) {
			g.Store(pointer(k), g.Extract(x, ll.Int32(k)), elemSize(t))
		}
		return
	}
	pointers := g.at(a, a.index)
	name := ll.Overload("llvm.masked.scatter", t, pointers.Type())
	g.Intrinsic(name, ll.Void, x, pointers, ll.Int32(int(elemSize(t))), g.guard(v.Mask(), t))
}
