package passes

import (
	"cmp"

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

// unrollFully replaces a loop of a few known iterations with copies of its body.
//
//	loop (i = 0) { f(i); repeat i+1 < 3 }   =>   f(0); f(1); f(2)
//
// On request it also takes a foreach, and a loop that some lanes may leave sooner.
func unrollFully(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		trips, ok := c.tripsToUnroll(v)
		switch {
		case !ok:
			b.Keep(v)
			return
		case v.Op == ir.Foreach:
			v.ReplaceResults(eachGang(b, v, trips))
		default:
			v.ReplaceResults(replaceLoop(b, v, func(b *ir.Builder, u copier) []*ir.Value {
				if v.Aux == nil { // Its count is exact.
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

func (c *context) tripsToUnroll(loop *ir.Value) (trips int64, ok bool) {
	if wish := wishOf(loop); wish == ir.UnrollFully || wish > ir.UnrollNever {
		trips, ok = mostTrips(loop)
		return trips, ok && (wish == ir.UnrollFully || trips <= int64(wish)) && !c.goesToWaves(loop) &&
			trips*int64(loop.Body().Size()) <= maxUnrolledOnRequest
	}
	if loop.Op != ir.Loop || loop.Aux != nil || c.Opt.Level < 2 {
		return 0, false
	}
	counted, ok := analysis.CountedLoop(loop)
	if ok {
		trips, ok = counted.Trips()
	} else {
		trips, ok = simulateTrips(loop)
	}
	if !ok || trips > maxUnrolledToPromote || c.goesToWaves(loop) {
		return 0, false
	}
	size := trips * int64(loop.Body().Size()-3)
	return trips, size <= maxUnrolled || size <= maxUnrolledToPromote && counted.Param != nil && indexesSmallSlot(loop, counted.Param)
}

// simulateTrips counts the iterations of a loop that is steered by constants alone, as one
// that halves a stride or visits the lanes of a full mask is, by running that part of it.
func simulateTrips(loop *ir.Value) (trips int64, ok bool) {
	const most = 64
	body := loop.Body()
	if body.Last().Op != ir.Repeat || body.Last().Args[0].Type.Varying() || len(body.Values) > maxUnrolled/2 {
		return 0, false
	}
	known := ir.Cloner{}.Bind(body.Params, loop.Args)
	for trips = 1; trips <= most; trips++ {
		for _, v := range body.Values {
			if v.Op.Has(ir.Lanewise) && !v.Type.Varying() {
				folded := *v
				folded.Args = known.LookupAll(body.Func, v.Args)
				known[v] = cmp.Or(fold(body.Func, &folded), v)
			}
		}
		again := known.Lookup(body.Func, body.Last().Args[0])
		if again.Op != ir.Const || again.Is(0) {
			return trips, again.Is(0)
		}
		known.Bind(body.Params, known.LookupAll(body.Func, body.Last().Next()))
	}
	return 0, false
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
