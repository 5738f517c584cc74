package library

import (
	"math"
	"math/rand/v2"
	"runtime"
	"testing"
	"time"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/targets"
)

// A size is the length of a workload's arrays, and the number of passes over them that are timed together.
type size struct {
	name             string
	elements, passes int
}

var (
	small  = size{"small", 19, 1 << 10}      // a few gangs and a partial one
	medium = size{"medium", 1 << 10, 1 << 5} // in the nearest cache
	large  = size{"large", 1 << 18, 1}       // beyond the second
	sizes  = []size{small, medium, large}
)

// BenchmarkLibrary reports the best time for an element of each workload at each size. With -ispc it takes
// turns with ispc's code for the same source, where ispc has the function, and reports the speed-up.
func BenchmarkLibrary(b *testing.B) {
	target, err := targets.Lookup(*targetName)
	if err != nil {
		b.Fatal(err)
	}
	if *folder == "" {
		*folder = b.TempDir()
		b.Cleanup(func() { *folder = "" })
	}
	arrays := newArrays(b)
	for _, s := range sections {
		for _, f := range s.families {
			workloads := f.workloads()
			for _, w := range workloads {
				b.Run(s.name+"/"+w.name, func(b *testing.B) {
					ours := load(b, compile(b, w, target), w)
					arrays.fill(b, ours)
					race(b, arrays, ours, load(b, compileWithPeer(b, workloads, target), w))
				})
			}
		}
	}
}

// race reports our times, and the speed-ups if theirs is not nil.
func race(b *testing.B, a arrays, ours, theirs *contestant) {
	for b.Loop() {
		for _, s := range sizes {
			ours.time(b, a, s)
			if theirs != nil {
				theirs.time(b, a, s)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	for _, s := range sizes {
		b.ReportMetric(ours.best[s], s.name+"-ns/element")
		if theirs != nil {
			b.ReportMetric(theirs.best[s]/ours.best[s], s.name+"-speed-up")
		}
	}
}

// A contestant is one compiler's code for a workload.
type contestant struct {
	program *jit.Program
	id      string
	best    map[size]float64 // nanoseconds for an element
}

// load returns nil if there is no object, or it lacks the workload.
func load(b *testing.B, object []byte, w workload) *contestant {
	if len(object) == 0 {
		return nil
	}
	var options jit.Options
	if *peer != "" && runtime.GOOS == "linux" {
		options.Libraries = []string{"libgcc_s.so.1"} // ispc converts float16 through it on older targets
	}
	program, err := jit.Load([]link.Object{{Name: "workload.o", Data: object}}, options)
	if err != nil {
		b.Fatal(err)
	}
	b.Cleanup(func() {
		if err := program.Close(); err != nil {
			b.Error(err)
		}
	})
	if _, err := program.Lookup("run_" + w.id); err != nil {
		return nil
	}
	c := &contestant{program, w.id, map[size]float64{}}
	for _, s := range sizes {
		c.best[s] = math.Inf(1)
	}
	return c
}

func (c *contestant) call(b *testing.B, entry string, args ...jit.Arg) {
	if _, err := c.program.Call(b.Context(), entry+"_"+c.id, args...); err != nil {
		b.Fatal(err)
	}
}

func (c *contestant) time(b *testing.B, a arrays, s size) {
	start := time.Now()
	c.call(b, "run", a[0].data, a[1].data, a[2].data, jit.Int(s.elements), jit.Int(s.passes))
	c.best[s] = min(c.best[s], float64(time.Since(start))/float64(s.elements*s.passes))
}

// arrays are a, b and out. Each workload converts the values to its own type.
type arrays [3]struct {
	values []float32
	data   jit.Arg
}

// newArrays draws a and out from (0, 1), and b from (1/4, 5/4).
func newArrays(b *testing.B) (a arrays) {
	const widestRecord = 4 * 8 // bytes
	r := rand.New(rand.NewPCG(1, 2))
	for k, low := range []float32{0.01, 0.25, 0} {
		// Each array starts at its own offset in a page, so that stores do not seem to alias loads.
		buffer, err := jit.NewBuffer(widestRecord*large.elements+1344*(k+1), 64)
		if err != nil {
			b.Fatal(err)
		}
		b.Cleanup(buffer.Free)
		a[k].data = jit.Slice(buffer.Bytes)
		for range large.elements {
			a[k].values = append(a[k].values, low+0.98*r.Float32())
		}
	}
	return a
}

func (a arrays) fill(b *testing.B, filler *contestant) {
	for _, array := range a {
		filler.call(b, "fill", jit.Slice(array.values), array.data, jit.Int(len(array.values)))
	}
}
