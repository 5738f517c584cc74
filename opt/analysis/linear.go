package analysis

import (
	"cmp"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// An Address is a pointer taken apart: in each active lane k it is
//
//	Base + Σ Terms + Offset + Lanes[k]
//
// in 64-bit arithmetic. The sum reaches through the signed arithmetic of indices, which
// does not overflow in those lanes.
type Address struct {
	Base   *ir.Value // a pointer that is no Index; it may vary
	Terms  []Term    // in order of their values' IDs
	Offset int64
	Lanes  []int64 // nil if all are 0; otherwise the first is 0
}

// A Term is Scale times an integer, sign-extended. It may vary.
type Term struct {
	Value *ir.Value
	Scale int64
}

// maxAddressDepth bounds the work on an index that is a large expression.
const maxAddressDepth = 10

// AddressOf takes the pointer p apart.
func (rs Ranges) AddressOf(p *ir.Value) *Address {
	a := &Address{}
	for p = p.Resolve(); p.Op == ir.Index || p.Op == ir.Splat; p = p.Args[0].Resolve() {
		if p.Op == ir.Index {
			rs.accumulate(a, p.Args[1], p.Int, maxAddressDepth)
		}
	}
	a.Base = p
	a.Terms = slices.DeleteFunc(a.Terms, func(t Term) bool { return t.Scale == 0 })
	slices.SortFunc(a.Terms, func(s, t Term) int { return cmp.Compare(s.Value.ID, t.Value.ID) })
	if !slices.ContainsFunc(a.Lanes, func(n int64) bool { return n != 0 }) {
		a.Lanes = nil
	}
	return a
}

// SumOf takes an integer apart as if it were an offset. The result has no Base.
func (rs Ranges) SumOf(v *ir.Value) *Address {
	a := &Address{}
	rs.accumulate(a, v, 1, maxAddressDepth)
	return a
}

// accumulate adds scale times v to a.
func (rs Ranges) accumulate(a *Address, v *ir.Value, scale int64, depth int) {
	v = v.Resolve()
	if v.Op == ir.Const {
		a.addConstant(v, scale)
		return
	}
	if v.Op == ir.Extract && IsForeachIndex(v.Args[0]) && v.Args[1].Is(0) { // in each lane, its index less its number
		v = v.Args[0]
		a.addConstant(v.Region().Func.Iota(v.Type, 1), -scale)
	}
	if factors := rs.factors(v); factors != nil && depth > 0 {
		for i, factor := range factors {
			rs.accumulate(a, v.Args[i], scale*factor, depth-1)
		}
		return
	}
	if i := slices.IndexFunc(a.Terms, func(t Term) bool { return t.Value == v }); i >= 0 {
		a.Terms[i].Scale += scale
	} else {
		a.Terms = append(a.Terms, Term{v, scale})
	}
}

// factors says, if v is exactly a weighted sum of its first arguments, what their weights are.
func (rs Ranges) factors(v *ir.Value) []int64 {
	exact := func(factors ...int64) []int64 {
		if v.Type.Elem == ir.I64 || rs.Exact(v) {
			return factors
		}
		return nil
	}
	switch v.Op {
	case ir.Splat:
		return []int64{1}
	case ir.SExt, ir.ZExt:
		if x := v.Args[0]; x.Type.Elem != ir.Bool && (v.Op == ir.SExt || rs.Of(x).Lo >= 0) {
			return []int64{1}
		}
	case ir.Narrow:
		return exact(1)
	case ir.Neg:
		return exact(-1)
	case ir.Add:
		return exact(1, 1)
	case ir.Sub:
		return exact(1, -1)
	case ir.Mul:
		if n, ok := v.Args[1].Constant(); ok {
			return exact(n)
		}
	case ir.Shl:
		if n, ok := v.Args[1].Constant(); ok && 0 <= n && n < 31 {
			return exact(1 << n)
		}
	}
	return nil
}

func (a *Address) addConstant(c *ir.Value, scale int64) {
	a.Offset += scale * c.Lane(0)
	if c.Aux == nil {
		return
	}
	if a.Lanes == nil {
		a.Lanes = make([]int64, c.Type.Lanes)
	}
	for k := range a.Lanes {
		a.Lanes[k] += scale * (c.Lane(k) - c.Lane(0))
	}
}

// Regular reports whether the lanes differ by constants alone.
func (a *Address) Regular() bool {
	return !a.Base.Type.Varying() && !slices.ContainsFunc(a.Terms, func(t Term) bool { return t.Value.Type.Varying() })
}

// Stride returns the constant distance from each lane to the next, if Lanes has one.
func (a *Address) Stride() (stride int64, ok bool) {
	if a.Lanes == nil {
		return 0, true
	}
	for k, offset := range a.Lanes {
		if offset != int64(k)*a.Lanes[1] {
			return 0, false
		}
	}
	return a.Lanes[1], true
}

// Parallel reports whether a and b differ in nothing but Offset and Lanes.
func (a *Address) Parallel(b *Address) bool {
	return a.Base == b.Base && slices.Equal(a.Terms, b.Terms)
}

// Scale returns the weight of v among the terms.
func (a *Address) Scale(v *ir.Value) int64 {
	for _, t := range a.Terms {
		if t.Value == v {
			return t.Scale
		}
	}
	return 0
}
