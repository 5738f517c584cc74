package main

import (
	"fmt"
	"slices"

	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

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
		times, err := b.timeCases(k.TimedCases(sizes...), programs)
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

// timeCases returns the nanoseconds that a call takes in the first program, in Go, and in the other programs.
func (b *bench) timeCases(cases []*kernels.Case, programs []*jit.Program) ([]float64, error) {
	memory, err := newArena(cases)
	if err != nil {
		return nil, err
	}
	defer memory.Free()
	var field []kernels.Contestant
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
	best, err := kernels.Race(field, b.duration)
	for i := range best {
		best[i] /= float64(len(cases))
	}
	return best, err
}
