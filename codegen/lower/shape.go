package lower

import (
	"iter"
	"math"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/types"
)

// A value is what an expression yields: an IR value for each scalar in it, in order.
// A bulky value is instead one pointer to its bytes.
type value = []*ir.Value

// maxScalars is the most scalars that a value has without being bulky.
const maxScalars = 128

// A scalar is a bool, number or address within a type.
type scalar struct {
	offset      int64
	elem        ir.Elem
	variability types.Variability
	// Of an element of a uniform short vector: the length that is stored, and its place there.
	vector, lane int
}

func elemOf(k types.Kind) ir.Elem {
	switch k {
	case types.Bool:
		return ir.Bool
	case types.Float16:
		return ir.F16
	case types.Float:
		return ir.F32
	case types.Double:
		return ir.F64
	case types.Pointer, types.Reference:
		return ir.Ptr
	}
	return ir.IntOf(k.Bits())
}

func isAggregate(t *types.Type) bool { return t.Kind == types.Struct || t.IsSequence() }

// partOf returns the type and the offset of member, element or lane i of t.
func (m *module) partOf(t *types.Type, i int) (*types.Type, int64) {
	if isAggregate(t) {
		return t.Part(i), m.layout.Offset(t, i)
	}
	return t.WithVariability(types.Uniform), int64(i * t.Kind.Bytes())
}

// members yields the bools, numbers and addresses that t is made of.
func (m *module) members(t *types.Type) iter.Seq[scalar] {
	return func(yield func(scalar) bool) { m.eachMember(t, 0, yield) }
}

func (m *module) eachMember(t *types.Type, offset int64, yield func(scalar) bool) bool {
	switch {
	case t.Kind == types.Void:
		return true
	case t.IsSlice():
		return yield(scalar{offset: offset, elem: ir.Ptr, variability: t.Variability}) &&
			yield(scalar{offset: offset + m.layout.SliceOffset(t), elem: ir.I32, variability: t.Variability})
	case !isAggregate(t):
		return yield(scalar{offset: offset, elem: elemOf(t.Kind), variability: t.Variability})
	case t.Kind == types.Vector && t.IsUniform():
		for k := range t.Len {
			if !yield(scalar{offset + m.layout.Offset(t, k), elemOf(t.Elem.Kind), types.Uniform, m.layout.StoredLen(t), k}) {
				return false
			}
		}
		return true
	}
	for i := range t.NumParts() {
		if !m.eachMember(t.Part(i), offset+m.layout.Offset(t, i), yield) {
			return false
		}
	}
	return true
}

// scalarsUpTo lists the scalars of a whole t, in which a member of an soa<N> is N uniform
// ones. It stops once there are more than the limit.
func (m *module) scalarsUpTo(t *types.Type, limit int) (list []scalar) {
	for s := range m.members(t) {
		if len(list) > limit {
			break
		}
		if s.variability < 0 {
			list = append(list, s)
		}
		for k := range int64(s.variability) {
			list = append(list, scalar{offset: s.offset + k*s.elem.Size(), elem: s.elem, variability: types.Uniform})
		}
	}
	return list
}

// scalars lists all the scalars of t.
func (m *module) scalars(t *types.Type) []scalar { return m.scalarsUpTo(t, math.MaxInt) }

// hasMoreScalars reports whether t has more scalars than the limit.
func (m *module) hasMoreScalars(t *types.Type, limit int) bool {
	return len(m.scalarsUpTo(t, limit)) > limit
}

// typeOfScalar returns the IR type of s.
func (m *module) typeOfScalar(s scalar) ir.Type { return s.elem.Vector(m.lanes(s.variability)) }

// bulky reports whether values of t stay in memory. Short vectors never do.
func (m *module) bulky(t *types.Type) bool {
	return isAggregate(t) && t.Kind != types.Vector && m.hasMoreScalars(t, maxScalars)
}

// lanes returns the lane count of the IR values of a variability.
func (m *module) lanes(v types.Variability) int {
	if v == types.Varying {
		return m.layout.Lanes
	}
	return 0
}

// typeOf returns the IR type of a scalar, or of the elements of a short vector.
func (m *module) typeOf(t *types.Type) ir.Type {
	return elemOf(t.Scalar().Kind).Vector(m.lanes(t.Variability))
}

// shape returns the IR types of a value of t.
func (m *module) shape(t *types.Type) (list []ir.Type) {
	if m.bulky(t) {
		return []ir.Type{ir.Ptr.Uniform()}
	}
	for _, s := range m.scalars(t) {
		list = append(list, m.typeOfScalar(s))
	}
	return list
}

// membersLeft takes the members of t, with one element for each array, from a budget. It stops below zero.
func membersLeft(t *types.Type, budget int) int {
	switch {
	case t.IsSequence():
		return membersLeft(t.Elem, budget)
	case t.Kind != types.Struct:
		return budget - 1
	}
	for i := 0; i < t.NumFields() && budget >= 0; i++ {
		budget = membersLeft(t.Part(i), budget)
	}
	return budget
}

// each returns what fn makes of each item.
func each[T ir.Type | *ir.Value](items []T, fn func(T) *ir.Value) value {
	out := make(value, len(items))
	for i, item := range items {
		out[i] = fn(item)
	}
	return out
}
