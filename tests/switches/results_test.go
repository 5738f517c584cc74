package switches

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/link/invoke"
	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/harness"
)

// A kernel is ready to be called in any module that has it.
type kernel struct {
	name, source string
	arguments    []invoke.Value
}

// TestResults holds optimized kernels against unoptimized ones: each under its own switch, and
// all of them under all safe switches and under random thirds of those. Unlike a generated
// program, each kernel is sure to give its switch something to do.
func TestResults(t *testing.T) {
	all, safe := allKernels(t), harness.SafeSwitches()
	for i, b := range harness.Named(t, sse4, avx2, avx512, "neon-i32x4") {
		want := map[string][]invoke.Value{}
		unoptimized := load(t, b, all, "O0")
		for _, k := range all {
			want[k.name] = k.run(t, unoptimized)
		}
		check := func(name, toggle string, kernels []kernel) {
			t.Run(b.Name()+"/"+name, func(t *testing.T) {
				t.Parallel()
				m := load(t, b, kernels, toggle)
				for _, k := range kernels {
					for j, got := range k.run(t, m) {
						if _, err := got.Compare(want[k.name][j], 1e-5); err != nil {
							t.Errorf("%s with %s: %v", k.name, toggle, err)
						}
					}
				}
			})
		}
		check("default", "O2", all)
		check("all", strings.Join(safe, "+"), all)
		random := rand.New(rand.NewPCG(uint64(i), 0))
		for range 3 {
			check("random", strings.Join(slices.DeleteFunc(slices.Clone(safe), func(string) bool { return random.IntN(3) > 0 }), "+"), all)
		}
		for _, c := range Cases() {
			if must(opt.Toggle(c.Toggle))(t).Effect <= opt.Rounds && c.Toggle != "math-lib=system" { // The emulator has no libm.
				check(c.Toggle, c.Toggle, slices.DeleteFunc(slices.Clone(all), func(k kernel) bool { return k.name != c.Kernel }))
			}
		}
	}
}

func allKernels(t *testing.T) (all []kernel) {
	t.Helper()
	for _, c := range Cases() {
		if slices.ContainsFunc(all, func(k kernel) bool { return k.name == c.Kernel }) {
			continue
		}
		source, words := read(t, c)
		m := must(goispc.Load(t.Context(), goispc.FromString(c.Path(), source), goispc.Options{Opt: &opt.Opt{}}, goispc.LoadOptions{}))(t)
		all = append(all, kernel{c.Kernel, source, must(invoke.Parse(must(m.Export(c.Kernel))(t), words))(t)})
		m.Close()
	}
	return all
}

func load(t *testing.T, b harness.Backend, kernels []kernel, toggle string) call.Module {
	t.Helper()
	var source strings.Builder
	for _, k := range kernels {
		source.WriteString(k.source)
	}
	return harness.Load(t, b, "kernels.ispc", source.String(), toggled(t, toggle))
}

// run returns the arguments as a call leaves them.
func (k kernel) run(t *testing.T, m call.Module) []invoke.Value {
	t.Helper()
	kinds := map[signature.Kind]reflect.Kind{signature.Int32: reflect.Int32, signature.Float: reflect.Float32, signature.Double: reflect.Float64}
	values, args := slices.Clone(k.arguments), make([]call.Arg, len(k.arguments))
	for i, v := range values {
		values[i].Bytes = slices.Clone(v.Bytes)
		if args[i] = (call.Arg{Kind: kinds[v.Type.Kind], Bytes: values[i].Bytes}); v.IsArray() {
			args[i].Role = call.ByAddress
		}
	}
	if _, err := m.Call(k.name, args...); err != nil {
		t.Fatalf("%s: %v", k.name, err)
	}
	return values
}
