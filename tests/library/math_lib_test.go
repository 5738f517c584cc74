package library

import (
	"math"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
)

// The other maths libraries promise less, so they are checked on moderate arguments.
func TestMathLibraries(t *testing.T) {
	const steps = 501
	var xs, ys []float64
	for i := range steps {
		xs = append(xs, floats.round(float64(i-steps/2)/32))
		ys = append(ys, floats.round(float64(i%17)/4))
	}
	for _, library := range []struct {
		name      string
		choice    opt.MathLib
		tolerance float64 // relative, or absolute below 1
	}{{"fast", opt.MathFast, 2e-5}, {"system", opt.MathSystem, 2e-7}} {
		t.Run(library.name, func(t *testing.T) {
			t.Parallel()
			o := opt.Default()
			o.MathLib = library.choice
			m := harness.Load(t, harness.Backends(t)[0], "maths.ispc", kernels(floats, functions), o)
			for _, fn := range functions {
				for i, got := range evaluate(t, m, fn.name+"_varying", xs, ys) {
					want := fn.plain(xs[i], ys[i])
					special := math.IsNaN(want) || math.IsInf(want, 0) || fn.name == "pow" && xs[i] <= 0
					if !special && !(math.Abs(got-want) <= library.tolerance*max(1, math.Abs(want))) {
						t.Errorf("%s with x = %v, y = %v is %v, want %v", fn.name, xs[i], ys[i], got, want)
						break
					}
				}
			}
		})
	}
}
