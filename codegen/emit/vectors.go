package emit

import (
	"slices"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// vectors is the gang of a CPU: a varying value is an LLVM vector.
type vectors struct {
	*function
	loaded  map[*ir.Value][]ll.Value // the parts in which a vector was loaded
	sums    map[*ir.Value]runningSum // by what is summed
	uses    []int                    // how often each value is an argument, once that is needed
	scratch ll.Value                 // where inactive lanes load and store, once any does
}

func newVectors(f *function) *vectors {
	return &vectors{function: f, loaded: map[*ir.Value][]ll.Value{}, sums: map[*ir.Value]runningSum{}}
}

func (g *vectors) constant(t ll.Type, lane func(k int) int64) ll.Value { return ll.ConstLanes(t, lane) }

func (g *vectors) place(v *ir.Value) (ll.Value, int64) { return g.value(v.Args[0]), g.alignment(v) }

func (g *vectors) operation(v *ir.Value) bool {
	switch op := v.Op; {
	case isPrefix(v):
		g.setPrefix(v, g.prefixCount(v))
		if v.Args[0].Type.Elem.Bits() == g.masks.bits(v) { // the bound then needs no clamping
			g.masks.held[v].value = g.resizeMask(g.compare(v), g.masks.bits(v))
		}
	case g.multipliesPairs(v):
		g.set(v, g.multiplyPairs(v, func(k int) int { return k }))
	case op == ir.Narrow || op == ir.FloatToInt || op == ir.FloatToUInt:
		x := g.narrowByPacks(v)
		if x == nil {
			return false
		}
		g.set(v, x)
	case g.chainsCompares(v):
		chain, other := v.Args[0], v.Args[1]
		if !g.isComparePair(other) {
			chain, other = other, chain
		}
		g.set(v, g.And(g.And(g.value(chain), g.value(other.Args[0])), g.value(other.Args[1])))
	case g.countsUnderMask(v):
		x := g.value(v.Args[0])
		step := ll.Like(x, map[ir.Op]int64{ir.ZExt: 1, ir.SExt: -1}[v.Args[1].Op])
		g.set(v, g.blend(v.Args[1].Args[0], g.ring(op, []ll.Value{x, step}), x))
	case (op == ir.RcpEstimate || op == ir.RsqrtEstimate) && g.Target.Arch == targets.X86 && v.Type.Size() == int64(g.Target.RegisterBits/8):
		g.set(v, g.lanewise(v))
		g.keepAbreast(v)
	case op == ir.Opaque:
		g.set(v, g.hide(g.movable(v.Args[0]), true))
	case op.IsDivision():
		if !v.Type.Varying() || v.Type.Elem == ir.I64 || cannotTrap(v) {
			return false
		}
		g.set(v, g.Exactly(func() ll.Value { return g.divideAsFloats(v) }))
	case op.Has(ir.Masked) && v.Accessed().Varying():
		g.access(v)
	case ir.Any <= op && op <= ir.ScanOr:
		g.set(v, g.crossLane(v))
	default:
		return false
	}
	return true
}

// keepAbreast ties v to an operation like it just before, as interleaved gangs have. When registers are
// short, LLVM otherwise finishes one long chain before it starts the other, and nothing hides their latency.
func (g *vectors) keepAbreast(v *ir.Value) {
	values := v.Region().Values
	if i := slices.Index(values, v); i > 0 && values[i-1].Op == v.Op && values[i-1].Type == v.Type && !g.Target.HasMaskRegisters() {
		x, y := g.value(values[i-1]), g.value(v)
		tied := g.Unpack(g.Asm("", "=x,=x,0,1", false, ll.Tuple(ll.TypesOf([]ll.Value{x, y})...), x, y), 2)
		g.set(values[i-1], tied[0])
		g.set(v, tied[1])
	}
}

// chainsCompares reports whether v narrows a mask register by two comparisons. Taken one after
// the other, each is done under the mask so far, which needs no logic and fewer registers.
func (g *vectors) chainsCompares(v *ir.Value) bool {
	return v.Op == ir.And && v.Type.IsMask() && g.Target.HasMaskRegisters() && slices.ContainsFunc(v.Args, g.isComparePair)
}

func (g *vectors) isComparePair(v *ir.Value) bool {
	return v.Op == ir.And && v.Args[0].Op.IsCompare() && v.Args[1].Op.IsCompare() && g.useCount(v) == 1
}

// countsUnderMask reports whether v adds or subtracts a mask register, which a masked instruction does best.
func (g *vectors) countsUnderMask(v *ir.Value) bool {
	if v.Op != ir.Add && v.Op != ir.Sub || !g.Target.HasMaskRegisters() {
		return false
	}
	y := v.Args[1]
	return (y.Op == ir.ZExt || y.Op == ir.SExt) && y.Args[0].Type.IsMask()
}

// divideAsFloats divides in a float type with enough bits that truncating the quotient
// is exact. CPUs have no vector division of integers, and this one cannot trap.
func (g *vectors) divideAsFloats(v *ir.Value) ll.Value {
	x, y := g.value(v.Args[0]), g.value(v.Args[1])
	signed, float := v.Op == ir.Div || v.Op == ir.Rem, ll.F32
	if v.Type.Elem == ir.I32 {
		float = ll.F64
	}
	quotient := g.ToInt(g.FDiv(g.ToFloat(x, float, signed), g.ToFloat(y, float, signed)), v.Type.Elem.Bits(), signed)
	if v.Op == ir.Div || v.Op == ir.UDiv {
		return quotient
	}
	return g.Sub(x, g.Mul(quotient, y))
}

func (g *vectors) any(m *ir.Value) ll.Value {
	if count := g.prefix(m); count != nil {
		return g.NonZero(count)
	}
	x := g.foldMask(m, g.Or)
	if g.Target.Arch == targets.AArch64 {
		return g.NonZero(g.acrossNEON("llvm.vector.reduce.umax", x))
	}
	return g.NonZero(g.signBits(x))
}

// all returns whether every lane of m is on.
func (g *vectors) all(m *ir.Value) ll.Value {
	if count := g.prefix(m); count != nil {
		return g.Compare(enum.IPredEQ, count, ll.Int32(m.Type.Lanes))
	}
	x := g.foldMask(m, g.And)
	if g.Target.Arch == targets.AArch64 {
		return g.NonZero(g.acrossNEON("llvm.vector.reduce.umin", x))
	}
	bits := g.signBits(x)
	return g.Compare(enum.IPredEQ, bits, ll.Like(bits, -1))
}

// foldMask combines the registers of m into one, for a test that does not care where a lane is.
func (g *vectors) foldMask(m *ir.Value, combine func(x, y ll.Value) ll.Value) ll.Value {
	x := g.ownMask(m)
	switch bits := ll.ElemBits(x.Type()); {
	case bits == 1:
		return g.Fold(x, 64, combine)
	case bits == 16 && g.Target.Arch == targets.X86: // no instruction collects the signs of words
		x = g.Regroup(x, ll.I8)
	case bits == 64 && g.Target.Arch == targets.AArch64:
		x = g.Regroup(x, ll.I32)
	}
	return g.Fold(x, g.registerLanes(x.Type()), combine)
}

func (g *vectors) acrossNEON(reduction string, x ll.Value) ll.Value {
	return g.Intrinsic(ll.Overload(reduction, x.Type()), ll.Elem(x.Type()), x)
}

// signBits returns the integer that has a bit for each lane of the mask x.
func (g *vectors) signBits(x ll.Value) ll.Value {
	on, lanes := g.resizeMask(x, 1), ll.Lanes(x.Type())
	if g.losesMasks() && !ll.IsConstant(on) {
		on = g.Chunks(on, min(max(ll.CeilPow2(lanes), 8), 64), func(part ll.Value) ll.Value {
			return g.Asm("", "=k,0", false, part.Type(), part)
		})
	}
	return g.Cast(on, ll.Int(lanes))
}

// losesMasks reports whether LLVM must not see a mask register's value go from a vector to an integer.
// Version 22 then joins the two moves into one, and may overlook that the register is still needed
// (https://github.com/llvm/llvm-project/pull/198220).
func (m *module) losesMasks() bool { return m.LLVM == 22 && m.Target.Has("avx512f") }

// laneBits is signBits for m, widened to an integer that suits a register.
func (g *vectors) laneBits(m *ir.Value) ll.Value {
	return g.Zext(g.signBits(g.ownMask(m)), ll.Int(max(ll.CeilPow2(m.Type.Lanes), 32)))
}

// isOn returns whether the bit of lane k is set.
func (g *vectors) isOn(bits ll.Value, k int) ll.Value {
	if k < 63 {
		return g.NonZero(g.Keep(bits, 1<<k))
	}
	return g.Zext(g.Shr(bits, k), ll.I1)
}

// firstOn and lastOn return the i32 number of the lowest and of the highest bit that is set. One must be.
func (g *vectors) firstOn(bits ll.Value) ll.Value {
	return g.Zext(g.Generic("llvm.cttz", bits, ll.Const(ll.I1, 1)), ll.I32)
}

func (g *vectors) lastOn(bits ll.Value) ll.Value {
	above := g.Zext(g.Generic("llvm.ctlz", bits, ll.Const(ll.I1, 1)), ll.I32)
	return g.Xor(above, ll.Int32(ll.Bits(bits.Type())-1))
}

// modulo returns k modulo n, for an unsigned k.
func (g *vectors) modulo(k ll.Value, n int) ll.Value {
	if n == ll.CeilPow2(n) {
		return g.Keep(k, int64(n-1))
	}
	return g.Emit(lir.NewURem(k, ll.Like(k, int64(n))))
}
