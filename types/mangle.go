package types

import (
	"fmt"
	"strings"
)

// Mangle returns t as ispc spells it in symbols. A function's symbol is its name
// followed by the spelling of its type.
func (t *Type) Mangle() string {
	qualifiers := t.Variability.mangle()
	if t.Const {
		qualifiers = "C" + qualifiers
	}
	switch t.Kind {
	case Enum:
		return qualifiers + "enum_5B_" + t.Enum.Name + "_5D_"
	case Pointer:
		return t.Variability.mangle() + "_3C_" + t.mangleSlice() + t.Elem.Mangle() + "_3E_"
	case Reference:
		return "REF" + t.Elem.Mangle()
	case Array:
		return t.Elem.Mangle() + "_5B_" + t.lenString() + "_5D_"
	case Vector:
		return t.Elem.Mangle() + "_3C_" + t.lenString() + "_3E_"
	case Struct:
		return "s_5B_" + strings.Replace(qualifiers, "C", "_c_", 1) + t.Struct.Name + "_5D_"
	case Function:
		return t.Sig.mangle()
	}
	return qualifiers + kinds[t.Kind].letter
}

func (t *Type) mangleSlice() string {
	switch {
	case t.Frozen:
		return "-sf-"
	case t.IsSlice():
		return "-s-"
	}
	return ""
}

func (v Variability) mangle() string {
	switch v {
	case Uniform:
		return "un"
	case Varying:
		return "vy"
	case Unbound:
		return "ub"
	}
	return fmt.Sprintf("soa<%d>", v)
}

func (s *Signature) mangle() string {
	var b strings.Builder
	b.WriteString("___")
	if s.Unmasked {
		b.WriteString("UM_")
	}
	for _, p := range s.Params {
		b.WriteString(p.Mangle())
	}
	return b.String()
}
