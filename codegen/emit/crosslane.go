package emit

import (
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// crossLane returns the value of an operation that looks across lanes, but not at memory.
func (g *vectors) crossLane(v *ir.Value) ll.Value {
	switch x := v.Args[0]; v.Op {
	case ir.Any:
		return g.any(x)
	case ir.All:
		return g.all(x)
	case ir.Bits:
		return g.Zext(g.signBits(g.ownMask(x)), ll.I64)
	case ir.Extract:
		return g.uniform(g.Extract(g.readable(x), g.laneNumber(v.Args[1], x)), v.Type)
	case ir.Insert:
		return g.insert(v)
	case ir.Permute:
		return g.permute(g.movable(x), g.value(v.Args[1]))
	case ir.Shuffle:
		return g.shuffle(v)
	case ir.PartialSum:
		return g.partialSum(v)
	case ir.ScanAdd, ir.ScanAnd, ir.ScanOr:
		return g.scan(v)
	default:
		return g.uniform(g.reduce(v), v.Type)
	}
}

// movable returns v with lanes that instructions can move about: those of a mask have at least a byte.
func (g *vectors) movable(v *ir.Value) ll.Value {
	if v.Type.IsMask() {
		return g.mask(v, max(g.masks.bits(v), 8))
	}
	return g.value(v)
}

// readable is movable for a vector whose lanes go to scalar registers, which LLVM might fill from a mask register instead.
func (g *vectors) readable(v *ir.Value) ll.Value {
	ofMask := func(a *ir.Value) bool { return a.Type.IsMask() }
	if g.losesMasks() && (ofMask(v) || slices.ContainsFunc(v.Args, ofMask) && v.Op.Has(ir.Lanewise)) {
		return g.hide(g.movable(v), false)
	}
	return g.movable(v)
}

// uniform converts one movable lane to a t.
func (g *vectors) uniform(lane ll.Value, t ir.Type) ll.Value {
	if t.Elem == ir.Bool {
		return g.NonZero(lane)
	}
	return g.Cast(lane, g.typeOf(t))
}

// laneNumber returns k modulo the lanes of x.
func (g *vectors) laneNumber(k, x *ir.Value) ll.Value {
	if n, ok := k.Constant(); ok {
		return ll.Int32(int(uint32(n)) % x.Type.Lanes)
	}
	return g.modulo(g.value(k), x.Type.Lanes)
}

// insert blends where the lane is not a constant, which is quicker than a trip through memory.
func (g *vectors) insert(v *ir.Value) ll.Value {
	x, k, y, lanes := g.movable(v.Args[0]), g.laneNumber(v.Args[1], v), g.value(v.Args[2]), v.Type.Lanes
	if v.Type.IsMask() {
		y = g.Sext(y, ll.Elem(x.Type()))
	}
	y = g.Cast(y, ll.Elem(x.Type()))
	if ll.IsConstant(k) || lanes > 256 {
		return g.Insert(x, k, y)
	}
	numbers := ll.AsInt(x.Type())
	chosen := g.Compare(enum.IPredEQ, ll.Iota(numbers), g.Splat(g.Zext(k, ll.Elem(numbers)), lanes))
	return g.Select(chosen, g.Splat(y, lanes), x)
}
