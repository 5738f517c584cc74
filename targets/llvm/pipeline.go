package llvm

import "github.com/goispc/goispc/targets"

// pipeline returns the passes for an optimization level, as opt's -passes takes them.
//
// A bare "instcombine" is fatal in LLVM 18 and later when it finds no fixpoint,
// and LLVM 15 rejects the "instcombine<no-verify-fixpoint>" that cures it.
func (l *Library) pipeline(level int) string {
	switch {
	case level == 0:
		return "always-inline,globaldce"
	case level == 1 && l.Version.Major <= 22:
		return "default<Os>"
	case level == 1:
		return "default<O1>"
	}
	return "default<O2>"
}

// generatorLevel returns the code generator's level for an optimization level. At its
// level 0, a quick instruction selector loses AVX-512 masks that arrive as arguments.
func generatorLevel(t *targets.Target, level int) int32 {
	if level == 0 && t.Has("avx512f") {
		return 1
	}
	return [...]int32{0, 2, 3, 3}[level]
}
