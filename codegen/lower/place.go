package lower

import (
	"fmt"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A place is where an lvalue lies.
type place struct {
	addr     *ir.Value // uniform or varying
	position *ir.Value // within the soa block at addr, or nil
	stored   *types.Type
	// own says that the place is in a variable of the current control depth,
	// whose inactive lanes no program can still want.
	own bool
}

// plain reports whether p is one run of bytes that has the layout of t.
func (p place) plain(t *types.Type) bool {
	return !p.addr.Type.Varying() && p.position == nil && p.stored.Variability == t.Variability
}

// temporary returns new room for a t.
func (l *function) temporary(t *types.Type) place {
	slot := l.out.Slot(l.layout.Size(t), &ir.Variable{Align: l.layout.Align(t)})
	return place{addr: slot, stored: t, own: true}
}

// cell returns new room for a value that lowering keeps for itself.
func (l *function) cell(t ir.Type) *ir.Value {
	return l.out.Slot(t.Size(), &ir.Variable{Align: t.Size()})
}

// pointee returns the place that a pointer, slice or reference points to.
func pointee(pointer value, stored *types.Type) place {
	p := place{addr: pointer[0], stored: stored}
	if len(pointer) > 1 {
		p.position = pointer[1]
	}
	return p
}

func (l *function) place(e ast.Lvalue) place {
	defer l.at(e.Span())()
	switch e := e.(type) {
	case *ast.VarRef:
		return l.variable(e.Var)
	case *ast.Deref:
		return pointee(l.expr(e.X), e.Stored)
	case *ast.Member:
		return l.part(l.place(e.X), e.Field)
	case *ast.Index:
		p := l.place(e.X)
		return l.element(p, l.subscript(e.Index))
	case *ast.Temp:
		p := l.temporary(e.Stored)
		l.initialize(p, e.X)
		return p
	}
	panic(fmt.Sprintf("lower: unknown lvalue %T", e))
}

// subscript evaluates an integer to one that may be read as signed.
func (l *function) subscript(e ast.Expr) *ir.Value {
	i := l.scalar(e)
	if e.Type().Kind.IsUnsigned() {
		return l.b.Convert(ir.ZExt, i, ir.I64)
	}
	return i
}

// part returns the place of member or element i.
func (l *function) part(p place, i int) place {
	t, offset := l.partOf(p.stored, i)
	p.addr, p.stored = l.b.Offset(p.addr, offset), t
	return p
}

// element returns the place of element i of an array or a short vector.
func (l *function) element(p place, i *ir.Value) place {
	p.stored = p.stored.Elem
	p.addr = l.b.Index(p.addr, i, l.layout.Size(p.stored))
	return p
}

// scalarsAt lists the scalars in p. Behind a slice, an soa type has one for each member.
func (l *function) scalarsAt(p place) []scalar {
	if p.position == nil {
		return l.scalars(p.stored)
	}
	return slices.Collect(l.members(p.stored))
}

// address returns where the lanes of one scalar in p are: either together, at a
// uniform address, or each at its own.
func (l *function) address(p place, s scalar) *ir.Value {
	addr := l.b.Offset(p.addr, s.offset)
	switch {
	case p.position != nil:
		return l.b.Index(addr, p.position, s.elem.Size())
	case s.variability == types.Varying && addr.Type.Varying():
		return l.b.Index(addr, l.programIndex(), s.elem.Size())
	}
	return addr
}

// load reads a value of type t.
func (l *function) load(p place, t *types.Type) value {
	if l.bulky(t) {
		if !p.plain(t) {
			from := p
			p = l.temporary(t)
			l.copy(p, from, t)
		}
		return value{p.addr}
	}
	return l.fitAll(l.loadScalars(p), t)
}

// loadScalars reads each scalar in p. Those at varying addresses are varying.
func (l *function) loadScalars(p place) (v value) {
	for _, s := range l.scalarsAt(p) {
		if addr := l.address(p, s); addr.Type.Varying() {
			v = append(v, l.b.Emit(ir.Gather, addr.Type.With(s.elem), addr, l.mask))
		} else {
			v = append(v, l.b.Load(l.typeOfScalar(s), addr))
		}
	}
	return v
}

// fit gives x the lanes wanted. A varying x that must be uniform is a uniform
// member reached through a varying pointer: any active lane will do.
func (l *function) fit(x *ir.Value, lanes int) *ir.Value {
	if x.Type.Varying() && lanes == 0 {
		return l.b.Op(ir.Extract, x, l.firstLane(l.mask))
	}
	return l.b.Spread(x, lanes)
}

// fitAll gives the scalars of v the lanes that they have in a t.
func (l *function) fitAll(v value, t *types.Type) value {
	v = slices.Clone(v)
	for i, want := range l.shape(t) {
		v[i] = l.fit(v[i], want.Lanes)
	}
	return v
}

// store writes v, of type t, in the active lanes.
func (l *function) store(p place, t *types.Type, v value) {
	if l.bulky(t) {
		l.copy(p, pointee(v, t), t)
	} else {
		l.storeScalars(p, v)
	}
}

func (l *function) storeScalars(p place, v value) {
	for i, s := range l.scalarsAt(p) {
		addr, lanes := l.address(p, s), l.lanes(s.variability)
		switch {
		case addr.Type.Varying():
			l.b.Do(ir.Scatter, addr, l.b.Spread(v[i], addr.Type.Lanes), l.mask)
		case lanes > 0 && !p.own:
			l.b.Do(ir.Store, addr, l.fit(v[i], lanes), l.mask)
		default:
			l.b.Store(addr, l.fit(v[i], lanes))
		}
	}
}

// maxCopiedMembers bounds the code for one copy, which nested structs could make exponentially long.
const maxCopiedMembers = 1 << 14

// copy assigns a t from one place to another, without holding all of it at once.
func (l *function) copy(to, from place, t *types.Type) {
	switch {
	case !l.bulky(t):
		l.store(to, t, l.load(from, t))
	case to.plain(t) && from.plain(t) && (to.own || !t.HoldsVarying()):
		l.b.Do(ir.Move, to.addr, from.addr, l.b.I64(l.layout.Size(t)))
	case membersLeft(t, maxCopiedMembers) < 0:
		l.Log.Errorf(source.At(l.b.Pos), "%s has more than the %d members that can be copied lane by lane", t, maxCopiedMembers).
			Notef(source.Span{}, "copy only the members that are needed")
	case t.Kind == types.Struct:
		for i := range t.NumFields() {
			l.copy(l.part(to, i), l.part(from, i), t.Part(i))
		}
	default:
		l.count(l.b.I32(0), l.b.I32(int64(t.Len)), 1, func(i *ir.Value) {
			l.copy(l.element(to, i), l.element(from, i), t.Elem)
		})
	}
}

// spill returns the address of a copy of v.
func (l *function) spill(t *types.Type, v value) *ir.Value {
	p := l.temporary(t)
	l.store(p, t, v)
	return p.addr
}
