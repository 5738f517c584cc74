package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A widening gives a foreach enough lanes for its narrowest data to fill a register.
//
//	foreach (i: i32x8) { x: i8x8 = ... }   =>   foreach (i: i32x32) { x: i8x32 = ... }
//
// Lane k of the wide body does what lane k mod W of a gang would. Nothing in the body may
// see the width: no cross-lane operation, no uniform effect, and no carried value but an
// accumulator.
type widening struct {
	loop         *ir.Value
	lanes        int // 0 to leave it as it is
	least        int // the length of a range below which the wide tail would do more work than plain gangs
	accumulators []ir.Op
	counts       []bool    // the accumulator counts lanes, and only its total matters
	sums         []ir.Elem // the type in which the accumulator's terms may change lanes, or Void
}

// maxWideRegisters is the most registers that one widened value may fill.
const maxWideRegisters = 4

// planWidening plans for loop, which is a copy of the foreach that the facts are about.
func (c *context) planWidening(loop, foreach *ir.Value, facts *loopFacts) widening {
	w := widening{loop: loop}
	width := loop.Body().Params[0].Type.Lanes
	narrowest, widest, regular := laneSizes(loop, facts.memory)
	lanes := min(c.Target.RegisterBits/narrowest, maxWideRegisters*c.Target.RegisterBits/widest)
	if narrowest >= 32 || lanes <= width || !regular || loop.Flags&(ir.Whole|ir.Unlikely) != 0 || c.Opt.DisableNarrowing || c.Opt.DisableWidening {
		return w
	}
	if !c.Target.HasMaskedMemory(narrowest) && conditionalLoads(loop) > maxConditionalLoads {
		return w
	}
	if v := seesWidth(loop); v != nil {
		c.missed(foreach, "", "keeps %d lanes for its narrow data, because of its %s", width, describe(v))
		return w
	}
	if !idlesPastEnd(loop) {
		c.missed(foreach, "", "keeps %d lanes for its narrow data, because the lanes past its end have work to do", width)
		return w
	}
	for i, result := range foreach.Results {
		op, ok := analysis.Accumulator(facts.uses, facts.flow, foreach, i)
		if !ok {
			return w
		}
		next := foreach.Body().Last().Args[i]
		counts := analysis.Increment(next) == foreach.Body().Params[2+i] && next.Args[0].Type.Varying() &&
			next.Args[1].Flags&ir.NoWrap != 0 && analysis.OnlySummed(facts.uses, result)
		w.accumulators, w.counts = append(w.accumulators, op), append(w.counts, counts)
		w.sums = append(w.sums, regrouping(facts.uses, foreach, i))
	}
	if w.lanes = lanes; lanes*widest > c.Target.RegisterBits && !c.Target.HasMaskedMemory(narrowest) {
		w.least = min(lanes, 2*width)
	}
	return w
}

// laneSizes returns the bits of the narrowest element that the loop accesses and of the
// widest that it computes, and whether all its accesses will be vector ones.
func laneSizes(loop *ir.Value, memory *analysis.Memory) (narrowest, widest int, regular bool) {
	narrowest, widest, regular = 64, 8, true
	walkLiving(loop, func(v *ir.Value) {
		if v.Op == ir.Gather || v.Op == ir.Scatter {
			stride, ok := gangStride(memory.Address(v))
			size := v.Accessed().Elem.Size()
			regular = regular && ok && stride != 0 && max(stride, -stride) <= 4*size
			narrowest = min(narrowest, 8*int(size))
		}
		if v.Type.Varying() && v.Type.Elem != ir.Ptr {
			widest = max(widest, v.Type.Elem.Bits())
		}
	})
	return narrowest, widest, regular
}

// maxConditionalLoads is the most of them in a body that is widened, where no instruction does them.
const maxConditionalLoads = 2

// conditionalLoads counts the gathers of narrow data that some lanes of a foreach skip.
func conditionalLoads(foreach *ir.Value) (n int) {
	foreach.Walk(func(v *ir.Value) {
		if v.Op == ir.Gather && v.Type.Elem.Bits() < 32 && v.Mask() != foreach.Body().Params[1] {
			n++
		}
	})
	return n
}

