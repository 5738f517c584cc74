package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
	"github.com/goispc/goispc/targets"
)

// The most operations that a loop is unrolled into.
const (
	maxUnrolled          = 160
	maxUnrolledToPromote = 1200 // if its counter indexes a small local array, which may then live in registers
	maxUnrolledOnRequest = 20000
)

// maxTestedTrips is the most copies of a loop whose count is not known.
const maxTestedTrips = 4

// unrollFully replaces a loop of a few known iterations with copies of its body.
//
//	loop (i = 0) { f(i); repeat i+1 < 3 }   =>   f(0); f(1); f(2)
//
// A loop over a small local array has no more iterations than that has elements, and keeps its tests.
// On request it also takes a foreach, and a loop that some lanes may leave sooner.
func unrollFully(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		trips, exact, ok := c.tripsToUnroll(v)
		switch {
		case !ok:
			b.Keep(v)
			return
		case v.Op == ir.Foreach:
			v.ReplaceResults(eachGang(b, v, trips))
		default:
			v.ReplaceResults(replaceLoop(b, v, func(b *ir.Builder, u copier) []*ir.Value {
				if exact {
					return u.run(b, v.Args, trips).done
				}
				return u.tested(b, u.copy(b, v.Args), trips-1).done
			}))
		}
		c.did(v, "unrolled fully", "unrolled fully, %d times", trips)
		changed = true
	})
	return changed
}

// tripsToUnroll returns the number of copies, and whether the loop is sure to need them all.
func (c *context) tripsToUnroll(loop *ir.Value) (trips int64, exact, ok bool) {
	if wish := wishOf(loop); wish == ir.UnrollFully || wish > ir.UnrollNever {
		trips, ok = mostTrips(loop)
		return trips, false, ok && (wish == ir.UnrollFully || trips <= int64(wish)) && !c.goesToWaves(loop) &&
			trips*int64(loop.Body().Size()) <= maxUnrolledOnRequest
	}
	if loop.Op != ir.Loop || loop.Aux != nil || c.Opt.Level < 2 || c.goesToWaves(loop) {
		return 0, false, false
	}
	size := int64(loop.Body().Size() - 3)
	counted, ok := analysis.CountedLoop(loop)
	if !ok { // It may halve a stride, or visit the lanes of a full mask.
		if last := loop.Body().Last(); last.Op == ir.Repeat && !last.Args[0].Type.Varying() && 2*size <= maxUnrolled {
			trips, ok = mostTrips(loop)
		}
		return trips, false, ok && trips*max(size, 1) <= maxUnrolled
	}
	if trips, ok = counted.Trips(); !ok {
		trips, ok = tripsWithinSlot(loop, counted)
		return trips, false, ok && c.Checks == nil && trips <= maxTestedTrips && trips*size <= maxUnrolled
	}
	return trips, true, trips <= maxUnrolledToPromote &&
		(trips*size <= maxUnrolled || trips*size <= maxUnrolledToPromote && indexesSmallSlot(loop, counted.Param))
}

// tripsWithinSlot returns the most iterations that a loop can run before it leaves a local array.
func tripsWithinSlot(loop *ir.Value, counted analysis.Counted) (trips int64, ok bool) {
	first, known := counted.First.Constant()
	if !known || slices.ContainsFunc(loop.Body().Values, mayNotFinish) {
		return 0, false
	}
	for _, v := range loop.Body().Values {
		if v.Op != ir.Load && v.Op != ir.Store || !v.Mask().IsTrue() && !guardedBy(v, v.Mask()) {
			continue
		}
		a := analysis.Ranges{}.AddressOf(v.Args[0])
		scale := a.Scale(counted.Param)
		room := a.Base.Int - v.Accessed().Elem.Size() - a.Offset - first*scale // only one lane need be on
		if step := scale * counted.Step; a.Base.Op == ir.Slot && len(a.Terms) == 1 && step > 0 && room >= 0 && (!ok || room/step < trips) {
			trips, ok = room/step+1, true
		}
	}
	return trips, ok
}

// wishOf returns what a pragma asks of v, or 0.
func wishOf(v *ir.Value) ir.Unroll {
	wish, _ := v.Aux.(ir.Unroll)
	return wish
}

// goesToWaves reports whether a GPU may share the iterations of the loop among many waves.
func (c *context) goesToWaves(loop *ir.Value) bool {
	return c.Target.Arch == targets.AMDGPU && holdsForeach(loop)
}

// indexesSmallSlot reports whether the counter alone picks elements of a local array of a few vectors.
func indexesSmallSlot(loop, counter *ir.Value) (indexes bool) {
	const maxElements = 16
	ranges := analysis.Ranges{}
	loop.Walk(func(v *ir.Value) {
		if v.Op != ir.Load && v.Op != ir.Store || indexes {
			return
		}
		a := ranges.AddressOf(v.Args[0])
		indexes = a.Base.Op == ir.Slot && a.Scale(counter) != 0 && a.Base.Int <= maxElements*v.Accessed().Size()
	})
	return indexes
}

// eachGang emits the gangs of a foreach with constant bounds, and returns its results.
func eachGang(b *ir.Builder, foreach *ir.Value, gangs int64) []*ir.Value {
	e, _ := expand(b, foreach, b.I64(0))
	carried := foreach.Args[2:]
	for g := range gangs {
		first := b.I64(foreach.Args[0].Int + g*int64(e.lanes))
		carried = e.gang(b, e.index(b, first, 0), e.firstLanes(b, e.left(b, first)), carried)
	}
	return carried
}
