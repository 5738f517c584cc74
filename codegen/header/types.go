package header

import (
	"fmt"
	"hash/crc32"
	"strings"

	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// A writer collects the definitions of types, each after those that it needs.
type writer struct {
	layout      types.Layout
	cPlusPlus   bool // references are spelled as references
	hideVarying bool // pointers to varying data are spelled void *
	usesFloat16 bool

	written     map[string]bool // by include guard
	pointedTo   []*types.Type   // structs that can wait, which breaks cycles
	forward     strings.Builder
	definitions strings.Builder
}

func (w *writer) reachFrom(program *ast.Program) {
	for _, f := range program.Funcs {
		if f.Linkage == ast.Export || f.Linkage == ast.ExternC && !f.Library { // C defines those, and needs their types
			w.reach(f.Type())
		}
	}
	for _, t := range program.Exported {
		w.reach(t)
	}
	for len(w.pointedTo) > 0 {
		next := w.pointedTo[0]
		w.pointedTo = w.pointedTo[1:]
		w.reach(next)
	}
}

// reach defines what a use of t needs.
func (w *writer) reach(t *types.Type) {
	switch {
	case t.Kind == types.Struct:
		w.defineStruct(t.WithConst(false))
	case t.Kind == types.Enum:
		w.defineEnum(t.Enum)
	case t.Kind == types.Function:
		w.reach(t.Sig.Result)
		for _, p := range t.Sig.Params {
			w.reach(p)
		}
	case t.Kind == types.Vector && t.IsUniform():
		w.reach(t.Elem)
		w.defineVector(t.WithConst(false))
	case t.Kind == types.Pointer && t.Elem.Kind == types.Struct:
		w.pointedTo = append(w.pointedTo, t.Elem)
	case t.Elem != nil:
		w.reach(t.Elem)
	}
}

// tag returns the name of the C struct for a struct or a uniform short vector.
func (w *writer) tag(t *types.Type) string {
	if t.Kind == types.Vector {
		if t.Elem.Kind == types.Float16 {
			return fmt.Sprint("__fp16", t.Len)
		}
		return fmt.Sprint(strings.TrimPrefix(w.specifier(t.Elem), "enum "), t.Len)
	}
	name := t.Struct.Name
	if strings.HasPrefix(name, "$") {
		name = anonymous(t.Struct)
	}
	switch {
	case t.IsVarying():
		return fmt.Sprintf("v%d_varying_%s", w.layout.Lanes, name)
	case t.IsSOA():
		return fmt.Sprintf("%s_SOA%d", name, t.SOAWidth())
	}
	return name
}

// anonymous names a struct after its contents, so that the headers of different files do not clash.
func anonymous(s *types.StructDef) string {
	var contents []byte
	for _, f := range s.Fields {
		contents = fmt.Appendln(contents, f.Name, f.Type.Mangle())
	}
	return fmt.Sprintf("anonymous_%08x", crc32.ChecksumIEEE(contents))
}

// once writes a definition inside its include guard, unless it is there already.
func (w *writer) once(kind, name string, define func() string) {
	guard := "__ISPC_" + kind + "_" + name + "__"
	if w.written[guard] {
		return
	}
	w.written[guard] = true
	if text := define(); text != "" {
		fmt.Fprintf(&w.definitions, "#ifndef %s\n#define %[1]s\n%s#endif\n\n", guard, text)
	}
}

func (w *writer) defineEnum(e *types.EnumDef) {
	if len(e.Members) == 0 {
		return
	}
	name := e.Name
	if name == "" {
		name = "with_" + e.Members[0].Name
	}
	w.once("ENUM", name, func() string {
		members := make([]string, len(e.Members))
		for i, m := range e.Members {
			members[i] = fmt.Sprintf("    %s = %d", m.Name, int32(m.Value)) // C's enumerators are ints
		}
		return fmt.Sprintf("%s {\n%s\n};\n", strings.TrimSpace("enum "+e.Name), strings.Join(members, ",\n"))
	})
}

func (w *writer) defineVector(t *types.Type) {
	w.once("VECTOR", w.tag(t), func() string {
		return fmt.Sprintf("__ISPC_ALIGNED_STRUCT__(%d) %s { %s; };\n",
			w.layout.NaturalAlign(t), w.tag(t), w.declare(types.ArrayOf(t.Elem, t.Len), "v"))
	})
}

func (w *writer) defineStruct(t *types.Type) {
	w.once("STRUCT", w.tag(t), func() string {
		fmt.Fprintf(&w.forward, "struct %s;\n", w.tag(t))
		if !t.Struct.Defined {
			return ""
		}
		var b strings.Builder
		if t.Struct.Alignment > 0 {
			fmt.Fprintf(&b, "__ISPC_ALIGNED_STRUCT__(%d) %s {\n", w.layout.Align(t), w.tag(t))
		} else {
			fmt.Fprintf(&b, "struct %s {\n", w.tag(t))
		}
		for i := range t.NumFields() {
			b.WriteString(w.member(t.Field(i)))
		}
		if t.NumFields() == 0 {
			b.WriteString("    char empty;\n")
		}
		return b.String() + "};\n"
	})
}

func (w *writer) member(f types.Field) string {
	w.reach(f.Type)
	alignment := ""
	if !f.Type.IsUniform() || f.Type.IsSlice() {
		alignment = fmt.Sprintf("__ISPC_ALIGN__(%d) ", w.layout.NaturalAlign(f.Type))
	}
	return w.inBothLanguages(func() string {
		return "    " + alignment + w.declare(f.Type.WithConst(false), f.Name) + ";\n"
	})
}
