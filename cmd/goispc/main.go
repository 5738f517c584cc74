package main

import (
	"context"
	"errors"
	"io"
	"os"
	"runtime/debug"
	"slices"

	"github.com/spf13/pflag"
)

// A command is a subcommand. Without one, goispc compiles.
type command struct {
	name    string
	usage   string // what follows the name
	summary string
	// setup registers the command's flags, and returns what runs once they are parsed.
	setup func(*pflag.FlagSet) action
}

// An action does a command's work. Its arguments are what is left after the flags.
type action func(ctx context.Context, t *terminal, args []string) error

// commands returns the subcommands, in the order of the help text.
func commands() []command {
	return []command{
		{"run", "[flags] FILE.ispc|FILE.o... [-- ARG...]", "link sources and objects in this process, and call a function", setupRun},
		{"bench", "[flags] FILE.ispc|FILE.o... [-- ARG...]", "time a function with optimizations on and off, or on several targets", setupBench},
		{"explain", "[flags] FILE.ispc", "list a source with what the optimizer made of each line", setupExplain},
		{"gen", "[flags] FILE.ispc...", "make a Go package that calls the exports, without cgo", setupGen},
		{"targets", "", "list the targets, and mark those that this machine runs", setupTargets},
	}
}

func main() {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(300) // Most of what a compilation allocates lives until it ends.
	}
	t := &terminal{in: os.Stdin, out: os.Stdout, err: os.Stderr, colour: wantsColour(os.Stderr)}
	if err := run(context.Background(), t, os.Args[1:]); err != nil {
		t.fail(err)
		os.Exit(1)
	}
}

func run(ctx context.Context, t *terminal, args []string) error {
	c := command{usage: "[flags] FILE.ispc -o FILE.o [-h FILE.h]", setup: setupCompile}
	if len(args) > 0 && args[0] == "help" {
		args = append(slices.Clone(args[1:]), "--help")
	}
	all := commands()
	if i := slices.IndexFunc(all, func(c command) bool { return len(args) > 0 && c.name == args[0] }); i >= 0 {
		c, args = all[i], args[1:]
	}
	flags := pflag.NewFlagSet("goispc", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.SortFlags = false
	act := c.setup(flags)
	help := flags.Bool("help", false, "print this text")

	extra := ""
	if c.name == "" {
		extra = os.Getenv("ISPC_ARGS")
	}
	args, err := prepareArguments(args, extra, flags)
	if err == nil {
		err = flags.Parse(args)
	}
	switch {
	case errors.Is(err, pflag.ErrHelp), err == nil && *help:
		_, err = io.WriteString(t.out, helpText(c, flags))
		return err
	case err != nil:
		return err
	}
	return act(ctx, t, flags.Args())
}
