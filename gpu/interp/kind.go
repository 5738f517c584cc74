package interp

import (
	"fmt"
	"math"
)

// A kind is the type of an operand. Operations see every value widened to 64 bits, integers by their
// sign and floats as doubles, so that one function serves all widths.
type kind struct {
	class byte // 'u', 'i', 'f', or 'm' for a mask of which each lane sees its own bit
	bits  uint
}

var (
	u16, u24, u32, u64 = kind{'u', 16}, kind{'u', 24}, kind{'u', 32}, kind{'u', 64}
	i16, i24, i32, i64 = kind{'i', 16}, kind{'i', 24}, kind{'i', 32}, kind{'i', 64}
	f16, f32, f64      = kind{'f', 16}, kind{'f', 32}, kind{'f', 64}
	laneBit            = kind{'m', 64}
)

// String returns the kind as mnemonics spell it.
func (k kind) String() string { return fmt.Sprintf("%c%d", k.class, k.bits) }

// untyped returns the mnemonics' name for bits of the kind's width.
func (k kind) untyped() string { return fmt.Sprintf("b%d", k.bits) }

func (k kind) widen(raw uint64) uint64 {
	switch {
	case k.class == 'i':
		return signExtend(raw, k.bits)
	case k == f32:
		return math.Float64bits(float64(math.Float32frombits(uint32(raw))))
	case k == f16:
		return math.Float64bits(halfValue(raw))
	}
	return raw & ones(k.bits)
}

// narrow is the inverse of widen. It rounds a float to nearest and wraps an integer.
func (k kind) narrow(wide uint64) uint64 {
	switch k {
	case f32:
		return uint64(math.Float32bits(float32(math.Float64frombits(wide))))
	case f16:
		return halfBits(math.Float64frombits(wide))
	}
	return wide & ones(k.bits)
}

// round returns the value of float kind k that is nearest to x.
func (k kind) round(x float64) float64 {
	return math.Float64frombits(k.widen(k.narrow(math.Float64bits(x))))
}

// clamp applies the clamp modifier: floats go to [0, 1], integers of up to 32 bits saturate.
func (k kind) clamp(wide uint64) uint64 {
	if k.class == 'f' {
		return math.Float64bits(minNum(maxNum(math.Float64frombits(wide), 0), 1))
	}
	low, high := k.limits()
	return uint64(min(max(int64(wide), low), high))
}

// limits returns the range of an integer kind of up to 32 bits.
func (k kind) limits() (low, high int64) {
	if k.class == 'i' {
		return -1 << (k.bits - 1), 1<<(k.bits-1) - 1
	}
	return 0, 1<<k.bits - 1
}

// format returns the number of fraction bits and the exponent bias of a float kind.
func (k kind) format() (fraction uint, bias int) {
	switch k {
	case f16:
		return 10, 15
	case f32:
		return 23, 127
	}
	return 52, 1023
}

// denormal reports whether x is too small, yet not zero, for a normal number of float kind k.
func (k kind) denormal(x float64) bool {
	_, bias := k.format()
	return x != 0 && math.Abs(x) < math.Ldexp(1, 1-bias)
}

func halfValue(h uint64) float64 {
	sign, exponent, fraction := 1-2*float64(h>>15&1), int(h>>10&31), h&1023
	switch {
	case exponent == 0:
		return sign * math.Ldexp(float64(fraction), -24)
	case exponent < 31:
		return sign * math.Ldexp(float64(1024+fraction), exponent-25)
	}
	return math.Float64frombits(h>>15<<63 | 0x7ff<<52 | fraction<<42)
}

func halfBits(x float64) uint64 {
	const infinity = 0x7c00
	sign, size := math.Float64bits(x)>>63<<15, math.Abs(x)
	switch {
	case math.IsNaN(x):
		return sign | infinity | 512 | math.Float64bits(x)>>42&1023
	case size >= 65520:
		return sign | infinity
	}
	// A significand that rounds up to 2048 carries into the exponent, as it should.
	exponent := max(math.Ilogb(size), -14)
	return sign | (uint64(exponent+14)<<10 + uint64(math.RoundToEven(math.Ldexp(size, 10-exponent))))
}
