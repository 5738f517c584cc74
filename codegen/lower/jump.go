package lower

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
)

// jumps is the state of lowering break, continue and return.
type jumps struct {
	plan   *plan
	scopes []*scope // the enclosing ones, outermost first
	taken  int      // the number of masked jumps lowered so far
}

// A scope is the code that leads up to a goal.
type scope struct {
	goal    goal
	block   *ir.Value // what a plain jump breaks out of
	waiting *ir.Value // the slot of the lanes that have taken a masked jump
	latest  int       // the number of the last such jump
}

// scope runs fill as the code that leads up to g.
func (l *function) scope(g goal, fill func()) {
	s := &scope{goal: g}
	l.scopes = append(l.scopes, s)
	if l.plan.parted[g] {
		s.waiting = l.cell(l.maskType())
		l.release(s)
	}
	if l.plan.left[g] {
		l.b.Block(nil, l.arm(func() { s.block = l.b.Region.Owner; fill() }))
	} else {
		fill()
	}
	l.scopes = l.scopes[:len(l.scopes)-1]
}

// release forgets the lanes that wait at the end of s.
func (l *function) release(s *scope) {
	if s.waiting != nil {
		l.b.Store(s.waiting, l.out.False(l.layout.Lanes))
	}
}

// jump sends the active lanes to g.
func (l *function) jump(stmt ast.Stmt, g goal) {
	s := l.scopes[slices.IndexFunc(l.scopes, func(s *scope) bool { return s.goal == g })]
	if !l.plan.masked[stmt] {
		l.b.Break(s.block)
		return
	}
	l.b.Store(s.waiting, l.b.Op(ir.Or, l.b.Load(l.maskType(), s.waiting), l.mask))
	l.taken++
	s.latest = l.taken
}

// remaining returns the lanes of m that have taken no masked jump to an enclosing goal
// since the count of such jumps was mark. That is m itself if there have been none.
func (l *function) remaining(m *ir.Value, mark int) *ir.Value {
	if l.taken == mark {
		return m
	}
	for _, s := range l.scopes {
		if s.latest > mark {
			m = l.b.AndNot(m, l.b.Load(l.maskType(), s.waiting))
		}
	}
	return m
}

// resume runs fill with the active lanes that remain since mark, if any do.
func (l *function) resume(mark int, fill func()) {
	if m := l.remaining(l.mask, mark); m != l.mask {
		l.under(m, fill)
	} else {
		fill()
	}
}

func (l *function) returnStmt(s *ast.Return) {
	if s.Value != nil {
		result := l.result
		result.own = !l.plan.parted[returning]
		l.store(result, s.Value.Type(), l.expr(s.Value))
	}
	l.instrument("return")
	l.jump(s, returning)
}
