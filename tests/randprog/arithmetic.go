package randprog

import (
	"math"
	"math/bits"
)

// undefined is the panic with which the evaluator abandons a run whose result the language leaves open.
type undefined string

func require(ok bool, otherwise undefined) {
	if !ok {
		panic(otherwise)
	}
}

func truth(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// less compares two values of kind k.
func (k kind) less(a, b uint64) bool {
	switch {
	case k.float():
		return k.number(a) < k.number(b)
	case k.signed():
		return int64(a) < int64(b)
	}
	return a < b
}

// apply computes "a op b" for operands of kind k.
func (k kind) apply(op string, a, b uint64) uint64 {
	switch op {
	case "<":
		return truth(k.less(a, b))
	case ">":
		return truth(k.less(b, a))
	case "<=":
		return truth(!k.less(b, a))
	case ">=":
		return truth(!k.less(a, b))
	case "==":
		return truth(!k.less(a, b) && !k.less(b, a))
	case "!=":
		return truth(k.less(a, b) || k.less(b, a))
	case "min", "max":
		if k.less(a, b) == (op == "min") {
			return a
		}
		return b
	}
	if k.float() {
		return k.exactly(floatResult(op, k.number(a), k.number(b)))
	}
	return k.integerResult(op, a, b)
}

func floatResult(op string, x, y float64) float64 {
	switch op {
	case "+":
		return x + y
	case "-":
		return x - y
	case "*":
		return x * y
	}
	require(y != 0, "division by zero")
	return x / y
}

// exactly returns x as a value of the floating-point kind k. Values that never round give the same
// result under contraction and under any order of summation.
func (k kind) exactly(x float64) uint64 {
	scaled := math.Ldexp(x, mostFraction)
	require(scaled == math.Trunc(scaled) && math.Abs(x) <= k.limits().hi && (k == f64 || float64(float32(x)) == x) &&
		bits.Len64(uint64(math.Abs(scaled)))-bits.TrailingZeros64(uint64(math.Abs(scaled))) <= 52, "rounding")
	return k.value(x)
}

func (k kind) integerResult(op string, a, b uint64) uint64 {
	var r uint64
	switch op {
	case "&":
		return a & b
	case "|":
		return a | b
	case "^":
		return a ^ b
	case "/", "%":
		return k.divide(op, a, b)
	case "<<", ">>":
		return k.shift(op, a, b)
	case "+":
		r = a + b
	case "-":
		r = a - b
	case "*":
		r = a * b
	}
	if k.signed() {
		// A 64-bit result that has wrapped is far from the rounded one.
		estimate := floatResult(op, k.number(a), k.number(b))
		require(k.wrap(r) == r && math.Abs(estimate-k.number(r)) < 0x1p62, "signed overflow")
	}
	return k.wrap(r)
}

func (k kind) divide(op string, a, b uint64) uint64 {
	require(b != 0, "division by zero")
	quotient := a / b
	if k.signed() {
		require(int64(b) != -1 || a != k.value(k.limits().lo), "signed overflow")
		quotient = uint64(int64(a) / int64(b))
	}
	if op == "/" {
		return quotient
	}
	return a - quotient*b
}

func (k kind) shift(op string, a, b uint64) uint64 {
	require(b < uint64(k.bits()), "shift count")
	switch {
	case op == "<<":
		r := k.wrap(a << b)
		require(!k.signed() || int64(a) >= 0 && int64(r) >= 0 && r>>b == a, "signed overflow")
		return r
	case k.signed():
		return uint64(int64(a) >> b)
	}
	return a >> b
}

// applyUnary computes a unary operator or a library function of one argument.
func (k kind) applyUnary(op string, a uint64) uint64 {
	switch op {
	case "!":
		return a ^ 1
	case "~":
		return k.wrap(^a)
	case "floor":
		return k.value(math.Floor(k.number(a)))
	case "ceil":
		return k.value(math.Ceil(k.number(a)))
	case "sqrt":
		require(k.number(a) >= 0, "root of a negative number")
		return k.exactly(math.Sqrt(k.number(a)))
	case "abs":
		if !k.less(a, 0) {
			return a
		}
	}
	return k.apply("-", 0, a)
}

// from converts a value of another kind to k.
func (k kind) from(other kind, v uint64) uint64 {
	x := other.number(v)
	switch {
	case k == boolean:
		return truth(x != 0)
	case k.float():
		return k.exactly(x)
	case other.float():
		require(k.holds(between(math.Trunc(x), math.Trunc(x))) && (x >= 0 || k.signed()), "conversion out of range")
		return k.value(x)
	}
	return k.wrap(v)
}
