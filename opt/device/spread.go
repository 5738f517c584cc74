package device

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
)

// A Remark tells the author how a kernel runs: on many waves if spread is set.
type Remark func(at source.Pos, spread bool, text string)

// Spread divides the work of each kernel among the waves of its grid, if that work is one launch, or one
// foreach whose gangs are independent. Every wave runs the code around it. Any other launch becomes a loop.
//
//	foreach 0, n (i, m) { ... }   =>   for at = wave*W; at < n; at += waves*W { i = at + lane; m = i < n; ... }
func Spread(m *ir.Module, remark Remark) {
	for _, f := range m.Funcs {
		if f.Kernel != nil {
			f.Kernel.ReadOnly = readOnlyParams(f)
			spread(f, remark)
		}
		if f.Body == nil {
			continue
		}
		f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
			if service(v) == launchService {
				launchOf(v).run(b, b.I32(0), b.I32(1))
			} else {
				b.Keep(v)
			}
		})
	}
	m.Funcs = slices.DeleteFunc(m.Funcs, func(f *ir.Func) bool { return f.Body == nil })
}

func spread(f *ir.Func, remark Remark) {
	var work *ir.Value
	f.Body.Walk(func(v *ir.Value) {
		if work == nil && (service(v) == launchService || v.Op == ir.Foreach && hasEffect(v)) {
			work = v
		}
	})
	refuse := func(at source.Pos, reason string) { remark(at, false, f.SourceName+" runs on one wave: "+reason) }
	_, waves := gridParams(f)
	switch {
	case work == nil:
		refuse(f.Pos, "it has no launch, and no foreach that writes memory")
	case work.Op == ir.Call:
		if reason := whyNotTasks(f, work); reason != "" {
			refuse(work.Pos, reason)
			return
		}
		replace(work, func(b *ir.Builder) { launchOf(work).run(b, waveNumber(b), waves) })
		f.Kernel.Grid = ir.TaskGrid
		remark(work.Pos, true, f.SourceName+" runs on a grid of waves, which share the tasks of this launch")
	default:
		n := nestOf(work)
		if at, reason := n.whyDependent(f); reason != "" {
			refuse(at, reason)
			return
		}
		replace(n.outermost(), func(b *ir.Builder) { n.share(b, waveNumber(b), waves) })
		f.Kernel.Grid = ir.ForeachGrid
		remark(work.Pos, true, f.SourceName+" runs on a grid of waves, which share this foreach, unless a buffer that it writes overlaps another")
	}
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
			if p := root(a); !reads && p.Op == ir.Param && p.Region() == f.Body {
				bits &^= 1 << p.Int
			}
		}
	})
	return bits
}
