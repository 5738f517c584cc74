package targets

import (
	"runtime"

	"golang.org/x/sys/cpu"
)

// Host returns the best target that this machine runs.
func Host() *Target { return Default(hostISA()) }

func hostISA() ISA {
	if runtime.GOARCH == "arm64" {
		return NEON
	}
	for isa := AVX512SPR; isa > SSE2; isa-- {
		if len(MissingFeatures(isa.Features())) == 0 {
			return isa
		}
	}
	return SSE2
}

// RunsOnHost reports whether this machine's processor can execute code for t.
func (t *Target) RunsOnHost() bool {
	return t.Arch == hostISA().Arch() && len(MissingFeatures(t.Features)) == 0
}

// MissingFeatures returns those of LLVM's feature names that this machine's processor lacks.
func MissingFeatures(features []string) []string {
	var missing []string
	has := hostFeatures()
	for _, f := range features {
		if !has[f] {
			missing = append(missing, f)
		}
	}
	return missing
}

func hostFeatures() map[string]bool {
	if runtime.GOARCH == "arm64" {
		a := &cpu.ARM64
		return map[string]bool{
			"neon": true, "fp-armv8": true,
			"lse": a.HasATOMICS, "dotprod": a.HasASIMDDP, "fullfp16": a.HasASIMDHP, "i8mm": a.HasI8MM,
		}
	}
	x := &cpu.X86
	return map[string]bool{
		"sse2": x.HasSSE2, "sse3": x.HasSSE3, "ssse3": x.HasSSSE3, "sse4.1": x.HasSSE41,
		"sse4.2": x.HasSSE42, "popcnt": x.HasPOPCNT, "avx": x.HasAVX,
		"avx2": x.HasAVX2, "fma": x.HasFMA, "f16c": x.HasF16C, "bmi": x.HasBMI1, "bmi2": x.HasBMI2,
		"rdrnd": x.HasRDRAND, "avxvnni": x.HasAVXVNNI,
		"avx512f": x.HasAVX512F, "avx512cd": x.HasAVX512CD, "avx512dq": x.HasAVX512DQ,
		"avx512bw": x.HasAVX512BW, "avx512vl": x.HasAVX512VL,
		"avx512vbmi": x.HasAVX512VBMI, "avx512vbmi2": x.HasAVX512VBMI2, "avx512vnni": x.HasAVX512VNNI,
		"avx512bitalg": x.HasAVX512BITALG, "avx512vpopcntdq": x.HasAVX512VPOPCNTDQ,
		"gfni": x.HasAVX512GFNI, "avx512bf16": x.HasAVX512BF16,
		// Package cpu does not report these three; each comes with the feature that stands for it.
		"lzcnt": x.HasBMI2, "movbe": x.HasBMI2, "avx512fp16": x.HasAVX512F && x.HasAMXTile,
	}
}
