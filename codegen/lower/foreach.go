package lower

import (
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/targets"
)

// A span is one dimension of a foreach, with its bounds evaluated.
type span struct {
	index  *ast.Var
	lo, hi *ir.Value
}

func (l *function) foreach(s *ast.Foreach) {
	var spans []span
	for _, d := range s.Dims {
		spans = append(spans, span{d.Var, l.scalar(d.Start), l.scalar(d.End)})
	}
	l.deeper(func() {
		if s.Tiled && len(spans) > 1 {
			l.tiles(s, spans, l.layout.Lanes, l.out.True(l.layout.Lanes))
		} else {
			l.rows(s, spans)
		}
	})
}

// rows counts through the outer dimensions, and spreads the last over the lanes.
func (l *function) rows(s *ast.Foreach, spans []span) {
	d, lanes := spans[0], l.layout.Lanes
	if len(spans) > 1 {
		l.count(d.lo, d.hi, 1, func(i *ir.Value) {
			l.bind(d.index, value{l.b.Spread(i, lanes)})
			l.rows(s, spans[1:])
		})
		return
	}
	loop := l.b.Do(ir.Foreach, d.lo, d.hi)
	setUnroll(loop, s.Unroll)
	gang := loop.AddRegion(ir.I32.Vector(lanes), l.maskType())
	l.within(l.b.In(gang), func() {
		l.mask = gang.Params[1]
		l.bind(d.index, gang.Params[:1])
		l.iteration(s, s.Body)
		l.b.Do(ir.Yield)
	})
}

// tiles covers the remaining dimensions with tiles of the given number of lanes.
// inside holds the lanes that are in range in the dimensions so far.
func (l *function) tiles(s *ast.Foreach, spans []span, lanes int, inside *ir.Value) {
	if len(spans) == 0 {
		l.hint(l.under(inside, func() { l.iteration(s, s.Body) }), true)
		return
	}
	d, side := spans[0], tileSide(len(spans)-1, lanes)
	width, t := l.layout.Lanes, ir.I32.Vector(l.layout.Lanes)
	offsets := l.out.ConstLanes(t, func(k int) int64 { return int64(k / (lanes / side) % side) })
	wide := func(x *ir.Value) *ir.Value { return l.b.Convert(ir.SExt, x, ir.I64) }
	loop := l.count(wide(d.lo), wide(d.hi), int64(side), func(corner *ir.Value) {
		corner = l.b.Convert(ir.Narrow, corner, ir.I32)
		index := l.b.Op(ir.Add, l.b.Spread(corner, width), offsets)
		index.Flags = ir.NoWrap
		l.bind(d.index, value{index})
		left := l.b.OpConst(ir.UMin, l.b.Op(ir.Sub, d.hi, corner), int64(side))
		l.tiles(s, spans[1:], lanes/side, l.b.Op(ir.And, inside, l.b.Op(ir.Lt, offsets, l.b.Spread(left, width))))
	})
	if len(spans) == 1 {
		setUnroll(loop, s.Unroll)
	}
}

// tileSide returns the extent of a tile of so many lanes along a dimension that has
// others inside it. Tiles have ispc's shapes, since programs can see them.
func tileSide(inner, lanes int) int {
	switch {
	case inner == 0:
		return lanes
	case inner >= bits.TrailingZeros(uint(lanes)):
		return 1
	case inner == 1 && lanes >= 16:
		return 4
	}
	return 2
}

func (l *function) foreachActive(s *ast.ForeachActive) {
	l.deeper(func() {
		setUnroll(l.eachActive(func(lane *ir.Value) {
			l.bind(s.Var, value{l.b.Convert(ir.ZExt, lane, ir.I64)})
			l.iteration(s, s.Body)
		}), s.Unroll)
	})
}

func (l *function) foreachUnique(s *ast.ForeachUnique) {
	x := l.scalar(s.X)
	l.deeper(func() {
		setUnroll(l.eachUnique(x, func(v *ir.Value) {
			l.bind(s.Var, value{v})
			l.iteration(s, s.Body)
		}), s.Unroll)
	})
}

// eachActive runs fill for each active lane, lowest first, with that lane alone on.
func (l *function) eachActive(fill func(lane *ir.Value)) *ir.Value {
	return l.repeat(l.b.Op(ir.Bits, l.mask), func(rest *ir.Value) (again, next *ir.Value) {
		lane := l.b.Convert(ir.Narrow, l.b.Op(ir.Ctz, rest), ir.I32)
		l.mask = l.b.Op(ir.Eq, l.programIndex(), l.b.Spread(lane, l.layout.Lanes))
		fill(lane)
		next = l.b.Op(ir.And, rest, l.b.OpConst(ir.Sub, rest, 1))
		return l.b.OpConst(ir.Ne, next, 0), next
	})
}

// eachUnique runs fill for each value that x has in the active lanes, with the lanes
// that have it on. Floats are told apart by their bits, so that a NaN equals itself.
func (l *function) eachUnique(x *ir.Value, fill func(*ir.Value)) *ir.Value {
	elem := x.Type.Elem
	if elem.IsFloat() {
		x = l.b.Convert(ir.Bitcast, x, ir.IntOf(elem.Bits()))
	}
	lane := func(k *ir.Value) *ir.Value { return l.b.Op(ir.Extract, x, k) }
	if l.Target.Arch != targets.AMDGPU { // A CPU picks a lane through memory: store the vector once.
		lanes := l.cell(x.Type)
		l.b.Store(lanes, x)
		lane = func(k *ir.Value) *ir.Value { return l.b.Load(x.Type.Scalar(), l.b.Index(lanes, k, elem.Size())) }
	}
	return l.repeat(l.mask, func(rest *ir.Value) (again, next *ir.Value) {
		v := lane(l.firstLane(rest))
		same := l.b.Op(ir.Eq, x, l.b.Spread(v, x.Type.Lanes))
		l.mask = l.b.Op(ir.And, rest, same)
		fill(l.b.Convert(ir.Bitcast, v, elem))
		next = l.b.AndNot(rest, same)
		return next, next
	})
}
