package lower

import (
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// pointerTo returns the address of p as a pointer, slice or reference of type t.
func (l *function) pointerTo(p place, t *types.Type) value {
	v := value{p.addr}
	if t.IsSlice() {
		if v = append(v, p.position); p.position == nil {
			v[1] = l.b.I32(0)
		}
	}
	return l.spreadAll(v, l.lanes(t.Variability))
}

func (l *function) spreadAll(v value, lanes int) value {
	return each(v, func(x *ir.Value) *ir.Value { return l.b.Spread(x, lanes) })
}

// advance moves p by i elements, forward for Add, to give a pointer of type t.
func (l *function) advance(p value, t *types.Type, op ast.Op, i *ir.Value) value {
	size, lanes := l.layout.Size(t.Elem), l.lanes(t.Variability)
	if !t.IsSlice() || t.Frozen {
		if op == ast.Sub {
			size = -size
		}
		return l.spreadAll(append(value{l.b.Index(p[0], i, size)}, p[1:]...), lanes)
	}
	width := int64(t.Elem.SOAWidth())
	position := l.b.Spread(l.b.Convert(ir.SExt, p[1], i.Type.Elem), lanes)
	position = l.b.Op(operations[op], position, l.b.Spread(i, lanes))
	position.Flags = ir.NoWrap
	block := l.b.OpConst(ir.Shr, position, int64(bits.TrailingZeros64(uint64(width))))
	return value{l.b.Index(p[0], block, size), l.b.Convert(ir.Narrow, l.b.OpConst(ir.And, position, width-1), ir.I32)}
}

// ordinal returns a number that orders slices as their elements are ordered. A block has
// at least a byte for each position.
func (l *function) ordinal(slice value) *ir.Value { return l.b.Index(slice[0], slice[1], 1) }

func (l *function) difference(e *ast.PtrDiff) *ir.Value {
	t := e.X.Type()
	x := l.expr(e.X)
	y := l.expr(e.Y)
	bytes := l.b.Op(ir.Sub, l.b.Convert(ir.Bitcast, x[0], ir.I64), l.b.Convert(ir.Bitcast, y[0], ir.I64))
	size := l.out.Const(bytes.Type, max(1, l.layout.Size(t.Elem)))
	count := l.b.Op(ir.Div, bytes, size, l.maskFor(bytes.Type))
	if t.IsSlice() && !t.Frozen {
		within := l.b.Convert(ir.SExt, l.b.Op(ir.Sub, x[1], y[1]), ir.I64)
		count = l.b.Op(ir.Add, l.b.OpConst(ir.Mul, count, int64(t.Elem.SOAWidth())), within)
	}
	return l.b.Resize(ir.SExt, count, elemOf(e.T.Kind))
}
