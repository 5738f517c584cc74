// Command speed prints the figures of generated packages.
package main

import (
	"flag"
	"fmt"
	"log"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/kernels"

	"user/checked"
	"user/extra"
	"user/unchecked"
)

var duration = flag.Duration("time", 200*time.Millisecond, "how long to time each kernel at each size; 0 only checks the answers")

func main() {
	flag.Parse()
	fmt.Println("instruction set:", checked.KernelISA())
	if checkAnswers(); *duration == 0 {
		return
	}
	againstLoops()
	calls()
	againstIntrinsics()
	collection()
}

// race returns the nanoseconds of one call from each list.
func race(lists ...[]func()) []float64 {
	var field []kernels.Contestant
	for _, list := range lists {
		field = append(field, func(times int) error {
			for range times {
				for _, f := range list {
					f()
				}
			}
			return nil
		})
	}
	best, err := kernels.Race(field, *duration)
	if err != nil {
		log.Fatal(err)
	}
	for i, list := range lists {
		best[i] /= float64(len(list))
	}
	return best
}

func bind(table map[string]func([]call.Arg) func(), k kernels.Kernel, cases []*kernels.Case) (calls []func()) {
	for _, c := range cases {
		calls = append(calls, table[key(k)](c.Args))
	}
	return calls
}

// generated returns the kernels that the packages hold.
func generated() []kernels.Kernel {
	return slices.DeleteFunc(kernels.Core(), func(k kernels.Kernel) bool { return checked.Bindings[key(k)] == nil })
}

func key(k kernels.Kernel) string { return strings.ReplaceAll(k.Name, "_", "") }

func checkAnswers() {
	for _, k := range generated() {
		for i, n := range append(k.CheckedSizes(), min(k.Large, 30_000)) {
			for _, table := range []map[string]func([]call.Arg) func(){checked.Bindings, unchecked.Bindings} {
				c := k.Case(n, uint64(i))
				if err := c.Check(func() error { table[key(k)](c.Args)(); return nil }); err != nil {
					log.Fatalf("%s of size %d: %v", k.Name, n, err)
				}
			}
		}
	}
	fmt.Println(len(generated()), "kernels give the right answers, with and without checks")
}

func againstLoops() {
	fmt.Printf("\n%-18s %10s %8s %8s | %10s %8s %8s\n", "", "ns at 16", "vs Go", "checks", "ns, large", "vs Go", "checks")
	var speedups, costs, leastSmall, count = 0.0, 0.0, math.Inf(1), 0.0
	for _, k := range generated() {
		var row [2][]float64
		for i, n := range []int{16, k.Large} {
			cases := k.TimedCases(n)
			var loops []func()
			for _, c := range cases {
				loops = append(loops, c.Reference)
			}
			t := race(bind(checked.Bindings, k, cases), loops, bind(unchecked.Bindings, k, cases))
			row[i] = []float64{t[0], t[1] / t[0], t[0] / t[2]}
		}
		small, large := row[0], row[1]
		fmt.Printf("%-18s %10.1f %7.2fx %+7.1f%% | %10.0f %7.2fx %+7.1f%%\n", k.Name, small[0], small[1], 100*small[2]-100, large[0], large[1], 100*large[2]-100)
		speedups, costs, leastSmall, count = speedups+math.Log(large[1]), costs+math.Log(large[2]), min(leastSmall, small[1]), count+1
	}
	fmt.Printf("\ngeomean on large inputs: %.2fx plain Go; bounds checks cost %+.1f%%\n", math.Exp(speedups/count), 100*math.Exp(costs/count)-100)
	fmt.Printf("least at 16 elements: %.2fx plain Go\n", leastSmall)
}

//go:noinline
func next(x int32) int32 { return x + 1 }

func calls() {
	const times = 100
	x, y := make([]float32, 16), make([]float32, 16)
	report := func(what string, f func()) {
		fmt.Printf("%-40s %6.2f ns, %v allocations\n", what, race([]func(){f})[0]/times, testing.AllocsPerRun(10, f)/times)
	}
	repeated := func(f func(int32) int32) func() {
		return func() {
			for range times {
				f(1)
			}
		}
	}
	report("a Go function that adds 1", repeated(next))
	report("a short call that adds 1", repeated(extra.ShortCall))
	report("a call in system-call state", repeated(extra.LongCall))
	report("a call on a stack of its own", repeated(extra.CoroutineCall))
	report("a short call that adds 16 floats", func() {
		for range times {
			extra.Add(x, y)
		}
	})
	fmt.Println()
}

var sink float32

func againstIntrinsics() {
	dot, saxpy, ok := intrinsics(checked.KernelISA())
	if !ok {
		fmt.Println("there is no simd/archsimd version for this instruction set")
		return
	}
	for _, n := range []int{16, 100, 3001, 100_000} {
		x, y := slices.Repeat([]float32{0.5}, n), slices.Repeat([]float32{0.25}, n)
		t := race(
			[]func(){func() { sink = checked.Dot(x, y, int32(n)) }}, []func(){func() { sink = dot(x, y) }},
			[]func(){func() { checked.Saxpy(0, x, y, int32(n)) }}, []func(){func() { saxpy(0, x, y) }})
		fmt.Printf("%6d elements: dot %8.1f ns, %.2fx archsimd; saxpy %8.1f ns, %.2fx archsimd\n", n, t[0], t[1]/t[0], t[2], t[3]/t[2])
	}
}

func collection() {
	const trial = 1 << 22
	start := time.Now()
	extra.Grind(trial)
	steps, done := int64(trial*time.Second/time.Since(start)), make(chan time.Duration, 1)
	go func() {
		start := time.Now()
		extra.Grind(steps)
		done <- time.Since(start)
	}()
	var slowest time.Duration
	cycles := 0
	for ; len(done) == 0; cycles++ {
		time.Sleep(5 * time.Millisecond)
		start := time.Now()
		runtime.GC()
		slowest = max(slowest, time.Since(start))
	}
	fmt.Printf("\nthe slowest of %d runtime.GC() calls during a kernel of %v: %v\n", cycles, (<-done).Round(time.Millisecond), slowest.Round(time.Microsecond))
}
