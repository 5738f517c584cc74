package emit

import (
	"slices"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// x86 multiplies pairs of 16-bit integers and adds their products in one instruction,
// which LLVM finds only if the pairs already lie side by side:
//
//	add (mul a, b), (mul c, d)   =>   pmaddwd (interleave a, c), (interleave b, d)

// multipliesPairs reports whether v is such a sum.
func (g *vectors) multipliesPairs(v *ir.Value) bool {
	isProduct := func(x *ir.Value) bool { return x.Op == ir.Mul && fitsWord(x.Args[0]) && fitsWord(x.Args[1]) }
	return v.Op == ir.Add && v.Type.Elem == ir.I32 && v.Type.Lanes >= 4 && g.Target.Arch == targets.X86 &&
		isProduct(v.Args[0]) && isProduct(v.Args[1])
}

// fitsWord reports whether every lane of v is within the range of a signed 16-bit integer.
func fitsWord(v *ir.Value) bool {
	switch v.Op {
	case ir.Splat:
		return fitsWord(v.Args[0])
	case ir.SExt:
		return v.Args[0].Type.Elem == ir.I8 || v.Args[0].Type.Elem == ir.I16
	case ir.ZExt:
		return v.Args[0].Type.Elem == ir.I8
	case ir.Shr:
		return fitsWord(v.Args[0]) && sameInEachLane(v.Args[1]) && everyLane(v.Args[1], func(n int64) bool { return 0 <= n && n < 16 })
	case ir.Add, ir.Sub:
		return !slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return !isByte(a, ir.ZExt) && !isByte(a, ir.SExt) })
	}
	return everyLane(v, func(n int64) bool { return n == int64(int16(n)) })
}

// words returns a value for which fitsWord holds, in lanes of 16 bits.
func (g *vectors) words(v *ir.Value) ll.Value {
	switch v.Op {
	case ir.Splat:
		return g.Splat(g.words(v.Args[0]), v.Type.Lanes)
	case ir.Const:
		return g.literal(v, ll.Vector(ll.I16, v.Type.Lanes))
	case ir.Shr:
		return g.Sar(g.words(v.Args[0]), int(v.Args[1].Int))
	case ir.Add, ir.Sub:
		return g.ring(v.Op, []ll.Value{g.words(v.Args[0]), g.words(v.Args[1])})
	}
	return g.Resize(g.value(v.Args[0]), 16, v.Op == ir.SExt)
}

// multiplyPairs returns such a sum, with lane(k) of it at place k.
func (g *vectors) multiplyPairs(v *ir.Value, lane func(k int) int) ll.Value {
	// With the factors that vary on one side, the other side is the same in every iteration.
	factors := func(product *ir.Value) (x, y ll.Value) {
		a, b := product.Args[0], product.Args[1]
		if a.Op == ir.Const || a.Op == ir.Splat {
			a, b = b, a
		}
		return g.words(a), g.words(b)
	}
	a, b := factors(v.Args[0])
	c, d := factors(v.Args[1])
	n := g.registerLanes(g.typeOf(v.Type))
	return g.Slice(g.multiplyAdjacent(g.interleave(a, c, n, lane), g.interleave(b, d, n, lane)), 0, v.Type.Lanes)
}

// interleave returns lane(0) of x and of y, then lane(1) of each, and so on. It takes n pairs at a time.
func (g *vectors) interleave(x, y ll.Value, n int, lane func(k int) int) ll.Value {
	lanes := ll.Lanes(x.Type())
	var parts []ll.Value
	for from := 0; from < lanes; from += n {
		parts = append(parts, g.Shuffle(x, y, 2*n, func(k int) int { return min(lane(from+k/2), lanes-1) + k%2*lanes }))
	}
	return g.Concat(parts...)
}
