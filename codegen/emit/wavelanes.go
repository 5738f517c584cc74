package emit

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// An operand can come from another lane of its row for free, by one of these patterns (DPP).
const (
	rowLanes       = 16
	swapNeighbours = 0b10_11_00_01
	swapPairs      = 0b01_00_11_10
	shiftRow       = 0x110 // plus the distance, towards higher lanes
	mirrorRow      = 0x140
	mirrorHalfRow  = 0x141
)

func (g *wavefront) ballotType() ll.Type { return ll.Int(g.Target.Width) }

// ballot returns the integer that has a bit for each lane of m.
func (g *wavefront) ballot(m ll.Value) ll.Value {
	return g.Intrinsic(ll.Overload("llvm.amdgcn.ballot", g.ballotType()), g.ballotType(), m)
}

func (g *wavefront) any(m *ir.Value) ll.Value { return g.NonZero(g.ballot(g.value(m))) }

func (g *wavefront) crossLane(v *ir.Value) ll.Value {
	args := g.args(v)
	x := args[0]
	combine := func(x, y ll.Value) ll.Value { return g.arithmetic(v.Op.Combines(), v.Type.Elem, x, y) }
	switch v.Op {
	case ir.Any:
		return g.any(v.Args[0])
	case ir.All:
		return g.Not(g.NonZero(g.ballot(g.Not(x))))
	case ir.Bits:
		return g.Zext(g.ballot(x), ll.I64)
	case ir.Extract:
		return g.Cast(g.read(x, g.laneNumber(args[1])), g.typeOf(v.Type))
	case ir.Insert:
		return g.Select(g.Compare(enum.IPredEQ, g.lane, g.laneNumber(args[1])), g.Cast(args[2], x.Type()), x)
	case ir.Permute:
		return g.permute(x, args[1])
	case ir.Shuffle:
		picks := v.Aux.(ir.Lanes)
		k := g.constant(ll.I32, func(k int) int64 { return max(picks[k], 0) })
		return g.Select(g.Compare(enum.IPredULT, k, ll.Int32(g.Target.Width)), g.permute(x, k), g.permute(args[1], k))
	case ir.ScanAnd:
		return g.scan(x, ll.Like(x, -1), combine)
	case ir.ScanAdd, ir.ScanOr:
		return g.scan(x, ll.Zero(x.Type()), combine)
	}
	return g.reduce(x, combine)
}

func (g *wavefront) laneNumber(k ll.Value) ll.Value {
	return g.Keep(g.Zext(k, ll.I32), int64(g.Target.Width-1))
}

// byWords applies an operation that moves 32 bits between lanes to values of any one type.
func (g *wavefront) byWords(move func(words ...ll.Value) ll.Value, values ...ll.Value) ll.Value {
	t := values[0].Type()
	word := func(shift int) ll.Value {
		words := make([]ll.Value, len(values))
		for i, x := range values {
			words[i] = g.Zext(g.Shr(g.Raw(x), shift), ll.I32)
		}
		return g.Zext(move(words...), ll.AsInt(t))
	}
	moved := word(0)
	if ll.ElemBits(t) == 64 {
		moved = g.Or(moved, g.Shl(word(32), 32))
	}
	return g.Cast(moved, t)
}

// read returns the x of lane k, for a uniform k.
func (g *wavefront) read(x, k ll.Value) ll.Value {
	return g.byWords(func(w ...ll.Value) ll.Value { return g.Generic("llvm.amdgcn.readlane", w[0], k) }, x)
}

// first returns the x of the first lane.
func (g *wavefront) first(x ll.Value) ll.Value {
	return g.byWords(func(w ...ll.Value) ll.Value { return g.Generic("llvm.amdgcn.readfirstlane", w[0]) }, x)
}

func (g *wavefront) permute(x, k ll.Value) ll.Value {
	address := g.Shl(g.laneNumber(k), 2)
	return g.byWords(func(w ...ll.Value) ll.Value { return g.Intrinsic("llvm.amdgcn.ds.bpermute", ll.I32, address, w[0]) }, x)
}

// inRow returns the x of the lane that a pattern picks, or otherwise where that lies outside the row.
func (g *wavefront) inRow(pattern int, x, otherwise ll.Value) ll.Value {
	all := ll.Int32(0xf) // rows, and banks
	return g.byWords(func(w ...ll.Value) ll.Value {
		return g.Generic("llvm.amdgcn.update.dpp", w[1], w[0], ll.Int32(pattern), all, all, ll.Const(ll.I1, 0))
	}, x, otherwise)
}

func (g *wavefront) reduce(x ll.Value, combine func(x, y ll.Value) ll.Value) ll.Value {
	for _, pattern := range []int{swapNeighbours, swapPairs, mirrorHalfRow, mirrorRow} {
		x = combine(x, g.inRow(pattern, x, ll.Zero(x.Type())))
	}
	total := g.read(x, ll.Int32(0))
	for start := rowLanes; start < g.Target.Width; start += rowLanes {
		total = combine(total, g.read(x, ll.Int32(start)))
	}
	return total
}

// scan combines the lanes below each lane: those of its own row, and then the totals of the earlier rows.
func (g *wavefront) scan(x, identity ll.Value, combine func(x, y ll.Value) ll.Value) ll.Value {
	for distance := 1; distance < rowLanes; distance *= 2 {
		x = combine(g.inRow(shiftRow+distance, x, identity), x)
	}
	total, earlier := identity, identity
	for start := rowLanes; start < g.Target.Width; start += rowLanes {
		total = combine(total, g.read(x, ll.Int32(start-1)))
		earlier = g.Select(g.Compare(enum.IPredUGE, g.lane, ll.Int32(start)), total, earlier)
	}
	return combine(earlier, g.inRow(shiftRow+1, x, identity))
}

// rank returns the number of lanes of m below each lane.
func (g *wavefront) rank(m ll.Value) ll.Value {
	bits := g.ballot(m)
	below := g.Intrinsic("llvm.amdgcn.mbcnt.lo", ll.I32, g.Zext(bits, ll.I32), ll.Int32(0))
	if g.Target.Width == 64 {
		below = g.Intrinsic("llvm.amdgcn.mbcnt.hi", ll.I32, g.Zext(g.Shr(bits, 32), ll.I32), below)
	}
	return below
}
