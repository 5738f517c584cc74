package goispc

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goispc/goispc/frontend/preprocess"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// languageMacros are the same in every compilation.
var languageMacros = [][2]string{
	{"ISPC", "1"},
	{"GOISPC", "1"},
	{"alloca(x)", "__alloca(x)"},
	{"PI", "3.1415926535"},
	{"ISPC_UINT_IS_DEFINED", "1"},
	{"ISPC_ATTRIBUTE_SUPPORTED", "1"},
	{"INT8_MAX", "(127)"},
	{"INT16_MAX", "(32767)"},
	{"INT32_MAX", "(2147483647L)"},
	{"INT64_MAX", "(9223372036854775807LL)"},
	{"INT8_MIN", "(-INT8_MAX - 1)"},
	{"INT16_MIN", "(-INT16_MAX - 1)"},
	{"INT32_MIN", "(-INT32_MAX - 1)"},
	{"INT64_MIN", "(-INT64_MAX - 1)"},
	{"UINT8_MAX", "(255U)"},
	{"UINT16_MAX", "(65535U)"},
	{"UINT32_MAX", "(4294967295UL)"},
	{"UINT64_MAX", "(18446744073709551615ULL)"},
	{"F16_MIN", "(6.103515625e-05F16)"},
	{"F16_MAX", "(65504.0F16)"},
	{"FLT_MIN", "(1.17549435e-38F)"},
	{"FLT_MAX", "(3.40282347e+38F)"},
	{"DBL_MIN", "(2.2250738585072014e-308D)"},
	{"DBL_MAX", "(1.7976931348623157e+308D)"},
}

// macros returns all that is defined before the source starts. Of two definitions, the later stands.
func (b *build) macros() []preprocess.Macro {
	macros := []preprocess.Macro{
		{Name: "LLVM_VERSION_MAJOR", Number: func() int { return int(llvmVersion().Major) }},
		{Name: "LLVM_VERSION_MINOR", Number: func() int { return int(llvmVersion().Minor) }},
	}
	define := func(name, value string) { macros = append(macros, preprocess.Macro{Name: name, Value: value}) }
	for _, m := range b.out.Target.Macros() {
		define(m.Name, m.Value)
	}
	for _, m := range languageMacros {
		define(m[0], m[1])
	}
	define("ISPC_MAJOR_VERSION", strconv.Itoa(CompatibleMajor))
	define("ISPC_MINOR_VERSION", strconv.Itoa(CompatibleMinor))
	for _, flag := range []struct {
		name string
		set  bool
	}{
		{"ISPC_INCLUDE_STDLIB", !b.NoStdlib},
		{"ISPC_LLVM_INTRINSICS_ENABLED", b.LLVMIntrinsics},
		{"ISPC_ASSERTS_DISABLED", b.Opt.DisableAsserts},
		{"ISPC_FORCE_ALIGNED_MEMORY", b.Opt.ForceAlignedMemory},
		{"ISPC_FAST_MASKED_VLOAD", b.Opt.FastMaskedVload},
	} {
		if flag.set {
			define(flag.name, "1")
		}
	}
	if b.Opt.DisableAsserts {
		define("assert(x)", "")
	} else {
		define("assert(x)", "__assert(#x, x)")
	}
	for _, definition := range b.Defines {
		name, value, hasValue := strings.Cut(definition, "=")
		if !hasValue {
			value = "1"
		}
		macros = slices.DeleteFunc(macros, func(m preprocess.Macro) bool { return m.Name == name })
		define(name, value)
	}
	return macros
}

// llvmVersion is zero without a libLLVM, so that headers can still be made.
func llvmVersion() llvm.Version {
	if library, err := llvm.Load(); err == nil {
		return library.Version
	}
	return llvm.Version{}
}

// libraryConstants returns what the standard library knows of the target and the options.
func libraryConstants(t *targets.Target, o *opt.Opt) map[string]int64 {
	truth := map[bool]int64{true: 1}
	return map[string]int64{
		"__have_fma":         truth[t.HasFMA() && !o.DisableFMA],
		"__have_native_rand": truth[t.Has("rdrnd")],
		"__math_lib":         int64(o.MathLib),
		"__estimate_bits":    int64(t.EstimateBits()),
	}
}
