package targets

import (
	"fmt"
	"slices"
	"strings"
)

// A row is a named gang shape on an instruction set.
type row struct {
	names        string // the canonical name, then its aliases
	isa          ISA
	elementBits  int
	width        int
	registerBits int // where code keeps to less than the whole register
}

// The first row of each instruction set is its default.
var table = []row{
	{"sse2-i32x4 sse2", SSE2, 32, 4, 0},
	{"sse2-i32x8 sse2-x2", SSE2, 32, 8, 0},
	{"sse4.1-i32x4", SSE41, 32, 4, 0},
	{"sse4.1-i32x8", SSE41, 32, 8, 0},
	{"sse4.1-i16x8", SSE41, 16, 8, 0},
	{"sse4.1-i8x16", SSE41, 8, 16, 0},
	{"sse4.2-i32x4 sse4-i32x4 sse4", SSE42, 32, 4, 0},
	{"sse4.2-i32x8 sse4-i32x8 sse4-x2 sse4x2", SSE42, 32, 8, 0},
	{"sse4.2-i16x8 sse4-i16x8", SSE42, 16, 8, 0},
	{"sse4.2-i8x16 sse4-i8x16", SSE42, 8, 16, 0},
	{"avx1-i32x8 avx avx1", AVX, 32, 8, 0},
	{"avx1-i32x4", AVX, 32, 4, 0},
	{"avx1-i32x16 avx-x2 avx1-x2", AVX, 32, 16, 0},
	{"avx1-i64x4 avx-i64x4", AVX, 64, 4, 0},
	{"avx2-i32x8 avx2", AVX2, 32, 8, 0},
	{"avx2-i32x4", AVX2, 32, 4, 0},
	{"avx2-i32x16 avx2-x2", AVX2, 32, 16, 0},
	{"avx2-i64x4", AVX2, 64, 4, 0},
	{"avx2-i16x16", AVX2, 16, 16, 0},
	{"avx2-i8x32", AVX2, 8, 32, 0},
	{"avx2vnni-i32x8", AVX2VNNI, 32, 8, 0},
	{"avx2vnni-i32x4", AVX2VNNI, 32, 4, 0},
	{"avx2vnni-i32x16", AVX2VNNI, 32, 16, 0},
	{"avx512skx-x16 avx512skx-i32x16 avx512skx", AVX512SKX, 32, 16, 0},
	{"avx512skx-x16-nozmm", AVX512SKX, 32, 16, 256},
	{"avx512skx-x4 avx512skx-i32x4", AVX512SKX, 32, 4, 256},
	{"avx512skx-x8 avx512skx-i32x8", AVX512SKX, 32, 8, 256},
	{"avx512skx-x32 avx512skx-i16x32", AVX512SKX, 16, 32, 0},
	{"avx512skx-x64 avx512skx-i8x64", AVX512SKX, 8, 64, 0},
	{"avx512icl-x16", AVX512ICL, 32, 16, 0},
	{"avx512icl-x16-nozmm", AVX512ICL, 32, 16, 256},
	{"avx512icl-x4", AVX512ICL, 32, 4, 256},
	{"avx512icl-x8", AVX512ICL, 32, 8, 256},
	{"avx512icl-x32", AVX512ICL, 16, 32, 0},
	{"avx512icl-x64", AVX512ICL, 8, 64, 0},
	{"avx512spr-x16", AVX512SPR, 32, 16, 0},
	{"avx512spr-x4", AVX512SPR, 32, 4, 256},
	{"avx512spr-x8", AVX512SPR, 32, 8, 256},
	{"avx512spr-x32", AVX512SPR, 16, 32, 0},
	{"avx512spr-x64", AVX512SPR, 8, 64, 0},
	{"avx512gnr-x16", AVX512GNR, 32, 16, 0},
	{"avx512gnr-x4", AVX512GNR, 32, 4, 256},
	{"avx512gnr-x8", AVX512GNR, 32, 8, 256},
	{"avx512gnr-x32", AVX512GNR, 16, 32, 0},
	{"avx512gnr-x64", AVX512GNR, 8, 64, 0},
	{"avx10.2dmr-x16", AVX10DMR, 32, 16, 0},
	{"avx10.2dmr-x4", AVX10DMR, 32, 4, 256},
	{"avx10.2dmr-x8", AVX10DMR, 32, 8, 256},
	{"avx10.2dmr-x32", AVX10DMR, 16, 32, 0},
	{"avx10.2dmr-x64", AVX10DMR, 8, 64, 0},
	{"avx10.2nvl-x8", AVX10NVL, 32, 8, 256},
	{"avx10.2nvl-x4", AVX10NVL, 32, 4, 256},
	{"avx10.2nvl-x16", AVX10NVL, 32, 16, 0},
	{"avx10.2nvl-x32", AVX10NVL, 16, 32, 0},
	{"avx10.2nvl-x64", AVX10NVL, 8, 64, 0},
	{"neon-i32x4 neon", NEON, 32, 4, 0},
	{"neon-i32x8", NEON, 32, 8, 0},
	{"neon-i16x8", NEON, 16, 8, 0},
	{"neon-i16x16", NEON, 16, 16, 0},
	{"neon-i8x16", NEON, 8, 16, 0},
	{"neon-i8x32", NEON, 8, 32, 0},
	{"amdgpu-gfx90a", GFX90A, 32, 64, 0},
	{"amdgpu-gfx942", GFX942, 32, 64, 0},
	{"amdgpu-gfx1030", GFX1030, 32, 32, 0},
	{"amdgpu-gfx1100", GFX1100, 32, 32, 0},
	{"amdgpu-gfx1201", GFX1201, 32, 32, 0},
}

