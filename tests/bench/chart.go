package main

import (
	"math"
	"os"

	timing "github.com/goispc/goispc/bench"
)

// noise is how far from 1 the ratio of two runs of the same code strays.
const noise = 0.02

// plot adds a kernel's last ratio, which is on its large input, to the chart.
func (b *bench) plot(name string, figures []float64) {
	ratio := figures[len(figures)-1]
	b.bars = append(b.bars, timing.Bar{Label: name, Row: timing.Row{Speedup: ratio, Noise: math.Abs(ratio-1) < noise}})
}

func (b *bench) writeChart(path string) error {
	peer := "plain Go"
	if b.ispc != nil {
		peer = "ispc"
	}
	chart := timing.Chart{Title: "Speed against " + peer + " on large inputs, " + b.target.Name, Bars: b.bars}
	return os.WriteFile(path, []byte(chart.SVG()), 0o666)
}
