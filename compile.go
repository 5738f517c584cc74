package goispc

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"github.com/goispc/goispc/codegen/dispatch"
	"github.com/goispc/goispc/codegen/header"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/passes"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// A Result is a successful compilation.
type Result struct {
	Artifacts    []*Artifact // one for each target, in order
	Dispatcher   *Artifact   // with several targets, what chooses among them; it has only Code and Header
	Warnings     []Diagnostic
	Dependencies []string // the files that the source includes
}

// An Artifact is a source compiled for one target.
type Artifact struct {
	Target *targets.Target
	Code   []byte // in the form that Options.Output asks for
	Header string
	Frames map[string]int // as in [llvm.Result]
	Phases []Phase

	// What [Inspection] asks for. Positions are in Files.
	Report    *passes.Report
	Snapshots []Snapshot

	// What the stages made, for tools. Those after the last stage to run are nil.
	Files   *source.FileSet
	Program *ast.Program
	IR      *ir.Module

	checked bool // it has bounds checks
}

// A Snapshot is the IR of one function, just after a pass has changed it.
type Snapshot struct{ Pass, IR string }

// A Phase is the time that one stage took.
type Phase struct {
	Name     string
	Start    time.Time
	Duration time.Duration
}

// Compile compiles src for each target of the options, in parallel. If the program
// is refused, the error is an [*Error] that holds the diagnostics.
func Compile(ctx context.Context, src Source, options Options) (*Result, error) {
	options, err := options.completed()
	if err != nil {
		return nil, err
	}
	if src.text, err = src.read(); err != nil {
		return nil, err
	}
	if _, needed := options.Output.llvmOutput(); needed {
		go llvm.Load() //nolint:errcheck // It loads while the front end runs; the stage that needs it gets the error.
	}
	builds, err := runBuilds(ctx, src, options)
	if err != nil {
		return nil, err
	}
	result, err := gather(builds, options.Warnings)
	if err == nil && len(builds) > 1 && options.Output != Preprocessed {
		result.Dispatcher, err = dispatcher(result.Artifacts, options)
	}
	if err != nil {
		return nil, err
	}
	return result, nil
}

// runBuilds returns as soon as ctx is done. The builds then stop at the end of their stages.
func runBuilds(ctx context.Context, src Source, options Options) ([]*build, error) {
	var builds []*build
	var group sync.WaitGroup
	for _, t := range options.Targets {
		b := &build{Options: options, source: src, out: Artifact{Target: t, Files: new(source.FileSet)}}
		builds = append(builds, b)
		group.Go(func() { b.run(ctx, stages) })
	}
	done := make(chan struct{})
	go func() {
		group.Wait()
		close(done)
	}()
	select {
	case <-done:
	case <-ctx.Done():
	}
	return builds, ctx.Err()
}

// gather merges the builds, most of whose diagnostics and dependencies are the same.
func gather(builds []*build, warnings Warnings) (*Result, error) {
	result := &Result{}
	var diagnostics []Diagnostic
	var failure error
	for _, b := range builds {
		artifact := b.out
		result.Artifacts = append(result.Artifacts, &artifact)
		result.Dependencies = append(result.Dependencies, b.text.Includes...)
		diagnostics = append(diagnostics, b.diagnostics()...)
		failure = cmp.Or(failure, b.failure)
	}
	result.Dependencies = distinct(result.Dependencies, func(name string) string { return name })
	result.Warnings = warnings.filter(distinct(diagnostics, Diagnostic.String))
	if slices.ContainsFunc(result.Warnings, isError) {
		return nil, &Error{result.Warnings}
	}
	return result, failure
}

// distinct drops each element whose key an earlier one has.
func distinct[T any](list []T, key func(T) string) []T {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(element T) bool {
		k := key(element)
		repeated := seen[k]
		seen[k] = true
		return repeated
	})
}

func dispatcher(artifacts []*Artifact, o Options) (*Artifact, error) {
	baseline := targets.Default(targets.SSE2)
	baseline.OS, baseline.OSVersion = o.Targets[0].OS, o.Targets[0].OSVersion
	d := &Artifact{Target: baseline}
	var programs []*ast.Program
	var variants []dispatch.Variant
	for _, a := range artifacts {
		programs = append(programs, a.Program)
		variants = append(variants, dispatch.Variant{Target: a.Target, Entries: dispatch.Entries(a.Program)})
	}
	if o.Header != nil {
		d.Header = header.Write(*o.Header, programs...)
	}
	if output, needed := o.Output.llvmOutput(); needed {
		text := dispatch.Dispatcher(variants, o.DLLExport && baseline.OS == targets.Windows)
		compiled, err := llvm.Compile(text, llvm.Job{
			Target: baseline, Output: output, Level: 2, Passes: "globaldce", Model: o.Model, FunctionSections: o.FunctionSections,
		})
		if err != nil {
			return nil, err
		}
		d.Code = compiled.Data
	}
	return d, nil
}
