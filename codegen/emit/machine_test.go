package emit_test

import (
	"bytes"
	"debug/elf"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/goispc/goispc/codegen/emit"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/link/linktest"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

func optionsFor(t *testing.T, request targets.Request) emit.Options {
	t.Helper()
	if request.OS == 0 {
		request.OS = targets.Linux
	}
	target, err := targets.Select(request)
	if err != nil {
		t.Fatal(err)
	}
	library, err := llvm.Load()
	if err != nil {
		t.Fatal(err)
	}
	return emit.Options{Target: target, Opt: opt.Default(), LLVM: int(library.Version.Major)}
}

func parse(t *testing.T, text string) *ir.Module {
	t.Helper()
	m, err := ir.Parse(text)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func compile(t *testing.T, m *ir.Module, o emit.Options, output llvm.Output) []byte {
	t.Helper()
	text, err := emit.Module(m, o)
	if err != nil {
		t.Fatal(err)
	}
	result, err := llvm.Compile(text, llvm.Job{Target: o.Target, Output: output, Level: o.Opt.Level})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Warnings) > 0 {
		t.Errorf("LLVM warns: %q", result.Warnings)
	}
	return result.Data
}

// requireSelfContained fails if the object needs any symbol but memcpy and its kin.
func requireSelfContained(t *testing.T, object []byte) {
	t.Helper()
	file, err := elf.NewFile(bytes.NewReader(object))
	if err != nil {
		t.Fatal(err)
	}
	symbols, err := file.Symbols()
	if err != nil {
		t.Fatal(err)
	}
	for _, s := range symbols {
		if s.Section == elf.SHN_UNDEF && !slices.Contains([]string{"memcpy", "memmove", "memset"}, s.Name) {
			t.Errorf("the object needs %s", s.Name)
		}
	}
}

// program links an object with a C file, and returns the command that runs it, under qemu if need be.
func program(t *testing.T, target *targets.Target, object []byte, cFile string) *exec.Cmd {
	t.Helper()
	path := filepath.Join(t.TempDir(), "emitted.o")
	if err := os.WriteFile(path, object, 0o600); err != nil {
		t.Fatal(err)
	}
	switch {
	case runtime.GOOS != "linux":
		t.Skip("the objects are for Linux")
	case target.RunsOnHost():
		return exec.CommandContext(t.Context(), linktest.Build(t, runtime.GOARCH, "-O1", cFile, path))
	case target.Arch != targets.AArch64:
		t.Skipf("this machine cannot run %s", target)
	}
	qemu, err := exec.LookPath("qemu-aarch64")
	if err != nil {
		t.Skip(err)
	}
	return exec.CommandContext(t.Context(), qemu, linktest.Build(t, "arm64", "-O1", "-static", cFile, path))
}
