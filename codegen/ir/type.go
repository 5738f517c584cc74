package ir

import "fmt"

// An Elem is the type of one lane. Integers have no sign: operations do.
type Elem uint8

// The element types. In memory a Bool is a byte, written as 0 or 1 and read as
// true unless it is 0.
const (
	Void Elem = iota
	Bool
	I8
	I16
	I32
	I64
	F16
	F32
	F64
	Ptr
)

var elems = [...]struct {
	name string
	bits int
}{
	Void: {"void", 0}, Bool: {"bool", 1},
	I8: {"i8", 8}, I16: {"i16", 16}, I32: {"i32", 32}, I64: {"i64", 64},
	F16: {"f16", 16}, F32: {"f32", 32}, F64: {"f64", 64},
	Ptr: {"ptr", 64},
}

func (e Elem) String() string { return elems[e].name }

// Bits returns the number of bits in a value.
func (e Elem) Bits() int { return elems[e].bits }

// Size returns the number of bytes in memory.
func (e Elem) Size() int64 { return int64(e.Bits()+7) / 8 }

// IsInt reports whether e is one of I8 to I64.
func (e Elem) IsInt() bool { return I8 <= e && e <= I64 }

// IsFloat reports whether e is one of F16 to F64.
func (e Elem) IsFloat() bool { return F16 <= e && e <= F64 }

// IntOf returns the narrowest integer type that has at least the given bits.
func IntOf(bits int) Elem {
	e := I8
	for e < I64 && e.Bits() < bits {
		e++
	}
	return e
}

// Uniform returns the type of one e.
func (e Elem) Uniform() Type { return Type{Elem: e} }

// Vector returns the type of a vector of e, or of one e if lanes is 0.
func (e Elem) Vector(lanes int) Type { return Type{e, lanes} }

// A Type is a uniform scalar, with no lanes, or a vector.
type Type struct {
	Elem  Elem
	Lanes int
}

// Varying reports whether t is a vector.
func (t Type) Varying() bool { return t.Lanes > 0 }

// IsMask reports whether t is a varying bool.
func (t Type) IsMask() bool { return t.Elem == Bool && t.Varying() }

// With returns the type that has t's lanes and the element e.
func (t Type) With(e Elem) Type { return Type{e, t.Lanes} }

// Scalar returns the type of one lane of t.
func (t Type) Scalar() Type { return t.Elem.Uniform() }

// Size returns the number of bytes in memory.
func (t Type) Size() int64 { return t.Elem.Size() * int64(max(t.Lanes, 1)) }

func (t Type) String() string {
	if t.Varying() {
		return fmt.Sprintf("%sx%d", t.Elem, t.Lanes)
	}
	return t.Elem.String()
}
