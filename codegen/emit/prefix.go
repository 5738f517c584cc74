package emit

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
)

// The tail of a loop accesses the first few lanes of a vector. Without an instruction for
// that, it takes a few plain accesses, which may overlap, and none outside those lanes:
//
//	whole registers, then up to three dwords, then the dword that ends with the last byte

// A span is the first count lanes of a vector in memory.
type span struct {
	t        ll.Type
	p, count ll.Value
}

const dword = 4 // bytes

// bytes returns the size of s.
func (g *vectors) bytes(s span) ll.Value { return g.Mul(s.count, ll.Int32(int(elemSize(s.t)))) }

// dwords returns the whole dwords of s.
func (g *vectors) dwords(s span) span {
	return span{ll.Vector(ll.I32, ll.Bits(g.wholeRegisters(s.t))/32), s.p, g.Shr(g.bytes(s), 2)}
}

// element returns the address of lane k of s.
func (g *vectors) element(s span, k ll.Value) ll.Value {
	return g.Index(s.p, g.Zext(k, ll.I64), elemSize(s.t))
}

// few returns three lane numbers that cover a count of one to three, each in its own place if it is in range.
func (g *vectors) few(count ll.Value) []ll.Value {
	return []ll.Value{ll.Int32(0), g.Shr(count, 1), g.Sub(count, ll.Int32(1))}
}

// loadFew returns a register with the lanes of s, of which there are at most three.
func (g *vectors) loadFew(s span, register ll.Type) ll.Value {
	return g.When(g.NonZero(s.count), []ll.Value{ll.Zero(register)}, func() []ll.Value {
		var x ll.Value = ll.Zero(register)
		for lane, k := range g.few(s.count)[:min(3, ll.Lanes(register)-1)] {
			x = g.Insert(x, ll.Int32(lane), g.Load(ll.Elem(s.t), g.element(s, k), 1))
		}
		return []ll.Value{x}
	})[0]
}

// storeFew is the inverse of loadFew. It stores the lowest lane last, over any that is out of range.
func (g *vectors) storeFew(s span, x ll.Value) {
	g.When(g.NonZero(s.count), nil, func() []ll.Value {
		places := g.few(s.count)
		for lane := min(3, ll.Lanes(x.Type())-1) - 1; lane >= 0; lane-- {
			g.Store(g.element(s, places[lane]), g.Extract(x, ll.Int32(lane)), 1)
		}
		return nil
	})
}

// remainder returns what is left of s after its whole registers.
func (g *vectors) remainder(s span) span {
	n := int64(g.registerLanes(s.t))
	return span{s.t, g.element(s, g.Keep(s.count, -n)), g.Keep(s.count, n-1)}
}

func (g *vectors) reaches(count ll.Value, n int) ll.Value {
	return g.Compare(enum.IPredUGE, count, ll.Int32(n))
}

// loadPrefix returns the registers of s.
func (g *vectors) loadPrefix(s span) []ll.Value {
	n, size := g.registerLanes(s.t), elemSize(s.t)
	register := ll.Vector(ll.Elem(s.t), n)
	if size < dword && !g.Target.HasMaskedMemory(ll.ElemBits(s.t)) {
		return g.loadNarrowPrefix(s, register)
	}
	var rest ll.Value
	if !g.Target.HasMaskedMemory(ll.ElemBits(s.t)) {
		rest = g.loadFew(g.remainder(s), register)
	}
	return g.eachRegister(s.t, func(from int) ll.Value {
		p := g.Offset(s.p, int64(from)*size)
		switch {
		case rest == nil:
			return g.maskedLoad(register, p, g.prefixPart(s.count, from, register))
		case from+n > ll.Lanes(s.t):
			return rest
		}
		return g.When(g.reaches(s.count, from+n), []ll.Value{rest}, func() []ll.Value {
			return []ll.Value{g.Load(register, p, 1)}
		})[0]
	})
}

// loadNarrowPrefix loads whole dwords, and puts the bytes that are left over in every dword after them.
func (g *vectors) loadNarrowPrefix(s span, register ll.Type) []ll.Value {
	bytes := g.bytes(s)
	return g.Choose(g.reaches(bytes, dword), func() []ll.Value {
		dwords := g.dwords(s)
		parts := g.loadPrefix(dwords)
		t := parts[0].Type()
		last := g.Splat(g.Load(ll.I32, g.lastDword(s.p, bytes), 1), ll.Lanes(t))
		rest := g.ShrBy(last, g.Splat(g.Keep(g.Mul(bytes, ll.Int32(-8)), 31), ll.Lanes(t)))
		for i, x := range parts {
			parts[i] = g.Cast(g.Select(g.prefixPart(dwords.count, i*ll.Lanes(t), t), x, rest), register)
		}
		return parts
	}, func() []ll.Value {
		x := g.loadFew(s, register)
		return g.eachRegister(s.t, func(int) ll.Value { return x })
	})
}

func (g *vectors) lastDword(p, bytes ll.Value) ll.Value {
	return g.Offset(g.Index(p, g.Zext(bytes, ll.I64), 1), -dword)
}

// storePrefix stores the registers of s.
func (g *vectors) storePrefix(s span, parts []ll.Value) {
	n, size := g.registerLanes(s.t), elemSize(s.t)
	switch {
	case g.Target.HasMaskedMemory(ll.ElemBits(s.t)):
		for i, x := range parts {
			g.maskedStore(g.Offset(s.p, int64(i*n)*size), x, g.prefixPart(s.count, i*n, x.Type()))
		}
	case size < dword:
		g.storeNarrowPrefix(s, parts)
	default:
		rest := parts[0]
		for i, x := range parts[:ll.Lanes(s.t)/n] {
			rest = g.When(g.reaches(s.count, (i+1)*n), []ll.Value{rest}, func() []ll.Value {
				g.Store(g.Offset(s.p, int64(i*n)*size), x, 1)
				return []ll.Value{parts[min(i+1, len(parts)-1)]}
			})[0]
		}
		g.storeFew(g.remainder(s), rest)
	}
}

// storeNarrowPrefix stores whole dwords, and then the last four bytes, which it takes from a copy on the stack.
func (g *vectors) storeNarrowPrefix(s span, parts []ll.Value) {
	bytes := g.bytes(s)
	g.Choose(g.reaches(bytes, dword), func() []ll.Value {
		dwords := make([]ll.Value, len(parts))
		for i, x := range parts {
			dwords[i] = g.Regroup(x, ll.I32)
		}
		g.storePrefix(g.dwords(s), dwords)
		g.Store(g.lastDword(s.p, bytes), g.Load(ll.I32, g.lastDword(g.spill(g.Concat(parts...)), bytes), 1), 1)
		return nil
	}, func() []ll.Value {
		g.storeFew(s, parts[0])
		return nil
	})
}
