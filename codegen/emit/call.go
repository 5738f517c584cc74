package emit

import (
	lir "github.com/llir/llvm/ir"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// outgoing returns v in the form in which it leaves the function.
func (f *function) outgoing(v *ir.Value) ll.Value {
	if v.Type.IsMask() {
		return f.mask(v, f.Target.MaskBits)
	}
	return f.Cast(f.value(v), f.passedType(v.Type))
}

// incoming records x, which has entered the function, as the value of v.
func (f *function) incoming(v *ir.Value, x ll.Value) {
	if !v.Type.IsMask() {
		x = f.Cast(x, f.typeOf(v.Type))
	}
	f.set(v, x)
}

// recordSlot returns room for a struct, rounded up to whole registers.
func (f *function) recordSlot(r *ir.Record) ll.Value {
	return f.Slot((r.Size+7)&^7, max(r.Align, 8))
}

// loadParts reads the parts of a struct from a recordSlot.
func (f *function) loadParts(slot ll.Value, parts []ll.Type) []ll.Value {
	values := make([]ll.Value, len(parts))
	for i, t := range parts {
		values[i] = f.Load(t, f.Offset(slot, int64(8*i)), 8)
	}
	return values
}

// storeParts returns a new recordSlot that holds the parts of a struct.
func (f *function) storeParts(r *ir.Record, parts []ll.Value) ll.Value {
	slot := f.recordSlot(r)
	for i, x := range parts {
		f.Store(f.Offset(slot, int64(8*i)), x, 8)
	}
	return slot
}

func (f *function) receiveParams() {
	c := f.convention(f.source.Sig)
	var next, parts []ll.Value
	for _, p := range f.Func.Params {
		next = append(next, f.pinned(p))
	}
	next = f.fromStored(c.parts, next)
	for i, how := range c.params {
		parts, next = next[:len(how.parts)], next[len(how.parts):]
		switch param := f.source.Body.Params[i]; {
		case len(parts) == 0:
			f.returned = f.recordSlot(f.source.Sig.Returned)
			f.set(param, f.returned)
		case how.record != nil:
			f.set(param, f.storeParts(how.record, parts))
		default:
			f.incoming(param, parts[0])
		}
	}
}

// leave emits a Return.
func (f *function) leave(v *ir.Value) {
	var results []ll.Value
	if f.returned != nil {
		results = f.loadParts(f.returned, f.inRegisters(f.source.Sig.Returned))
	}
	for _, a := range v.Args {
		results = append(results, f.outgoing(a))
	}
	results = f.toStored(f.convention(f.source.Sig).results, results)
	if f.floatState != nil {
		for i, x := range results {
			results[i] = f.pinned(x)
		}
		f.setFloatState(f.floatState)
	}
	f.End(lir.NewRet(f.Pack(results)))
}

// call emits a Call or a CallIndirect.
func (f *function) call(v *ir.Value) {
	var target ll.Value
	var sig *ir.Signature
	args := v.Args
	if v.Op == ir.Call {
		target, sig = f.address(v.Callee()), v.Callee().Sig
	} else {
		target, sig, args = f.value(args[0]), v.Aux.(*ir.Signature), args[1:]
	}
	c := f.convention(sig)
	var passed []ll.Value
	for i, how := range c.params {
		passed = append(passed, f.argument(args[i], sig.Params[i], how)...)
	}
	passed = f.toStored(c.parts, passed)
	for _, a := range args[len(c.params):] {
		passed = append(passed, f.outgoing(a))
	}
	result := f.Call(target, c.sig, passed...)
	if v.Op == ir.Call {
		result.CallingConv = callingConvention(v.Callee())
	}
	if f.Target.Arch == targets.AMDGPU {
		result.FuncAttrs = append(result.FuncAttrs, ll.Attribute("convergent"))
	}
	results := f.fromStored(c.results, f.Unpack(result, c.results.count()))
	if c.returned != nil {
		f.Copy(f.value(args[0]), f.storeParts(sig.Returned, results), sig.Returned.Size)
	}
	f.receiveResults(v, results)
}

func (f *function) receiveResults(v *ir.Value, results []ll.Value) {
	for i, r := range v.Results {
		f.incoming(r, results[i])
	}
}

// argument returns the values that LLVM passes for one argument.
func (f *function) argument(a *ir.Value, p ir.Passed, how passing) []ll.Value {
	if len(how.parts) == 0 {
		return nil
	}
	x := f.outgoing(a)
	if how.record != nil {
		slot := f.recordSlot(how.record)
		f.Copy(slot, x, how.record.Size)
		return f.loadParts(slot, how.parts)
	}
	if attribute := how.memory + extension(p); attribute != "" {
		x = lir.NewArg(x, attribute)
	}
	return []ll.Value{x}
}
