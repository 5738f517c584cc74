package main

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/pflag"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/link/invoke"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/signature"
)

// A runCommand holds the flags of goispc run.
type runCommand struct {
	load     *loadFlags
	results  *resultFlags
	compiler *compilerFlags

	showTimes, printLines, verify bool
}

func setupRun(flags *pflag.FlagSet) action {
	c := &runCommand{load: addLoadFlags(flags), results: addResultFlags(flags)}
	flags.BoolVar(&c.showTimes, "show-times", false, "print the time of each phase on standard error")
	flags.BoolVar(&c.printLines, "print-lines", false, "list each function's address and source lines, and run nothing")
	flags.BoolVar(&c.verify, "verify", false, "check every relocation in the loaded image, and run nothing")
	flags.BoolVar(&c.load.with.Emulate, "emulate", false, "run code for an AMDGPU target in an interpreter, not on a card")
	c.compiler = addCompilerFlags(flags)
	flags.BoolVar(&c.compiler.settings.CheckBounds, "check", false, "test every index against its array, as the code of goispc gen does")
	return c.run
}

func (c *runCommand) run(ctx context.Context, t *terminal, args []string) error {
	files, words, err := c.load.split(args)
	if err != nil {
		return err
	}
	options, err := c.compiler.options()
	if err != nil {
		return err
	}
	if options.CheckBounds && (len(files) > 1 || !isSource(files[0])) {
		return errors.New("--check takes one source file, since it follows pointers through all the code")
	}
	in, err := readInputs(ctx, t, files, options)
	if err != nil {
		return err
	}
	with := c.load.with
	with.Stdout, with.Inspect = t.out, c.verify || c.printLines
	m, err := goispc.LoadObjects(ctx, in.objects, with)
	if errors.Is(err, goispc.ErrNoGPU) {
		return fmt.Errorf("%w; --emulate runs the code in an interpreter", err)
	}
	if err != nil {
		return err
	}
	defer m.Close()
	in.phases = append(in.phases, m.Phases()...)
	if with.Inspect {
		err = c.inspect(t.out, m.Program())
	} else {
		err = c.call(ctx, t, m, in, words)
	}
	if c.showTimes {
		err = errors.Join(err, printTimes(t.err, in.phases))
	}
	return err
}

func (c *runCommand) call(ctx context.Context, t *terminal, m *goispc.Module, in *inputs, words []string) error {
	f, err := c.load.function(ctx, m)
	if err != nil {
		return err
	}
	arguments, err := parseArguments(f, words)
	if err != nil {
		return err
	}
	if err := c.results.check(arguments, in.files); err != nil {
		return err
	}
	call, err := invoke.NewCall(f, arguments, c.alignment())
	if err != nil {
		return err
	}
	defer call.Close()
	run := func(ctx context.Context) error { return m.GPU().Invoke(ctx, f, call.Params(), call.Result.Bytes) }
	if m.GPU() == nil {
		if run, err = call.Bind(m.Program(), f); err != nil {
			return err
		}
	}
	start := time.Now()
	err = run(ctx)
	in.phases = append(in.phases, goispc.Phase{Name: "run", Start: start, Duration: time.Since(start)})
	if err != nil {
		return err
	}
	var changed []invoke.Value
	for i, v := range call.Arrays {
		if call.Changed(i) {
			changed = append(changed, v)
		}
	}
	return c.results.present(t.out, call.Result, call.Arrays, changed)
}

// parseArguments makes the arguments of f. If it has bounds checks, the last are the sizes of its arrays.
func parseArguments(f *signature.Function, words []string) ([]invoke.Value, error) {
	written := *f
	written.Params = slices.DeleteFunc(slices.Clone(f.Params), func(p signature.Field) bool { return strings.HasPrefix(p.Name, goispc.SizePrefix) })
	arguments, err := invoke.Parse(&written, words)
	if err != nil || len(arguments) == len(f.Params) {
		return arguments, err
	}
	for i, p := range written.Params {
		if p.Type.Kind == signature.Pointer {
			size, next := 0, f.Params[len(arguments)]
			if arguments[i].IsArray() {
				size = len(arguments[i].Bytes)
			}
			arguments = append(arguments, invoke.Value{Name: next.Name, Type: next.Type, Bytes: binary.LittleEndian.AppendUint64(nil, uint64(size))})
		}
	}
	return arguments, nil
}

// alignment lets arrays end at their guards, unless the code may assume whole, aligned vectors.
func (c *runCommand) alignment() int {
	if o := c.compiler.opt; o.ForceAlignedMemory || o.FastMaskedVload {
		return invoke.WidestGang
	}
	return 1
}

func (c *runCommand) inspect(out io.Writer, p *jit.Program) error {
	if c.printLines {
		if err := printLines(out, p); err != nil {
			return err
		}
	}
	if !c.verify {
		return nil
	}
	count, err := p.Verify()
	if err == nil {
		_, err = fmt.Fprintf(out, "relocations verified: %d\n", count)
	}
	return err
}

func printLines(out io.Writer, p *jit.Program) error {
	table, err := p.Image().Lines()
	if err != nil {
		return err
	}
	var text []byte
	base := uint64(p.Base())
	for _, s := range p.Image().Symbols {
		if !s.Function || s.Supplied {
			continue
		}
		text = fmt.Appendf(text, "%#x %s, %d bytes\n", base+s.Offset, s.Name, s.Size)
		for _, row := range table.Within(s.Offset, s.Offset+s.Size) {
			text = fmt.Appendf(text, "  +%#04x %s:%d\n", max(row.Start, s.Offset)-s.Offset, row.File, row.Line)
		}
	}
	_, err = out.Write(text)
	return err
}

// printTimes sums the phases of each name, as several sources have them all.
func printTimes(out io.Writer, phases []goispc.Phase) error {
	var rows []goispc.Phase
	total := goispc.Phase{Name: "total"}
	for _, p := range phases {
		total.Duration += p.Duration
		if i := slices.IndexFunc(rows, func(row goispc.Phase) bool { return row.Name == p.Name }); i >= 0 {
			rows[i].Duration += p.Duration
		} else {
			rows = append(rows, p)
		}
	}
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, row := range append(rows, total) {
		fmt.Fprintf(w, "%s\t%9.3f ms\n", row.Name, row.Duration.Seconds()*1e3)
	}
	return w.Flush()
}
