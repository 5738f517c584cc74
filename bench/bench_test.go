package bench

import (
	"encoding/xml"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
)

func samplesOf(times ...time.Duration) (samples []Sample) {
	for _, t := range slices.Repeat(times, 4) {
		samples = append(samples, Sample{10, 10 * t})
	}
	return samples
}

func TestSpeedup(t *testing.T) {
	for name, c := range map[string]struct {
		base, other []Sample
		ratio       float64
		noise       bool
	}{
		"faster":                 {samplesOf(200, 200, 200), samplesOf(100, 100, 100), 2, false},
		"a busy spell hits both": {samplesOf(100, 900, 300), samplesOf(125, 1125, 375), 0.8, false},
		"steady but slight":      {samplesOf(101, 101, 101), samplesOf(100, 100, 100), 1.01, true},
		"large but unsteady":     {samplesOf(50, 150, 300), samplesOf(100, 100, 100), 1.5, true},
	} {
		if ratio, noise := speedup(c.base, c.other); math.Abs(ratio-c.ratio) > 1e-9 || noise != c.noise {
			t.Errorf("%s: got %v, %v; want %v, %v", name, ratio, noise, c.ratio, c.noise)
		}
	}
}

func TestSummarize(t *testing.T) {
	if median, spread := summarize(samplesOf(90, 100, 110, 80, 5000)); median != 100 || spread != 0.1 {
		t.Errorf("got %v ± %v, want 100 ± 0.1", median, spread)
	}
}

func TestRaceGivesEachItsRounds(t *testing.T) {
	costing := func(each time.Duration) Contestant {
		return func(times int) (time.Duration, error) { return each * time.Duration(times), nil }
	}
	var progress []float64
	samples, err := Race{Rounds: 4, Progress: func(f float64) { progress = append(progress, f) }}.Run([]Contestant{costing(3), costing(5)})
	if err != nil || !slices.Equal(progress, []float64{0.25, 0.5, 0.75, 1}) {
		t.Fatal(progress, err)
	}
	for i, want := range []float64{3, 5} {
		if len(samples[i]) != 4 || slices.ContainsFunc(samples[i], func(s Sample) bool { return s.Each() != want }) {
			t.Errorf("contestant %d has %v, want four of %v each", i, samples[i], want)
		}
	}
}

func TestFormatTime(t *testing.T) {
	for ns, want := range map[float64]string{0.5: "0.50 ns", 9.999: "10.0 ns", 999.4: "999 ns", 999.6: "1.00 µs", 12_345_678: "12.3 ms", 2e12: "2000 s"} {
		if got := FormatTime(ns); got != want {
			t.Errorf("%v is %q, want %q", ns, got, want)
		}
	}
}

func TestChartKeepsTextAsText(t *testing.T) {
	const label = `<a href="x">&`
	svg := Chart{label, []Bar{{label, Row{Speedup: 0.1}}, {"fast", Row{Speedup: 3}}}}.SVG()
	var texts []string
	for decoder := xml.NewDecoder(strings.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			t.Fatal(err)
		}
		if text, ok := token.(xml.CharData); ok {
			texts = append(texts, string(text))
		}
	}
	for _, want := range []string{label, "1/16", "4", "0.10x", "3.00x"} {
		if !slices.Contains(texts, want) {
			t.Errorf("the chart lacks %q:\n%s", want, svg)
		}
	}
}
