package goispc

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

// FuzzCompile takes any text through the front end, lowering and the passes, with the verifier after each.
// It may be refused, but must not break the compiler.
func FuzzCompile(f *testing.F) {
	var choices []*targets.Target
	for _, name := range []string{"avx2-i32x8", "sse4.2-i8x16", "avx512skx-x16", "neon-i32x4", "amdgpu-gfx1100"} {
		t, err := targets.Select(targets.Request{Name: name})
		if err != nil {
			f.Fatal(err)
		}
		choices = append(choices, t)
	}
	for i, text := range smallPrograms(f) {
		f.Add(text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, choice uint8) {
		settings := opt.Default()
		settings.Level = []int{2, 2, 1, 0}[choice%4]
		options := Options{Targets: []*targets.Target{choices[int(choice)%len(choices)]}, Opt: &settings, Output: IR, Verify: true}
		_, err := Compile(t.Context(), FromFS(fstest.MapFS{"k.ispc": {Data: []byte(text)}}, "k.ispc"), options)
		if err != nil && strings.Contains(err.Error(), "internal compiler error in stage") {
			t.Error(err)
		}
	})
}

// smallPrograms returns the example kernels, and each case of the language tests with the declarations before it.
func smallPrograms(t testing.TB) (programs []string) {
	programs = readAll(t, "examples/switches/*.ispc", "tests/kernels/constructs/*.ispc")
	opening := regexp.MustCompile(`(?m)^(EACH|ONCE)\(\w+\)`)
	for _, text := range readAll(t, "tests/testdata/language/*.ispc") {
		declarations := ""
		for paragraph := range strings.SplitSeq(regexp.MustCompile(`(?m)^//.*\n`).ReplaceAllString(text, ""), "\n\n") {
			switch match := opening.FindStringSubmatch(paragraph); {
			case match == nil:
				declarations += paragraph + "\n"
			case match[1] == "EACH":
				programs = append(programs, declarations+opening.ReplaceAllString(paragraph, "double f(int x)"))
			default:
				programs = append(programs, declarations+opening.ReplaceAllString(paragraph, "export void f(uniform double out[], const uniform int id[], uniform int n)"))
			}
		}
	}
	return programs
}

func readAll(t testing.TB, patterns ...string) (texts []string) {
	for _, pattern := range patterns {
		names, _ := filepath.Glob(pattern)
		if len(names) == 0 {
			t.Fatalf("no file matches %s", pattern)
		}
		for _, name := range names {
			text, err := os.ReadFile(name)
			if err != nil {
				t.Fatal(err)
			}
			texts = append(texts, string(text))
		}
	}
	return texts
}
