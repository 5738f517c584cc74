// Figures runs bin/goispc bench on each case of package switches, and rewrites the table and
// the chart of docs/optimizations.md. It runs from the root of the repository, as "make figures".
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"regexp"
	"strings"

	"github.com/goispc/goispc/bench"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/switches"
)

const (
	page  = "docs/optimizations.md"
	chart = "docs/optimizations.svg"
)

func main() {
	log.SetFlags(0)
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	var table strings.Builder
	table.WriteString("| Switch | Kernel | Target | With the switch | Default | Toggled | Speed-up | Bytes |\n")
	table.WriteString("| --- | --- | --- | --- | ---: | ---: | ---: | ---: |\n")
	picture := bench.Chart{Title: "Speed with each switch, against the default, on its own kernel"}
	for _, c := range switches.Cases() {
		rows, err := measure(c)
		if err != nil {
			return fmt.Errorf("%s: %w", c.Toggle, err)
		}
		figures := "| | | "
		if rows != nil {
			figures = fmt.Sprintf("%s | %s | %s | %d → %d ", bench.FormatTime(rows[0].Nanoseconds), bench.FormatTime(rows[1].Nanoseconds),
				rows[1].Ratio(), rows[0].CodeSize, rows[1].CodeSize)
			picture.Bars = append(picture.Bars, bench.Bar{Label: c.Toggle, Row: rows[1]})
		}
		log.Println(c.Toggle, "|", figures)
		isa, _, _ := strings.Cut(c.Target, "-")
		fmt.Fprintf(&table, "| `%s` | [%s](../%s) | %s | %s | %s|\n", c.Toggle, c.Kernel, c.Path(), isa, c.Story, figures)
	}
	if err := os.WriteFile(chart, []byte(picture.SVG()), 0o666); err != nil {
		return err
	}
	return rewritePage(table.String())
}

// measure returns the rows of the default and of the switch, or nil if they cannot run here.
func measure(c switches.Case) ([]bench.Row, error) {
	toggle, err := opt.Toggle(c.Toggle)
	if err != nil || toggle.Effect == opt.NoRun {
		return nil, err
	}
	if target, err := targets.Lookup(c.Target); err != nil || !target.RunsOnHost() {
		return nil, err
	}
	_, words, err := c.Read(".")
	if err != nil {
		return nil, err
	}
	args := []string{"bench", c.Path(), "--target", c.Target, "--toggle", c.Toggle, "--time=400ms", "--format=json", "--wno-perf", "--"}
	command := exec.CommandContext(context.Background(), "bin/goispc", append(args, words...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, err
	}
	var report bench.Report
	if err := json.Unmarshal(output, &report); err != nil {
		return nil, err
	}
	if row := report.Rows[1]; row.SameCodeAs != nil || row.Results != bench.Same && row.Results != bench.Rounded {
		return nil, fmt.Errorf("the switch changes nothing, or the results:\n%s", output)
	}
	return report.Rows, nil
}

func rewritePage(table string) error {
	text, err := os.ReadFile(page)
	if err != nil {
		return err
	}
	version, err := exec.CommandContext(context.Background(), "bin/goispc", "--version").Output()
	if err != nil {
		return err
	}
	processor := "an unnamed processor"
	info, _ := os.ReadFile("/proc/cpuinfo") // Other systems have none.
	if m := regexp.MustCompile(`cpu family\s*: (\d+)\nmodel\s*: (\d+)\nmodel name\s*: (.*)`).FindSubmatch(info); m != nil {
		processor = fmt.Sprintf("%s (family %s, model %s)", m[3], m[1], m[2])
	}
	figures := fmt.Sprintf("<!-- figures -->\nMeasured on %s, with %s.\n\n%s", processor, regexp.MustCompile(`LLVM [\d.]+`).Find(version), table)
	return os.WriteFile(page, regexp.MustCompile(`<!-- figures -->\n(Measured .*\n\n)?(\|.*\n)*`).ReplaceAllLiteral(text, []byte(figures)), 0o666)
}
