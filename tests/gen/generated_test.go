package gen

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/codegen/gopkg"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/tests/call"
	"github.com/goispc/goispc/tests/fenced"
	"github.com/goispc/goispc/tests/harness"
	"github.com/goispc/goispc/tests/kernels"
)

var (
	thorough  = flag.Bool("thorough", false, "check all kernels, more systems, the race detector, and the language's and the library's programs as plain Go")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first random program")
	batches   = flag.Uint64("batches", 1, "scales the number of random programs")
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// A way is one build of a package, and how to run it.
type way struct {
	isa      string
	env      []string
	flags    []string
	emulator []string
}

var plainGo = way{isa: "go", flags: []string{"-tags", "purego"}}

// ways returns each instruction set that this machine runs or emulates, and plain Go.
func ways() []way {
	list := []way{plainGo}
	for _, level := range gopkg.Levels() {
		if targets.Default(level.ISA).RunsOnHost() {
			list = append(list, way{isa: level.Name})
		} else if level.ISA == targets.NEON && harness.Emulator() != nil {
			list = append(list, way{isa: level.Name, env: []string{"GOARCH=arm64"}, emulator: harness.Emulator()})
		}
	}
	return list
}

// command builds a program with a go subcommand, unless an earlier way has, and returns what runs it.
func (w way) command(t *testing.T, m *Module, subcommand, program string, args ...string) (*exec.Cmd, error) {
	binary := filepath.Join(m.Dir, strings.Join(slices.Concat(w.env, w.flags, []string{program + ".exe"}), ""))
	if _, missing := os.Stat(binary); missing != nil {
		if _, err := m.Go(w.env, slices.Concat(strings.Fields(subcommand), w.flags, []string{"-o", binary, "./" + program})...); err != nil {
			return nil, err
		}
	}
	line := slices.Concat(w.emulator, []string{binary}, args)
	command := exec.Command(line[0], line[1:]...)
	command.Dir, command.Env = m.Dir, append(os.Environ(), "GOISPC_ISA="+strings.TrimPrefix(w.isa, "go"), "WANT_ISA="+w.isa)
	t.Log(command)
	return command, nil
}

// serve runs the package named checked in another process.
func (w way) serve(t *testing.T, m *Module) (call.Module, error) {
	command, err := w.command(t, m, "build", "serve", w.isa)
	if err != nil {
		return nil, err
	}
	remote, err := fenced.Start(command)
	if err != nil {
		return nil, err
	}
	t.Cleanup(func() { must(t, remote.Close()) })
	return remote.Load([]byte("checked"))
}

func servable(t *testing.T, sources []goispc.Source, options goispc.Options, unchecked bool) (*Module, error) {
	m, err := NewModule(t.TempDir(), "serve")
	if err == nil {
		err = m.Generate("checked", sources, options, unchecked)
	}
	if err == nil {
		err = m.Bind("checked")
	}
	return m, err
}

// TestKernels checks the benchmark's kernels, generated with the default settings, in every way.
func TestKernels(t *testing.T) {
	t.Parallel()
	list := kernels.Core()
	if *thorough {
		list = kernels.All()
	}
	m, err := servable(t, Sources(list), goispc.Options{}, false)
	must(t, err)
	for _, w := range ways() {
		t.Run(w.isa, func(t *testing.T) {
			module, err := w.serve(t, m)
			must(t, err)
			for _, k := range list {
				for i, n := range append(k.CheckedSizes(), min(k.Large, 30_000)) {
					if err := k.Case(n, uint64(i)).CheckIn(module, k.Name); err != nil {
						t.Fatalf("%s of size %d: %v", k.Name, n, err)
					}
				}
			}
		})
	}
	if *thorough {
		buildEverywhere(t, m, "checked")
	}
}

// buildEverywhere builds a package for other systems. Vetting it for each takes much longer.
func buildEverywhere(t *testing.T, m *Module, name string) {
	systems := []string{"linux/amd64", "darwin/arm64", "windows/amd64", "js/wasm"}
	if *thorough {
		systems = append(systems, "linux/arm64", "darwin/amd64", "windows/arm64")
	}
	for i, system := range systems {
		goos, goarch, _ := strings.Cut(system, "/")
		env := []string{"GOOS=" + goos, "GOARCH=" + goarch}
		_, err := m.Go(env, "build", "./"+name)
		if err == nil && (i == 0 || *thorough) {
			_, err = m.Go(env, "vet", "./"+name)
		}
		must(t, err)
	}
}

// TestBehaviour runs the tests in testdata/behaviour.
func TestBehaviour(t *testing.T) {
	t.Parallel()
	m, err := NewModule(t.TempDir(), "behaviour")
	must(t, err)
	var sources []goispc.Source
	for _, name := range []string{"interface", "checks", "pointers", "services"} {
		sources = append(sources, goispc.FromFile("testdata/behaviour/"+name+".ispc"))
	}
	must(t, m.Generate("behaviour", sources, goispc.Options{Verify: true}, false))
	list := ways()
	if _, err := exec.LookPath("gcc"); *thorough && err == nil {
		list = append(list, way{isa: "sse2", env: []string{"CGO_ENABLED=1"}, flags: []string{"-race"}})
	}
	if *thorough && runtime.GOARCH == "amd64" { // for its short pointers
		list = append(list, way{isa: "go", env: []string{"GOARCH=386"}})
	}
	if qemu, err := exec.LookPath("qemu-s390x"); *thorough && err == nil { // for its order of bytes
		list = append(list, way{isa: "go", env: []string{"GOARCH=s390x"}, emulator: []string{qemu}})
	}
	for _, w := range list {
		if w.isa == "sse2" && runtime.GOARCH != "amd64" {
			w.isa = "neon"
		}
		t.Run(strings.Join(slices.Concat([]string{w.isa}, w.env, w.flags), " "), func(t *testing.T) {
			command, err := w.command(t, m, "test -c", "behaviour", "-test.timeout=2m", fmt.Sprint("-rounds=", 100**batches))
			must(t, err)
			if output, err := command.CombinedOutput(); err != nil {
				t.Errorf("%v\n%s", err, output)
			}
		})
	}
	buildEverywhere(t, m, "behaviour")
}

// A generating backend runs programs as generated packages, without checks.
type generating struct {
	t *testing.T
	way
}

func (g generating) Name() string { return g.isa }
func (g generating) Width() int   { return 4 }

func (g generating) Load(path, source string, o opt.Opt) (call.Module, error) {
	options := harness.Options(targets.Default(targets.SSE2), o)
	m, err := servable(g.t, []goispc.Source{goispc.FromString(path, source)}, options, true)
	if err == nil {
		_, err = m.Go(nil, "vet", "-tags", "purego", "./checked")
	}
	if err != nil {
		return nil, err
	}
	return g.serve(g.t, m)
}

// TestPlainGo runs random programs as plain Go.
func TestPlainGo(t *testing.T) {
	t.Parallel()
	const count = 16
	for batch := range *batches {
		t.Run(fmt.Sprint(batch), func(t *testing.T) {
			harness.Fuzz(t, harness.Batch{Backend: generating{t, plainGo}, Settings: harness.Settings{Level: 2}, First: *firstSeed + count*batch, Count: count})
		})
	}
	if *thorough {
		harness.RunProgramsOn(t, []harness.Backend{generating{t, plainGo}}, "../testdata/language/*.ispc", 2)
		harness.RunProgramsOn(t, []harness.Backend{generating{t, plainGo}}, "../library/testdata/*.ispc", 2)
	}
}
