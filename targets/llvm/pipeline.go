package llvm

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
