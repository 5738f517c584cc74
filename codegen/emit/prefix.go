package emit

import "github.com/goispc/goispc/codegen/emit/ll"

// The tail of a loop accesses the first few lanes of a vector. That takes one
// narrower access for each bit of their number, and the data stays in registers:
//
//	11 lanes of 16  =  8 at lane 0  +  2 at lane 8  +  1 at lane 10

// pieceType returns the type that moves a power of two bytes best.
func pieceType(bytes int64) ll.Type {
	if bytes <= 8 {
		return ll.Int(int(8 * bytes))
	}
	return ll.Vector(ll.I64, int(bytes/8))
}

// halves splits a piece in two.
func (g *vectors) halves(x ll.Value) (low, high ll.Value) {
	switch t := x.Type(); ll.Lanes(t) {
	case 0:
		half := ll.Int(ll.Bits(t) / 2)
		return g.Zext(x, half), g.Zext(g.Shr(x, ll.Bits(half)), half)
	case 2:
		return g.Extract(x, ll.Int32(0)), g.Extract(x, ll.Int32(1))
	default:
		n := ll.Lanes(t) / 2
		return g.Slice(x, 0, n), g.Slice(x, n, n)
	}
}

// whole is the inverse of halves.
func (g *vectors) whole(low, high ll.Value) ll.Value {
	switch bits := ll.Bits(low.Type()); {
	case bits < 64:
		return g.Or(g.Resize(low, 2*bits, false), g.Shl(g.Resize(high, 2*bits, false), bits))
	case bits == 64:
		return g.Build(ll.Vector(ll.I64, 2), func(k int) ll.Value { return [...]ll.Value{low, high}[k] })
	}
	return g.Concat(low, high)
}

// pieceAt returns whether count has a piece of the given lanes, and where that is.
func (g *vectors) pieceAt(p, count ll.Value, lanes int, size int64) (present ll.Value, at func() ll.Value) {
	return g.NonZero(g.Keep(count, int64(lanes))), func() ll.Value {
		return g.Index(p, g.Resize(g.Keep(count, int64(-2*lanes)), 64, false), size)
	}
}

// loadPrefix loads the first count lanes of a t, which are not all of them.
func (g *vectors) loadPrefix(t ll.Type, p, count ll.Value) ll.Value {
	size, padded := elemSize(t), ll.CeilPow2(ll.Lanes(t))
	var rest ll.Value = ll.Zero(pieceType(size))
	for lanes := 1; lanes < padded; lanes *= 2 {
		present, at := g.pieceAt(p, count, lanes, size)
		rest = g.When(present, []ll.Value{g.whole(rest, ll.Zero(rest.Type()))}, func() []ll.Value {
			return []ll.Value{g.whole(g.Load(rest.Type(), at(), 1), rest)}
		})[0]
	}
	return g.Slice(g.Regroup(rest, ll.Elem(t)), 0, ll.Lanes(t))
}

// storePrefix stores the first count lanes of x, which are not all of them.
func (g *vectors) storePrefix(p, x, count ll.Value) {
	size, padded := elemSize(x.Type()), ll.CeilPow2(ll.Lanes(x.Type()))
	rest := g.Cast(g.Slice(x, 0, padded), pieceType(int64(padded)*size))
	for lanes := padded / 2; lanes > 0; lanes /= 2 {
		present, at := g.pieceAt(p, count, lanes, size)
		low, high := g.halves(rest)
		rest = g.When(present, []ll.Value{low}, func() []ll.Value {
			g.Store(at(), low, 1)
			return []ll.Value{high}
		})[0]
	}
}
