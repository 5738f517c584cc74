package opt

// Opt says which optimizations run. Start from [Default]: the zero value is
// level 0 without unrolling. [Switches] explains each field that has a switch.
//
// An Opt is comparable, and its first sixteen fields are those of ispc.
type Opt struct {
	Level                             int // 0 only emits code, 1 favours size, 2 and 3 speed
	FastMath                          FastMath
	FastMaskedVload                   bool
	UnrollLoops                       bool
	Force32BitAddressing              Addressing
	DisableAsserts                    bool
	DisableMaskAllOnOptimizations     bool
	DisableHandlePseudoMemoryOps      bool
	DisableBlendedMaskedStores        bool
	DisableCoherentControlFlow        bool
	DisableUniformControlFlow         bool
	DisableGatherScatterOptimizations bool
	DisableMaskedStoreToStore         bool
	DisableGatherScatterFlattening    bool
	DisableUniformMemoryOptimizations bool
	DisableCoalescing                 bool

	DisableFMA         bool
	DisableGathers     bool
	DisableScatters    bool
	DisableZMM         bool
	ForceAlignedMemory bool
	ResetFTZDAZ        bool

	DisableLICM                bool
	DisableLICMPromotion       bool
	DisableOutArgumentRewrite  bool
	OutArgumentsAnyMemory      bool
	DisableWidening            bool
	DisableFlattening          bool
	DisableSpecialization      bool
	DisableUniformityInference bool
	DisableNarrowing           bool
	DisableRegisterTables      bool
	DisableUnrollAndJam        bool
	DisableSerialization       bool
	AssumeNoAlias              bool

	MathLib       MathLib
	WrapSignedInt bool // signed overflow wraps, where it is otherwise undefined
}

// Default returns the settings of a compilation without flags.
func Default() Opt { return Opt{Level: 2, UnrollLoops: true} }

// FastMath says how far floating-point arithmetic may stray from what is
// written. Each mode includes the ones before it.
type FastMath uint8

// The modes of --opt=fast-math.
const (
	FastMathOff        FastMath = iota
	FastMathLegacy              // division becomes multiplication by a reciprocal
	FastMathBalanced            // LLVM's reassoc, contract, arcp and nsz
	FastMathAggressive          // all of LLVM's flags: no value is NaN or infinite
)

// Addressing is the width of the offsets in varying memory accesses.
type Addressing uint8

// The choices of --addressing.
const (
	AddressingAuto Addressing = 0  // 32 bits wherever that is safe
	Addressing32   Addressing = 32 // 32 bits everywhere: offsets wrap at 2 GB
	Addressing64   Addressing = 64
)

// MathLib is the implementation of the transcendental functions.
// Its values are those of ispc's ISPC_MATH_LIB_VAL macro.
type MathLib uint8

// The choices of --math-lib.
const (
	MathDefault MathLib = 0 // within 4 ULP over the whole range
	MathFast    MathLib = 1 // less accurate, over a smaller range
	MathSystem  MathLib = 3 // the C library's, lane by lane
)
