package bench

import (
	"math/rand/v2"
	"time"
)

const (
	// batchTime is short, so that most batches escape interruption.
	batchTime = 100 * time.Microsecond
	// maxBatch bounds a batch whose work is too short for the clock.
	maxBatch = 10_000
)

// A Contestant does its work some times over, and returns the time that counts.
type Contestant func(times int) (time.Duration, error)

// Timed returns a contestant all of whose time counts.
func Timed(work func(times int) error) Contestant {
	return func(times int) (time.Duration, error) {
		start := time.Now()
		err := work(times)
		return time.Since(start), err
	}
}

// A Sample is one batch of a contestant's work.
type Sample struct {
	Times   int
	Elapsed time.Duration
}

// Each returns the nanoseconds that the work took once.
func (s Sample) Each() float64 { return float64(max(s.Elapsed, 1)) / float64(s.Times) }

// A Race runs short batches of each contestant in shuffled order, so that a busy spell falls on all alike.
type Race struct {
	// It ends when it has had both its Duration and its Rounds.
	Duration time.Duration
	Rounds   int
	// Progress, if not nil, hears after each round what part of the race is over.
	Progress func(fraction float64)
}

// Run returns each contestant's samples, one for each round.
func (r Race) Run(field []Contestant) ([][]Sample, error) {
	samples, sizes := make([][]Sample, len(field)), make([]int, len(field))
	start := time.Now()
	for round, over := 1, 0.0; over < 1; round++ {
		for _, i := range rand.Perm(len(field)) {
			s, err := turn(field[i], &sizes[i])
			if err != nil {
				return nil, err
			}
			samples[i] = append(samples[i], s)
		}
		over = min(float64(round)/float64(r.Rounds), float64(time.Since(start)+1)/float64(r.Duration+1), 1)
		if r.Progress != nil {
			r.Progress(over)
		}
	}
	return samples, nil
}

// turn warms the caches and runs one batch, and makes the next larger if that was too short.
func turn(c Contestant, size *int) (s Sample, err error) {
	s.Times = max(*size, 1)
	if _, err = c(s.Times / 2); err != nil {
		return s, err
	}
	start := time.Now()
	s.Elapsed, err = c(s.Times)
	*size = max(*size, min(1+int(batchTime)*s.Times/int(time.Since(start)+1), maxBatch))
	return s, err
}
