package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
	"github.com/goispc/goispc/opt/bounds"
)

// serializeLoops runs a divergent loop one lane at a time, if it does little but gather.
// A gather costs as much as a load for each lane, finished lanes included, and the vector
// loop runs as long as its longest lane.
//
//	loop (live, k, sum) { sum += gather p[k], live; ... }
//	=>   for each lane of live { loop (k, sum) { sum += load p[k]; ... } }
//
// The loop must have no effects, so that the order of its lanes does not matter.
func serializeLoops(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		live := c.serialLoop(v)
		if live == nil {
			b.Keep(v)
			return
		}
		v.ReplaceResults(byLanes(b, v, live))
		c.did(v, "loops", "runs one lane at a time, with loads for its gathers")
		changed = true
	})
	return changed
}

// workPerGather is the most other work that a serial loop does for each gather that it saves.
const workPerGather = 4

// serialLoop returns the live lanes of a loop that should be serial, or nil.
func (c *context) serialLoop(loop *ir.Value) (live *ir.Value) {
	if loop.Op != ir.Loop || loop.Body().Last().Op != ir.Repeat || !loop.Body().Last().Args[0].Type.IsMask() {
		return nil
	}
	body := loop.Body()
	last, gathers, work := body.Last(), 0, 0
	i := slices.Index(last.Next(), last.Args[0])
	for _, v := range body.Values[:len(body.Values)-1] {
		switch {
		case i >= 0 && v.Op == ir.Gather && v.Mask() == body.Params[i]:
			gathers++
		case i >= 0 && isLaneCheck(v, body.Params[i]):
			work -= 2 // its comparison and its mask
		case !analysis.IsLanewise(v) || analysis.Traits(v)&(ir.Traps|ir.Reads|ir.Writes) != 0 || v.Op == ir.Call:
			return nil
		default:
			work += min(c.cost(v), choose(v.Type.Elem.IsFloat(), c.cost(v), 1))
		}
	}
	if gathers == 0 || work > workPerGather*gathers+2 || waitsForGather(last.Args[0], loop, map[*ir.Value]bool{}) {
		return nil
	}
	if !newJam(loop, body.Params...).loopIdles(loop, body.Params[i]) {
		return nil
	}
	return body.Params[i]
}

// isLaneCheck reports whether v is a bounds check of live lanes, whose failure looks across them only to choose one.
func isLaneCheck(v, live *ir.Value) bool {
	if v.Op != ir.When || v.Flags&ir.Unlikely == 0 || v.Body().Last().Op != ir.Unreachable || !analysis.Subset(v.Args[0], live) {
		return false
	}
	ok := true
	v.Body().Walk(func(w *ir.Value) {
		fails := w.Op == ir.Call && w.Callee().Name == bounds.Fail
		ok = ok && (fails || w.Op == ir.If || w.Op == ir.ReduceMin || w.Op.Has(ir.Terminator) || analysis.IsLanewise(w))
	})
	return ok
}

// waitsForGather reports whether v depends on a gather in the loop. Such a loop is bound by
// latency, which the lanes of a vector share.
func waitsForGather(v, loop *ir.Value, seen map[*ir.Value]bool) bool {
	if seen[v] || !v.Inside(loop) {
		return false
	}
	seen[v] = true
	if _, next, ok := analysis.Carried(v); ok {
		return waitsForGather(next, loop, seen)
	}
	return v.Op == ir.Gather || slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return waitsForGather(a, loop, seen) })
}

// byLanes emits the serial form of the loop, and returns its results. Vectors pass through memory.
func byLanes(b *ir.Builder, loop, live *ir.Value) (results []*ir.Value) {
	f, body := b.Func(), loop.Body()
	var outside, inputs, outputs []*ir.Value
	loop.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			if a.Type.Varying() && !a.Inside(loop) && !slices.Contains(outside, a) {
				outside = append(outside, a)
			}
		}
	})
	for _, x := range outside {
		inputs = append(inputs, spill(b, x))
	}
	for _, done := range body.Last().Done() {
		outputs = append(outputs, spill(b, loop.Args[slices.Index(body.Last().Next(), done)]))
	}
	first := loop.Args[live.Int]
	fetch := func(b *ir.Builder, lane *ir.Value) (scalars []*ir.Value) {
		for i, x := range outside {
			if scalars = append(scalars, scalarOf(f, x)); scalars[i] == nil {
				scalars[i] = b.Load(x.Type.Scalar(), b.Index(inputs[i], lane, x.Type.Elem.Size()))
			}
		}
		return scalars
	}
	eachLane(b, first, fetch, func(b *ir.Builder, lane *ir.Value, scalars []*ir.Value) {
		cloner := ir.Cloner{}.Bind(outside, scalars)
		cloner[first] = f.True(0)
		serial := cloner.Clone(b, loop)
		dropLanes(serial, serial.Body().Params[live.Int])
		for i, r := range serial.Results {
			b.Store(b.Index(outputs[i], lane, r.Type.Elem.Size()), r)
		}
	})
	for i, r := range loop.Results {
		results = append(results, b.Load(r.Type, outputs[i]))
	}
	return results
}

// spill returns the address of a copy of x.
func spill(b *ir.Builder, x *ir.Value) *ir.Value {
	slot := b.Func().Slot(x.Type.Size(), &ir.Variable{Align: x.Type.Size()})
	b.Store(slot, x)
	return slot
}

// eachLane emits a loop over the lanes of m. It fetches what each needs a turn ahead, so that
// this is at hand when the processor recovers from mispredicting the end of the lane before.
func eachLane(b *ir.Builder, m *ir.Value, fetch func(*ir.Builder, *ir.Value) []*ir.Value, body func(*ir.Builder, *ir.Value, []*ir.Value)) {
	prepare := func(b *ir.Builder, rest *ir.Value) []*ir.Value {
		lane := b.OpConst(ir.And, b.Op(ir.Ctz, rest), int64(m.Type.Lanes-1))
		return append([]*ir.Value{rest, lane}, fetch(b, lane)...)
	}
	b.When(m, nil, func(b *ir.Builder) []*ir.Value {
		b.Loop(prepare(b, b.Op(ir.Bits, m)), func(b *ir.Builder, turn []*ir.Value) (*ir.Value, []*ir.Value) {
			next := prepare(b, b.Op(ir.And, turn[0], b.OpConst(ir.Add, turn[0], -1)))
			body(b, turn[1], turn[2:])
			return b.OpConst(ir.Ne, next[0], 0), next
		})
		return nil
	})
}

// dropLanes makes a loop of lanewise operations uniform. Its one lane is live while it runs.
func dropLanes(loop, live *ir.Value) {
	body := loop.Body()
	values := slices.Concat(body.Params, loop.Results)
	body.Walk(func(v *ir.Value) { values = append(values, v) })
	for _, v := range values {
		v.Type.Lanes = 0
		for i, a := range v.Args {
			if a == live {
				v.Args[i] = body.Func.True(0)
			}
		}
		switch v.Op {
		case ir.Splat, ir.ReduceMin:
			v.ReplaceWith(v.Args[0])
		case ir.When:
			v.Op = ir.If
			(&ir.Builder{Region: v.AddRegion()}).Do(ir.Yield)
		case ir.Gather:
			v.Op, v.Flags = ir.Load, 0
		}
	}
}
