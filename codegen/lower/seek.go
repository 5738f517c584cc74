package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
)

// Gotos, and cases nested in other statements, have no place in structured code. They
// become a search: a uniform variable names the mark that control is heading for, and
// until it gets there, statements that do not contain the mark are skipped. A goto
// searches from the top of the function. This is rare, and must be right, not fast.

// seeking is the state of such a search.
type seeking struct {
	sought  *ir.Value // the slot of the mark's number, which is 0 while code runs as usual
	restart *ir.Value // the block that a goto leaves
}

// withLabels lowers the body of a function.
func (l *function) withLabels(body func()) {
	if l.plan.marks > 0 {
		l.sought = l.cell(ir.I32.Uniform())
		l.b.Store(l.sought, l.b.I32(0))
	}
	if len(l.plan.labels) == 0 {
		body()
		return
	}
	l.repeat(l.mask, func(live *ir.Value) (again, next *ir.Value) {
		l.mask = live
		l.b.Block(nil, l.arm(func() { l.restart = l.b.Region.Owner; body() }))
		return l.b.Op(ir.Not, l.running()), l.remaining(live, 0)
	})
}

func (l *function) goTo(label *ast.Label) {
	l.b.Store(l.sought, l.b.I32(l.plan.labels[label]))
	l.b.Break(l.restart)
}

// isSought reports whether s contains a mark.
func (l *function) isSought(s ast.Stmt) bool {
	return l.plan.marks > 0 && l.plan.contains[s] != marks{}
}

// running returns whether no search is under way.
func (l *function) running() *ir.Value {
	return l.b.OpConst(ir.Eq, l.b.Load(ir.I32.Uniform(), l.sought), 0)
}

// headingFor returns whether the search is for a mark in s.
func (l *function) headingFor(s ast.Stmt) *ir.Value {
	in := l.plan.contains[s]
	return l.b.OpConst(ir.ULt, l.b.OpConst(ir.Sub, l.b.Load(ir.I32.Uniform(), l.sought), in.after+1), in.last-in.after)
}

// seekThrough lowers a list of statements that contains a mark.
func (l *function) seekThrough(stmts []ast.Stmt) {
	mark := l.taken
	for _, s := range stmts {
		l.resume(mark, func() {
			l.provided(l.b.Op(ir.Or, l.running(), l.headingFor(s)), func() { l.stmt(s) })
		})
	}
}

// mark lowers a label or a case, which ends the search that reaches it.
func (l *function) mark(s ast.Stmt) {
	if l.isSought(s) {
		l.b.Store(l.sought, l.b.I32(0))
	}
}

// test evaluates the condition of s, which chooses taken. During a search it is
// instead whether the mark is in there.
func (l *function) test(s ast.Stmt, cond ast.Expr, taken *ast.Block) *ir.Value {
	if !l.isSought(s) {
		return l.scalar(cond)
	}
	return l.b.If(l.running(),
		l.yielding(func() value { return l.expr(cond) }),
		l.yielding(func() value { return value{l.b.Spread(l.headingFor(taken), l.typeOf(cond.Type()).Lanes)} }),
	).Results[0]
}

// tangledSwitch starts a search for the case that matches, once for each value of the tag.
func (l *function) tangledSwitch(s *ast.Switch) {
	if !l.isSought(s) {
		l.expr(s.Tag)
		return
	}
	unset := l.out.Const(l.typeOf(s.Tag.Type()), 0)
	tag := l.b.If(l.running(), l.yielding(func() value { return l.expr(s.Tag) }), ir.Yielding(unset)).Results[0]
	search := func(tag *ir.Value) {
		l.provided(l.running(), func() { l.b.Store(l.sought, l.caseFor(s, tag)) })
		l.provided(l.headingFor(s), l.block(s.Body))
	}
	if tag.Type.Varying() {
		l.eachUnique(tag, search)
	} else {
		search(tag)
	}
}

// caseFor returns the mark of the case that a uniform tag leads to, or 0.
func (l *function) caseFor(s *ast.Switch, tag *ir.Value) *ir.Value {
	number := func(c *ast.Case) *ir.Value { return l.b.I32(l.plan.contains[c].last) }
	chosen := l.b.I32(0)
	for _, c := range s.Cases {
		if c.Value == nil {
			chosen = number(c)
		}
	}
	for _, c := range s.Cases {
		if c.Value != nil {
			chosen = l.b.Op(ir.Select, l.matches(tag, c), number(c), chosen)
		}
	}
	return chosen
}
