package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

const (
	batchTime   = 100 * time.Microsecond
	leastRounds = 5
	// A branch predictor learns tens of thousands of outcomes, so a kernel that branches gets this many elements.
	unlearnable = 60_000
)

// A contestant makes all of a set of calls, some times over.
type contestant func(times int) error

// measure returns, for the small sizes and then for the large one, goispc's time for a call and the others' over it.
func (b *bench) measure(k kernels.Kernel) (figures []float64, err error) {
	ours, err := b.load(k, harness.Compile, b.opt)
	if err != nil {
		return nil, err
	}
	defer ours.Close()
	programs := []*jit.Program{ours}
	if b.ispc != nil {
		theirs, err := b.load(k, b.ispc, opt.Default())
		if err != nil {
			return nil, fmt.Errorf("ispc: %w", err)
		}
		defer theirs.Close()
		programs = append(programs, theirs)
	}
	for _, sizes := range [][]int{k.Small, {k.Large}} {
		times, err := b.timeCases(casesFor(k, sizes), programs)
		if err != nil {
			return nil, err
		}
		figures = append(figures, times[0])
		for _, other := range times[1:] {
			figures = append(figures, other/times[0])
		}
	}
	return figures, nil
}

func casesFor(k kernels.Kernel, sizes []int) (cases []*kernels.Case) {
	for seed, elements := uint64(0), 0; seed == 0 || k.Branches && elements < unlearnable && seed < 64; seed++ {
		for _, n := range sizes {
			cases = append(cases, k.Case(n, seed))
			elements += n
		}
	}
	return cases
}

// timeCases returns the nanoseconds that a call takes in the first program, in Go, and in the other programs.
func (b *bench) timeCases(cases []*kernels.Case, programs []*jit.Program) ([]float64, error) {
	memory, err := newArena(cases)
	if err != nil {
		return nil, err
	}
	defer memory.Free()
	var field []contestant
	for _, p := range programs {
		field = append(field, memory.calls(p))
	}
	field = slices.Insert(field, 1, func(times int) error {
		for range times {
			for _, c := range cases {
				c.Reference()
			}
		}
		return nil
	})
	best, err := race(field, b.duration)
	for i := range best {
		best[i] /= float64(len(cases))
	}
	return best, err
}

// race runs short batches of each contestant in shuffled order, so that a busy spell falls on all alike,
// and returns each one's least time for a turn, in nanoseconds.
func race(field []contestant, duration time.Duration) ([]float64, error) {
	best := slices.Repeat([]float64{float64(time.Hour)}, len(field))
	for round, end := 0, time.Now().Add(duration); round < leastRounds || time.Now().Before(end); round++ {
		for _, i := range rand.Perm(len(field)) {
			times := 1 + int(float64(batchTime)/best[i])
			if err := field[i](times / 2); err != nil { // This warms the caches.
				return nil, err
			}
			start := time.Now()
			if err := field[i](times); err != nil {
				return nil, err
			}
			best[i] = min(best[i], float64(time.Since(start))/float64(times))
		}
	}
	return best, nil
}
