package randprog

import "math/bits"

// A mask has a bit for each lane that is on.
type mask uint64

func firstLanes(n int) mask { return 1<<n - 1 }

// lanes yields the lanes that are on, lowest first.
func (m mask) lanes(yield func(int) bool) {
	for ; m != 0 && yield(m.first()); m &= m - 1 {
	}
}

func (m mask) first() int { return bits.TrailingZeros64(uint64(m)) }

// where returns the lanes of m in which v is not zero.
func (m mask) where(v vector) (on mask) {
	for lane := range m.lanes {
		if v[lane] != 0 {
			on |= 1 << lane
		}
	}
	return on
}

// An evaluator runs a program on a gang. It has no notion of uniform control flow: code runs if any lane is
// on, a value is computed in the lanes that are on, and a uniform variable is memory that all lanes share.
type evaluator struct {
	width int
	// variables needs no frames, since no function is recursive.
	variables map[*variable]location
	arguments map[*variable]bool // the pointers that the entry is given
	steps     int
}

// mostSteps ends a run that the shrinker has made endless.
const mostSteps = 400_000

func (ev *evaluator) all() mask { return firstLanes(ev.width) }

// each builds a vector from f's value in each lane of m.
func (ev *evaluator) each(m mask, f func(lane int) uint64) vector {
	out := make(vector, ev.width)
	for lane := range m.lanes {
		out[lane] = f(lane)
	}
	return out
}

func (ev *evaluator) splat(v uint64) vector {
	return ev.each(ev.all(), func(int) uint64 { return v })
}

// allocate gives a variable fresh memory, filled with zeros.
func (ev *evaluator) allocate(v *variable) location {
	s := &store{elem: v.elem, lanes: 1}
	if v.varying {
		s.lanes = ev.width
	}
	s.values = make([]uint64, max(v.length, 1)*len(v.elem.fields)*s.lanes)
	ev.variables[v] = location{s, ev.splat(0)}
	return ev.variables[v]
}

// define makes a variable that holds value in the lanes of m.
func (ev *evaluator) define(v *variable, value vector, m mask) {
	ev.allocate(v).save(wholeStruct, value, m)
}

// locate finds what a place names or an address points to.
func (ev *evaluator) locate(e *expr, m mask) location {
	base := ev.variables[e.v]
	if len(e.args) == 0 {
		return base
	}
	index := ev.expr(e.args[0], m)
	return location{base.store, ev.each(m, func(lane int) uint64 {
		// An argument may start inside a buffer that it shares, but the call is not given what lies before.
		require(!ev.arguments[e.v] || int64(index[lane]) >= 0, "index before an argument")
		return base.items[lane] + index[lane]
	})}
}

func (ev *evaluator) expr(e *expr, m mask) vector {
	if m == 0 {
		return make(vector, ev.width)
	}
	switch e.form {
	case constant:
		return ev.splat(e.bits)
	case place:
		return ev.locate(e, m).load(e.field, m)
	case logical:
		left := ev.expr(e.args[0], m)
		undecided := m.where(left)
		if e.op == "||" {
			undecided = m &^ undecided
		}
		return blend(left, ev.expr(e.args[1], undecided), undecided)
	case choice:
		taken := m.where(ev.expr(e.args[0], m))
		return blend(ev.expr(e.args[1], taken), ev.expr(e.args[2], m&^taken), m&^taken)
	case assign, increment:
		return ev.assign(e, m)
	case crossLane:
		return ev.crossLane(e, m)
	case invoke:
		return ev.invoke(e, m)
	}
	return ev.laneByLane(e, m)
}

// blend copies the lanes m of value into a vector that nothing else refers to, and returns it.
func blend(into, value vector, m mask) vector {
	for lane := range m.lanes {
		into[lane] = value[lane]
	}
	return into
}

func (ev *evaluator) laneByLane(e *expr, m mask) vector {
	var x [3]vector
	for i, a := range e.args {
		x[i] = ev.expr(a, m)
	}
	k := e.args[0].kind
	return ev.each(m, func(lane int) uint64 {
		switch {
		case e.form == convert:
			return e.kind.from(k, x[0][lane])
		case e.op == "clamp":
			return k.apply("min", k.apply("max", x[0][lane], x[1][lane]), x[2][lane])
		case len(e.args) == 1:
			return k.applyUnary(e.op, x[0][lane])
		}
		return k.apply(e.op, x[0][lane], x[1][lane])
	})
}

func (ev *evaluator) assign(e *expr, m mask) vector {
	var operand vector
	if e.form == increment {
		operand = ev.splat(e.kind.value(1))
	} else {
		operand = ev.expr(e.args[1], m)
	}
	target, field := ev.locate(e.args[0], m), e.args[0].field
	if e.op == "" {
		target.save(field, operand, m)
		return operand
	}
	before := target.load(field, m)
	after := ev.each(m, func(lane int) uint64 { return e.kind.apply(e.op, before[lane], operand[lane]) })
	target.save(field, after, m)
	if e.form == increment && e.bits == 1 {
		return before
	}
	return after
}

func (ev *evaluator) invoke(e *expr, m mask) vector {
	// An argument may call the same function, so parameters are bound only once all are known.
	values, locations := make([]vector, len(e.args)), make([]location, len(e.args))
	for i, p := range e.fn.params {
		if p.holder == direct {
			values[i] = ev.expr(e.args[i], m)
		} else {
			locations[i] = ev.locate(e.args[i], m)
		}
	}
	for i, p := range e.fn.params {
		if p.holder == direct {
			ev.define(p, values[i], m)
		} else {
			ev.variables[p] = locations[i]
		}
	}
	var f frame
	if e.fn.result != nil {
		f.result = make(vector, len(e.fn.result.fields)*ev.width)
	}
	rest := ev.block(e.fn.body, m, &f)
	require(rest == 0 || e.fn.result == nil, "no return value")
	return f.result
}
