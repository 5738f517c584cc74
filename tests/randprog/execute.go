package randprog

import "slices"

// A frame collects the lanes that have jumped and wait at the end of the innermost loop or switch, and the
// values that lanes have returned.
type frame struct {
	broken, continued mask
	result            vector
}

// block runs statements in the lanes of m, and returns the lanes that reach the end.
func (ev *evaluator) block(list []*stmt, m mask, f *frame) mask {
	ev.steps++
	require(ev.steps < mostSteps, "too long")
	for _, s := range list {
		if m == 0 {
			break
		}
		m = ev.stmt(s, m, f)
	}
	return m
}

func (ev *evaluator) stmt(s *stmt, m mask, f *frame) mask {
	switch s.form {
	case declare:
		ev.declare(s.vars[0], s.exprs, m)
	case evaluate:
		ev.expr(s.exprs[0], m)
	case branch:
		taken := m.where(ev.expr(s.exprs[0], m))
		return ev.block(s.blocks[0], taken, f) | ev.block(s.blocks[1], m&^taken, f)
	case forLoop, whileLoop, doLoop:
		return ev.loop(s, m, f)
	case switchOn:
		return ev.switchOn(s, m, f)
	case foreach:
		ev.foreach(s, m)
	case eachActive, eachUnique:
		ev.eachValue(s, m)
	case unmasked:
		ev.block(s.blocks[0], ev.all(), &frame{})
	default:
		ev.jump(s, m, f)
		return 0
	}
	return m
}

func (ev *evaluator) jump(s *stmt, m mask, f *frame) {
	switch {
	case s.form == breakOut:
		f.broken |= m
	case s.form == continueOn:
		f.continued |= m
	case len(s.exprs) > 0:
		value := ev.expr(s.exprs[0], m)
		for at := 0; at < len(value); at += ev.width {
			blend(f.result[at:], value[at:], m)
		}
	}
}

func (ev *evaluator) declare(v *variable, initializers []*expr, m mask) {
	if v.isPointer() || v.holder == reference {
		ev.variables[v] = ev.locate(initializers[0], m)
		return
	}
	values := make([]vector, len(initializers))
	for i, e := range initializers {
		values[i] = ev.expr(e, m)
	}
	if v.holder == direct {
		ev.define(v, slices.Concat(values...), m)
		return
	}
	items := ev.allocate(v).store
	for i, value := range values {
		location{items, ev.splat(uint64(i))}.save(0, value, m)
	}
}

func (ev *evaluator) loop(s *stmt, m mask, f *frame) (done mask) {
	test := s.exprs[0]
	if s.form == forLoop {
		ev.declare(s.vars[0], s.exprs[:1], m)
		test = s.exprs[1]
	}
	for first := true; m != 0; first = false {
		if !first || s.form != doLoop {
			going := m.where(ev.expr(test, m))
			done |= m &^ going
			m = going
		}
		turn := frame{result: f.result}
		m = ev.block(s.blocks[0], m, &turn)
		m |= turn.continued
		done |= turn.broken
		if s.form == forLoop {
			ev.expr(s.exprs[2], m)
		}
	}
	return done
}

func (ev *evaluator) switchOn(s *stmt, m mask, f *frame) mask {
	value := ev.expr(s.exprs[0], m)
	entering, unmatched := make([]mask, len(s.labels)), mask(0)
	for lane := range m.lanes {
		at := slices.IndexFunc(s.labels, func(label int) bool { return label != defaultLabel && uint64(label) == value[lane] })
		if at < 0 {
			at = slices.Index(s.labels, defaultLabel)
		}
		if at < 0 {
			unmatched |= 1 << lane
		} else {
			entering[at] |= 1 << lane
		}
	}
	inner, running := frame{result: f.result}, mask(0)
	for i, body := range s.blocks {
		running = ev.block(body, running|entering[i], &inner)
	}
	f.continued |= inner.continued
	return running | unmatched | inner.broken
}

// foreach takes the rows in order, and each row's elements a gang at a time. It ignores the enclosing mask.
func (ev *evaluator) foreach(s *stmt, m mask) {
	limits := make([]int64, len(s.exprs))
	for i, e := range s.exprs {
		limits[i] = int64(ev.expr(e, m)[m.first()])
		require(i%2 == 0 || limits[i-1] <= limits[i], "backward range")
	}
	ev.dimension(s, s.vars, limits)
}

func (ev *evaluator) dimension(s *stmt, vars []*variable, limits []int64) {
	start, end := limits[0], limits[1]
	require(end-start < mostItems, "too long")
	if len(vars) > 1 {
		for row := start; row < end; row++ {
			ev.define(vars[0], ev.splat(uint64(row)), ev.all())
			ev.dimension(s, vars[1:], limits[2:])
		}
		return
	}
	for ; start < end; start += int64(ev.width) {
		m := firstLanes(min(ev.width, int(end-start)))
		ev.define(vars[0], ev.each(ev.all(), func(lane int) uint64 { return uint64(start) + uint64(lane) }), ev.all())
		ev.block(s.blocks[0], m, &frame{})
	}
}

// eachValue runs foreach_unique, or foreach_active as the same over lane numbers, from the lowest lane up.
func (ev *evaluator) eachValue(s *stmt, m mask) {
	values := ev.laneNumbers(m)
	if s.form == eachUnique {
		values = ev.expr(s.exprs[0], m)
	}
	for m != 0 {
		value := values[m.first()]
		same := m.where(ev.each(m, func(lane int) uint64 { return truth(values[lane] == value) }))
		ev.define(s.vars[0], values, same)
		ev.block(s.blocks[0], same, &frame{})
		m &^= same
	}
}
