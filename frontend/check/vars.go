package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// genDecl checks a declaration of variables, typedefs or prototypes, and returns
// the statements that declare its automatic variables.
func (c *checker) genDecl(d *syntax.GenDecl) []ast.Stmt {
	var base *types.Type
	var stmts []ast.Stmt
	c.try(func() { base = c.specifiers(d.Specs) })
	for _, declarator := range d.Declarators {
		ok := base != nil && c.try(func() {
			if s := c.declarator(c.derive(base, d.Specs, declarator), d.Specs, declarator); s != nil {
				stmts = append(stmts, s)
			}
		})
		switch {
		case ok:
		case d.Specs.Storage == syntax.Typedef:
			c.declareFailed(typedefs, declarator.Name)
		case declarator.Func() != nil:
			c.overloadsFor(declarator.Name).failed = true
		default:
			c.declareFailed(values, declarator.Name)
		}
	}
	return stmts
}

func (c *checker) declarator(t *types.Type, s *syntax.Specs, d *syntax.Declarator) ast.Stmt {
	if d.Init != nil && (s.Storage == syntax.Typedef || t.Kind == types.Function) {
		panic(c.errorf(d.Init.Span(), "%q is not a variable, and cannot have an initializer", d.Name.Name))
	}
	if t.Kind == types.Function && s.Storage != syntax.Typedef {
		c.declareFunc(t.Sig, s, d)
		return nil
	}
	if n := c.attributes(s.Attributes).alignment; n > 0 {
		t = t.WithAlignment(n)
	}
	switch s.Storage {
	case syntax.Typedef:
		c.typedef(t, d.Name)
		return nil
	case syntax.ExternC, syntax.ExternSYCL:
		panic(c.errorf(d.Name.At, "%s applies only to functions", s.Storage))
	}
	if len(s.Declspecs) > 0 {
		panic(c.errorf(s.Declspecs[0].At, "__declspec applies only to functions"))
	}

	v := &ast.Var{Name: d.Name.Name, Span: d.Name.At, Type: c.sizeFrom(t.Bind(types.Varying), d.Init), Library: c.library}
	if s.Storage != syntax.Extern || v.Type.Kind == types.Void {
		c.needSize(v.Type, v.Span, "declare a variable of type")
	}
	if c.body == nil || s.Storage != syntax.NoStorage {
		c.staticVar(v, s.Storage, d)
		return nil
	}
	return c.localVar(v, d)
}

func (c *checker) typedef(t *types.Type, name *syntax.Ident) {
	if old := c.scope.find(typedefs, name.Name); old != nil && old.typ != nil && types.Identical(old.typ, t) {
		return
	}
	c.declare(typedefs, name).typ = t
	if t.Kind == types.Struct && t.Struct.Anonymous {
		t.Struct.Name, t.Struct.Anonymous = name.Name, false
	}
}

func (c *checker) localVar(v *ast.Var, d *syntax.Declarator) ast.Stmt {
	c.declare(values, d.Name).variable = v
	decl := &ast.Decl{Located: located(d), Var: v}
	switch {
	case d.Init != nil:
		decl.Init = c.varInit(v, d.Init, func(x ast.Expr) ast.Expr { return x })
	case v.Type.Const || v.Type.Kind == types.Reference:
		c.errorf(v.Span, "%q needs an initializer, since it is %s", v.Name, v.Type)
	}
	return decl
}

// staticVar declares a global, or a static or extern variable in a function.
func (c *checker) staticVar(v *ast.Var, storage syntax.Storage, d *syntax.Declarator) {
	v.Symbol, v.Linkage, v.Imported = v.Name, ast.Extern, storage == syntax.Extern
	if storage == syntax.Static || c.library && !v.Imported {
		v.Linkage = ast.Static
	}
	if storage == syntax.Static && !c.library {
		v.Symbol += ".static" // or one named memmove would receive the calls that LLVM makes up
	}
	switch {
	case c.body == nil:
		v = c.global(v, d.Name)
	case v.Imported:
		v = c.global(v, d.Name)
		c.declare(values, d.Name).variable = v
	default:
		v.Symbol = c.body.Name + "." + v.Name
		c.declare(values, d.Name).variable = v
		c.program.Globals = append(c.program.Globals, v)
	}
	switch {
	case d.Init != nil && storage == syntax.Extern:
		c.errorf(d.Init.Span(), "the extern variable %q cannot have an initializer", v.Name).
			Notef(nowhere(), "leave out extern to define it here")
	case d.Init != nil:
		c.staticInit(v, d.Init)
	case v.Type.Kind == types.Reference && !v.Imported:
		c.errorf(v.Span, "%q needs an initializer, since it is %s", v.Name, v.Type)
	}
}

func (c *checker) staticInit(v *ast.Var, init syntax.Expr) {
	x := c.varInit(v, init, c.staticValue)
	if x == nil || isZero(x) && !v.Type.Const {
		return
	}
	size := c.config.Layout.Size(v.Type)
	if c.dataSize+size > maxDataSize {
		c.errorf(v.Span, "%q takes the variables with initializers past their limit of %d MiB", v.Name, maxDataSize>>20).
			Notef(nowhere(), "leave out the initializer, and set its elements at run time")
		return
	}
	v.Init, c.dataSize = x, c.dataSize+size
}

// global enters v at file scope, and returns the variable that all of its declarations share.
func (c *checker) global(v *ast.Var, name *syntax.Ident) *ast.Var {
	s := c.outermost()
	if o := s.find(functions, v.Name); o != nil {
		panic(c.redeclared(name, o.at))
	}
	o := s.find(values, v.Name)
	if o == nil {
		s.insert(values, v.Name, &object{at: v.Span, variable: v})
		c.program.Globals = append(c.program.Globals, v)
		return v
	}
	old := o.variable
	if old == nil || !old.Imported && !v.Imported {
		panic(c.redeclared(name, o.at))
	}
	sizedNow := isUnsized(old.Type) || isUnsized(v.Type)
	if !types.Identical(old.Type, v.Type) &&
		(!sizedNow || old.Type.Kind != v.Type.Kind || !types.Identical(old.Type.Elem, v.Type.Elem)) {
		panic(c.errorf(v.Span, "%q is declared as %s, but was %s", v.Name, v.Type, old.Type).
			Notef(old.Span, "the earlier declaration is here"))
	}
	if !v.Imported {
		*old = *v
	}
	return old
}

// varInit checks the initializer of v and passes it through finish. It returns nil if it is wrong.
// As in ispc, and unlike C, v does not yet hide an outer name there: programs write int n = n + 1.
// A const variable with a constant value is replaced by that value from then on.
func (c *checker) varInit(v *ast.Var, init syntax.Expr, finish func(ast.Expr) ast.Expr) (x ast.Expr) {
	hide := c.reveal(v.Name)
	ok := c.try(func() { x = finish(c.initializer(init, v.Type)) })
	if hide(); !ok {
		if o := c.scope.find(values, v.Name); v.Type.Const && o != nil {
			o.variable = nil
		}
		return nil
	}
	if k, ok := x.(*ast.Const); ok && v.Type.Const {
		c.constants[v] = k
	}
	return x
}
