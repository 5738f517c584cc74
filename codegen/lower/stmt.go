package lower

import (
	"fmt"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
)

// list lowers statements in order, and reports whether they end in a jump that every
// lane takes. What follows a masked jump runs only if lanes remain.
func (l *function) list(stmts []ast.Stmt) (jumped bool) {
	if slices.ContainsFunc(stmts, l.isSought) {
		l.seekThrough(stmts)
		return false
	}
	for i, s := range stmts {
		mark := l.taken
		if l.stmt(s) {
			return true
		}
		if i+1 == len(stmts) {
			break
		}
		if m := l.remaining(l.mask, mark); m != l.mask {
			l.under(m, func() { jumped = l.list(stmts[i+1:]) })
			break
		}
	}
	return jumped
}

// stmt lowers one statement, and reports what list does.
func (l *function) stmt(s ast.Stmt) (jumped bool) {
	defer l.at(s.Span())()
	switch s := s.(type) {
	case *ast.Block:
		return l.list(s.Stmts)
	case *ast.Decl:
		l.declaration(s)
	case *ast.ExprStmt:
		l.expr(s.X)
	case *ast.Print:
		l.print(s)
	case *ast.Assert:
		l.assert(s)
	case *ast.Delete:
		l.deletion(s)
	case *ast.If:
		return l.ifStmt(s)
	case *ast.Switch:
		l.scope(goal{s, false}, func() { l.switchStmt(s) })
	case *ast.Loop:
		l.scope(goal{s, false}, func() { l.loop(s) })
	case *ast.Foreach:
		l.foreach(s)
	case *ast.ForeachActive:
		l.foreachActive(s)
	case *ast.ForeachUnique:
		l.foreachUnique(s)
	case *ast.Unmasked:
		l.within(l.b, func() {
			l.mask = l.out.True(l.layout.Lanes)
			jumped = l.list(s.Body.Stmts)
		})
	case *ast.Case, *ast.Labeled:
		l.mark(s)
	default:
		l.jumpStmt(s)
		return true
	}
	return jumped
}

func (l *function) jumpStmt(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.Break:
		l.jump(s, goal{s.Target, false})
	case *ast.Continue:
		l.jump(s, goal{s.Target, true})
	case *ast.Return:
		l.returnStmt(s)
	case *ast.Goto:
		l.goTo(s.Label)
	default:
		panic(fmt.Sprintf("lower: unknown statement %T", s))
	}
}

// block returns the function that lowers b, which may be nil.
func (l *function) block(b *ast.Block) func() {
	return func() {
		if b != nil {
			l.list(b.Stmts)
		}
	}
}

func (l *function) ifStmt(s *ast.If) (jumped bool) {
	if c, ok := s.Cond.(*ast.Const); ok && c.T.IsUniform() && !l.isSought(s) {
		if c.Lane(0) != 0 {
			return l.list(s.Then.Stmts)
		}
		return s.Else != nil && l.list(s.Else.Stmts)
	}
	l.instrument("if")
	c := l.test(s, s.Cond, s.Then)
	bothSides := func() {
		then, otherwise := l.and(c), l.and(l.b.Op(ir.Not, c))
		l.hint(l.under(then, l.block(s.Then)), s.Coherent)
		if s.Else != nil {
			l.hint(l.under(otherwise, l.block(s.Else)), s.Coherent)
		}
	}
	switch {
	case c.Type.Varying():
		l.deeper(bothSides)
	case l.Opt.DisableUniformControlFlow:
		bothSides()
	default:
		l.b.If(c, l.arm(l.block(s.Then)), l.arm(l.block(s.Else)))
	}
	return false
}

func (l *function) hint(when *ir.Value, coherent bool) {
	if coherent && !l.Opt.DisableCoherentControlFlow {
		when.Flags |= ir.Coherent
	}
}
