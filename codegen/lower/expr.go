package lower

import (
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// scalar evaluates an expression that is one IR value.
func (l *function) scalar(e ast.Expr) *ir.Value { return l.expr(e)[0] }

func (l *function) expr(e ast.Expr) value {
	defer l.at(e.Span())()
	switch e := e.(type) {
	case ast.Lvalue:
		return l.load(l.place(e), e.Type())
	case *ast.Const:
		return each(l.shape(e.T), func(t ir.Type) *ir.Value {
			return l.out.ConstLanes(t, func(k int) int64 { return int64(e.Lane(k)) })
		})
	case *ast.Composite:
		return l.composite(e)
	case *ast.FuncRef:
		return value{l.out.AddrOf(l.funcs[e.Func])}
	case *ast.Mask:
		return value{l.b.Convert(ir.SExt, l.mask, elemOf(e.T.Kind))}
	case *ast.TaskValue:
		return value{l.out.Body.Params[1+e.Which]}
	case *ast.Convert:
		return l.conversion(e)
	case *ast.AddrOf:
		return l.pointerTo(l.place(e.X), e.T)
	case *ast.Unary:
		return l.unary(e)
	case *ast.Binary:
		x := l.expr(e.X)
		return l.binary(e.Op, e.X.Type(), x, l.expr(e.Y))
	case *ast.Logical:
		return value{l.logical(e)}
	case *ast.PtrAdd:
		p := l.expr(e.X)
		return l.advance(p, e.T, e.Op, l.subscript(e.Index))
	case *ast.PtrDiff:
		return value{l.difference(e)}
	case *ast.Cond:
		return l.conditional(e)
	case *ast.Comma:
		l.expr(e.X)
		return l.expr(e.Y)
	case *ast.Swizzle:
		return l.swizzle(e)
	case *ast.Assign:
		p := l.place(e.X)
		v := l.expr(e.Y)
		l.store(p, e.Y.Type(), v)
		return v
	case *ast.Update:
		return l.update(e)
	case *ast.Call:
		return l.call(e)
	case *ast.Intrinsic:
		return l.intrinsic(e)
	case *ast.Launch:
		l.launch(e)
		return nil
	case *ast.Sync:
		l.sync()
		return nil
	case *ast.New:
		return l.allocation(e)
	case *ast.Alloca:
		return value{l.b.Emit(ir.Alloca, ir.Ptr.Uniform(), l.scalar(e.Size))}
	}
	panic(fmt.Sprintf("lower: unknown expression %T", e))
}

func (l *function) composite(e *ast.Composite) (v value) {
	if l.bulky(e.T) {
		p := l.temporary(e.T)
		l.initialize(p, e)
		return value{p.addr}
	}
	if !isAggregate(e.T) && e.T.IsVarying() {
		return l.byLane(e)
	}
	for _, part := range e.Parts {
		v = append(v, l.expr(part)...)
	}
	return append(v, l.zero(e.T)[len(v):]...)
}

// byLane lowers a varying scalar that is given lane by lane.
func (l *function) byLane(e *ast.Composite) value {
	lanes, v := l.arguments(e.Parts), l.zero(e.T)
	for i := range v { // A slice has two.
		column := make(value, len(lanes))
		for k, lane := range lanes {
			column[k] = lane[i]
		}
		v[i] = l.assemble(v[i].Type, column)
	}
	return v
}

func (l *function) swizzle(e *ast.Swizzle) (v value) {
	x := l.expr(e.X)
	for _, i := range e.Elems {
		v = append(v, x[i])
	}
	return v
}

func (l *function) update(e *ast.Update) value {
	p, t := l.place(e.X), e.X.Type()
	var old, now value
	if t.Kind == types.Pointer {
		by := l.subscript(e.Y)
		old = l.load(p, t)
		now = l.advance(old, t, e.Op, by)
	} else {
		y := l.expr(e.Y)
		old = l.load(p, t)
		now = l.convert(l.binary(e.Op, e.OpType, l.convert(old, t, e.OpType), y), e.OpType, t)
	}
	l.store(p, t, now)
	if e.Postfix {
		return old
	}
	return now
}
