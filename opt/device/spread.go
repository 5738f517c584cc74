package device

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/analysis"
)

// A Verdict tells the author how a kernel runs, at the operation that decided it.
type Verdict struct {
	At   source.Pos
	Text string
}

// Spread divides the work of a kernel among the waves of its grid, if that work is one launch, or one
// foreach whose gangs are independent. Every wave runs the code around it.
//
//	foreach 0, n (i, m) { ... }   =>   for at = wave*W; at < n; at += waves*W { i = at + lane; m = i < n; ... }
func Spread(f *ir.Func) Verdict {
	f.Kernel.ReadOnly = readOnlyParams(f)
	var work *ir.Value
	f.Body.Walk(func(v *ir.Value) {
		if work == nil && (service(v) == launchService || v.Op == ir.Foreach && hasEffect(v)) {
			work = v
		}
	})
	_, waves := gridParams(f)
	oneWave, grid := f.SourceName+" runs on one wave: ", f.SourceName+" runs on a grid of waves, which share "
	switch {
	case work == nil:
		return Verdict{f.Pos, oneWave + "it has no launch, and no foreach that writes memory"}
	case work.Op == ir.Call:
		if reason := whyNotTasks(f, work); reason != "" {
			return Verdict{work.Pos, oneWave + reason}
		}
		replace(work, func(b *ir.Builder) { launchOf(work).run(b, waveNumber(b), waves) })
		f.Kernel.Grid = ir.TaskGrid
		return Verdict{work.Pos, grid + "the tasks of this launch"}
	}
	n := nestOf(work)
	if at, reason := n.whyDependent(f); reason != "" {
		return Verdict{at, oneWave + reason}
	}
	replace(n.outermost(), func(b *ir.Builder) { n.share(b, waveNumber(b), waves) })
	f.Kernel.Grid = ir.ForeachGrid
	return Verdict{work.Pos, grid + "this foreach, unless a buffer that it writes overlaps another"}
}

func hasEffect(op *ir.Value) (effect bool) {
	op.Walk(func(v *ir.Value) { effect = effect || v.Op.Has(ir.Writes) && !harmless(v) })
	return effect
}

func replace(op *ir.Value, with func(*ir.Builder)) {
	op.Region().Rewrite(func(b *ir.Builder, v *ir.Value) {
		if v == op {
			with(b)
		} else {
			b.Keep(v)
		}
	})
}

// readOnlyParams returns a bit for each of the first 64 parameters through which the kernel only loads.
func readOnlyParams(f *ir.Func) uint64 {
	bits := ^uint64(0)
	f.Body.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			reads := i == 0 && (v.Op == ir.Index || v.Op == ir.Splat || v.Op.Has(ir.Masked) && !v.Op.Has(ir.Writes)) || v.Op.IsCompare()
			if p := analysis.Object(a); !reads && p.Op == ir.Param && p.Region() == f.Body {
				bits &^= 1 << p.Int
			}
		}
	})
	return bits
}
