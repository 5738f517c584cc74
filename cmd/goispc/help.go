package main

import (
	"fmt"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc/opt"
)

func helpText(c command, flags *pflag.FlagSet) string {
	var b strings.Builder
	w := tabwriter.NewWriter(&b, 0, 0, 2, ' ', 0)
	fmt.Fprintf(w, "usage: %s\n", strings.Join(strings.Fields("goispc "+c.name+" "+c.usage), " "))
	if c.name == "" {
		fmt.Fprint(w, "       goispc COMMAND [--help] ...\n\nCommands:\n")
		for _, sub := range commands() {
			fmt.Fprintf(w, "  %s\t%s\n", sub.name, sub.summary)
		}
	} else {
		fmt.Fprintf(w, "\n%s%s.\n", strings.ToUpper(c.summary[:1]), c.summary[1:])
	}
	fmt.Fprint(w, "\nFlags:\n")
	flags.VisitAll(func(f *pflag.Flag) {
		spelling, usage := describeFlag(f)
		fmt.Fprintf(w, "  %s\t%s\n", spelling, usage)
	})
	if c.name == "" {
		fmt.Fprint(w, "  @FILE\tread more arguments from this file\n\nSwitches for --opt:\n")
		for _, s := range opt.Switches() {
			fmt.Fprintf(w, "  %s\t%s\n", s.Name, s.Help)
		}
	}
	w.Flush()
	return b.String()
}

// describeFlag returns how a flag is written, and what it does.
func describeFlag(f *pflag.Flag) (spelling, usage string) {
	value, usage := pflag.UnquoteUsage(f)
	value = strings.ToUpper(value)
	spelling = "--" + f.Name
	switch {
	case slices.Contains(oneDashFlags, f.Name):
		return strings.TrimSpace("-" + f.Name + " " + value), usage
	case value != "" && f.NoOptDefVal != "":
		spelling += "[=" + value + "]"
	case value != "":
		spelling += "=" + value
	}
	if f.Shorthand != "" {
		spelling = "-" + f.Shorthand + ", " + spelling
	}
	return spelling, usage
}
