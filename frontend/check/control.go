package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// A control is a statement that decides which lanes run the statements inside it.
type control struct {
	parent *control
	stmt   ast.Stmt
	// varying says that lanes may part here. For a loop or a switch, it is final only after the body.
	varying bool
	// exits holds where its breaks and continues stand.
	exits []*control

	// Of a switch:
	cases  map[caseKey]*ast.Case
	labels []jump
}

type caseKey struct {
	bits      uint64
	isDefault bool
}

// controlled checks s as the body of ctl.
func (c *checker) controlled(ctl *control, s syntax.Stmt) *ast.Block {
	ctl.parent, c.control = c.control, ctl
	b := c.block(s)
	c.control = ctl.parent
	for _, from := range ctl.exits {
		ctl.varying = ctl.varying || from.varyingUpTo(ctl) != nil
	}
	return b
}

// varyingUpTo returns the innermost varying control from ctl outwards, stopping before outer.
func (ctl *control) varyingUpTo(outer *control) *control {
	for ; ctl != outer; ctl = ctl.parent {
		if ctl.varying {
			return ctl
		}
	}
	return nil
}

// enclosing returns the innermost control whose statement matches, or nil.
func (c *checker) enclosing(matches func(ast.Stmt) bool) *control {
	ctl := c.control
	for ctl != nil && !matches(ctl.stmt) {
		ctl = ctl.parent
	}
	return ctl
}

// is reports whether the statement or expression n is a T.
func is[T, N syntax.Node](n N) bool {
	_, ok := syntax.Node(n).(T)
	return ok
}

func isForeach(s ast.Stmt) bool {
	return is[*ast.Foreach](s) || is[*ast.ForeachActive](s) || is[*ast.ForeachUnique](s)
}

// heading returns what check makes of an expression that heads a statement. If that is wrong,
// it returns a constant of type standIn, so that the body can still be checked.
func (c *checker) heading(standIn *types.Type, check func() ast.Expr) (x ast.Expr) {
	if !c.try(func() { x = check() }) {
		return newConst(standIn, nowhere(), 0)
	}
	return x
}

func (c *checker) condition(e syntax.Expr) ast.Expr {
	return c.heading(uniform(types.Bool), func() ast.Expr {
		x := c.truth(c.expr(e))
		if t := x.Type(); t.Kind == types.Vector {
			panic(c.errorf(e.Span(), "a condition cannot be a short vector").Notef(nowhere(), "combine its elements with && or ||"))
		}
		return x
	})
}

func (c *checker) ifStmt(s *syntax.If) ast.Stmt {
	r := &ast.If{Located: located(s), Cond: c.condition(s.Cond), Coherent: s.Coherent}
	ctl := &control{stmt: r, varying: r.Cond.Type().IsVarying()}
	r.Then = c.controlled(ctl, s.Then)
	if s.Else != nil {
		r.Else = c.controlled(ctl, s.Else)
	}
	return r
}

// unmasked opens no scope: programs declare a variable there to initialize all of its lanes, and use it afterwards.
func (c *checker) unmasked(s *syntax.UnmaskedBlock) ast.Stmt {
	return &ast.Unmasked{Located: located(s), Body: c.statements(s.Body)}
}

func unroll(u syntax.Unroll) ast.Unroll {
	switch u.Mode {
	case syntax.UnrollNever:
		return 1
	case syntax.UnrollFully:
		return ast.UnrollFully
	case syntax.UnrollCount:
		return ast.Unroll(u.Count)
	}
	return ast.UnrollDefault
}

func (c *checker) forStmt(s *syntax.For) ast.Stmt {
	outer := &ast.Block{Located: located(s)}
	loop := &ast.Loop{Located: located(s), Coherent: s.Coherent, Unroll: unroll(s.Unroll)}
	c.openScope()
	if s.Init != nil {
		outer.Stmts = c.appendStmt(nil, s.Init)
	}
	if s.Post != nil {
		c.try(func() { loop.Post = c.discard(c.expr(s.Post)) })
	}
	c.loop(loop, s.Cond, s.Body)
	c.closeScope()
	if outer.Stmts == nil {
		return loop
	}
	outer.Stmts = append(outer.Stmts, loop)
	return outer
}

func (c *checker) doStmt(s *syntax.Do) ast.Stmt {
	loop := &ast.Loop{Located: located(s), BodyFirst: true, Coherent: s.Coherent, Unroll: unroll(s.Unroll)}
	c.loop(loop, s.Cond, s.Body)
	return loop
}

