package emit

import (
	"slices"

	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// The tail of a loop accesses the first few lanes of a vector. Without an instruction for
// that, it takes a few plain accesses, which may overlap, and none outside those lanes:
//
//	whole registers, then up to three dwords, then the dword that ends with the last byte

// A span is the first count lanes of a vector.
type span struct {
	t     ll.Type
	count ll.Value
}

const dword = 4 // bytes

// register returns the type of one register of a t.
func (g *vectors) register(t ll.Type) ll.Type { return ll.Vector(ll.Elem(t), g.registerLanes(t)) }

// bytes returns the size of s.
func (g *vectors) bytes(s span) ll.Value { return g.Mul(s.count, ll.Int32(int(elemSize(s.t)))) }

// dwords returns the whole dwords of s.
func (g *vectors) dwords(s span) span {
	return span{ll.Vector(ll.I32, ll.Bits(g.wholeRegisters(s.t))/32), g.Shr(g.bytes(s), 2)}
}

// element returns the address of lane k of s, which is at p.
func (g *vectors) element(s span, p, k ll.Value) ll.Value {
	return g.Index(p, g.Zext(k, ll.I64), elemSize(s.t))
}

// few returns up to three lane numbers that cover a span which fills neither a register nor, if
// its lanes are narrow, a dword. Each is the number of its own place, if that is in the span.
func (g *vectors) few(s span) []ll.Value {
	if size := elemSize(s.t); size == 2 || size == 8 {
		return []ll.Value{ll.Int32(0)}
	}
	// Not a subtraction: LLVM 15 for AArch64 moves a constant that is subtracted out of a zero extension with the wrong sign.
	return []ll.Value{ll.Int32(0), g.Shr(s.count, 1), g.Add(s.count, ll.Int32(-1))}
}

// loadFew returns, for each place, a register with the lanes of s there, of which there are at most three.
func (g *vectors) loadFew(s span, places []ll.Value) []ll.Value {
	var zero ll.Value = ll.Zero(g.register(s.t))
	return g.When(g.NonZero(s.count), slices.Repeat([]ll.Value{zero}, len(places)), func() []ll.Value {
		return each(places, func(p ll.Value) ll.Value {
			x := zero
			for lane, k := range g.few(s) {
				x = g.Insert(x, ll.Int32(lane), g.Load(ll.Elem(s.t), g.element(s, p, k), 1))
			}
			return x
		})
	})
}

func each(values []ll.Value, apply func(ll.Value) ll.Value) []ll.Value {
	results := make([]ll.Value, len(values))
	for i, x := range values {
		results[i] = apply(x)
	}
	return results
}

// storeFew is the inverse of loadFew. It stores the lowest lane last, over any that is out of range.
func (g *vectors) storeFew(s span, p, x ll.Value) {
	g.When(g.NonZero(s.count), nil, func() []ll.Value {
		for lane, k := range slices.Backward(g.few(s)) {
			g.Store(g.element(s, p, k), g.Extract(x, ll.Int32(lane)), 1)
		}
		return nil
	})
}

// remainder returns what is left of s after its whole registers, and a function that finds it.
func (g *vectors) remainder(s span) (span, func(p ll.Value) ll.Value) {
	n := int64(g.registerLanes(s.t))
	if int64(ll.Lanes(s.t)) <= n { // a whole one leaves nothing
		return span{s.t, g.Keep(s.count, n-1)}, func(p ll.Value) ll.Value { return p }
	}
	return span{s.t, g.Keep(s.count, n-1)}, func(p ll.Value) ll.Value { return g.element(s, p, g.Keep(s.count, -n)) }
}

func (g *vectors) reaches(count ll.Value, n int) ll.Value {
	return g.Compare(enum.IPredUGE, count, ll.Int32(n))
}

// loadTogether does the prefix load v, and with the same branches those like it that follow.
func (g *vectors) loadTogether(v *ir.Value, s span) {
	loads, places := []*ir.Value{v}, []ll.Value{g.value(v.Args[0])}
	later := v.Region().Values
	for _, next := range later[slices.Index(later, v)+1:] {
		if next.Op.Has(ir.Writes|ir.Holder) || len(loads)*ll.Bits(g.wholeRegisters(s.t)) >= g.Target.Registers*g.Target.RegisterBits*3/4 {
			break
		}
		if next.Op == ir.Load && next.Mask() == v.Mask() && next.Type == v.Type && g.computeEarly(next.Args[0]) {
			loads, places = append(loads, next), append(places, g.value(next.Args[0]))
		}
	}
	for i, x := range g.loadPrefix(s, places) {
		load := loads[i%len(loads)]
		g.loaded[load] = append(g.loaded[load], x)
	}
}

// computeEarly gives the uniform v its value ahead of its turn, if that is safe, and reports whether it has one.
func (g *vectors) computeEarly(v *ir.Value) bool {
	switch {
	case g.values[v.ID] != nil || v.Op == ir.Const || v.Op == ir.Addr:
		return true
	case !v.Op.Has(ir.Lanewise) || v.Op.Has(ir.Traps) || v.Type.Elem.IsFloat(),
		slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return a.Type.Varying() || !g.computeEarly(a) }):
		return false
	}
	g.values[v.ID] = g.lanewise(v)
	return true
}

