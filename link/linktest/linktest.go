package linktest

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/goispc/goispc/link"
)

var triples = map[string]string{"amd64": "x86_64-linux-gnu", "arm64": "aarch64-linux-gnu"}

// Build runs gcc for a GOARCH and returns the path of its output. Without that
// compiler it skips the test.
func Build(t testing.TB, goarch string, args ...string) string {
	t.Helper()
	gcc, err := exec.LookPath(triples[goarch] + "-gcc")
	if err != nil {
		t.Skip(err)
	}
	output := filepath.Join(t.TempDir(), "out")
	if log, err := exec.CommandContext(t.Context(), gcc, append([]string{"-o", output}, args...)...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", gcc, err, log)
	}
	return output
}

// CompileFor compiles a C file to a position-independent object; later flags override that.
func CompileFor(t testing.TB, goarch, path string, flags ...string) link.Object {
	t.Helper()
	args := append([]string{"-c", "-O2", "-fPIC", "-U_FORTIFY_SOURCE", "-fno-stack-protector", path}, flags...)
	data, err := os.ReadFile(Build(t, goarch, args...))
	if err != nil {
		t.Fatal(err)
	}
	return link.Object{Name: filepath.Base(path), Data: data}
}

// Compile is CompileFor the CPU that the test runs on.
func Compile(t testing.TB, path string, flags ...string) link.Object {
	t.Helper()
	return CompileFor(t, runtime.GOARCH, path, flags...)
}

// Source writes C text to a file and returns its path.
func Source(t testing.TB, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}
