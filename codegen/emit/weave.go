package emit

import (
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// The quick ways of x86 to double and halve the width of lanes, unpack and pack, work within
// each 128 bits of a register, so that keeping lanes in order costs further shuffles. But
// arithmetic that is only narrowed again does not care for the order, and is left woven:
//
//	narrow  a b c d | e f g h     wide, in order  a b | c d   e f | g h
//	                              wide, woven     a b | e f   c d | g h

// A weaving is the arithmetic that leads from extensions to one Narrow.
type weaving struct {
	*vectors
	sink  *ir.Value
	n     int               // narrow lanes in a register
	uses  map[*ir.Value]int // of each value, by the sink and the others
	saves int               // shuffles for each narrow register
	done  map[*ir.Value]ll.Value
}

// narrowByPacks returns the value of a conversion that fills whole registers with narrower integers, or nil.
func (g *vectors) narrowByPacks(v *ir.Value) ll.Value {
	from, to := v.Args[0].Type.Elem.Bits(), v.Type.Elem.Bits()
	switch {
	case !g.Target.Has("avx2") || g.Opt.Level == 0 || to > 16 || v.Type.Lanes == 0 || v.Type.Lanes*to%g.Target.RegisterBits != 0:
		return nil
	case from == 32 && to == 8:
		return g.packTwice(v)
	case from == 2*to && v.Op == ir.Narrow:
		return g.narrowWoven(v)
	}
	return nil
}

// packTwice makes bytes of 32-bit lanes, and then puts each four of them in their place with one permute.
func (g *vectors) packTwice(v *ir.Value) ll.Value {
	x, n := v.Args[0], g.Target.RegisterBits/32
	var wide ll.Value
	how := "packus"
	if e := x.Type.Elem; e.IsInt() {
		wide, how = g.saturable(x, ir.I8, g.value)
	} else if wide = g.ToInt(g.value(x), 32, true); clamped(x, 0, e.FloatBits(math.MaxUint8)) == nil {
		wide = g.Keep(wide, math.MaxUint8)
	}
	return g.Concat(g.eachRegister(g.typeOf(v.Type), func(from int) ll.Value {
		words := func(at int) ll.Value { return g.pack("packss", g.Slice(wide, at, n), g.Slice(wide, at+n, n)) }
		fours := g.Regroup(g.pack(how, words(from), words(from+2*n)), ll.I32)
		return g.Regroup(g.Pick(fours, n, func(k int) int { return k%(n/4)*4 + k/(n/4) }), ll.I8)
	})...)
}

// narrowWoven returns the value of a Narrow to half the width, or nil if weaving does not pay.
func (g *vectors) narrowWoven(v *ir.Value) ll.Value {
	n := g.Target.RegisterBits / v.Type.Elem.Bits()
	w := weaving{g, v, n, map[*ir.Value]int{}, 1, map[*ir.Value]ll.Value{}}
	if !w.admits(v.Args[0]) || w.saves <= 0 {
		return nil
	}
	for x, uses := range w.uses {
		if uses != g.useCount(x) { // it would be computed in both orders
			return nil
		}
	}
	wide, how := g.saturable(v.Args[0], v.Type.Elem, w.woven)
	return g.Concat(g.eachRegister(g.typeOf(v.Type), func(from int) ll.Value {
		return g.pack(how, g.Slice(wide, from, n/2), g.Slice(wide, from+n/2, n/2))
	})...)
}

func (g *vectors) useCount(x *ir.Value) int {
	if g.uses == nil {
		g.uses = make([]int, len(g.values))
		g.source.Body.Walk(func(v *ir.Value) {
			for _, a := range v.Args {
				g.uses[a.ID]++
			}
		})
	}
	return g.uses[x.ID]
}

func sameInEachLane(v *ir.Value) bool {
	_, constant := v.Constant()
	return constant || v.Op == ir.Splat
}

// admits reports whether v can be computed woven.
func (w *weaving) admits(v *ir.Value) bool {
	if v.Type.Lanes != w.sink.Type.Lanes || v.Type.Elem.Bits() != 2*w.sink.Type.Elem.Bits() {
		return false
	}
	if sameInEachLane(v) {
		return true
	}
	if w.uses[v]++; w.uses[v] > 1 {
		return true
	}
	switch {
	case v.Region() != w.sink.Region() || !v.Op.Has(ir.Lanewise) || v.Op.Has(ir.Masked):
		return false
	case w.multipliesPairs(v):
		w.saves += 2
	case v.Op == ir.ZExt || v.Op == ir.SExt:
		if v.Args[0].Op != ir.Load { // which is extended as it arrives
			w.saves++
		}
		if v.Op == ir.SExt {
			w.saves -= 2
		}
		return v.Args[0].Type == w.sink.Type
	default:
		return !slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return !w.admits(a) })
	}
	return true
}

