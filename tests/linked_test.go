package tests

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/header"
	"github.com/goispc/goispc/link/linktest"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/harness"
)

// TestLinked builds each NAME.ispc with its NAME.c through the generated header, with gcc, and runs the
// program, which checks its own results.
func TestLinked(t *testing.T) {
	paths, err := filepath.Glob("testdata/linked/*.ispc")
	if err != nil || paths == nil {
		t.Fatalf("no programs: %v", err)
	}
	for _, b := range backends(t, "sse4.2-i32x4", "avx2-i32x8", "avx512skx-x16", "neon-i32x4") {
		target, err := targets.Lookup(b.Name())
		if err != nil {
			t.Fatal(err)
		}
		for _, path := range paths {
			t.Run(filepath.Base(path)+"/"+b.Name(), func(t *testing.T) {
				t.Parallel()
				command := []string{buildWithC(t, target, strings.TrimSuffix(path, ".ispc"))}
				if !target.RunsOnHost() {
					command = append(harness.Emulator(), command...)
				}
				if log, err := exec.CommandContext(t.Context(), command[0], command[1:]...).CombinedOutput(); err != nil {
					t.Errorf("%v\n%s", err, log)
				}
			})
		}
	}
}

func buildWithC(t *testing.T, target *targets.Target, stem string) (program string) {
	t.Helper()
	options := harness.Options(target, opt.Default())
	options.Header = &header.Options{}
	result, err := goispc.Compile(t.Context(), goispc.FromFile(stem+".ispc"), options)
	if err != nil {
		t.Fatal(err)
	}
	dir, artifact := t.TempDir(), result.Artifacts[0]
	output := filepath.Join(dir, filepath.Base(stem))
	for suffix, data := range map[string][]byte{".o": artifact.Code, ".h": []byte(artifact.Header)} {
		if err := os.WriteFile(output+suffix, data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	goarch := map[targets.Arch]string{targets.X86: "amd64", targets.AArch64: "arm64"}[target.Arch]
	return linktest.Build(t, goarch, "-O1", "-ffp-contract=off", "-Werror=implicit-function-declaration", "-I", dir, stem+".c", output+".o", "-lm")
}
