package tests

import (
	"testing"

	"github.com/goispc/goispc/tests/harness"
)

const languagePrograms = "testdata/language/*.ispc"

func TestLanguage(t *testing.T) {
	if *targetList != "" {
		harness.RunProgramsOn(t, backends(t), languagePrograms, 0, 2)
		return
	}
	harness.RunPrograms(t, languagePrograms)
}

// TestLanguageOnOtherGangs covers the narrow, wide and one-bit masks, and the widest gang.
func TestLanguageOnOtherGangs(t *testing.T) {
	harness.RunProgramsOn(t, backends(t, "sse4.2-i8x16", "avx2-i64x4", "avx2-i16x16", "avx512skx-x4", "avx512skx-x64"), languagePrograms, 2)
}
