package passes

import (
	"fmt"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/analysis"
	"github.com/goispc/goispc/opt/bounds"
	"github.com/goispc/goispc/opt/device"
	"github.com/goispc/goispc/targets"
)

// A Config says how to optimize.
type Config struct {
	Target *targets.Target
	Opt    opt.Opt
	Log    *source.Log // for warnings

	// Checks, if not nil, asks for a closed module with bounds checks. The level must not be 0.
	Checks *bounds.Config
	// Midway, if not nil, sees the module just before it gets those checks.
	Midway func(*ir.Module)

	Report *Report // if not nil, receives what the passes did
	Verify bool    // check the IR after every pass, and panic if it is broken
	// After, if not nil, sees each function that a pass has changed.
	After func(pass string, f *ir.Func)
}

// A context is what the passes share while they work on one module.
type context struct {
	Config
	costs
	module *ir.Module
	pass   string // the one that is running
	quiet  bool   // its work is on a copy that the user need not hear about

	calls    map[*ir.Func]int                // the number of places that name each function
	ready    map[*ir.Func]int                // the sizes of the functions that may be inlined
	entries  map[*ir.Func]*ir.Func           // the entry for C that has a copy of an exported function's body
	finished map[*ir.Func]bool               // the late passes have had it
	versions map[*ir.Func]int                // the number of its specialized copies
	warned   map[source.Pos]bool             // of a gather, a scatter or a pragma
	apart    map[*ir.Value]map[basePair]bool // the arrays that are known not to overlap within a loop
	clones   map[string]*ir.Func             // those copies, by function and arguments

	footprints map[*ir.Func][]footprint // of the parameters of the functions that the early passes have had
}

// Run optimizes m in place.
func Run(m *ir.Module, config Config) {
	forGPU := config.Target.Arch == targets.AMDGPU
	if forGPU && !device.Close(m, config.Log) {
		return
	}
	if config.Checks != nil {
		bounds.Close(m, *config.Checks)
	}
	c := newContext(m, config)
	for _, f := range c.reachable() {
		c.run(early, f)
		c.summarize(f)
	}
	if c.Opt.Level > 0 {
		c.findConstants()
	}
	if config.Checks != nil && !c.checkBounds() {
		return
	}
	// Callers come first, since they decide which versions of their callees exist.
	work := slices.DeleteFunc(c.reachable(), func(f *ir.Func) bool { return !f.Has(ir.Public) })
	for _, g := range m.Globals {
		work = append(work, functionsIn(g)...)
	}
	for len(work) > 0 {
		f := work[len(work)-1]
		if work = work[:len(work)-1]; f.Body != nil && !c.finished[f] {
			c.finished[f] = true
			c.run(late, f)
			work = append(work, functionsNamedBy(f)...)
		}
	}
	c.dropUnused()
	if forGPU {
		device.PlaceFrames(m, config.Log)
	}
}

func newContext(m *ir.Module, config Config) *context {
	return &context{
		Config: config, costs: costs{config.Target}, module: m,
		ready: map[*ir.Func]int{}, entries: map[*ir.Func]*ir.Func{}, finished: map[*ir.Func]bool{},
		warned: map[source.Pos]bool{}, apart: map[*ir.Value]map[basePair]bool{},
		versions: map[*ir.Func]int{}, clones: map[string]*ir.Func{}, footprints: map[*ir.Func][]footprint{},
	}
}

func (c *context) run(passes []pass, f *ir.Func) {
	for _, p := range passes {
		if p.enabled(c, f) {
			c.apply(p, f)
		}
	}
}

// apply runs one pass, and tidies up after it.
func (c *context) apply(p pass, f *ir.Func) {
	c.pass, c.quiet = p.name, f.Has(ir.Library|ir.Cold)
	if !p.run(c, f) {
		return
	}
	if c.optimizes(f) {
		simplify(c, f)
	}
	if c.Verify {
		if err := f.Verify(); err != nil {
			panic(fmt.Sprintf("after %s: %v", p.name, err))
		}
	}
	if c.After != nil {
		c.After(p.name, f)
	}
}

// optimizes reports whether f may be changed. The library is no one's to debug.
func (c *context) optimizes(f *ir.Func) bool { return c.Opt.Level > 0 || f.Has(ir.Library) }

// memory analyses the accesses of f.
func (c *context) memory(f *ir.Func) *analysis.Memory {
	m := analysis.FindMemory(f)
	m.DistinctParams = c.Opt.AssumeNoAlias
	return m
}
