package ll

import (
	"math/bits"
	"strconv"

	"github.com/llir/llvm/ir"
)

// CeilPow2 returns the least power of two that is at least n.
func CeilPow2(n int) int { return 1 << bits.Len(uint(n-1)) }

// Extract returns lane k of x.
func (b *Builder) Extract(x, k Value) Value { return b.Emit(ir.NewExtractElement(x, k)) }

// Insert returns x with y in lane k.
func (b *Builder) Insert(x, k, y Value) Value { return b.Emit(ir.NewInsertElement(x, y, k)) }

// Build returns the vector of type t whose lane k is lane(k).
func (b *Builder) Build(t Type, lane func(k int) Value) Value {
	x := Undef(t)
	for k := range Lanes(t) {
		x = b.Insert(x, Int32(k), lane(k))
	}
	return x
}

// Shuffle returns the vector whose lane k is lane pick(k) of x followed by y. A negative pick gives poison.
func (b *Builder) Shuffle(x, y Value, lanes int, pick func(k int) int) Value {
	picks := spellLanes(Vector(I32, lanes), func(k int) string {
		if pick(k) < 0 {
			return "undef"
		}
		return strconv.Itoa(pick(k))
	})
	return b.Emit(ir.NewShuffleVector(x, y, picks))
}

// Pick is Shuffle for one vector.
func (b *Builder) Pick(x Value, lanes int, pick func(k int) int) Value {
	return b.Shuffle(x, Undef(x.Type()), lanes, pick)
}

// Splat returns the scalar x in each of the lanes, or x itself if there are none.
func (b *Builder) Splat(x Value, lanes int) Value {
	if lanes == 0 {
		return x
	}
	t := Vector(x.Type(), lanes)
	return b.Emit(ir.NewShuffleVector(b.Insert(Undef(t), Int32(0), x), Undef(t), Zero(With(t, I32))))
}

// Slice returns n lanes of x, starting with the given one. Those past its end are undefined.
func (b *Builder) Slice(x Value, from, n int) Value {
	lanes := Lanes(x.Type())
	if from == 0 && n == lanes {
		return x
	}
	return b.Pick(x, n, func(k int) int { return min(from+k, lanes) })
}

// Pad returns x followed by zeros, in n lanes.
func (b *Builder) Pad(x Value, n int) Value {
	lanes := Lanes(x.Type())
	if n == lanes {
		return x
	}
	return b.Shuffle(x, Zero(x.Type()), n, func(k int) int { return min(k, lanes) })
}

// Repeat returns n lanes that go round and round those of x.
func (b *Builder) Repeat(x Value, n int) Value {
	lanes := Lanes(x.Type())
	if n == lanes {
		return x
	}
	return b.Pick(x, n, func(k int) int { return k % lanes })
}

// Concat returns the lanes of each part in turn.
func (b *Builder) Concat(parts ...Value) Value {
	if len(parts) == 1 {
		return parts[0]
	}
	half := CeilPow2(len(parts)) / 2
	x, y := b.Concat(parts[:half]...), b.Concat(parts[half:]...)
	m, n := Lanes(x.Type()), Lanes(y.Type())
	wide := max(m, n)
	return b.Shuffle(b.Slice(x, 0, wide), b.Slice(y, 0, wide), m+n, func(k int) int {
		if k < m {
			return k
		}
		return k - m + wide
	})
}

// Chunks applies a lanewise operation to x, n lanes at a time. A scalar is taken as lane 0.
func (b *Builder) Chunks(x Value, n int, apply func(chunk Value) Value) Value {
	lanes := Lanes(x.Type())
	if lanes == 0 {
		return b.Extract(apply(b.Insert(Undef(Vector(x.Type(), n)), Int32(0), x)), Int32(0))
	}
	var parts []Value
	for from := 0; from < lanes; from += n {
		parts = append(parts, apply(b.Slice(x, from, n)))
	}
	return b.Slice(b.Concat(parts...), 0, lanes)
}

// Fold combines the halves of x until at most n lanes are left, or an odd number.
func (b *Builder) Fold(x Value, n int, combine func(x, y Value) Value) Value {
	for lanes := Lanes(x.Type()); lanes > n && lanes%2 == 0; lanes /= 2 {
		x = combine(b.Slice(x, 0, lanes/2), b.Slice(x, lanes/2, lanes/2))
	}
	return x
}

// Regroup returns the bits of x as a vector of elem.
func (b *Builder) Regroup(x Value, elem Type) Value {
	return b.Cast(x, Vector(elem, Bits(x.Type())/Bits(elem)))
}
