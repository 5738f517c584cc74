package opt

import (
	"fmt"
	"slices"
)

// A Switch is a name that may follow --opt=.
type Switch struct {
	Name   string
	Effect Effect
	Help   string
	Set    func(*Opt)
}

// An Effect says what a switch does to the results of a well-defined program.
type Effect uint8

// The effects, mildest first.
const (
	Same     Effect = iota // results are the same
	Rounds                 // floating-point results may be rounded differently
	Promises               // results are the same if the program keeps a promise
	Changes                // behaviour differs
	NoRun                  // the code is for reading, and cannot run
)

func (e Effect) String() string {
	return [...]string{"same", "rounding may differ", "same, given the promise", "differ", "cannot run"}[e]
}

// Switches returns every switch, in the order of the manual.
func Switches() []Switch { return slices.Clone(switches) }

// Lookup returns the switch with the given name.
func Lookup(name string) (Switch, error) { return lookup(switches, name) }

func lookup(table []Switch, name string) (Switch, error) {
	i := slices.IndexFunc(table, func(s Switch) bool { return s.Name == name })
	if i < 0 {
		return Switch{}, fmt.Errorf("unknown optimization switch %q; \"goispc --help\" lists them", name)
	}
	return table[i], nil
}

// Set applies the switch with the given name to o.
func (o *Opt) Set(name string) error {
	s, err := Lookup(name)
	if err == nil {
		s.Set(o)
	}
	return err
}

var switches = []Switch{
	{"fast-math", Rounds, "divide by multiplying with a reciprocal",
		func(o *Opt) { o.FastMath = FastMathLegacy }},
	{"fast-math:legacy", Rounds, "the same as fast-math",
		func(o *Opt) { o.FastMath = FastMathLegacy }},
	{"fast-math:balanced", Rounds, "also reorder arithmetic and ignore the sign of zero",
		func(o *Opt) { o.FastMath = FastMathBalanced }},
	{"fast-math:aggressive", Changes, "also assume that no value is NaN or infinite",
		func(o *Opt) { o.FastMath = FastMathAggressive }},
	{"fast-masked-vload", Promises, "without a native masked load, read the whole vector, even past the array",
		func(o *Opt) { o.FastMaskedVload = true }},
	{"force-aligned-memory", Promises, "assume that every vector load and store is aligned",
		func(o *Opt) { o.ForceAlignedMemory = true }},
	{"assume-no-alias", Promises, "assume that pointer arguments do not overlap",
		func(o *Opt) { o.AssumeNoAlias = true }},
	{"reset-ftz-daz", Changes, "flush denormals to zero inside exported functions",
		func(o *Opt) { o.ResetFTZDAZ = true }},
	{"disable-assertions", Same, "drop assert statements",
		func(o *Opt) { o.DisableAsserts = true }},
	{"disable-fma", Rounds, "do not fuse a multiplication with an addition",
		func(o *Opt) { o.DisableFMA = true }},
	{"disable-gathers", Same, "load lane by lane instead of using gather instructions",
		func(o *Opt) { o.DisableGathers = true }},
	{"disable-scatters", Same, "store lane by lane instead of using scatter instructions",
		func(o *Opt) { o.DisableScatters = true }},
	{"disable-zmm", Same, "keep to 256-bit registers on AVX-512; this changes how varying arguments are passed",
		func(o *Opt) { o.DisableZMM = true }},
	{"disable-loop-unroll", Rounds, "do not unroll loops",
		func(o *Opt) { o.UnrollLoops = false }},
	{"disable-all-on-optimizations", Rounds, "never use the fact that a mask is full",
		func(o *Opt) { o.DisableMaskAllOnOptimizations = true }},
	{"disable-handle-pseudo-memory-ops", NoRun, "leave varying memory accesses as __pseudo_* calls",
		func(o *Opt) { o.DisableHandlePseudoMemoryOps = true }},
	{"disable-blended-masked-stores", Same, "store lane by lane instead of loading, blending and storing",
		func(o *Opt) { o.DisableBlendedMaskedStores = true }},
	{"disable-coherent-control-flow", Same, "treat cif, cfor, cwhile and cdo as the plain forms",
		func(o *Opt) { o.DisableCoherentControlFlow = true }},
	{"disable-uniform-control-flow", Same, "send uniform conditions through masks too",
		func(o *Opt) { o.DisableUniformControlFlow = true }},
	{"disable-gather-scatter-optimizations", Same, "do not turn gathers and scatters into vector loads and stores",
		func(o *Opt) { o.DisableGatherScatterOptimizations = true }},
	{"disable-blending-removal", Same, "blend even an assignment at the variable's own control depth",
		func(o *Opt) { o.DisableMaskedStoreToStore = true }},
	{"disable-gather-scatter-flattening", Same, "test each lane's mask bit even when the mask is full",
		func(o *Opt) { o.DisableGatherScatterFlattening = true }},
	{"disable-uniform-memory-optimizations", Same, "gather even when all lanes have the same index",
		func(o *Opt) { o.DisableUniformMemoryOptimizations = true }},
	{"disable-coalescing", Same, "do not merge neighbouring gathers into wide loads, nor the stores of a varying if",
		func(o *Opt) { o.DisableCoalescing = true }},
	{"disable-licm", Same, "leave loop-invariant code in its loop",
		func(o *Opt) { o.DisableLICM = true }},
	{"disable-licm-promotion", Same, "do not keep a memory location in a register during a loop",
		func(o *Opt) { o.DisableLICMPromotion = true }},
	{"disable-out-argument-rewrite", Same, "do not return reference arguments in registers",
		func(o *Opt) { o.DisableOutArgumentRewrite = true }},
	{"out-arguments-any-memory", Same, "return reference arguments in registers even when they are not locals",
		func(o *Opt) { o.OutArgumentsAnyMemory = true }},
	{"disable-widening", Rounds, "run one gang at a time, with one accumulator for each sum",
		func(o *Opt) { o.DisableWidening = true }},
	{"disable-flattening", Same, "test the mask before even the shortest varying branch",
		func(o *Opt) { o.DisableFlattening = true }},
	{"disable-specialization", Same, "do not copy a function for a full mask or for constant arguments",
		func(o *Opt) { o.DisableSpecialization = true }},
	{"disable-uniformity-inference", Rounds, "keep varying loop counters varying, even if their lanes are equal or evenly spaced",
		func(o *Opt) { o.DisableUniformityInference = true }},
	{"disable-narrowing", Same, "compute on 8- and 16-bit data in 32-bit lanes, a gang at a time",
		func(o *Opt) { o.DisableNarrowing = true }},
	{"disable-register-tables", Same, "index small tables and local arrays in memory, not with permutes and selects",
		func(o *Opt) { o.DisableRegisterTables = true }},
	{"disable-unroll-and-jam", Same, "do not run several iterations of an outer loop together",
		func(o *Opt) { o.DisableUnrollAndJam = true }},
	{"disable-serialization", Same, "keep a divergent loop in vectors even if it does little but gather",
		func(o *Opt) { o.DisableSerialization = true }},
}
