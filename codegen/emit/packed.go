package emit

import (
	"fmt"
	"math/bits"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// packsRegisters reports whether the target can pack the lanes of a t in a register, and then access only so many.
func (g *vectors) packsRegisters(t ll.Type) bool {
	return g.Target.Has("avx2") && ll.ElemBits(t) >= 32 || g.Target.Has("avx512vbmi2")
}

// packedStore writes the active lanes of x one after another, and nothing more.
func (g *vectors) packedStore(v *ir.Value, x ll.Value) {
	if !g.packsRegisters(x.Type()) {
		g.eachPackedLane(v, func(k int, p ll.Value) { g.Store(p, g.Extract(x, ll.Int32(k)), 1) })
		return
	}
	g.eachPackedRegister(v, func(from int, on, p, prefix ll.Value) {
		g.maskedStore(p, g.rearrange("compress", g.Slice(x, from, ll.Lanes(on.Type())), on), prefix)
	})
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
	g.eachPackedRegister(v, func(_ int, on, p, prefix ll.Value) {
		parts = append(parts, g.rearrange("expand", g.maskedLoad(ll.With(on.Type(), ll.Elem(t)), p, prefix), on))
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

// eachPackedRegister gives, for each register of the access, its first lane, its part of
// the mask, the address of its elements, and a mask that is on for as many lanes as there are.
func (g *vectors) eachPackedRegister(v *ir.Value, access func(from int, on, p, prefix ll.Value)) {
	t, p := g.memoryType(v.Accessed()), g.value(v.Args[0])
	n, maskBits := g.registerLanes(t), g.maskBitsFor(ll.ElemBits(t))
	active := g.Pad(g.mask(v.Mask(), maskBits), ll.Lanes(g.wholeRegisters(t)))
	for from := 0; from < ll.Lanes(t); from += n {
		on := g.resizeMask(g.Slice(active, from, n), 1)
		count := g.Zext(g.Generic("llvm.ctpop", g.Zext(g.signBits(on), ll.Int(max(n, 32)))), ll.I32)
		access(from, on, p, g.resizeMask(g.prefixMask(count, n, maskBits), 1))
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
			for dword := range lanes * each {
				lane := dword / each
				packed := bits.OnesCount(uint(mask&(1<<lane-1)))*each + dword%each
				if how == "expand" {
					rows[mask*dwords+dword] = byte(packed)
				} else if mask>>lane&1 != 0 {
					rows[mask*dwords+packed] = byte(dword)
				}
			}
		}
		return rows
	})
	row := g.Load(ll.Vector(ll.I8, dwords), g.Index(table, g.Zext(g.signBits(on), ll.I64), dwords), dwords)
	moved := g.permuteDwords(g.Regroup(x, ll.I32), g.Resize(row, 32, false))
	return g.Cast(g.Slice(moved, 0, lanes*each), t)
}
