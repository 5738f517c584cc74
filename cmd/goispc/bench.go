package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/bench"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/link/invoke"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

// A benchCommand holds the flags of goispc bench.
type benchCommand struct {
	load     *loadFlags
	compiler *compilerFlags
	toggles  []opt.Switch // the first is the default, which changes nothing
	format   func(*bench.Report) string
	timing   bench.Options
}

func setupBench(flags *pflag.FlagSet) action {
	c := &benchCommand{toggles: []opt.Switch{{Name: "default", Effect: opt.Rounds, Set: func(*opt.Opt) {}}}, format: (*bench.Report).Table}
	flags.Func("toggle", "also build with each of these `switches`, or with each of all; a+b is both at once", c.addToggles)
	parsed(flags, &c.format, "format", "the report's `form`: table, json, go (for benchstat) or svg", oneOf(bench.Formats()))
	flags.DurationVar(&c.timing.Duration, "time", 200*time.Millisecond, "time each variant for this `duration` (default 200ms)")
	flags.Float64Var(&c.timing.Tolerance, "tolerance", 1e-4, "let floats differ by this `fraction` (default 1e-4)")
	c.load, c.compiler = addLoadFlags(flags), addCompilerFlags(flags)
	return c.run
}

func (c *benchCommand) addToggles(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name == "all" {
			c.toggles = append(c.toggles, slices.DeleteFunc(opt.Switches(), func(s opt.Switch) bool { return s.Effect == opt.NoRun })...)
			continue
		}
		s, err := opt.Toggle(name)
		if err != nil {
			return err
		}
		if s.Effect == opt.NoRun {
			return fmt.Errorf("code that is built with %s cannot run", name)
		}
		c.toggles = append(c.toggles, s)
	}
	return nil
}

func (c *benchCommand) run(ctx context.Context, t *terminal, args []string) error {
	files, words, err := c.load.split(args)
	if err != nil {
		return err
	}
	options, err := c.options(files)
	if err != nil {
		return err
	}
	b := &variantBuilder{benchCommand: c, t: t, files: files, words: words, total: len(options.Targets) * len(c.toggles)}
	defer b.close()
	report, err := b.compare(ctx, options)
	t.status("")
	if err != nil {
		return err
	}
	if _, err := io.WriteString(t.out, c.format(report)); err != nil {
		return err
	}
	return c.disagreements(t, report)
}

func (c *benchCommand) options(files []string) (goispc.Options, error) {
	options, err := c.compiler.options()
	switch foreign := slices.IndexFunc(options.Targets, func(t *targets.Target) bool { return !t.RunsOnHost() }); {
	case err != nil:
	case foreign >= 0:
		err = fmt.Errorf(`this processor does not run %s; "goispc targets" lists what it does`, options.Targets[foreign])
	case c.timing.Duration < 0 || c.timing.Duration > time.Hour:
		err = errors.New("--time must be from 0 to 1h")
	case !(c.timing.Tolerance >= 0):
		err = errors.New("--tolerance must be 0 or more")
	}
	// The copies that only another source could call would count in the size, and hide identical code.
	options.HideMasked = len(files) == 1
	return options, err
}

// disagreements fails for a variant that had to give the default's results and did not, and warns of the others.
func (c *benchCommand) disagreements(t *terminal, report *bench.Report) error {
	var faults []error
	for i, row := range report.Rows {
		if row.Results != bench.Differ && row.Results != bench.Fails {
			continue
		}
		message := fmt.Sprintf("%s, for %s, does not agree with the default: %s", row.Toggle, row.Target, row.Detail)
		if c.toggles[i%len(c.toggles)].Effect == opt.Same {
			faults = append(faults, errors.New(message))
		} else if !c.compiler.settings.NoWarnings {
			t.say(source.Warning, message)
		}
	}
	return errors.Join(faults...)
}

// A variantBuilder compiles and loads the variants of one comparison.
type variantBuilder struct {
	*benchCommand
	t            *terminal
	files, words []string
	stdin        []byte // the source "-", which every variant reads
	total        int

	modules   []*goispc.Module
	variants  []bench.Variant
	arguments []invoke.Value
}

func (b *variantBuilder) compare(ctx context.Context, options goispc.Options) (report *bench.Report, err error) {
	if slices.Contains(b.files, "-") {
		if b.stdin, err = io.ReadAll(b.t.in); err != nil {
			return nil, err
		}
	}
	for _, target := range options.Targets {
		for _, toggle := range b.toggles {
			if err := b.add(ctx, options, target, toggle); err != nil {
				return nil, err
			}
			options.NoWarnings = true // The first has shown them.
			b.t.status(fmt.Sprintf("built %d of %d variants", len(b.variants), b.total))
		}
	}
	timing, shown := b.timing, -1
	timing.Progress = func(fraction float64) {
		if percent := int(100 * fraction); percent != shown {
			shown = percent
			b.t.status(fmt.Sprintf("timing: %d%%", percent))
		}
	}
	return bench.Compare(ctx, b.variants, b.arguments, timing)
}

func (b *variantBuilder) add(ctx context.Context, options goispc.Options, target *targets.Target, toggle opt.Switch) error {
	settings, t, with := *options.Opt, *b.t, b.load.with
	toggle.Set(&settings)
	options.Opt, options.Targets = &settings, []*targets.Target{target}
	t.in, with.Stdout = bytes.NewReader(b.stdin), io.Discard
	in, err := readInputs(ctx, &t, b.files, options)
	if err != nil {
		return err
	}
	m, err := goispc.LoadObjects(ctx, in.objects, with)
	if err != nil {
		return err
	}
	if b.modules = append(b.modules, m); m.Program() == nil {
		return errors.New("only code for this processor can be timed")
	}
	v := bench.Variant{Target: target.Name, Toggle: toggle.Name, Program: m.Program()}
	if v.Function, err = b.load.function(ctx, m); err != nil {
		return err
	}
	if n := len(b.variants); n == 0 {
		b.arguments, err = invoke.Parse(v.Function, b.words)
	} else if position := n % len(b.toggles); position > 0 {
		v.Base = n - position
	}
	b.variants = append(b.variants, v)
	return err
}

func (b *variantBuilder) close() {
	for _, m := range b.modules {
		m.Close()
	}
}
