package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

// A pass is a row of the pipeline.
type pass struct {
	name  string
	run   func(*context, *ir.Func) (changed bool)
	level int                // the least -O at which it runs
	cpu   bool               // it is of no use to a GPU
	gpu   bool               // it is of no use to a CPU
	off   func(opt.Opt) bool // its switch, if it has one
}

// The passes that run more than once.
var (
	promoting   = pass{name: "promote", run: promote, level: 1}
	blending    = pass{name: "blends", run: dropBlends, level: 1, off: func(o opt.Opt) bool { return o.DisableMaskedStoreToStore }}
	ganging     = pass{name: "gangs", run: recognizeGangLoops, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableUniformityInference }}
	counting    = pass{name: "counters", run: splitCounters, level: 2, off: func(o opt.Opt) bool { return o.DisableUniformityInference }}
	scalarizing = pass{name: "scalarize", run: scalarize, level: 1, off: func(o opt.Opt) bool { return o.DisableUniformityInference }}
	flattening  = pass{name: "flatten", run: flatten, level: 1, cpu: true, off: func(o opt.Opt) bool { return o.DisableFlattening }}
	unrolling   = pass{name: "unroll", run: unrollFully, level: 1, off: keepsLoops}
	merging     = pass{name: "merge-stores", run: mergeStores, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableCoalescing }}
	hoisting    = pass{name: "hoist", run: hoistInvariants, level: 1, off: keepsInvariants}
)

// early runs on callees before their callers, and leaves each function fit to be inlined.
var early = []pass{
	{name: "exits", run: straightenExits, level: 1},
	promoting,
	{name: "inline", run: inline, level: 1},
	promoting,
	flattening,
	blending,
	ganging,
	counting,
	scalarizing,
	unrolling,
	promoting,
	{name: "out-arguments", run: returnOutArguments, level: 1, off: func(o opt.Opt) bool { return o.DisableOutArgumentRewrite }},
	promoting,
	{name: "out-stores", run: returnLastStores, level: 1, off: func(o opt.Opt) bool { return o.DisableOutArgumentRewrite || !o.OutArgumentsAnyMemory }},
}

// late runs on the functions that remain, callers first.
var late = []pass{
	{name: "simplify", run: func(*context, *ir.Func) bool { return true }, level: 1}, // now that the constants are known
	{name: "entries", run: shareWithEntry, level: 1, cpu: true},
	{name: "coherent", run: versionCoherent, level: 2},
	flattening,
	blending,
	ganging,
	counting,
	scalarizing,
	unrolling,
	{name: "peel", run: peelFirst, level: 2, off: keepsLoops},
	{name: "pragmas", run: reviewPragmas},
	{name: "tables", run: lookUpInRegisters, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableRegisterTables }},
	promoting,
	{name: "spread", run: spread, gpu: true},
	{name: "tasks", run: runTasksInTurn, gpu: true},
	{name: "flatten", run: flatten, level: 1, gpu: true, off: flattening.off}, // no sooner: spread must know that y * width does not wrap
	{name: "short", run: expandShortForeach, level: 2, cpu: true, off: func(o opt.Opt) bool { return !o.UnrollLoops || o.DisableMaskAllOnOptimizations }},
	{name: "guard", run: guardForeach, level: 2, cpu: true},
	hoisting,
	{name: "signed", run: versionUnsigned, level: 2, cpu: true, off: keepsGathers},
	merging,
	{name: "narrow", run: narrowLanes, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableNarrowing }},
	{name: "serialize", run: serializeLoops, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableSerialization }},
	{name: "rows", run: jamRows, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableUnrollAndJam || !o.UnrollLoops }},
	{name: "version", run: versionForeach, level: 2, cpu: true},
	merging,
	{name: "registers", run: keepInRegisters, level: 2, cpu: true, off: keepsPlaces},
	{name: "foreach", run: expandForeach, level: 1, cpu: true},
	{name: "ramps", run: exposeRamps, level: 1, cpu: true, off: keepsGathers},
	{name: "walks", run: unrollWalks, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableCoalescing || !o.UnrollLoops }},
	{name: "specialize", run: specialize, level: 2, off: func(o opt.Opt) bool { return o.DisableSpecialization }},
	{name: "accesses", run: vectorizeAccesses, level: 1, cpu: true, off: keepsGathers},
	promoting,
	{name: "repeats", run: hoistUniformTests, level: 2, off: func(o opt.Opt) bool { return o.DisableUniformControlFlow }},
	{name: "neighbours", run: pairNeighbours, level: 2, cpu: true, off: func(o opt.Opt) bool { return o.DisableCoalescing }},
	{name: "gathers", run: shapeGathers, level: 1, cpu: true},
	{name: "blend-stores", run: blendStores, level: 1, cpu: true, off: func(o opt.Opt) bool { return o.DisableBlendedMaskedStores }},
	hoisting,
	{name: "reassociate", run: reassociate, level: 1, off: keepsInvariants},
	{name: "registers", run: keepInRegisters, level: 1, off: keepsPlaces},
	{name: "sink", run: sinkResults, level: 1, off: keepsInvariants},
	{name: "unroll-by", run: unrollByCount, level: 1, off: keepsLoops},
}

func keepsLoops(o opt.Opt) bool      { return !o.UnrollLoops }
func keepsInvariants(o opt.Opt) bool { return o.DisableLICM }
func keepsPlaces(o opt.Opt) bool     { return o.DisableLICM || o.DisableLICMPromotion }
func keepsGathers(o opt.Opt) bool    { return o.DisableGatherScatterOptimizations }

func (p pass) enabled(c *context, f *ir.Func) bool {
	level := c.Opt.Level
	if f.Has(ir.Library | ir.Cold) {
		level = min(max(level, choose(f.Has(ir.Library), 1, 0)), 1)
	}
	forGPU := c.Target.Arch == targets.AMDGPU
	useless := p.cpu && forGPU || p.gpu && !forGPU
	return level >= p.level && !useless && (p.off == nil || !p.off(c.Opt))
}

// Names returns the name of each pass, in the order in which they first run.
func Names() (names []string) {
	for _, p := range slices.Concat(early, late) {
		if !slices.Contains(names, p.name) {
			names = append(names, p.name)
		}
	}
	return names
}
