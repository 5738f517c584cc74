package library

import (
	"flag"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/harness"
)

var samples = flag.Int("samples", 2000, "random arguments for each function; floats get 20 times as many")

// A function is a call on x and y, with its references.
type function struct {
	name, call string
	// plain is precise enough for floats, and has C's special values.
	plain func(x, y float64) float64
	// precise is for finite doubles other than zero. It is nil if plain is exact.
	precise func(x, y bigFloat) bigFloat
	limit   float64 // in ULP
}

const promised = 4 // ULP

// of makes a function of x into one of x and y.
func of[T float64 | bigFloat](f func(T) T) func(x, y T) T { return func(x, _ T) T { return f(x) } }

func unary(name string, plain func(float64) float64, precise func(bigFloat) bigFloat) function {
	return function{name, name + "(x)", of(plain), of(precise), promised}
}

func exact(name, call string, plain func(x, y float64) float64) function {
	return function{name, call, plain, nil, 0}
}

// reciprocal is one over a function. From the worst estimate that x86 allows, a Newton step may leave more than is promised.
func reciprocal(name string, plain func(float64) float64, precise func(bigFloat) bigFloat) function {
	fn := unary(name, func(x float64) float64 { return 1 / plain(x) }, func(x bigFloat) bigFloat { return div(number(1), precise(x)) })
	fn.limit = 6
	return fn
}

// flushes reports whether the function comes from a processor's estimate, which may
// take x or the result for zero, as it is subnormal or nearly so.
func (fn function) flushes(f format, x, want float64) bool {
	tiny := func(x float64) bool { return x != 0 && math.Ilogb(x) <= 1-f.maxExponent }
	return (fn.name == "rcp" || fn.name == "rsqrt") && (tiny(x) || tiny(want))
}

var functions = []function{
	unary("sin", math.Sin, sin),
	unary("cos", math.Cos, cos),
	{"sine", "(sincos(x, &x, &y), x)", of(math.Sin), of(sin), promised},
	{"cosine", "(sincos(x, &y, &x), x)", of(math.Cos), of(cos), promised},
	unary("tan", math.Tan, tan),
	unary("asin", math.Asin, asin),
	unary("acos", math.Acos, acos),
	unary("atan", math.Atan, atan),
	{"atan2", "atan2(x, y)", math.Atan2, atan2, promised},
	unary("sinh", math.Sinh, sinh),
	unary("cosh", math.Cosh, cosh),
	unary("tanh", math.Tanh, tanh),
	unary("exp", math.Exp, exp),
	unary("expm1", math.Expm1, expm1),
	unary("log", math.Log, log),
	unary("log1p", math.Log1p, log1p),
	{"pow", "pow(x, y)", math.Pow, pow, promised},
	unary("cbrt", math.Cbrt, cbrt),
	unary("erf", math.Erf, erf),
	unary("erfc", math.Erfc, erfc),
	{"sqrt", "sqrt(x)", of(math.Sqrt), of(sqrt), 0.5},
	reciprocal("rcp", func(x float64) float64 { return x }, func(x bigFloat) bigFloat { return x }),
	reciprocal("rsqrt", math.Sqrt, sqrt),
	exact("floor", "floor(x)", of(math.Floor)),
	exact("ceil", "ceil(x)", of(math.Ceil)),
	exact("trunc", "trunc(x)", of(math.Trunc)),
	exact("round", "round(x)", of(math.RoundToEven)),
	exact("fmod", "fmod(x, y)", math.Mod),
	exact("ldexp", "ldexp(x, abs(y) < 1e3 ? y * 8 : 0)", func(x, y float64) float64 {
		if math.Abs(y) < 1e3 {
			return math.Ldexp(x, int(y*8))
		}
		return x
	}),
	exact("mantissa", "frexp(x, &n)", func(x, _ float64) float64 {
		mantissa, _ := math.Frexp(x)
		return mantissa
	}),
	exact("exponent", "(frexp(x, &n), n)", func(x, _ float64) float64 {
		_, exponent := math.Frexp(x)
		return float64(exponent)
	}),
}

// A reference is a true result: rounded to the format, and what the rounding took, in ULP.
type reference struct{ value, excess float64 }

func ordinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

func (fn function) reference(f format, x, y float64) reference {
	want := fn.plain(x, y)
	r := reference{value: f.round(want)}
	if fn.precise == nil {
		return r
	}
	if f.name != doubles.name {
		if ordinary(r.value) {
			r.excess = (want - r.value) / f.ulp(r.value)
		}
		return r
	}
	if !strings.HasSuffix(fn.call, "(x, y)") {
		y = 1
	}
	pole := fn.name == "log1p" && x == -1
	if !ordinary(x) || !ordinary(y) || math.IsNaN(want) || pole {
		return r
	}
	truth := fn.precise(number(x), number(y))
	if r.value = double(truth); ordinary(r.value) {
		r.excess = double(div(plus(truth, -r.value), number(f.ulp(r.value))))
	}
	return r
}

