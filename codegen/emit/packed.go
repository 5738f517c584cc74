package emit

import (
	"encoding/binary"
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
	switch t := x.Type(); {
	case g.packsRegisters(t):
		g.eachPackedRegister(v, g.registerLanes(t), func(r packedRegister) {
			g.maskedStore(r.p, g.rearrange("compress", g.Slice(x, r.from, r.lanes), r.on), g.prefixPart(r.count, 0, ll.Vector(ll.Elem(t), r.lanes)))
		})
	case ll.ElemBits(t) == 32 && g.permuterFor(t, t).apply != nil:
		g.eachPackedRegister(v, 4, func(r packedRegister) { g.storeFour(r, g.Slice(x, r.from, 4)) })
	default:
		g.eachPackedLane(v, func(k int, p ll.Value) { g.Store(p, g.Extract(x, ll.Int32(k)), elemSize(t)) })
	}
}

// storeFour packs four lanes of 32 bits without a masked store. A table brings the first two active
// lanes and the last two into place, and three stores, which may overlap, cover any count.
func (g *vectors) storeFour(r packedRegister, x ll.Value) {
	const lanes, size, row = 4, 4, 16
	table := g.out.Table("ends", func() []byte {
		var rows []byte
		for mask := range 1 << lanes {
			active := append(setBits(mask), 0, 0)
			n := max(len(active)-2, 2)
			for _, lane := range []int{active[0], active[1], active[n-2], active[n-1]} {
				rows = binary.LittleEndian.AppendUint32(rows, uint32(0x03020100+0x01010101*size*lane))
			}
		}
		return rows
	})
	picks := g.Load(ll.Vector(ll.I8, row), g.Index(table, g.Zext(g.signBits(r.on), ll.I64), row), row)
	ends := g.permuterFor(x.Type(), picks.Type()).apply(g.Regroup(x, ll.I8), picks)
	g.Store(g.orScratch(g.NonZero(r.count), r.p), g.Extract(g.Regroup(ends, ll.F32), ll.Int32(0)), size)

	p := g.Select(g.Compare(enum.IPredUGT, r.count, ll.Int32(1)), r.p, g.Offset(g.scratchRoom(), 2*size))
	pairs := g.Regroup(ends, ll.F64)
	g.Store(p, g.Extract(pairs, ll.Int32(0)), size)
	g.Store(g.Offset(g.Index(p, g.Zext(r.count, ll.I64), size), -2*size), g.Extract(pairs, ll.Int32(1)), size)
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
		parts = append(parts, g.rearrange("expand", packed, r.on))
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

// rearrange moves the active lanes of a register to its start ("compress"), or back ("expand").
func (g *vectors) rearrange(how string, x, on ll.Value) ll.Value {
	t := x.Type()
	if g.Target.Has("avx512f") {
		return g.Generic("llvm.x86.avx512.mask."+how, x, ll.Zero(t), on)
	}
	const dwords = 8
	lanes, each := ll.Lanes(t), ll.ElemBits(t)/32
	table := g.out.Table(fmt.Sprint(how, ".", lanes, "x", ll.ElemBits(t)), func() []byte {
		rows := make([]byte, dwords<<lanes)
		for mask := range 1 << lanes {
			for packed, lane := range setBits(mask) {
				to, from := packed, lane
				if how == "expand" {
					to, from = lane, packed
				}
				for i := range each {
					rows[mask*dwords+to*each+i] = byte(from*each + i)
				}
			}
		}
		return rows
	})
	row := g.Load(ll.Vector(ll.I8, dwords), g.Index(table, g.Zext(g.signBits(on), ll.I64), dwords), dwords)
	moved := g.permuteDwords(g.Regroup(x, ll.I32), g.Resize(row, 32, false))
	return g.Cast(g.Slice(moved, 0, lanes*each), t)
}
