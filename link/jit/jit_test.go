package jit_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/goispc/goispc/link"
	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/linktest"
)

func load(t testing.TB, options jit.Options, objects ...link.Object) *jit.Program {
	t.Helper()
	p, err := jit.Load(objects, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := p.Close(); err != nil {
			t.Error(err)
		}
	})
	return p
}

func loadCalls(t testing.TB, options jit.Options) *jit.Program {
	t.Helper()
	return load(t, options, linktest.Compile(t, "testdata/calls.c", "-g", "-O1", "-ffunction-sections"))
}

func call(t testing.TB, p *jit.Program, name string, args ...jit.Arg) jit.Result {
	t.Helper()
	result, err := p.Call(t.Context(), name, args...)
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return result
}

// emulator is what runs a program for this CPU: nothing, unless the test itself is emulated.
func emulator() []string { return strings.Fields(os.Getenv("GOISPC_TEST_EMULATOR")) }

func TestSameOutputAsLinkedByGCC(t *testing.T) {
	main := linktest.Source(t, "main.c", "int run(void); int main(void) { return run(); }")
	command := append(emulator(), linktest.Build(t, runtime.GOARCH, main, "testdata/program.c", "testdata/other.c"))
	want, err := exec.CommandContext(t.Context(), command[0], command[1:]...).Output()
	if err != nil {
		t.Fatal(err)
	}
	variants := []string{"-O2", "-O0 -fcommon", "-fPIE -ffunction-sections -fdata-sections", "-fno-plt", "-fno-pic"}
	if runtime.GOARCH == "arm64" {
		variants = append(variants, "-mcmodel=tiny")
	}
	for _, variant := range variants {
		t.Run(variant, func(t *testing.T) {
			var got bytes.Buffer
			flags := strings.Fields(variant)
			p := load(t, jit.Options{Stdout: &got},
				linktest.Compile(t, "testdata/program.c", flags...), linktest.Compile(t, "testdata/other.c", flags...))
			if n, err := p.Verify(); n == 0 || err != nil {
				t.Errorf("Verify() = %d, %v", n, err)
			}
			if call(t, p, "run"); got.String() != string(want) {
				t.Errorf("got\n%s\nwant\n%s", &got, want)
			}
		})
	}
}

func TestPrintWithThousandsOfArguments(t *testing.T) {
	const pairs = 2500
	text := fmt.Sprintf(`int printf(const char *, ...); void f(void) { printf("%s"%s); }`,
		strings.Repeat("%d %.1f ", pairs), strings.Repeat(", 7, 0.5", pairs))
	var out bytes.Buffer
	call(t, load(t, jit.Options{Stdout: &out}, linktest.Compile(t, linktest.Source(t, "f.c", text), "-O0")), "f")
	if n := strings.Count(out.String(), "7 0.5 "); n != pairs {
		t.Errorf("%d of %d pairs are right", n, pairs)
	}
}

func TestArgumentsInRegistersAndMemory(t *testing.T) {
	last := int32(20)
	args := []jit.Arg{jit.Int(int8(-1)), jit.Float32(2), jit.Int(3), jit.Float64(4)}
	for i := 5; i <= 11; i++ {
		args = append(args, jit.Int(i))
	}
	for i := 12; i <= 18; i++ {
		args = append(args, jit.Float32(float32(i)))
	}
	args = append(args, jit.Float64(19), jit.Pointer(&last))
	const want = 20*21*41/6 - 2 // the sum of squares, with the first negated
	if got := call(t, loadCalls(t, jit.Options{}), "weigh", args...).Float64(); got != want {
		t.Errorf("weigh = %v, want %v", got, want)
	}
}

func TestSharedLibraries(t *testing.T) {
	library := linktest.Build(t, runtime.GOARCH, "-shared", "-fPIC", "testdata/other.c")
	object := linktest.Compile(t, linktest.Source(t, "user.c", `
		#include <math.h>
		#include <stdlib.h>
		#include <string.h>
		extern int shared_counter, twice(int), absent(void) __attribute__((weak));
		int (*volatile pointer)(int) = twice;
		double use(double x, char *s) {
			char *volatile copy = strdup(s);
			x = cbrt(x) + twice(1) + pointer(2) + shared_counter + (absent ? 1e9 : strlen(copy));
			free(copy);
			return x;
		}`))
	p := load(t, jit.Options{Libraries: []string{library}}, object)
	if got := call(t, p, "use", jit.Float64(8), jit.Slice([]byte("abc\x00"))).Float64(); got != 2+102+104+100+3 {
		t.Errorf("use = %v", got)
	}
	if _, err := p.Verify(); err != nil {
		t.Error(err)
	}
	if _, err := jit.Load([]link.Object{object}, jit.Options{}); err == nil || !strings.Contains(err.Error(), `user.c: undefined symbol "twice"`) {
		t.Errorf("without the library: %v", err)
	}
}

