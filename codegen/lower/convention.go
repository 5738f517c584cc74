package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/types"
)

// Arguments travel as their scalars, then the mask, which is how LLVM passes ispc's
// aggregates. A bulky argument, or a uniform aggregate of a C function, is the address
// of a copy; such a result goes to an address that the caller passes first. A task
// takes the address of a block of its arguments, and ten numbers.

// byAddress reports whether values of t travel in memory. forC says that the function has C's convention.
func (m *module) byAddress(t *types.Type, forC bool) bool { return m.bulky(t) || forC && isRecord(t) }

func isRecord(t *types.Type) bool { return isAggregate(t) && t.IsUniform() }

// record describes t if C's rules for structs apply to it.
func (m *module) record(t *types.Type, forC bool) *ir.Record {
	if !forC || !isRecord(t) {
		return nil
	}
	r := &ir.Record{Size: m.layout.Size(t), Align: m.layout.Align(t)}
	if !m.bulky(t) {
		for _, s := range m.scalars(t) {
			for k := range max(1, m.lanes(s.variability)) {
				r.Fields = append(r.Fields, ir.Field{Offset: s.offset + int64(k)*s.elem.Size(), Elem: s.elem})
			}
		}
	}
	return r
}

func (m *module) passed(t *types.Type) []ir.Passed {
	list := ir.Passing(m.shape(t)...)
	for i := range list {
		list[i].Signed = t.Kind.IsSigned()
	}
	if isAggregate(t) && m.Target.Arch != targets.AMDGPU {
		m.markStored(t, list)
	}
	return list
}

// markStored gives the scalars of an aggregate the forms that they have in memory, which
// is how ispc passes them. It returns what is left of the list after those of t.
func (m *module) markStored(t *types.Type, list []ir.Passed) []ir.Passed {
	switch {
	case t.Kind == types.Vector && t.IsUniform() && t.Elem.Kind != types.Bool:
		for k := range t.Len {
			list[k].Vector, list[k].Lane = m.layout.StoredLen(t), k
		}
		return list[t.Len:]
	case isAggregate(t):
		for i := range t.NumParts() {
			list = m.markStored(t.Part(i), list)
		}
		return list
	}
	list[0].Bytes = list[0].Type.IsMask()
	return list[len(m.shape(t)):]
}

func (m *module) signature(s *types.Signature, forC bool) *ir.Signature {
	pointer := ir.Ptr.Uniform()
	if s.Task {
		sig := &ir.Signature{Params: ir.Passing(pointer)}
		for range ast.TaskCount2 + 1 {
			sig.Params = append(sig.Params, ir.Passed{Type: ir.I32.Uniform()})
		}
		return sig
	}
	sig := &ir.Signature{Masked: s.Masked()}
	if m.byAddress(s.Result, forC) {
		sig.Params, sig.Returned = ir.Passing(pointer), m.record(s.Result, forC)
	} else {
		sig.Results = m.passed(s.Result)
	}
	for _, t := range s.Params {
		if m.byAddress(t, forC) {
			sig.Params = append(sig.Params, ir.Passed{Type: pointer, Record: m.record(t, forC)})
		} else {
			sig.Params = append(sig.Params, m.passed(t)...)
		}
	}
	if sig.Masked {
		sig.Params = append(sig.Params, ir.Passed{Type: ir.Bool.Vector(m.layout.Lanes)})
	}
	return sig
}

// receive returns the function's arguments, and the room for its result if the
// caller supplies that. It sets the mask.
func (l *function) receive(s *types.Signature, forC bool) (args []value, room *ir.Value) {
	params := l.out.Body.Params
	if s.Task {
		return l.taskArguments(s, params[0]), nil
	}
	take := func(n int) (v value) {
		v, params = params[:n:n], params[n:]
		return v
	}
	if l.byAddress(s.Result, forC) {
		room = take(1)[0]
	}
	for _, t := range s.Params {
		if l.byAddress(t, forC) {
			args = append(args, l.load(pointee(take(1), t), t))
		} else {
			args = append(args, take(len(l.shape(t))))
		}
	}
	if s.Masked() {
		l.mask = params[0]
	}
	return args, room
}

// finish returns v, of type t, to the caller.
func (l *function) finish(t *types.Type, v value, room *ir.Value) {
	if room != nil {
		l.store(place{addr: room, stored: t, own: true}, t, v)
		v = nil
	}
	l.b.Do(ir.Return, v...)
}

// invoke calls the function at a uniform address. Bulky arguments are the callee's to change.
func (l *function) invoke(callee *ir.Value, s *types.Signature, args []value) value {
	var flat value
	var room place
	if l.byAddress(s.Result, s.ExternC) {
		room = l.temporary(s.Result)
		flat = value{room.addr}
	}
	for i, t := range s.Params {
		if l.byAddress(t, s.ExternC) && !l.bulky(t) {
			flat = append(flat, l.spill(t, args[i]))
		} else {
			flat = append(flat, args[i]...)
		}
	}
	if s.Masked() {
		flat = append(flat, l.mask)
	}
	var results value
	if f, ok := callee.Aux.(*ir.Func); ok {
		results = l.b.Call(f, flat...)
	} else {
		sig := l.signature(s, s.ExternC)
		results = l.b.Multi(ir.CallIndirect, sig, sig.ResultTypes(), append(value{callee}, flat...)...).Results
	}
	if room.addr != nil {
		return l.load(room, s.Result)
	}
	return append(value(nil), results...)
}
