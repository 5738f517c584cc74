package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// expandForeach turns each foreach into plain loops over a uniform counter: one that takes
// several gangs at a time, one for the full gangs left over, and a masked tail.
//
//	foreach lo, hi (i, m) { A(i, m) }
//	=>   while 4 gangs remain { A(n, true) A(n+W, true) ... }; while 1 remains { A(n, true) }
//	     if n < hi { A(n, iota < hi-n) }
func expandForeach(c *context, f *ir.Func) bool {
	if !holds(f.Body, ir.Foreach) {
		return false
	}
	facts := c.loopFacts(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Foreach {
			b.Keep(v)
			return
		}
		e := expansion{foreach: v, lanes: v.Body().Params[0].Type.Lanes, hi: v.Args[1]}
		state := append(v.Args[:1:1], v.Args[2:]...)
		if c.Opt.Level < 2 || f.Has(ir.Cold) || c.Opt.DisableMaskAllOnOptimizations || v.Body().Last().Op != ir.Yield ||
			c.total(v.Body()) > choose(v.Flags&ir.Unlikely != 0, maxUnrolledBody, maxSplitBody) {
			v.ReplaceResults(e.masked(b, state)[1:])
			return
		}
		v.ReplaceResults(c.split(b, &e, c.planGangs(v, facts), state)[1:])
	})
	return true
}

// expandShortForeach writes out a foreach of a few known gangs, so that the local arrays
// which it indexes may live in registers.
//
//	foreach 0, 12 (i, m) { A(i, m) }   =>   A(<0, 1, ...>, true); A(<8, 9, ...>, iota < 4)
func expandShortForeach(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Foreach || v.Aux != nil {
			b.Keep(v)
			return
		}
		gangs, known := mostTrips(v)
		if !known || gangs > 1 && (gangs > maxShortGangs || int(gangs)*c.work(v.Body(), memory) > maxUnrolled || holds(v.Body(), ir.Loop)) {
			b.Keep(v)
			return
		}
		v.ReplaceResults(eachGang(b, v, gangs))
		c.did(v, "unrolled fully", "unrolled fully, %d times", gangs)
		changed = true
	})
	return changed
}

// An expansion emits the loops of one foreach. They pass on a state: the next index, then the carried values.
type expansion struct {
	foreach *ir.Value
	lanes   int
	hi      *ir.Value
}

func (c *context) split(b *ir.Builder, e *expansion, plan gangPlan, state []*ir.Value) []*ir.Value {
	foreach := e.foreach
	choice := b.If(b.Op(ir.Lt, state[0], e.hi), func(b *ir.Builder) []*ir.Value {
		if plan.count > 1 {
			state = e.full(b, plan, state)
		}
		state = e.full(b, gangPlan{count: 1, accumulators: make([]ir.Op, len(foreach.Results))}, state)
		if foreach.Flags&ir.Whole != 0 {
			return state
		}
		return b.If(b.Op(ir.Lt, state[0], e.hi), func(b *ir.Builder) []*ir.Value {
			return append(state[:1:1], e.gang(b, e.index(b, state[0], 0), e.tailMask(b, state[0]), state[1:])...)
		}, ir.Yielding(state...)).Results
	}, ir.Yielding(state...))
	switch {
	case plan.test != nil:
		c.did(foreach, "interleaved", "interleaves %d gangs%s", plan.count, choose(plan.test.safe.IsTrue(), "", ", if its arrays do not overlap"))
	case plan.count > 1:
		c.did(foreach, "unrolled", "unrolled by %d", plan.count)
	}
	return choice.Results
}

// index returns the indices of gang number g after first.
func (e *expansion) index(b *ir.Builder, first *ir.Value, g int) *ir.Value {
	offsets := b.Func().ConstLanes(ir.I32.Vector(e.lanes), func(k int) int64 { return int64(g*e.lanes + k) })
	index := b.Op(ir.Add, b.Spread(first, e.lanes), offsets)
	index.Flags = ir.NoWrap
	return index
}

// tailMask returns the lanes in range of the gang that starts at first, in the form that the emitter knows.
func (e *expansion) tailMask(b *ir.Builder, first *ir.Value) *ir.Value {
	return b.Op(ir.Lt, b.Func().Iota(ir.I32.Vector(e.lanes), 1), b.Spread(e.left(b, first), e.lanes))
}

func (e *expansion) left(b *ir.Builder, first *ir.Value) *ir.Value { return b.Op(ir.Sub, e.hi, first) }

// gang emits one copy of the body, and returns the carried values after it.
func (e *expansion) gang(b *ir.Builder, index, mask *ir.Value, carried []*ir.Value) []*ir.Value {
	body, cloner := e.foreach.Body(), ir.Cloner{}
	return b.When(mask, carried, func(b *ir.Builder) []*ir.Value {
		if mask.Op != ir.Const {
			b.Region.Owner.Flags = ir.Entered
		}
		next := cloner.Contents(b, body, append([]*ir.Value{index, mask}, carried...)...)
		if body.Last().Op != ir.Yield {
			cloner.Clone(b, body.Last())
		}
		return next
	}).Results
}

