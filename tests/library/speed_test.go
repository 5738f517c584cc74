package library

import (
	"flag"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/targets"
)

var (
	peer       = flag.String("ispc", "", "the path of an ispc to time beside goispc")
	targetName = flag.String("target", "host", "the target to time")
)

const (
	elements = 1024 // three arrays of them fit the nearest cache
	passes   = 64
)

// BenchmarkLibrary reports the best time for an element of each workload. With -ispc it
// takes turns with ispc's code for the same source, where ispc has the function.
func BenchmarkLibrary(b *testing.B) {
	target, err := targets.Lookup(*targetName)
	if err != nil {
		b.Fatal(err)
	}
	for _, w := range workloads() {
		b.Run(w.name, func(b *testing.B) {
			options := goispc.Options{Targets: []*targets.Target{target}}
			result, err := goispc.Compile(b.Context(), goispc.FromString("workload.ispc", w.source), options)
			if err != nil {
				b.Fatal(err)
			}
			contestants := []*contestant{load(b, result.Artifacts[0].Code)}
			if object := compileWithPeer(b, w.source, target); object != nil {
				contestants = append(contestants, load(b, object))
			}
			arrays := newArrays(b, contestants[0])
			for b.Loop() {
				for _, c := range contestants {
					c.time(b, arrays)
				}
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(contestants[0].best, "ns/element")
			if len(contestants) > 1 {
				b.ReportMetric(contestants[1].best/contestants[0].best, "speed-up")
			}
		})
	}
}

// compileWithPeer returns ispc's object, or nil if there is no ispc or it refuses the source.
func compileWithPeer(b *testing.B, source string, target *targets.Target) []byte {
	if *peer == "" {
		return nil
	}
	path := filepath.Join(b.TempDir(), "workload.o")
	cmd := exec.CommandContext(b.Context(), *peer, "-", "--woff", "--pic", "--target="+target.Name, "-o", path)
	cmd.Stdin = strings.NewReader(source)
	if err := cmd.Run(); cmd.ProcessState == nil {
		b.Fatal(err)
	} else if err != nil {
		return nil
	}
	object, err := os.ReadFile(path)
	if err != nil {
		b.Fatal(err)
	}
	return object
}

// A contestant is one compiler's code for a workload.
type contestant struct {
	program *jit.Program
	best    float64 // nanoseconds for an element
}

func load(b *testing.B, object []byte) *contestant {
	program, err := jit.Load([]link.Object{{Name: "workload.o", Data: object}}, jit.Options{})
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		if err := program.Close(); err != nil {
			b.Error(err)
		}
	})
	return &contestant{program, math.Inf(1)}
}

func (c *contestant) call(b *testing.B, entry string, args ...jit.Arg) {
	if _, err := c.program.Call(b.Context(), entry, args...); err != nil {
		b.Fatal(err)
	}
}

func (c *contestant) time(b *testing.B, arrays [3]jit.Arg) {
	start := time.Now()
	c.call(b, "run", arrays[0], arrays[1], arrays[2], jit.Int(elements), jit.Int(passes))
	c.best = min(c.best, float64(time.Since(start))/(elements*passes))
}

// newArrays returns a and b, filled from (0, 1) and (1/4, 5/4), and out.
func newArrays(b *testing.B, filler *contestant) [3]jit.Arg {
	const length = 2 * elements // transpositions reach past the end
	var arrays [3]jit.Arg
	r := rand.New(rand.NewPCG(1, 2))
	for k, low := range []float32{0.01, 0.25, 0} {
		// Each array starts at its own offset in a page, so that stores do not seem to alias loads.
		buffer, err := jit.NewBuffer(8*length+1344*k, 64)
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(buffer.Free)
		values := make([]float32, length)
		for i := range values {
			values[i] = low + 0.98*r.Float32()
		}
		arrays[k] = jit.Slice(buffer.Bytes)
		filler.call(b, "fill", jit.Slice(values), arrays[k], jit.Int(length))
	}
	return arrays
}