// seesWidth returns an operation in the loop that would notice more lanes, or nil.
func seesWidth(loop *ir.Value) (found *ir.Value) {
	j := newJam(loop, loop.Body().Params...)
	walkLiving(loop, func(v *ir.Value) {
		failure := v.Flags&ir.Unlikely != 0 && v.Op.Has(ir.Holder) && v.Body().Last().Op == ir.Unreachable
		switch {
		case v == loop, failure, v.Op.Has(ir.Terminator):
		case v.Op.Has(ir.Holder):
			if v.Op == ir.Foreach || !j.merges(v) {
				found = v
			}
		case v.Op == ir.Call, !analysis.IsLanewise(v) && (v.Op != ir.Load || v.Type.Varying()):
			found = v
		}
	})
	if found == nil && !j.possible() {
		return loop
	}
	return found
}

// idlesPastEnd reports whether a gang that is wholly out of range would change nothing. The wide tail has such gangs.
func idlesPastEnd(foreach *ir.Value) bool {
	params := foreach.Body().Params
	for i, next := range foreach.Body().Last().Args {
		if !analysis.SameIfIdle(next, params[2+i], params[1]) {
			return false
		}
	}
	return newJam(foreach, params...).idles(foreach, params[1])
}

// emit appends the loop, and returns what stands for its original results.
func (w widening) emit(b *ir.Builder) []*ir.Value {
	loop, body := w.loop, w.loop.Body()
	if w.lanes == 0 {
		return moving(loop)(b)
	}
	width, first := body.Params[0].Type.Lanes, slices.Clone(loop.Args[2:])
	w.retype(b)
	for i, op := range w.accumulators {
		switch {
		case w.counts[i]:
			w.countLanes(b, i)
		case w.sums[i] != ir.Void:
			w.sumPartly(b, i, first[i])
		default:
			rest := identity(op, first[i], b.Func())
			loop.Args[2+i] = b.Shuffle(first[i], rest, w.lanes, func(k int) int { return min(k, width+k%width) })
		}
	}
	b.Keep(loop)
	results := make([]*ir.Value, len(first))
	for i, op := range w.accumulators {
		results[i] = loop.Results[i]
		total := w.counts[i]
		if !total && w.sums[i] > first[i].Type.Elem {
			results[i], total = b.Op(ir.ReduceAdd, results[i]), true
		}
		if total {
			// Share the count evenly, so that no lane overflows sooner than it would have.
			shares := b.Op(ir.Add, b.Spread(results[i], width), b.Func().Iota(ir.I64.Vector(width), 1))
			shares = b.Resize(ir.ZExt, b.OpConst(ir.UShr, shares, int64(log2(width))), first[i].Type.Elem)
			results[i] = b.Op(ir.Add, first[i], shares)
			continue
		}
		for x := results[i]; x.Type.Lanes > width; x = results[i] {
			half := x.Type.Lanes / 2
			results[i] = b.Op(op, b.Shuffle(x, x, half, func(k int) int { return k }), b.Shuffle(x, x, half, func(k int) int { return half + k }))
		}
	}
	return results
}

// retype gives every vector in the loop the new lanes. One from outside is repeated to fill them.
func (w widening) retype(b *ir.Builder) {
	repeated := map[*ir.Value]*ir.Value{}
	widen := func(values ...*ir.Value) {
		for _, v := range values {
			if v.Type.Varying() {
				v.Type.Lanes = w.lanes
			}
		}
	}
	w.loop.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			if v == w.loop || !a.Type.Varying() || a.Inside(w.loop) {
				continue
			}
			if repeated[a] == nil {
				repeated[a] = w.repeat(b, a)
			}
			v.Args[i] = repeated[a]
		}
		widen(v)
		widen(v.Results...)
		for _, r := range v.Regions {
			widen(r.Params...)
		}
	})
}

