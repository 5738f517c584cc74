package main

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	timing "github.com/goispc/goispc/bench"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

const (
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

// race returns each contestant's least time for a turn, in nanoseconds.
func race(field []contestant, duration time.Duration) (best []float64, err error) {
	var timed []timing.Contestant
	for _, c := range field {
		timed = append(timed, timing.Timed(c))
	}
	samples, err := timing.Race{Duration: duration, Rounds: leastRounds}.Run(timed)
	for _, own := range samples {
		best = append(best, slices.MinFunc(own, func(a, b timing.Sample) int { return cmp.Compare(a.Each(), b.Each()) }).Each())
	}
	return best, err
}
