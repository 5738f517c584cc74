package emit

import (
	"fmt"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

const inOrder = enum.AtomicOrderingSequentiallyConsistent

var atomics = map[ir.Op]enum.AtomicOp{
	ir.AtomicAdd: enum.AtomicOpAdd, ir.AtomicSwap: enum.AtomicOpXChg,
	ir.AtomicMin: enum.AtomicOpMin, ir.AtomicMax: enum.AtomicOpMax,
	ir.AtomicUMin: enum.AtomicOpUMin, ir.AtomicUMax: enum.AtomicOpUMax,
	ir.AtomicAnd: enum.AtomicOpAnd, ir.AtomicOr: enum.AtomicOpOr, ir.AtomicXor: enum.AtomicOpXor,
}

// effect emits a uniform operation on memory or the machine, and returns its value if it has one.
func (f *function) effect(v *ir.Value) ll.Value {
	no := ll.Const(ll.I1, 0)
	switch v.Op {
	case ir.Load, ir.StreamLoad:
		return f.fromMemory(f.loadWhole(v), v.Type)
	case ir.Store, ir.StreamStore:
		f.storeWhole(v, f.toMemory(v.Args[1]))
	case ir.Alloca:
		return f.Alloca(f.value(v.Args[0]), max(v.Int, 16))
	case ir.Move:
		f.Intrinsic(ll.Overload("llvm.memmove", ll.Ptr, ll.Ptr, ll.I64), ll.Void, append(f.args(v), no)...)
	case ir.Fill:
		f.Intrinsic(ll.Overload("llvm.memset", ll.Ptr, ll.I64), ll.Void, append(f.args(v), no)...)
	case ir.Fence:
		f.Do(lir.NewFence(inOrder))
	case ir.Prefetch:
		const dataCache = 1
		f.Intrinsic(ll.Overload("llvm.prefetch", ll.Ptr), ll.Void, append(f.args(v), ll.Int32(dataCache))...)
	case ir.FlushDenormals:
		f.flushDenormals()
	case ir.Clock:
		return f.clock()
	case ir.Random:
		return f.random(f.value(v.Args[0]), int(v.Args[1].Int))
	case ir.Assume:
		f.Intrinsic("llvm.assume", ll.Void, f.args(v)...)
	case ir.IsConstant:
		return no
	default:
		return f.atomic(v)
	}
	return nil
}

// memoryType returns the type that holds a t in memory. LLVM has fewer ways to move halves than integers.
func (m *module) memoryType(t ir.Type) ll.Type {
	if t.Elem == ir.Bool || t.Elem == ir.F16 {
		t.Elem = ir.IntOf(t.Elem.Bits())
	}
	return m.typeOf(t)
}

func (f *function) toMemory(v *ir.Value) ll.Value {
	switch {
	case v.Type.Elem != ir.Bool:
		return f.Cast(f.value(v), f.memoryType(v.Type))
	case v.Type.Varying() && !f.Target.HasMaskRegisters():
		return f.Keep(f.mask(v, 8), 1)
	}
	return f.Resize(f.value(v), 8, false)
}

func (f *function) fromMemory(x ll.Value, t ir.Type) ll.Value {
	if t.Elem == ir.Bool {
		return f.NonZero(x)
	}
	return f.Cast(x, f.typeOf(t))
}

// alignment returns what the address of an access is a multiple of.
func (f *function) alignment(v *ir.Value) int64 {
	t := v.Accessed()
	if v.Int != 0 {
		return v.Int
	}
	if f.Opt.ForceAlignedMemory && !v.Op.Has(ir.Lanewise|ir.CrossLane) && t.Lanes == f.Target.Width {
		return min(t.Size(), int64(f.Target.RegisterBits/8))
	}
	return t.Elem.Size()
}

// loadWhole emits a load without its mask.
func (f *function) loadWhole(v *ir.Value) ll.Value {
	p, align := f.gang.place(v)
	load := f.Load(f.memoryType(v.Type), p, align)
	if v.Op == ir.StreamLoad && align >= 16 { // only aligned registers stream, and LLVM crashes on some other sizes
		load.Metadata = append(load.Metadata, f.bypassCache())
	}
	return load
}

// storeWhole emits a store of x without its mask.
func (f *function) storeWhole(v *ir.Value, x ll.Value) {
	p, align := f.gang.place(v)
	stream := func(align int64) {
		store := f.Store(p, x, align)
		store.Metadata = append(store.Metadata, f.bypassCache())
	}
	register := int64(min(ll.CeilPow2(ll.Bits(x.Type())), f.Target.RegisterBits) / 8)
	switch {
	case v.Op != ir.StreamStore:
		f.Store(p, x, align)
	case f.Target.Arch != targets.X86 || align >= register || register < 16:
		stream(align)
	default: // x86 streams vector registers only to aligned addresses
		f.If(f.NonZero(f.Keep(f.Raw(p), register-1)),
			func() ll.Value { f.Store(p, x, align); return nil },
			func() ll.Value { stream(register); return nil })
	}
}

func (f *function) bypassCache() *metadata.Attachment {
	return &metadata.Attachment{Name: "nontemporal", Node: f.out.Node(ll.Int32(1))}
}

// atomic works on the bits of its operands, whatever their type.
func (f *function) atomic(v *ir.Value) ll.Value {
	p, _ := f.gang.place(v)
	x, t := f.toMemory(v.Args[1]), f.memoryType(v.Type)
	var old ll.Value
	switch op := v.Op.Combines(); {
	case v.Op == ir.AtomicCompareSwap:
		old, _ = f.compareSwap(p, f.Raw(x), f.Raw(f.toMemory(v.Args[2])))
	case v.Type.Elem.IsFloat() && op != ir.Invalid:
		first := f.Load(t, p, v.Type.Size())
		first.Atomic, first.Ordering = true, enum.AtomicOrderingMonotonic
		old = f.Loop(first, func(expected ll.Value) (ll.Value, ll.Value) {
			found, done := f.compareSwap(p, f.Raw(expected), f.Raw(f.arithmetic(op, v.Type.Elem, expected, x)))
			return f.Cast(found, t), f.Not(done)
		})
	default:
		how, ok := atomics[v.Op]
		if !ok {
			panic("emit: no code for " + v.String())
		}
		old = f.Emit(&lir.InstAtomicRMW{Op: how, Dst: p, X: f.Raw(x), Ordering: inOrder, Typ: ll.AsInt(t)})
	}
	return f.fromMemory(f.Cast(old, t), v.Type)
}

func (f *function) compareSwap(p, expected, x ll.Value) (found, done ll.Value) {
	pair := f.Unpack(f.Emit(lir.NewCmpXchg(p, expected, x, inOrder, inOrder)), 2)
	return pair[0], pair[1]
}

func (f *function) clock() ll.Value {
	if f.Target.Arch == targets.AArch64 { // the cycle counter proper is closed to user programs
		return f.Asm("mrs $0, cntvct_el0", "=r", true, ll.I64)
	}
	return f.Intrinsic("llvm.readcyclecounter", ll.I64)
}

// random stores size bytes from the hardware's generator, and returns whether it had any.
func (f *function) random(p ll.Value, size int) ll.Value {
	if !f.Target.Has("rdrnd") {
		return ll.Const(ll.I1, 0)
	}
	pair := f.Unpack(f.Intrinsic(fmt.Sprint("llvm.x86.rdrand.", 8*size), ll.Tuple(ll.Int(8*size), ll.I32)), 2)
	f.Store(p, pair[0], 1)
	return f.NonZero(pair[1])
}
