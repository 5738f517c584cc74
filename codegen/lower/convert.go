package lower

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

func (l *function) conversion(e *ast.Convert) value {
	if array, ok := e.X.(ast.Lvalue); ok && e.X.Type().Kind == types.Array && e.T.Kind != types.Array {
		if p := l.place(array); e.T.Kind != types.Void {
			return l.pointerTo(p, e.T)
		}
		return nil
	}
	return l.convert(l.expr(e.X), e.X.Type(), e.T)
}

func (l *function) convert(v value, from, to *types.Type) value {
	switch {
	case to.Kind == types.Void:
		return nil
	case to.Kind == types.Struct, to.Kind == types.Array, to.IsSlice() && from.IsSlice():
		return l.spread(v, from, to)
	case from.IsSlice():
		v = v[:1]
	}
	v = each(v, func(x *ir.Value) *ir.Value {
		return l.fit(l.convertScalar(x, from.Scalar().Kind, to.Scalar().Kind), l.lanes(to.Variability))
	})
	switch {
	case to.IsSlice():
		return append(v, l.zero(to)[1])
	case to.Kind == types.Vector && from.Kind != types.Vector:
		return slices.Repeat(v, to.Len)
	}
	return v
}

// spread changes nothing of v but its variability.
func (l *function) spread(v value, from, to *types.Type) value {
	if l.bulky(from) {
		return l.load(pointee(v, from), to)
	}
	return l.fitAll(v, to)
}

func (l *function) convertScalar(x *ir.Value, from, to types.Kind) *ir.Value {
	b, in, out := l.b, x.Type.Elem, elemOf(to)
	signed := func(op ir.Op, k types.Kind) ir.Op {
		if k.IsSigned() {
			return op
		}
		return op.Unsigned()
	}
	switch {
	case in == out:
		return x
	case out == ir.Bool:
		return b.OpConst(ir.Ne, x, 0)
	case in == ir.Ptr:
		return b.Resize(ir.ZExt, b.Convert(ir.Bitcast, x, ir.I64), out)
	case out == ir.Ptr:
		return b.Convert(ir.Bitcast, b.Convert(signed(ir.SExt, from), x, ir.I64), out)
	case in.IsFloat() && out.IsFloat():
		return b.Convert(ir.FloatCast, x, out)
	case in.IsFloat():
		return b.Convert(signed(ir.FloatToInt, to), x, out)
	case in == ir.Bool && out.IsFloat():
		t := x.Type.With(out)
		return b.Op(ir.Select, x, l.out.ConstFloat(t, 1), l.out.Const(t, 0))
	case out.IsFloat():
		return b.Convert(signed(ir.IntToFloat, from), x, out)
	}
	return b.Resize(signed(ir.SExt, from), x, out)
}
