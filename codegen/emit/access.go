package emit

import (
	"slices"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// maxUnrolledLanes is the number of lanes up to which a masked access is spelled out for each.
const maxUnrolledLanes = 8

// access emits a varying load or store of any kind.
func (g *vectors) access(v *ir.Value) {
	var x ll.Value
	if v.Op.Has(ir.Writes) {
		x = g.toMemory(v.Args[1])
	}
	switch packed := v.Op.Has(ir.CrossLane); {
	case v.Mask().Is(0) || v.Mask().Op == ir.Undef:
		x = ll.Zero(g.memoryType(v.Accessed()))
	case g.Opt.DisableHandlePseudoMemoryOps && !packed && (v.Op.Has(ir.Lanewise) || x != nil && !v.Mask().IsTrue()):
		x = g.pseudoAccess(v, x)
	case v.Op == ir.Gather:
		x = g.gather(v)
	case v.Op == ir.Scatter:
		g.scatter(v, x)
	case v.Op == ir.PackedLoad:
		x = g.packedLoad(v)
	case v.Op == ir.PackedStore:
		g.packedStore(v, x)
	case x == nil:
		x = g.load(v)
	default:
		g.store(v, x)
	}
	if v.Op.Has(ir.Reads) {
		g.set(v, g.fromMemory(x, v.Type))
	}
}

// pseudoAccess calls a function that stands for the access, under ispc's name for it.
func (g *vectors) pseudoAccess(v *ir.Value, x ll.Value) ll.Value {
	t := g.memoryType(v.Accessed())
	p, m, elem := g.value(v.Args[0]), g.outgoing(v.Mask()), ll.Elem(t).String()
	switch v.Op {
	case ir.Gather:
		return g.Intrinsic("__pseudo_gather64_"+elem, t, p, m)
	case ir.Scatter:
		return g.Intrinsic("__pseudo_scatter64_"+elem, ll.Void, p, x, m)
	}
	return g.Intrinsic("__pseudo_masked_store_"+elem, ll.Void, p, x, m)
}

// load reads consecutive elements. It reads none before the first active lane or after the last.
func (g *vectors) load(v *ir.Value) ll.Value {
	t, p, m := g.memoryType(v.Type), g.value(v.Args[0]), v.Mask()
	n, native := g.registerLanes(t), g.Target.HasMaskedMemory(ll.ElemBits(t))
	switch count := g.prefix(m); {
	case m.IsTrue():
		if ll.Lanes(t) > min(n, g.segmentLanes(t)) && g.Target.Arch == targets.X86 { // in case it is shuffled
			g.loaded[v] = g.loadSpan(t, p, m, min(n, g.segmentLanes(t)))
		}
		return g.loadWhole(v)
	case m.Op == ir.Const:
		g.loaded[v] = g.loadSpan(t, p, m, n)
	case g.Opt.FastMaskedVload && !native:
		// Volatile, or LLVM would draw conclusions from a load that is larger than its object.
		load := g.Load(t, p, elemSize(t))
		load.Volatile = true
		return load
	case native:
		register := g.register(t)
		g.loaded[v] = g.eachRegister(t, func(from int) ll.Value {
			return g.maskedLoad(register, g.Offset(p, int64(from)*elemSize(t)), g.guardPart(m, from, register))
		})
	case count != nil:
		if g.loaded[v] == nil {
			g.loadTogether(v, span{t, count})
		}
	default:
		return g.If(g.all(m), func() ll.Value { return g.loadWhole(v) }, func() ll.Value { return g.loadSome(t, p, m) })
	}
	return g.Slice(g.Concat(g.loaded[v]...), 0, ll.Lanes(t))
}

// loadSome reads the lanes of m without an instruction for that.
func (g *vectors) loadSome(t ll.Type, p ll.Value, m *ir.Value) ll.Value {
	bits := g.laneBits(m)
	if ll.Lanes(t) > maxUnrolledLanes {
		return g.loadThroughCopy(t, p, bits)
	}
	return g.loadEach(t, func(k int) ll.Value { return g.elementOrScratch(t, p, bits, k) })
}

// store writes consecutive elements, for the active lanes alone.
func (g *vectors) store(v *ir.Value, x ll.Value) {
	t, p, m := x.Type(), g.value(v.Args[0]), v.Mask()
	n, native := g.registerLanes(t), g.Target.HasMaskedMemory(ll.ElemBits(t))
	parts := func() []ll.Value {
		return g.eachRegister(t, func(from int) ll.Value { return g.storedLanes(v, x, from, n) })
	}
	some := func() ll.Value {
		if !native {
			g.storeSome(p, x, m)
			return nil
		}
		for i, part := range parts() {
			g.maskedStore(g.Offset(p, int64(i*n)*elemSize(t)), part, g.guardPart(m, i*n, part.Type()))
		}
		return nil
	}
	switch count := g.prefix(m); {
	case m.IsTrue() && (v.Args[1].Op != ir.Shuffle || v.Op == ir.StreamStore || g.Target.Arch != targets.X86):
		g.storeWhole(v, x)
	case m.Op == ir.Const && (!g.Target.HasMaskRegisters() || !native || len(runs(m)) <= (ll.Lanes(t)+n-1)/n):
		g.storeRuns(v, x)
	case count != nil && (!native || ll.Lanes(t) > n):
		g.storePrefix(span{t, count}, p, parts())
	case native && (g.Target.HasMaskRegisters() || count != nil || !fromIndices(m, maxRampDepth)):
		some()
	default:
		g.If(g.all(m), func() ll.Value { g.storeWhole(v, x); return nil }, some)
	}
}

// fromIndices reports whether v is made of uniform values and constants alone. Such a mask marks the edges of a range, and is mostly full.
func fromIndices(v *ir.Value, depth int) bool {
	return !v.Type.Varying() || v.Op == ir.Const || depth > 0 && v.Op.Has(ir.Lanewise) && !v.Op.Has(ir.Masked) &&
		!slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return !fromIndices(a, depth-1) })
}

