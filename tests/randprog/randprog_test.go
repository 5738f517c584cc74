package randprog

import (
	"strings"
	"testing"
)

func TestProgramsAreValidAndMostlyWellDefined(t *testing.T) {
	runs, abandoned := 0, map[undefined]int{}
	for seed := range uint64(600) {
		p := Generate(seed)
		if !p.valid() {
			t.Fatalf("seed %d is not valid:\n%s", seed, p.Source())
		}
		if again := Generate(seed); again.Source() != p.Source() {
			t.Fatalf("seed %d gives two programs", seed)
		}
		for _, in := range []Input{{Length: 5, Seed: seed}, {Length: 37, Seed: seed, Overlap: true}} {
			runs++
			if _, why := p.try(in, 8); why != "" {
				abandoned[why]++
			}
		}
	}
	sum := 0
	for _, n := range abandoned {
		sum += n
	}
	t.Log(abandoned)
	if sum > runs/25 {
		t.Errorf("%d of %d runs are undefined: %v", sum, runs, abandoned)
	}
}

func TestShrinkKeepsOnlyWhatFails(t *testing.T) {
	for seed, tried := uint64(0), 0; tried < 5; seed++ {
		p := Generate(seed)
		fails := func() bool { return strings.Contains(p.Source(), "continue;") }
		if !fails() || strings.Count(p.Source(), "\n") < 40 {
			continue
		}
		tried++
		p.Shrink(fails)
		if source := p.Source(); !fails() || strings.Count(source, "\n") > 16 {
			t.Errorf("seed %d shrinks to:\n%s", seed, source)
		}
	}
}
