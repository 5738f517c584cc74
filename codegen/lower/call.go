package lower

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// callee returns the uniform or varying address that c calls, and its signature.
func (l *function) callee(c *ast.Call) (*ir.Value, *types.Signature) {
	if c.Func != nil {
		return l.out.AddrOf(l.funcs[c.Func]), c.Func.Sig
	}
	return l.scalar(c.Pointer), c.Pointer.Type().Elem.Sig
}

func (l *function) arguments(exprs []ast.Expr) []value {
	args := make([]value, len(exprs))
	for i, e := range exprs {
		args[i] = l.detached(e.Type(), l.expr(e))
	}
	return args
}

// detached returns v, of type t, in a form that later writes do not change, and that may be changed.
func (l *function) detached(t *types.Type, v value) value {
	if l.bulky(t) {
		return value{l.spill(t, v)}
	}
	return v
}

func (l *function) call(c *ast.Call) value {
	switch {
	case c.Func == nil:
		return l.callThrough(c)
	case c.Func.Builtin != "":
		return l.builtin(c)
	}
	return l.callNamed(c.Func, l.arguments(c.Args))
}

// callThrough lowers a call through a pointer. A varying one runs each function for its own lanes.
func (l *function) callThrough(c *ast.Call) value {
	callee, sig := l.callee(c)
	args, how := l.arguments(c.Args), l.conventionOf(sig)
	if !callee.Type.Varying() {
		return l.invoke(callee, sig, how, args)
	}
	result := l.temporary(c.T)
	result.own = false
	l.eachUnique(callee, func(f *ir.Value) {
		own := make([]value, len(args))
		for i, arg := range args {
			own[i] = l.detached(sig.Params[i], arg)
		}
		l.store(result, c.T, l.invoke(f, sig, how, own))
	})
	return l.load(result, c.T)
}

// builtin lowers a call of __builtin_NAME to the operation of that name. The first
// operand that is a number says whether it is the unsigned one.
func (l *function) builtin(c *ast.Call) value {
	if c.Func.Builtin == "cores" {
		return value{l.cores()}
	}
	op := ir.OpNamed(c.Func.Builtin)
	if op == ir.Invalid {
		panic("lower: unknown builtin " + c.Func.Builtin)
	}
	args := slices.Concat(l.arguments(c.Args)...)
	number := slices.IndexFunc(c.Args, func(e ast.Expr) bool { return e.Type().Kind.IsArithmetic() })
	if number >= 0 && c.Args[number].Type().Kind.IsUnsigned() {
		op = op.Unsigned()
	}
	if c.T.Kind == types.Void {
		if op.Has(ir.Masked) {
			args = append(args, l.maskFor(args[1].Type))
		}
		l.b.Do(op, args...)
		return nil
	}
	t := l.typeOf(c.T)
	if op.Has(ir.Masked) {
		args = append(args, l.maskFor(t))
	}
	return value{l.b.Emit(op, t, args...)}
}

// intrinsic lowers a call of LLVM's, to which a uniform short vector is one vector.
func (l *function) intrinsic(e *ast.Intrinsic) value {
	var args value
	for i, arg := range l.arguments(e.Args) {
		if t := e.Args[i].Type(); t.Kind == types.Vector {
			arg = value{l.assemble(elemOf(t.Elem.Kind).Vector(t.Len), arg)}
		}
		args = append(args, arg...)
	}
	if e.T.Kind != types.Vector {
		return slices.Clone(l.b.Multi(ir.Intrinsic, ir.Name(e.Name), l.shape(e.T), args...).Results)
	}
	vector := l.b.Multi(ir.Intrinsic, ir.Name(e.Name), []ir.Type{elemOf(e.T.Elem.Kind).Vector(e.T.Len)}, args...).Results[0]
	v := make(value, e.T.Len)
	for k := range v {
		v[k] = l.b.Op(ir.Extract, vector, l.b.I32(int64(k)))
	}
	return v
}

// assemble returns the vector of type t that has the uniform values in its lanes.
func (l *function) assemble(t ir.Type, lanes value) *ir.Value {
	vector := l.out.Const(t, 0)
	for k, x := range lanes {
		vector = l.b.Op(ir.Insert, vector, l.b.I32(int64(k)), x)
	}
	return vector
}
