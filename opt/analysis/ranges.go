package analysis

import (
	"math"
	"math/bits"

	"github.com/goispc/goispc/codegen/ir"
)

// A Range holds the values, read as signed, that an integer may have. It trusts the NoWrap
// flag, so it must not be used to prove an access safe in lanes that are off.
type Range struct{ Lo, Hi int64 }

// Signed returns the range of a signed integer of so many bits.
func Signed(bits int) Range { return Range{math.MinInt64 >> (64 - bits), math.MaxInt64 >> (64 - bits)} }

// Unsigned returns the range of an unsigned integer of fewer than 64 bits.
func Unsigned(bits int) Range { return Range{0, 1<<bits - 1} }

// In reports whether r lies within s.
func (r Range) In(s Range) bool { return s.Lo <= r.Lo && r.Hi <= s.Hi }

func (r Range) union(s Range) Range { return Range{min(r.Lo, s.Lo), max(r.Hi, s.Hi)} }

// small reports whether sums and products of such ranges are exact in an int64.
func (r Range) small() bool { return r.In(Signed(32)) }

// Ranges remembers the ranges of the values of one function.
type Ranges map[*ir.Value]Range

// Of returns the range of the integer v, over all its lanes.
func (rs Ranges) Of(v *ir.Value) Range {
	v = v.Resolve()
	r, ok := rs[v]
	if !ok {
		whole := Signed(v.Type.Elem.Bits())
		rs[v] = whole // what a cycle sees
		if r, ok = rs.exact(v); ok && v.Flags&ir.NoWrap != 0 && r.Lo <= whole.Hi && r.Hi >= whole.Lo {
			r = Range{max(r.Lo, whole.Lo), min(r.Hi, whole.Hi)}
		} else if !ok || !r.In(whole) {
			r = whole
		}
		rs[v] = r
	}
	return r
}

// Exact reports whether the arithmetic v is known not to overflow as a signed number.
func (rs Ranges) Exact(v *ir.Value) bool {
	if v.Flags&ir.NoWrap != 0 {
		return true
	}
	r, ok := rs.exact(v)
	return ok && r.In(Signed(v.Type.Elem.Bits()))
}

// exact returns the range that v would have if its type were wide enough.
func (rs Ranges) exact(v *ir.Value) (Range, bool) {
	switch v.Op {
	case ir.Const:
		r := Range{v.Lane(0), v.Lane(0)}
		for k := range v.Type.Lanes {
			r = r.union(Range{v.Lane(k), v.Lane(k)})
		}
		return r, true
	case ir.Param:
		return rs.parameter(v)
	case ir.Splat, ir.SExt, ir.Narrow, ir.Extract, ir.Permute:
		return rs.Of(v.Args[0]), true
	case ir.ZExt:
		if r := rs.Of(v.Args[0]); r.Lo >= 0 {
			return r, true
		}
		return Unsigned(v.Args[0].Type.Elem.Bits()), true
	case ir.Select:
		return rs.Of(v.Args[1]).union(rs.Of(v.Args[2])), true
	case ir.PopCount, ir.Clz, ir.Ctz:
		return Range{0, int64(v.Type.Elem.Bits())}, true
	case ir.Neg, ir.Abs:
		r := rs.Of(v.Args[0])
		if v.Op == ir.Abs {
			return Range{0, max(r.Hi, -r.Lo)}, r.small()
		}
		return Range{-r.Hi, -r.Lo}, r.small()
	}
	if len(v.Args) < 2 || !v.Op.Has(ir.Lanewise) || v.Args[0].Type != v.Type {
		return Range{}, false
	}
	x, y := rs.Of(v.Args[0]), rs.Of(v.Args[1])
	if r, ok := bitwise(v.Op, x, y, v.Type.Elem.Bits()); ok {
		return r, true
	}
	return arithmetic(v.Op, x, y)
}

func arithmetic(op ir.Op, x, y Range) (Range, bool) {
	switch op {
	case ir.Add:
		return Range{x.Lo + y.Lo, x.Hi + y.Hi}, x.small() && y.small()
	case ir.Sub:
		return Range{x.Lo - y.Hi, x.Hi - y.Lo}, x.small() && y.small()
	case ir.Mul:
		a, b, c, d := x.Lo*y.Lo, x.Lo*y.Hi, x.Hi*y.Lo, x.Hi*y.Hi
		return Range{min(a, b, c, d), max(a, b, c, d)}, x.small() && y.small()
	case ir.Min:
		return Range{min(x.Lo, y.Lo), min(x.Hi, y.Hi)}, true
	case ir.Max:
		return Range{max(x.Lo, y.Lo), max(x.Hi, y.Hi)}, true
	case ir.UMin:
		if x.Lo >= 0 && (y.Lo < 0 || x.Hi < y.Hi) {
			y = x
		}
		return Range{0, y.Hi}, y.Lo >= 0
	case ir.Div, ir.UDiv:
		return Range{min(x.Lo, 0), max(x.Hi, 0)}, y.Lo > 0 && (x.Lo >= 0 || op == ir.Div)
	case ir.Rem, ir.URem:
		if x.Lo < 0 && op == ir.Rem {
			return Range{1 - y.Hi, y.Hi - 1}, y.Lo > 0
		}
		return Range{0, y.Hi - 1}, y.Lo > 0
	}
	return Range{}, false
}

func bitwise(op ir.Op, x, y Range, width int) (Range, bool) {
	shifts := y.In(Range{0, int64(width) - 1})
	switch {
	case op == ir.And:
		return arithmetic(ir.UMin, x, y)
	case op == ir.Or || op == ir.Xor:
		return Unsigned(bits.Len64(uint64(x.Hi | y.Hi))), x.Lo >= 0 && y.Lo >= 0
	case op == ir.Shl && shifts && y.Hi < 31:
		return arithmetic(ir.Mul, x, Range{1 << y.Lo, 1 << y.Hi})
	case shifts && (op == ir.Shr || op == ir.UShr && x.Lo >= 0):
		return Range{min(x.Lo>>y.Lo, x.Lo>>y.Hi), max(x.Hi>>y.Lo, x.Hi>>y.Hi)}, true
	case shifts && op == ir.UShr && y.Lo > 0:
		return Unsigned(width - int(y.Lo)), true
	}
	return Range{}, false
}

func (rs Ranges) parameter(p *ir.Value) (Range, bool) {
	loop := p.Region().Owner
	if IsForeachIndex(p) {
		return Range{rs.Of(loop.Args[0]).Lo, min(rs.Of(loop.Args[1]).Hi+int64(p.Type.Lanes), math.MaxInt32)}, true
	}
	in, ok := InductionOf(p)
	if !ok {
		return Range{}, false
	}
	r, bound := rs.Of(in.First), Signed(p.Type.Elem.Bits())
	if c, counted := CountedLoop(loop); counted && c.Param == p {
		bound = rs.Of(c.Bound)
		if !c.Inclusive && bound.small() {
			bound = Range{bound.Lo + 1, bound.Hi - 1}
		}
	} else if in.Next.Flags&ir.NoWrap == 0 {
		return Range{}, false
	}
	if in.Step > 0 {
		return Range{r.Lo, max(r.Hi, bound.Hi)}, true
	}
	return Range{min(r.Lo, bound.Lo), r.Hi}, true
}
