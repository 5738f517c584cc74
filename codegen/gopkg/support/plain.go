package support

import (
	"math"
	"math/bits"
	"runtime"
	"slices"
	"sync"
	"time"
	"unsafe"
)

// At returns the variable at an address.
func At[T any](address int64) *T {
	p := uintptr(address)
	return *(**T)(unsafe.Pointer(&p))
}

func bytesAt(address, n int64) []byte {
	return *(*[]byte)(unsafe.Pointer(&[3]uintptr{uintptr(address), uintptr(n), uintptr(n)}))
}

// Locals are the variables of a function whose addresses it uses.
type Locals struct{ blocks []*byte }

// Add returns the address of one more.
func (l *Locals) Add(size, align int64) int64 {
	p := Aligned(size, align)
	l.blocks = append(l.blocks, p)
	return Pin(p)
}

// End lets go of them all.
func (l *Locals) End() { runtime.KeepAlive(l.blocks) }

var statics Locals

// Static returns the address of memory that lasts, once fill has set it up.
func Static(size, align int64, fill func(int64)) int64 {
	address := statics.Add(size, align)
	fill(address)
	return address
}

// SetBytes copies bytes to an address.
func SetBytes(address int64, data string) { copy(bytesAt(address, int64(len(data))), data) }

// ToNativeOrder converts n bytes of little-endian numbers of the given size.
func ToNativeOrder(address, n int64, size int) {
	if one := uint16(1); *(*byte)(unsafe.Pointer(&one)) == 0 {
		for number := range slices.Chunk(bytesAt(address, n), size) {
			slices.Reverse(number)
		}
	}
}

// Move is memmove.
func Move(to, from, n int64) {
	if n > 0 {
		copy(bytesAt(to, n), bytesAt(from, n))
	}
}

// Fill is memset.
func Fill(to int64, x int8, n int64) {
	for i := range n {
		*At[int8](to + i) = x
	}
}

// Atomics orders the atomic operations.
var Atomics sync.Mutex

// Clock counts nanoseconds.
func Clock() int64 { return time.Now().UnixNano() }

// Same returns x, which is then no constant.
func Same[T any](x T) T { return x }

// Pick returns x if c is true, and otherwise y.
func Pick[T any](c bool, x, y T) T {
	if c {
		return x
	}
	return y
}

type (
	integer  interface{ int8 | int16 | int32 | int64 }
	floating interface{ float32 | float64 }
)

// extreme returns the integer of x's sign that is farthest from zero.
func extreme[T integer](x T) T {
	least := T(1) << (8*unsafe.Sizeof(x) - 1)
	return Pick(x < 0, least, ^least)
}

// AddSat adds without wrapping.
func AddSat[T integer](x, y T) T { return Pick((x^(x+y))&(y^(x+y)) < 0, extreme(x), x+y) }

// SubSat subtracts without wrapping.
func SubSat[T integer](x, y T) T { return Pick((x^y)&(x^(x-y)) < 0, extreme(x), x-y) }

// Ones counts the bits that are set.
func Ones(x uint64) int { return bits.OnesCount64(x) }

// Length counts the bits up to the highest that is set.
func Length(x uint64) int { return bits.Len64(x) }

// Abs is math.Abs for either size.
func Abs[T floating](x T) T { return T(math.Abs(float64(x))) }

// Sqrt is math.Sqrt for either size.
func Sqrt[T floating](x T) T { return T(math.Sqrt(float64(x))) }

// Floor is math.Floor for either size.
func Floor[T floating](x T) T { return T(math.Floor(float64(x))) }

// Trunc is math.Trunc for either size.
func Trunc[T floating](x T) T { return T(math.Trunc(float64(x))) }

// RoundEven is math.RoundToEven for either size.
func RoundEven[T floating](x T) T { return T(math.RoundToEven(float64(x))) }

// Float32 returns the number with the given bits.
func Float32(b uint32) float32 { return math.Float32frombits(b) }

// Float64 returns the number with the given bits.
func Float64(b uint64) float64 { return math.Float64frombits(b) }

// Bits32 is the inverse of Float32.
func Bits32(x float32) uint32 { return math.Float32bits(x) }

// Bits64 is the inverse of Float64.
func Bits64(x float64) uint64 { return math.Float64bits(x) }

// FromHalf returns the number that the bits of a float16 stand for.
func FromHalf(h int16) float64 {
	exponent, fraction, sign := int(h>>10&31), uint64(h&1023), uint64(int64(h))&(1<<63)
	switch exponent {
	case 0:
		return Float64(sign | Bits64(math.Ldexp(float64(fraction), -24)))
	case 31:
		return Float64(sign | 2047<<52 | fraction<<42)
	}
	return Float64(sign | uint64(exponent+1008)<<52 | fraction<<42)
}

// ToHalf returns the bits of the nearest float16.
func ToHalf(x float64) int16 {
	sign, size := int16(Bits64(x)>>63<<15), math.Abs(x)
	switch {
	case math.IsNaN(x):
		return sign | 0x7e00 | int16(Bits64(x)>>42&1023)
	case size >= 65520:
		return sign | 0x7c00
	}
	exponent := max(int(Bits64(size)>>52)-1023, -14)
	return sign | int16((exponent+14)<<10+int(math.RoundToEven(math.Ldexp(size, 10-exponent))))
}
