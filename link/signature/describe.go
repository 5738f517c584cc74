package signature

import "github.com/goispc/goispc/types"

// maxParts bounds the description of one parameter. Structs that each hold several
// of the last would otherwise make an exponentially large tree.
const maxParts = 4096

// Describe returns the layout of a parameter or a result, and nil for void.
func Describe(t *types.Type, layout types.Layout) *Type {
	d := describer{layout, maxParts}
	described := d.describe(t)
	if described != nil && described.Kind == Pointer {
		described.Elem = d.describe(t.Elem)
	}
	return described
}

type describer struct {
	layout types.Layout
	parts  int
}

func (d *describer) describe(t *types.Type) *Type {
	if !hasSize(t) {
		return nil
	}
	out := &Type{Kind: Opaque, Size: d.layout.Size(t), Align: d.layout.NaturalAlign(t)}
	d.parts--
	switch {
	case d.parts < 0 || t.IsSlice():
	case t.Kind == types.Struct:
		d.describeStruct(t, out)
	case t.IsSequence():
		out.Kind, out.Elem, out.Len, out.Vector = Array, d.describe(t.Elem), int64(t.Len), t.Kind == types.Vector
	case t.IsUniform():
		out.Kind = scalarKind(t.Kind)
	default:
		out.Kind, out.Elem, out.Len, out.Vector = Array, Scalar(scalarKind(t.Kind)), int64(d.layout.Count(t)), true
	}
	return out
}

func (d *describer) describeStruct(t *types.Type, out *Type) {
	out.Kind = Struct
	if !t.Struct.Anonymous {
		out.Name = t.Struct.Name
	}
	for i := range t.NumFields() {
		if member := d.describe(t.Part(i)); member != nil {
			out.Fields = append(out.Fields, Field{t.Field(i).Name, d.layout.Offset(t, i), member})
		}
	}
}

func scalarKind(k types.Kind) Kind {
	switch k {
	case types.Enum:
		return Uint32
	case types.Pointer, types.Reference:
		return Pointer
	}
	return Kind(k.String())
}

func hasSize(t *types.Type) bool {
	switch t.Kind {
	case types.Struct:
		return t.Struct.Defined
	case types.Array:
		return t.Len > 0 && hasSize(t.Elem)
	}
	return t.Kind != types.Void && t.Kind != types.Function
}
