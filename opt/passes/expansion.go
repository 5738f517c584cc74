package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// An expansion emits the loops of one foreach. They pass on a state: the position of the next
// gang, then the carried values. A position is an index plus the origin, in 64 bits.
type expansion struct {
	foreach *ir.Value
	lanes   int
	origin  *ir.Value
	hi      *ir.Value // as a position
}

// expand starts an expansion, and returns the first state.
func expand(b *ir.Builder, foreach, origin *ir.Value) (e *expansion, state []*ir.Value) {
	origin = b.Convert(ir.SExt, origin, ir.I64)
	position := func(index *ir.Value) *ir.Value { return b.Op(ir.Add, b.Convert(ir.SExt, index, ir.I64), origin) }
	e = &expansion{foreach, foreach.Body().Params[0].Type.Lanes, origin, position(foreach.Args[1])}
	return e, append([]*ir.Value{position(foreach.Args[0])}, foreach.Args[2:]...)
}

// split emits the stages that the plan asks for, and the full gangs and the tail that they leave.
func (e *expansion) split(b *ir.Builder, plan gangPlan, state []*ir.Value) []*ir.Value {
	return e.provided(b, b.Op(ir.Lt, e.foreach.Args[0], e.foreach.Args[1]), state, func(b *ir.Builder) []*ir.Value {
		length := b.Op(ir.Sub, e.foreach.Args[1], e.foreach.Args[0])
		odd := b.OpConst(ir.And, length, int64(e.lanes-1))
		if plan.test != nil {
			state = e.interleaved(b, plan, state)
		} else if plan.count > 1 {
			state = e.full(b, plan, state)
		}
		state = e.full(b, gangPlan{count: 1, accumulators: make([]ir.Op, len(state)-1)}, state)
		if e.foreach.Flags&ir.Whole != 0 {
			return state
		}
		return e.provided(b, b.Op(ir.Lt, state[0], e.hi), state, func(b *ir.Builder) []*ir.Value {
			return append(state[:1:1], e.gang(b, e.index(b, state[0], 0), e.firstLanes(b, odd), state[1:])...)
		})
	})
}

// provided runs a stage if c is true.
func (*expansion) provided(b *ir.Builder, c *ir.Value, state []*ir.Value, stage ir.Arm) []*ir.Value {
	return b.If(c, stage, ir.Yielding(state...)).Results
}

// atLeast returns whether so many elements are left.
func (e *expansion) atLeast(b *ir.Builder, elements int, state []*ir.Value) *ir.Value {
	return b.Op(ir.Le, state[0], b.OpConst(ir.Sub, e.hi, int64(elements)))
}

// index returns the indices of gang number g after first.
func (e *expansion) index(b *ir.Builder, first *ir.Value, g int) *ir.Value {
	offsets := b.Func().ConstLanes(ir.I32.Vector(e.lanes), func(k int) int64 { return int64(g*e.lanes + k) })
	first = b.Convert(ir.Narrow, b.Op(ir.Sub, first, e.origin), ir.I32)
	index := b.Op(ir.Add, b.Spread(first, e.lanes), offsets)
	first.Flags = ir.NoWrap
	index.Flags = ir.NoWrap
	return index
}

// firstLanes returns the mask of the first n lanes, in the form that the emitter knows.
func (e *expansion) firstLanes(b *ir.Builder, n *ir.Value) *ir.Value {
	return b.Op(ir.Lt, b.Func().Iota(ir.I32.Vector(e.lanes), 1), b.Spread(b.Convert(ir.Narrow, n, ir.I32), e.lanes))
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
	return e.provided(b, b.Op(ir.Lt, state[0], e.hi), state, func(b *ir.Builder) []*ir.Value {
		loop := b.Loop(state, func(b *ir.Builder, state []*ir.Value) (*ir.Value, []*ir.Value) {
			left, width := e.left(b, state[0]), b.I64(int64(e.lanes))
			carried := e.gang(b, e.index(b, state[0], 0), e.firstLanes(b, b.Op(ir.UMin, left, width)), state[1:])
			next := advance(b, state[0], width.Int)
			return b.Op(ir.Lt, next, e.hi), append([]*ir.Value{next}, carried...)
		})
		loop.Aux = e.foreach.Aux
		return loop.Results
	})
}

