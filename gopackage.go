package goispc

import (
	"context"
	"fmt"
	"slices"
	"sync"

	"github.com/goispc/goispc/codegen/gopkg"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/targets"
)

// PackageOptions say what Go package to make.
type PackageOptions struct {
	gopkg.Package
	// Unchecked leaves out the bounds checks of every export.
	Unchecked bool
}

// A GoPackage is the files of a package, which calls kernels without cgo.
type GoPackage struct {
	Files        []gopkg.File
	Warnings     []Diagnostic
	Dependencies []string // the files that the sources include
}

// Generate compiles sources into a Go package. Each of the options' targets, if there
// are any, takes the place of the usual one of its instruction set. Their Output, Header and Code are ignored.
func Generate(ctx context.Context, sources []Source, options Options, p PackageOptions) (*GoPackage, error) {
	list, err := packageTargets(options.Targets)
	if err != nil {
		return nil, err
	}
	options.Output, options.Header = Object, nil
	options.Code = Code{
		HeapAlignment: options.HeapAlignment, CheckBounds: true, Closed: true, FrameSizes: true,
		Attributes: map[string]string{"noredzone": ""},
	}
	out := &GoPackage{}
	var units []*gopkg.Unit
	for _, src := range sources {
		g := &generator{Unit: &gopkg.Unit{Source: src.name, Code: make([]*gopkg.Code, len(list))}, unchecked: p.Unchecked}
		result, err := g.compile(ctx, src, options, list)
		if err != nil {
			return nil, err
		}
		units = append(units, g.Unit)
		out.Warnings, out.Dependencies = append(out.Warnings, result.Warnings...), append(out.Dependencies, result.Dependencies...)
	}
	if out.Files, err = gopkg.Files(p.Package, units); err != nil {
		return nil, err
	}
	return out, nil
}

// packageTargets returns the target of each level. All follow Linux's conventions, whatever the system.
func packageTargets(chosen []*targets.Target) (list []*targets.Target, err error) {
	for _, level := range gopkg.Levels() {
		list = append(list, targets.Default(level.ISA))
	}
	for _, t := range chosen {
		i := slices.IndexFunc(list, func(usual *targets.Target) bool { return usual.ISA == t.ISA })
		if i < 0 {
			return nil, fmt.Errorf("a Go package has code for sse2, sse4.2, avx2, avx512skx and neon, and %s is none of those", t)
		}
		if list[i], err = targets.Lookup(t.Name); err != nil {
			return nil, err
		}
	}
	for _, t := range list {
		followLinux(t)
	}
	return list, nil
}

// A generator makes the unit of one source.
type generator struct {
	*gopkg.Unit
	unchecked bool
}

// compile runs the build for plain Go, which finds most mistakes without LLVM, and then all the others at once.
func (g *generator) compile(ctx context.Context, src Source, options Options, list []*targets.Target) (result *Result, err error) {
	if src.text, err = src.read(); err != nil {
		return nil, err
	}
	plain := targets.Default(targets.SSE42)
	plain.OS = targets.Linux
	var builds []*build
	for _, t := range append([]*targets.Target{plain}, list...) {
		options.Targets = []*targets.Target{t}
		own, err := options.completed()
		if err != nil {
			return nil, err
		}
		builds = append(builds, &build{Options: own, source: src, out: Artifact{Target: own.Targets[0], Files: new(source.FileSet)}})
	}
	g.plain(ctx, builds[0])
	if _, err := gather(builds[:1], options.Warnings); err != nil {
		return nil, err
	}
	var group sync.WaitGroup
	for level, b := range builds[1:] {
		group.Go(func() { g.native(ctx, b, level) })
	}
	if group.Wait(); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return gather(builds, options.Warnings)
}

// through returns the stages up to the given one.
func through(name string) []stage {
	return stages[:1+slices.IndexFunc(stages, func(s stage) bool { return s.name == name })]
}

// optimized returns the stages up to the last pass. They leave the exports' description in *api.
func (g *generator) optimized(api **gopkg.API) []stage {
	describe := stage{name: "describe", run: func(b *build) error {
		*api, b.unchecked = gopkg.Describe(b.out.Program, b.out.Files, &b.log), map[string]bool{}
		for _, e := range (*api).Exports {
			b.unchecked[e.Name] = e.Unchecked || g.unchecked
		}
		return nil
	}}
	contain := stage{name: "contain", run: func(b *build) error {
		gopkg.CheckSelfContained(b.out.IR, &b.log)
		return nil
	}}
	front := through("check")
	return slices.Concat(front, []stage{describe}, through("optimize")[len(front):], []stage{contain})
}

func (g *generator) plain(ctx context.Context, b *build) {
	b.Opt.UnrollLoops, b.Opt.DisableWidening, b.Opt.DisableCoalescing = false, true, true // which only make Go longer
	b.midway = func(m *ir.Module) { g.Brevities = gopkg.Estimate(m) }
	b.run(ctx, g.optimized(&g.API))
	g.Plain = b.out.IR
}

func (g *generator) native(ctx context.Context, b *build, level int) {
	if b.out.Target.Arch == targets.X86 {
		b.stackAlignment = 8 // as Go leaves it
	}
	var api *gopkg.API
	b.run(ctx, append(g.optimized(&api), stage{name: "embed", run: func(b *build) error {
		g.Code[level] = gopkg.Embed(b.out.IR, api)
		return nil
	}}, stage{name: "emit", run: (*build).emit}, stage{name: "llvm", run: (*build).generate}, stage{name: "link", run: func(b *build) error {
		return g.Code[level].Link(link.Object{Name: b.source.name, Data: b.out.Code}, b.out.Frames)
	}}))
}
