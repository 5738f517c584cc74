package passes

import (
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
func unrollFully(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		trips, ok := c.tripsToUnroll(v)
		if !ok {
			b.Keep(v)
			return
		}
		block := b.Block(ir.TypesOf(v.Results), func(b *ir.Builder) []*ir.Value {
			carried, done := v.Args, v.Args
			for range trips {
				args := ir.Cloner{v: b.Region.Owner}.Contents(b, v.Body(), carried...)
				carried, done = args[1:1+len(carried)], args[1+len(carried):]
			}
			return done
		})
		v.ReplaceResults(block.Results)
		c.did(v, "unrolled fully", "unrolled fully, %d times", trips)
		changed = true
	})
	return changed
}

func (c *context) tripsToUnroll(loop *ir.Value) (trips int64, ok bool) {
	if loop.Op != ir.Loop {
		return 0, false
	}
	counted, ok := analysis.CountedLoop(loop)
	if !ok {
		return 0, false
	}
	if trips, ok = counted.Trips(); !ok || trips > maxUnrolledOnRequest {
		return 0, false
	}
	limit := int64(maxUnrolled)
	switch wish, _ := loop.Aux.(ir.Unroll); {
	case wish == ir.UnrollFully, int64(wish) >= trips:
		limit = maxUnrolledOnRequest
	case wish != 0, c.Opt.Level < 2, c.Target.Arch == targets.AMDGPU && holdsForeach(loop): // its rows may go to many waves
		return 0, false
	case indexesSmallSlot(loop, counted.Param):
		limit = maxUnrolledToPromote
	}
	return trips, trips*int64(loop.Body().Size()-3) <= limit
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