func (w widening) repeat(b *ir.Builder, x *ir.Value) *ir.Value {
	if scalar := scalarOf(b.Func(), x); scalar != nil {
		return b.Spread(scalar, w.lanes)
	}
	if x.Op == ir.Undef {
		return b.Func().Undef(x.Type.Elem.Vector(w.lanes))
	}
	return b.Shuffle(x, x, w.lanes, func(k int) int { return k % x.Type.Lanes })
}

// countLanes makes carried value number n a uniform count of the lanes in which it would have gone up.
func (w widening) countLanes(b *ir.Builder, n int) {
	loop, body := w.loop, w.loop.Body()
	yield, old, count := body.Last(), body.Params[2+n], ir.I64.Uniform()
	body.Params[2+n], loop.Results[n], loop.Args[2+n] = old.Retyped(count), loop.Results[n].Retyped(count), b.I64(0)
	old.ReplaceWith(b.Func().Undef(old.Type))
	body.Values = body.Values[:len(body.Values)-1]
	b = b.In(body)
	yield.Args[n] = b.Op(ir.Add, body.Params[2+n], b.Op(ir.PopCount, b.Op(ir.Bits, yield.Args[n].Args[0])))
	b.Keep(yield)
}

// term returns t, and m or nil, if next is carried + t, in all lanes or in those of m.
func term(carried, next *ir.Value) (t, m *ir.Value) {
	if next.Op == ir.Select && next.Args[2] == carried && next.Args[0].Type.Varying() {
		next, m = next.Args[1], next.Args[0]
	}
	if next.Op != ir.Add || !slices.Contains(next.Args, carried) {
		return nil, nil
	}
	return next.Args[1-slices.Index(next.Args, carried)], m
}

// regrouping returns a type in which the terms of an accumulator of i32s may go to any lane, or Void.
// If only the low bits of the total are used, that is its own. If the total is widened first, no
// lane may overflow, which 64 bits ensure for unsigned bytes and their distances.
func regrouping(uses analysis.Uses, foreach *ir.Value, n int) ir.Elem {
	result, next := foreach.Results[n], foreach.Body().Last().Args[n]
	t, m := term(foreach.Body().Params[2+n], next)
	if t == nil || result.Type.Elem != ir.I32 {
		return ir.Void
	}
	if m != nil {
		next = next.Args[1]
	}
	summed, extended := analysis.Summed(uses, result)
	isByte := func(v *ir.Value) bool { return v.Op == ir.ZExt && v.Args[0].Type.Elem == ir.I8 }
	small := isByte(t) || t.Op == ir.Abs && t.Args[0].Op == ir.Sub && isByte(t.Args[0].Args[0]) && isByte(t.Args[0].Args[1])
	switch {
	case summed && !extended:
		return ir.I32
	case summed && small && next.Flags&ir.NoWrap != 0 && foreach.Args[2+n].Is(0):
		return ir.I64
	}
	return ir.Void
}

// sumPartly makes carried value number n, which starts as first, one register's worth of partial sums.
func (w widening) sumPartly(b *ir.Builder, n int, first *ir.Value) {
	loop, body, sums := w.loop, w.loop.Body(), first.Type
	if w.sums[n] != sums.Elem {
		sums = w.sums[n].Vector(sums.Lanes / 2)
		first = b.Func().Const(sums, 0)
	}
	yield, old := body.Last(), body.Params[2+n]
	t, m := term(old, yield.Args[n])
	body.Params[2+n], loop.Results[n], loop.Args[2+n] = old.Retyped(sums), loop.Results[n].Retyped(sums), first
	old.ReplaceWith(b.Func().Undef(old.Type))
	body.Values = body.Values[:len(body.Values)-1]
	b = b.In(body)
	if m != nil {
		t = b.Op(ir.Select, m, t, b.Func().Const(t.Type, 0))
	}
	yield.Args[n] = b.Op(ir.Add, body.Params[2+n], b.Emit(ir.PartialSum, sums, b.Convert(ir.ZExt, t, sums.Elem)))
	b.Keep(yield)
}
