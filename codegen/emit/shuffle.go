package emit

import (
	"cmp"
	"slices"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// Accesses with a stride reach the emitter as wide loads and stores with shuffles, often of
// three registers. LLVM splits such vectors badly, so the emitter follows each lane of a
// shuffle back to where it was computed or loaded, and builds one register at a time.

// An origin is a lane of a value that is no shuffle. The zero origin is any value.
type origin struct {
	value *ir.Value
	lane  int
}

func originOf(v *ir.Value, k int) origin {
	for v.Op == ir.Shuffle && 0 <= k && k < v.Type.Lanes {
		pick, lanes := int(v.Aux.(ir.Lanes)[k]), v.Args[0].Type.Lanes
		v, k = v.Args[max(pick, 0)/lanes], pick%lanes
		if pick == ir.AnyLane {
			return origin{}
		}
	}
	if v.Op == ir.Undef || k >= v.Type.Lanes {
		return origin{}
	}
	return origin{v, k}
}

// eachRegister returns what part gives for the first lane of each register of a t.
func (g *vectors) eachRegister(t ll.Type, part func(from int) ll.Value) []ll.Value {
	var parts []ll.Value
	for from := 0; from < ll.Lanes(t); from += g.registerLanes(t) {
		parts = append(parts, part(from))
	}
	return parts
}

// lanesOf returns n lanes of v, which is no mask. Any that are past its end, or that it leaves undefined, are poison.
func (g *vectors) lanesOf(v *ir.Value, from, n int) ll.Value {
	if v.Op == ir.Shuffle {
		t := ll.Vector(ll.Elem(g.typeOf(v.Type)), n)
		if x := g.blendPlaced(v, t, from); x != nil {
			return x
		}
		origins := make([]origin, n)
		for k := range origins {
			origins[k] = originOf(v, from+k)
		}
		return g.assemble(t, origins)
	}
	parts := g.loaded[v]
	if parts == nil {
		return g.Slice(g.value(v), from, n)
	}
	each := ll.Lanes(parts[0].Type())
	first := from / each
	x := g.Slice(g.Concat(parts[first:min((from+n+each-1)/each, len(parts))]...), from-first*each, n)
	return g.Cast(x, ll.With(x.Type(), ll.Elem(g.typeOf(v.Type))))
}

func (g *vectors) shuffle(v *ir.Value) ll.Value {
	picks, t := v.Aux.(ir.Lanes), g.typeOf(v.Type)
	var x ll.Value
	switch {
	case v.Type.IsMask(): // in which any other value than all ones or all zeros would be wrong
		return g.Shuffle(g.operand(v.Args[0], v), g.operand(v.Args[1], v), len(picks), func(k int) int { return max(int(picks[k]), 0) })
	case g.Target.Arch == targets.AArch64: // where LLVM makes ld3 and st3 of the whole
		return g.Shuffle(g.value(v.Args[0]), g.value(v.Args[1]), len(picks), func(k int) int { return max(int(picks[k]), 0) })
	default:
		n := g.registerLanes(t)
		x = g.Slice(g.Concat(g.eachRegister(t, func(from int) ll.Value { return g.lanesOf(v, from, n) })...), 0, len(picks))
	}
	for k := range picks {
		if originOf(v, k).value == nil {
			return g.Freeze(x)
		}
	}
	return x
}

// blendPlaced returns a register of the shuffle v, or nil. It applies if v interleaves three
// values or more, and no two lanes of one go to the same place in their registers, as for an
// odd stride. Each value is then permuted once, and all the registers of v are blends of those.
func (g *vectors) blendPlaced(v *ir.Value, t ll.Type, from int) ll.Value {
	n := ll.Lanes(t)
	if !g.blendsCheaply(t) || n != g.segmentLanes(t) || from%n != 0 {
		return nil
	}
	var values []*ir.Value
	var placed [][]int // for each value, the lane that goes to each place
	picks := slices.Repeat([]int{-1}, n)
	for k := range v.Type.Lanes {
		o := originOf(v, k)
		if o.value == nil {
			continue
		}
		if !slices.Contains(values, o.value) {
			values, placed = append(values, o.value), append(placed, slices.Repeat([]int{-1}, n))
		}
		i := slices.Index(values, o.value)
		if o.value.Type.Lanes != n || placed[i][k%n] >= 0 {
			return nil
		}
		if placed[i][k%n] = o.lane; k/n == from/n {
			picks[k%n] = i*n + k%n
		}
	}
	if len(values) < 3 {
		return nil
	}
	sources := make([]ll.Value, len(values))
	for i, x := range values {
		// Hidden, or LLVM would take the permute apart again for each register.
		sources[i] = g.hide(g.Pick(g.value(x), n, func(k int) int { return max(placed[i][k], 0) }), false)
	}
	return g.gatherLanes(t, sources, picks)
}

// segmentLanes returns how far apart the lanes of a t may be for one instruction to exchange them.
func (g *vectors) segmentLanes(t ll.Type) int {
	bits := ll.ElemBits(t)
	if bits >= 32 && g.Target.Has("avx2") || bits == 16 && g.Target.Has("avx512bw") || g.Target.Has("avx512vbmi") {
		return g.Target.RegisterBits / bits
	}
	return 128 / bits
}

// assemble builds a register from the origins of its lanes. It first brings, to each
// segment, the segments that it draws on, so that what is left stays within segments.
func (g *vectors) assemble(t ll.Type, origins []origin) ll.Value {
	n := len(origins)
	segment := min(g.segmentLanes(t), n)
	if !g.Target.Has("avx512f") && ll.Bits(t) == 256 && ll.ElemBits(t) == 32 && strideOfOrigins(origins) == 4 {
		segment = 4 // A transposition within each half takes half the shuffles.
	}
	drawnOn := make([][]origin, n/segment) // the first lanes of the sources of each segment
	picks, count := make([]int, n), 0      // lanes of the sources, one after another
	for k, o := range origins {
		if picks[k] = -1; o.value != nil {
			list, start := &drawnOn[k/segment], origin{o.value, o.lane / segment * segment}
			if !slices.Contains(*list, start) {
				*list = append(*list, start)
			}
			count = max(count, len(*list))
		}
	}
	for _, list := range drawnOn { // so that shuffles of the same values have the same sources
		slices.SortFunc(list, func(a, b origin) int { return cmp.Or(a.value.ID-b.value.ID, a.lane-b.lane) })
	}
	for k, o := range origins {
		if o.value != nil {
			source := slices.Index(drawnOn[k/segment], origin{o.value, o.lane / segment * segment})
			picks[k] = source*n + k/segment*segment + o.lane%segment
		}
	}
	sources := make([]ll.Value, count)
	for i := range sources {
		segments := make([]ll.Value, len(drawnOn))
		for s, list := range drawnOn {
			if segments[s] = ll.Undef(ll.Vector(ll.Elem(t), segment)); i < len(list) {
				segments[s] = g.lanesOf(list[i].value, list[i].lane, segment)
			}
		}
		sources[i] = g.Concat(segments...)
	}
	return g.gatherLanes(t, sources, picks)
}

// strideOfOrigins returns the distance between the origins, if they are evenly spaced lanes of one value, and otherwise 0.
func strideOfOrigins(origins []origin) int {
	stride := origins[1].lane - origins[0].lane
	for k, o := range origins {
		if o != (origin{origins[0].value, origins[0].lane + k*stride}) {
			return 0
		}
	}
	return stride
}

// gatherLanes returns the register whose lane k is lane picks[k] of the sources, laid end to end.
func (g *vectors) gatherLanes(t ll.Type, sources []ll.Value, picks []int) ll.Value {
	n := len(picks)
	switch len(sources) {
	case 0:
		return ll.Undef(t)
	case 1:
		return g.Pick(sources[0], n, func(k int) int { return picks[k] })
	case 2:
		return g.Shuffle(sources[0], sources[1], n, func(k int) int { return picks[k] })
	}
	// If no two sources give the same lane, as for an odd stride, they are blended and then moved once.
	if inPlace, ok := unmoved(picks); ok && !slices.Equal(inPlace, picks) && g.blendsCheaply(t) {
		return g.Pick(g.gatherLanes(t, sources, inPlace), n, func(k int) int { return picks[k] % n })
	}
	half := ll.CeilPow2(len(sources)) / 2
	side := func(from, to int) ll.Value {
		own := make([]int, n)
		for k, pick := range picks {
			if own[k] = -1; from*n <= pick && pick < to*n {
				own[k] = pick - from*n
			}
		}
		return g.gatherLanes(t, sources[from:to], own)
	}
	return g.Shuffle(side(0, half), side(half, len(sources)), n, func(k int) int {
		switch {
		case picks[k] < 0:
			return -1
		case picks[k] < half*n:
			return k
		}
		return n + k
	})
}

// blendsCheaply reports whether two blends and a permute of a t beat two permutes of two sources each.
func (g *vectors) blendsCheaply(t ll.Type) bool {
	return g.Target.Has("sse4.1") && (!g.Target.Has("avx512f") || g.segmentLanes(t)*ll.ElemBits(t) == 128)
}

// unmoved returns the picks that take the same lanes, but leave each where it is, if that is possible.
func unmoved(picks []int) ([]int, bool) {
	n := len(picks)
	inPlace := slices.Repeat([]int{-1}, n)
	for _, pick := range picks {
		if pick >= 0 {
			if held := inPlace[pick%n]; held >= 0 && held != pick {
				return nil, false
			}
			inPlace[pick%n] = pick
		}
	}
	return inPlace, true
}
