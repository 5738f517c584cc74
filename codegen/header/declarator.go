package header

import (
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/types"
)

// declare spells a C declaration of type t around the given declarator,
// from the inside out. Varying and soa scalars become arrays of their lanes.
func (w *writer) declare(t *types.Type, declarator string) string {
	if t.IsSlice() { // an address and a position, which C has no use for
		return fmt.Sprintf("uint8_t %s[%d]", tight(declarator), w.layout.Size(t))
	}
	if t.Kind.IsScalar() && !t.IsUniform() {
		declarator = fmt.Sprintf("%s[%d]", tight(declarator), w.layout.Count(t))
	}
	switch {
	case t.Kind == types.Pointer && w.hideVarying && t.Elem.IsVarying():
		return w.declare(types.Basic(types.Void, types.Uniform).WithConst(t.Elem.Const), "*"+declarator)
	case t.Kind == types.Pointer && t.Const:
		return w.declare(t.Elem, "*const "+declarator)
	case t.Kind == types.Reference && w.cPlusPlus:
		return w.declare(t.Elem, "&"+declarator)
	case t.Kind == types.Pointer, t.Kind == types.Reference:
		return w.declare(t.Elem, "*"+declarator)
	case t.Kind == types.Array && t.Len == 0:
		return w.declare(t.Elem, tight(declarator)+"[]")
	case t.Kind == types.Array, t.Kind == types.Vector && !t.IsUniform():
		return w.declare(t.Elem, fmt.Sprintf("%s[%d]", tight(declarator), t.Len))
	case t.Kind == types.Function:
		return w.declare(t.Sig.Result.WithConst(false), tight(declarator)+w.parameters(t.Sig, make([]string, len(t.Sig.Params))))
	}
	text := strings.TrimSpace(w.specifier(t) + " " + declarator)
	if t.Const {
		return "const " + text
	}
	return text
}

// tight makes a declarator fit to stand before [ or (, which bind tighter than * and &.
func tight(declarator string) string {
	if strings.HasPrefix(declarator, "*") || strings.HasPrefix(declarator, "&") {
		return "(" + declarator + ")"
	}
	return declarator
}

func (w *writer) parameters(sig *types.Signature, names []string) string {
	if len(sig.Params) == 0 {
		return "(void)"
	}
	list := make([]string, len(sig.Params))
	for i, t := range sig.Params {
		list[i] = w.declare(t.WithConst(false), names[i])
	}
	return "(" + strings.Join(list, ", ") + ")"
}

// specifier names a type that needs no declarator.
func (w *writer) specifier(t *types.Type) string {
	switch {
	case t.Kind == types.Struct, t.Kind == types.Vector:
		return "struct " + w.tag(t)
	case t.Kind == types.Enum && t.Enum.Name != "":
		return "enum " + t.Enum.Name
	case t.Kind == types.Enum:
		return "uint32_t"
	case t.Kind == types.Float16:
		w.usesFloat16 = true
		return "__ISPC_FLOAT16__"
	case t.Kind.IsInteger():
		return t.Kind.String() + "_t"
	}
	return t.Kind.String()
}

// inBothLanguages spells something once, or twice if C++ has a reference where C has a pointer.
func (w *writer) inBothLanguages(spell func() string) string {
	w.cPlusPlus = true
	forCPlusPlus := spell()
	w.cPlusPlus = false
	if forC := spell(); forC != forCPlusPlus {
		return "#ifdef __cplusplus\n" + forCPlusPlus + "#else\n" + forC + "#endif\n"
	}
	return forCPlusPlus
}

// reserved holds what can name a parameter in ispc, but not in C or C++ or beside the types of a header.
const reserved = `alignas alignof and and_eq asm auto bitand bitor catch char char8_t char16_t char32_t class
	co_await co_return co_yield compl concept const_cast consteval constexpr constinit decltype dynamic_cast
	explicit friend linux long mutable namespace noexcept not not_eq nullptr or or_eq private protected public
	register reinterpret_cast requires restrict short static_assert static_cast this thread_local throw try
	typeid typeof union unix using virtual volatile wchar_t xor xor_eq
	_Bool _Float16 int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t`

func parameterName(name string) string {
	if slices.Contains(strings.Fields(reserved), name) {
		return name + "_"
	}
	return name
}
