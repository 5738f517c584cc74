package bench

import (
	"fmt"
	"html"
	"math"
	"strings"
)

// A Chart shows speed-ups as bars that start at 1 on a logarithmic scale, so that
// twice as slow is as long as twice as fast.
type Chart struct {
	Title string
	Bars  []Bar
}

// A Bar is a timed row under a name.
type Bar struct {
	Label string
	Row
}

// The measures of a chart, in pixels.
const (
	rowHeight   = 22
	headHeight  = 44
	footHeight  = 52
	letterWidth = 7
	figureWidth = 56 // the room for the figure at the end of a bar
	plotWidth   = 440
)

// SVG draws the chart.
func (c Chart) SVG() string {
	least, most, letters := -1.0, 1.0, 0 // The ends of the scale are powers of two.
	for _, bar := range c.Bars {
		least, most = min(least, math.Floor(math.Log2(bar.Speedup))), max(most, math.Ceil(math.Log2(bar.Speedup)))
		letters = max(letters, len(bar.Label))
	}
	left, bottom := (letters+2)*letterWidth, headHeight+len(c.Bars)*rowHeight
	x := func(power float64) float64 { return float64(left+figureWidth) + plotWidth*(power-least)/(most-least) }

	d := &drawing{}
	fmt.Fprintf(d, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" font-family="sans-serif" font-size="12" fill="#1f2328">`+"\n",
		max(left+plotWidth+2*figureWidth, len(c.Title)*8), bottom+footHeight)
	fmt.Fprintf(d, `<rect width="100%%" height="100%%" fill="white"/>`+"\n"+`<text x="12" y="24" font-size="14" font-weight="bold">%s</text>`+"\n",
		html.EscapeString(c.Title))
	for power := least; power <= most; power++ {
		d.rect(x(power), x(power)+1, headHeight-4, bottom+4, "#d8dee4")
		d.text(x(power), bottom+18, "middle", tick(power))
	}
	d.text(x((least+most)/2), bottom+40, "middle", "slower to the left of 1, faster to the right; grey is inside the noise")
	for i, bar := range c.Bars {
		top, end := headHeight+i*rowHeight, x(math.Log2(bar.Speedup))
		d.text(float64(left), top+15, "end", bar.Label)
		d.rect(min(end, x(0)), max(end, x(0)+1), top+3, top+rowHeight-3, bar.colour())
		if bar.Speedup < 1 {
			d.text(end-5, top+15, "end", bar.Ratio())
		} else {
			d.text(end+5, top+15, "start", bar.Ratio())
		}
	}
	return d.String() + "</svg>\n"
}

func tick(power float64) string {
	if power < 0 {
		return fmt.Sprintf("1/%.0f", math.Exp2(-power))
	}
	return fmt.Sprintf("%.0f", math.Exp2(power))
}

func (b Bar) colour() string {
	switch {
	case b.Noise:
		return "#8c959f"
	case b.Speedup < 1:
		return "#d9730d"
	}
	return "#1f6feb"
}

type drawing struct{ strings.Builder }

func (d *drawing) rect(left, right float64, top, bottom int, colour string) {
	fmt.Fprintf(d, `<rect x="%.1f" y="%d" width="%.1f" height="%d" fill="%s"/>`+"\n", left, top, right-left, bottom-top, colour)
}

func (d *drawing) text(x float64, y int, anchor, text string) {
	fmt.Fprintf(d, `<text x="%.1f" y="%d" text-anchor="%s">%s</text>`+"\n", x, y, anchor, html.EscapeString(text))
}
