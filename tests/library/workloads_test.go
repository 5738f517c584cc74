package library

import (
	"path"
	"strings"
)

// A family is a way to call some functions, named F in its body, on values of type T
// and variability V. The body sees x and y, which come from a[i] and b[i].
type family struct {
	names, types, variabilities, body string
}

const (
	wideReals = "float double"
	reals     = "float16 " + wideReals
	wideInts  = "int32 uint32 int64 uint64"
	smallInts = "int8 uint8 int16 uint16"
	integers  = smallInts + " " + wideInts
	both      = "uniform varying"

	// Where signedness makes no difference to the code, the signed types stand for all.
	numbers     = "int8 int16 int32 int64 " + reals
	wideNumbers = "int32 int64 " + wideReals

	ofOne = "out[i] = F(x);"
	ofTwo = "out[i] = F(x, y);"

	sumAtomics     = "atomic_add_global atomic_subtract_global atomic_add_local atomic_subtract_local"
	swapAtomics    = "atomic_swap_global atomic_swap_local"
	extremeAtomics = "atomic_min_global atomic_max_global atomic_min_local atomic_max_local"
	bitAtomics     = "atomic_and_global atomic_or_global atomic_xor_global atomic_and_local atomic_or_local atomic_xor_local"
	exchanges      = "atomic_compare_exchange_global atomic_compare_exchange_local"
	anywhere       = "out + n + (i * 5 & 63)" // an address for each lane
)

// variant names another way to call some functions.
func variant(names, way string) string { return strings.ReplaceAll(names+" ", " ", "/"+way+" ") }

