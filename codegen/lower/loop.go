package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
)

// loop lowers for, while and do, with the test at the bottom:
//
//	when m0 = and(mask, cond) {
//	  loop (live = m0) { body; post; repeat and(live, cond) }
//	}
//
// A uniform test decides an if and the repeat instead, and leaves the mask alone.
func (l *function) loop(s *ast.Loop) {
	enter := func() {
		switch {
		case s.BodyFirst || s.Cond == nil:
			l.iterate(s)
		case s.Cond.Type().IsVarying():
			l.under(l.and(l.test(s, s.Cond, s.Body)), func() { l.iterate(s) })
		default:
			l.provided(l.test(s, s.Cond, s.Body), func() { l.iterate(s) })
		}
	}
	if s.Varying || l.plan.parted[goal{s, false}] || l.plan.parted[goal{s, true}] {
		l.deeper(enter)
	} else {
		enter()
	}
}

func (l *function) iterate(s *ast.Loop) {
	breaking := l.scopes[len(l.scopes)-1]
	loop := l.repeat(l.mask, func(live *ir.Value) (again, next *ir.Value) {
		l.mask = live
		l.release(breaking) // those who left earlier are not in live
		mark := l.taken
		if s.Coherent && s.Varying {
			l.hint(l.under(live, func() { l.iteration(s, s.Body) }), true)
		} else {
			l.iteration(s, s.Body)
		}
		if l.b.Region.Ended() {
			return nil, nil
		}
		return l.latch(s, l.remaining(live, mark))
	})
	setUnroll(loop, s.Unroll)
}

// latch runs the step and the test in the lanes of m. It returns whether to go round
// again, and with which lanes.
func (l *function) latch(s *ast.Loop, m *ir.Value) (again, next *ir.Value) {
	test := func() *ir.Value {
		if s.Post != nil {
			l.expr(s.Post)
		}
		if s.Cond == nil {
			return l.out.True(0)
		}
		return l.scalar(s.Cond)
	}
	if m != l.mask {
		none := value{l.out.False(l.layout.Lanes)}
		next = l.b.When(m, none, l.yielding(func() value { l.mask = m; return value{l.and(test())} })).Results[0]
		return next, next
	}
	if again = test(); again.Type.Varying() {
		next = l.and(again)
		return next, next
	}
	return again, m
}

// iteration lowers the body of a loop of any kind, which is where its continues lead.
func (l *function) iteration(loop ast.Stmt, body *ast.Block) {
	l.instrument("loop body")
	l.scope(goal{loop, true}, l.block(body))
}

// repeat emits a loop that carries one value.
func (l *function) repeat(first *ir.Value, fill func(*ir.Value) (again, next *ir.Value)) *ir.Value {
	return l.b.Loop(value{first}, func(b *ir.Builder, carried value) (again *ir.Value, _ value) {
		var next *ir.Value
		l.within(b, func() { again, next = fill(carried[0]) })
		return again, value{next}
	})
}

func setUnroll(loop *ir.Value, u ast.Unroll) {
	if u != ast.UnrollDefault {
		loop.Aux = ir.Unroll(u)
	}
}
