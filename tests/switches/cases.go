package switches

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/goispc/goispc"
)

// A Case is a switch, and a kernel and a target on which it makes a difference.
type Case struct {
	Toggle, Kernel, Target string
	Difference
	// Story says what the switch does to this kernel, for the manual.
	Story string
}

// A Difference is a pattern that one of the two listings has more often than the other.
type Difference struct {
	Output  goispc.Output
	Pattern string
	Gained  bool // that is the listing with the switch
}

func gainsIR(pattern string) Difference  { return Difference{goispc.IR, pattern, true} }
func losesIR(pattern string) Difference  { return Difference{goispc.IR, pattern, false} }
func gainsAsm(pattern string) Difference { return Difference{goispc.Assembly, pattern, true} }
func losesAsm(pattern string) Difference { return Difference{goispc.Assembly, pattern, false} }

const (
	sse4   = "sse4.2-i32x4"
	avx2   = "avx2-i32x8"
	avx512 = "avx512skx-x16"
)

// Cases returns the cases in the order of the manual.
func Cases() []Case {
	return []Case{
		{"O0", "saxpy", avx2, gainsIR(`slot\[`), "variables stay in memory, and every varying index gathers"},
		{"O1", "saxpy", avx2, losesIR(`store .*, true:boolx8`), "one small loop, with a mask in every gang"},
		{"disable-all-on-optimizations", "saxpy", avx2, losesIR(`store .*, true:boolx8`), "full gangs use masked loads and stores too"},
		{"disable-coherent-control-flow", "mostly", sse4, losesIR(`when\.coherent`), "`cif` gets no copy for a full mask"},
		{"disable-uniform-control-flow", "modes", sse4, gainsIR(`when %`), "the stores under a uniform `if` are masked"},
		{"disable-flattening", "grade", avx2, gainsIR(`i32x8 = when %`), "a branch, often mispredicted, goes around each assignment"},
		{"disable-blending-removal", "collatz", avx2, gainsIR(`select`), "a value that finished lanes never read is blended for them"},
		{"disable-uniformity-inference", "by_hand", avx2, gainsIR(`loop .*: boolx8`), "the counter stays a vector, and the loop keeps its mask"},

		{"disable-gather-scatter-optimizations", "saxpy", avx2, gainsIR(`gather`), "consecutive elements are gathered and scattered"},
		{"disable-uniform-memory-optimizations", "weigh", avx2, losesIR(`f32 = load`), "one element is gathered eight times, not loaded once"},
		{"disable-coalescing", "points", avx2, losesIR(`f32x24 = load`), "x, y and z each have a wide load, and are stored lane by lane"},
		{"disable-register-tables", "primes", avx2, losesIR(`permute`), "a gather does the work of one permute"},
		{"disable-blended-masked-stores", "peaks", sse4, gainsIR(`store %\d+, %\d+, %\d+`), "the local array is stored to lane by lane"},
		{"disable-gathers", "lookup_if", avx2, losesAsm(`vgather`), "eight loads replace the instruction, which some processors run slowly"},
		{"disable-scatters", "place", avx512, losesAsm(`vscatter`), "sixteen stores replace the instruction"},
		{"disable-gather-scatter-flattening", "lookup", sse4, gainsAsm(`movl\s+\$15, `), "each load by lane tests its bit of a full mask"},
		{"disable-handle-pseudo-memory-ops", "lookup", avx2, gainsAsm(`__pseudo_gather64_float`), "the gather is a call, easy to find in the listing"},
		{"fast-masked-vload", "sum_if", sse4, losesAsm(`cmov`), "one load replaces a load for each active lane"},
		{"force-aligned-memory", "saxpy", sse4, losesAsm(`movups`), "loads fold into arithmetic"},
		{"assume-no-alias", "fir", avx2, losesIR(`i64 = bitcast`), "no test for overlap precedes the loop"},
		{"addressing=32", "any_row", avx2, losesAsm(`vgatherqps`), "one gather of 32-bit offsets replaces two of 64"},
		{"addressing=64", "column", avx2, gainsAsm(`vgatherqps`), "two gathers of 64-bit offsets replace one of 32"},

		{"disable-loop-unroll", "horner", avx2, gainsIR(`f32 = int_to_float`), "the twelve steps stay a loop, and gangs run one at a time"},
		{"disable-widening", "dot", avx2, losesIR(`-0:f32x8`), "one accumulator, so each addition waits"},
		{"disable-narrowing", "mix", avx2, losesIR(`i16x32`), "8 bytes at a time in 32-bit lanes, not 32 in 16-bit ones"},
		{"disable-unroll-and-jam", "matmul", avx2, losesIR(`add\.nowrap %\d+, 4:i32\n`), "each row loads B for itself"},
		{"disable-serialization", "ranges", avx2, gainsIR(`gather`), "the gang gathers until its longest range ends"},
		{"disable-licm", "rescale", avx2, gainsIR(`f32 = load .*\n(.*(splat|gather|index|load).*\n)*.*sqrt`), "the gather and the root are done in each iteration"},
		{"disable-licm-promotion", "relax", avx2, gainsIR(`loop .*boolx8.*\n.*i32x8 = load`), "each iteration has a masked load and store"},

		{"disable-specialization", "digits", avx2, gainsIR(`call @last_digit.*8:i32`), "the remainder by 8 is a division"},
		{"disable-out-argument-rewrite", "split", sse4, gainsIR(`slot\[`), "two results pass through the stack, one by a masked store"},
		{"out-arguments-any-memory", "bounds", avx2, gainsIR(`-> \(i32, i32\)`), "two results return in registers, and the caller stores them"},

		{"disable-fma", "horner", avx2, losesAsm(`vfmadd`), "a multiplication and an addition for each step"},
		{"disable-zmm", "horner", avx512, losesAsm(`zmm`), "a gang takes two 256-bit registers"},
		{"disable-assertions", "checked", avx2, losesAsm(`Assertion`), "no test and no branch"},
		{"reset-ftz-daz", "fade", avx2, gainsAsm(`ldmxcsr`), "denormal products become zero, and take no slow path"},
		{"fast-math", "weeks", avx2, losesAsm(`vdivpd`), "a multiplication by 1/7"},
		{"fast-math:legacy", "weeks", avx2, losesAsm(`vdivpd`), "the same"},
		{"fast-math:balanced", "amplify", avx2, losesAsm(`vmulps`), "the three factors are multiplied once, before the loop"},
		{"fast-math:aggressive", "scrub", avx2, losesAsm(`vblendv`), "the test for NaN is gone"},
		{"math-lib=fast", "waves", avx2, losesIR(`cold`), "shorter polynomials, and no path for large arguments"},
		{"math-lib=system", "waves", avx2, gainsAsm(`sinf`), "a call of the C library for each lane"},
	}
}

// Path returns the kernel's file, from the root of the repository.
func (c Case) Path() string { return "examples/switches/" + c.Kernel + ".ispc" }

var argumentsLine = regexp.MustCompile(`(?m)^// Arguments: (.*)$`)

// Read returns the kernel's source, and the arguments that its opening comment gives.
func (c Case) Read(root string) (source string, arguments []string, err error) {
	text, err := os.ReadFile(filepath.Join(root, c.Path()))
	if err != nil {
		return "", nil, err
	}
	match := argumentsLine.FindSubmatch(text)
	if match == nil {
		return "", nil, fmt.Errorf("%s gives no arguments", c.Path())
	}
	return string(text), strings.Fields(string(match[1])), nil
}
