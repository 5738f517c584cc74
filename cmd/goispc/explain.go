package main

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/passes"
)

// inspectionFlags ask for the optimizer's counters, and for the IR between its passes.
type inspectionFlags struct{ goispc.Inspection }

func (f *inspectionFlags) add(flags *pflag.FlagSet) {
	flags.BoolVar(&f.Explain, "stats", false, "print the counters of each pass")
	flags.Func("print-after", "print each function that these `passes`, or all, have changed", func(list string) error {
		if list == "all" {
			f.PrintAfter = passes.Names()
		} else {
			f.PrintAfter = append(f.PrintAfter, strings.Split(list, ",")...)
		}
		return nil
	})
}

func (f *inspectionFlags) wanted() bool { return f.Explain || f.PrintAfter != nil }

func (f *inspectionFlags) print(out io.Writer, artifacts []*goispc.Artifact) error {
	var b strings.Builder
	for _, a := range artifacts {
		for _, s := range a.Snapshots {
			fmt.Fprintf(&b, "// after %s, for %s\n%s\n", s.Pass, a.Target, s.IR)
		}
		if f.PrintAfter != nil && a.Snapshots == nil {
			fmt.Fprintf(&b, "// nothing is changed by %s, for %s\n", strings.Join(f.PrintAfter, ", "), a.Target)
		}
		if f.Explain && a.Report != nil {
			fmt.Fprintf(&b, "Counters for %s:\n", a.Target)
			printCounters(&b, a.Report.Counters)
		}
	}
	_, err := io.WriteString(out, b.String())
	return err
}

func printCounters(b *strings.Builder, counters map[passes.Counter]int) {
	order := passes.Names()
	w := tabwriter.NewWriter(b, 0, 0, 2, ' ', 0)
	for _, c := range slices.SortedFunc(maps.Keys(counters), func(x, y passes.Counter) int {
		return cmp.Or(slices.Index(order, x.Pass)-slices.Index(order, y.Pass), strings.Compare(x.Name, y.Name))
	}) {
		fmt.Fprintf(w, "  %s\t%s\t%5d\n", c.Pass, c.Name, counters[c])
	}
	w.Flush()
}

// An explainCommand holds the flags of goispc explain.
type explainCommand struct {
	inspection inspectionFlags
	compiler   *compilerFlags
}

func setupExplain(flags *pflag.FlagSet) action {
	c := &explainCommand{}
	c.inspection.add(flags)
	c.compiler = addCompilerFlags(flags)
	return c.run
}

func (c *explainCommand) run(ctx context.Context, t *terminal, args []string) error {
	file, err := onlySource(args)
	if err != nil {
		return err
	}
	options, err := c.compiler.options()
	if err != nil {
		return err
	}
	options.Output, options.Inspection = goispc.IR, c.inspection.Inspection
	options.Explain = true
	result, err := t.compile(ctx, file, options)
	if err != nil {
		return err
	}
	var listings []string
	for _, a := range result.Artifacts {
		listings = append(listings, annotatedFiles(a, wantsColour(t.out))...)
	}
	if _, err := io.WriteString(t.out, strings.Join(listings, "\n")); err != nil {
		return err
	}
	return c.inspection.print(t.out, result.Artifacts)
}

// annotatedFiles lists the main file, and those of its includes that have remarks.
func annotatedFiles(a *goispc.Artifact, colour bool) (listings []string) {
	byFile := map[*source.File][]source.Annotation{}
	for _, annotation := range a.Report.Annotations() {
		f := a.Files.File(annotation.Pos)
		byFile[f] = append(byFile[f], annotation)
	}
	for i, f := range a.Files.All() {
		if i == 0 || byFile[f] != nil && !f.Library {
			listings = append(listings, fmt.Sprintf("%s, for %s:\n%s", f.Name, a.Target, f.Listing(byFile[f], colour)))
		}
	}
	return listings
}
