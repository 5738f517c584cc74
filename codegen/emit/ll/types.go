package ll

import (
	"fmt"

	"github.com/llir/llvm/ir/types"
	"github.com/llir/llvm/ir/value"
)

type (
	// A Type is an LLVM type.
	Type = types.Type
	// A Value is an LLVM value.
	Value = value.Value
)

// The scalar types. LLVM reads llir's i8* as its opaque pointer.
var (
	Void Type = types.Void
	I1   Type = types.I1
	I8   Type = types.I8
	I16  Type = types.I16
	I32  Type = types.I32
	I64  Type = types.I64
	F16  Type = types.Half
	F32  Type = types.Float
	F64  Type = types.Double
	Ptr  Type = types.I8Ptr
)

// Int returns the integer type of the given width.
func Int(bits int) Type { return types.NewInt(uint64(bits)) }

// Vector returns the type of a vector of elem, or elem itself if lanes is 0.
func Vector(elem Type, lanes int) Type {
	if lanes == 0 {
		return elem
	}
	return types.NewVector(uint64(lanes), elem)
}

// Array returns the type of n elems in a row.
func Array(elem Type, n int64) Type { return types.NewArray(uint64(n), elem) }

// Tuple returns the type in which a function returns values of the given types.
func Tuple(members ...Type) Type {
	switch len(members) {
	case 0:
		return Void
	case 1:
		return members[0]
	}
	return types.NewStruct(members...)
}

// Lanes returns the length of a vector type, or 0 for any other.
func Lanes(t Type) int {
	if v, ok := t.(*types.VectorType); ok {
		return int(v.Len)
	}
	return 0
}

// Elem returns the type of one lane of t.
func Elem(t Type) Type {
	if v, ok := t.(*types.VectorType); ok {
		return v.ElemType
	}
	return t
}

// With returns the type that has t's lanes and the given element.
func With(t, elem Type) Type { return Vector(elem, Lanes(t)) }

// AsInt returns the integer type of t's shape and size.
func AsInt(t Type) Type { return With(t, Int(ElemBits(t))) }

// IsFloat reports whether the lanes of t are floats.
func IsFloat(t Type) bool { return types.IsFloat(Elem(t)) }

// IsPointer reports whether the lanes of t are pointers.
func IsPointer(t Type) bool { return types.IsPointer(Elem(t)) }

// ElemBits returns the width of one lane of t.
func ElemBits(t Type) int {
	switch e := Elem(t).(type) {
	case *types.IntType:
		return int(e.BitSize)
	case *types.FloatType:
		return [...]int{types.FloatKindHalf: 16, types.FloatKindFloat: 32, types.FloatKindDouble: 64}[e.Kind]
	}
	return 64
}

// Bits returns the width of a scalar or a vector.
func Bits(t Type) int { return ElemBits(t) * max(Lanes(t), 1) }

// TypesOf returns the type of each value.
func TypesOf(values []Value) []Type {
	list := make([]Type, len(values))
	for i, v := range values {
		list[i] = v.Type()
	}
	return list
}

// Overload returns the name of the instance of an intrinsic for the given types.
func Overload(name string, over ...Type) string {
	for _, t := range over {
		name += "."
		if n := Lanes(t); n > 0 {
			name += fmt.Sprint("v", n)
		}
		switch e := Elem(t).(type) {
		case *types.PointerType:
			name += fmt.Sprint("p", uint64(e.AddrSpace))
		case *types.FloatType:
			name += fmt.Sprint("f", ElemBits(t))
		default:
			name += e.String()
		}
	}
	return name
}
