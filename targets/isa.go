package targets

import "strings"

// An ISA is an instruction set. Those of one architecture are in order of
// capability, so t.ISA.AtLeast(AVX2) asks for AVX2 or anything later.
type ISA uint8

// The instruction sets.
const (
	SSE2 ISA = iota
	SSE41
	SSE42
	AVX
	AVX2
	AVX2VNNI
	AVX512SKX
	AVX512ICL
	AVX512SPR
	AVX512GNR
	AVX10DMR
	AVX10NVL
	NEON
	GFX90A
	GFX942
	GFX1030
	GFX1100
	GFX1201
)

type isaFacts struct {
	name   string // the stem of its targets' names
	suffix string // of symbols and files, in a build for several targets
	arch   Arch
	cpu    string // LLVM's name; the baseline where features say the rest
	base   ISA    // whose features it includes; itself for the first of a line
	adds   string // LLVM features beyond those of base
	bits   int    // in a vector register
	regs   int    // vector registers
}

// Every feature is one that LLVM 15 knows. The later Intel sets therefore use
// the instructions of Sapphire Rapids, which they all include.
var isas = [...]isaFacts{
	SSE2:      {"sse2", "sse2", X86, "x86-64", SSE2, "sse2", 128, 16},
	SSE41:     {"sse4.1", "sse4", X86, "x86-64", SSE2, "sse3 ssse3 sse4.1", 128, 16},
	SSE42:     {"sse4.2", "sse4", X86, "x86-64", SSE41, "sse4.2 popcnt", 128, 16},
	AVX:       {"avx1", "avx", X86, "x86-64", SSE42, "avx", 256, 16},
	AVX2:      {"avx2", "avx2", X86, "x86-64", AVX, "avx2 fma f16c bmi bmi2 lzcnt movbe rdrnd", 256, 16},
	AVX2VNNI:  {"avx2vnni", "avx2vnni", X86, "x86-64", AVX2, "avxvnni", 256, 16},
	AVX512SKX: {"avx512skx", "avx512skx", X86, "x86-64", AVX2, "avx512f avx512cd avx512dq avx512bw avx512vl", 512, 32},
	AVX512ICL: {"avx512icl", "avx512icl", X86, "x86-64", AVX512SKX, "avx512vbmi avx512vbmi2 avx512vnni avx512bitalg avx512vpopcntdq gfni", 512, 32},
	AVX512SPR: {"avx512spr", "avx512spr", X86, "x86-64", AVX512ICL, "avxvnni avx512bf16 avx512fp16", 512, 32},
	AVX512GNR: {"avx512gnr", "avx512gnr", X86, "x86-64", AVX512SPR, "", 512, 32},
	AVX10DMR:  {"avx10.2dmr", "avx10_2dmr", X86, "x86-64", AVX512SPR, "", 512, 32},
	AVX10NVL:  {"avx10.2nvl", "avx10_2nvl", X86, "x86-64", AVX512SPR, "", 512, 32},
	NEON:      {"neon", "neon", AArch64, "generic", NEON, "neon fp-armv8", 128, 32},
	GFX90A:    {"amdgpu-gfx90a", "gfx90a", AMDGPU, "gfx90a", GFX90A, "", 2048, 256},
	GFX942:    {"amdgpu-gfx942", "gfx942", AMDGPU, "gfx942", GFX942, "", 2048, 256},
	GFX1030:   {"amdgpu-gfx1030", "gfx1030", AMDGPU, "gfx1030", GFX1030, "wavefrontsize32", 1024, 256},
	GFX1100:   {"amdgpu-gfx1100", "gfx1100", AMDGPU, "gfx1100", GFX1100, "wavefrontsize32", 1024, 256},
	GFX1201:   {"amdgpu-gfx1201", "gfx1201", AMDGPU, "gfx1201", GFX1201, "wavefrontsize32", 1024, 256},
}

func (i ISA) String() string { return isas[i].name }

// Suffix returns what follows the underscore in the symbols and files of a
// build for several targets: "avx2" in f_avx2.
func (i ISA) Suffix() string { return isas[i].suffix }

// Arch returns the architecture that i belongs to.
func (i ISA) Arch() Arch { return isas[i].arch }

// AtLeast reports whether i is other or a later set of the same architecture.
func (i ISA) AtLeast(other ISA) bool { return i.Arch() == other.Arch() && i >= other }

// Features returns LLVM's names for the extensions that code for i may use.
func (i ISA) Features() []string {
	own := strings.Fields(isas[i].adds)
	if base := isas[i].base; base != i {
		return append(base.Features(), own...)
	}
	return own
}
