package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/types"
)

// A convention says how values enter and leave a function.
//
// Arguments travel as their scalars, then the mask, which is how LLVM passes ispc's
// aggregates. What travels by address instead is a copy that the callee may change, and such
// a result goes to an address that the caller passes first. A task takes the address of a
// block of its arguments, and ten numbers.
type convention uint8

const (
	// direct calls of this program's own functions pass bulky values by address.
	direct convention = iota
	// asISPC is for other objects and for pointers to functions. Only bulky results go by address.
	asISPC
	// asC passes uniform aggregates by address too, and leaves C's rules for them to the emitter.
	asC
)

// maxPassed is the most scalars that one argument has in registers and on the stack.
// LLVM takes seconds over more.
const maxPassed = 1024

// conventionOf returns the convention under which anyone may call a function.
func (m *module) conventionOf(s *types.Signature) convention {
	switch {
	case s.ExternC:
		return asC
	case s.Task, m.Target.Arch == targets.AMDGPU: // ispc makes no objects for these GPUs
		return direct
	}
	for _, t := range s.Params {
		if m.takenByAddress(t, asISPC) != m.bulky(t) {
			return asISPC
		}
	}
	if m.bulky(s.Result) && m.Target.Arch == targets.AArch64 { // The address has a register of its own there.
		return asISPC
	}
	return direct
}

// checkCallingConvention refuses the conventions that f names where they would not hold.
func (m *module) checkCallingConvention(f *ast.Func) {
	switch x86 := m.Target.Arch == targets.X86; {
	case f.RegCall && !x86:
		m.Log.Errorf(f.Span, "__regcall exists only on x86-64")
	case f.VectorCall && (!x86 || m.Target.OS != targets.Windows):
		m.Log.Errorf(f.Span, "__vectorcall exists only on Windows for x86-64")
	case (f.RegCall || f.VectorCall) && f.AddressTaken:
		m.Log.Errorf(f.Span, "%q has its own calling convention, so it cannot be called through a pointer", f.Name)
	}
}

// takenByAddress reports whether an argument of type t travels in memory.
func (m *module) takenByAddress(t *types.Type, how convention) bool {
	if how == asISPC {
		return m.bulky(t) && m.hasMoreScalars(t, maxPassed)
	}
	return m.givenByAddress(t, how)
}

// givenByAddress reports whether a result of type t travels in memory.
func (m *module) givenByAddress(t *types.Type, how convention) bool {
	return m.bulky(t) || how == asC && isRecord(t)
}

func isRecord(t *types.Type) bool { return isAggregate(t) && t.IsUniform() }

// record describes a t to the platform's rules for structs.
func (m *module) record(t *types.Type) *ir.Record {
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

// passed lists the scalars of t. Those of an aggregate have the forms that they have in memory, as in ispc.
func (m *module) passed(t *types.Type) (list []ir.Passed) {
	for _, s := range m.scalars(t) {
		p := ir.Passed{Type: m.typeOfScalar(s), Signed: t.Kind.IsSigned()}
		switch {
		case !isAggregate(t), m.Target.Arch == targets.AMDGPU:
		case s.elem == ir.Bool:
			p.Bytes = p.Type.Varying()
		default:
			p.Vector, p.Lane = s.vector, s.lane
		}
		list = append(list, p)
	}
	return list
}

func (m *module) signature(s *types.Signature, how convention) *ir.Signature {
	pointer := ir.Ptr.Uniform()
	if s.Task {
		sig := &ir.Signature{Params: ir.Passing(pointer)}
		for range ast.TaskCount2 + 1 {
			sig.Params = append(sig.Params, ir.Passed{Type: ir.I32.Uniform()})
		}
		return sig
	}
	sig := &ir.Signature{Masked: s.Masked()}
	if m.givenByAddress(s.Result, how) {
		sig.Params = ir.Passing(pointer)
		if how == asISPC || how == asC && isRecord(s.Result) {
			sig.Returned = m.record(s.Result)
		}
	} else {
		sig.Results = m.passed(s.Result)
	}
	for _, t := range s.Params {
		switch {
		case how == asC && isRecord(t):
			sig.Params = append(sig.Params, ir.Passed{Type: pointer, Record: m.record(t)})
		case m.takenByAddress(t, how):
			sig.Params = append(sig.Params, ir.Passed{Type: pointer})
		default:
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
func (l *function) receive(s *types.Signature, how convention) (args []value, room *ir.Value) {
	params := l.out.Body.Params
	if s.Task {
		return l.taskArguments(s, params[0]), nil
	}
	take := func(n int) (v value) {
		v, params = params[:n:n], params[n:]
		return v
	}
	if l.givenByAddress(s.Result, how) {
		room = take(1)[0]
	}
	for _, t := range s.Params {
		switch {
		case l.takenByAddress(t, how):
			args = append(args, l.load(pointee(take(1), t), t))
		case l.bulky(t):
			p := l.temporary(t)
			l.storeScalars(p, take(len(l.scalars(t))))
			args = append(args, value{p.addr})
		default:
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

// callNamed calls f, in the direct convention if it has a body for that.
func (l *function) callNamed(f *ast.Func, args []value) value {
	if body := l.bodies[f]; body != nil {
		return l.invoke(l.out.AddrOf(body), f.Sig, direct, args)
	}
	return l.invoke(l.out.AddrOf(l.funcs[f]), f.Sig, l.conventionOf(f.Sig), args)
}

// invoke calls the function at a uniform address. Bulky arguments are the callee's to change.
func (l *function) invoke(callee *ir.Value, s *types.Signature, how convention, args []value) value {
	var flat value
	var room place
	if l.givenByAddress(s.Result, how) {
		room = l.temporary(s.Result)
		flat = value{room.addr}
	}
	for i, t := range s.Params {
		switch {
		case l.takenByAddress(t, how) == l.bulky(t):
			flat = append(flat, args[i]...)
		case l.bulky(t):
			flat = append(flat, l.loadScalars(pointee(args[i], t))...)
		default:
			flat = append(flat, l.spill(t, args[i]))
		}
	}
	if s.Masked() {
		flat = append(flat, l.mask)
	}
	results := l.callAs(l.signature(s, how), callee, flat)
	if room.addr != nil {
		return l.load(room, s.Result)
	}
	return append(value(nil), results...)
}

// callAs emits a call under sig. It is direct unless a cast, or another declaration, gives the callee a different one.
func (l *function) callAs(sig *ir.Signature, callee *ir.Value, args value) value {
	if f, ok := callee.Aux.(*ir.Func); ok && sig.Equal(f.Sig) {
		return l.b.Call(f, args...)
	}
	return l.indirectCall(sig, callee, args)
}

func (l *function) indirectCall(sig *ir.Signature, callee *ir.Value, args value) value {
	return l.b.Multi(ir.CallIndirect, sig, sig.ResultTypes(), append(value{callee}, args...)...).Results
}
