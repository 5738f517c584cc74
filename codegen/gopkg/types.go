package gopkg

import (
	"fmt"
	"math"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A goType is the Go form of a type.
type goType struct {
	name        string
	size, align int64   // the alignment is Go's, on 64-bit processors
	elem        ir.Elem // of a scalar
	most        uint64  // the largest value of an integer
}

var scalars = map[types.Kind]goType{
	types.Bool:    {"bool", 1, 1, ir.Bool, 0},
	types.Int8:    {"int8", 1, 1, ir.I8, math.MaxInt8},
	types.Uint8:   {"uint8", 1, 1, ir.I8, math.MaxUint8},
	types.Int16:   {"int16", 2, 2, ir.I16, math.MaxInt16},
	types.Uint16:  {"uint16", 2, 2, ir.I16, math.MaxUint16},
	types.Int32:   {"int32", 4, 4, ir.I32, math.MaxInt32},
	types.Uint32:  {"uint32", 4, 4, ir.I32, math.MaxUint32},
	types.Int64:   {"int64", 8, 8, ir.I64, math.MaxInt64},
	types.Uint64:  {"uint64", 8, 8, ir.I64, math.MaxUint64},
	types.Float16: {"uint16", 2, 2, ir.F16, 0},
	types.Float:   {"float32", 4, 4, ir.F32, 0},
	types.Double:  {"float64", 8, 8, ir.F64, 0},
	types.Enum:    {"uint32", 4, 4, ir.I32, 0},
}

// goType returns the Go form of t, which is used at the given place, and declares what that names.
func (d *describer) goType(t *types.Type, at source.Span) goType {
	var why string
	switch {
	case t.Kind == types.Pointer, t.Kind == types.Reference, t.Kind == types.Function:
		why = "the garbage collector would not see what a kernel does with a pointer; use an index instead"
	case !t.IsUniform():
		why = "only uniform data has one layout on every instruction set"
	case t.Kind == types.Struct && !t.Struct.Defined, t.Kind == types.Array && t.Len == 0, t.Kind == types.Void:
		why = "it has no size"
	case t.IsSequence():
		elem := d.goType(t.Elem, at)
		size := d.layout.Size(t)
		return goType{name: fmt.Sprintf("[%d]%s", size/d.layout.Size(t.Elem), elem.name), size: size, align: elem.align}
	case t.Kind == types.Struct:
		return d.once(t.Struct.Span, func() goType { return d.structure(t) })
	case t.Kind == types.Enum:
		return d.once(t.Enum.Span, func() goType { return d.enum(t.Enum) })
	default:
		return scalars[t.Kind]
	}
	d.log.Errorf(at, "Go has no form for %s: %s", t, why)
	return scalars[types.Uint8]
}

func (d *describer) once(at source.Span, declare func() goType) goType {
	if _, ok := d.declared[at]; !ok {
		d.declared[at] = declare()
	}
	return d.declared[at]
}

func (d *describer) declare(name string, at source.Span, text string, goNames ...string) {
	doc := commentAbove(d.files, at.Start).doc(name, goNames[0], fmt.Sprintf("%s is the kernels' %s.", goNames[0], name))
	d.api.decls = append(d.api.decls, declaration{goNames, text, doc})
}

// structure spells out all padding, so that the layout is the same on every processor, and has Go's compiler check it.
func (d *describer) structure(t *types.Type) goType {
	out := goType{size: d.layout.Size(t), align: 1}
	var fields, checks strings.Builder
	var end int64
	padTo := func(offset int64) {
		if offset > end {
			fmt.Fprintf(&fields, "_ [%d]byte\n", offset-end)
		}
	}
	names := map[string]bool{}
	for i := range t.NumFields() {
		f, offset := t.Field(i), d.layout.Offset(t, i)
		name, member := exported(f.Name), d.goType(f.Type, f.Span)
		if names[name] {
			d.log.Errorf(f.Span, "the Go name of %q would be %s, which another member has", f.Name, name)
		}
		padTo(offset)
		fmt.Fprintf(&fields, "%s %s\n", name, member.name)
		fmt.Fprintf(&checks, "_ [%d]byte = [unsafe.Offsetof(@{}.%s)]byte{}\n", offset, name)
		names[name], end, out.align = true, offset+member.size, max(out.align, member.align)
	}
	padTo(out.size)
	if out.name = "struct {\n" + fields.String() + "}"; strings.HasPrefix(t.Struct.Name, "$") {
		return out
	}
	name := d.claim(t.Struct.Name, t.Struct.Span)
	text := fmt.Sprintf("type %s %s\n\n// These compile only if %[1]s has the kernels' layout.\nvar (\n_ [%[3]d]byte = [unsafe.Sizeof(%[1]s{})]byte{}\n%[4]s)\n",
		name, out.name, out.size, strings.ReplaceAll(checks.String(), "@", name))
	d.declare(t.Struct.Name, t.Struct.Span, text, name)
	out.name = name
	return out
}

func (d *describer) enum(def *types.EnumDef) goType {
	out, text := scalars[types.Enum], ""
	var names []string
	if def.Name != "" {
		out.name = d.claim(def.Name, def.Span)
		names, text = []string{out.name}, fmt.Sprintf("type %s uint32\n\n// The values of %[1]s.\n", out.name)
	}
	text += "const (\n"
	for _, m := range def.Members {
		name := d.claim(m.Name+"_", def.Span) // which makes RED Red
		names, text = append(names, name), text+fmt.Sprintf("%s %s = %d\n", name, out.name, m.Value)
	}
	if names != nil {
		d.declare(strings.TrimSpace("enum "+def.Name), def.Span, text+")\n", names...)
	}
	return out
}
