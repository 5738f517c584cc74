package check

import (
	"fmt"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/frontend/syntax"
	"github.com/goispc/goispc/types"
)

func (c *checker) callExpr(e *syntax.Call) ast.Expr {
	call := c.call(e)
	if signatureOf(call).Task {
		panic(c.errorf(e.At, "a task cannot be called").Notef(nowhere(), "write launch before the call"))
	}
	return throughReference(call)
}

func (c *checker) call(e *syntax.Call) *ast.Call {
	callee := c.callee(e.Func)
	args := c.operands(e.Args)
	if n, ok := callee.(*funcName); ok {
		return c.callFunc(c.resolve(n, args, e.At), args, e.At)
	}
	pointer := c.value(callee)
	t := pointer.Type()
	if !isFuncPointer(t) {
		panic(c.errorf(e.Func.Span(), "cannot call %s, which is not a function", t))
	}
	sig := t.Elem.Sig
	if t.IsVarying() && sig.Result.Kind != types.Void && !sig.Result.IsVarying() {
		panic(c.errorf(e.At, "a function that returns %s cannot be called through a varying pointer", sig.Result).
			Notef(nowhere(), "declare the pointer uniform, as in (* uniform name)"))
	}
	return &ast.Call{Typed: typed(sig.Result, e.At), Pointer: pointer, Args: c.arguments(sig, nil, args, e.At)}
}

// callee checks what stands before the parentheses. A variable hides a function only if it can be called.
func (c *checker) callee(e syntax.Expr) ast.Expr {
	if id, ok := e.(*syntax.Ident); ok {
		if o := c.lookup(id.Name, values, functions); o != nil && o.variable != nil && !isFuncPointer(varRef(o.variable, id.At).Type()) {
			if n := c.funcNamed(id.Name, id.At); n != nil {
				return n
			}
		}
	}
	return c.expr(e)
}

// operands checks the arguments of a call, without yet knowing which of them are passed by reference.
func (c *checker) operands(list []syntax.Expr) []ast.Expr {
	args := make([]ast.Expr, len(list))
	for i, e := range list {
		args[i] = c.expr(e)
		if n, ok := args[i].(*funcName); ok && c.only(n) != nil {
			args[i] = c.choose(n, nil)
		}
	}
	return args
}

func (c *checker) callFunc(f *function, args []ast.Expr, at source.Span) *ast.Call {
	c.checkCallable(f, at)
	call := &ast.Call{Typed: typed(f.Sig.Result, at), Func: f.Func, Args: c.arguments(f.Sig, f.defaults, args, at)}
	c.use(f, at)
	return call
}

func (c *checker) checkCallable(f *function, at source.Span) {
	if f.ExternalOnly {
		panic(c.errorf(at, "%q is exported for C only, and cannot be used here", f.Name).
			Notef(nowhere(), "move its body to a function that is not exported"))
	}
}

// arguments converts args to the parameters of sig, and adds the default values.
func (c *checker) arguments(sig *types.Signature, defaults []*ast.Const, args []ast.Expr, at source.Span) []ast.Expr {
	n := len(sig.Params)
	if len(args) > n || len(args) < n && (defaults == nil || defaults[len(args)] == nil) {
		panic(c.errorf(at, "the function takes %s, not %d", count(n, "argument"), len(args)))
	}
	if sig.Result.Kind != types.Void {
		c.needSize(sig.Result, at, "return")
	}
	converted := make([]ast.Expr, n)
	for i, t := range sig.Params {
		if i < len(args) {
			converted[i] = c.convert(args[i], t, fmt.Sprintf("argument %d", i+1))
		} else {
			converted[i] = c.convert(named(defaults[i])(at), t, "a default value")
		}
	}
	return converted
}

func signatureOf(call *ast.Call) *types.Signature {
	if call.Func != nil {
		return call.Func.Sig
	}
	return call.Pointer.Type().Elem.Sig
}

// overloadedOperator returns the call that an operator means if an operand is a struct, and otherwise nil.
// Plain assignment keeps its usual meaning where no function matches.
func (c *checker) overloadedOperator(op string, at source.Span, args ...ast.Expr) ast.Expr {
	t := args[0].Type()
	if t.Kind != types.Struct {
		t = args[len(args)-1].Type()
	}
	if t.Kind != types.Struct {
		return nil
	}
	n := c.funcNamed("operator"+op, at)
	if op == "=" && (n == nil || c.bestMatches(n, args) == nil) {
		return nil
	}
	if n == nil {
		panic(c.errorf(at, "operator%s is not defined for %s", op, t))
	}
	return throughReference(c.callFunc(c.resolve(n, args, at), args, at))
}

func (c *checker) launch(e *syntax.Launch) ast.Expr {
	x := &ast.Launch{Typed: typed(uniform(types.Void), e.At), Call: c.call(e.Call)}
	switch {
	case c.body == nil:
		panic(c.errorf(e.At, "launch must be inside a function"))
	case !signatureOf(x.Call).Task:
		panic(c.errorf(e.Call.Func.Span(), "only a task can be launched").Notef(nowhere(), "declare the function with task"))
	case x.Call.Pointer != nil && x.Call.Pointer.Type().IsVarying():
		panic(c.errorf(e.Call.Func.Span(), "a task cannot be launched through a varying pointer"))
	}
	for i := range x.Counts {
		x.Counts[i] = newConst(uniform(types.Int32), e.At, 1)
		if i < len(e.Counts) {
			x.Counts[i] = c.convert(c.expr(e.Counts[i]), uniform(types.Int32), "the count of a launch")
		}
	}
	c.body.Launches = true
	return x
}

func (c *checker) intrinsic(e *syntax.IntrinsicCall) ast.Expr {
	if c.config.Intrinsic == nil {
		panic(c.errorf(e.At, "calls of LLVM intrinsics need --enable-llvm-intrinsics"))
	}
	args, argTypes := c.operands(e.Args), make([]*types.Type, len(e.Args))
	for i, x := range args {
		args[i] = c.value(x)
		argTypes[i] = args[i].Type()
	}
	sig, err := c.config.Intrinsic(e.Name, argTypes)
	if err != nil {
		panic(c.errorf(e.At, "cannot call @%s: %v", e.Name, err))
	}
	return &ast.Intrinsic{Typed: typed(sig.Result, e.At), Name: e.Name, Args: c.arguments(sig, nil, args, e.At)}
}
