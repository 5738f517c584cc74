package emit

import (
	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// partialSum returns a vector with the same total as the argument of v. On x86 one
// instruction adds eight bytes or their distances, and another two products of words.
func (g *vectors) partialSum(v *ir.Value) ll.Value {
	term, t := v.Args[0], g.typeOf(v.Type)
	var x ll.Value
	if g.Target.Arch == targets.X86 {
		x = g.sumInGroups(term, ll.Elem(t))
	}
	if x == nil {
		x = g.value(term)
	}
	return g.Pad(g.Fold(x, ll.Lanes(t), g.Add), ll.Lanes(t))
}

// sumInGroups returns lanes of elem with the same total as term, if x86 has an instruction for that, or nil.
func (g *vectors) sumInGroups(term *ir.Value, elem ll.Type) ll.Value {
	active := func(x ll.Value) ll.Value { return x }
	if term.Op == ir.ZExt && term.Args[0].Type.Elem == ir.I32 {
		term = term.Args[0]
	}
	if term.Op == ir.Select && term.Args[0].Type.Varying() && term.Args[2].Is(0) {
		m := term.Args[0]
		term, active = term.Args[1], func(x ll.Value) ll.Value { return g.blend(m, x, ll.Zero(x.Type())) }
	}
	bytes := func(extended *ir.Value) ll.Value { return active(g.value(extended.Args[0])) }
	switch {
	case isByte(term, ir.ZExt):
		x := bytes(term)
		return g.Regroup(g.distances(x, ll.Zero(x.Type())), elem)
	case term.Op == ir.Abs && term.Args[0].Op == ir.Sub && isByte(term.Args[0].Args[0], ir.ZExt) && isByte(term.Args[0].Args[1], ir.ZExt):
		return g.Regroup(g.distances(bytes(term.Args[0].Args[0]), bytes(term.Args[0].Args[1])), elem)
	case ll.Bits(elem) != 32:
		return nil
	case term.Op == ir.Mul && fitsWord(term.Args[0]) && fitsWord(term.Args[1]):
		return g.multiplyAdjacent(active(g.words(term.Args[0])), g.words(term.Args[1]))
	case fitsWord(term):
		x := active(g.words(term))
		return g.multiplyAdjacent(x, ll.Like(x, 1))
	}
	return nil
}

// isByte reports whether v extends a byte in the given way.
func isByte(v *ir.Value, extend ir.Op) bool { return v.Op == extend && v.Args[0].Type.Elem == ir.I8 }

// distances returns, for each eight bytes of x and y, the i64 sum of their absolute differences.
func (g *vectors) distances(x, y ll.Value) ll.Value {
	return g.eachIntegerRegister(map[int]string{128: "sse2.psad.bw", 256: "avx2.psad.bw", 512: "avx512.psad.bw.512"}, ll.I64, x, y)
}

// multiplyAdjacent returns, for each two words of x and y, the i32 sum of their products.
func (g *vectors) multiplyAdjacent(x, y ll.Value) ll.Value {
	return g.eachIntegerRegister(map[int]string{128: "sse2.pmadd.wd", 256: "avx2.pmadd.wd", 512: "avx512.pmaddw.d.512"}, ll.I32, x, y)
}

// eachIntegerRegister applies an x86 intrinsic, named by the width of its registers, to x and y padded with zeros.
func (g *vectors) eachIntegerRegister(names map[int]string, result ll.Type, x, y ll.Value) ll.Value {
	n, bits := g.registerLanes(x.Type()), ll.ElemBits(x.Type())
	if !g.Target.Has("avx2") {
		n = 128 / bits
	}
	lanes := (ll.Lanes(x.Type()) + n - 1) / n * n
	x, y = g.Pad(x, lanes), g.Pad(y, lanes)
	var parts []ll.Value
	for from := 0; from < lanes; from += n {
		parts = append(parts, g.Intrinsic("llvm.x86."+names[n*bits], ll.Vector(result, n*bits/ll.Bits(result)), g.Slice(x, from, n), g.Slice(y, from, n)))
	}
	return g.Concat(parts...)
}
