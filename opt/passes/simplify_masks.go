package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// logic simplifies operations on bools. It keeps the execution mask first in an And.
func (s *simplifier) logic(v *ir.Value) *ir.Value {
	x := v.Args[0]
	if v.Op == ir.Not {
		if x.Op == ir.Not {
			return x.Args[0]
		}
		return nil
	}
	if len(v.Args) != 2 {
		return nil
	}
	y := v.Args[1]
	switch v.Op {
	case ir.And:
		return s.intersection(x, y)
	case ir.Or:
		return s.union(x, y)
	case ir.Xor:
		if y.Is(0) {
			return x
		} else if y.IsTrue() {
			return s.op(ir.Not, x)
		}
	}
	return nil
}

func (s *simplifier) intersection(x, y *ir.Value) *ir.Value {
	switch {
	case analysis.Subset(x, y):
		return x
	case analysis.Subset(y, x):
		return y
	case y.Op == ir.Undef:
		return s.f.Const(x.Type, 0)
	case y.Op != ir.Not:
		return nil
	}
	switch z := y.Args[0]; {
	case analysis.Subset(x, z):
		return s.f.Const(x.Type, 0)
	case z.Op == ir.And && analysis.Subset(x, z.Args[0]): // what a break or a return leaves of a mask
		return s.op(ir.And, x, s.op(ir.Not, z.Args[1]))
	}
	return nil
}

func (s *simplifier) union(x, y *ir.Value) *ir.Value {
	switch {
	case analysis.Subset(y, x), y.Op == ir.Undef:
		return x
	case analysis.Subset(x, y):
		return y
	case opposite(x, y):
		return s.f.True(x.Type.Lanes)
	case x.Op == ir.And && y.Op == ir.And && x.Args[0] == y.Args[0]:
		return s.op(ir.And, x.Args[0], s.op(ir.Or, x.Args[1], y.Args[1]))
	}
	return nil
}

func opposite(x, y *ir.Value) bool {
	return x.Op == ir.Not && x.Args[0] == y || y.Op == ir.Not && y.Args[0] == x
}

// selection simplifies c ? x : y.
func (s *simplifier) selection(v *ir.Value) *ir.Value {
	c, x, y := v.Args[0], v.Args[1], v.Args[2]
	blend := func(w *ir.Value) bool { return w.Op == ir.Select && w.Args[0].Type == c.Type }
	switch {
	case c.IsTrue(), x == y, y.Op == ir.Undef:
		return x
	case c.Is(0), x.Op == ir.Undef:
		return y
	case c.Op == ir.Not:
		return s.op(ir.Select, c.Args[0], y, x)
	case c.Op == ir.Splat:
		return s.op(ir.Select, c.Args[0], x, y)
	case blend(x) && analysis.Subset(c, x.Args[0]):
		return s.op(ir.Select, c, x.Args[1], y)
	case blend(y) && analysis.Subset(y.Args[0], c):
		return s.op(ir.Select, c, x, y.Args[2])
	case blend(y) && twoSides(y.Args[0], c): // an if and its else assign the same variable
		side := y.Args[0]
		return s.op(ir.Select, side.Args[0], s.op(ir.Select, side.Args[1], y.Args[1], x), y.Args[2])
	case blend(x) && x.Args[2] == y && v.Type.Varying():
		return s.op(ir.Select, s.op(ir.And, c, x.Args[0]), x.Args[1], y)
	case c.Type == v.Type:
		return s.boolSelection(c, x, y)
	case c.Op == ir.Lt || c.Op == ir.ULt:
		return s.extremum(c, x, y)
	}
	return nil
}

// twoSides reports whether a and b divide one mask between them.
func twoSides(a, b *ir.Value) bool {
	return a.Op == ir.And && b.Op == ir.And && a.Args[0] == b.Args[0] && opposite(a.Args[1], b.Args[1])
}

func (s *simplifier) boolSelection(c, x, y *ir.Value) *ir.Value {
	switch {
	case y.Is(0):
		return s.op(ir.And, c, x)
	case x.IsTrue():
		return s.op(ir.Or, y, c)
	case x.Is(0):
		return s.op(ir.And, y, s.op(ir.Not, c))
	}
	return nil
}

func (s *simplifier) extremum(less, x, y *ir.Value) *ir.Value {
	var op ir.Op
	switch {
	case x.Type.Elem == ir.Ptr:
		return nil
	case less.Args[0] == x && less.Args[1] == y:
		op = ir.Min
	case less.Args[0] == y && less.Args[1] == x:
		op = ir.Max
	default:
		return nil
	}
	return s.op(choose(less.Op == ir.ULt, op.Unsigned(), op), x, y)
}