// A generic target names a gang shape alone; --cpu or --arch gives the instruction set.
var generic = []row{
	{names: "generic-i32x4", elementBits: 32, width: 4},
	{names: "generic-i32x8", elementBits: 32, width: 8},
	{names: "generic-i32x16", elementBits: 32, width: 16},
	{names: "generic-i64x4", elementBits: 64, width: 4},
	{names: "generic-i16x8", elementBits: 16, width: 8},
	{names: "generic-i16x16", elementBits: 16, width: 16},
	{names: "generic-i8x16", elementBits: 8, width: 16},
	{names: "generic-i8x32", elementBits: 8, width: 32},
	{names: "generic-i1x4", elementBits: 32, width: 4},
	{names: "generic-i1x8", elementBits: 32, width: 8},
	{names: "generic-i1x16", elementBits: 32, width: 16},
	{names: "generic-i1x32", elementBits: 16, width: 32},
	{names: "generic-i1x64", elementBits: 8, width: 64},
}

// unsupported lists ispc's other families of targets, by how their names start.
var unsupported = []struct{ prefix, family string }{
	{"xe", "Intel Xe"},
	{"gen9", "Intel Xe"},
	{"wasm", "WebAssembly"},
	{"vsx", "POWER"},
	{"rvv", "RISC-V"},
	{"avx512knl", "Xeon Phi"},
}

func (r row) named(name string) bool { return slices.Contains(strings.Fields(r.names), name) }

func (r row) target() *Target {
	facts := isas[r.isa]
	name, _, _ := strings.Cut(r.names, " ")
	t := &Target{
		Name: name, Arch: facts.arch, ISA: r.isa, OS: HostOS(),
		Width: r.width, MaskBits: r.elementBits, ElementBits: r.elementBits,
		RegisterBits: facts.bits, Registers: facts.regs,
		CPU: facts.cpu, TuneCPU: defaultTuning(r.isa), Features: r.isa.Features(),
	}
	if r.registerBits != 0 {
		t.RegisterBits = r.registerBits
	}
	if r.isa.AtLeast(AVX512SKX) || t.Arch == AMDGPU {
		t.MaskBits = 1
	}
	if t.Arch == AMDGPU {
		t.OS = AMDHSA
	}
	return t
}

// Lookup returns the target with the given name or alias, for this operating system.
func Lookup(name string) (*Target, error) { return Select(Request{Name: name}) }

// Default returns the usual target of an instruction set.
func Default(isa ISA) *Target {
	return table[slices.IndexFunc(table, func(r row) bool { return r.isa == isa })].target()
}

// All returns every target but the generic ones, in order of instruction set.
func All() []*Target {
	all := make([]*Target, len(table))
	for i, r := range table {
		all[i] = r.target()
	}
	return all
}

// Aliases returns the other names of t.
func (t *Target) Aliases() []string {
	if r, ok := find(table, t.Name); ok {
		return strings.Fields(r.names)[1:]
	}
	return nil
}

func find(rows []row, name string) (row, bool) {
	i := slices.IndexFunc(rows, func(r row) bool { return r.named(name) })
	if i < 0 {
		return row{}, false
	}
	return rows[i], true
}

func unknownTarget(name string) error {
	for _, u := range unsupported {
		if strings.HasPrefix(name, u.prefix) {
			return fmt.Errorf("target %q is not supported: goispc makes no code for %s", name, u.family)
		}
	}
	return fmt.Errorf("unknown target %q; \"goispc targets\" lists them", name)
}
