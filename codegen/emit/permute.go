package emit

import (
	"fmt"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/targets"
)

// A permuter is an instruction that looks up each lane of a register in a small table.
type permuter struct {
	unit     int // the width of the lanes that it moves
	capacity int // the width of the largest table
	register int // the width of its indices and its result
	// apply takes a table of a power of two units, and indices that are all within it.
	apply func(table, indices ll.Value) ll.Value
}

// maxPermuteParts is the number of permutes and blends above which loading each lane is quicker.
const maxPermuteParts = 4

// permute returns, for each lane of k, that lane of table.
func (g *vectors) permute(table, k ll.Value) ll.Value {
	t, entries := ll.With(k.Type(), ll.Elem(table.Type())), ll.Lanes(table.Type())
	k = g.modulo(k, entries)
	table = g.Raw(g.Repeat(table, ll.CeilPow2(entries)))
	p := g.permuterFor(table.Type(), t)
	if p.apply == nil || ll.Bits(table.Type()) > p.capacity*maxPermuteParts*max(32/ll.ElemBits(t), 1) {
		copied := g.spill(table)
		return g.loadEach(t, func(lane int) ll.Value { return g.Index(copied, g.Extract(k, ll.Int32(lane)), elemSize(t)) })
	}
	k = g.Resize(k, ll.ElemBits(t), false)
	return g.Cast(g.Chunks(k, p.register/ll.ElemBits(t), func(part ll.Value) ll.Value { return g.lookUp(p, table, part) }), t)
}

// lookUp permutes one register. A table that is too large for the instruction is taken by halves.
func (g *vectors) lookUp(p permuter, table, k ll.Value) ll.Value {
	t, entries := k.Type(), ll.Lanes(table.Type())
	if ll.Bits(table.Type()) > p.capacity {
		half := entries / 2
		within := g.Keep(k, int64(half-1))
		low, high := g.lookUp(p, g.Slice(table, 0, half), within), g.lookUp(p, g.Slice(table, half, half), within)
		return g.Select(g.NonZero(g.Keep(k, int64(half))), high, low)
	}
	// A lane of several units needs an index for each: n*k, n*k + 1 and so on.
	if n := ll.ElemBits(t) / p.unit; n > 1 {
		var steps int64
		for i := range n {
			steps |= int64(i) << (i * p.unit)
		}
		first := g.Regroup(g.Mul(k, ll.Like(k, int64(n))), ll.Int(p.unit))
		spread := g.Pick(first, ll.Lanes(first.Type()), func(i int) int { return i / n * n })
		k = g.Or(g.Cast(spread, t), ll.Like(k, steps))
	}
	unit := ll.Int(p.unit)
	return g.Cast(p.apply(g.Regroup(table, unit), g.Regroup(k, unit)), t)
}

// permuterFor returns the best instruction that makes a result from a table, if there is any.
func (g *vectors) permuterFor(table, result ll.Type) permuter {
	t, bits := g.Target, ll.ElemBits(result)
	register := g.registerLanes(result) * bits
	switch {
	case bits == 8 && ll.Lanes(table) > 256:
		return permuter{}
	case t.Arch == targets.AArch64:
		return permuter{8, 512, 128, g.tableLookup}
	case t.Has("avx512bw") && (bits > 8 || t.Has("avx512vbmi")):
		register = max(register, min(ll.Bits(table)/2, t.RegisterBits))
		return permuter{bits, 2 * register, register, g.permuteTwo}
	case t.Has("avx2") && bits >= 32:
		return permuter{32, 256, 256, g.permuteDwords}
	case t.Has("avx2"):
		return permuter{8, 128, register, g.shuffleBytes}
	case t.Has("ssse3"):
		return permuter{8, 128, 128, g.shuffleBytes}
	}
	return permuter{}
}

func (g *vectors) tableLookup(table, indices ll.Value) ll.Value {
	const bytes = 16
	var args []ll.Value
	for from := 0; from < ll.Lanes(table.Type()); from += bytes {
		args = append(args, g.Slice(table, from, bytes))
	}
	t := indices.Type()
	return g.Intrinsic(ll.Overload(fmt.Sprint("llvm.aarch64.neon.tbl", len(args)), t), t, append(args, indices)...)
}

func (g *vectors) permuteTwo(table, indices ll.Value) ll.Value {
	t := indices.Type()
	lanes, bits := ll.Lanes(t), ll.ElemBits(t)
	if ll.Lanes(table.Type()) <= lanes && (bits < 32 || ll.Bits(t) == 512) {
		unit := map[int]string{8: "qi", 16: "hi", 32: "si", 64: "di"}[bits]
		return g.Intrinsic(fmt.Sprintf("llvm.x86.avx512.permvar.%s.%d", unit, ll.Bits(t)), t, g.Slice(table, 0, lanes), indices)
	}
	unit := map[int]string{8: "qi", 16: "hi", 32: "d", 64: "q"}[bits]
	name := fmt.Sprintf("llvm.x86.avx512.vpermi2var.%s.%d", unit, ll.Bits(t))
	return g.Intrinsic(name, t, g.Slice(table, 0, lanes), indices, g.Slice(table, lanes, lanes))
}

func (g *vectors) permuteDwords(table, indices ll.Value) ll.Value {
	return g.Intrinsic("llvm.x86.avx2.permd", indices.Type(), g.Slice(table, 0, 8), indices)
}

// shuffleBytes needs the table in each 128 bits of the register.
func (g *vectors) shuffleBytes(table, indices ll.Value) ll.Value {
	t := indices.Type()
	name := map[int]string{128: "ssse3.pshuf.b.128", 256: "avx2.pshuf.b", 512: "avx512.pshuf.b.512"}[ll.Bits(t)]
	// Hidden, since LLVM 22 can combine shuffles of a constant table by constant indices for ever.
	return g.Intrinsic("llvm.x86."+name, t, g.hide(g.Repeat(table, ll.Lanes(t)), false), indices)
}
