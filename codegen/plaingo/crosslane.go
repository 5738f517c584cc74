package plaingo

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

func (f *function) crossLane(v *ir.Value) {
	e, x := v.Type.Elem, f.lanes(v.Args[0])
	// choose returns the lane of x that a number names.
	choose := func(number lane) lane {
		if number.isConstant() {
			return x[int(uint32(number.bits))%len(x)]
		}
		return f.define(e, "[...]%s{%s}[%s%%%d]", goTypes[e], f.list(x), f.unsigned(number), len(x))
	}
	sum := lane{elem: e}
	f.each(v, func(k int) lane {
		switch v.Op {
		case ir.Any:
			return f.define(e, "%s", f.join(v.Args[0], "||"))
		case ir.All:
			return f.define(e, "%s", f.join(v.Args[0], "&&"))
		case ir.Bits:
			for i, on := range x {
				sum = f.apply(ir.Or, e, sum, f.apply(ir.Select, e, on, lane{elem: e, bits: 1 << i}, lane{elem: e}))
			}
			return sum
		case ir.Extract, ir.Permute:
			return choose(f.lane(v.Args[1], k))
		case ir.Insert:
			return f.apply(ir.Select, e, f.names(f.lane(v.Args[1], 0), k, len(x)), f.lane(v.Args[2], 0), x[k])
		case ir.Shuffle:
			return f.lanes(v.Args...)[max(v.Aux.(ir.Lanes)[k], 0)]
		case ir.PartialSum:
			group := len(x) / v.Type.Lanes
			return f.reduce(ir.Add, slices.Clone(x[k*group:(k+1)*group]))
		case ir.ScanAdd, ir.ScanAnd, ir.ScanOr:
			if k > 0 {
				sum = f.apply(v.Op.Combines(), e, sum, x[k-1])
			} else if v.Op == ir.ScanAnd {
				sum.bits = -1
			}
			return sum
		}
		return f.reduce(v.Op.Combines(), x)
	})
}

// names returns whether a number stands for lane k of so many.
func (f *function) names(number lane, k, lanes int) lane {
	if !number.isConstant() {
		return f.define(ir.Bool, "%s%%%d == %d", f.unsigned(number), lanes, k)
	}
	if int(uint32(number.bits))%lanes == k {
		return lane{elem: ir.Bool, bits: -1}
	}
	return lane{elem: ir.Bool}
}

// reduce combines each half with the other, as vector instructions do.
func (f *function) reduce(op ir.Op, x []lane) lane {
	for len(x) > 1 {
		kept := (len(x) + 1) / 2
		for k, y := range x[kept:] {
			x[k] = f.apply(op, y.elem, x[k], y)
		}
		x = x[:kept]
	}
	return x[0]
}
