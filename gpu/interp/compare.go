package interp

import (
	"cmp"
	"math"
)

// The outcomes of a comparison. A predicate is the set of those for which it holds.
const (
	less = 1 << iota
	equal
	greater
	unordered
)

var predicates = map[string]int{
	"lt": less, "eq": equal, "le": less | equal, "gt": greater, "ge": greater | equal, "lg": less | greater, "ne": less | greater,
	"o": less | equal | greater, "u": unordered,
	"nge": unordered | less, "nlg": unordered | equal, "ngt": unordered | less | equal,
	"nle": unordered | greater, "neq": unordered | less | greater, "nlt": unordered | equal | greater,
}

func (t table) addComparisons() {
	for _, k := range []kind{u16, i16, u32, i32, u64, i64, f16, f32, f64} {
		for name, holds := range predicates {
			t.same("v_cmp_"+name+"_"+k.String(), k, 2, nil).flag = func(x in) bool { return k.compare(x)&holds != 0 }
		}
		if k.class == 'f' {
			sources := []kind{{'u', k.bits}, {'u', min(k.bits, 32)}}
			t.def("v_cmp_class_"+k.String(), k, sources, nil).flag = func(x in) bool { return x.b>>k.classify(x.a)&1 != 0 }
		}
	}
}

func (k kind) compare(x in) int {
	switch k.class {
	case 'u':
		return less << (1 + cmp.Compare(x.a, x.b))
	case 'i':
		return less << (1 + cmp.Compare(int64(x.a), int64(x.b)))
	}
	a, b, _ := x.floats()
	if math.IsNaN(a) || math.IsNaN(b) {
		return unordered
	}
	return less << (1 + cmp.Compare(a, b))
}

// classify numbers the classes of floats as v_cmp_class does: signalling and quiet NaN, then from
// negative infinity through normal, denormal and the two zeros up to positive infinity.
func (k kind) classify(raw uint64) uint64 {
	fraction, _ := k.format()
	x := math.Float64frombits(k.widen(raw))
	var size uint64
	switch {
	case math.IsNaN(x):
		return raw >> (fraction - 1) & 1
	case math.IsInf(x, 0):
		size = 3
	case k.denormal(x):
		size = 1
	case x != 0:
		size = 2
	}
	if math.Signbit(x) {
		return 5 - size
	}
	return 6 + size
}
