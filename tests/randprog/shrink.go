package randprog

import "slices"

// Shrink edits the program, keeping each edit after which fails still returns true, until none is left
// to try. fails sees only programs that compile; Check passes over those that are no longer well defined.
func (p *Program) Shrink(fails func() bool) {
	s := &shrinker{fails: func() bool { return p.valid() && fails() }}
	for _, pass := range []func(*[]*stmt){s.statements, s.expressions, s.statements, s.expressions, s.statements} {
		for s.changed = true; s.changed; {
			s.changed = false
			for _, f := range slices.Backward(p.usage().functions) {
				if slices.Contains(p.usage().functions, f) {
					pass(&f.body)
				}
			}
		}
	}
}

type shrinker struct {
	fails   func() bool
	changed bool
}

// attempt puts a smaller part in a place, and takes it out again unless the program still fails.
func attempt[T []*stmt | *expr | string](s *shrinker, at *T, smaller T) bool {
	before := *at
	*at = smaller
	if !s.fails() {
		*at = before
		return false
	}
	s.changed = true
	return true
}

// statements drops statements, last first since those use the earlier ones, or puts their blocks in their place.
func (s *shrinker) statements(list *[]*stmt) {
	if len(*list) > 1 && attempt(s, list, nil) {
		return
	}
	for i := len(*list) - 1; i >= 0; i-- {
		st := (*list)[i]
		replace := func(with []*stmt) bool { return attempt(s, list, slices.Concat((*list)[:i], with, (*list)[i+1:])) }
		if replace(nil) || slices.ContainsFunc(st.blocks, func(b []*stmt) bool { return len(b) > 0 && st.form != unmasked && replace(b) }) {
			continue
		}
		if st.pragma != "" {
			attempt(s, &st.pragma, "")
		}
		for b := range st.blocks {
			s.statements(&st.blocks[b])
		}
	}
}

func (s *shrinker) expressions(list *[]*stmt) {
	for _, st := range *list {
		for i := range st.exprs {
			if st.form == evaluate || st.form == declare && st.vars[0].holder == reference {
				s.operands(st.exprs[i])
			} else if st.form != forLoop || i < 2 {
				s.expression(&st.exprs[i])
			}
		}
		for b := range st.blocks {
			s.expressions(&st.blocks[b])
		}
	}
}

// expression tries a constant in place of a value, then each of its parts, then the same within it.
func (s *shrinker) expression(at **expr) {
	e := *at
	if e.form == constant {
		return
	}
	if e.isScalar() && attempt(s, at, number(e.kind, 1)) {
		return
	}
	for i, part := range e.args {
		if e.isScalar() && part.isScalar() && !keepsPlace(e, i) && (e.isVarying() || !part.isVarying()) &&
			(part.kind == e.kind || e.form != convert) && attempt(s, at, cast(part, e.kind)) {
			s.expression(at)
			return
		}
	}
	s.operands(e)
}

func (s *shrinker) operands(e *expr) {
	for i := range e.args {
		if keepsPlace(e, i) {
			s.operands(e.args[i])
		} else {
			s.expression(&e.args[i])
		}
	}
}

// keepsPlace reports whether e's i-th argument has to stay a place.
func keepsPlace(e *expr, i int) bool {
	return i == 0 && (e.form == assign || e.form == increment) || e.form == invoke && e.fn.params[i].holder == reference
}

// valid reports whether every variable is in scope, every jump has somewhere to go and every result is returned.
func (p *Program) valid() bool {
	return !slices.ContainsFunc(p.usage().functions, func(f *function) bool {
		returns := f.result == nil || len(f.body) > 0 && f.body[len(f.body)-1].form == returnValue
		return !returns || !(surroundings{visible: f.params}).allow(f.body)
	})
}

// surroundings is what a statement may refer to.
type surroundings struct {
	visible               []*variable
	canBreak, canContinue bool
}

func (c surroundings) allow(list []*stmt) bool {
	for _, s := range list {
		inner := c
		inner.visible = slices.Concat(c.visible, s.vars)
		switch s.form {
		case declare:
			c = inner
		case forLoop, whileLoop, doLoop:
			inner.canBreak, inner.canContinue = true, true
		case switchOn:
			inner.canBreak = true
		case foreach, eachActive, eachUnique:
			inner.canBreak, inner.canContinue = false, true
		}
		if s.form == breakOut && !c.canBreak || s.form == continueOn && !c.canContinue || !inner.see(s.exprs) ||
			slices.ContainsFunc(s.blocks, func(b []*stmt) bool { return !inner.allow(b) }) {
			return false
		}
	}
	return true
}

func (c surroundings) see(list []*expr) bool {
	return !slices.ContainsFunc(list, func(e *expr) bool {
		return e.v != nil && !e.v.global && !slices.Contains(c.visible, e.v) || !c.see(e.args)
	})
}
