package randprog

import (
	"math"
	"math/rand/v2"
)

// bounds says that a value lies in [lo, hi] and is a multiple of 2^-fraction.
type bounds struct {
	lo, hi   float64
	fraction int
}

func between(lo, hi float64) bounds { return bounds{lo: lo, hi: hi} }

// mostFraction is the number of fractional bits that a float may reach.
const mostFraction = 4

// limits returns the range of an integer kind, or the integers that a floating-point kind holds exactly.
func (k kind) limits() bounds {
	switch {
	case k == boolean:
		return between(0, 1)
	case k == f32:
		return between(-0x1p24, 0x1p24)
	case k == f64:
		return between(-0x1p50, 0x1p50)
	case k.signed():
		return between(-math.Ldexp(1, k.bits()-1), math.Ldexp(1, k.bits()-1)-1)
	}
	return between(0, math.Ldexp(1, k.bits())-1)
}

// holds reports whether every value within b is exact in kind k. Bounds near 2^63 are rounded, and so
// count as too large.
func (k kind) holds(b bounds) bool {
	if k.float() {
		return b.fraction <= mostFraction && math.Ldexp(b.magnitude(), b.fraction) <= k.limits().hi
	}
	return b.within(k.limits()) && b.magnitude() <= 0x1p62
}

func (b bounds) magnitude() float64 { return max(-b.lo, b.hi) }

func (b bounds) within(c bounds) bool {
	return b.lo >= c.lo && b.hi <= c.hi && b.fraction <= c.fraction
}

func (b bounds) union(c bounds) bounds {
	return bounds{min(b.lo, c.lo), max(b.hi, c.hi), max(b.fraction, c.fraction)}
}

// after returns the bounds of "b op c" in exact arithmetic.
func (b bounds) after(op string, c bounds) bounds {
	fraction := max(b.fraction, c.fraction)
	switch op {
	case "+":
		return bounds{b.lo + c.lo, b.hi + c.hi, fraction}
	case "-":
		return bounds{b.lo - c.hi, b.hi - c.lo, fraction}
	case "*":
		p, q, r, s := b.lo*c.lo, b.lo*c.hi, b.hi*c.lo, b.hi*c.hi
		return bounds{min(p, q, r, s), max(p, q, r, s), b.fraction + c.fraction}
	case "min":
		return bounds{min(b.lo, c.lo), min(b.hi, c.hi), fraction}
	case "max":
		return bounds{max(b.lo, c.lo), max(b.hi, c.hi), fraction}
	case "<<":
		return between(min(b.lo, math.Ldexp(b.lo, int(c.hi))), max(b.hi, math.Ldexp(b.hi, int(c.hi))))
	case ">>":
		return between(min(0, math.Floor(math.Ldexp(b.lo, -int(c.lo)))), max(0, math.Floor(math.Ldexp(b.hi, -int(c.lo)))))
	case "/":
		if c.lo >= 0 {
			return b.union(bounds{})
		}
		return between(-b.magnitude(), b.magnitude())
	case "%":
		most := max(c.magnitude()-1, 0)
		return between(min(0, max(b.lo, -most)), max(0, min(b.hi, most)))
	}
	return b.afterBitwise(op, c)
}

func (b bounds) afterBitwise(op string, c bounds) bounds {
	switch {
	case op == "&" && b.lo >= 0 && c.lo >= 0:
		return between(0, min(b.hi, c.hi))
	case op == "&" && max(b.lo, c.lo) >= 0:
		if b.lo >= 0 {
			return between(0, b.hi)
		}
		return between(0, c.hi)
	}
	_, bits := math.Frexp(b.union(c).magnitude())
	top := math.Ldexp(1, bits)
	if b.lo >= 0 && c.lo >= 0 {
		return between(0, top-1)
	}
	return between(-top, top-1)
}

// draw returns a value of kind k within b. The ends of the range and small numbers are likelier than others.
func (b bounds) draw(k kind, r *rand.Rand) uint64 {
	var x float64
	switch roll := r.IntN(16); {
	case roll == 0:
		x = b.lo
	case roll == 1:
		x = b.hi
	case roll < 6:
		x = min(max(float64(r.IntN(12)-3), b.lo), b.hi)
	case b.hi-b.lo >= 0x1p63:
		return r.Uint64()
	default:
		steps := int64(math.Ldexp(b.hi-b.lo, b.fraction))
		x = b.lo + math.Ldexp(float64(r.Int64N(steps+1)), -b.fraction)
	}
	return k.value(x)
}
