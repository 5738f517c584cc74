package targets

import (
	"slices"
	"strconv"
	"strings"
)

// A Target is what one compilation makes code for. [Lookup], [Host] and
// [Select] return a new one each time, which the caller may adjust.
type Target struct {
	Name      string // the canonical name, such as "avx2-i32x8"
	Arch      Arch
	ISA       ISA
	OS        OS
	OSVersion string // the oldest version that a Mach-O object runs on, or ""

	Width       int // lanes in a gang: programCount
	MaskBits    int // in an element of the mask; 1 on AVX-512 and AMDGPU
	ElementBits int // of the type that the gang width suits

	RegisterBits int // in the widest vector register that code uses
	Registers    int // the number of vector registers

	CPU      string   // LLVM's processor name
	TuneCPU  string   // LLVM's name of the processor to schedule for, or ""
	Features []string // LLVM's feature names, without signs
}

func (t *Target) String() string { return t.Name }

// Has reports whether code for t may use the feature that LLVM knows by the given name.
func (t *Target) Has(feature string) bool { return slices.Contains(t.Features, feature) }

// FeatureString returns the features as LLVM takes them: "+sse2,+sse3".
func (t *Target) FeatureString() string {
	if len(t.Features) == 0 {
		return ""
	}
	return "+" + strings.Join(t.Features, ",+")
}

// HasFMA reports whether t multiplies and adds with one rounding.
func (t *Target) HasFMA() bool { return t.Arch != X86 || t.Has("fma") }

// HasHalfConversion reports whether t converts between float16 and float in one instruction.
func (t *Target) HasHalfConversion() bool { return t.Arch != X86 || t.Has("f16c") }

// HasHalfArithmetic reports whether t computes in float16 without converting.
func (t *Target) HasHalfArithmetic() bool {
	return t.Arch == AMDGPU || t.Has("avx512fp16") || t.Has("fullfp16")
}

// HasRounding reports whether t has instructions for floor, ceil, trunc and round.
func (t *Target) HasRounding() bool { return t.ISA != SSE2 }

// HasMaskRegisters reports whether a mask is a bit for each lane.
func (t *Target) HasMaskRegisters() bool { return t.MaskBits == 1 }

// HasMaskedMemory reports whether t loads and stores under a mask, for elements of the given size.
func (t *Target) HasMaskedMemory(elementBits int) bool {
	return t.Arch == AMDGPU || t.Has("avx512bw") || t.Has("avx") && elementBits >= 32
}

// HasGather reports whether t gathers elements of the given size in one instruction.
func (t *Target) HasGather(elementBits int) bool {
	return t.Arch == AMDGPU || t.Has("avx2") && elementBits >= 32
}

// HasScatter reports whether t scatters elements of the given size in one instruction.
func (t *Target) HasScatter(elementBits int) bool {
	return t.Arch == AMDGPU || t.Has("avx512f") && elementBits >= 32
}

// HasDotProduct reports whether t sums products of four bytes into 32 bits in one instruction.
func (t *Target) HasDotProduct() bool {
	return t.Has("avxvnni") || t.Has("avx512vnni") || t.Has("dotprod")
}

// EstimateBits returns how many bits are right in t's estimate of a float's reciprocal or reciprocal root.
func (t *Target) EstimateBits() int {
	switch {
	case t.Arch == AMDGPU:
		return 23
	case t.Arch == AArch64:
		return 16 // The emitter refines the instruction's 8 bits by one Newton step.
	case t.Has("avx512f"):
		return 14
	}
	return 12
}

// A Macro is a predefined object-like macro.
type Macro struct{ Name, Value string }

// Macros returns the predefined macros that describe t.
func (t *Target) Macros() []Macro {
	macros := []Macro{
		{"ISPC_TARGET_" + strings.ToUpper(t.ISA.Suffix()), "1"},
		{"TARGET_WIDTH", strconv.Itoa(t.Width)},
		{"TARGET_ELEMENT_WIDTH", strconv.Itoa(t.ElementBits / 8)},
		{"ISPC_MASK_BITS", strconv.Itoa(t.MaskBits)},
		{"ISPC_POINTER_SIZE", "64"},
	}
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"ISPC_TARGET_AMDGPU", t.Arch == AMDGPU},
		{"ISPC_TARGET_HAS_FP16_SUPPORT", true},
		{"ISPC_FP16_SUPPORTED", true},
		{"ISPC_TARGET_HAS_FP64_SUPPORT", true},
		{"ISPC_FP64_SUPPORTED", true},
		{"ISPC_TARGET_HAS_HALF", t.HasHalfConversion()},
		{"ISPC_TARGET_HAS_HALF_FULL_SUPPORT", t.HasHalfArithmetic()},
		{"ISPC_TARGET_HAS_RAND", t.Has("rdrnd")},
		{"ISPC_TARGET_HAS_CONFLICT_DETECTION", t.Has("avx512cd")},
		{"ISPC_TARGET_HAS_INTEL_VNNI", t.Arch == X86 && t.HasDotProduct()},
		{"ISPC_TARGET_HAS_ARM_DOT_PRODUCT", t.Has("dotprod")},
		{"ISPC_TARGET_HAS_ARM_I8MM", t.Has("i8mm")},
	} {
		if flag.set {
			macros = append(macros, Macro{flag.name, "1"})
		}
	}
	return macros
}
