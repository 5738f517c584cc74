package llvm

import "github.com/goispc/goispc/targets"

// pipeline returns the passes for an optimization level, as opt's -passes takes them.
//
// On CPUs, goispc's own passes have already inlined, promoted, unrolled and chosen vector
// instructions, and LLVM is left the scalar code around them. Its standard pipeline takes
// longer and does harm: instcombine turns masks into vectors of bits, which must be packed
// between blocks, and widens the indices of gathers; the SLP vectorizer spoils overlap tests.
func pipeline(t *targets.Target, level int) string {
	switch {
	case level == 0:
		return "always-inline,globaldce"
	case t.Arch == targets.AMDGPU:
		return "default<O2>"
	}
	passes := "sroa,early-cse<memssa>,simplifycfg,loop-mssa(licm),loop(indvars),gvn,correlated-propagation,instsimplify,dse,"
	if level >= 2 { // The emitter's hints leave these only the loops that are wholly scalar.
		passes += "loop-vectorize,loop-unroll<O2>,early-cse,"
	}
	return "function(" + passes + "adce,simplifycfg),globaldce"
}
