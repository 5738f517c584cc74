package lower

import (
	"cmp"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/targets"
)

// heapAlignment is what new aligns to unless told otherwise: a cache line, which suits every vector.
const heapAlignment = 64

// allocation lowers new. As in the declaration of an array, the count of an soa type is of blocks.
func (l *function) allocation(e *ast.New) value {
	elem, count := e.T.Elem, l.scalar(e.Count)
	size := l.b.OpConst(ir.Mul, count, l.layout.Size(elem))
	align := l.b.I64(max(l.layout.Align(elem), int64(cmp.Or(l.HeapAlignment, heapAlignment)), ir.Ptr.Size()))
	p := place{stored: elem}
	if t := size.Type.With(ir.Ptr); t.Varying() {
		all := l.cell(t)
		l.b.Store(all, l.out.Const(t, 0))
		l.eachActive(func(lane *ir.Value) {
			l.b.Store(all, l.b.Op(ir.Insert, l.b.Load(t, all), lane, l.allocate(l.b.Op(ir.Extract, size, lane), align)))
		})
		p.addr = l.b.Load(t, all)
	} else {
		p.addr = l.allocate(size, align)
	}
	pointer := l.pointerTo(p, e.T)
	if e.Init != nil {
		l.store(pointee(pointer, elem), e.Init.Type(), l.expr(e.Init))
	}
	return pointer
}

// allocate returns new memory, or null.
func (l *function) allocate(size, align *ir.Value) *ir.Value {
	if l.Target.OS == targets.Windows {
		return l.request("_aligned_malloc", size, align)[0]
	}
	out := l.cell(ir.Ptr.Uniform())
	l.b.Store(out, l.null())
	l.request("posix_memalign", out, align, size)
	return l.b.Load(ir.Ptr.Uniform(), out)
}

func (l *function) deletion(s *ast.Delete) {
	free := "free"
	if l.Target.OS == targets.Windows {
		free = "_aligned_free"
	}
	if p := l.scalar(s.X); p.Type.Varying() {
		l.eachActive(func(lane *ir.Value) { l.request(free, l.b.Op(ir.Extract, p, lane)) })
	} else {
		l.request(free, p)
	}
}
