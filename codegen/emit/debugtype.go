package emit

import (
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/types"
)

// A namedType identifies a type that is described once: a number, an enum, or one form of a struct.
type namedType struct {
	kind        types.Kind
	structure   *types.StructDef
	enumeration *types.EnumDef
	variability types.Variability
}

// describe returns the debugger's view of t. A varying scalar is a vector.
func (d *debugUnit) describe(t *types.Type) metadata.Field {
	switch {
	case t.Kind == types.Void:
		return &metadata.NullLit{}
	case t.Kind == types.Function:
		return ll.Define(d.out, &metadata.DISubroutineType{Types: d.out.Node()})
	case t.Kind == types.Struct:
		return d.describeStruct(t)
	case t.IsSequence():
		return d.sequence(t, d.describe(t.Elem), t.Len, 0)
	case t.IsUniform():
		return d.describeLane(t)
	case t.Kind == types.Pointer: // debuggers have no vectors of pointers
		return d.sequence(t, d.describeLane(t), d.layout.Count(t), 0)
	}
	return d.sequence(t, d.describeLane(t), d.layout.Count(t), enum.DIFlagVector)
}

func (d *debugUnit) bits(t *types.Type) uint64 { return uint64(8 * d.layout.Size(t)) }

func (d *debugUnit) sequence(t *types.Type, elem metadata.Field, n int, flags enum.DIFlag) metadata.Field {
	return ll.Define(d.out, &metadata.DICompositeType{
		Tag: enum.DwarfTagArrayType, BaseType: elem, Size: d.bits(t), Flags: flags,
		Elements: d.out.Node(ll.Define(d.out, &metadata.DISubrange{Count: metadata.IntLit(n)})),
	})
}

// describeLane describes one value of a scalar type.
func (d *debugUnit) describeLane(t *types.Type) metadata.Field {
	bits := uint64(t.Kind.Bits())
	switch t.Kind {
	case types.Pointer:
		return ll.Define(d.out, &metadata.DIDerivedType{Tag: enum.DwarfTagPointerType, BaseType: d.describe(t.Elem), Size: bits})
	case types.Reference:
		return ll.Define(d.out, &metadata.DIDerivedType{Tag: enum.DwarfTagReferenceType, BaseType: d.describe(t.Elem), Size: bits})
	}
	key := namedType{kind: t.Kind, enumeration: t.Enum}
	if d.named[key] != nil {
		return d.named[key]
	}
	if t.Kind == types.Enum {
		members := d.out.Node()
		for _, m := range t.Enum.Members {
			members.Fields = append(members.Fields, ll.Define(d.out, &metadata.DIEnumerator{Name: m.Name, Value: int64(m.Value), IsUnsigned: true}))
		}
		d.named[key] = ll.Define(d.out, &metadata.DICompositeType{
			Tag: enum.DwarfTagEnumerationType, Name: t.Enum.Name, Size: bits, Elements: members,
			BaseType: d.describe(types.Basic(types.Uint32, types.Uniform)),
		})
	} else {
		name := types.Basic(t.Kind, types.Unbound).String()
		d.named[key] = ll.Define(d.out, &metadata.DIBasicType{Tag: enum.DwarfTagBaseType, Name: name, Size: bits, Encoding: encoding(t.Kind)})
	}
	return d.named[key]
}

func encoding(k types.Kind) enum.DwarfAttEncoding {
	switch {
	case k == types.Bool:
		return enum.DwarfAttEncodingBoolean
	case k.IsFloat():
		return enum.DwarfAttEncodingFloat
	case k.IsSigned():
		return enum.DwarfAttEncodingSigned
	}
	return enum.DwarfAttEncodingUnsigned
}

func (d *debugUnit) describeStruct(t *types.Type) metadata.Field {
	key := namedType{kind: t.Kind, structure: t.Struct, variability: t.Variability}
	if d.named[key] != nil {
		return d.named[key]
	}
	file, line := d.place(t.Struct.Span.Start)
	node := ll.Define(d.out, &metadata.DICompositeType{Distinct: true, Tag: enum.DwarfTagStructureType, File: file, Line: line})
	d.named[key] = node // before its members, which may point to it
	if !t.Struct.Anonymous {
		node.Name = t.Struct.Name
	}
	if !t.Struct.Defined {
		node.Flags = enum.DIFlagFwdDecl
		return node
	}
	node.Size, node.Elements = d.bits(t), d.out.Node()
	for i := range t.NumFields() {
		field := t.Field(i)
		node.Elements.Fields = append(node.Elements.Fields, ll.Define(d.out, &metadata.DIDerivedType{
			Tag: enum.DwarfTagMember, Name: field.Name, Scope: node,
			BaseType: d.describe(field.Type), Size: d.bits(field.Type), Offset: uint64(8 * d.layout.Offset(t, i)),
		}))
	}
	return node
}