// masked emits one loop in which every gang has a mask.
func (e *expansion) masked(b *ir.Builder, state []*ir.Value) []*ir.Value {
	return b.If(b.Op(ir.Lt, state[0], e.hi), func(b *ir.Builder) []*ir.Value {
		loop := b.Loop(state, func(b *ir.Builder, state []*ir.Value) (*ir.Value, []*ir.Value) {
			left, width := e.left(b, state[0]), b.I32(int64(e.lanes))
			mask := b.Op(ir.Lt, b.Func().Iota(ir.I32.Vector(e.lanes), 1), b.Spread(b.Op(ir.UMin, left, width), e.lanes))
			carried := e.gang(b, e.index(b, state[0], 0), mask, state[1:])
			return b.Op(ir.ULt, width, left), append([]*ir.Value{b.Op(ir.Add, state[0], width)}, carried...)
		})
		loop.Aux = e.foreach.Aux
		return loop.Results
	}, ir.Yielding(state...)).Results
}

// full emits a loop that takes the plan's count of full gangs at a time.
func (e *expansion) full(b *ir.Builder, plan gangPlan, state []*ir.Value) []*ir.Value {
	step := int64(plan.count * e.lanes)
	run := func(b *ir.Builder) []*ir.Value {
		last := b.OpConst(ir.Sub, e.hi, step)
		loop := b.Loop(append(state[:1:1], plan.divide(b, state[1:])...), func(b *ir.Builder, state []*ir.Value) (*ir.Value, []*ir.Value) {
			emit := e.inTurn
			if plan.test != nil {
				emit = e.inLockStep
			}
			carried := emit(b, plan, state)
			next := advance(b, state[0], step)
			return b.Op(ir.Le, next, last), append([]*ir.Value{next}, carried...)
		})
		loop.Aux = ir.UnrollNever
		return append(loop.Results[:1:1], plan.unite(b, loop.Results[1:])...)
	}
	return b.If(b.Op(ir.ULe, b.I32(step), e.left(b, state[0])), func(b *ir.Builder) []*ir.Value {
		if plan.test == nil {
			return run(b)
		}
		return b.If(plan.test.emit(b), run, ir.Yielding(state...)).Results
	}, ir.Yielding(state...)).Results
}

func advance(b *ir.Builder, index *ir.Value, by int64) *ir.Value {
	next := b.OpConst(ir.Add, index, by)
	next.Flags = ir.NoWrap
	return next
}

// The main loop carries a set of values for each of its gangs, one set after another. The
// later sets are used for accumulators alone; the dead ones go in the next simplification.

func (p gangPlan) divide(b *ir.Builder, carried []*ir.Value) []*ir.Value {
	parts := slices.Clone(carried)
	for range p.count - 1 {
		for i, first := range carried {
			parts = append(parts, identity(p.accumulators[i], first, b.Func()))
		}
	}
	return parts
}

func (p gangPlan) unite(b *ir.Builder, parts []*ir.Value) []*ir.Value {
	n := len(p.accumulators)
	carried := slices.Clone(parts[:n])
	for i, op := range p.accumulators {
		var own []*ir.Value
		for k := i; k < len(parts) && op != ir.Invalid; k += n {
			own = append(own, parts[k])
		}
		if own != nil {
			carried[i] = combine(b, op, own)
		}
	}
	return carried
}

// inTurn emits the gangs of one iteration one after another.
func (e *expansion) inTurn(b *ir.Builder, plan gangPlan, state []*ir.Value) []*ir.Value {
	parts, n := slices.Clone(state[1:]), len(plan.accumulators)
	for g := range plan.count {
		part := func(i int) **ir.Value { return &parts[choose(plan.accumulators[i] == ir.Invalid, i, g*n+i)] }
		carried := make([]*ir.Value, n)
		for i := range carried {
			carried[i] = *part(i)
		}
		for i, v := range e.gang(b, e.index(b, state[0], g), b.Func().True(e.lanes), carried) {
			*part(i) = v
		}
	}
	return parts
}

// inLockStep emits the gangs of one iteration jammed together.
func (e *expansion) inLockStep(b *ir.Builder, plan gangPlan, state []*ir.Value) (parts []*ir.Value) {
	loop, n := b.Region.Owner, len(plan.accumulators)
	foreach := plan.test.guardedCopy(func(b *ir.Builder) { b.Break(loop, state...) })
	body, cs := foreach.Body(), make(copies, plan.count)
	for g := range cs {
		index := e.index(b, state[0], g)
		cs[g] = ir.Cloner{}.Bind(body.Params, append([]*ir.Value{index, b.Func().True(e.lanes)}, state[1+g*n:][:n]...))
	}
	newJam(foreach, differing(foreach)...).contents(b, body, cs)
	for _, c := range cs {
		parts = append(parts, c.LookupAll(b.Func(), body.Last().Args)...)
	}
	return parts
}
