package library

import (
	"math"
	"math/big"
	"sync"
)

// The references for doubles are plain series in big floats. An operation has the
// precision of its most precise operand, so a caller sets it once, on the argument.
const (
	working = 128  // bits, where nothing cancels
	wide    = 1280 // bits, enough to take whole turns from the largest double
)

type bigFloat = *big.Float

func number(x float64) bigFloat              { return new(big.Float).SetPrec(working).SetFloat64(x) }
func rounded(x bigFloat, bits uint) bigFloat { return new(big.Float).SetPrec(bits).Set(x) }
func add(x, y bigFloat) bigFloat             { return new(big.Float).Add(x, y) }
func sub(x, y bigFloat) bigFloat             { return new(big.Float).Sub(x, y) }
func mul(x, y bigFloat) bigFloat             { return new(big.Float).Mul(x, y) }
func div(x, y bigFloat) bigFloat             { return new(big.Float).Quo(x, y) }
func neg(x bigFloat) bigFloat                { return new(big.Float).Neg(x) }
func abs(x bigFloat) bigFloat                { return new(big.Float).Abs(x) }
func sqrt(x bigFloat) bigFloat               { return new(big.Float).Sqrt(x) }
func scale(x bigFloat, n int) bigFloat       { return new(big.Float).SetMantExp(x, n) }
func plus(x bigFloat, c float64) bigFloat    { return add(x, number(c)) }
func oneMinus(x bigFloat) bigFloat           { return sub(number(1), x) }

func double(x bigFloat) float64 {
	f, _ := x.Float64()
	return f
}

func withSign(x, of bigFloat) bigFloat {
	if of.Signbit() {
		return neg(x)
	}
	return x
}

// series sums first and its successors. Term k is the one before it times x and ratio(k).
func series(first, x bigFloat, ratio func(k float64) (num, den float64)) bigFloat {
	sum, term := first, first
	for k := 1.0; term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(sum.Prec()); k++ {
		num, den := ratio(k)
		term = div(mul(mul(term, x), number(num)), number(den))
		sum = add(sum, term)
	}
	return sum
}

// oddSeries is x + x z/3 + x z²/5 + ...: atanh(x) if z is x², and atan(x) if it is -x².
func oddSeries(x, z bigFloat) bigFloat {
	return series(x, z, func(k float64) (float64, float64) { return 2*k - 1, 2*k + 1 })
}

var (
	widePi = sync.OnceValue(func() bigFloat { // Machin's formula
		atanOfInverse := func(n float64) bigFloat {
			x := div(rounded(number(1), wide), number(n))
			return oddSeries(x, neg(mul(x, x)))
		}
		return scale(sub(scale(atanOfInverse(5), 2), atanOfInverse(239)), 2)
	})
	ln2 = sync.OnceValue(func() bigFloat { return twiceAtanh(div(number(1), number(3))) })
)

func pi() bigFloat { return rounded(widePi(), working) }

func twiceAtanh(x bigFloat) bigFloat { return scale(oddSeries(x, mul(x, x)), 1) }

func expm1(x bigFloat) bigFloat {
	if math.Abs(double(x)) > 0.5 {
		return plus(exp(x), -1)
	}
	return series(x, x, func(k float64) (float64, float64) { return 1, k + 1 })
}

func exp(x bigFloat) bigFloat {
	const beyondRange = 2000
	if math.Abs(double(x)) > beyondRange {
		x = withSign(number(beyondRange), x)
	}
	n := math.Round(double(x) / math.Ln2)
	return scale(plus(expm1(sub(x, mul(number(n), ln2()))), 1), int(n))
}

func log1p(x bigFloat) bigFloat {
	if math.Abs(double(x)) > 0.5 {
		return log(plus(x, 1))
	}
	return twiceAtanh(div(x, plus(x, 2)))
}

func log(x bigFloat) bigFloat {
	n := mul(x, number(math.Sqrt2)).MantExp(nil) - 1
	return add(mul(number(float64(n)), ln2()), log1p(plus(scale(x, -n), -1)))
}

func sinh(x bigFloat) bigFloat { return scale(sub(expm1(x), expm1(neg(x))), -1) }
func cosh(x bigFloat) bigFloat { return scale(add(exp(x), exp(neg(x))), -1) }
func tanh(x bigFloat) bigFloat { return div(sinh(x), cosh(x)) }
func cbrt(x bigFloat) bigFloat { return withSign(exp(div(log(abs(x)), number(3))), x) }

func pow(x, y bigFloat) bigFloat {
	magnitude := exp(mul(y, log(abs(x))))
	if math.Mod(double(y), 2) != 0 {
		return withSign(magnitude, x)
	}
	return magnitude
}

func sin(x bigFloat) bigFloat {
	halves, _ := add(div(x, widePi()), withSign(number(0.5), x)).Int(nil)
	r := rounded(sub(x, mul(new(big.Float).SetInt(halves), widePi())), working)
	if halves.Bit(0) == 1 {
		r = neg(r)
	}
	return series(r, neg(mul(r, r)), func(k float64) (float64, float64) { return 1, 2 * k * (2*k + 1) })
}

func cos(x bigFloat) bigFloat { return sin(add(x, scale(widePi(), -1))) }
func tan(x bigFloat) bigFloat { return div(sin(x), cos(x)) }

func atan(x bigFloat) bigFloat {
	const halvings = 3
	for range halvings {
		x = div(x, plus(sqrt(plus(mul(x, x), 1)), 1))
	}
	return scale(oddSeries(x, neg(mul(x, x))), halvings)
}

func atan2(y, x bigFloat) bigFloat {
	if x.Signbit() {
		return add(atan(div(y, x)), withSign(pi(), y))
	}
	return atan(div(y, x))
}

func asin(x bigFloat) bigFloat { return scale(atan(div(x, plus(sqrt(oneMinus(mul(x, x))), 1))), 1) }
func acos(x bigFloat) bigFloat { return scale(asin(sqrt(scale(oneMinus(x), -1))), 1) }

// gaussian is exp(-x²) / sqrt(pi).
func gaussian(x bigFloat) bigFloat { return div(exp(neg(mul(x, x))), sqrt(pi())) }

// seriesLimit is where erf passes from its series to erfc's continued fraction.
const seriesLimit = 4

func erf(x bigFloat) bigFloat {
	if math.Abs(double(x)) > seriesLimit {
		return withSign(oneMinus(erfc(abs(x))), x)
	}
	sum := series(x, mul(x, x), func(k float64) (float64, float64) { return 2, 2*k + 1 })
	return scale(mul(gaussian(x), sum), 1)
}

func erfc(x bigFloat) bigFloat {
	if double(x) <= seriesLimit {
		return oneMinus(erf(x))
	}
	fraction := x
	for k := 60.0; k > 0; k-- {
		fraction = add(x, div(number(k/2), fraction))
	}
	return div(gaussian(x), fraction)
}
