package dispatch

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/targets"
)

// A flag is a bit in one of the words that readWords defines.
type flag struct {
	word string
	bit  int
}

// flags says where the processor reports each of LLVM's features.
var flags = map[string][]flag{
	"sse2": nil, "sse3": {{"1.ecx", 0}}, "ssse3": {{"1.ecx", 9}}, "sse4.1": {{"1.ecx", 19}},
	"sse4.2": {{"1.ecx", 20}}, "popcnt": {{"1.ecx", 23}},
	"avx":  {{"1.ecx", 28}, {"xcr0", 1}, {"xcr0", 2}},
	"avx2": {{"7.ebx", 5}}, "fma": {{"1.ecx", 12}}, "f16c": {{"1.ecx", 29}},
	"bmi": {{"7.ebx", 3}}, "bmi2": {{"7.ebx", 8}}, "lzcnt": {{"extended.ecx", 5}},
	"movbe": {{"1.ecx", 22}}, "rdrnd": {{"1.ecx", 30}}, "avxvnni": {{"7.1.eax", 4}},
	"avx512f":  {{"7.ebx", 16}, {"xcr0", 5}, {"xcr0", 6}, {"xcr0", 7}},
	"avx512dq": {{"7.ebx", 17}}, "avx512cd": {{"7.ebx", 28}}, "avx512bw": {{"7.ebx", 30}}, "avx512vl": {{"7.ebx", 31}},
	"avx512vbmi": {{"7.ecx", 1}}, "avx512vbmi2": {{"7.ecx", 6}}, "gfni": {{"7.ecx", 8}},
	"avx512vnni": {{"7.ecx", 11}}, "avx512bitalg": {{"7.ecx", 12}}, "avx512vpopcntdq": {{"7.ecx", 14}},
	"avx512bf16": {{"7.1.eax", 5}}, "avx512fp16": {{"7.edx", 23}},
}

// marks tell apart the processors whose targets have the same features.
var marks = map[targets.ISA][]flag{
	targets.AVX512GNR: {{"7.1.eax", 21}},                  // AMX-FP16
	targets.AVX10DMR:  {{"7.1.edx", 19}, {"7.1.eax", 21}}, // AVX10 and AMX-FP16
	targets.AVX10NVL:  {{"7.1.edx", 19}},
}

// readWords starts the detector. A leaf beyond the processor's last reads as zero, and XCR0,
// the state that the system saves, may be read only if OSXSAVE is set. Its verb is the bits
// of XCR0 to take for granted.
const readWords = `
declare void @abort()

define internal <4 x i32> @goispc.cpuid(i32 %%leaf, i32 %%subleaf, i32 %%last) nounwind {
  %%r = call {i32, i32, i32, i32} asm "cpuid", "={ax},={bx},={cx},={dx},0,2"(i32 %%leaf, i32 %%subleaf)
  %%a = extractvalue {i32, i32, i32, i32} %%r, 0
  %%b = extractvalue {i32, i32, i32, i32} %%r, 1
  %%c = extractvalue {i32, i32, i32, i32} %%r, 2
  %%d = extractvalue {i32, i32, i32, i32} %%r, 3
  %%v0 = insertelement <4 x i32> zeroinitializer, i32 %%a, i32 0
  %%v1 = insertelement <4 x i32> %%v0, i32 %%b, i32 1
  %%v2 = insertelement <4 x i32> %%v1, i32 %%c, i32 2
  %%v3 = insertelement <4 x i32> %%v2, i32 %%d, i32 3
  %%exists = icmp ule i32 %%leaf, %%last
  %%v = select i1 %%exists, <4 x i32> %%v3, <4 x i32> zeroinitializer
  ret <4 x i32> %%v
}

define internal i32 @goispc.runnable() nounwind noinline cold {
entry:
  %%leaf0 = call <4 x i32> @goispc.cpuid(i32 0, i32 0, i32 0)
  %%last = extractelement <4 x i32> %%leaf0, i32 0
  %%leaf1 = call <4 x i32> @goispc.cpuid(i32 1, i32 0, i32 %%last)
  %%leaf7 = call <4 x i32> @goispc.cpuid(i32 7, i32 0, i32 %%last)
  %%leaf7.1 = call <4 x i32> @goispc.cpuid(i32 7, i32 1, i32 %%last)
  %%extended = call <4 x i32> @goispc.cpuid(i32 u0x80000001, i32 0, i32 -1)
  %%w.1.ecx = extractelement <4 x i32> %%leaf1, i32 2
  %%w.7.ebx = extractelement <4 x i32> %%leaf7, i32 1
  %%w.7.ecx = extractelement <4 x i32> %%leaf7, i32 2
  %%w.7.edx = extractelement <4 x i32> %%leaf7, i32 3
  %%w.7.1.eax = extractelement <4 x i32> %%leaf7.1, i32 0
  %%w.7.1.edx = extractelement <4 x i32> %%leaf7.1, i32 3
  %%w.extended.ecx = extractelement <4 x i32> %%extended, i32 2
  %%shifted = lshr i32 %%w.1.ecx, 27
  %%osxsave = trunc i32 %%shifted to i1
  br i1 %%osxsave, label %%read, label %%test
read:
  %%state = call i32 asm sideeffect "xgetbv", "={ax},{cx},~{dx}"(i32 0)
  %%assumed = or i32 %%state, %d
  br label %%test
test:
  %%w.xcr0 = phi i32 [0, %%entry], [%%assumed, %%read]
`

// detector returns a function whose result has bit i set if this processor runs variant i.
func detector(variants []Variant) string {
	var b strings.Builder
	assumed := 0
	if variants[0].Target.OS == targets.MacOS {
		assumed = 0xe0 // It turns on the AVX-512 state at a thread's first use.
	}
	fmt.Fprintf(&b, readWords, assumed)
	values := 0
	emit := func(op, x, y string) string {
		values++
		fmt.Fprintf(&b, "  %%t%d = %s i32 %s, %s\n", values, op, x, y)
		return fmt.Sprintf("%%t%d", values)
	}
	result := "0"
	for i, v := range variants {
		runs := "1"
		for _, f := range needs(v.Target) {
			runs = emit("and", runs, emit("lshr", "%w."+f.word, fmt.Sprint(f.bit)))
		}
		result = emit("or", result, emit("shl", runs, fmt.Sprint(i)))
	}
	fmt.Fprintf(&b, "  ret i32 %s\n}\n", result)
	return b.String()
}

func needs(t *targets.Target) []flag {
	all := append([]flag(nil), marks[t.ISA]...)
	for _, feature := range t.Features {
		where, known := flags[feature]
		if !known {
			panic("no CPUID bit is known for feature " + feature)
		}
		all = append(all, where...)
	}
	return all
}
