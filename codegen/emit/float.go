package emit

import (
	"fmt"

	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

var roundings = map[ir.Op]string{
	ir.Floor: "llvm.floor", ir.Ceil: "llvm.ceil", ir.Trunc: "llvm.trunc", ir.RoundEven: "llvm.roundeven",
}

func (f *function) floatArithmetic(op ir.Op, args []ll.Value) ll.Value {
	x := args[0]
	if !ll.IsFloat(x.Type()) {
		return f.halfArithmetic(op, args)
	}
	switch op {
	case ir.Abs:
		return f.Generic("llvm.fabs", x)
	case ir.Min, ir.Max:
		if f.Target.Arch == targets.X86 && ll.Lanes(x.Type()) > 0 && ll.ElemBits(x.Type()) > 16 && ll.IsZero(args[1]) {
			return f.Chunks(x, f.registerLanes(x.Type()), func(part ll.Value) ll.Value { return f.boundByZeroX86(op, part) })
		}
		return f.Select(f.wins(op, x, args[1]), x, args[1])
	case ir.FDiv:
		return f.FDiv(x, args[1])
	case ir.Sqrt:
		return f.Generic("llvm.sqrt", x)
	case ir.FMA:
		if f.Target.HasFMA() && !f.Opt.DisableFMA {
			return f.Generic("llvm.fma", x, args[1:]...)
		}
		return f.Add(f.Mul(x, args[1]), args[2])
	case ir.Floor, ir.Ceil, ir.Trunc, ir.RoundEven:
		if f.Target.HasRounding() {
			return f.Generic(roundings[op], x)
		}
		return f.Exactly(func() ll.Value { return f.roundByAdding(op, x) })
	case ir.RcpEstimate, ir.RsqrtEstimate:
		return f.estimate(op, x)
	}
	return f.ring(op, args)
}

// boundByZeroX86 names the instruction for a Min or Max with zero, where LLVM would compare and mask.
func (f *function) boundByZeroX86(op ir.Op, x ll.Value) ll.Value {
	const currentRounding = 4
	t := x.Type()
	name, args := op.String()+"."+packedSuffix(t), []ll.Value{x, ll.Zero(t)}
	switch {
	case ll.Bits(t) == 512:
		name, args = "avx512."+name+".512", append(args, ll.Int32(currentRounding))
	case ll.Bits(t) == 256:
		name = "avx." + name + ".256"
	case ll.ElemBits(t) == 64:
		name = "sse2." + name
	default:
		name = "sse." + name
	}
	return f.Intrinsic("llvm.x86."+name, t, args...)
}

// packedSuffix returns what ends the names of x86's instructions on a t.
func packedSuffix(t ll.Type) string { return map[int]string{32: "ps", 64: "pd"}[ll.ElemBits(t)] }

// wins returns whether x is the result of the Min or Max of x and y.
func (f *function) wins(op ir.Op, x, y ll.Value) ll.Value {
	if op == ir.Min {
		return f.FCompare(enum.FPredOLT, x, y)
	}
	return f.FCompare(enum.FPredOGT, x, y)
}

// roundByAdding rounds without an instruction for it: adding the first number that
// has no fraction, and taking it away again, rounds to the nearest whole one.
func (f *function) roundByAdding(op ir.Op, x ll.Value) ll.Value {
	t := x.Type()
	whole := ll.Float(t, 1<<23)
	if ll.ElemBits(t) == 64 {
		whole = ll.Float(t, 1<<52)
	}
	oneIfAbove := func(a, b ll.Value) ll.Value {
		return f.Select(f.FCompare(enum.FPredOGT, a, b), ll.Float(t, 1), ll.Zero(t))
	}
	signed := func(a ll.Value) ll.Value { return f.Generic("llvm.copysign", a, x) }

	size := f.Generic("llvm.fabs", x)
	nearest := f.Select(f.FCompare(enum.FPredOLT, size, whole), f.Sub(f.Add(size, whole), whole), size)
	if op == ir.Trunc {
		return signed(f.Sub(nearest, oneIfAbove(nearest, size)))
	}
	switch nearest = signed(nearest); op {
	case ir.Floor:
		return f.Sub(nearest, oneIfAbove(nearest, x))
	case ir.Ceil:
		return signed(f.Add(nearest, oneIfAbove(x, nearest)))
	}
	return nearest
}

// estimate returns 1/x or 1/sqrt(x), good to at least 11 bits.
func (f *function) estimate(op ir.Op, x ll.Value) ll.Value {
	t := x.Type()
	switch {
	case ll.ElemBits(t) == 32 && f.Target.Arch == targets.X86, ll.ElemBits(t) == 64 && f.Target.Has("avx512f"):
		return f.Chunks(x, f.registerLanes(t), func(part ll.Value) ll.Value { return f.estimateX86(op, part) })
	case ll.ElemBits(t) == 32 && f.Target.Arch == targets.AArch64:
		return f.Chunks(x, f.registerLanes(t), func(part ll.Value) ll.Value { return f.estimateNEON(op, part) })
	case op == ir.RsqrtEstimate:
		x = f.Generic("llvm.sqrt", x)
	}
	return f.FDiv(f.FloatCast(ll.Float(ll.With(t, ll.F32), 1), ll.Elem(t)), x)
}

func (f *function) estimateX86(op ir.Op, x ll.Value) ll.Value {
	t, name := x.Type(), "rcp"
	if op == ir.RsqrtEstimate {
		name = "rsqrt"
	}
	switch {
	case f.Target.Has("avx512f"):
		all := ll.Const(ll.Int(max(ll.Lanes(t), 8)), -1)
		return f.Intrinsic(fmt.Sprintf("llvm.x86.avx512.%s14.%s.%d", name, packedSuffix(t), ll.Bits(t)), t, x, ll.Zero(t), all)
	case ll.Bits(t) == 256:
		return f.Intrinsic("llvm.x86.avx."+name+".ps.256", t, x)
	}
	return f.Intrinsic("llvm.x86.sse."+name+".ps", t, x)
}

// estimateNEON takes one Newton step, since the instructions give only 8 bits.
func (f *function) estimateNEON(op ir.Op, x ll.Value) ll.Value {
	if op == ir.RcpEstimate {
		guess := f.Generic("llvm.aarch64.neon.frecpe", x)
		return f.Mul(guess, f.Generic("llvm.aarch64.neon.frecps", x, guess))
	}
	// For zero and infinity the product is a NaN, and the guess is exact.
	guess := f.Generic("llvm.aarch64.neon.frsqrte", x)
	product := f.Mul(x, guess)
	refined := f.Mul(guess, f.Generic("llvm.aarch64.neon.frsqrts", product, guess))
	return f.Select(f.FCompare(enum.FPredORD, product, product), refined, guess)
}

// The bits of the float control registers that flush denormals to zero.
const (
	flushBitsX86     = 1<<15 | 1<<6
	flushBitsAArch64 = 1 << 24
)

// flushDenormals makes the processor treat denormals as zero. It returns what was in the control register, if there is one.
func (f *function) flushDenormals() (before ll.Value) {
	switch f.Target.Arch {
	case targets.X86:
		slot := f.Slot(4, 4)
		f.Intrinsic("llvm.x86.sse.stmxcsr", ll.Void, slot)
		before = f.Load(ll.I32, slot, 4)
		f.setFloatState(f.Or(before, ll.Int32(flushBitsX86)))
	case targets.AArch64:
		before = f.Asm("mrs $0, fpcr", "=r", true, ll.I64)
		f.setFloatState(f.Or(before, ll.Int64(flushBitsAArch64)))
	}
	return before
}

func (f *function) setFloatState(state ll.Value) {
	if f.Target.Arch == targets.AArch64 {
		f.Asm("msr fpcr, $0", "r,~{memory}", true, ll.Void, state)
		return
	}
	slot := f.Slot(4, 4)
	f.Store(slot, state, 4)
	f.Intrinsic("llvm.x86.sse.ldmxcsr", ll.Void, slot)
}

// pinned returns x, in a way that keeps LLVM from moving arithmetic on it across a change of the control register.
func (f *function) pinned(x ll.Value) ll.Value {
	if f.floatState == nil || ll.IsPointer(x.Type()) || ll.Lanes(x.Type()) > 0 {
		return x
	}
	const room = 32 // for the largest value that C passes in registers
	slot := f.Slot(room, 8)
	f.Store(slot, x, 8).Volatile = true
	load := f.Load(x.Type(), slot, 8)
	load.Volatile = true
	return load
}