// storedLanes returns some lanes of x, which is what v stores, straight from their origins if it is a shuffle.
func (g *vectors) storedLanes(v *ir.Value, x ll.Value, from, n int) ll.Value {
	if data := v.Args[1]; data.Op == ir.Shuffle && !data.Type.IsMask() {
		return g.Cast(g.lanesOf(data, from, n), ll.Vector(ll.Elem(x.Type()), n))
	}
	return g.Slice(x, from, n)
}

// storeSome writes the lanes of m without an instruction for that.
func (g *vectors) storeSome(p, x ll.Value, m *ir.Value) {
	t, bits := x.Type(), g.laneBits(m)
	size := elemSize(t)
	if ll.Lanes(t) <= maxUnrolledLanes {
		for k := range ll.Lanes(t) {
			g.Store(g.elementOrScratch(t, p, bits, k), g.Extract(x, ll.Int32(k)), size)
		}
		return
	}
	copied := g.spill(x)
	g.forEachBit(bits, func(k ll.Value) {
		g.Store(g.Index(p, k, size), g.Load(ll.Elem(t), g.Index(copied, k, size), size), size)
	})
}

// elementOrScratch returns the address of lane k of the t at p, if its bit is set.
func (g *vectors) elementOrScratch(t ll.Type, p, bits ll.Value, k int) ll.Value {
	return g.Offset(g.orScratch(g.isOn(bits, k), p), int64(k)*elemSize(t))
}

func elemSize(t ll.Type) int64 { return int64(ll.ElemBits(t) / 8) }

// guard returns m as the i1s that govern an instruction on a t.
func (g *vectors) guard(m *ir.Value, t ll.Type) ll.Value {
	return g.resizeMask(g.mask(m, g.maskBitsFor(ll.ElemBits(t))), 1)
}

