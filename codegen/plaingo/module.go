package plaingo

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/codegen/ir"
)

// Names says what the code's identifiers start with.
type Names struct {
	Support string // those of the support package
	Own     string // those that the code declares
}

// Entry returns the name of the Go function for an export. It takes a *Thread, and then the parameters of the IR.
func (n Names) Entry(export string) string { return n.Own + "entry_" + export }

// A module is the state that the functions of one module share.
type module struct {
	Names
	out     strings.Builder
	numbers map[*ir.Func]int64 // which stand for their addresses
	offsets map[*ir.Global]int64
}

// Module returns the declarations of m.
func Module(m *ir.Module, names Names) string {
	e := &module{Names: names, numbers: map[*ir.Func]int64{}}
	for i, f := range m.Funcs {
		e.numbers[f] = int64(i + 1)
	}
	e.data(m.Globals)
	for _, f := range m.Funcs {
		if f.Body != nil {
			e.function(f)
		}
	}
	return e.out.String()
}

func (m *module) printf(format string, args ...any) { fmt.Fprintf(&m.out, format, args...) }

// data declares one block for all globals. Separate variables that point to each other would be a cycle to Go.
func (m *module) data(globals []*ir.Global) {
	var size, align int64
	if m.offsets, size, align = ir.LayOut(globals); len(globals) == 0 {
		return
	}
	m.printf("\nvar %sdata = %sStatic(%d, %d, func(data int64) {\n", m.Own, m.Support, size, align)
	for _, g := range globals {
		at := m.offsets[g]
		if len(g.Data) > 0 {
			m.printf("%sSetBytes(data+%d, %+q)\n", m.Support, at, g.Data)
		}
		for _, r := range g.Numbers {
			if r.Size > 1 {
				m.printf("%sToNativeOrder(data+%d, %d, %d)\n", m.Support, at+r.Start, r.End-r.Start, r.Size)
			}
		}
		for _, p := range g.Pointers {
			m.printf("*%sAt[int64](data+%d) = %s + %d\n", m.Support, at+p.Offset, m.address(p.To, "data"), p.Addend)
		}
	}
	m.printf("})\n")
}

func (m *module) address(s ir.Symbol, data string) string {
	if f, ok := s.(*ir.Func); ok {
		return fmt.Sprintf("%sSame[int64](%d)", m.Support, m.numbers[f])
	}
	return fmt.Sprintf("(%s + %d)", data, m.offsets[s.(*ir.Global)])
}

func (m *module) name(f *ir.Func) string {
	if f.Has(ir.Export) {
		return m.Entry(f.Name)
	}
	plain := strings.Map(func(r rune) rune {
		if r == '_' || '0' <= r && r <= '9' || 'a' <= r|' ' && r|' ' <= 'z' {
			return r
		}
		return -1
	}, f.SourceName)
	return fmt.Sprintf("%sf%d_%s", m.Own, m.numbers[f], plain)
}

// goTypes holds the type of a lane. A half is its bits.
var goTypes = [...]string{
	ir.Bool: "bool", ir.I8: "int8", ir.I16: "int16", ir.I32: "int32", ir.I64: "int64",
	ir.F16: "int16", ir.F32: "float32", ir.F64: "float64", ir.Ptr: "int64",
}

// Type returns the Go type that holds an e.
func Type(e ir.Elem) string { return goTypes[e] }
