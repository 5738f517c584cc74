package library

import (
	"fmt"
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
	numbers   = "int8 int16 int32 int64 " + reals // where signedness makes no difference
	both      = "uniform varying"

	ofOne = "out[i] = F(x);"
	ofTwo = "out[i] = F(x, y);"

	globalAtomics = "atomic_add_global atomic_subtract_global atomic_min_global atomic_max_global atomic_swap_global"
	localAtomics  = "atomic_add_local atomic_subtract_local atomic_min_local atomic_max_local atomic_swap_local"
	bitAtomics    = "atomic_and_global atomic_or_global atomic_xor_global atomic_and_local atomic_or_local atomic_xor_local"
	exchanges     = "atomic_compare_exchange_global atomic_compare_exchange_local"
)

var families = []family{
	{"sin cos tan asin acos atan sinh cosh tanh exp expm1 log log1p erf erfc", reals, both, ofOne},
	{"sqrt rsqrt rcp floor ceil round trunc isnan isinf isfinite", reals, both, ofOne},
	{"cbrt rsqrt_fast rcp_fast", wideReals, both, ofOne},
	{"pow atan2 fmod", reals, both, ofTwo},
	{"pow/specular", "float", both, "out[i] = F(max(2 * x - 1, 0.0f), 100.0f);"},
	{"exp/underflow", wideReals, both, "out[i] = F(-120 * x);"},
	{"sincos", reals, both, "V T s, c; F(x, &s, &c); out[i] = s + c;"},
	{"ldexp", reals, both, "out[i] = F(x, i & 7);"},
	{"frexp", reals, both, "V int e; x = F(x, &e); out[i] = x + e;"},
	{"abs", numbers, both, ofOne},
	{"min max", integers + " " + reals, both, ofTwo},
	{"clamp", integers + " " + reals, both, "out[i] = F(x, (V T)1, y);"},
	{"select", numbers, both, "out[i] = F(x > y, y, (V T)1);"},
	{"popcnt count_leading_zeros count_trailing_zeros", "int32 int64", both, ofOne},
	{"saturating_add saturating_sub saturating_mul saturating_div", integers, both, ofTwo},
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
	{"random frandom", "float", both, "out[i] = F(&state);"},
	{"any all none popcnt/bool packmask", "int32", "varying", "out[i] = F(x > y);"},
	{"reduce_add reduce_equal exclusive_scan_add", numbers, "varying", ofOne},
	{"reduce_min reduce_max", integers + " " + reals, "varying", ofOne},
	{"exclusive_scan_and exclusive_scan_or", "int8 int16 int32 int64", "varying", ofOne},
	{"broadcast extract rotate shift", numbers, "varying", "out[i] = F(x, 1) + F(y, n & 3);"},
	{"insert", numbers, "varying", "out[i] = F(x, n & 3, (uniform T)1);"},
	{"shuffle", numbers, "varying", "out[i] = F(x, (int)y & (programCount - 1));"},
	{"shuffle/two", numbers, "varying", "out[i] = F(x, y, (int)y & (2 * programCount - 1));"},
	{"packed_store_active packed_store_active2", numbers, "varying", "if (x > y / 2) k += F(out + k, x);"},
	{"packed_load_active", numbers, "varying", "if (x > y / 2) k += F(b + k, &x); out[i] = x;"},
	{"streaming_load", numbers, "varying", "out[i] = F(a + k); k += programCount;"},
	{"streaming_store", numbers, "varying", "F(out + k, x); k += programCount;"},
	{"aos_to_soa2", wideReals, "varying", "F(a + k, &x, &y); out[i] = x * y; k += programCount;"},
	{"aos_to_soa3", wideReals, "varying", "T z; F(a + k, &x, &y, &z); out[i] = x * y + z; k += programCount;"},
	{"aos_to_soa4", wideReals, "varying", "T z, w; F(a + k, &x, &y, &z, &w); out[i] = x * y + z * w; k += programCount;"},
	{"soa_to_aos2", wideReals, "varying", "F(x, y, out + k); k += programCount;"},
	{"soa_to_aos3", wideReals, "varying", "F(x, y, x + y, out + k); k += programCount;"},
	{"soa_to_aos4", wideReals, "varying", "F(x, y, x + y, x - y, out + k); k += programCount;"},
	{"memcpy memmove", "int32", both, "F(out + i, a + i, x & 15);"},
	{"memset", "int32", both, "F(out + i, (V int8)y, x & 15);"},
	{"prefetch_l1 prefetch_l2 prefetch_l3 prefetch_nt prefetchw_l1", "int32", both, "F(a + x); out[i] = y;"},
	{globalAtomics + " " + localAtomics, "int32 int64 " + wideReals, both, "out[i] = F(out + n, x);"},
	{bitAtomics, "int32 int64", both, "out[i] = F(out + n, x);"},
	{exchanges, "int32 int64 " + wideReals, both, "out[i] = F(out + n, x, y);"},
	{"atomic_add_global/scattered atomic_add_local/scattered", "int32", "varying", "F(out + x, y);"},
}

// A workload is one function on one type, as a program with the entries fill and run.
type workload struct{ name, source string }

const workloadSource = `
export void fill(uniform float from[], uniform T to[], uniform int n) {
    foreach (i = 0 ... n)
        to[i] = from[i] * SCALE;
}

static noinline unmasked void pass(uniform T a[], uniform T b[], uniform T out[], uniform int n) {
    uniform int k = 0;
    V RNGState state;
    seed_rng(&state, n);
    LOOP {
        V T x = a[i];
        V T y = b[i];
        BODY
    }
}

export void run(uniform T a[], uniform T b[], uniform T out[], uniform int n, uniform int passes) {
    for (; passes > 0; passes--)
        pass(a, b, out, n);
}
`

var loops = map[string]string{
	"uniform": "for (uniform int i = 0; i < n; i++)",
	"varying": "foreach (i = 0 ... n)",
}

func workloads() []workload {
	var all []workload
	for _, f := range families {
		for name := range strings.FieldsSeq(f.names) {
			function, _, _ := strings.Cut(name, "/")
			for t := range strings.FieldsSeq(f.types) {
				scale := 1
				if strings.Contains(t, "int") {
					scale = 100
				}
				for v := range strings.FieldsSeq(f.variabilities) {
					macros := fmt.Sprintf("#define F %s\n#define T %s\n#define V %s\n#define SCALE %d\n#define LOOP %s\n#define BODY %s\n",
						function, t, v, scale, loops[v], f.body)
					all = append(all, workload{name + "/" + t + "/" + v, macros + workloadSource})
				}
			}
		}
	}
	return all
}
