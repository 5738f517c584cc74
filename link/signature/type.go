package signature

import (
	"fmt"
	"iter"
	"strings"
)

// A Kind is the form of a type. The names of the scalar kinds are the language's.
type Kind string

// The kinds. An enum is a Uint32, and varying or soa data is an Array of its lanes.
const (
	Bool    Kind = "bool"
	Int8    Kind = "int8"
	Int16   Kind = "int16"
	Int32   Kind = "int32"
	Int64   Kind = "int64"
	Uint8   Kind = "uint8"
	Uint16  Kind = "uint16"
	Uint32  Kind = "uint32"
	Uint64  Kind = "uint64"
	Float16 Kind = "float16"
	Float   Kind = "float"
	Double  Kind = "double"
	Pointer Kind = "pointer"
	Array   Kind = "array"
	Struct  Kind = "struct"
	Opaque  Kind = "opaque" // bytes that are not described
)

var scalarSizes = map[Kind]int64{
	Bool: 1, Int8: 1, Int16: 2, Int32: 4, Int64: 8, Uint8: 1, Uint16: 2, Uint32: 4, Uint64: 8,
	Float16: 2, Float: 4, Double: 8, Pointer: 8,
}

// Size returns the bytes in a scalar, and zero for other kinds.
func (k Kind) Size() int64 { return scalarSizes[k] }

// IsFloat reports whether k is a floating-point kind.
func (k Kind) IsFloat() bool { return k == Float16 || k == Float || k == Double }

// IsSigned reports whether k is a signed integer.
func (k Kind) IsSigned() bool { return k == Int8 || k == Int16 || k == Int32 || k == Int64 }

// A Type is the layout of a value in memory. Types are trees: only a parameter or a
// result that is a pointer says what it points to.
type Type struct {
	Kind  Kind  `json:"kind"`
	Size  int64 `json:"size"`
	Align int64 `json:"align"`
	// Name is a struct's.
	Name string `json:"name,omitempty"`
	// Elem is an array's element, or what a pointer points to if that is known.
	Elem *Type `json:"elem,omitempty"`
	// Len is the number of an array's elements. A short vector has padding after them.
	Len int64 `json:"len,omitempty"`
	// Vector marks an array that the CPU would pass in vector registers.
	Vector bool    `json:"vector,omitempty"`
	Fields []Field `json:"fields,omitempty"`
}

// A Field is a member of a struct, or a parameter, which has no offset.
type Field struct {
	Name   string `json:"name,omitempty"`
	Offset int64  `json:"offset,omitempty"`
	Type   *Type  `json:"type"`
}

// A Function is an export. Its Result is nil if it returns nothing.
type Function struct {
	Name   string  `json:"name"`
	Symbol string  `json:"symbol"`
	Params []Field `json:"params,omitempty"`
	Result *Type   `json:"result,omitempty"`
}

// Scalar returns the type of a scalar kind.
func Scalar(k Kind) *Type { return &Type{Kind: k, Size: k.Size(), Align: k.Size()} }

// Scalars yields the offset and the kind of each scalar in t, in order.
func (t *Type) Scalars() iter.Seq2[int64, Kind] {
	return func(yield func(int64, Kind) bool) { t.walk(0, yield) }
}

func (t *Type) walk(offset int64, yield func(int64, Kind) bool) bool {
	switch t.Kind {
	case Array:
		for i := range t.Len {
			if !t.Elem.walk(offset+i*t.Elem.Size, yield) {
				return false
			}
		}
	case Struct:
		for _, f := range t.Fields {
			if !f.Type.walk(offset+f.Offset, yield) {
				return false
			}
		}
	case Opaque:
	default:
		return yield(offset, t.Kind)
	}
	return true
}

func (t *Type) String() string {
	switch {
	case t == nil:
		return "void"
	case t.Kind == Pointer:
		return t.Elem.String() + " *"
	case t.Kind == Array:
		return fmt.Sprintf("%v[%d]", t.Elem, t.Len)
	case t.Name != "":
		return "struct " + t.Name
	}
	return string(t.Kind)
}

func (f Field) String() string {
	if t := f.Type.String(); f.Name == "" || strings.HasSuffix(t, "*") {
		return t + f.Name
	}
	return f.Type.String() + " " + f.Name
}

func (f *Function) String() string {
	params := make([]string, len(f.Params))
	for i, p := range f.Params {
		params[i] = p.String()
	}
	return fmt.Sprintf("%v(%s)", Field{Name: f.Name, Type: f.Result}, strings.Join(params, ", "))
}
