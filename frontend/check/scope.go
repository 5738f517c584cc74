package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// A space is a kind of name. Names in different spaces do not hide one another.
type space uint8

const (
	values    space = iota // variables and constants
	functions              // functions and templates
	typedefs
	tags // of structs and enums
)

type scopedName struct {
	space space
	name  string
}

// An object is what a name means. One with nothing but a span comes from a failed declaration.
type object struct {
	at        source.Span
	variable  *ast.Var
	value     func(at source.Span) ast.Expr // of a name that has no storage
	typ       *types.Type
	overloads *overloads
}

// A scope is a block, the parameters of a function or template, the file, the library or the universe.
type scope struct {
	parent  *scope
	objects map[scopedName]*object
}

func (s *scope) find(space space, name string) *object { return s.objects[scopedName{space, name}] }

func (s *scope) insert(space space, name string, o *object) {
	if s.objects == nil {
		s.objects = map[scopedName]*object{}
	}
	s.objects[scopedName{space, name}] = o
}

func (c *checker) openScope()  { c.scope = &scope{parent: c.scope} }
func (c *checker) closeScope() { c.scope = c.scope.parent }

// outermost returns the scope that holds the functions and globals of the code being checked.
func (c *checker) outermost() *scope {
	if c.library {
		return c.libraryScope
	}
	return c.fileScope
}

// lookup returns the innermost meaning of name in any of spaces, or nil.
func (c *checker) lookup(name string, spaces ...space) *object {
	for s := c.scope; s != nil; s = s.parent {
		if s == c.libraryScope {
			c.loadLibrary(name)
		}
		for _, space := range spaces {
			if o := s.find(space, name); o != nil {
				return o
			}
		}
	}
	return nil
}

// reveal gives name, which the current block has just declared, the meaning that it has
// outside, if it has one. It returns the function that hides that again.
func (c *checker) reveal(name string) (hide func()) {
	s, own := c.scope, c.scope.find(values, name)
	if c.body == nil || own == nil {
		return func() {}
	}
	hide = func() { s.insert(values, name, own) }
	delete(s.objects, scopedName{values, name})
	if c.lookup(name, values, functions) == nil {
		hide()
	}
	return hide
}

// loadLibrary enters the library's declarations of name.
func (c *checker) loadLibrary(name string) {
	if c.config.Library == nil || c.loadedNames[name] {
		return
	}
	c.loadedNames[name] = true
	saved := c.env
	c.env = env{scope: c.libraryScope, library: true}
	for _, d := range c.config.Library.Lookup(name) {
		if !c.loadedDecls[d] {
			c.loadedDecls[d] = true
			c.topLevel(d)
		}
	}
	c.env = saved
}

// declare enters a name in the current scope. It returns an object for the caller to complete.
func (c *checker) declare(space space, name *syntax.Ident) *object {
	if old := c.scope.find(space, name.Name); old != nil {
		panic(c.redeclared(name, old.at))
	}
	o := &object{at: name.At}
	c.scope.insert(space, name.Name, o)
	return o
}

// declareFailed marks a name whose declaration is wrong, so that its uses bring no more errors.
func (c *checker) declareFailed(space space, name *syntax.Ident) {
	if name != nil && c.scope.find(space, name.Name) == nil {
		c.declare(space, name)
	}
}

func (c *checker) redeclared(name *syntax.Ident, previous source.Span) *source.Diagnostic {
	return c.errorf(name.At, "%q is already declared in this scope", name.Name).
		Notef(previous, "the earlier declaration is here")
}
