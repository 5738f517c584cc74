package harness

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/fenced"
)

// A Backend is a way to compile a program and run it.
type Backend interface {
	Name() string
	// Width returns the number of lanes in a gang.
	Width() int
	// Load compiles source, whose includes are found beside path.
	Load(path, source string, o opt.Opt) (call.Module, error)
}

// Backends returns the usual target of each instruction set that this machine runs or emulates.
func Backends(t testing.TB) []Backend {
	t.Helper()
	return Named(t, "sse2-i32x4", "sse4.2-i32x4", "avx1-i32x8", "avx2-i32x8", "avx512skx-x16", "neon-i32x4")
}

// Named returns backends for those of the given targets that this machine runs or emulates.
func Named(t testing.TB, names ...string) (backends []Backend) {
	t.Helper()
	emulator := emulatorFor(t)
	for _, name := range names {
		target, err := targets.Lookup(name)
		switch {
		case err != nil:
			t.Fatal(err)
		case target.Arch == targets.AMDGPU:
			backends = append(backends, &GPU{Target: target})
		case target.RunsOnHost():
			backends = append(backends, &CPU{target, Compile, fenced.Load})
		case target.Arch == targets.AArch64 && emulator != nil:
			backends = append(backends, &CPU{target, Compile, emulator})
		}
	}
	return backends
}

// Load compiles a source for a test, which fails if that does. The module is closed when the test ends.
func Load(t testing.TB, b Backend, path, source string, o opt.Opt) call.Module {
	t.Helper()
	m, err := b.Load(path, source, o)
	if err != nil {
		t.Fatalf("%s: %v", b.Name(), err)
	}
	t.Cleanup(func() {
		if err := m.Close(); err != nil {
			t.Error(err)
		}
	})
	return m
}

// A Compiler makes an object.
type Compiler func(target *targets.Target, path, source string, o opt.Opt) ([]byte, error)

// A CPU is a backend that runs machine code.
type CPU struct {
	Target  *targets.Target
	Compile Compiler
	load    func(object []byte) (call.Module, error)
}

// Name returns the target's name.
func (c *CPU) Name() string { return c.Target.Name }

// Width returns the target's gang width.
func (c *CPU) Width() int { return c.Target.Width }

// Load compiles a source and maps its object.
func (c *CPU) Load(path, source string, o opt.Opt) (call.Module, error) {
	object, err := c.Compile(c.Target, path, source, o)
	if err != nil {
		return nil, err
	}
	return c.load(object)
}

// Options returns what a test compiles with.
func Options(target *targets.Target, o opt.Opt) goispc.Options {
	options := goispc.Options{Targets: []*targets.Target{target}, Opt: &o, Verify: true}
	options.NoWarnings = true
	return options
}

// Compile is goispc as a Compiler.
func Compile(target *targets.Target, path, source string, o opt.Opt) ([]byte, error) {
	result, err := goispc.Compile(context.Background(), goispc.FromString(path, source), Options(target, o))
	if err != nil {
		return nil, err
	}
	return result.Artifacts[0].Code, nil
}

// Ispc returns the ispc at a path as a Compiler. Of the settings it takes only the level.
func Ispc(command string) Compiler {
	return func(target *targets.Target, path, source string, o opt.Opt) ([]byte, error) {
		dir, err := os.MkdirTemp("", "ispc")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		input, output := filepath.Join(dir, filepath.Base(path)), filepath.Join(dir, "out.o")
		if err := os.WriteFile(input, []byte(source), 0o600); err != nil {
			return nil, err
		}
		log, err := exec.CommandContext(context.Background(), command, input, "-I", filepath.Dir(path), "-o", output,
			"--target="+target.Name, fmt.Sprintf("-O%d", o.Level), "--pic", "--woff").CombinedOutput()
		if err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", command, err, log)
		}
		return os.ReadFile(output)
	}
}

// Emulator returns the command that runs an arm64 Linux program here, or nil if there is none.
func Emulator() []string {
	const libraries = "/usr/aarch64-linux-gnu"
	qemu, err := exec.LookPath("qemu-aarch64")
	if _, missing := os.Stat(libraries); err != nil || missing != nil || runtime.GOOS != "linux" {
		return nil
	}
	return []string{qemu, "-L", libraries}
}

// emulatorFor returns a loader of arm64 objects, or nil. Its process starts with the first object and
// ends with the test.
func emulatorFor(t testing.TB) func([]byte) (call.Module, error) {
	qemu := Emulator()
	if qemu == nil {
		return nil
	}
	program := filepath.Join(t.TempDir(), "serve")
	var remote *fenced.Remote
	start := sync.OnceValue(func() error {
		build := exec.CommandContext(t.Context(), "go", "build", "-o", program, "github.com/goispc/goispc/tests/fenced/serve")
		build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
		log, err := build.CombinedOutput()
		if err != nil {
			return fmt.Errorf("%s: %w\n%s", build, err, log)
		}
		// The test's context ends before its modules are closed.
		remote, err = fenced.Start(exec.CommandContext(context.Background(), qemu[0], append(qemu[1:], program)...))
		return err
	})
	t.Cleanup(func() {
		if remote == nil {
			return
		}
		if err := remote.Close(); err != nil {
			t.Error(err)
		}
	})
	return func(object []byte) (call.Module, error) {
		if err := start(); err != nil {
			return nil, err
		}
		return remote.Load(object)
	}
}
