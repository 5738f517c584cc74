package llvm

import (
	"bytes"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/goispc/goispc/targets"
)

const add = `
define void @add(i8* %p) {
  %v = load <8 x float>, i8* %p, align 4
  %w = fadd <8 x float> %v, %v
  store <8 x float> %w, i8* %p, align 4
  ret void
}`

func job(t *testing.T, request targets.Request, output Output) Job {
	t.Helper()
	target, err := targets.Select(request)
	if err != nil {
		t.Fatal(err)
	}
	return Job{Target: target, Output: output, Level: 2}
}

func avx2(t *testing.T) Job {
	t.Helper()
	return job(t, targets.Request{Name: "avx2", OS: targets.Linux}, Object)
}

func compile(t *testing.T, text string, job Job) *Result {
	t.Helper()
	result, err := Compile(text, job)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestOutputs(t *testing.T) {
	for _, c := range []struct {
		target string
		os     targets.OS
		output Output
		want   string
	}{
		{"avx2", targets.Linux, Object, "\x7fELF"},
		{"avx2", targets.MacOS, Object, "\xcf\xfa\xed\xfe"},
		{"avx2", targets.Windows, Object, "\x64\x86"},
		{"avx2", targets.Linux, Assembly, "vaddps\t%ymm0"},
		{"sse2", targets.Linux, Assembly, "\taddps"},
		{"neon", targets.Linux, Assembly, "fadd\tv0.4s"},
		{"avx2", targets.Linux, Bitcode, "BC\xc0\xde"},
		{"avx2", targets.Linux, Text, "fadd <8 x float>"},
	} {
		data := compile(t, add, job(t, targets.Request{Name: c.target, OS: c.os}, c.output)).Data
		if !bytes.Contains(data, []byte(c.want)) {
			t.Errorf("output %d for %s on %s lacks %q", c.output, c.target, c.os, c.want)
		}
	}
}

func TestErrorsLeaveTheProcessUsable(t *testing.T) {
	want := compile(t, add, avx2(t)).Data
	for message, text := range map[string]string{
		"expected":          "define void @f() { ret",
		"does not dominate": "define i32 @f() {\n %a = add i32 %b, 1\n %b = add i32 1, 1\n ret i32 %a }",
		"no intrinsic":      "declare void @llvm.nothing()",
		"invalid instruction": `define void @f() { call void asm sideeffect "nothing", ""()
			ret void }`,
		"Cannot select": `
			declare <2 x i64> @llvm.x86.aesni.aesimc(<2 x i64>)
			define <2 x i64> @f(<2 x i64> %x) { %y = call <2 x i64> @llvm.x86.aesni.aesimc(<2 x i64> %x)
			ret <2 x i64> %y }`,
	} {
		if _, err := Compile(text, avx2(t)); !strings.Contains(fmt.Sprint(err), message) {
			t.Errorf("got %v, want an error with %q", err, message)
		}
		if got := compile(t, add, avx2(t)).Data; !bytes.Equal(got, want) {
			t.Errorf("the object differs after the error %q", message)
		}
	}
}

func TestConcurrentCompilationsAgree(t *testing.T) {
	want := compile(t, add, avx2(t)).Data
	var group sync.WaitGroup
	for range 8 {
		job := avx2(t)
		group.Go(func() {
			if got, err := Compile(add, job); err != nil || !bytes.Equal(got.Data, want) {
				t.Errorf("a different object, or the error %v", err)
			}
		})
	}
	group.Wait()
}

func TestFrameSizes(t *testing.T) {
	const text = add + `
declare void @use(i8*)
define void @big() {
  %a = alloca [4000 x i8]
  call void @use(i8* %a)
  ret void
}`
	for _, name := range []string{"avx2", "neon"} {
		j := job(t, targets.Request{Name: name, OS: targets.Linux}, Object)
		j.FrameSizes = true
		r := compile(t, text, j)
		if big := r.Frames["big"]; big < 4000 || big > 4100 || r.Frames["add"] != 0 || len(r.Warnings) > 0 {
			t.Errorf("%s: frames %v, warnings %q", name, r.Frames, r.Warnings)
		}
	}
}

func TestDisassemble(t *testing.T) {
	got, err := Disassemble(avx2(t).Target, []byte{0xc5, 0xfc, 0x58, 0xc0, 0xc3, 0x06}, 16)
	if want := "[{16 4 vaddps %ymm0, %ymm0, %ymm0} {20 1 retq}]"; fmt.Sprint(got) != want || err == nil {
		t.Errorf("got %v and error %v, want %s and an error", got, err, want)
	}
}

func TestOpenRefusesAnotherLibrary(t *testing.T) {
	if _, err := open("libm.so.6"); err == nil {
		t.Error("libm was taken for libLLVM")
	}
}
