package check

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// A body is the state of the function being checked.
type body struct {
	*function
	labels map[string]*label
	gotos  []jump
}

func located(n syntax.Node) ast.Located { return ast.Located{At: n.Span()} }

// funcBody checks the definition d of f, in which the names of outer are visible.
func (c *checker) funcBody(f *function, d *syntax.FuncDecl, outer *scope) {
	c.env = env{scope: &scope{parent: outer}, body: &body{function: f, labels: map[string]*label{}}, library: f.Library}
	f.Body = &ast.Block{}
	if f.Sig.Task {
		c.declareTaskParams()
		c.openScope()
	}
	if f.Sig.Result.Kind != types.Void {
		c.needSize(f.Sig.Result, f.Span, "return")
	}
	f.Params = c.params(f.Sig, d.Declarator)
	for i, p := range d.Declarator.Func().Params {
		c.needSize(f.Params[i].Type, f.Params[i].Span, "have a parameter of type")
		if name := p.Declarator.Name; name != nil {
			c.declare(values, name).variable = f.Params[i]
		}
	}
	before := c.abandoned
	f.Body = c.block(d.Block())
	c.checkGotos()
	if f.Sig.Result.Kind != types.Void && c.abandoned == before && !c.library && canFinish(f.Body) {
		c.warnf(f.Span, "%q can reach its end without returning a value", f.Name)
	}
}

// block checks s in a scope of its own.
func (c *checker) block(s syntax.Stmt) *ast.Block {
	c.openScope()
	defer c.closeScope()
	return c.statements(s)
}

func (c *checker) statements(s syntax.Stmt) *ast.Block {
	list := []syntax.Stmt{s}
	if b, ok := s.(*syntax.Block); ok {
		list = b.Stmts
	}
	b := &ast.Block{Located: located(s)}
	for _, s := range list {
		b.Stmts = c.appendStmt(b.Stmts, s)
	}
	return b
}

// appendStmt appends what s becomes: nothing if it is wrong, and a statement for each variable of a declaration.
func (c *checker) appendStmt(list []ast.Stmt, s syntax.Stmt) []ast.Stmt {
	switch s := s.(type) {
	case *syntax.Empty:
	case *syntax.DeclStmt:
		list = append(list, c.genDecl(s.Decl)...)
	default:
		c.try(func() { list = append(list, c.stmt(s)) })
	}
	return list
}

func (c *checker) stmt(s syntax.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *syntax.Block:
		return c.block(s)
	case *syntax.ExprStmt:
		return &ast.ExprStmt{Located: located(s), X: c.discard(c.expr(s.X))}
	case *syntax.Sync:
		return &ast.ExprStmt{Located: located(s), X: &ast.Sync{Typed: typed(uniform(types.Void), s.At)}}
	case *syntax.Print:
		return c.printStmt(s)
	case *syntax.Assert:
		return &ast.Assert{Located: located(s), Cond: c.condition(s.Cond), Text: s.Text.Value}
	case *syntax.Delete:
		return c.deleteStmt(s)
	case *syntax.Return:
		return c.returnStmt(s)
	case *syntax.Branch:
		return c.branch(s)
	case *syntax.Label:
		return c.labeled(s)
	case *syntax.Case:
		return c.caseLabel(s)
	}
	return c.controlStmt(s)
}

func (c *checker) controlStmt(s syntax.Stmt) ast.Stmt {
	switch s := s.(type) {
	case *syntax.If:
		return c.ifStmt(s)
	case *syntax.For:
		return c.forStmt(s)
	case *syntax.Do:
		return c.doStmt(s)
	case *syntax.Switch:
		return c.switchStmt(s)
	case *syntax.Foreach:
		return c.foreach(s)
	case *syntax.ForeachActive:
		return c.foreachActive(s)
	case *syntax.ForeachUnique:
		return c.foreachUnique(s)
	case *syntax.UnmaskedBlock:
		return c.unmasked(s)
	}
	panic(fmt.Sprintf("check: unexpected statement %T", s))
}

func (c *checker) returnStmt(s *syntax.Return) ast.Stmt {
	if c.enclosing(isForeach) != nil {
		panic(c.errorf(s.At, "cannot return from inside a foreach").
			Notef(nowhere(), "keep the result in a variable, and return after the loop"))
	}
	r, result := &ast.Return{Located: located(s)}, c.body.Sig.Result
	switch {
	case s.X == nil && result.Kind != types.Void:
		panic(c.errorf(s.At, "%q must return a %s", c.body.Name, result))
	case s.X == nil:
	case result.Kind == types.Reference:
		r.Value = c.bind(c.expr(s.X), result, false)
	case result.Kind != types.Void:
		r.Value = c.convert(c.expr(s.X), result, "a return")
	default:
		if r.Value = c.value(c.expr(s.X)); r.Value.Type().Kind != types.Void {
			panic(c.errorf(s.X.Span(), "%q returns void, not %s", c.body.Name, r.Value.Type()))
		}
	}
	return r
}

func (c *checker) printStmt(s *syntax.Print) ast.Stmt {
	p := &ast.Print{Located: located(s), Format: s.Format.Value}
	if marks := strings.Count(p.Format, "%"); marks != len(s.Args) {
		panic(c.errorf(s.At, "the format has %s for %s", count(marks, "% mark"), count(len(s.Args), "value")))
	}
	for _, e := range s.Args {
		x := c.value(c.expr(e))
		t := x.Type()
		switch {
		case !t.Kind.IsScalar() || t.IsSOA():
			panic(c.errorf(e.Span(), "cannot print %s", t).Notef(nowhere(), "print its parts one by one"))
		case t.IsSlice():
			t = voidPointer(t.Variability)
		case t.Kind == types.Float16:
			t = withKind(t, types.Float)
		case t.Kind.IsInteger():
			t = withKind(t, wordKind(t.Kind))
		}
		p.Args = append(p.Args, c.cast(x, t))
	}
	return p
}

func (c *checker) deleteStmt(s *syntax.Delete) ast.Stmt {
	x := c.expr(s.X)
	t := x.Type()
	if t.Kind != types.Pointer || t.IsSOA() {
		panic(c.errorf(s.X.Span(), "cannot delete %s, which is not a pointer", t))
	}
	return &ast.Delete{Located: located(s), X: c.cast(c.value(x), voidPointer(t.Variability))}
}
