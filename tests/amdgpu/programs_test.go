package amdgpu

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

var (
	programCount = flag.Uint64("programs", 28, "the number of random programs")
	firstSeed    = flag.Uint64("seed", 0, "the seed of the first random program")
	everyChip    = flag.Bool("every-chip", false, "run the language tests and the kernels on all five chips, at more levels and sizes")
)

// chips starts with one of each width, which run everything.
var chips = []string{"gfx942", "gfx1100", "gfx90a", "gfx1030", "gfx1201"}

func backends(t *testing.T, chips ...string) (list []harness.Backend) {
	t.Helper()
	for _, chip := range chips {
		list = append(list, &harness.GPU{Target: target(t, chip)})
	}
	return list
}

func TestWaves(t *testing.T) {
	harness.RunProgramsOn(t, backends(t, chips...), "testdata/*.ispc", 2)
	harness.RunProgramsOn(t, backends(t, chips[:2]...), "testdata/*.ispc", 0)
}

func TestLanguage(t *testing.T) {
	list := backends(t, chips[:2]...)
	if *everyChip {
		list = backends(t, chips...)
		harness.RunProgramsOn(t, list, "../testdata/language/*.ispc", 0)
	}
	harness.RunProgramsOn(t, list, "../testdata/language/*.ispc", 2)
}

// TestKernels checks the benchmark kernels on both widths, and on one of the other chips in turn.
func TestKernels(t *testing.T) {
	for i, k := range kernels.Core() {
		list, sizes := backends(t, chips[0], chips[1], chips[2+i%3]), []int{0, 1, 33, 65, 257}
		if *everyChip {
			list, sizes = backends(t, chips...), k.CheckedSizes()
		}
		for _, b := range list {
			t.Run(k.Name+"/"+b.Name(), func(t *testing.T) {
				t.Parallel()
				m := harness.Load(t, b, k.Path(), k.Source(), opt.Default())
				for _, n := range sizes {
					if n >= k.Large {
						continue
					}
					if err := k.Case(n, 0).CheckIn(m, k.Name); err != nil {
						t.Fatalf("size %d: %v", n, err)
					}
				}
			})
		}
	}
}

// TestRandom checks generated programs. A seed's chip and switches depend on the seed alone.
func TestRandom(t *testing.T) {
	list := backends(t, append(chips[:2:2], chips...)...)
	for seed := *firstSeed; seed < *firstSeed+*programCount; seed++ {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			settings := harness.RandomSettings(rand.New(rand.NewPCG(seed, 0)))
			harness.Fuzz(t, harness.Batch{Backend: list[seed%uint64(len(list))], Settings: settings, First: seed, Count: 1})
		})
	}
}