// full emits a loop that takes the plan's count of full gangs at a time.
func (e *expansion) full(b *ir.Builder, plan gangPlan, state []*ir.Value) []*ir.Value {
	step := plan.count * e.lanes
	return e.provided(b, e.atLeast(b, step, state), state, func(b *ir.Builder) []*ir.Value {
		last := b.OpConst(ir.Sub, e.hi, int64(step))
		return plan.loop(b, state, func(b *ir.Builder, state []*ir.Value) (again *ir.Value, next []*ir.Value) {
			if plan.test != nil {
				next = e.inLockStep(b, plan, state, b.Func().True(e.lanes))
			} else {
				next = e.inTurn(b, plan, state)
			}
			next = slices.Insert(next, 0, advance(b, state[0], int64(step)))
			return b.Op(ir.Le, next[0], last), next
		})
	})
}

// interleaved emits the stages in which gangs run in lock step.
func (e *expansion) interleaved(b *ir.Builder, plan gangPlan, state []*ir.Value) []*ir.Value {
	least := choose(plan.pairs, e.lanes+1, plan.count*e.lanes)
	return e.provided(b, e.atLeast(b, least, state), state, func(b *ir.Builder) []*ir.Value {
		return plan.test.choose(b, ir.TypesOf(state), func(b *ir.Builder) []*ir.Value {
			if !plan.pairs {
				return e.full(b, plan, state)
			}
			return e.pairs(b, plan, e.full(b, plan, state))
		}, ir.Yielding(state...)).Results
	})
}

// pairs emits a loop that takes two gangs at a time, of which the second may be short.
func (e *expansion) pairs(b *ir.Builder, plan gangPlan, state []*ir.Value) []*ir.Value {
	plan.count = 2
	return e.provided(b, e.atLeast(b, e.lanes+1, state), state, func(b *ir.Builder) []*ir.Value {
		return plan.loop(b, state, func(b *ir.Builder, state []*ir.Value) (again *ir.Value, next []*ir.Value) {
			second := b.OpConst(ir.UMin, b.OpConst(ir.Sub, e.left(b, state[0]), int64(e.lanes)), int64(e.lanes))
			next = e.inLockStep(b, plan, state, e.firstLanes(b, second))
			next = slices.Insert(next, 0, advance(b, state[0], int64(2*e.lanes)))
			return e.atLeast(b, e.lanes+1, next), next
		})
	})
}

// advance adds a step that is known not to overflow.
func advance(b *ir.Builder, index *ir.Value, by int64) *ir.Value {
	next := b.OpConst(ir.Add, index, by)
	next.Flags = ir.NoWrap
	return next
}

// The main loop carries a set of values for each of its gangs, one set after another. The
// later sets are used for accumulators alone; the dead ones go in the next simplification.

// loop emits a loop whose body takes and gives the state with all those sets.
func (p gangPlan) loop(b *ir.Builder, state []*ir.Value, body func(*ir.Builder, []*ir.Value) (*ir.Value, []*ir.Value)) []*ir.Value {
	loop := b.Loop(append(state[:1:1], p.divide(b, state[1:])...), body)
	loop.Aux = ir.UnrollNever
	return append(loop.Results[:1:1], p.unite(b, loop.Results[1:])...)
}

// divide returns the first values of all the sets.
func (p gangPlan) divide(b *ir.Builder, carried []*ir.Value) []*ir.Value {
	parts := slices.Clone(carried)
	for range p.count - 1 {
		for i, first := range carried {
			parts = append(parts, identity(p.accumulators[i], first, b.Func()))
		}
	}
	return parts
}

// unite combines the sets into one.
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

// inLockStep emits the gangs of one iteration jammed together. All but the last are full.
func (e *expansion) inLockStep(b *ir.Builder, plan gangPlan, state []*ir.Value, last *ir.Value) (parts []*ir.Value) {
	loop, n := b.Region.Owner, len(plan.accumulators)
	foreach := plan.test.guardedCopy(breaking(loop, state...))
	body, cs := foreach.Body(), make(copies, plan.count)
	for g := range cs {
		mask := choose(g == len(cs)-1, last, b.Func().True(e.lanes))
		cs[g] = ir.Cloner{}.Bind(body.Params, append([]*ir.Value{e.index(b, state[0], g), mask}, state[1+g*n:][:n]...))
	}
	own := differing(foreach)
	if !last.IsTrue() {
		own = body.Params
	}
	newJam(foreach, own...).contents(b, body, cs)
	for _, c := range cs {
		parts = append(parts, c.LookupAll(b.Func(), body.Last().Args)...)
	}
	return parts
}
