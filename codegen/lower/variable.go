package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/types"
)

// A local is an automatic variable.
type local struct {
	addr  *ir.Value
	depth int
}

// unknownDepth is that of a variable whose declaration no code reaches, as at the top of a switch.
const unknownDepth = -1

// declareLocal gives v room, as a variable of the given depth, and returns its place.
func (l *function) declareLocal(v *ast.Var, depth int) place {
	l.locals[v] = local{l.out.Slot(l.layout.Size(v.Type), l.describe(v)), depth}
	return place{addr: l.locals[v].addr, stored: v.Type, own: depth == l.depth}
}

// variable returns the place of v.
func (l *function) variable(v *ast.Var) place {
	if v.IsGlobal() {
		return place{addr: l.out.AddrOf(l.globals[v]), stored: v.Type}
	}
	if _, ok := l.locals[v]; !ok {
		return l.declareLocal(v, unknownDepth)
	}
	own := l.locals[v].depth == l.depth && !l.Opt.DisableMaskedStoreToStore
	return place{addr: l.locals[v].addr, stored: v.Type, own: own}
}

// bind gives a new variable its value in every lane.
func (l *function) bind(v *ast.Var, x value) { l.store(l.declareLocal(v, l.depth), v.Type, x) }

func (l *function) declaration(d *ast.Decl) {
	t := d.Var.Type
	if t.Const && t.Kind == types.Array && isData(d.Init) {
		table := l.table(t, d.Init)
		l.locals[d.Var] = local{l.out.AddrOf(table), l.depth}
		return
	}
	if p := l.declareLocal(d.Var, l.depth); d.Init != nil {
		l.initialize(p, d.Init)
	} else if !l.bulky(t) && t.Kind != types.Array {
		// Without this, a variable declared in a loop would seem to carry its value round it.
		l.store(p, t, each(l.shape(t), l.out.Undef))
	}
}

// initialize writes e to every lane of a new variable.
func (l *function) initialize(p place, e ast.Expr) {
	p.own = true
	parts, ok := e.(*ast.Composite)
	if !ok || !l.bulky(p.stored) {
		l.store(p, e.Type(), l.expr(e))
		return
	}
	size, room := l.b.I64(l.layout.Size(p.stored)), p.stored.NumParts()
	if isData(e) && 2*len(parts.Parts) > room {
		l.b.Do(ir.Move, p.addr, l.out.AddrOf(l.table(p.stored, e)), size)
		return
	}
	if len(parts.Parts) < room {
		l.b.Do(ir.Fill, p.addr, l.out.Const(ir.I8.Uniform(), 0), size)
	}
	for i, part := range parts.Parts {
		l.initialize(l.part(p, i), part)
	}
}
