package behaviour

import (
	"flag"
	"io"
	"math"
	"runtime"
	"runtime/pprof"
	"runtime/trace"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
)

var rounds = flag.Int("rounds", 100, "the calls of each kind that each goroutine makes under observation")

// A package's own variables may use its kernels.
var early = NextCall()

func TestGlobals(t *testing.T) {
	equal(t, []int32{early, NextCall()}, []int32{41, 42})
	equal(t, ScalePrime(6), 514)
	equal(t, int(Cores()), runtime.NumCPU())
}

func ExampleGreet() {
	Greet(-7, 1.5)
	// Output: hello, -7 and 1.500000
}

func TestMaths(t *testing.T) {
	in := []float64{0.5, 3, 100, 1 << 33, 0x1p100}
	x, y := make([]float32, len(in)), slices.Clone(in)
	for i, v := range in {
		x[i] = float32(v)
	}
	Maths(x, y, int32(len(in)))
	for i, v := range in {
		wantX, wantY := math.Sin(v)+math.Exp(-v*1e-9)+math.Pow(v, 0.25)+math.Atan2(v, 2), math.Cos(v)+math.Log(v)
		if math.Abs(float64(x[i])/wantX-1) > 2e-6 || math.Abs(y[i]/wantY-1) > 1e-6 {
			t.Errorf("of %g: got %g and %g, want %g and %g", v, x[i], y[i], wantX, wantY)
		}
	}
}

// The kernel cannot end before the collections have.
func TestCollectionDuringKernel(t *testing.T) {
	flags := make([]int32, 2)
	var kernel sync.WaitGroup
	kernel.Go(func() { Spin(flags) })
	for atomic.LoadInt32(&flags[0]) == 0 {
		runtime.Gosched()
	}
	runtime.GC()
	runtime.GC()
	atomic.StoreInt32(&flags[1], 1)
	kernel.Wait()
}

// deep calls f with so many frames of the stack in use.
func deep(frames int, f func()) {
	if frames == 0 {
		f()
		return
	}
	deep(frames-1, f)
}

// everyMode makes short calls, long ones and coroutines, on slices of its own stack, at every depth of that.
func everyMode(t *testing.T, large []float32) {
	var small [33]float32
	var cells [6]int32
	small[32] = 1
	for range 200 {
		ScaleRows(small[:], 33, -1)
	}
	ScaleRows(large, int32(len(large)), -1)
	Nested(cells[:], 3, 2)
	if small[32] != 1 || cells != [6]int32{0, 0, 1, 1, 2, 2} || HistogramMode([]uint8{9, 200, 200}, 3) != 200 ||
		failure(func() { ScaleRows(small[:], 34, 1) }) == "" || failure(func() { Launched(cells[:], 7) }) == "" {
		t.Error("a call went wrong")
	}
}

func TestUnderProfilerTracerAndCollector(t *testing.T) {
	if pprof.StartCPUProfile(io.Discard) != nil || trace.Start(io.Discard) != nil {
		t.Fatal("cannot observe")
	}
	defer pprof.StopCPUProfile()
	defer trace.Stop()
	var done atomic.Bool
	var observer, callers sync.WaitGroup
	observer.Go(func() {
		for dump := make([]byte, 1<<16); !done.Load(); runtime.GC() {
			runtime.Stack(dump, true)
		}
	})
	for range 4 {
		callers.Go(func() {
			large := slices.Repeat([]float32{1}, 100_000)
			for depth := range *rounds {
				var fresh sync.WaitGroup
				fresh.Go(func() { deep(depth%300, func() { everyMode(t, large) }) })
				fresh.Wait()
			}
			equal(t, large[len(large)-1], float32(1-*rounds%2*2))
		})
	}
	callers.Wait()
	done.Store(true)
	observer.Wait()
}
