package emit

import (
	"fmt"
	"math"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// masks holds the masks of a function.
//
// Without mask registers a mask is a vector of integers, all ones or all zeros,
// as compare instructions make them. LLVM would sooner have a vector of i1, which
// it packs at the end of each block and unpacks in the next. So a mask leaves its
// block through a barrier that hides where it came from.
type masks struct {
	maskWidths
	held map[*ir.Value]*heldMask
}

// A heldMask is a mask that has been computed.
type heldMask struct {
	block  *lir.Block
	value  ll.Value // for use in block
	sealed ll.Value // for use elsewhere, once there is any
	// count is the i32 number of lanes that are on, if they are known to be the first ones.
	count ll.Value
}

func newMasks(f *ir.Func, t *targets.Target) masks {
	return masks{chooseMaskWidths(f, t), map[*ir.Value]*heldMask{}}
}

// maskType returns the type of a mask whose lanes have the given width.
func (m *module) maskType(lanes, bits int) ll.Type { return m.shaped(ll.Int(bits), lanes) }

// maskBitsFor returns the width of the mask lanes that go with data of the given width.
func (m *module) maskBitsFor(dataBits int) int {
	if m.Target.HasMaskRegisters() {
		return 1
	}
	return dataBits
}

func (f *function) setMask(v *ir.Value, x ll.Value) {
	h := &heldMask{block: f.Block, value: f.resizeMask(x, f.masks.bits(v))}
	switch h.value.(type) {
	case *lir.InstPhi, *lir.Param:
		h.sealed = h.value
	}
	f.masks.held[v] = h
}

// setPrefix records that v is on in its first count lanes, from none to all, and off in the rest.
func (f *function) setPrefix(v *ir.Value, count ll.Value) {
	f.setMask(v, f.prefixMask(count, 0, v.Type.Lanes, f.masks.bits(v)))
	f.masks.held[v].count = count
}

// prefix returns the count of a mask that is on in its first lanes only, or nil.
func (f *function) prefix(m *ir.Value) ll.Value {
	if h := f.masks.held[m]; h != nil {
		return h.count
	}
	return nil
}

// prefixMask returns some lanes, from a given one on, of the mask that is on in its first count lanes.
func (f *function) prefixMask(count ll.Value, from, lanes, bits int) ll.Value {
	if bits == 1 && f.Target.Has("bmi2") && lanes <= 64 {
		if from > 0 {
			count = f.Generic("llvm.usub.sat", count, ll.Int32(from))
		}
		word := ll.Int(max(ll.CeilPow2(lanes), 32))
		low := f.Intrinsic(fmt.Sprint("llvm.x86.bmi.bzhi.", ll.Bits(word)), word, ll.Const(word, -1), f.Zext(count, word))
		return f.Cast(f.Zext(low, ll.Int(lanes)), f.maskType(lanes, 1))
	}
	elem := ll.Int(min(max(bits, 8), 32))
	if ll.Bits(elem) == 8 && from+lanes > math.MaxInt8 {
		elem = ll.I16
	}
	numbers := f.gang.constant(f.shaped(elem, lanes), func(k int) int64 { return int64(from + k) })
	return f.resizeMask(f.Compare(enum.IPredSLT, numbers, f.splat(f.Zext(count, elem), lanes)), bits)
}

// mask returns m with lanes of the given width.
func (f *function) mask(m *ir.Value, bits int) ll.Value {
	if h := f.masks.held[m]; h != nil && h.block == f.Block && (h.count == nil || bits == f.masks.bits(m)) {
		return f.resizeMask(h.value, bits)
	}
	return f.travellingMask(m, bits)
}

// ownMask returns m with the lanes that it has been given.
func (f *function) ownMask(m *ir.Value) ll.Value { return f.mask(m, f.masks.bits(m)) }

// travellingMask is mask for a value that enters or leaves the current block.
func (f *function) travellingMask(m *ir.Value, bits int) ll.Value {
	h := f.masks.held[m]
	switch {
	case h == nil:
		return f.literal(m, f.maskType(m.Type.Lanes, bits))
	case h.count != nil && bits > 1 && bits != f.masks.bits(m):
		return f.prefixMask(h.count, 0, m.Type.Lanes, bits)
	case h.sealed == nil:
		h.sealed = f.In(h.block, func() ll.Value { return f.seal(h.value) })
	}
	return f.resizeMask(h.sealed, bits)
}

// seal hides where the mask x came from.
func (f *function) seal(x ll.Value) ll.Value {
	if ll.ElemBits(x.Type()) == 1 || ll.IsConstant(x) || f.Opt.Level == 0 {
		return x
	}
	return f.hide(x, false)
}

// hide passes each register of x through an empty piece of assembly, which may have to stay where it is.
func (f *function) hide(x ll.Value, stays bool) ll.Value {
	t := x.Type()
	switch {
	case ll.Lanes(t) == 0 && (!ll.IsFloat(t) || ll.Bits(t) == 16):
		return f.Cast(f.Zext(f.Asm("", "=r,0", stays, ll.I64, f.Zext(f.Raw(x), ll.I64)), ll.AsInt(t)), t)
	case ll.Lanes(t) > 0 && ll.Elem(t).Equal(ll.F16):
		return f.Cast(f.hide(f.Raw(x), stays), t)
	}
	constraints := "=x,0"
	if f.Target.Arch == targets.AArch64 {
		constraints = "=w,0"
	} else if f.Target.Has("avx512f") {
		constraints = "=v,0"
	}
	return f.Chunks(x, f.registerLanes(t), func(part ll.Value) ll.Value {
		return f.Asm("", constraints, stays, part.Type(), part)
	})
}

// registerLanes returns how many lanes of a t fill the narrowest register that holds it, or the widest there is.
func (m *module) registerLanes(t ll.Type) int {
	return min(max(ll.CeilPow2(ll.Bits(t)), 128), m.Target.RegisterBits) / ll.ElemBits(t)
}

// resizeMask returns the mask x with lanes of the given width.
func (f *function) resizeMask(x ll.Value, bits int) ll.Value {
	if bits == 1 && ll.ElemBits(x.Type()) > 1 {
		return f.Negative(x)
	}
	return f.Resize(x, bits, true)
}

// blend returns x in the lanes of m and y in the others.
func (f *function) blend(m *ir.Value, x, y ll.Value) ll.Value {
	t := x.Type()
	bits := f.maskBitsFor(ll.ElemBits(t))
	on := f.mask(m, bits)
	switch {
	case bits == 1:
		return f.Select(on, x, y)
	case ll.IsZero(y):
		return f.Cast(f.And(on, f.Raw(x)), t)
	case ll.IsZero(x):
		return f.Cast(f.And(f.Not(on), f.Raw(y)), t)
	case !f.Target.Has("sse4.1"):
		return f.Cast(f.Or(f.And(on, f.Raw(x)), f.And(f.Not(on), f.Raw(y))), t)
	case bits == 16: // the instruction that looks at sign bits has no form for words
		on, x, y = f.Regroup(on, ll.I8), f.Regroup(x, ll.I8), f.Regroup(y, ll.I8)
	}
	return f.Cast(f.Select(f.Negative(on), x, y), t)
}

// isPrefix reports whether v compares the lane numbers with a uniform bound, as the mask of a loop's tail does.
func isPrefix(v *ir.Value) bool {
	if v.Op != ir.Lt && v.Op != ir.ULt || v.Args[0].Op != ir.Const || v.Args[1].Op != ir.Splat || !v.Args[0].Type.Elem.IsInt() {
		return false
	}
	for k := range v.Type.Lanes {
		if v.Args[0].Lane(k) != int64(k) {
			return false
		}
	}
	return v.Type.Lanes <= math.MaxUint8 // all that bzhi looks at
}

// ceiling returns a number that the integer v does not exceed, if it is evidently not negative either.
func ceiling(v *ir.Value) (most int64, ok bool) {
	if v.Op == ir.Const || len(v.Args) != 2 || v.Args[1].Op != ir.Const || v.Args[1].Int < 0 || v.Args[1].Int > math.MaxInt16 {
		return 0, false
	}
	switch x, n := v.Args[0], v.Args[1].Int; {
	case v.Op == ir.UMin || v.Op == ir.And:
		return n, true
	case v.Op == ir.Max && x.Op == ir.Min && x.Args[1].Op == ir.Const:
		return max(n, x.Args[1].Int), true
	case v.Op == ir.Mul && v.Type.Elem >= ir.I32:
		most, ok = ceiling(x)
		return most * n, ok && most <= math.MaxInt16
	}
	return 0, false
}

// prefixCount returns the number of lanes that are on in a mask for which isPrefix holds.
func (f *function) prefixCount(v *ir.Value) ll.Value {
	n, signed := f.value(v.Args[1].Args[0]), v.Op == ir.Lt
	n = f.Resize(n, max(ll.ElemBits(n.Type()), 32), signed)
	if most, ok := ceiling(v.Args[1].Args[0]); ok && most <= int64(v.Type.Lanes) {
		return f.Zext(n, ll.I32)
	}
	if signed {
		n = f.Generic("llvm.smax", n, ll.Like(n, 0))
	}
	return f.Zext(f.Generic("llvm.umin", n, ll.Like(n, int64(v.Type.Lanes))), ll.I32)
}
