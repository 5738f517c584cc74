package types

import (
	"cmp"
	"math/bits"
)

// A Layout places types in memory as ispc does on 64-bit targets.
//
// A varying scalar is a vector aligned to its size, and an soa scalar is an array. A bool takes a byte in each lane.
// A uniform short vector is padded to a power of two elements; a varying one is an array.
type Layout struct {
	Lanes int // programCount
	// LaneBits is the element size that the target is tuned for: 8 for avx2-i8x32. Zero means 32.
	// A uniform short vector has room for at least 128/LaneBits elements.
	LaneBits int
}

type layoutKey struct {
	Layout
	variability Variability
}

type structLayout struct {
	offsets     []int64
	size, align int64
}

// Size returns the size of t in bytes, which is also the distance between elements of an array of t.
func (l Layout) Size(t *Type) int64 {
	switch {
	case t.Kind == Struct:
		return l.structure(t).size
	case t.Kind == Vector:
		return int64(l.StoredLen(t)) * l.Size(t.Elem)
	case t.Kind == Array:
		return int64(t.Len) * l.Size(t.Elem)
	case t.IsSlice():
		return 2 * l.SliceOffset(t) // the positions are padded to the alignment of the addresses
	}
	return int64(t.Kind.Bytes() * l.Count(t))
}

// Align returns the alignment in bytes of a variable of type t.
func (l Layout) Align(t *Type) int64 {
	asked := int64(t.Alignment)
	switch t.Kind {
	case Struct:
		asked = max(asked, int64(t.Struct.Alignment))
	case Array:
		asked = max(asked, l.Align(t.Elem))
	}
	return max(asked, l.NaturalAlign(t))
}

// NaturalAlign returns the alignment of t as a member of a struct. The aligned attribute does not move members.
func (l Layout) NaturalAlign(t *Type) int64 {
	switch {
	case t.Kind == Struct:
		return l.structure(t).align
	case t.Kind == Array, t.Kind == Vector && !t.IsUniform():
		return l.NaturalAlign(t.Elem)
	case t.IsSOA():
		return int64(t.Kind.Bytes())
	case t.IsSlice():
		return l.SliceOffset(t)
	}
	return max(1, l.Size(t))
}

// Offset returns the offset in bytes of member or element i of t.
func (l Layout) Offset(t *Type, i int) int64 {
	if t.Kind == Struct {
		return l.structure(t).offsets[i]
	}
	return int64(i) * l.Size(t.Elem)
}

// SliceOffset returns the offset of the position in the slice t; the address comes first.
func (l Layout) SliceOffset(t *Type) int64 { return int64(Pointer.Bytes() * l.Count(t)) }

// Count returns how many values the scalar t holds: 1, the gang width, or the N of soa<N>.
func (l Layout) Count(t *Type) int {
	if t.IsVarying() {
		return l.Lanes
	}
	return max(1, t.SOAWidth())
}

// StoredLen returns the number of elements that the short vector t has room for.
func (l Layout) StoredLen(t *Type) int {
	if !t.IsUniform() {
		return t.Len
	}
	return max(1<<bits.Len(uint(t.Len-1)), 128/cmp.Or(l.LaneBits, 32))
}

// structure remembers its results, or nested structs would take exponential time.
func (l Layout) structure(t *Type) *structLayout {
	def, key := t.Struct, layoutKey{l, t.Variability}
	if s := def.layouts[key]; s != nil {
		return s
	}
	s := &structLayout{align: 1}
	for i := range def.Fields {
		member := t.Part(i)
		align := l.NaturalAlign(member)
		offset := roundUp(s.size, align)
		s.offsets = append(s.offsets, offset)
		s.size, s.align = offset+l.Size(member), max(s.align, align)
	}
	s.size = roundUp(max(1, s.size), s.align)
	if def.Defined {
		if def.layouts == nil {
			def.layouts = map[layoutKey]*structLayout{}
		}
		def.layouts[key] = s
	}
	return s
}

func roundUp(n, multiple int64) int64 { return (n + multiple - 1) / multiple * multiple }
