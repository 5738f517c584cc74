package support

var isaNames = [...]string{"sse2", "sse4", "avx2", "avx512"}

// cpuFeatures holds ECX of leaf 1, EBX of leaf 7, ECX of leaf 0x80000001, and the
// registers that the system saves.
type cpuFeatures [4]uint32

// levelNeeds holds what each level adds to the one before.
var levelNeeds = [len(isaNames)]cpuFeatures{
	1: {1<<0 | 1<<9 | 1<<19 | 1<<20 | 1<<23},                                  // SSE3, SSSE3, SSE4.1, SSE4.2, POPCNT
	2: {1<<12 | 1<<22 | 1<<28 | 1<<29 | 1<<30, 1<<3 | 1<<5 | 1<<8, 1 << 5, 6}, // FMA, MOVBE, AVX, F16C, RDRAND; BMI, AVX2, BMI2; LZCNT
	3: {0, 1<<16 | 1<<17 | 1<<28 | 1<<30 | 1<<31, 0, 0xe0},                    // AVX-512 F, DQ, CD, BW, VL
}

func bestLevel() int {
	const hasXGETBV = 1 << 27
	var have cpuFeatures
	_, _, have[0] = cpuid(1)
	if leaves, _, _ := cpuid(0); leaves >= 7 {
		_, have[1], _ = cpuid(7)
	}
	_, _, have[2] = cpuid(0x80000001)
	if have[0]&hasXGETBV != 0 {
		have[3] = xgetbv()
	}
	for level, needs := range levelNeeds {
		for i, wanted := range needs {
			if have[i]&wanted != wanted {
				return level - 1
			}
		}
	}
	return len(levelNeeds) - 1
}

func cpuid(leaf uint32) (a, b, c uint32)
func xgetbv() uint32
