package search

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

func ExampleNearest() {
	fmt.Printf("%+v\n", Nearest([]float32{1, 1}, []float32{9, 9, 1, 3, -4, 0}))
	// Output: {Index:1 Distance:4}
}

func nearestInGo(query, vectors []float32) Match {
	best := Match{-1, float32(math.Inf(1))}
	for v := 0; len(query) > 0 && (v+1)*len(query) <= len(vectors); v++ {
		var sum float32
		for i, x := range vectors[v*len(query):][:len(query)] {
			sum += (query[i] - x) * (query[i] - x)
		}
		if sum < best.Distance {
			best = Match{int32(v), sum}
		}
	}
	return best
}

// numbers returns small integers, whose sums are exact in any order.
func numbers(n int) []float32 {
	r, s := rand.New(rand.NewPCG(1, uint64(n))), make([]float32, n)
	for i := range s {
		s[i] = float32(r.IntN(100))
	}
	return s
}

func TestNearest(t *testing.T) {
	for dimensions := range 100 {
		query, vectors := numbers(dimensions), numbers(1000)
		if got, want := Nearest(query, vectors), nearestInGo(query, vectors); got != want {
			t.Errorf("in %d dimensions: got %v, want %v", dimensions, got, want)
		}
	}
}

func BenchmarkNearest(b *testing.B) {
	query, vectors := numbers(384), numbers(384*500)
	for name, search := range map[string]func(query, vectors []float32) Match{KernelISA(): Nearest, "loop": nearestInGo} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				search(query, vectors)
			}
		})
	}
}
