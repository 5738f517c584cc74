package types

import "github.com/goispc/goispc/frontend/source"

// A StructDef is the declaration that the uniform, varying and soa forms of a struct share.
type StructDef struct {
	// Name is the tag, or the name that a typedef gave. Without either it is "$anon" and a number.
	Name      string
	Anonymous bool
	Span      source.Span
	Defined   bool    // false while the struct is only declared
	Fields    []Field // with the types as written: see Type.Field
	Alignment int     // what the aligned attribute asks for, or 0

	layouts map[layoutKey]*structLayout
}

// A Field is a member of a struct.
type Field struct {
	Name string
	Type *Type
	Span source.Span
}

// NumFields returns the number of members of the struct t.
func (t *Type) NumFields() int { return len(t.Struct.Fields) }

// Field returns member i of the struct t. A member declared without a variability
// has that of t, and the members of a const struct are const.
func (t *Type) Field(i int) Field {
	f := t.Struct.Fields[i]
	f.Type = f.Type.Bind(t.Variability)
	if t.Const {
		f.Type = f.Type.WithConst(true)
	}
	return f
}

// NumParts returns the number of members of a struct, or of elements of an array or short vector.
func (t *Type) NumParts() int {
	if t.Kind == Struct {
		return t.NumFields()
	}
	return t.Len
}

// Part returns the type of member or element i.
func (t *Type) Part(i int) *Type {
	if t.Kind == Struct {
		return t.Field(i).Type
	}
	return t.Elem
}

// HoldsVarying reports whether t, or a member or element of it at any depth, is varying.
func (t *Type) HoldsVarying() bool { return t.holdsVarying(map[*StructDef]bool{}) }

// holdsVarying looks into each struct once, or nested ones would take exponential time.
func (t *Type) holdsVarying(seen map[*StructDef]bool) bool {
	if t.Kind == Array {
		return t.Elem.holdsVarying(seen)
	}
	if t.Kind == Struct && t.IsUniform() && !seen[t.Struct] {
		seen[t.Struct] = true
		for i := range t.NumFields() {
			if t.Part(i).holdsVarying(seen) {
				return true
			}
		}
	}
	return t.IsVarying()
}

// An EnumDef is the declaration of an enum.
type EnumDef struct {
	Name    string // empty if it has none
	Span    source.Span
	Members []Enumerator
}

// An Enumerator is a named value of an enum.
type Enumerator struct {
	Name  string
	Value uint32
}