// distance is the error of got in ULP. A wrong sign or class is infinitely far.
func (r reference) distance(f format, got float64) float64 {
	switch {
	case math.IsNaN(got) && math.IsNaN(r.value):
		return 0
	case math.IsNaN(got) || math.IsNaN(r.value) || math.Signbit(got) != math.Signbit(r.value):
		return math.Inf(1)
	case got == r.value:
		return math.Abs(r.excess)
	}
	return math.Abs((got-r.value)/f.ulp(r.value) - r.excess)
}

// kernels returns a program with entries NAME_varying and NAME_uniform for each function.
func kernels(f format, functions []function) string {
	var b strings.Builder
	for _, fn := range functions {
		for _, form := range [][2]string{
			{"varying", "foreach (i = 0 ... count)"},
			{"uniform", "for (uniform int i = 0; i < count; i++)"},
		} {
			fmt.Fprintf(&b, `
export void %[1]s_%[2]s(uniform double xs[], uniform double ys[], uniform double out[], uniform int count) {
    %[3]s {
        %[2]s %[4]s x = xs[i], y = ys[i];
        %[2]s int n;
        out[i] = %[5]s;
    }
}`, fn.name, form[0], form[1], f.name, fn.call)
		}
	}
	return b.String()
}

// arithmetics returns a backend for each way that the maths can round: without FMA, with it, and on NEON.
func arithmetics(t *testing.T) []harness.Backend {
	t.Helper()
	return harness.Named(t, "sse2-i32x4", "avx2-i32x8", "neon-i32x4")
}

func evaluate(t *testing.T, m call.Module, entry string, xs, ys []float64) []float64 {
	t.Helper()
	out := make([]float64, len(xs))
	if _, err := m.Call(entry, call.Slice(xs), call.Slice(ys), call.Slice(out), call.Scalar(int32(len(xs)))); err != nil {
		t.Fatal(err)
	}
	return out
}

// TestAccuracy logs the largest error of each function, which is the table in docs/library.md.
func TestAccuracy(t *testing.T) {
	t.Run("float16", func(t *testing.T) { checkAccuracy(t, halves, *samples) })
	t.Run("float", func(t *testing.T) { checkAccuracy(t, floats, 20**samples) })
	t.Run("double", func(t *testing.T) { checkAccuracy(t, doubles, *samples) })
}

func checkAccuracy(t *testing.T, f format, n int) {
	t.Parallel()
	xs, ys := f.arguments(n)
	backends := arithmetics(t)
	modules := make([]call.Module, len(backends))
	for i, b := range backends {
		modules[i] = harness.Load(t, b, "maths.ispc", kernels(f, functions), opt.Default())
	}
	for _, fn := range functions {
		wants := make([]reference, len(xs))
		for i := range wants {
			wants[i] = fn.reference(f, xs[i], ys[i])
		}
		largest := 0.0
		for b, m := range modules {
			for _, entry := range []string{fn.name + "_varying", fn.name + "_uniform"} {
				for i, got := range evaluate(t, m, entry, xs, ys) {
					if fn.flushes(f, xs[i], wants[i].value) {
						continue
					}
					distance := wants[i].distance(f, got)
					largest = max(largest, distance)
					if distance > fn.limit {
						t.Errorf("%s: %s with x = %v, y = %v is %v, want %v (%.1f ULP)",
							backends[b].Name(), entry, xs[i], ys[i], got, wants[i].value, distance)
						break
					}
				}
			}
		}
		t.Logf("%-8s %.2f ULP", fn.name, largest)
	}
}

// Sine must reach 1, so that cos(0) is exact, and stop there, so that acos(cos(x)) is a number.
func TestSinePeaksAtOne(t *testing.T) {
	const reach = 1 << 14 // floats further from pi/2 have sines many ULP below 1
	for _, f := range []format{floats, doubles} {
		var xs []float64
		for i := -reach; i <= reach; i++ {
			xs = append(xs, f.round(math.Pi/2)+float64(i)*f.ulp(1))
		}
		for _, b := range arithmetics(t) {
			m := harness.Load(t, b, "sine.ispc", kernels(f, functions[:1]), opt.Default())
			for i, got := range evaluate(t, m, "sin_varying", xs, xs) {
				if got > 1 || i == reach && got != 1 {
					t.Fatalf("%s: %s sin(%v) is %v", b.Name(), f.name, xs[i], got)
				}
			}
		}
	}
}
