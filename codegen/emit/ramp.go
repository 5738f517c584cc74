package emit

import (
	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// A ramp is a vector of integers whose lane k is first + k*step. Both are i64s, and a nil step is 0.
// An index that is one, such as that of a matrix's column, gives its addresses without being taken apart.
type ramp struct{ first, step ll.Value }

// maxRampDepth bounds the search for a ramp.
const maxRampDepth = 6

// isRamp reports whether v is a ramp, given that no lane of its arithmetic overflows.
func isRamp(v *ir.Value, depth int) bool {
	switch {
	case v.Op == ir.Splat:
		return true
	case v.Op == ir.Const:
		for k := range v.Type.Lanes {
			if v.Lane(k) != v.Lane(0)+int64(k)*(v.Lane(1)-v.Lane(0)) {
				return false
			}
		}
		return true
	case depth == 0 || v.Flags&ir.NoWrap == 0 && v.Type.Elem != ir.I64:
		return false
	case v.Op == ir.Add, v.Op == ir.Mul && (sameInEachLane(v.Args[0]) || sameInEachLane(v.Args[1])):
		return isRamp(v.Args[0], depth-1) && isRamp(v.Args[1], depth-1)
	}
	return false
}

// rampOf returns a value for which isRamp holds.
func (g *vectors) rampOf(v *ir.Value) ramp {
	switch v.Op {
	case ir.Splat:
		return ramp{first: g.Sext(g.value(v.Args[0]), ll.I64)}
	case ir.Const:
		if sameInEachLane(v) {
			return ramp{first: ll.Int64(v.Int)}
		}
		return ramp{ll.Int64(v.Lane(0)), ll.Int64(v.Lane(1) - v.Lane(0))}
	}
	x, y := g.rampOf(v.Args[0]), g.rampOf(v.Args[1])
	if x.step == nil {
		x, y = y, x
	}
	switch {
	case v.Op == ir.Mul && x.step != nil:
		x.step = g.Mul(x.step, y.first)
	case y.step != nil:
		x.step = g.Add(x.step, y.step)
	}
	return ramp{g.ring(v.Op, []ll.Value{x.first, y.first}), x.step}
}
