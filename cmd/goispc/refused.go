package main

import (
	"fmt"
	"slices"
	"strings"
)

// refusals lists the flags of ispc that goispc does not implement.
var refusals = []struct{ flags, reason string }{
	{"--emit-spirv --emit-zebin --vc-options --xe-stack-mem-size", "goispc makes no code for Intel Xe"},
	{"--dev-stub --host-stub", "goispc writes no offload stubs"},
	{"--nanobind-wrapper", "goispc writes no Python bindings"},
	{"--vectorcall", "goispc uses the default calling convention of Windows"},
	{"--sample-profiling-debug-info --profile-sample-use", "goispc has no profile-guided optimization"},
	{"--fast-math", "write --opt=fast-math"},
	{"--fast-masked-vload", "write --opt=fast-masked-vload"},
	{"--ast-dump --binary-type --check-bitcode-libs --debug --debug-llvm --debug-phase --debug-pm " +
		"--debug-pm-time-trace --discard-value-names --no-discard-value-names --dump-file --gen-stdlib " +
		"--help-dev --off-phase --time-trace-granularity --time-trace-pm --yydebug",
		"it is about the inside of ispc; see --emit-ir and --print-after"},
}

// refuse returns an error if arg is one of those flags.
func refuse(arg string) error {
	flag, _, _ := strings.Cut(arg, "=")
	for _, r := range refusals {
		if slices.Contains(strings.Fields(r.flags), flag) {
			return fmt.Errorf("%s is not supported: %s", flag, r.reason)
		}
	}
	return nil
}
