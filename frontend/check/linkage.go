package check

import (
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

// checkLinkage applies the rules for tasks, and for functions that cross between this language and C.
func (c *checker) checkLinkage(f *function, s *syntax.Specs, d *syntax.Declarator) {
	switch {
	case s.Storage == syntax.ExternSYCL:
		panic(c.errorf(s.At, `extern "SYCL" is for Intel Xe targets, which are not supported`))
	case len(d.TemplateArgs) > 0:
		panic(c.errorf(d.Name.At, "a specialization must start with template <>"))
	case f.Sig.Task && f.Sig.Result.Kind != types.Void:
		c.errorf(f.Span, "a task must return void")
	case f.Sig.Task && hasPlainName(f):
		c.errorf(f.Span, `a task cannot be exported or extern "C"`)
	case (f.VectorCall || f.RegCall) && f.Linkage != ast.ExternC:
		c.errorf(f.Span, `%s applies only to extern "C" functions`, s.Qualifiers&(syntax.Vectorcall|syntax.Regcall))
	}
	if !hasPlainName(f) {
		return
	}
	for _, p := range f.Params {
		if p.Type.Kind == types.Struct {
			c.errorf(p.Span, "a struct cannot be passed by value to or from C").
				Notef(nowhere(), "pass a pointer or a reference to it")
		} else if f.Linkage == ast.Export {
			c.checkExported(p.Type, p.Span, "take")
		}
	}
	if f.Linkage == ast.Export {
		c.checkExported(f.Sig.Result, f.Span, "return")
	}
}

// checkExported insists that C can pass or receive a value of type t.
func (c *checker) checkExported(t *types.Type, at source.Span, verb string) {
	facts := c.facts(t)
	switch {
	case t.IsVarying(), t.Kind == types.Reference && t.Elem.IsVarying():
		c.errorf(at, "an exported function cannot %s %s", verb, t).
			Notef(nowhere(), "C has one value for the whole gang: declare it uniform")
	case t.Kind == types.Vector, t.IsSlice(), t.IsSOA():
		c.errorf(at, "an exported function cannot %s %s", verb, t)
	case facts.varying != nil:
		c.errorf(at, "an exported function cannot %s %s, whose member %q is varying", verb, t, facts.varying.Name)
	case facts.vector != nil:
		c.errorf(at, "an exported function cannot %s %s, whose member %q is a short vector", verb, t, facts.vector.Name)
	}
}
