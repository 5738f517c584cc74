package analysis

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// PointedTo returns the functions whose address a global or an operation holds. It leaves out
// the operations for which ignored, unless that is nil, is true.
func PointedTo(m *ir.Module, ignored func(*ir.Value) bool) (list []*ir.Func) {
	add := func(s ir.Aux) {
		if f, ok := s.(*ir.Func); ok && !slices.Contains(list, f) {
			list = append(list, f)
		}
	}
	for _, g := range m.Globals {
		for _, p := range g.Pointers {
			add(p.To)
		}
	}
	for _, f := range m.Funcs {
		if f.Body == nil {
			continue
		}
		f.Body.Walk(func(v *ir.Value) {
			for _, a := range v.Args {
				if a.Op == ir.Addr && (ignored == nil || !ignored(v)) {
					add(a.Aux)
				}
			}
		})
	}
	return list
}
