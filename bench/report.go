package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"text/tabwriter"
	"unicode"
)

// A Report is the outcome of a comparison, with a row for each variant.
type Report struct {
	Entry string `json:"entry"`
	Rows  []Row  `json:"variants"`
}

// A Row is what became of one variant. One that fails, or has the code of another, has no times.
type Row struct {
	Target string `json:"target"`
	Toggle string `json:"toggle"`
	// Against is the index of the row that Speedup and Results refer to.
	Against int `json:"against"`
	// SameCodeAs is the index of an earlier row with identical code, if there is one.
	SameCodeAs *int   `json:"same_code_as,omitempty"`
	CodeSize   uint64 `json:"code_bytes"`

	Nanoseconds float64 `json:"ns_per_call,omitempty"` // the median
	Spread      float64 `json:"spread,omitempty"`      // half the distance between the quartiles, over the median
	Speedup     float64 `json:"speedup,omitempty"`
	Noise       bool    `json:"within_noise,omitempty"` // Speedup cannot be told from 1

	Results Verdict `json:"results"`
	Detail  string  `json:"detail,omitempty"`

	samples []Sample
}

// A Verdict says how a variant's results compare with those that it is held against.
type Verdict string

// The verdicts.
const (
	Same      Verdict = "same"
	Rounded   Verdict = "rounded" // floats differ, within the tolerance
	Differ    Verdict = "differ"
	Fails     Verdict = "fails"
	Unchecked Verdict = "unchecked"
)

// Formats returns the ways to print a report, by name.
func Formats() map[string]func(*Report) string {
	return map[string]func(*Report) string{
		"table": (*Report).Table, "json": (*Report).JSON, "go": (*Report).GoText, "svg": (*Report).SVG,
	}
}

// Table returns the report for a reader.
func (r *Report) Table() string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "TARGET\tVARIANT\t     TIME\tSPREAD\tSPEED-UP\t  BYTES\tRESULTS")
	for i, row := range r.Rows {
		figures, remark := "\t\t", string(row.Results)
		switch {
		case row.SameCodeAs != nil:
			remark = "same code as " + r.label(*row.SameCodeAs)
		case row.Against == i && row.Results == Same:
			remark = "-"
		case row.Detail != "":
			remark += ": " + firstLine(row.Detail)
		}
		if row.samples != nil {
			figures = fmt.Sprintf("%9s\t%6s\t%8s", FormatTime(row.Nanoseconds), fmt.Sprintf("±%.0f%%", 100*row.Spread), row.Ratio())
		}
		fmt.Fprintf(w, "%s\t%s\t%s\t%7d\t%s\n", row.Target, row.Toggle, figures, row.CodeSize, remark)
	}
	w.Flush()
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Noise }) {
		b.WriteString("~ marks a difference that is inside the noise.\n")
	}
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Against != 0 }) {
		b.WriteString("A toggle is held against the default of its target, and a default against the first.\n")
	}
	return b.String()
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(text, "\n")
	return line
}

// label names a row by what tells it from the others.
func (r *Report) label(i int) string {
	if slices.ContainsFunc(r.Rows, func(row Row) bool { return row.Target != r.Rows[i].Target }) {
		return r.Rows[i].Target + " " + r.Rows[i].Toggle
	}
	return r.Rows[i].Toggle
}

// Ratio spells the speed-up, with a tilde if it is inside the noise.
func (row Row) Ratio() string {
	text := fmt.Sprintf("%.2fx", row.Speedup)
	if row.Noise {
		return "~" + text
	}
	return text
}

// FormatTime spells nanoseconds with three digits and a unit.
func FormatTime(t float64) string {
	units := []string{"ns", "µs", "ms", "s"}
	for ; t >= 999.5 && len(units) > 1; units = units[1:] {
		t /= 1000
	}
	decimals := 2 - int(min(max(math.Log10(t*1.0005), 0), 2))
	return fmt.Sprintf("%.*f %s", decimals, t, units[0])
}

// JSON returns the report for a program.
func (r *Report) JSON() string {
	text, err := json.MarshalIndent(r, "", "  ")
	if err != nil {
		panic(err) // Every figure is finite.
	}
	return string(text) + "\n"
}

// GoText returns the report as "go test -bench" would, with the rounds of each timed variant in ten lines.
func (r *Report) GoText() string {
	var b strings.Builder
	fmt.Fprintf(&b, "goos: %s\ngoarch: %s\n", runtime.GOOS, runtime.GOARCH)
	entry := []rune(r.Entry)
	entry[0] = unicode.ToUpper(entry[0])
	for _, row := range r.Rows {
		for part := range min(leastRounds, len(row.samples)) {
			samples := row.samples[part*len(row.samples)/leastRounds : (part+1)*len(row.samples)/leastRounds]
			calls := 0
			for _, s := range samples {
				calls += s.Times
			}
			median, _ := summarize(samples)
			fmt.Fprintf(&b, "Benchmark%s/target=%s/opt=%s\t%d\t%.2f ns/op\t%d code-bytes\n",
				string(entry), row.Target, row.Toggle, calls, median, row.CodeSize)
		}
	}
	return b.String()
}

// SVG returns a chart of the timed variants.
func (r *Report) SVG() string {
	chart := Chart{Title: r.Entry + ": speed-up against the default"}
	for i, row := range r.Rows {
		if row.samples != nil {
			chart.Bars = append(chart.Bars, Bar{r.label(i), row})
		}
	}
	return chart.SVG()
}
