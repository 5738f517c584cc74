package goispc

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

const doubling = `export void twice(uniform float a[], uniform int n) { foreach (i = 0 ... n) a[i] *= 2; }`

func mustCompile(t testing.TB, src Source, options Options) *Result {
	t.Helper()
	result, err := Compile(t.Context(), src, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestEveryCPUTargetCompiles(t *testing.T) {
	for _, target := range targets.All() {
		if target.Arch == targets.AMDGPU {
			continue
		}
		result := mustCompile(t, FromString("k.ispc", doubling), Options{Targets: []*targets.Target{target}})
		if !bytes.Contains(result.Artifacts[0].Code, []byte("twice")) || len(result.Warnings) > 0 {
			t.Errorf("%s: the object lacks its symbol, or there are warnings: %v", target, result.Warnings)
		}
	}
}

func TestEveryCPUTunes(t *testing.T) {
	for _, cpu := range targets.CPUs() {
		target, err := targets.Select(targets.Request{CPU: cpu})
		if err != nil {
			t.Fatal(err)
		}
		options := Options{Targets: []*targets.Target{target}, Output: LLVMText}
		if code := mustCompile(t, FromString("k.ispc", doubling), options).Artifacts[0].Code; !bytes.Contains(code, []byte(target.TuneCPU)) {
			t.Errorf("%s: the code is not tuned for %s", cpu, target.TuneCPU)
		}
	}
}

func TestDispatcherKnowsEveryInstructionSet(t *testing.T) {
	var options Options
	for isa := targets.SSE2; isa.Arch() == targets.X86; isa++ {
		if isa != targets.SSE41 { // It has the suffix of SSE4.2.
			options.Targets = append(options.Targets, targets.Default(isa))
		}
	}
	dispatcher := mustCompile(t, FromString("k.ispc", doubling), options).Dispatcher
	for _, target := range options.Targets {
		if symbol := "twice_" + target.ISA.Suffix(); !bytes.Contains(dispatcher.Code, []byte(symbol)) {
			t.Errorf("the dispatcher lacks %s", symbol)
		}
	}
}

func TestIncludesComeFromTheFS(t *testing.T) {
	files := fstest.MapFS{
		"src/k.ispc":    {Data: []byte("#include \"near.isph\"\n#include <far.isph>\nNEAR FAR GIVEN INT8_MAX")},
		"src/near.isph": {Data: []byte("#define NEAR 1")},
		"lib/far.isph":  {Data: []byte("#define FAR 2")},
	}
	result := mustCompile(t, FromFS(files, "src/k.ispc"), Options{
		Output: Preprocessed, Preprocessor: Preprocessor{IncludeDirs: []string{"lib"}, Defines: []string{"GIVEN=3", "INT8_MAX=4"}},
	})
	if text := string(result.Artifacts[0].Code); !strings.Contains(text, "1 2 3 4") || len(result.Warnings) > 0 {
		t.Errorf("got %q and warnings %v", text, result.Warnings)
	}
	if want := []string{"src/near.isph", "lib/far.isph"}; !slices.Equal(result.Dependencies, want) {
		t.Errorf("dependencies %q, want %q", result.Dependencies, want)
	}
	if _, err := Compile(t.Context(), FromFS(files, "absent.ispc"), Options{}); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing file gave %v", err)
	}
}

func TestDiagnosticsAreStructured(t *testing.T) {
	_, err := Compile(t.Context(), FromString("k.ispc", "void f() {\n  missing();\n}"), Options{})
	refusal, ok := errors.AsType[*Error](err)
	if !ok || len(refusal.Diagnostics) != 1 {
		t.Fatalf("got %v", err)
	}
	d := refusal.Diagnostics[0]
	if d.Severity != source.Error || d.Position != (source.Position{File: "k.ispc", Line: 2, Column: 3}) || d.Quote.Span != "missing" {
		t.Errorf("got %#v", d)
	}
}

func TestPanicBecomesInternalError(t *testing.T) {
	b := &build{source: FromString("k.ispc", ""), out: Artifact{Target: targets.Host(), Files: new(source.FileSet)}}
	b.guard(stage{name: "broken", run: func(*build) error { panic("no invariant") }})
	if _, err := gather([]*build{b}, Warnings{}); err == nil || !strings.Contains(err.Error(), `internal compiler error in stage "broken"`) {
		t.Errorf("got %v", err)
	}
}

func TestCancelledContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Compile(ctx, FromString("k.ispc", doubling), Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentCompilationsShareTheirOptions(t *testing.T) {
	settings := opt.Default()
	settings.DisableZMM = true
	options := Options{Targets: []*targets.Target{targets.Default(targets.AVX512SKX)}, Opt: &settings}
	src := FromString("k.ispc", `export void f(uniform float a[], uniform int n) { foreach (i = 0 ... n) a[i] = exp(a[i]); }`)
	want := mustCompile(t, src, options).Artifacts[0].Code
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if result, err := Compile(t.Context(), src, options); err != nil || !bytes.Equal(result.Artifacts[0].Code, want) {
				t.Errorf("a different object, or the error %v", err)
			}
		})
	}
	group.Wait()
	if bits := options.Targets[0].RegisterBits; bits != 512 {
		t.Errorf("the caller's target now has %d-bit registers", bits)
	}
}

func BenchmarkCompileOneLine(b *testing.B) {
	for b.Loop() {
		mustCompile(b, FromString("k.ispc", doubling), Options{})
	}
}
