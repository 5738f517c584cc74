package emit

import (
	"fmt"
	"strings"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// intrinsicFeatures gives the feature that the intrinsics of a target need, by the start
// of their names after "llvm.". The first row that matches decides. LLVM ends the
// process when it meets an intrinsic that it has no instruction for.
var intrinsicFeatures = []struct{ starts, feature string }{
	{"x86.sse. x86.sse2. x86.rdtsc x86.addcarry x86.subborrow", "sse2"},
	{"x86.sse3.", "sse3"},
	{"x86.ssse3.", "ssse3"},
	{"x86.sse41.", "sse4.1"},
	{"x86.sse42.", "sse4.2"},
	{"x86.avx.", "avx"},
	{"x86.avx2.vpdp", "avxvnniint8"},
	{"x86.avx2.", "avx2"},
	{"x86.fma.", "fma"},
	{"x86.vcvtph2ps. x86.vcvtps2ph.", "f16c"},
	{"x86.bmi.bextr", "bmi"},
	{"x86.bmi.", "bmi2"},
	{"x86.rdrand.", "rdrnd"},
	{"x86.avx512.vpdp", "avx512vnni avxvnni"},
	{"x86.avx512.permvar.qi x86.avx512.vpermi2var.qi x86.avx512.pmultishift", "avx512vbmi"},
	{"x86.avx512.vpshufbitqmb", "avx512bitalg"},
	{"x86.avx512.vpmadd52", "avx512ifma"},
	{"x86.avx512.vp2intersect", "avx512vp2intersect"},
	{"x86.avx512.", "avx512f"},
	{"x86.avx512fp16.", "avx512fp16"},
	{"x86.avx512bf16.", "avx512bf16"},
	{"x86.vgf2p8", "gfni"},
	{"x86.", ""},
	{"aarch64.neon.sdot aarch64.neon.udot", "dotprod"},
	{"aarch64.neon.usdot aarch64.neon.smmla aarch64.neon.ummla aarch64.neon.usmmla", "i8mm"},
	{"aarch64.neon.bf", "bf16"},
	{"aarch64.neon. aarch64.sisd. aarch64.hint aarch64.dmb aarch64.dsb aarch64.isb", "neon"},
	{"aarch64. arm. genx. nvvm. ppc. riscv. wasm.", ""},
}

// intrinsicProblem says why the target cannot run an intrinsic, or returns "".
func (m *module) intrinsicProblem(name string) string {
	name = strings.TrimPrefix(name, "llvm.")
	if strings.HasPrefix(name, "amdgcn.") && m.Target.Arch != targets.AMDGPU {
		return "does not have it"
	}
	for _, row := range intrinsicFeatures {
		for start := range strings.FieldsSeq(row.starts) {
			if strings.HasPrefix(name, start) {
				return m.lacks(strings.Fields(row.feature))
			}
		}
	}
	return ""
}

// lacks returns "" if the target has any of the features, and otherwise a complaint.
func (m *module) lacks(features []string) string {
	for _, feature := range features {
		if m.Target.Has(feature) {
			return ""
		}
	}
	if len(features) == 0 {
		return "does not have it"
	}
	return "lacks " + features[0]
}

func (f *function) intrinsic(v *ir.Value) {
	name := string(v.Aux.(ir.Name))
	if problem := f.intrinsicProblem(name); problem != "" && f.err == nil {
		f.err = &Error{v.Pos, fmt.Sprintf("cannot use intrinsic @%s: target %s %s", name, f.Target, problem)}
	}
	// Intrinsics take and give masks as bits, whatever the target's own form.
	plain := func(t ir.Type) ll.Type {
		if t.IsMask() {
			return f.typeOf(t)
		}
		return f.passedType(t)
	}
	var args []ll.Value
	for _, a := range v.Args {
		args = append(args, f.Cast(f.value(a), plain(a.Type)))
	}
	var results []ll.Type
	for _, r := range v.Results {
		results = append(results, plain(r.Type))
	}
	f.receiveResults(v, f.Unpack(f.Intrinsic(name, ll.Tuple(results...), args...), len(results)))
}
