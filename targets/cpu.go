package targets

import (
	"fmt"
	"slices"
	"strings"
)

// A processor is a choice of --cpu.
type processor struct {
	names string
	isa   ISA    // the best that it runs
	tune  string // the nearest processor that LLVM 15 knows
	adds  string // features that its architecture's targets do not assume
}

const (
	armV82 = "lse dotprod fullfp16"
	armV86 = armV82 + " i8mm"
)

var processors = []processor{
	{"x86-64", SSE2, "x86-64", ""},
	{"atom bonnell", SSE2, "bonnell", ""},
	{"core2", SSE2, "core2", ""},
	{"penryn", SSE41, "penryn", ""},
	{"corei7 nehalem", SSE42, "nehalem", ""},
	{"slm silvermont", SSE42, "silvermont", ""},
	{"btver2 ps4", AVX, "btver2", ""},
	{"corei7-avx sandybridge", AVX, "sandybridge", ""},
	{"core-avx-i ivybridge", AVX, "ivybridge", ""},
	{"core-avx2 haswell", AVX2, "haswell", ""},
	{"broadwell", AVX2, "broadwell", ""},
	{"skylake", AVX2, "skylake", ""},
	{"alderlake adl", AVX2VNNI, "alderlake", ""},
	{"meteorlake mtl", AVX2VNNI, "alderlake", ""},
	{"arrowlake arl", AVX2VNNI, "alderlake", ""},
	{"lunarlake lnl", AVX2VNNI, "alderlake", ""},
	{"skx", AVX512SKX, "skylake-avx512", ""},
	{"icelake-client icl", AVX512ICL, "icelake-client", ""},
	{"icelake-server icx", AVX512ICL, "icelake-server", ""},
	{"tigerlake tgl", AVX512ICL, "tigerlake", ""},
	{"sapphirerapids spr", AVX512SPR, "sapphirerapids", ""},
	{"graniterapids gnr", AVX512GNR, "sapphirerapids", ""},
	{"diamondrapids dmr", AVX10DMR, "sapphirerapids", ""},
	{"novalake nvl", AVX10NVL, "sapphirerapids", ""},
	{"znver1", AVX2, "znver1", ""},
	{"znver2 ps5", AVX2, "znver2", ""},
	{"znver3", AVX2, "znver3", ""},
	{"znver4", AVX512ICL, "znver3", ""},
	{"znver5", AVX512ICL, "znver3", ""},
	{"cortex-a35", NEON, "cortex-a35", ""},
	{"cortex-a53", NEON, "cortex-a53", ""},
	{"cortex-a57", NEON, "cortex-a57", ""},
	{"cortex-a55", NEON, "cortex-a55", armV82},
	{"cortex-a78", NEON, "cortex-a78", armV82},
	{"cortex-a510", NEON, "cortex-a510", armV86},
	{"cortex-a520", NEON, "cortex-a510", armV86},
	{"apple-a7", NEON, "apple-a7", ""},
	{"apple-a10", NEON, "apple-a10", ""},
	{"apple-a11", NEON, "apple-a11", "lse fullfp16"},
	{"apple-a12", NEON, "apple-a12", "lse fullfp16"},
	{"apple-a13", NEON, "apple-a13", armV82},
	{"apple-a14", NEON, "apple-a14", armV82},
	{"apple-a15", NEON, "apple-a14", armV86},
	{"apple-a16", NEON, "apple-a14", armV86},
	{"apple-a17", NEON, "apple-a14", armV86},
}

// CPUs returns every name that [Request.CPU] takes.
func CPUs() []string {
	var names []string
	for _, p := range processors {
		names = append(names, strings.Fields(p.names)...)
	}
	return names
}

func findProcessor(name string) (processor, error) {
	for _, p := range processors {
		if slices.Contains(strings.Fields(p.names), name) {
			return p, nil
		}
	}
	return processor{}, fmt.Errorf("unknown CPU %q; choose one of %s", name, strings.Join(CPUs(), ", "))
}

// defaultTuning picks the schedule for a target when no CPU is named. LLVM's
// own default for "x86-64" takes gathers and variable shuffles to be slow.
func defaultTuning(isa ISA) string {
	switch {
	case isa.AtLeast(AVX512SKX):
		return "skylake-avx512"
	case isa.AtLeast(AVX2):
		return "skylake"
	case isa.Arch() == X86:
		return "generic"
	}
	return ""
}