// loadPrefix returns the first register of s at each of the places, then the second at each, and so on.
func (g *vectors) loadPrefix(s span, places []ll.Value) []ll.Value {
	register, native := g.register(s.t), g.Target.HasMaskedMemory(ll.ElemBits(s.t))
	if elemSize(s.t) < dword {
		return g.loadNarrowPrefix(s, places)
	}
	var parts, rest []ll.Value
	if !native {
		few, find := g.remainder(s)
		rest = g.loadFew(few, each(places, find))
	}
	for from, n := 0, ll.Lanes(register); from < ll.Lanes(s.t); from += n {
		at := each(places, func(p ll.Value) ll.Value { return g.Offset(p, int64(from)*elemSize(s.t)) })
		switch {
		case native:
			on := g.prefixPart(s.count, from, register)
			parts = append(parts, each(at, func(p ll.Value) ll.Value { return g.maskedLoad(register, p, on) })...)
		case from+n > ll.Lanes(s.t):
			parts = append(parts, rest...)
		default:
			parts = append(parts, g.When(g.reaches(s.count, from+n), rest, func() []ll.Value {
				return each(at, func(p ll.Value) ll.Value { return g.Load(register, p, 1) })
			})...)
		}
	}
	return parts
}

// loadNarrowPrefix loads whole dwords, and puts the bytes that are left over in every dword after them.
func (g *vectors) loadNarrowPrefix(s span, places []ll.Value) []ll.Value {
	bytes, dwords := g.bytes(s), g.dwords(s)
	t := g.register(dwords.t)
	return g.Choose(g.reaches(bytes, dword), func() []ll.Value {
		parts := g.loadPrefix(dwords, places)
		excess := g.Splat(g.Keep(g.Mul(bytes, ll.Int32(-8)), 31), ll.Lanes(t))
		for i, x := range parts {
			last := g.Splat(g.Load(ll.I32, g.lastDword(places[i%len(places)], bytes), 1), ll.Lanes(t))
			whole := g.prefixPart(dwords.count, i/len(places)*ll.Lanes(t), t)
			parts[i] = g.Cast(g.Select(whole, x, g.ShrBy(last, excess)), g.register(s.t))
		}
		return parts
	}, func() []ll.Value {
		return slices.Repeat(g.loadFew(s, places), ll.Lanes(dwords.t)/ll.Lanes(t))
	})
}

func (g *vectors) lastDword(p, bytes ll.Value) ll.Value {
	return g.Offset(g.Index(p, g.Zext(bytes, ll.I64), 1), -dword)
}

// storePrefix stores the registers of s.
func (g *vectors) storePrefix(s span, p ll.Value, parts []ll.Value) {
	n, size, native := g.registerLanes(s.t), elemSize(s.t), g.Target.HasMaskedMemory(ll.ElemBits(s.t))
	switch {
	case native && (len(parts) == 1 || g.Target.HasMaskRegisters()): // AVX's is too slow on some processors to use twice.
		for i, x := range parts {
			g.maskedStore(g.Offset(p, int64(i*n)*size), x, g.prefixPart(s.count, i*n, x.Type()))
		}
	case size < dword:
		g.storeNarrowPrefix(s, p, parts)
	default:
		rest := parts[0]
		for i, x := range parts[:ll.Lanes(s.t)/n] {
			rest = g.When(g.reaches(s.count, (i+1)*n), []ll.Value{rest}, func() []ll.Value {
				g.Store(g.Offset(p, int64(i*n)*size), x, 1)
				return []ll.Value{parts[min(i+1, len(parts)-1)]}
			})[0]
		}
		if few, find := g.remainder(s); native {
			g.maskedStore(find(p), rest, g.prefixPart(few.count, 0, rest.Type()))
		} else {
			g.storeFew(few, find(p), rest)
		}
	}
}

// storeNarrowPrefix stores whole dwords, and then the last four bytes, which it takes from a copy on the stack.
func (g *vectors) storeNarrowPrefix(s span, p ll.Value, parts []ll.Value) {
	bytes := g.bytes(s)
	g.Choose(g.reaches(bytes, dword), func() []ll.Value {
		dwords := each(parts, func(x ll.Value) ll.Value { return g.Regroup(x, ll.I32) })
		g.storePrefix(g.dwords(s), p, dwords)
		g.Store(g.lastDword(p, bytes), g.Load(ll.I32, g.lastDword(g.spill(g.Concat(parts...)), bytes), 1), 1)
		return nil
	}, func() []ll.Value {
		g.storeFew(s, p, parts[0])
		return nil
	})
}
