package goispc_test

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc"
	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/linktest"
	"github.com/goispc/goispc/link/signature"
	"github.com/goispc/goispc/targets"
)

type (
	dotArgs struct {
		X, Y []float32
		N    int32
	}
	numberArgs struct {
		Cells       []int32
		Rows, Width int32
	}
)

func loadKernels(t testing.TB, with goispc.LoadOptions) *goispc.Module {
	t.Helper()
	m, err := goispc.Load(t.Context(), goispc.FromFile("testdata/kernels.ispc"), goispc.Options{}, with)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = m.Close() })
	return m
}

func bind[Args, Result any](t testing.TB, m *goispc.Module, name string) goispc.Func[Args, Result] {
	t.Helper()
	f, err := goispc.Bind[Args, Result](m, name)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func expectCall[Args any, Result comparable](t *testing.T, m *goispc.Module, name string, args Args, want Result) {
	t.Helper()
	if got, err := bind[Args, Result](t, m, name)(t.Context(), args); got != want || err != nil {
		t.Errorf("%s(%v) = %v, %v; want %v", name, args, got, err, want)
	}
}

func TestBoundTypes(t *testing.T) {
	m := loadKernels(t, goispc.LoadOptions{})
	expectCall(t, m, "nothing", goispc.Void{}, goispc.Void{})
	expectCall(t, m, "count", goispc.Void{}, int32(1))
	expectCall(t, m, "count", goispc.Void{}, int32(2))
	expectCall(t, m, "dot", dotArgs{}, float32(0))
	expectCall(t, m, "dot", dotArgs{[]float32{1, 2, 3}, []float32{4, 5, 6}, 3}, float32(32))

	type sample struct {
		tag   int8
		value float64
	}
	type span struct{ low, high float32 }
	expectCall(t, m, "span", struct {
		samples []sample
		n       int32
	}{[]sample{{1, 2}, {-3, 10}}, 2}, span{2, 7})

	type pickArgs struct {
		order  uint32
		negate bool
		a      int8
		b      uint16
		picks  *int32
	}
	var picks int32
	expectCall(t, m, "pick", pickArgs{0, false, -5, 65535, &picks}, int64(-5))
	expectCall(t, m, "pick", pickArgs{1, true, -5, 65535, &picks}, int64(-65535))
	if picks != 2 {
		t.Errorf("the reference was incremented to %d", picks)
	}
}

func bindError[Args, Result any](m *goispc.Module, name string) error {
	_, err := goispc.Bind[Args, Result](m, name)
	return err
}

func TestBindRefusesAMismatch(t *testing.T) {
	m := loadKernels(t, goispc.LoadOptions{})
	type wideArgs struct {
		X, Y []float32
		N    int
	}
	type spanArgs[T any] struct {
		Samples []T
		N       int32
	}
	type swapped struct {
		Value float64
		Tag   int8
	}
	for want, err := range map[string]error{
		`no export "dots"; there are: nothing, count`:     bindError[dotArgs, float32](m, "dots"),
		"must be a struct":                                bindError[int32, int32](m, "count"),
		"0 parameters, but the struct of arguments has 3": bindError[dotArgs, int32](m, "count"),
		"field N is int, but parameter 3 is int32":        bindError[wideArgs, float32](m, "dot"),
		"X is []float32, but parameter 1 is int32 *":      bindError[dotArgs, goispc.Void](m, "number"),
		"it returns float, not int32":                     bindError[dotArgs, int32](m, "dot"),
		"it returns nothing":                              bindError[goispc.Void, int32](m, "nothing"),
		"with int8 tag at 0, with double value at 8":      bindError[spanArgs[swapped], goispc.Void](m, "span"),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// deepWriter makes the calling goroutine's stack grow, and so move.
type deepWriter struct{ bytes.Buffer }

func (w *deepWriter) Write(b []byte) (int, error) {
	return w.descend(b, 10000)
}

func (w *deepWriter) descend(b []byte, depth int) (int, error) {
	if depth > 0 {
		return w.descend(b, depth-1)
	}
	return w.Buffer.Write(b)
}

func TestArgumentsSurviveAMovingStack(t *testing.T) {
	var out deepWriter
	number := bind[numberArgs, goispc.Void](t, loadKernels(t, goispc.LoadOptions{Stdout: &out}), "number")
	var cells [6]int32
	if _, err := number(t.Context(), numberArgs{cells[:], 2, 3}); err != nil || cells != [6]int32{0, 1, 2, 3, 4, 5} || out.String() != "2 rows\n" {
		t.Errorf("cells %v, output %q, error %v", cells, &out, err)
	}
}

func TestCallsDoNotAllocate(t *testing.T) {
	dot := bind[dotArgs, float32](t, loadKernels(t, goispc.LoadOptions{}), "dot")
	ctx, x := t.Context(), make([]float32, 16)
	least := math.Inf(1)
	for range 20 { // the race detector makes the pool of stacks drop some
		least = min(least, testing.AllocsPerRun(1, func() { _, _ = dot(ctx, dotArgs{x, x, 16}) }))
	}
	if least > 0 {
		t.Errorf("%v allocations for each call", least)
	}
}

func TestFailedCalls(t *testing.T) {
	m := loadKernels(t, goispc.LoadOptions{})
	number := bind[numberArgs, goispc.Void](t, m, "number")
	if _, err := number(t.Context(), numberArgs{}); fmt.Sprint(err) != "testdata/kernels.ispc:41:12: Assertion failed: rows > 0" {
		t.Errorf("an assertion gives %v", err)
	}
	if runtime.GOOS == "linux" {
		_, err := bind[dotArgs, float32](t, m, "dot")(t.Context(), dotArgs{N: 100})
		if fault, ok := errors.AsType[*goispc.Fault](err); !ok || fault.Line != 14 {
			t.Errorf("nil slices give %v", err)
		}
	}
	if err := m.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := number(t.Context(), numberArgs{}); !errors.Is(err, goispc.ErrClosed) {
		t.Errorf("a closed module gives %v", err)
	}
}

// objectFor returns an object whose f returns its target's name, and whose table asks for features.
func objectFor(t *testing.T, target byte, variant bool, features ...string) link.Object {
	f := &signature.Function{Name: "f", Symbol: fmt.Sprintf("f_%c", target), Result: signature.Scalar(signature.Uint8)}
	table := signature.Table{Target: string(target), Features: features, Variant: variant, Exports: []*signature.Function{f}}
	section := fmt.Sprintf(".pushsection %s\n.ascii %q\n.popsection", signature.Section, table.Encode())
	return linktest.Compile(t, linktest.Source(t, "f.c", fmt.Sprintf("char %s(void) { return %d; } __asm__(%q);", f.Symbol, target, section)))
}

// On macOS and Windows the host's own object format is one that the loader does not read.
func TestTargetsOfOtherSystemsLoad(t *testing.T) {
	for _, system := range []targets.OS{targets.MacOS, targets.Windows} {
		host := targets.Host()
		host.OS = system
		m, err := goispc.Load(t.Context(), goispc.FromFile("testdata/kernels.ispc"), goispc.Options{Targets: []*targets.Target{host}}, goispc.LoadOptions{})
		if err != nil {
			t.Fatal(err)
		}
		expectCall(t, m, "dot", dotArgs{[]float32{1, 2}, []float32{3, 4}, 2}, float32(11))
		if err := m.Close(); err != nil || host.OS != system {
			t.Errorf("after Close, which says %v, the caller's target is for %s", err, host.OS)
		}
	}
}

func TestCodeForAnotherInstructionSetIsRefused(t *testing.T) {
	here := targets.Host().Features
	beyond := append(slices.Clone(here), "future")
	for _, variant := range []bool{false, true} {
		_, err := goispc.LoadObjects(t.Context(), []link.Object{objectFor(t, 'c', variant, beyond...)}, goispc.LoadOptions{})
		if fmt.Sprint(err) != "f.c is compiled for c, but this CPU lacks future" {
			t.Error(err)
		}
	}
	variants := []link.Object{objectFor(t, 'a', true), objectFor(t, 'b', true, here...), objectFor(t, 'c', true, beyond...)}
	m, err := goispc.LoadObjects(t.Context(), variants, goispc.LoadOptions{})
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	expectCall(t, m, "f", goispc.Void{}, uint8('b'))
}
