package targets

import (
	"fmt"
	"strings"
	"testing"
)

func TestSelect(t *testing.T) {
	for _, c := range []struct {
		request Request
		want    string // name, width, mask bits and triple, or part of the error
	}{
		{Request{Name: "avx2", OS: Linux}, "avx2-i32x8 8 32 x86_64-unknown-linux-gnu"},
		{Request{Name: "sse4-i8x16", OS: Windows}, "sse4.2-i8x16 16 8 x86_64-pc-windows-msvc"},
		{Request{Name: "avx512skx-i32x8", OS: MacOS}, "avx512skx-x8 8 1 x86_64-apple-macosx"},
		{Request{Name: "neon", OS: IOS}, "neon-i32x4 4 32 arm64-apple-ios"},
		{Request{Name: "amdgpu-gfx1100", OS: Windows}, "amdgpu-gfx1100 32 1 amdgcn-amd-amdhsa"},
		{Request{CPU: "znver2", OS: Linux}, "avx2-i32x8 8 32"},
		{Request{Name: "generic-i16x16", CPU: "apple-a14"}, "generic-i16x16 16 16"},
		{Request{Name: "generic-i1x8", CPU: "skx"}, "generic-i1x8 8 1"},
		{Request{Name: "avx2", CPU: "core2"}, "CPU core2 cannot run target avx2-i32x8"},
		{Request{Name: "avx2", Arch: AArch64}, "is for x86-64, not aarch64"},
		{Request{Name: "avx2", OS: IOS}, "ios does not run on x86-64"},
		{Request{Name: "xehpg-x8"}, "no code for Intel Xe"},
		{Request{Name: "avx3"}, `unknown target "avx3"`},
		{Request{CPU: "z80"}, `unknown CPU "z80"`},
	} {
		target, err := Select(c.request)
		got := fmt.Sprint(err)
		if err == nil {
			got = fmt.Sprint(target, target.Width, target.MaskBits, " ", target.Triple())
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("Select(%+v) = %s, want %s", c.request, got, c.want)
		}
	}
}

func TestEachNameLeadsToItsRow(t *testing.T) {
	for _, want := range All() {
		for _, name := range append(want.Aliases(), want.Name) {
			if got, err := Lookup(name); err != nil || got.Name != want.Name {
				t.Errorf("Lookup(%q) = %v, %v; want %v", name, got, err, want)
			}
		}
		if want.Arch != AMDGPU && !strings.Contains(want.Name, fmt.Sprint("x", want.Width)) {
			t.Errorf("%v has width %d", want, want.Width)
		}
	}
}

func TestHostRunsItsOwnTarget(t *testing.T) {
	if host := Host(); !host.RunsOnHost() {
		t.Errorf("%v needs %v", host, MissingFeatures(host.Features))
	}
}
