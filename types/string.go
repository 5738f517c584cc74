package types

import (
	"fmt"
	"strconv"
	"strings"
)

// String returns the name of a kind without parts, and "" for the others.
func (k Kind) String() string { return kinds[k].name }

func (v Variability) String() string {
	switch v {
	case Uniform:
		return "uniform"
	case Varying:
		return "varying"
	case Unbound:
		return ""
	}
	return fmt.Sprintf("soa<%d>", v)
}

// String spells t for a message, as in "const uniform float * varying".
func (t *Type) String() string {
	switch t.Kind {
	case Void:
		return "void"
	case Enum:
		return words(t.qualifiers(), "enum", t.Enum.Name)
	case Pointer:
		return words(t.Elem.String(), "*", t.qualifiers())
	case Reference:
		return t.Elem.String() + " &"
	case Array:
		dimensions := ""
		for ; t.Kind == Array; t = t.Elem {
			dimensions += "[" + t.lenString() + "]"
		}
		return t.String() + dimensions
	case Vector:
		return t.Elem.String() + "<" + t.lenString() + ">"
	case Struct:
		if t.Struct.Anonymous {
			return words(t.qualifiers(), "struct {...}")
		}
		return words(t.qualifiers(), "struct", t.Struct.Name)
	case Function:
		return t.Sig.Declaration("")
	}
	return words(t.qualifiers(), t.Kind.String())
}

// Declaration spells a function with this signature and the given name.
func (s *Signature) Declaration(name string) string {
	params := make([]string, len(s.Params))
	for i, p := range s.Params {
		params[i] = p.String()
	}
	return words(wordIf(s.ExternC, `extern "C"`), wordIf(s.Task, "task"), wordIf(s.Unmasked, "unmasked"),
		s.Result.String(), name+"("+strings.Join(params, ", ")+")")
}

func (t *Type) qualifiers() string { return words(wordIf(t.Const, "const"), t.Variability.String()) }

func (t *Type) lenString() string { return wordIf(t.Len > 0, strconv.Itoa(t.Len)) }

func wordIf(present bool, word string) string {
	if present {
		return word
	}
	return ""
}

// words joins with single spaces, leaving out what is empty.
func words(list ...string) string { return strings.Join(strings.Fields(strings.Join(list, " ")), " ") }