func TestNestedTasks(t *testing.T) {
	for _, threads := range []int{0, 1, 7} {
		cells := make([]int32, 24*24*24)
		call(t, loadCalls(t, jit.Options{Threads: threads}), "nest", jit.Slice(cells), jit.Int(2))
		if i := slices.IndexFunc(cells, func(v int32) bool { return v != 1 }); i >= 0 {
			t.Errorf("with %d threads, cell %d is %d", threads, i, cells[i])
		}
	}
}

func TestAllocation(t *testing.T) {
	p := loadCalls(t, jit.Options{})
	for _, size := range []int{0, 100, 64 << 20} {
		block := call(t, p, "allocate", jit.Int(size)).Int
		if block == 0 || block%64 != 0 {
			t.Errorf("%d bytes are at %#x", size, block)
		}
		call(t, p, "release", jit.Int(block))
	}
	if block := call(t, p, "allocate", jit.Int(uint64(1)<<60)).Int; block != 0 {
		t.Errorf("an exabyte is at %#x", block)
	}
}

func TestFloatingPointModeStaysWithTheCode(t *testing.T) {
	var out bytes.Buffer
	tiny := float32(1e-20)
	if got := call(t, loadCalls(t, jit.Options{Stdout: &out}), "flushed", jit.Float32(tiny)).Float32(); got != 0 {
		t.Errorf("the code lost its mode: %g", got)
	}
	if out.String() != "1e-310" || square(tiny) == 0 {
		t.Errorf("Go ran in the code's mode: %q, %g", &out, square(tiny))
	}
}

//go:noinline
func square(x float32) float32 { return x * x }

// spin starts a call that runs until its second flag is set.
func spin(t *testing.T, p *jit.Program) (flags *[2]atomic.Int32, done chan error) {
	flags, done = new([2]atomic.Int32), make(chan error)
	go func() {
		_, err := p.Call(t.Context(), "spin", jit.Pointer(flags))
		done <- err
	}()
	for flags[0].Load() == 0 {
		runtime.Gosched()
	}
	return flags, done
}

func TestCollectorRunsDuringACall(t *testing.T) {
	flags, done := spin(t, loadCalls(t, jit.Options{}))
	runtime.GC()
	flags[1].Store(1)
	if err := <-done; err != nil {
		t.Error(err)
	}
}

type cancelling struct{ cancel func() }

func (c cancelling) Write(b []byte) (int, error) {
	c.cancel()
	return len(b), nil
}

func TestCancelAndClose(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	p := loadCalls(t, jit.Options{Stdout: cancelling{cancel}})
	if _, err := p.Call(ctx, "check", jit.Int(0)); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: %v", err)
	}
	if err := p.Close(); err != nil {
		t.Fatal(err)
	}
	if _, err := p.Call(t.Context(), "nothing"); !errors.Is(err, jit.ErrClosed) {
		t.Errorf("closed: %v", err)
	}
}

func TestCloseWaitsForCalls(t *testing.T) {
	object := linktest.Compile(t, "testdata/calls.c")
	for range 200 {
		p := load(t, jit.Options{}, object)
		var callers sync.WaitGroup
		var calls atomic.Int32
		for range 3 {
			callers.Go(func() {
				var err error
				for err == nil {
					_, err = p.Call(t.Context(), "work", jit.Slice(make([]int32, 2)), jit.Int(calls.Add(1)%3), jit.Int(500))
					runtime.Gosched()
				}
				if !errors.Is(err, jit.ErrClosed) {
					t.Errorf("a call during Close: %v", err)
				}
			})
		}
		for calls.Load() < 10 {
			runtime.Gosched()
		}
		if err := p.Close(); err != nil {
			t.Error(err)
		}
		callers.Wait()
	}
}
