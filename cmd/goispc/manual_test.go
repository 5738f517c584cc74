package main

import (
	"flag"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

var update = flag.Bool("update", false, "rewrite the tables of the manual")

// TestManualTables checks each table that follows a comment such as <!-- flags --> against its source.
func TestManualTables(t *testing.T) {
	const page = "../../docs/command-line.md"
	data, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	text := string(data)
	for name, rows := range map[string][][]string{
		"flags": flagRows(), "switches": switchRows(), "refused": refusalRows(), "targets": targetRows(),
	} {
		place := regexp.MustCompile("<!-- " + name + ` -->\n(\|.*\n)*`)
		if !place.MatchString(text) {
			t.Errorf("%s has no table of %s", page, name)
		}
		text = place.ReplaceAllLiteralString(text, "<!-- "+name+" -->\n"+markdown(rows))
	}
	if *update {
		if err := os.WriteFile(page, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	} else if text != string(data) {
		t.Errorf("%s is out of date; run: go test ./cmd/goispc -run ManualTables -update", page)
	}
}

func markdown(rows [][]string) string {
	var b strings.Builder
	for i, row := range rows {
		fmt.Fprintf(&b, "| %s |\n", strings.Join(row, " | "))
		if i == 0 {
			fmt.Fprintf(&b, "|%s\n", strings.Repeat(" --- |", len(row)))
		}
	}
	return b.String()
}

func code(words ...string) string {
	if len(words) == 0 {
		return ""
	}
	return "`" + strings.Join(words, "` `") + "`"
}

func flagRows() [][]string {
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	flags.SortFlags = false
	setupCompile(flags)
	rows := [][]string{{"Flag", "Meaning"}}
	flags.VisitAll(func(f *pflag.Flag) {
		spelling, usage := describeFlag(f)
		rows = append(rows, []string{code(strings.Split(spelling, ", ")...), usage})
	})
	return rows
}

func switchRows() [][]string {
	rows := [][]string{{"Switch", "Meaning", "Results"}}
	for _, s := range opt.Switches() {
		rows = append(rows, []string{code(s.Name), strings.ReplaceAll(s.Help, "__pseudo_*", "`__pseudo_*`"), s.Effect.String()})
	}
	return rows
}

func refusalRows() [][]string {
	rows := [][]string{{"Flags", "Why"}}
	for _, r := range refusals {
		rows = append(rows, []string{code(strings.Fields(r.flags)...), r.reason})
	}
	return rows
}

func targetRows() [][]string {
	rows := [][]string{{"Targets, the usual one first", "Aliases", "Suffix"}}
	for isa := targets.SSE2; isa <= targets.GFX1201; isa++ {
		var names, aliases []string
		for _, t := range targets.All() {
			if t.ISA == isa {
				names, aliases = append(names, t.Name), append(aliases, t.Aliases()...)
			}
		}
		suffix := ""
		if isa.Arch() == targets.X86 {
			suffix = code("_" + isa.Suffix())
		}
		rows = append(rows, []string{code(names...), code(aliases...), suffix})
	}
	return rows
}
