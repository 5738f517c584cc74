package lower

import (
	"encoding/binary"
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

func (m *module) describe(v *ast.Var) *ir.Variable {
	return &ir.Variable{Name: v.Name, Align: m.layout.Align(v.Type), Type: v.Type, Pos: v.Span.Start}
}

func (m *module) declareGlobal(v *ast.Var) *ir.Global {
	g := &ir.Global{
		Name: v.Symbol, Public: v.Linkage == ast.Extern, External: v.Imported, Constant: v.Type.Const,
		Size: m.layout.Size(v.Type), Align: m.layout.Align(v.Type), Variable: m.describe(v),
	}
	m.out.Globals = append(m.out.Globals, g)
	return g
}

// anonymous adds a constant that has no name in the source.
func (m *module) anonymous(size, align int64) *ir.Global {
	g := &ir.Global{Name: fmt.Sprintf("const.%d", len(m.out.Globals)), Constant: true, Size: size, Align: align}
	m.out.Globals = append(m.out.Globals, g)
	return g
}

// text returns a C string.
func (m *module) text(s string) *ir.Global {
	if m.strings[s] == nil {
		m.strings[s] = m.anonymous(int64(len(s))+1, 1)
		m.strings[s].Data = []byte(s)
	}
	return m.strings[s]
}

// table returns a constant that holds e, for which isData holds.
func (m *module) table(t *types.Type, e ast.Expr) *ir.Global {
	g := m.anonymous(m.layout.Size(t), m.layout.Align(t))
	m.encode(g, 0, t, e)
	return g
}

// isData reports whether e is made of nothing but numbers.
func isData(e ast.Expr) bool {
	if c, ok := e.(*ast.Composite); ok {
		for _, part := range c.Parts {
			if !isData(part) {
				return false
			}
		}
		return true
	}
	_, ok := e.(*ast.Const)
	return ok
}

// encode writes the constant e, of type t, into g at the offset.
func (m *module) encode(g *ir.Global, offset int64, t *types.Type, e ast.Expr) {
	size := int64(t.Kind.Bytes())
	switch e := e.(type) {
	case *ast.Composite:
		for i, part := range e.Parts {
			inner, at := m.partOf(t, i)
			m.encode(g, offset+at, inner, part)
		}
	case *ast.Const:
		for k := range m.layout.Count(t) {
			if at := offset + int64(k)*size; e.Lane(k) != 0 {
				g.Data = append(g.Data, make([]byte, at-int64(len(g.Data)))...)
				g.Data = binary.LittleEndian.AppendUint64(g.Data, e.Lane(k))[:at+size]
				noteNumber(g, at, size)
			}
		}
	case *ast.Address:
		var to ir.Symbol = m.globals[e.Var]
		if e.Func != nil {
			to = m.funcs[e.Func]
		}
		for k := range m.layout.Count(t) {
			g.Pointers = append(g.Pointers, ir.Pointer{Offset: offset + int64(k)*size, To: to, Addend: e.Offset})
		}
	}
}

// noteNumber records the number that now ends g's data. Only zeros lie between it and the one before.
func noteNumber(g *ir.Global, at, size int64) {
	if n := len(g.Numbers) - 1; n >= 0 && g.Numbers[n].Size == size && (at-g.Numbers[n].End)%size == 0 {
		g.Numbers[n].End = at + size
	} else {
		g.Numbers = append(g.Numbers, ir.Run{Start: at, End: at + size, Size: size})
	}
}