// The families of each section of docs/library.md.
var sections = []struct {
	name     string
	families []family
}{
	{"maths", []family{
		{"sin cos tan asin acos atan sinh cosh tanh exp expm1 log log1p erf erfc cbrt", reals, both, ofOne},
		{"sqrt rsqrt rcp floor ceil round trunc isnan isinf isfinite", reals, both, ofOne},
		{"rsqrt_fast rcp_fast", wideReals, both, ofOne},
		{"pow atan2 fmod", reals, both, ofTwo},
		{"pow/specular", "float", both, "out[i] = F(max(2 * x - 1, 0.0f), 100.0f);"},
		{"exp/underflow", wideReals, both, "out[i] = F(-120 * x);"},
		{"sincos", reals, both, "V T s, c; F(x, &s, &c); out[i] = s + c;"},
		{"ldexp", reals, both, "out[i] = F(x, i & 7);"},
		{"frexp", reals, both, "V int e; x = F(x, &e); out[i] = x + e;"},
	}},
	{"numbers", []family{
		{"abs", numbers, both, ofOne},
		{"min max", integers + " " + reals, both, ofTwo},
		{"clamp", integers + " " + reals, both, "out[i] = F(x, (V T)1, y);"},
		{"select", numbers, both, "out[i] = F(x > y, y, (V T)1);"},
		{"select/alike", numbers, "varying", "out[i] = F(n > 100, x, y);"},
		{"and or", "int32", both, "out[i] = F(x > y, x > 50);"},
		{"intbits signbits", reals, both, "out[i] = (V int32)(F(x) >> 8);"},
		{"float16bits", "uint16", both, "out[i] = intbits(-F(x));"},
		{"floatbits", "uint32", both, "out[i] = intbits(-F(x));"},
		{"doublebits", "uint64", both, "out[i] = intbits(-F(x));"},
		{"sign_extend", "int32", both, "out[i] = F(x > y);"},
		{"popcnt count_leading_zeros count_trailing_zeros", "int32 int64", both, ofOne},
		{"saturating_add saturating_sub saturating_mul", integers, both, ofTwo},
		{"saturating_div", integers, both, "out[i] = F(x, (V T)(y | 1));"}, // ispc's divides in inactive lanes too
		{"avg_up avg_down", smallInts, "varying", ofTwo},
		{
			"dot4add_u8i8packed dot4add_u8i8packed_sat dot4add_u8u8packed dot4add_u8u8packed_sat dot4add_i8i8packed " +
				"dot4add_i8i8packed_sat dot2add_i16i16packed dot2add_i16i16packed_sat dot2add_u16u16packed " +
				"dot2add_u16u16packed_sat dot2add_u16i16packed dot2add_u16i16packed_sat",
			"uint32", "varying", "out[i] = F(x, y, i);",
		},
		{"half_to_float half_to_float_fast", "uint32", both, "out[i] = intbits(F((V uint16)(x << 8)));"},
		{"float_to_half float_to_half_fast float_to_srgb8", "float", both, ofOne},
		{"srgb8_to_float", "int32", both, "out[i] = intbits(F(x));"},
	}},
	{"lanes", []family{
		{"any all none popcnt/bool packmask", "int32", "varying", "out[i] = F(x > y);"},
		{"lanemask", "int32", "varying", "if (x > y) k += F(); out[i] = k;"},
		{"reduce_equal exclusive_scan_add", numbers, "varying", ofOne},
		{"reduce_equal/same", numbers, "varying", "uniform T same = 0; F(x, &same); out[i] = same;"},
		{"reduce_add reduce_min reduce_max", integers + " " + reals, "varying", ofOne},
		{"exclusive_scan_and exclusive_scan_or", "int8 int16 int32 int64", "varying", ofOne},
		{"broadcast extract rotate shift", numbers, "varying", "out[i] = F(x, 1) + F(y, (n & 2) + 1);"},
		{"extract/bool", "int32", "varying", "out[i] = F(x > y, n & 3);"},
		{"insert", numbers, "varying", "out[i] = F(x, n & 3, (uniform T)1);"},
		{"insert/bool", "int32", "varying", "out[i] = F(x > y, n & 3, true);"},
		{"shuffle", numbers, "varying", "out[i] = F(x, (int)y & (programCount - 1));"},
		{"shuffle/two", numbers, "varying", "out[i] = F(x, y, (int)y & (2 * programCount - 1));"},
	}},
	{"memory", []family{
		{"packed_store_active packed_store_active2", numbers, "varying", "if (x > y / 2) k += F(out + k, x);"},
		{"packed_store_active/if", "int32 int64", "varying", "k += F(x > y / 2, out + k, x);"},
		{"packed_load_active", numbers, "varying", "if (x > y / 2) k += F(b + k, &x); out[i] = x;"},
		{"streaming_load", numbers, "varying", "out[i] = F(a + k); k += programCount;"},
		{"streaming_load_uniform", numbers, "uniform", "out[i] = F(a + i) + y;"},
		{"streaming_store", numbers, "varying", "F(out + k, x); k += programCount;"},
		{"streaming_store", numbers, "uniform", "F(out + i, x);"},
		{"aos_to_soa2", wideNumbers, "varying", "F(a + 2 * k, &x, &y); out[i] = x + y; k += programCount;"},
		{"aos_to_soa3", wideNumbers, "varying", "T z; F(a + 3 * k, &x, &y, &z); out[i] = x + y - z; k += programCount;"},
		{"aos_to_soa4", wideNumbers, "varying", "T z, w; F(a + 4 * k, &x, &y, &z, &w); out[i] = x + y - z - w; k += programCount;"},
		{"soa_to_aos2", wideNumbers, "varying", "F(x, y, out + 2 * k); k += programCount;"},
		{"soa_to_aos3", wideNumbers, "varying", "F(x, y, x + y, out + 3 * k); k += programCount;"},
		{"soa_to_aos4", wideNumbers, "varying", "F(x, y, x + y, x - y, out + 4 * k); k += programCount;"},
		{"memcpy memmove memcpy64 memmove64", "int32", both, "F(out + i, a + i, x & 15);"},
		{"memset memset64", "int32", both, "F(out + i, (V int8)y, x & 15);"},
		{"prefetch_l1 prefetch_l2 prefetch_l3 prefetch_nt prefetchw_l1 prefetchw_l2 prefetchw_l3", "int32", both, "F(a + x); out[i] = x + y;"},
	}},
	{"atomics", []family{
		{sumAtomics + " " + swapAtomics, wideNumbers, both, "out[i] = F(out + n, x);"},
		{extremeAtomics, wideInts + " " + wideReals, both, "out[i] = F(out + n, x);"},
		{bitAtomics, "int32 int64", both, "out[i] = F(out + n, x);"},
		{exchanges, wideNumbers, both, "out[i] = F(out + n, x, y);"},
		{variant(sumAtomics+" "+swapAtomics, "scattered"), wideNumbers, "varying", "out[i] = F(" + anywhere + ", x);"},
		{variant(extremeAtomics, "scattered"), wideInts + " " + wideReals, "varying", "out[i] = F(" + anywhere + ", x);"},
		{variant(bitAtomics, "scattered"), "int32 int64", "varying", "out[i] = F(" + anywhere + ", x);"},
		{variant(exchanges, "scattered"), wideNumbers, "varying", "out[i] = F(" + anywhere + ", x, y);"},
		{"atomic_add_global/histogram atomic_add_local/histogram", "int32", "varying", "F(out + x, y);"},
		{variant(swapAtomics, "pointer"), "int64", both, "out[i] = (V T)F((void *uniform *uniform)out + n, (void *V)x);"},
		{variant(exchanges, "pointer"), "int64", both, "out[i] = (V T)F((void *uniform *uniform)out + n, (void *V)x, (void *V)y);"},
		{"memory_barrier", "int32", both, "out[i] = x; F();"},
	}},
	{"machine", []family{
		{"random frandom", "float", both, "out[i] = F(&state);"},
		{"seed_rng", "int32", both, "F(&state, x); out[i] = random(&state);"},
		// These take up to microseconds, so few elements call them.
		{"rdrand", "int16 int32 int64 float", both, "if (k++ % 64 == 0) F(&x); out[i] = x + y;"},
		{"clock num_cores", "int64", "uniform", "out[i] = i % 256 == 0 ? F() : x;"},
		{"assume", "int32", both, "F(n > 0); out[i] = x + y;"},
	}},
}

