package kernels

import (
	"cmp"
	"slices"
	"time"

	timing "github.com/goispc/goispc/bench"
)

const (
	leastRounds = 5
	// A branch predictor learns tens of thousands of outcomes, so a kernel that branches gets this many elements.
	unlearnable = 60_000
)

// A Contestant makes all of a set of calls, some times over.
type Contestant func(times int) error

// TimedCases returns the calls of the given sizes that a benchmark makes in rotation.
func (k Kernel) TimedCases(sizes ...int) (cases []*Case) {
	for seed, elements := uint64(0), 0; seed == 0 || k.Branches && elements < unlearnable && seed < 64; seed++ {
		for _, n := range sizes {
			cases = append(cases, k.Case(n, seed))
			elements += n
		}
	}
	return cases
}

// Race returns each contestant's least time for a turn, in nanoseconds.
func Race(field []Contestant, duration time.Duration) (best []float64, err error) {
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
