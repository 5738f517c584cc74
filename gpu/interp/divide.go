package interp

import (
	"math"
	"math/big"
)

// A divider holds the three steps that surround the Newton-Raphson iteration of a float division:
// scale moves the operands away from the ends of the range, finish takes the last step and undoes the
// scaling, and fix supplies the results of special operands.
type divider struct {
	kind
	shift   int // the power of two by which operands are scaled
	largest int // the difference of exponents from which the quotient is near overflow
	tiny    int // the biased exponent up to which the remainder would be denormal
}

func (t table) addDivision() {
	for _, d := range []divider{{f32, 64, 96, 23}, {f64, 128, 768, 53}} {
		t.float("v_div_scale_"+d.String(), d.kind, 3, func(x, denominator, numerator float64) float64 {
			scaled, _ := d.scale(x, denominator, numerator)
			return scaled
		}).flag = func(x in) bool {
			_, changed := d.scale(x.floats())
			return changed
		}
		t.def("v_div_fmas_"+d.String(), d.kind, []kind{d.kind, d.kind, d.kind, laneBit}, d.finish).implicit = "vcc"
	}
	for _, k := range []kind{f16, f32, f64} {
		t.float("v_div_fixup_"+k.String(), k, 3, divider{kind: k}.fix)
	}
}

// exponent returns the biased exponent field of x.
func (d divider) exponent(x float64) int {
	fraction, _ := d.format()
	return int(d.narrow(math.Float64bits(math.Abs(x))) >> fraction)
}

// scale scales x, which is one of the other two, and reports whether that changes the quotient.
func (d divider) scale(x, denominator, numerator float64) (scaled float64, changed bool) {
	if numerator == 0 || denominator == 0 {
		return math.NaN(), false
	}
	only := func(operand float64, shift int) (float64, bool) {
		if x == operand {
			return math.Ldexp(x, shift), true
		}
		return x, true
	}
	tinyReciprocal := d.denormal(1 / denominator)
	tinyQuotient := numerator/denominator == 0 || d.denormal(numerator/denominator)
	switch {
	case d.exponent(numerator)-d.exponent(denominator) >= d.largest:
		return only(denominator, d.shift)
	case d.denormal(denominator):
		return math.Ldexp(x, d.shift), false
	case tinyReciprocal && tinyQuotient:
		return only(denominator, -d.shift)
	case tinyReciprocal:
		return math.Ldexp(x, -d.shift), false
	case tinyQuotient:
		return only(numerator, d.shift)
	case d.exponent(numerator) <= d.tiny:
		return math.Ldexp(x, d.shift), false
	}
	return x, false
}

// finish is a fused multiply-add whose result is scaled back, before its one rounding, if x.d is set.
func (d divider) finish(x in) uint64 {
	a, b, quotient := x.floats()
	sum := d.fma(a, b, quotient)
	if x.d == 0 || math.IsNaN(sum) || math.IsInf(sum, 0) {
		return math.Float64bits(sum)
	}
	shift := -d.shift
	if math.Abs(quotient) >= 2 {
		shift = d.shift
	}
	if d.kind == f32 {
		return math.Float64bits(math.Ldexp(sum, shift))
	}
	const exactBits = 4400 // spans the range of a product of doubles
	exact := new(big.Float).SetPrec(exactBits).Mul(big.NewFloat(a), big.NewFloat(b))
	sum, _ = exact.SetMantExp(exact.Add(exact, big.NewFloat(quotient)), shift).Float64()
	return math.Float64bits(sum)
}

func (d divider) fix(quotient, denominator, numerator float64) float64 {
	exact := numerator / denominator
	fraction, bias := d.format()
	for _, x := range []float64{numerator, denominator} {
		if x == 0 || math.IsNaN(x) || math.IsInf(x, 0) {
			return exact
		}
	}
	switch {
	case d.exponent(numerator)-d.exponent(denominator) < -bias-int(fraction):
		quotient = 0
	case math.IsNaN(quotient): // the iteration overflowed
		quotient = math.Inf(1)
	}
	return math.Copysign(quotient, exact)
}
