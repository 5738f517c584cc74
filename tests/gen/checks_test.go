package gen

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/fenced"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

// A checking backend runs code with bounds checks in this process.
type checking struct{ target *targets.Target }

func checkingBackends() (list []checking) {
	for _, name := range []string{"avx512skx-x16", "avx2-i32x8", "sse4.2-i32x4", "neon-i32x4", "avx2-i8x32", "sse2-i32x8", "avx2-i64x4", "neon-i16x8"} {
		if t, err := targets.Lookup(name); err != nil {
			panic(err)
		} else if t.RunsOnHost() {
			list = append(list, checking{t})
		}
	}
	return list
}

func (c checking) Name() string { return c.target.Name }
func (c checking) Width() int   { return c.target.Width }

func (c checking) Load(path, source string, o opt.Opt) (call.Module, error) {
	options := harness.Options(c.target, o)
	options.CheckBounds = true
	result, err := goispc.Compile(context.Background(), goispc.FromString(path, source), options)
	if err != nil {
		return nil, err
	}
	m, err := fenced.Load(result.Artifacts[0].Code)
	return starved{m}, err
}

// A starved module first makes each call with one slice cut short, at a fence. That may fail a check, and must not fault.
type starved struct{ call.Module }

func (s starved) Call(entry string, args ...call.Arg) (string, error) {
	for i, a := range args {
		if a.Role != call.ByAddress || len(a.Bytes) == 0 {
			continue
		}
		cut := slices.Clone(args)
		for k := range cut {
			cut[k].Bytes, cut[k].AfterFence = slices.Clone(cut[k].Bytes), false
		}
		const element = 8 // which keeps the alignment
		cut[i].Bytes = cut[i].Bytes[:max(0, len(a.Bytes)-element*(1+len(a.Bytes)%3*5))]
		if _, err := s.Module.Call(entry, withSizes(cut)...); err != nil && !isFailedCheck(err) {
			return "", fmt.Errorf("with %d bytes of argument %d: %w", len(cut[i].Bytes), i, err)
		}
	}
	return s.Module.Call(entry, withSizes(args)...)
}

// isFailedCheck reports whether a check stopped a call before it had touched what it was not given.
func isFailedCheck(err error) bool {
	return strings.Contains(err.Error(), "index out of range") && !strings.Contains(err.Error(), "wrote outside")
}

func withSizes(args []call.Arg) []call.Arg {
	all := slices.Clone(args)
	for _, a := range args {
		if a.Role == call.ByAddress {
			all = append(all, call.Scalar(int64(len(a.Bytes))))
		}
	}
	return all
}

// TestChecksOfKernels makes sure that good calls pass, and that no call touches what it was not given.
func TestChecksOfKernels(t *testing.T) {
	t.Parallel()
	backends := checkingBackends()
	for i, k := range kernels.All() {
		if i%3 != 0 && !*thorough {
			continue
		}
		t.Run(k.Name, func(t *testing.T) {
			m := harness.Load(t, backends[i/3%len(backends)], k.Path(), k.Source(), opt.Default())
			for _, n := range k.CheckedSizes() {
				if err := k.Case(n, 1).CheckIn(m, k.Name); err != nil {
					t.Fatalf("size %d: %v", n, err)
				}
			}
		})
	}
}

// TestChecksOfRandomPrograms does the same for programs whose slices end at the last element that they use.
func TestChecksOfRandomPrograms(t *testing.T) {
	t.Parallel()
	const count = 16
	backends := checkingBackends()
	for batch := range *batches {
		first := *firstSeed + count*batch
		t.Run(fmt.Sprint(first), func(t *testing.T) {
			settings := harness.RandomSettings(rand.New(rand.NewPCG(first, 0)))
			harness.Fuzz(t, harness.Batch{Backend: backends[first/count%uint64(len(backends))], Settings: settings, First: first, Count: count})
		})
	}
}
