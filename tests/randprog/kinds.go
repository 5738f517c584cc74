package randprog

import (
	"math"
	"reflect"
)

// A kind is a scalar type. A value of any kind is held in a uint64: a bool as 0 or 1, a signed integer
// sign-extended, and a float or double as the bits of a float64.
type kind uint8

const (
	boolean kind = iota
	i8
	u8
	i16
	u16
	i32
	u32
	i64
	u64
	f32
	f64
)

var kinds = [...]struct {
	name   string
	bits   int
	goKind reflect.Kind
	// literal is the format of a constant of this kind, given its digits.
	literal string
}{
	boolean: {"bool", 8, reflect.Bool, "%s"},
	i8:      {"int8", 8, reflect.Int8, "(int8)%s"},
	u8:      {"uint8", 8, reflect.Uint8, "(uint8)%s"},
	i16:     {"int16", 16, reflect.Int16, "(int16)%s"},
	u16:     {"uint16", 16, reflect.Uint16, "(uint16)%s"},
	i32:     {"int", 32, reflect.Int32, "%s"},
	u32:     {"uint32", 32, reflect.Uint32, "%su"},
	i64:     {"int64", 64, reflect.Int64, "%sll"},
	u64:     {"uint64", 64, reflect.Uint64, "%sull"},
	f32:     {"float", 32, reflect.Float32, "%sf"},
	f64:     {"double", 64, reflect.Float64, "%sd"},
}

func (k kind) String() string { return kinds[k].name }
func (k kind) bits() int      { return kinds[k].bits }
func (k kind) size() int      { return k.bits() / 8 }
func (k kind) float() bool    { return k >= f32 }
func (k kind) signed() bool   { return k == i8 || k == i16 || k == i32 || k == i64 }

// unsigned returns the unsigned kind as wide as the signed k.
func (k kind) unsigned() kind { return k + 1 }

// wrap reduces v to the integer kind k.
func (k kind) wrap(v uint64) uint64 {
	spare := 64 - k.bits()
	if k.signed() {
		return uint64(int64(v<<spare) >> spare)
	}
	return v << spare >> spare
}

// number returns the value v as a float64, rounded if it is a large 64-bit integer.
func (k kind) number(v uint64) float64 {
	switch {
	case k.float():
		return math.Float64frombits(v)
	case k.signed():
		return float64(int64(v))
	}
	return float64(v)
}

// value is the inverse of number. It truncates x for an integer kind, and saturates at 64 bits.
func (k kind) value(x float64) uint64 {
	switch {
	case k.float():
		return math.Float64bits(x)
	case k == i64 && x >= 0x1p63:
		return math.MaxInt64
	case k.signed():
		return uint64(int64(x))
	case x >= 0x1p64:
		return math.MaxUint64
	}
	return uint64(max(x, 0))
}

// stored converts a value to the bits that memory holds.
func (k kind) stored(v uint64) uint64 {
	if k == f32 {
		return uint64(math.Float32bits(float32(k.number(v))))
	}
	return v
}

// loaded is the inverse of stored.
func (k kind) loaded(bits uint64) uint64 {
	switch k {
	case f32:
		return k.value(float64(math.Float32frombits(uint32(bits))))
	case f64:
		return bits
	}
	return k.wrap(bits)
}