func (c *checker) loop(loop *ast.Loop, cond syntax.Expr, body syntax.Stmt) {
	ctl := &control{stmt: loop}
	if cond != nil {
		loop.Cond = c.condition(cond)
		ctl.varying = loop.Cond.Type().IsVarying()
	}
	loop.Body = c.controlled(ctl, body)
	loop.Varying = ctl.varying
}

func (c *checker) switchStmt(s *syntax.Switch) ast.Stmt {
	tag := c.heading(uniform(types.Int64), func() ast.Expr {
		x := c.value(c.expr(s.Tag))
		t := x.Type()
		return c.convert(x, types.Basic(wordKind(t.Kind), variability(t)), "a switch")
	})
	r := &ast.Switch{Located: located(s), Tag: tag}
	ctl := &control{stmt: r, varying: tag.Type().IsVarying(), cases: map[caseKey]*ast.Case{}}
	r.Body = c.controlled(ctl, s.Body)
	r.Varying = ctl.varying
	for _, l := range ctl.labels {
		c.checkEntry(l, ctl, "a case")
	}
	return r
}

func (c *checker) caseLabel(s *syntax.Case) ast.Stmt {
	ctl := c.enclosing(is[*ast.Switch])
	if ctl == nil {
		panic(c.errorf(s.At, "case and default must be inside a switch"))
	}
	owner, r := ctl.stmt.(*ast.Switch), &ast.Case{Located: located(s)}
	key := caseKey{isDefault: true}
	if s.Value != nil {
		r.Value = foldConvert(c.integerConst(s.Value, "a case"), uniform(owner.Tag.Type().Kind))
		key = caseKey{bits: r.Value.Bits[0]}
	}
	if old := ctl.cases[key]; old != nil {
		panic(c.errorf(s.At, "the switch already has this case").Notef(old.At, "the earlier one is here"))
	}
	ctl.cases[key] = r
	ctl.labels = append(ctl.labels, jump{at: s.At, control: c.control})
	owner.Cases = append(owner.Cases, r)
	return r
}

func (c *checker) foreach(s *syntax.Foreach) ast.Stmt {
	if outer := c.enclosing(is[*ast.Foreach]); outer != nil {
		c.errorf(s.Dimensions[0].At, "a foreach cannot be inside another").
			Notef(nowhere(), "give one foreach several dimensions, or make the outer loop a uniform for")
	}
	r := &ast.Foreach{Located: located(s), Tiled: s.Tiled, Unroll: unroll(s.Unroll)}
	bound := func(e syntax.Expr) ast.Expr {
		t := uniform(types.Int32)
		return c.heading(t, func() ast.Expr { return c.convert(c.expr(e), t, "the range of a foreach") })
	}
	for _, d := range s.Dimensions {
		r.Dims = append(r.Dims, ast.Dim{Start: bound(d.Start), End: bound(d.End)})
	}
	c.openScope()
	for i, d := range s.Dimensions {
		r.Dims[i].Var = c.loopVar(d.Name, types.Basic(types.Int32, types.Varying))
	}
	r.Body = c.foreachBody(r, s.Body)
	return r
}

func (c *checker) foreachActive(s *syntax.ForeachActive) ast.Stmt {
	c.openScope()
	r := &ast.ForeachActive{Located: located(s), Var: c.loopVar(s.Name, uniform(types.Int64)), Unroll: unroll(s.Unroll)}
	r.Body = c.foreachBody(r, s.Body)
	return r
}

func (c *checker) foreachUnique(s *syntax.ForeachUnique) ast.Stmt {
	x := c.value(c.expr(s.X))
	t := x.Type()
	if !t.IsVarying() || !t.Kind.IsScalar() || t.IsSlice() {
		panic(c.errorf(s.X.Span(), "foreach_unique needs a varying number, enum or pointer, not %s", t))
	}
	c.openScope()
	v := c.loopVar(s.Name, t.WithVariability(types.Uniform))
	r := &ast.ForeachUnique{Located: located(s), Var: v, X: x, Unroll: unroll(s.Unroll)}
	r.Body = c.foreachBody(r, s.Body)
	return r
}

func (c *checker) loopVar(name *syntax.Ident, t *types.Type) *ast.Var {
	v := &ast.Var{Name: name.Name, Span: name.At, Type: t.WithConst(true), ForeachIndex: true, Library: c.library}
	c.declare(values, name).variable = v
	return v
}

// foreachBody checks the body of owner, and closes the scope of its variables.
func (c *checker) foreachBody(owner ast.Stmt, body syntax.Stmt) *ast.Block {
	defer c.closeScope()
	return c.controlled(&control{stmt: owner, varying: true}, body)
}
