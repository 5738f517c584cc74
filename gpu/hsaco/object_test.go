package hsaco_test

import (
	"bytes"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

func compile(t *testing.T, chip, text string) []byte {
	t.Helper()
	target, err := targets.Lookup("amdgpu-" + chip)
	if err != nil {
		t.Fatal(err)
	}
	result, err := llvm.Compile(text, llvm.Job{Target: target})
	if err != nil {
		t.Fatal(err)
	}
	return result.Data
}

func link(t *testing.T, chip string) []byte {
	t.Helper()
	code, err := hsaco.Link(compile(t, chip, `@word = addrspace(1) global [4 x i8] c"data"
		@pointer = addrspace(1) global ptr addrspace(1) @word
		define amdgpu_kernel void @k(i32 %n) { ret void }`))
	if err != nil {
		t.Fatal(err)
	}
	return code
}

func TestParse(t *testing.T) {
	for chip, lanes := range map[string]int{"gfx90a": 64, "gfx942": 64, "gfx1030": 32, "gfx1100": 32, "gfx1201": 32} {
		o, err := hsaco.Parse(link(t, chip))
		if err != nil {
			t.Fatal(err)
		}
		if o.Chip != chip || o.Kernels["k"].Lanes() != lanes || string(o.Data("word")) != "data" || len(o.Relocations) != 1 {
			t.Errorf("%s: read as %s with %d lanes, data %q and relocations %v", chip, o.Chip, o.Kernels["k"].Lanes(), o.Data("word"), o.Relocations)
		}
	}
}

func TestUndefinedSymbol(t *testing.T) {
	_, err := hsaco.Link(compile(t, "gfx942", "declare void @absent()\ndefine amdgpu_kernel void @k() { call void @absent()\nret void }"))
	if err == nil || !strings.Contains(err.Error(), "undefined symbol: absent") {
		t.Errorf("the error is %v", err)
	}
}

// TestDamage checks that a truncated file is refused, and that changed bytes cause no panic.
func TestDamage(t *testing.T) {
	code, r := link(t, "gfx942"), rand.New(rand.NewPCG(1, 1))
	for range 300 {
		at := r.IntN(len(code))
		if _, err := hsaco.Parse(code[:at]); err == nil {
			t.Fatalf("the first %d of %d bytes pass for a code object", at, len(code))
		}
		changed := bytes.Clone(code)
		changed[at] ^= byte(1 + r.IntN(255))
		if o, err := hsaco.Parse(changed); err == nil {
			o.Data("word")
		}
	}
}