// guardPart is guard for the register that starts at a given lane. Lanes past the end of m are off.
func (g *vectors) guardPart(m *ir.Value, from int, register ll.Type) ll.Value {
	n, bits := ll.Lanes(register), g.maskBitsFor(ll.ElemBits(register))
	within := func(k int) bool { return from+k < m.Type.Lanes }
	constant := func(on func(k int) bool) ll.Value {
		return ll.ConstLanes(g.maskType(n, bits), func(k int) int64 {
			if on(k) {
				return -1
			}
			return 0
		})
	}
	switch count := g.prefix(m); {
	case n == m.Type.Lanes:
		return g.guard(m, register)
	case count != nil:
		return g.prefixPart(count, from, register)
	case m.Op == ir.Const:
		return g.resizeMask(constant(func(k int) bool { return within(k) && m.Lane(from+k) != 0 }), 1)
	case m.Op == ir.Shuffle:
		picks := m.Aux.(ir.Lanes)
		on := g.Shuffle(g.mask(m.Args[0], bits), g.mask(m.Args[1], bits), n, func(k int) int { return max(int(picks[min(from+k, len(picks)-1)]), 0) })
		return g.resizeMask(g.And(on, constant(within)), 1)
	}
	on := g.mask(m, bits)
	return g.resizeMask(g.Shuffle(on, ll.Zero(on.Type()), n, func(k int) int { return min(from+k, m.Type.Lanes) }), 1)
}

// prefixPart returns the guard of the register that starts at a given lane, when the first count lanes are on.
func (g *vectors) prefixPart(count ll.Value, from int, register ll.Type) ll.Value {
	return g.resizeMask(g.prefixMask(count, from, ll.Lanes(register), g.maskBitsFor(ll.ElemBits(register))), 1)
}

// maskedLoad and maskedStore use the target's instructions on one register.
func (g *vectors) maskedLoad(t ll.Type, p, on ll.Value) ll.Value {
	return g.Intrinsic(ll.Overload("llvm.masked.load", t, ll.Ptr), t, p, ll.Int32(1), on, ll.Zero(t))
}

func (g *vectors) maskedStore(p, x, on ll.Value) {
	g.Intrinsic(ll.Overload("llvm.masked.store", x.Type(), ll.Ptr), ll.Void, x, p, ll.Int32(1), on)
}

func (g *vectors) wholeRegisters(t ll.Type) ll.Type {
	n := g.registerLanes(t)
	return ll.Vector(ll.Elem(t), (ll.Lanes(t)+n-1)/n*n)
}

// orScratch returns p if on is true, and otherwise the scratch room.
func (g *vectors) orScratch(on, p ll.Value) ll.Value { return g.Toss(on, p, g.scratchRoom()) }

// scratchRoom returns the address of some bytes that mean nothing.
func (g *vectors) scratchRoom() ll.Value {
	if g.scratch == nil {
		g.scratch = g.In(g.Func.Blocks[0], func() ll.Value {
			// Were LLVM to see the slot, it would turn each choice of address back into a branch.
			return g.Asm("", "=r,0", false, ll.Ptr, g.Slot(scratchSize, 16))
		})
	}
	return g.scratch
}

const scratchSize = 8 * maxUnrolledLanes

// spill returns the address of a copy of x.
func (g *vectors) spill(x ll.Value) ll.Value {
	slot := g.Slot(int64(ll.Bits(x.Type())/8), 16)
	g.Store(slot, x, 16)
	return slot
}

// forEachBit runs body on the number of each bit that is set, from the lowest.
func (g *vectors) forEachBit(bits ll.Value, body func(k ll.Value)) {
	g.When(g.NonZero(bits), nil, func() []ll.Value {
		g.Loop(bits, func(left ll.Value) (ll.Value, ll.Value) {
			body(g.firstOn(left))
			left = g.And(left, g.Sub(left, ll.Like(left, 1)))
			return left, g.NonZero(left)
		})
		return nil
	})
}

