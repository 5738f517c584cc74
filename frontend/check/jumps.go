package check

import (
	"slices"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/frontend/token"
)

// A jump is one end of a goto, or a case, with the control statement around it.
type jump struct {
	at      source.Span
	control *control
	label   *label // of a goto
}

type label struct {
	*ast.Label
	place    *jump // nil until it is defined
	targeted bool
}

func (c *checker) branch(s *syntax.Branch) ast.Stmt {
	if s.Kind == token.Goto {
		l := c.labelNamed(s.Label)
		c.body.gotos = append(c.body.gotos, jump{at: s.At, control: c.control, label: l})
		return &ast.Goto{Located: located(s), Label: l.Label}
	}
	isBreak := s.Kind == token.Break
	target := c.enclosing(func(s ast.Stmt) bool { return is[*ast.Loop](s) || isForeach(s) || isBreak && is[*ast.Switch](s) })
	switch {
	case target == nil && isBreak:
		panic(c.errorf(s.At, "break must be inside a loop or a switch"))
	case target == nil:
		panic(c.errorf(s.At, "continue must be inside a loop"))
	case isBreak && isForeach(target.stmt):
		panic(c.errorf(s.At, "cannot break out of a foreach").Notef(nowhere(), "use continue to skip an element, or write a for loop"))
	}
	target.exits = append(target.exits, c.control)
	if isBreak {
		return &ast.Break{Located: located(s), Target: target.stmt}
	}
	return &ast.Continue{Located: located(s), Target: target.stmt}
}

func (c *checker) labelNamed(name *syntax.Ident) *label {
	l := c.body.labels[name.Name]
	if l == nil {
		l = &label{Label: &ast.Label{Name: name.Name}}
		c.body.labels[name.Name] = l
	}
	return l
}

func (c *checker) labeled(s *syntax.Label) ast.Stmt {
	l := c.labelNamed(s.Name)
	if l.place != nil {
		panic(c.errorf(s.Name.At, "the function already has a label %q", l.Name).Notef(l.Span, "the earlier one is here"))
	}
	l.Span, l.place = s.Name.At, &jump{at: s.Name.At, control: c.control}
	return &ast.Labeled{Located: located(s), Label: l.Label}
}

// checkGotos runs after the body, when all labels are known and so is which loops are varying.
func (c *checker) checkGotos() {
	for _, g := range c.body.gotos {
		l := g.label
		if varying := g.control.varyingUpTo(nil); varying != nil {
			c.errorf(g.at, "goto cannot be under varying control flow").
				Notef(source.At(varying.stmt.Span().Start), "lanes may part in this statement")
		} else if l.place == nil {
			c.errorf(g.at, "the function has no label %q", l.Name)
		} else if !l.targeted {
			l.targeted = true
			c.body.Labels = append(c.body.Labels, l.Label)
			c.checkEntry(*l.place, nil, "the target of a goto")
		}
	}
}

// checkEntry insists that no statement between outer and the place j has chosen lanes.
func (c *checker) checkEntry(j jump, outer *control, what string) {
	if varying := j.control.varyingUpTo(outer); varying != nil {
		c.errorf(j.at, "%s cannot be under varying control flow that the jump would skip", what).
			Notef(source.At(varying.stmt.Span().Start), "lanes may part in this statement")
	}
}

// canFinish reports whether control can reach the end of s. It errs towards false where jumps are involved.
func canFinish(s ast.Stmt) bool {
	switch s := s.(type) {
	case *ast.Return, *ast.Goto, *ast.Switch:
		return false
	case *ast.Block:
		return !slices.ContainsFunc(s.Stmts, func(s ast.Stmt) bool { return !canFinish(s) })
	case *ast.If:
		return s.Else == nil || canFinish(s.Then) || canFinish(s.Else)
	case *ast.Unmasked:
		return canFinish(s.Body)
	case *ast.Loop:
		_, isConst := s.Cond.(*ast.Const)
		return s.Cond != nil && !isConst
	}
	return true
}
