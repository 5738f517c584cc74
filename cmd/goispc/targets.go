package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc/targets"
)

func setupTargets(*pflag.FlagSet) action { return listTargets }

func listTargets(_ context.Context, t *terminal, args []string) error {
	if len(args) > 0 {
		return errors.New(`"goispc targets" takes no arguments`)
	}
	w := tabwriter.NewWriter(t.out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(w, "TARGET\tARCH\tLANES\tRUNS HERE\tALIASES")
	host := targets.Host()
	for _, target := range targets.All() {
		runs := ""
		if target.Name == host.Name {
			runs = "default"
		} else if target.RunsOnHost() {
			runs = "yes"
		}
		fmt.Fprintf(w, "%s\t%s\t%d\t%s\t%s\n", target, target.Arch, target.Width, runs, strings.Join(target.Aliases(), " "))
	}
	return w.Flush()
}

func describeTargets(out io.Writer, list []*targets.Target) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, t := range list {
		fmt.Fprintf(w, "%s\n  triple\t%s\n  lanes\t%d\n  mask bits\t%d\n  register bits\t%d\n  tuned for\t%s\n  features\t%s\n",
			t, t.Triple(), t.Width, t.MaskBits, t.RegisterBits, t.TuneCPU, t.FeatureString())
	}
	return w.Flush()
}
