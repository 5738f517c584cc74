package emit

import (
	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

var integerReductions = map[ir.Op]string{
	ir.Add: "add", ir.And: "and", ir.Or: "or", ir.Min: "smin", ir.Max: "smax", ir.UMin: "umin", ir.UMax: "umax",
}

// A runningSum is a by-product of a scan of integers, which has their total in its last lane.
type runningSum struct {
	value ll.Value
	scan  *ir.Value
}

// reduce combines all the lanes of a vector, in a tree.
func (g *vectors) reduce(v *ir.Value) ll.Value {
	op, t, x := v.Op.Combines(), v.Args[0].Type, g.readable(v.Args[0])
	if sum, ok := g.sums[v.Args[0]]; ok && op == ir.Add && visible(sum.scan, v) {
		return g.Extract(sum.value, ll.Int32(t.Lanes-1))
	}
	if sum := g.sumBytes(v); sum != nil {
		return sum
	}
	if !t.Elem.IsFloat() {
		return g.Intrinsic(ll.Overload("llvm.vector.reduce."+integerReductions[op], x.Type()), ll.Elem(x.Type()), x)
	}
	combine := func(x, y ll.Value) ll.Value { return g.arithmetic(op, t.Elem, x, y) }
	x = g.Fold(x, 2, combine)
	total := g.Extract(x, ll.Int32(0))
	for k := 1; k < ll.Lanes(x.Type()); k++ {
		total = combine(total, g.Extract(x, ll.Int32(k)))
	}
	return total
}

// sumBytes returns a sum of extended bytes, which x86 finds as their distance from zero, or nil.
func (g *vectors) sumBytes(v *ir.Value) ll.Value {
	x := v.Args[0]
	if v.Op != ir.ReduceAdd || g.Target.Arch != targets.X86 || !isByte(x, ir.SExt) && !isByte(x, ir.ZExt) {
		return nil
	}
	const bias = 128
	bytes, excess := g.value(x.Args[0]), 0
	if x.Op == ir.SExt {
		bytes, excess = g.Xor(bytes, ll.Like(bytes, bias)), bias*x.Type.Lanes
	}
	sums := g.Slice(g.distances(bytes, ll.Zero(bytes.Type())), 0, (x.Type.Lanes+7)/8)
	total := g.Intrinsic(ll.Overload("llvm.vector.reduce.add", sums.Type()), ll.I64, sums)
	return g.Zext(g.Sub(total, ll.Int64(int64(excess))), g.typeOf(v.Type))
}

// visible reports whether an operation that has been emitted is visible from a later one.
func visible(earlier, later *ir.Value) bool {
	r := later.Region()
	for r != nil && r != earlier.Region() {
		r = r.Outer()
	}
	return r != nil
}

// scan combines, in each lane, the lanes below it.
func (g *vectors) scan(v *ir.Value) ll.Value {
	op, e, x := v.Op.Combines(), v.Type.Elem, g.movable(v.Args[0])
	neutral := ll.Like(x, 0)
	if op == ir.And {
		neutral = ll.Like(x, -1)
	}
	if g.Target.Has("avx512f") { // or LLVM shifts zeros in with vexpand, which is slow
		neutral = g.hide(neutral, false)
	}
	if op == ir.Add && e.IsInt() {
		sum := g.accumulate(op, e, x, neutral)
		g.sums[v.Args[0]] = runningSum{sum, v}
		return g.Sub(sum, x)
	}
	if e.Bits() == 64 && !g.Target.Has("avx512f") {
		return g.butterflyScan(op, e, x, neutral)
	}
	lanes := v.Type.Lanes
	return g.accumulate(op, e, g.Shuffle(neutral, x, lanes, func(k int) int { return lanes + k - 1 }), neutral)
}

// butterflyScan suits wide lanes, as it never shifts a whole vector by one. Neighbouring blocks,
// which double in size, exchange their totals, and the upper one takes in what it gets.
func (g *vectors) butterflyScan(op ir.Op, e ir.Elem, totals, neutral ll.Value) ll.Value {
	lanes, below := ll.Lanes(totals.Type()), neutral
	for by := 1; by < lanes; by *= 2 {
		lower := g.Shuffle(totals, neutral, lanes, func(k int) int {
			if k&by == 0 {
				return lanes + k
			}
			return k - by
		})
		if by > 1 {
			lower = g.arithmetic(op, e, lower, below)
		}
		below = lower
		totals = g.arithmetic(op, e, totals, g.Pick(totals, lanes, func(k int) int { return min(k^by, lanes-1) }))
	}
	return below
}

// accumulate combines each lane with those below it. Each step doubles the number that a
// lane has taken in: first by shifts, within the segments that those are cheap in, and
// then by giving the last lane of each even block to all of the block after it.
func (g *vectors) accumulate(op ir.Op, e ir.Elem, x, neutral ll.Value) ll.Value {
	lanes, segment := ll.Lanes(x.Type()), 128/ll.ElemBits(x.Type())
	if g.Target.Has("avx512f") && e.Bits() >= 32 {
		segment = g.registerLanes(x.Type())
	}
	for by := 1; by < lanes; by *= 2 {
		x = g.arithmetic(op, e, x, g.Shuffle(x, neutral, lanes, func(k int) int {
			switch {
			case by < segment && k%segment >= by:
				return k - by
			case by >= segment && k&by != 0:
				return k/by*by - 1
			}
			return lanes + k
		}))
	}
	return x
}
