// Bench times the kernels of package kernels, beside their plain Go loops and, if it is given one, beside
// an ispc. It checks each build's results first. A ratio above 1 means that goispc is the faster.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"

	timing "github.com/goispc/goispc/bench"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

// A bench is the settings of one run.
type bench struct {
	target   *targets.Target
	opt      opt.Opt
	ispc     harness.Compiler // nil if there is none
	duration time.Duration
	bars     []timing.Bar
}

func main() {
	log.SetFlags(0)
	b := bench{opt: opt.Default()}
	target := flag.String("target", "host", "the target")
	ispc := flag.String("ispc", "", "an ispc to compare with")
	only := flag.String("only", "", "a regular expression for the GROUP/KERNEL names to run")
	chart := flag.String("chart", "", "an SVG file to draw the ratios in")
	command := flag.String("compile", "", "a goispc command, whose time to compile is measured in place of the code's")
	flag.Func("opt", "a switch for goispc; may be repeated", b.opt.Set)
	flag.DurationVar(&b.duration, "time", 100*time.Millisecond, "the time to spend on each kernel's small sizes, and on its large one")
	flag.Parse()

	wanted, err := regexp.Compile(*only)
	if err != nil {
		log.Fatal(err)
	}
	if b.target, err = targets.Lookup(*target); err != nil {
		log.Fatal(err)
	}
	list := slices.DeleteFunc(kernels.All(), func(k kernels.Kernel) bool { return !wanted.MatchString(k.Path()) })
	if *command != "" {
		if err := b.compileTimes(list, slices.DeleteFunc([]string{*command, *ispc}, func(c string) bool { return c == "" })...); err != nil {
			log.Fatal(err)
		}
		return
	}
	if !b.target.RunsOnHost() {
		log.Fatalf("this machine cannot run %s", b.target.Name)
	}
	if *ispc != "" {
		b.ispc = harness.Ispc(*ispc)
	}
	if !b.run(list) {
		log.Fatal("some kernels failed")
	}
	if *chart != "" {
		if err := b.writeChart(*chart); err != nil {
			log.Fatal(err)
		}
	}
}

// run prints a row for each kernel and the geometric means of each group, and reports whether all went well.
func (b *bench) run(list []kernels.Kernel) (ok bool) {
	ratios := []string{"vs Go"}
	if b.ispc != nil {
		ratios = append(ratios, "vs ispc")
	}
	printRow(b.target.Name, slices.Concat([]string{"small ns"}, ratios, []string{"large ns"}, ratios))
	ok = true
	groups := map[string][][]float64{}
	for _, k := range list {
		figures, err := b.measure(k)
		if err != nil {
			log.Printf("%s: %v", k.Name, err)
			ok = false
			continue
		}
		printRow(k.Group+"/"+k.Name, formatted(figures))
		b.plot(k.Name, figures)
		groups[k.Group] = append(groups[k.Group], figures)
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		printRow("geomean of "+name, formatted(geometricMeans(groups[name])))
	}
	return ok
}

func printRow(name string, cells []string) {
	var row strings.Builder
	for _, cell := range cells {
		fmt.Fprintf(&row, "%11s", cell)
	}
	fmt.Printf("%-30s%s\n", name, &row)
}

// formatted spells a row, each half of which is a time followed by ratios.
func formatted(figures []float64) (cells []string) {
	for i, x := range figures {
		format := "%.2fx"
		if i%(len(figures)/2) == 0 {
			format = "%.1f"
		}
		cells = append(cells, fmt.Sprintf(format, x))
	}
	return cells
}

func geometricMeans(rows [][]float64) []float64 {
	means := slices.Repeat([]float64{1}, len(rows[0]))
	for _, row := range rows {
		for i, x := range row {
			means[i] *= math.Pow(x, 1/float64(len(rows)))
		}
	}
	return means
}
