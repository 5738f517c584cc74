package tests

import (
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

// TestKernels checks the benchmark kernels at many sizes, with a fence at each end in turn.
func TestKernels(t *testing.T) {
	list := backends(t, "sse4.2-i32x4", "avx2-i32x8", "avx512skx-x16", "neon-i32x4")
	for _, k := range kernels.All() {
		for _, b := range list {
			t.Run(k.Name+"/"+b.Name(), func(t *testing.T) {
				t.Parallel()
				m := harness.Load(t, b, k.Path(), k.Source(), opt.Default())
				for i, n := range append(k.CheckedSizes(), min(k.Large, 30_000)) {
					for _, afterFence := range []bool{false, true} {
						c := k.Case(n, uint64(i))
						for j := range c.Args {
							c.Args[j].AfterFence = afterFence
						}
						if err := c.CheckIn(m, k.Name); err != nil {
							t.Fatalf("size %d: %v", n, err)
						}
					}
				}
			})
		}
	}
}
