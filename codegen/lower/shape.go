package lower

import (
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

// eachScalar calls yield for the scalars of a t at the offset, until it returns false.
func (m *module) eachScalar(t *types.Type, offset int64, yield func(scalar) bool) bool {
	switch {
	case t.Kind == types.Void:
		return true
	case t.IsSlice():
		return yield(scalar{offset, ir.Ptr, t.Variability}) &&
			yield(scalar{offset + m.layout.SliceOffset(t), ir.I32, t.Variability})
	case !isAggregate(t):
		return yield(scalar{offset, elemOf(t.Kind), t.Variability})
	}
	for i := range t.NumParts() {
		if !m.eachScalar(t.Part(i), offset+m.layout.Offset(t, i), yield) {
			return false
		}
	}
	return true
}

// scalars lists the scalars of t, but stops once it is known to be bulky.
func (m *module) scalars(t *types.Type) (list []scalar) {
	m.eachScalar(t, 0, func(s scalar) bool {
		list = append(list, s)
		return len(list) <= maxScalars || t.Kind == types.Vector
	})
	return list
}

// bulky reports whether values of t stay in memory. Short vectors never do.
func (m *module) bulky(t *types.Type) bool {
	return isAggregate(t) && t.Kind != types.Vector && len(m.scalars(t)) > maxScalars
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
		list = append(list, s.elem.Vector(m.lanes(s.variability)))
	}
	return list
}

// hasLanes reports whether any part of t is varying.
func hasLanes(t *types.Type) bool {
	if t.Kind == types.Struct {
		for i := range t.NumFields() {
			if hasLanes(t.Part(i)) {
				return true
			}
		}
		return false
	}
	if t.IsSequence() {
		return hasLanes(t.Elem)
	}
	return t.IsVarying()
}

// each returns what fn makes of each item.
func each[T ir.Type | *ir.Value](items []T, fn func(T) *ir.Value) value {
	out := make(value, len(items))
	for i, item := range items {
		out[i] = fn(item)
	}
	return out
}
