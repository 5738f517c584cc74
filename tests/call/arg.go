package call

import (
	"reflect"
	"unsafe"
)

// A Module is a compiled program, ready to run.
type Module interface {
	// Call runs an exported function and returns what it printed. It updates slices and the result in
	// place. A fault, a failed assertion or a write outside the slices is an error.
	Call(entry string, args ...Arg) (printed string, err error)
	Close() error
}

// A Number is a Go type that has the layout of one of the language's scalar types.
type Number interface {
	~int8 | ~uint8 | ~int16 | ~uint16 | ~int32 | ~uint32 | ~int64 | ~uint64 | ~float32 | ~float64
}

// A Role says how an Arg takes part in a call.
type Role uint8

// The roles of an Arg.
const (
	ByValue   Role = iota // a uniform scalar parameter
	ByAddress             // a uniform pointer or array parameter
	Returned              // no parameter: it receives the function's scalar result
)

// An Arg is one argument of a call, or the place for its result.
type Arg struct {
	Role Role
	// Kind is the scalar's type, or that of the slice's elements.
	Kind reflect.Kind
	// Bytes is the scalar in little-endian order, or the slice's own memory.
	Bytes []byte
	// AfterFence asks that a slice start just after inaccessible memory. Otherwise it ends just before some.
	AfterFence bool
}

// Scalar passes v by value.
func Scalar[T Number](v T) Arg { return view(ByValue, []T{v}) }

// Slice passes the address of s's first element. Slices that overlap in Go overlap in the kernel too.
// T holds no pointers.
func Slice[T comparable](s []T) Arg { return view(ByAddress, s) }

// Result receives the function's result in *p. It may stand anywhere among the arguments.
func Result[T Number](p *T) Arg { return view(Returned, unsafe.Slice(p, 1)) }

func view[T comparable](role Role, s []T) Arg {
	t := reflect.TypeFor[T]()
	data := (*byte)(unsafe.Pointer(unsafe.SliceData(s)))
	return Arg{Role: role, Kind: t.Kind(), Bytes: unsafe.Slice(data, len(s)*int(t.Size()))}
}

// Elements returns the memory of an argument as the values of type T that it holds.
func Elements[T comparable](a Arg) []T {
	return unsafe.Slice((*T)(unsafe.Pointer(unsafe.SliceData(a.Bytes))), len(a.Bytes)/int(reflect.TypeFor[T]().Size()))
}

// Bits returns a scalar as it stands in a 64-bit register: a signed integer sign-extended, anything else
// zero-extended.
func (a Arg) Bits() uint64 {
	var bits uint64
	for i, b := range a.Bytes {
		bits |= uint64(b) << (8 * i)
	}
	if reflect.Int8 <= a.Kind && a.Kind <= reflect.Int64 {
		spare := 64 - 8*len(a.Bytes)
		return uint64(int64(bits<<spare) >> spare)
	}
	return bits
}

// SetBits stores the low bytes of a register in a scalar.
func (a Arg) SetBits(bits uint64) {
	for i := range a.Bytes {
		a.Bytes[i] = byte(bits >> (8 * i))
	}
}

// IsFloat reports whether the argument's Kind is a floating-point type.
func (a Arg) IsFloat() bool { return a.Kind == reflect.Float32 || a.Kind == reflect.Float64 }