// runs returns the start and the end of each run of active lanes in a constant mask.
func runs(m *ir.Value) [][2]int {
	var list [][2]int
	for k := range m.Type.Lanes {
		switch {
		case m.Lane(k) == 0:
		case k > 0 && m.Lane(k-1) != 0:
			list[len(list)-1][1]++
		default:
			list = append(list, [2]int{k, k + 1})
		}
	}
	return list
}

// loadSpan loads under a constant mask: everything from the first active lane to the last, in parts of n lanes.
func (g *vectors) loadSpan(t ll.Type, p ll.Value, m *ir.Value, n int) []ll.Value {
	active, size := runs(m), elemSize(t)
	first, end := active[0][0], active[len(active)-1][1]
	// Each part is one load of a power of two lanes, or two that overlap.
	var parts []ll.Value
	for from := 0; from < ll.Lanes(t); from += n {
		lo, hi := max(from, first), min(from+n, end)
		if lo >= hi {
			parts = append(parts, ll.Zero(ll.Vector(ll.Elem(t), n)))
			continue
		}
		piece := min(ll.CeilPow2(end-first+1)/2, n)
		read := func(at int) (ll.Value, int) {
			at = max(min(at, end-piece), first)
			return g.Load(ll.Vector(ll.Elem(t), piece), g.Offset(p, int64(at)*size), size), at
		}
		x, xAt := read(lo)
		if hi-lo == n {
			parts = append(parts, x)
			continue
		}
		y, yAt := read(hi - piece)
		parts = append(parts, g.Shuffle(x, y, n, func(k int) int {
			if k = min(max(from+k, lo), hi-1); k < xAt+piece {
				return k - xAt
			}
			return piece + k - yAt
		}))
	}
	return parts
}

// storeRuns stores under a constant mask.
func (g *vectors) storeRuns(v *ir.Value, x ll.Value) {
	p, size, most := g.value(v.Args[0]), elemSize(x.Type()), g.registerLanes(x.Type())
	for _, run := range runs(v.Mask()) {
		for from := run[0]; from < run[1]; {
			n := min(ll.CeilPow2(run[1]-from+1)/2, most)
			g.Store(g.Offset(p, int64(from)*size), g.storedLanes(v, x, from, n), size)
			from += n
		}
	}
}

// loadThroughCopy loads the lanes from the lowest bit that is set to the highest, by
// copying them to the stack in a piece for each bit of their length, without branches.
func (g *vectors) loadThroughCopy(t ll.Type, p, bits ll.Value) ll.Value {
	size, total, register := elemSize(t), int64(ll.Bits(t)/8), int64(g.Target.RegisterBits/8)
	return g.When(g.NonZero(bits), []ll.Value{ll.Zero(t)}, func() []ll.Value {
		copied := g.Slot(total, 16)
		at := g.firstOn(bits)
		count := g.Sub(g.Add(g.lastOn(bits), ll.Int32(1)), at)
		for piece := int64(ll.CeilPow2(ll.Lanes(t)+1) / 2); piece > 0; piece /= 2 {
			taken := g.Keep(count, piece)
			on, from, to := g.NonZero(taken), g.Index(p, at, size), g.Index(copied, at, size)
			for done := int64(0); done < piece*size; done += register {
				x := g.Load(pieceType(min(piece*size, register)), g.orScratch(on, g.Offset(from, done)), 1)
				g.Store(g.orScratch(on, g.Offset(to, done)), x, 1)
			}
			at = g.Add(at, taken)
		}
		return []ll.Value{g.Freeze(g.Load(t, copied, 16))}
	})[0]
}

// pieceType returns the type that moves a power of two bytes best.
func pieceType(bytes int64) ll.Type {
	if bytes <= 8 {
		return ll.Int(int(8 * bytes))
	}
	return ll.Vector(ll.I64, int(bytes/8))
}
