package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// narrowLanes computes on 8- and 16-bit data in lanes of 8 or 16 bits, where the result is the same.
//
//	narrow[i8] (shr (add (zext[i32] a), (zext[i32] b)), 1)
//	=>   narrow[i8] (ushr (add (zext[i16] a), (zext[i16] b)), 1)
//
// Sums, products and logic need only as many bits of their operands as are wanted of them.
// Shifts to the right, extrema and comparisons need operands whose whole range fits.
func narrowLanes(c *context, f *ir.Func) (changed bool) {
	ranges := analysis.Ranges{}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		root := v.Type.Varying() && (v.Op == ir.Narrow || v.Op.IsCompare()) && v.Args[0].Type.Elem.IsInt()
		for elem := ir.I8; root && elem <= ir.I16 && elem < v.Args[0].Type.Elem; elem++ {
			n := narrower{b, ranges, elem, map[narrowKey]bool{}, map[*ir.Value]*ir.Value{}}
			if w := n.root(v); w != nil {
				v.ReplaceWith(w)
				c.did(v, "expressions", "computed in %d-bit lanes", elem.Bits())
				changed = true
				return
			}
		}
		b.Keep(v)
	})
	return changed
}

// A narrower recomputes expressions in one element type.
type narrower struct {
	*ir.Builder
	ranges analysis.Ranges
	elem   ir.Elem
	tried  map[narrowKey]bool
	built  map[*ir.Value]*ir.Value
}

type narrowKey struct {
	v    *ir.Value
	bits int
}

// root returns a Narrow or a comparison computed in the narrow type, or nil.
func (n narrower) root(v *ir.Value) *ir.Value {
	x := v.Args[0]
	if v.Op == ir.Narrow {
		if v.Type.Elem > n.elem || x.Op == ir.SExt || x.Op == ir.ZExt || !n.can(x, v.Type.Elem.Bits()) {
			return nil
		}
		return n.Convert(ir.Narrow, n.build(x), v.Type.Elem)
	}
	op, ok := n.ordered(v)
	if !ok || !n.fromNarrowData(x) && !n.fromNarrowData(v.Args[1]) {
		return nil
	}
	return n.Op(op, n.build(x), n.build(v.Args[1]))
}

// fromNarrowData reports whether v comes from an extension, and so gains by being narrow.
func (n narrower) fromNarrowData(v *ir.Value) bool {
	for v.Op != ir.SExt && v.Op != ir.ZExt {
		if len(v.Args) == 0 || v.Op == ir.Splat {
			return false
		}
		v = v.Args[choose(v.Op == ir.Select, 1, 0)]
	}
	return true
}

// ordered returns the form of op that gives the same on the narrow operands, if there is one.
func (n narrower) ordered(v *ir.Value) (op ir.Op, ok bool) {
	signed, unsigned, bits := true, true, n.elem.Bits()
	for _, a := range v.Args[:choose(v.Op == ir.Shr || v.Op == ir.UShr || v.Op == ir.Abs, 1, 2)] {
		r := n.ranges.Of(a)
		signed, unsigned = signed && r.In(analysis.Signed(bits)), unsigned && r.In(analysis.Unsigned(bits))
		if !signed && !unsigned || !n.can(a, bits) {
			return op, false
		}
	}
	if signed && (v.Op != v.Op.Unsigned() || v.Op == ir.Abs || v.Op == ir.Eq || v.Op == ir.Ne) {
		return v.Op, true
	}
	return v.Op.Unsigned(), unsigned && v.Op != ir.Abs
}

// can reports whether the low bits of v can be computed in the narrow type.
func (n narrower) can(v *ir.Value, bits int) bool {
	key := narrowKey{v, bits}
	ok, tried := n.tried[key]
	if !tried {
		ok = n.try(v.Resolve(), bits)
		n.tried[key] = ok
	}
	return ok
}

func (n narrower) try(v *ir.Value, bits int) bool {
	bytewise := n.elem == ir.I8 // there are no instructions to multiply or shift bytes
	switch v.Op {
	case ir.Const, ir.Splat, ir.Undef:
		return true
	case ir.SExt, ir.ZExt:
		return v.Args[0].Type.Elem <= n.elem
	case ir.Neg, ir.Not:
		return n.can(v.Args[0], bits)
	case ir.Add, ir.Sub, ir.And, ir.Or, ir.Xor, ir.Mul:
		return (v.Op != ir.Mul || !bytewise) && n.can(v.Args[0], bits) && n.can(v.Args[1], bits)
	case ir.Select:
		return n.can(v.Args[1], bits) && n.can(v.Args[2], bits)
	case ir.Shl, ir.Shr, ir.UShr:
		by, constant := v.Args[1].Constant()
		if bytewise || !constant || by < 0 || int(by) >= n.elem.Bits() {
			return false
		}
		if _, whole := n.ordered(v); whole && v.Op != ir.Shl {
			return true
		}
		bits += choose(v.Op == ir.Shl, 0, int(by))
		return bits <= n.elem.Bits() && n.can(v.Args[0], bits)
	case ir.Min, ir.Max, ir.UMin, ir.UMax, ir.Abs:
		_, ok := n.ordered(v)
		return ok
	case ir.Div, ir.UDiv:
		_, ok := n.ordered(v)
		return ok && !bytewise && analysis.Traits(v)&ir.Traps == 0
	}
	return false
}

func (n narrower) build(v *ir.Value) *ir.Value {
	v = v.Resolve()
	if n.built[v] == nil {
		n.built[v] = n.rebuild(v)
	}
	return n.built[v]
}

func (n narrower) rebuild(v *ir.Value) *ir.Value {
	op := v.Op
	switch op {
	case ir.Const, ir.Splat, ir.Undef:
		return n.Convert(ir.Narrow, v, n.elem)
	case ir.SExt, ir.ZExt:
		return n.Convert(op, v.Args[0], n.elem)
	case ir.Shr, ir.UShr, ir.Min, ir.Max, ir.UMin, ir.UMax, ir.Div:
		if narrow, ok := n.ordered(v); ok {
			op = narrow
		}
	}
	args := make([]*ir.Value, len(v.Args))
	for i, a := range v.Args {
		if args[i] = a; a.Type == v.Type {
			args[i] = n.build(a)
		}
	}
	return n.Op(op, args...)
}
