package invoke

import (
	"fmt"
	"iter"
	"strings"

	"github.com/goispc/goispc/link/signature"
)

// A Value is an argument or a result, in the memory layout of the kernel.
type Value struct {
	// Name is the parameter's, or argN for the Nth if it has none.
	Name string
	// Type is the value's, or for an array that of its elements.
	Type *signature.Type
	// Shape has the dimensions of an array, outermost first. An array is passed by
	// address; a value without a shape is passed as it is.
	Shape []int
	Bytes []byte
}

// IsArray reports whether v is passed by address.
func (v Value) IsArray() bool { return v.Shape != nil }

// Len returns the number of elements.
func (v Value) Len() int { return len(v.Bytes) / int(v.Type.Size) }

// scalars yields every number of v, in order.
func (v Value) scalars() iter.Seq[scalar] {
	return func(yield func(scalar) bool) {
		if size := int(v.Type.Kind.Size()); size > 0 {
			for b := v.Bytes; len(b) > 0 && yield(scalar{v.Type.Kind, b[:size]}); b = b[size:] {
			}
			return
		}
		for b := v.Bytes; len(b) > 0; b = b[v.Type.Size:] {
			for offset, kind := range v.Type.Scalars() {
				if !yield(scalar{kind, b[offset:][:kind.Size()]}) {
					return
				}
			}
		}
	}
}

// Numbers yields the kind and the nearest float64 of every number in v, in order.
func (v Value) Numbers() iter.Seq2[signature.Kind, float64] {
	return func(yield func(signature.Kind, float64) bool) {
		for s := range v.scalars() {
			if !yield(s.kind, s.float()) {
				return
			}
		}
	}
}

// composition returns the number of scalars in t, and their kind if they all have the same.
func composition(t *signature.Type) (count int, kind signature.Kind) {
	for _, k := range t.Scalars() {
		if count++; count == 1 {
			kind = k
		} else if k != kind {
			kind = ""
		}
	}
	return count, kind
}

// Arrays of more than longArray elements print only shownAtEnd from each end.
const (
	longArray  = 256
	shownAtEnd = 8
)

// String spells the value, as in [1, 2, 3] or {x: 1, y: 2}.
func (v Value) String() string {
	if v.IsArray() {
		return formatArray(v.Type, v.Bytes, v.Len())
	}
	return format(v.Type, v.Bytes)
}

func format(t *signature.Type, b []byte) string {
	switch t.Kind {
	case signature.Array:
		return formatArray(t.Elem, b, int(t.Len))
	case signature.Struct:
		members := make([]string, len(t.Fields))
		for i, f := range t.Fields {
			members[i] = f.Name + ": " + format(f.Type, b[f.Offset:])
		}
		return "{" + strings.Join(members, ", ") + "}"
	case signature.Opaque:
		return fmt.Sprintf("(%d bytes)", t.Size)
	}
	return scalar{t.Kind, b[:t.Size]}.String()
}

func formatArray(elem *signature.Type, b []byte, n int) string {
	var shown []string
	for i := 0; i < n; i++ {
		if n > longArray && i == shownAtEnd {
			shown, i = append(shown, fmt.Sprintf("... %d more ...", n-2*shownAtEnd)), n-shownAtEnd
		}
		shown = append(shown, format(elem, b[int64(i)*elem.Size:]))
	}
	return "[" + strings.Join(shown, ", ") + "]"
}
