package device

import (
	"cmp"
	"maps"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// A polynomial is a sum of products of values, with a coefficient other than 0 for each. It is exact in
// the active lanes: nothing in it wraps.
type polynomial map[monomial]int64

// A monomial is a product of up to two values, nil last. That is enough for row*width.
type monomial [2]*ir.Value

// maxExpansion bounds the depth to which expand looks.
const maxExpansion = 12

// expand returns an integer or an address in terms of the values that it cannot take apart.
func expand(v *ir.Value) polynomial { return expandTo(v, maxExpansion) }

func expandTo(v *ir.Value, depth int) polynomial {
	v = v.Resolve()
	if n, ok := v.Constant(); ok {
		return polynomial{}.plus(polynomial{{}: 1}, n)
	}
	arg := func(i int) polynomial { return expandTo(v.Args[i], depth-1) }
	var p polynomial
	switch exact := v.Flags&ir.NoWrap != 0 || v.Type.Elem == ir.I64; {
	case depth == 0:
	case v.Op == ir.Splat || v.Op == ir.SExt:
		p = arg(0)
	case v.Op == ir.Index:
		p = arg(0).plus(arg(1), v.Int)
	case v.Op == ir.Add && exact:
		p = arg(0).plus(arg(1), 1)
	case v.Op == ir.Sub && exact:
		p = arg(0).plus(arg(1), -1)
	case v.Op == ir.Mul && exact:
		p = arg(0).times(arg(1))
	case v.Op == ir.Shl && exact:
		if n, ok := v.Args[1].Constant(); ok && 0 <= n && n < 31 {
			p = polynomial{}.plus(arg(0), 1<<n)
		}
	}
	if p == nil || !p.small() {
		return polynomial{{v}: 1}
	}
	return p
}

// small reports whether arithmetic on p is quick and cannot overflow.
func (p polynomial) small() bool {
	for _, c := range p {
		if max(c, -c) >= 1<<28 || c == -c {
			return false
		}
	}
	return len(p) <= 16
}

// plus returns p + factor*q.
func (p polynomial) plus(q polynomial, factor int64) polynomial {
	sum := maps.Clone(p)
	for m, c := range q {
		if sum[m] += factor * c; sum[m] == 0 {
			delete(sum, m)
		}
	}
	return sum
}

// times returns p*q, or nil if a term has too many factors.
func (p polynomial) times(q polynomial) polynomial {
	product := polynomial{}
	for m, c := range p {
		for n, d := range q {
			factors := slices.DeleteFunc([]*ir.Value{m[0], m[1], n[0], n[1]}, func(v *ir.Value) bool { return v == nil })
			slices.SortFunc(factors, func(x, y *ir.Value) int { return cmp.Compare(x.ID, y.ID) })
			var term monomial
			if copy(term[:], factors) < len(factors) {
				return nil
			}
			product = product.plus(polynomial{term: c}, d)
		}
	}
	return product
}

func (p polynomial) equal(q polynomial) bool { return maps.Equal(p, q) }

func (p polynomial) constant() (int64, bool) {
	c := p[monomial{}]
	return c, len(p) == 0 || len(p) == 1 && c != 0
}

// divide returns the polynomials for which p = quotient*v + rest.
func (p polynomial) divide(v *ir.Value) (quotient, rest polynomial) {
	quotient, rest = polynomial{}, polynomial{}
	for m, c := range p {
		switch v {
		case m[0]:
			quotient[monomial{m[1]}] = c
		case m[1]:
			quotient[monomial{m[0]}] = c
		default:
			rest[m] = c
		}
	}
	return quotient, rest
}

// fixedIn reports whether p is the same in every lane and every iteration of a loop.
func (p polynomial) fixedIn(loop *ir.Value) bool {
	for m := range p {
		if slices.ContainsFunc(m[:], func(v *ir.Value) bool { return v != nil && (v.Type.Varying() || v.Inside(loop)) }) {
			return false
		}
	}
	return true
}
