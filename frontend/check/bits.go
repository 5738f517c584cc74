package check

import (
	"math"

	"github.com/goispc/goispc/types"
)

func boolBits(b bool) uint64 {
	if b {
		return 1
	}
	return 0
}

// truncate keeps as many bits as an integer of kind k has.
func truncate(k types.Kind, bits uint64) uint64 { return bits & (math.MaxUint64 >> (64 - k.Bits())) }

// signExtend returns the value of an integer of kind k.
func signExtend(k types.Kind, bits uint64) int64 {
	if !k.IsSigned() {
		return int64(bits)
	}
	spare := 64 - k.Bits()
	return int64(bits) << spare >> spare
}

// The layout of a float16.
const (
	halfSign         = 0x8000
	halfInfinity     = 0x7c00
	halfNaN          = 0x7e00
	halfFractionBits = 10
	halfMinExponent  = -14
)

// floatBits rounds f to the nearest float of kind k. All NaNs become one, so that no result depends on the host.
func floatBits(k types.Kind, f float64) uint64 {
	if math.IsNaN(f) {
		f = math.Float64frombits(0x7ff8 << 48)
	}
	switch k {
	case types.Float:
		return uint64(math.Float32bits(float32(f)))
	case types.Double:
		return math.Float64bits(f)
	}
	sign := boolBits(math.Signbit(f)) * halfSign
	switch {
	case math.IsNaN(f):
		return halfNaN
	case math.IsInf(f, 0):
		return sign | halfInfinity
	}
	// The leading bit of the significand adds one to the exponent's field, as a carry from rounding does.
	exponent := max(math.Ilogb(f), halfMinExponent)
	significand := uint64(math.RoundToEven(math.Ldexp(math.Abs(f), halfFractionBits-exponent)))
	return sign | min(uint64(exponent-halfMinExponent)<<halfFractionBits+significand, halfInfinity)
}

// floatValue is the inverse of floatBits.
func floatValue(k types.Kind, bits uint64) float64 {
	switch k {
	case types.Float:
		return float64(math.Float32frombits(uint32(bits)))
	case types.Double:
		return math.Float64frombits(bits)
	}
	magnitude := bits &^ halfSign
	scale := max(magnitude>>halfFractionBits, 1) - 1
	f := math.Ldexp(float64(magnitude-scale<<halfFractionBits), int(scale)+halfMinExponent-halfFractionBits)
	switch {
	case magnitude > halfInfinity:
		return math.NaN()
	case magnitude == halfInfinity:
		f = math.Inf(1)
	}
	if bits&halfSign != 0 {
		return -f
	}
	return f
}
