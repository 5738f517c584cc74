package jit_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/linktest"
)

func TestFaults(t *testing.T) {
	source, err := os.ReadFile("testdata/calls.c")
	if err != nil {
		t.Fatal(err)
	}
	lines := strings.Split(string(source), "\n")
	buffer, err := jit.NewBuffer(40, 4)
	if err != nil {
		t.Fatal(err)
	}
	defer buffer.Free()
	ten := jit.Slice(jit.View[int32](buffer))
	p := loadCalls(t, jit.Options{})
	for _, c := range []struct {
		function string
		args     []jit.Arg
		want     jit.FaultKind
	}{
		{"load", []jit.Arg{jit.Int(0), jit.Int(0)}, jit.BadAccess},
		{"load", []jit.Arg{ten, jit.Int(10)}, jit.BadAccess},
		{"clear", []jit.Arg{ten, jit.Int(41)}, jit.BadAccess},
		{"jump", []jit.Arg{ten}, jit.BadAccess},
		{"overwrite", nil, jit.BadAccess},
		{"nest", []jit.Arg{ten, jit.Int(1)}, jit.BadAccess},
		{"recurse", []jit.Arg{jit.Int(0)}, jit.StackOverflow},
		{"divide", []jit.Arg{jit.Int(1), jit.Int(0)}, jit.BadArithmetic},
		{"trap", nil, jit.IllegalInstruction},
		{"quit", nil, jit.Aborted},
		{"show", []jit.Arg{jit.Int(8)}, jit.Aborted},
		{"release", []jit.Arg{ten}, jit.Aborted},
	} {
		if c.want == jit.BadArithmetic && runtime.GOARCH != "amd64" {
			continue
		}
		_, err := p.Call(t.Context(), c.function, c.args...)
		line := 1 + slices.IndexFunc(lines, func(l string) bool { return strings.HasSuffix(l, "// "+c.function) })
		place := fmt.Sprintf("testdata/calls.c:%d: ", line)
		if f, ok := errors.AsType[*jit.Fault](err); !ok || f.Kind != c.want || !strings.HasPrefix(f.Error(), place) {
			t.Errorf("%s: got %#v, want kind %d at %s", c.function, err, c.want, place)
		}
		call(t, p, "load", ten, jit.Int(9))
	}
	if _, err := p.Call(t.Context(), "launch_forever"); err == nil || !strings.Contains(err.Error(), "stack overflow") {
		t.Errorf("launch_forever: %v", err)
	}
}

func TestAssertionBecomesTheError(t *testing.T) {
	var out bytes.Buffer
	_, err := loadCalls(t, jit.Options{Stdout: &out}).Call(t.Context(), "check", jit.Int(0))
	if err == nil || err.Error() != "k.ispc:3:5: Assertion failed: ok" || out.String() != "before 0\n" {
		t.Errorf("error %v, output %q", err, &out)
	}
}

func TestAbortInTheCLibrary(t *testing.T) {
	p := load(t, jit.Options{}, linktest.Compile(t, linktest.Source(t, "raise.c", `
		#include <signal.h>
		#include <stdlib.h>
		int f(void) { return atexit(abort) || raise(SIGABRT); }`)))
	if _, err := p.Call(t.Context(), "f"); fmt.Sprint(err) != "in f: aborted in a shared library" {
		t.Error(err)
	}
}

func TestGoKeepsItsOwnFaults(t *testing.T) {
	loadCalls(t, jit.Options{})
	defer func() {
		if _, ok := recover().(runtime.Error); !ok {
			t.Error("no run-time panic")
		}
	}()
	t.Log(*make([]*int, 1)[0])
}

func TestKill(t *testing.T) {
	p := loadCalls(t, jit.Options{})
	_, done := spin(t, p)
	if err := p.Kill(); err != nil {
		t.Fatal(err)
	}
	if err := <-done; !errors.Is(err, jit.ErrClosed) {
		t.Error(err)
	}
}

func TestNoPageIsWritableAndExecutable(t *testing.T) {
	p := loadCalls(t, jit.Options{})
	maps, err := os.ReadFile("/proc/self/maps")
	if err != nil {
		t.Skip(err)
	}
	for line := range strings.Lines(string(maps)) {
		var start, end uintptr
		var mode string
		if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &mode); err != nil {
			t.Fatal(err)
		}
		if start <= p.Base()+uintptr(p.Image().Size) && p.Base() < end && strings.HasPrefix(mode, "rwx") {
			t.Error(line)
		}
	}
}
