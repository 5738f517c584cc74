package emit

import (
	"fmt"
	"math/bits"

	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// packsRegisters reports whether the target can pack the lanes of a t in a register, and then access only so many.
func (g *vectors) packsRegisters(t ll.Type) bool {
	return g.Target.Has("avx2") && ll.ElemBits(t) >= 32 || g.Target.Has("avx512vbmi2")
}

// packedStore writes the active lanes of x one after another, and nothing more.
func (g *vectors) packedStore(v *ir.Value, x ll.Value) {
	t := x.Type()
	lanes := g.registerLanes(t)
	switch {
	case g.packsRegisters(t) && g.Target.Has("avx512f"):
		g.eachPackedRegister(v, lanes, func(r packedRegister) {
			packed := g.Generic("llvm.x86.avx512.mask.compress", g.Slice(x, r.from, lanes), ll.Zero(g.register(t)), r.on)
			g.maskedStore(r.p, packed, g.prefixPart(r.count, 0, g.register(t)))
		})
	case g.packsRegisters(t) || ll.ElemBits(t) == 32 && g.permuterFor(t, t).apply != nil:
		lanes = min(lanes, g.permuterFor(t, t).register/ll.ElemBits(t))
		g.eachPackedRegister(v, lanes, func(r packedRegister) { g.storeEnds(r, g.Slice(x, r.from, lanes)) })
	default:
		g.eachPackedLane(v, func(k int, p ll.Value) { g.Store(p, g.Extract(x, ll.Int32(k)), elemSize(t)) })
	}
}

// storeEnds packs a register without a masked store, which some targets lack and AMD's processors are slow at.
// Two stores of w elements, which may overlap, cover any count from w to 2w. So the first active lanes go to
// the lower half of the register and the last to the upper half, and each w that the count reaches stores
// them, from the smallest up.
func (g *vectors) storeEnds(r packedRegister, x ll.Value) {
	size, half := elemSize(x.Type()), r.lanes/2
	ends := g.arrange("ends", x, r.on, func(active []int) []int {
		lanes := make([]int, r.lanes)
		copy(lanes[:half], active)
		if n := len(active); n > 0 {
			w := min(1<<(bits.Len(uint(n))-1), half)
			copy(lanes[half:], active[n-w:])
		}
		return lanes
	})
	// As floats, the parts go to memory straight from their vector register.
	part := func(from, w int) ll.Value {
		run := g.Slice(ends, from, w)
		if float, ok := map[int]ll.Type{32: ll.F32, 64: ll.F64}[ll.Bits(run.Type())]; ok {
			return g.Extract(g.Regroup(ends, float), ll.Int32(from/w))
		}
		return run
	}
	for w := 1; w <= half; w *= 2 {
		bytes := int64(w) * size
		p := g.Select(g.Compare(enum.IPredUGE, r.count, ll.Int32(w)), r.p, g.Offset(g.scratchRoom(), int64(half)*size))
		g.Store(p, part(0, w), size)
		if w > 1 || w == half {
			g.Store(g.Offset(g.Index(p, g.Zext(r.count, ll.I64), size), -bytes), part(half, w), size)
		}
	}
}

// arrange permutes a register by the row of a table that a mask picks. Given the numbers
// of the active lanes, sources returns the lane of x that each lane of the result takes.
func (g *vectors) arrange(name string, x, on ll.Value, sources func(active []int) []int) ll.Value {
	t := x.Type()
	p := g.permuterFor(t, t)
	lanes, each, row := ll.Lanes(t), ll.ElemBits(t)/p.unit, p.register/p.unit
	table := g.out.Table(fmt.Sprint(name, ".", lanes, "x", ll.ElemBits(t)), func() []byte {
		rows := make([]byte, row<<lanes)
		for mask := range 1 << lanes {
			for to, from := range sources(setBits(mask)) {
				for i := range each {
					rows[mask*row+to*each+i] = byte(from*each + i)
				}
			}
		}
		return rows
	})
	picks := g.Load(ll.Vector(ll.I8, row), g.Index(table, g.Zext(g.signBits(on), ll.I64), int64(row)), int64(row))
	moved := p.apply(g.Regroup(x, ll.Int(p.unit)), g.Resize(picks, p.unit, false))
	return g.Cast(g.Slice(moved, 0, lanes*each), t)
}

// setBits returns the number of each bit that is set in a mask.
func setBits(mask int) []int {
	var list []int
	for ; mask != 0; mask &= mask - 1 {
		list = append(list, bits.TrailingZeros(uint(mask)))
	}
	return list
}

// packedLoad reads an element for each active lane, and nothing more.
func (g *vectors) packedLoad(v *ir.Value) ll.Value {
	t := g.memoryType(v.Type)
	if !g.packsRegisters(t) {
		x := ll.Undef(t)
		g.eachPackedLane(v, func(k int, p ll.Value) { x = g.Insert(x, ll.Int32(k), g.Load(ll.Elem(t), p, 1)) })
		return x
	}
	var parts []ll.Value
	g.eachPackedRegister(v, g.registerLanes(t), func(r packedRegister) {
		register := ll.Vector(ll.Elem(t), r.lanes)
		packed := g.maskedLoad(register, r.p, g.prefixPart(r.count, 0, register))
		parts = append(parts, g.expand(packed, r.on))
	})
	return g.Slice(g.Concat(parts...), 0, ll.Lanes(t))
}

// eachPackedLane gives the address of each lane's element, which is scratch for an inactive one.
func (g *vectors) eachPackedLane(v *ir.Value, access func(k int, p ll.Value)) {
	t, p, active := v.Accessed(), g.value(v.Args[0]), g.laneBits(v.Mask())
	for k := range t.Lanes {
		on := g.isOn(active, k)
		access(k, g.orScratch(on, p))
		p = g.Index(p, g.Zext(on, ll.I64), t.Elem.Size())
	}
}

// A packedRegister is one register's part in a packed access.
type packedRegister struct {
	from, lanes int
	on          ll.Value // its part of the mask
	count       ll.Value // how many lanes of that are on
	p           ll.Value // the address of their elements
}

func (g *vectors) eachPackedRegister(v *ir.Value, lanes int, access func(packedRegister)) {
	t, p := g.memoryType(v.Accessed()), g.value(v.Args[0])
	active := g.Pad(g.mask(v.Mask(), g.maskBitsFor(ll.ElemBits(t))), (ll.Lanes(t)+lanes-1)/lanes*lanes)
	for from := 0; from < ll.Lanes(t); from += lanes {
		on := g.resizeMask(g.Slice(active, from, lanes), 1)
		count := g.Zext(g.Generic("llvm.ctpop", g.Zext(g.signBits(on), ll.Int(max(lanes, 32)))), ll.I32)
		access(packedRegister{from, lanes, on, count, p})
		p = g.Index(p, g.Zext(count, ll.I64), elemSize(t))
	}
}

// expand moves the first lanes of a register to its active ones.
func (g *vectors) expand(x, on ll.Value) ll.Value {
	if g.Target.Has("avx512f") {
		return g.Generic("llvm.x86.avx512.mask.expand", x, ll.Zero(x.Type()), on)
	}
	return g.arrange("expand", x, on, func(active []int) []int {
		lanes := make([]int, ll.Lanes(x.Type()))
		for packed, lane := range active {
			lanes[lane] = packed
		}
		return lanes
	})
}
