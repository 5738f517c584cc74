package goispc_test

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/pprof"
	"runtime/trace"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/opt"
)

var rounds = flag.Int("rounds", 32, "the number of modules that TestStress compiles, calls and closes")

// hoarded is what each round allocates and leaves for Close to free.
const hoarded = 16 << 20

// TestStress has eight goroutines use modules under the profiler, the tracer and constant
// collection. Memory must not grow after the first half of the rounds.
func TestStress(t *testing.T) {
	if pprof.StartCPUProfile(io.Discard) == nil {
		defer pprof.StopCPUProfile()
	}
	if trace.Start(io.Discard) == nil {
		defer trace.Stop()
	}
	ctx, stop := context.WithCancel(t.Context())
	var collector sync.WaitGroup
	collector.Go(func() {
		for buffer := make([]byte, 1<<16); ctx.Err() == nil; runtime.GC() {
			runtime.Stack(buffer, true)
		}
	})
	defer collector.Wait()
	defer stop()

	var resident [2]int
	for half := range resident {
		var started atomic.Int64
		var workers sync.WaitGroup
		for range 8 {
			workers.Go(func() {
				for int(started.Add(1)) <= *rounds/2 {
					if err := round(ctx); err != nil {
						t.Error(err)
						return
					}
				}
			})
		}
		workers.Wait()
		resident[half] = residentBytes()
	}
	t.Logf("resident after %d and %d rounds: %d and %d MiB", *rounds/2, *rounds, resident[0]>>20, resident[1]>>20)
	if growth := resident[1] - resident[0]; growth > 2*hoarded+resident[0]/4 {
		t.Errorf("memory grew by %d MiB", growth>>20)
	}
}

// residentBytes is zero where the system does not tell.
func residentBytes() int {
	debug.FreeOSMemory()
	var size, resident int
	text, _ := os.ReadFile("/proc/self/statm")
	_, _ = fmt.Sscan(string(text), &size, &resident)
	return resident * os.Getpagesize()
}

func round(ctx context.Context) error {
	var out bytes.Buffer
	settings := opt.Default()
	settings.Level = 0
	m, err := goispc.Load(ctx, goispc.FromFile("testdata/kernels.ispc"), goispc.Options{Opt: &settings}, goispc.LoadOptions{Stdout: &out})
	if err != nil {
		return err
	}
	defer m.Close()
	number, err := goispc.Bind[numberArgs, goispc.Void](m, "number")
	if err != nil {
		return err
	}
	for range 20 {
		cells := make([]int32, 8*50)
		if _, err := number(ctx, numberArgs{cells, 8, 50}); err != nil {
			return err
		}
		for i, v := range cells {
			if int(v) != i {
				return fmt.Errorf("cell %d is %d", i, v)
			}
		}
	}
	if _, err := number(ctx, numberArgs{}); err == nil {
		return fmt.Errorf("no assertion failed; the output is %q", &out)
	}
	hoard, err := goispc.Bind[struct{ n int32 }, goispc.Void](m, "hoard")
	if err == nil {
		_, err = hoard(ctx, struct{ n int32 }{hoarded})
	}
	return err
}