// A workload is one function on one type. The sources of several can be joined.
type workload struct {
	name   string
	id     string // names the source in messages, and ends the names of its entries
	source string
}

const workloadSource = `
#line 1 "ID"
export void fill_ID(uniform float from[], uniform T to[], uniform int n) {
    foreach (i = 0 ... n)
        to[i] = from[i] * SCALE;
}

static noinline unmasked void pass_ID(uniform T a[], uniform T b[], uniform T out[], uniform int n) {
    uniform int k = 0;
    V RNGState state;
    seed_rng(&state, n);
    LOOP {
        V T x = a[i];
        V T y = b[i];
        BODY
    }
}

export void run_ID(uniform T a[], uniform T b[], uniform T out[], uniform int n, uniform int passes) {
    for (; passes > 0; passes--)
        pass_ID(a, b, out, n);
}
`

var loops = map[string]string{
	"uniform": "for (uniform int i = 0; i < n; i++)",
	"varying": "foreach (i = 0 ... n)",
}

func (f family) workloads() []workload {
	var all []workload
	for name := range strings.FieldsSeq(f.names) {
		function, _, _ := strings.Cut(name, "/")
		for t := range strings.FieldsSeq(f.types) {
			scale := "1"
			if strings.Contains(t, "int") {
				scale = "100"
			}
			for v := range strings.FieldsSeq(f.variabilities) {
				w := workload{name: path.Join(name, t, v)}
				w.id = strings.ReplaceAll(w.name, "/", "_")
				words := strings.NewReplacer("ID", w.id, "F", function, "T", t, "V", v, "SCALE", scale, "LOOP", loops[v])
				w.source = words.Replace(strings.Replace(workloadSource, "BODY", f.body, 1))
				all = append(all, w)
			}
		}
	}
	return all
}