// woven returns a value that admits has accepted.
func (w *weaving) woven(v *ir.Value) ll.Value {
	if w.done[v] != nil {
		return w.done[v]
	}
	switch t := w.typeOf(v.Type); {
	case sameInEachLane(v):
		return w.value(v)
	case w.multipliesPairs(v):
		w.done[v] = w.multiplyPairs(v, w.lane)
	case v.Op == ir.ZExt:
		x := w.value(v.Args[0])
		w.done[v] = w.Cast(w.interleave(x, ll.Zero(x.Type()), w.n/2, w.lane), t)
	case v.Op == ir.SExt:
		x := w.value(v.Args[0])
		w.done[v] = w.Sar(w.Cast(w.interleave(x, x, w.n/2, w.lane), t), ll.ElemBits(x.Type()))
	default:
		inOrder := w.args(v)
		woven := make([]ll.Value, len(v.Args))
		for i, a := range v.Args {
			woven[i] = w.woven(a)
		}
		w.substitute(v.Args, woven)
		w.Math = w.mathFlags(v)
		w.done[v] = w.lanewise(v)
		w.substitute(v.Args, inOrder)
	}
	return w.done[v]
}

func (w *weaving) substitute(args []*ir.Value, values []ll.Value) {
	for i, a := range args {
		w.values[a.ID] = values[i]
	}
}

// lane returns the number of the lane that is at place k of a woven value.
func (w *weaving) lane(k int) int {
	run := 64 / w.sink.Type.Elem.Bits() // of lanes that stay together
	within, high := k%(w.n/2), k/(w.n/2)%2
	return k/w.n*w.n + (within/run*2+high)*run + within%run
}

// saturable returns what value gives for x, such that a pack to e narrows it rightly, and the name
// of that pack. Packs saturate, and may so do the work of a clamp.
func (g *vectors) saturable(x *ir.Value, e ir.Elem, value func(*ir.Value) ll.Value) (wide ll.Value, how string) {
	most := int64(1)<<e.Bits() - 1
	if inner := clamped(x, -(most+1)/2, most/2); inner != nil {
		return value(inner), "packss"
	}
	if inner := clamped(x, 0, most); inner != nil {
		return value(inner), "packus"
	}
	return g.Keep(value(x), most), "packus"
}

// pack makes one register of two, whose lanes it halves.
func (g *vectors) pack(how string, x, y ll.Value) ll.Value {
	t := x.Type()
	name := how + map[int]string{16: "wb", 32: "dw"}[ll.ElemBits(t)]
	name = map[int]string{256: "llvm.x86.avx2." + name, 512: "llvm.x86.avx512." + name + ".512"}[ll.Bits(t)]
	return g.Intrinsic(name, ll.Vector(ll.Int(ll.ElemBits(t)/2), 2*ll.Lanes(t)), x, y)
}

// clamped returns x if v is x clamped between two constants, and otherwise nil.
func clamped(v *ir.Value, least, most int64) *ir.Value {
	bounds := map[ir.Op]int64{ir.Max: least, ir.Min: most}
	for len(bounds) > 0 {
		bound, ok := bounds[v.Op]
		if !ok || !v.Args[1].Is(bound) {
			return nil
		}
		delete(bounds, v.Op)
		v = v.Args[0]
	}
	return v
}
