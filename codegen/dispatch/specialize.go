package dispatch

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/targets"
)

// Specialize makes m, the lowered program, fit to be linked with the modules
// of the other targets in all, of which t is one.
//
// Functions get t's suffix, except those that C defines. The targets share
// each public variable, and the first of them defines it; but one that holds
// varying data has no common layout when gang widths differ, and gets the
// suffix too.
func Specialize(m *ir.Module, program *ast.Program, t *targets.Target, all []*targets.Target, log *source.Log) {
	suffix := "_" + t.ISA.Suffix()
	suffixed := map[string]bool{}
	for _, f := range program.Funcs {
		if IsEntry(f) && (f.RegCall || f.VectorCall) {
			log.Errorf(f.Span, "%q has its own calling convention, so it cannot be defined for several targets", f.Name)
		}
		suffixed[f.Symbol] = suffixed[f.Symbol] || f.Symbol != f.Name && !f.Sig.ExternC
		suffixed[f.Name] = suffixed[f.Name] || IsEntry(f)
	}
	for _, f := range m.Funcs {
		if f.Has(ir.Public) && suffixed[f.Name] {
			f.Name += suffix
		}
	}

	variables := map[string]*ast.Var{}
	for _, v := range program.Globals {
		variables[v.Symbol] = v
	}
	for _, g := range m.Globals {
		v := variables[g.Name]
		switch {
		case v == nil || v.Linkage == ast.Static:
		case widthsDiffer(all) && v.Type.HoldsVarying():
			g.Name += suffix
		case pointsToGangCode(g):
			log.Errorf(v.Span, "%q is shared by several targets, so it cannot start as the address of one target's function", v.Name).
				Notef(source.Span{}, "make it static, or assign it in a function")
		case t != all[0]:
			g.External, g.Data, g.Pointers = true, nil, nil
		}
	}
}

func widthsDiffer(all []*targets.Target) bool {
	for _, t := range all {
		if t.Width != all[0].Width {
			return true
		}
	}
	return false
}

// pointsToGangCode reports whether g starts with the address of a function that takes a mask.
func pointsToGangCode(g *ir.Global) bool {
	for _, p := range g.Pointers {
		if f, ok := p.To.(*ir.Func); ok && f.Sig.Masked {
			return true
		}
	}
	return false
}
