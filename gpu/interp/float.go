package interp

import "math"

// addFloats defines vector arithmetic on floats. It is done in doubles, which have enough bits that
// rounding a sum, product, quotient or root once more, to a narrower kind, does no harm.
func (t table) addFloats() {
	for _, k := range []kind{f16, f32, f64} {
		def := func(name string, n int, value func(a, b, c float64) float64) *operation {
			return t.float("v_"+name+"_"+k.String(), k, n, value)
		}
		def("add", 2, func(a, b, _ float64) float64 { return a + b })
		def("sub", 2, func(a, b, _ float64) float64 { return a - b })
		def("subrev", 2, func(a, b, _ float64) float64 { return b - a })
		def("mul", 2, func(a, b, _ float64) float64 { return a * b })
		def("fma", 3, k.fma)
		def("fmac", 3, k.fma).implicit = "dst"
		def("min", 2, func(a, b, _ float64) float64 { return minNum(a, b) })
		def("max", 2, func(a, b, _ float64) float64 { return maxNum(a, b) })
		def("minimum", 2, func(a, b, _ float64) float64 { return min(a, b) })
		def("maximum", 2, func(a, b, _ float64) float64 { return max(a, b) })
		def("min3", 3, func(a, b, c float64) float64 { return minNum(minNum(a, b), c) })
		def("max3", 3, func(a, b, c float64) float64 { return maxNum(maxNum(a, b), c) })
		def("minmax", 3, func(a, b, c float64) float64 { return maxNum(minNum(a, b), c) })
		def("maxmin", 3, func(a, b, c float64) float64 { return minNum(maxNum(a, b), c) })
		def("med3", 3, median)
		for name, f := range exactFunctions {
			def(name, 1, func(a, _, _ float64) float64 { return f(a) })
		}
		for name, f := range approximations {
			def(name, 1, func(a, _, _ float64) float64 { return k.flush(f(k.flush(a))) })
		}
		def("fract", 1, func(a, _, _ float64) float64 {
			fraction, _ := k.format()
			return min(a-math.Floor(a), 1-math.Ldexp(1, -int(fraction)-1))
		})
		exponent := kind{'i', min(k.bits, 32)}
		t.def("v_ldexp_"+k.String(), k, []kind{k, exponent}, func(x in) uint64 {
			return math.Float64bits(math.Ldexp(math.Float64frombits(x.a), int(int32(x.b))))
		})
		t.def("v_frexp_exp_"+exponent.String()+"_"+k.String(), exponent, []kind{k}, func(x in) uint64 {
			_, e := math.Frexp(math.Float64frombits(x.a))
			return uint64(e)
		})
	}
	unfused := func(a, b, c float64) float64 {
		return f32.flush(f32.flush(f32.round(f32.flush(a)*f32.flush(b))) + f32.flush(c))
	}
	t.float("v_mad_f32", f32, 3, unfused)
	t.float("v_mac_f32", f32, 3, unfused).implicit = "dst"
}

var exactFunctions = map[string]func(float64) float64{
	"floor": math.Floor, "ceil": math.Ceil, "trunc": math.Trunc, "rndne": math.RoundToEven,
	"frexp_mant": func(a float64) float64 {
		fraction, _ := math.Frexp(a)
		return fraction
	},
}

// approximations are the operations of the transcendental unit.
var approximations = map[string]func(float64) float64{
	"rcp":  func(a float64) float64 { return 1 / a },
	"rsq":  func(a float64) float64 { return 1 / math.Sqrt(a) },
	"sqrt": math.Sqrt, "exp": math.Exp2, "log": math.Log2,
}

// flush takes a denormal float to zero, as the transcendental unit and the unfused multiply-add do
// whatever the mode. Halves and doubles keep theirs.
func (k kind) flush(x float64) float64 {
	if k == f32 && k.denormal(k.round(x)) {
		return math.Copysign(0, x)
	}
	return x
}

// fma returns a double that narrows to the correctly rounded a*b + c of kind k.
func (k kind) fma(a, b, c float64) float64 {
	if k == f64 {
		return math.FMA(a, b, c)
	}
	// The product is exact. An inexact sum is rounded to odd, which makes the second rounding right.
	product := float64(a * b)
	sum := product + c
	fromC := sum - product
	lost := (product - (sum - fromC)) + (c - fromC)
	if lost != 0 && !math.IsNaN(lost) && math.Float64bits(sum)&1 == 0 {
		return math.Nextafter(sum, math.Copysign(math.Inf(1), lost))
	}
	return sum
}

// minNum and maxNum prefer a number to a NaN.
func minNum(a, b float64) float64 {
	switch {
	case math.IsNaN(b):
		return a
	case math.IsNaN(a):
		return b
	}
	return min(a, b)
}

func maxNum(a, b float64) float64 { return -minNum(-a, -b) }

func median(a, b, c float64) float64 {
	if math.IsNaN(a) || math.IsNaN(b) || math.IsNaN(c) {
		return minNum(minNum(a, b), c)
	}
	return max(min(a, b), min(max(a, b), c))
}

// addConversions defines v_cvt_*. A float that is out of an integer's range saturates; a NaN gives 0.
func (t table) addConversions() {
	identity := func(x in) uint64 { return x.a }
	for _, f := range []kind{f16, f32, f64} {
		for _, to := range []kind{f16, f32, f64} {
			t.def("v_cvt_"+to.String()+"_"+f.String(), to, []kind{f}, identity)
		}
		for _, n := range []kind{u16, i16, u32, i32} {
			t.def("v_cvt_"+f.String()+"_"+n.String(), f, []kind{n}, func(x in) uint64 { return math.Float64bits(float64(int64(x.a))) })
			t.def("v_cvt_"+n.String()+"_"+f.String(), n, []kind{f}, func(x in) uint64 { return n.saturate(math.Float64frombits(x.a)) })
		}
	}
	for i, digit := range "0123" {
		t.def("v_cvt_f32_ubyte"+string(digit), f32, []kind{u32}, func(x in) uint64 { return math.Float64bits(float64(x.a >> (8 * i) & 0xff)) })
	}
	for _, name := range []string{"v_cvt_flr_i32_f32", "v_cvt_floor_i32_f32"} {
		t.def(name, i32, []kind{f32}, func(x in) uint64 { return i32.saturate(math.Floor(math.Float64frombits(x.a))) })
	}
	t.def("v_cvt_i32_i16", i32, []kind{i16}, identity)
	t.def("v_cvt_u32_u16", u32, []kind{u16}, identity)
	for _, k := range []struct{ half, word kind }{{u16, u32}, {i16, i32}} {
		t.def("v_cvt_pk_"+k.half.String()+"_"+k.word.String(), u32, []kind{k.word, k.word}, func(x in) uint64 {
			return k.half.clamp(x.a)&0xffff | k.half.clamp(x.b)<<16
		})
	}
}

func (k kind) saturate(x float64) uint64 {
	if math.IsNaN(x) {
		return 0
	}
	low, high := k.limits()
	return uint64(int64(min(max(x, float64(low)), float64(high))))
}
