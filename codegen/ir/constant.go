package ir

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/x448/float16"
)

// A constantKey identifies a value that a function holds once, so that equal
// constants are the same *Value.
type constantKey struct {
	op     Op
	t      Type
	bits   int64
	lanes  string
	symbol Symbol
}

func (f *Func) intern(key constantKey, aux Aux) *Value {
	v := f.constants[key]
	if v == nil {
		v = f.newValue(key.op, key.t)
		v.Int, v.Aux = key.bits, aux
		if f.constants == nil {
			f.constants = map[constantKey]*Value{}
		}
		f.constants[key] = v
	}
	return v
}

// Wrap returns the form in which constants hold their bits: the low bits of n,
// sign-extended. True is therefore -1.
func (e Elem) Wrap(n int64) int64 {
	spare := 64 - e.Bits()
	return n << spare >> spare
}

// Unsigned returns the low bits of n, zero-extended.
func (e Elem) Unsigned(n int64) uint64 {
	spare := 64 - e.Bits()
	return uint64(n) << spare >> spare
}

// FloatBits rounds x to the float type e and returns its bits.
func (e Elem) FloatBits(x float64) int64 {
	switch e {
	case F16:
		return e.Wrap(int64(float16.Fromfloat32(float32(x)).Bits()))
	case F32:
		return e.Wrap(int64(math.Float32bits(float32(x))))
	}
	return int64(math.Float64bits(x))
}

// Float returns the number that the bits of the float type e stand for.
func (e Elem) Float(bits int64) float64 {
	switch e {
	case F16:
		return float64(float16.Frombits(uint16(bits)).Float32())
	case F32:
		return float64(math.Float32frombits(uint32(bits)))
	}
	return math.Float64frombits(uint64(bits))
}

// Const returns the constant with the given bits in every lane.
func (f *Func) Const(t Type, bits int64) *Value {
	return f.intern(constantKey{op: Const, t: t, bits: t.Elem.Wrap(bits)}, nil)
}

// ConstFloat returns the constant with x in every lane.
func (f *Func) ConstFloat(t Type, x float64) *Value { return f.Const(t, t.Elem.FloatBits(x)) }

// ConstLanes returns the constant whose lane k has the bits lane(k).
func (f *Func) ConstLanes(t Type, lane func(k int) int64) *Value {
	lanes := make(Lanes, max(t.Lanes, 1))
	var key []byte
	for k := range lanes {
		lanes[k] = t.Elem.Wrap(lane(k))
		key = binary.AppendVarint(key, lanes[k])
	}
	if slices.Min(lanes) == slices.Max(lanes) {
		return f.Const(t, lanes[0])
	}
	return f.intern(constantKey{op: Const, t: t, lanes: string(key)}, lanes)
}

// Iota returns the constant whose lanes count 0, step, 2*step and so on.
func (f *Func) Iota(t Type, step int64) *Value {
	return f.ConstLanes(t, func(k int) int64 { return int64(k) * step })
}

// True returns the bool, or the mask, that is on in all of the given lanes.
func (f *Func) True(lanes int) *Value { return f.Const(Bool.Vector(lanes), 1) }

// False returns the bool, or the mask, that is off in all of the given lanes.
func (f *Func) False(lanes int) *Value { return f.Const(Bool.Vector(lanes), 0) }

// Undef returns the value of a variable that nothing has set.
func (f *Func) Undef(t Type) *Value { return f.intern(constantKey{op: Undef, t: t}, nil) }

// AddrOf returns the address of a function or a global.
func (f *Func) AddrOf(s Symbol) *Value {
	return f.intern(constantKey{op: Addr, t: Ptr.Uniform(), symbol: s}, s)
}

// Lane returns the bits of lane k of a constant.
func (v *Value) Lane(k int) int64 {
	if lanes, ok := v.Aux.(Lanes); ok {
		return lanes[k]
	}
	return v.Int
}

// Constant returns the bits of v, if it is a constant with the same in every lane.
func (v *Value) Constant() (bits int64, ok bool) { return v.Int, v.Op == Const && v.Aux == nil }

// Is reports whether v is the constant with these bits in every lane.
func (v *Value) Is(bits int64) bool {
	n, ok := v.Constant()
	return ok && n == v.Type.Elem.Wrap(bits)
}

// IsTrue reports whether v is a constant with every bit set, such as a full mask.
func (v *Value) IsTrue() bool { return v.Is(-1) }
