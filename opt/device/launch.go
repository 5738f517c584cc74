package device

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A launch is a call of the task system.
type launch struct {
	task, block *ir.Value
	counts      []*ir.Value
}

func launchOf(v *ir.Value) launch { return launch{v.Args[1], v.Args[2], v.Args[3:]} }

// RunTasksInTurn makes each launch that is left a loop, in which the wave runs all the tasks itself.
func RunTasksInTurn(f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if service(v) != launchService {
			b.Keep(v)
			return
		}
		launchOf(v).run(b, b.I32(0), b.I32(1))
		changed = true
	})
	return changed
}

// run emits the loop in which one of so many workers runs its share of the tasks. Their thread is the wave.
//
//	for t = worker; t < count; t += workers { task(block, wave, waves, t, count, t0, t1, t2, counts...) }
func (l launch) run(b *ir.Builder, worker, workers *ir.Value) {
	count, on := b.I32(1), b.Func().True(0)
	for _, n := range l.counts {
		count = b.Op(ir.Mul, count, b.OpConst(ir.Max, n, 0))
	}
	stride(b, worker, count, workers, func(b *ir.Builder, t *ir.Value) {
		row := b.Op(ir.UDiv, t, l.counts[0], on)
		args := append([]*ir.Value{
			l.block, waveNumber(b), waveCount(b), t, count,
			b.Op(ir.URem, t, l.counts[0], on), b.Op(ir.URem, row, l.counts[1], on), b.Op(ir.UDiv, row, l.counts[1], on),
		}, l.counts...)
		if f, direct := l.task.Aux.(*ir.Func); direct {
			b.Call(f, args...)
			return
		}
		b.Multi(ir.CallIndirect, &ir.Signature{Params: ir.Passing(ir.TypesOf(args)...)}, nil, append([]*ir.Value{l.task}, args...)...)
	})
}

// stride emits a loop over first, first + step and so on, below limit. All are unsigned.
func stride(b *ir.Builder, first, limit, step *ir.Value, body func(b *ir.Builder, i *ir.Value)) {
	b.If(b.Op(ir.ULt, first, limit), func(b *ir.Builder) []*ir.Value {
		b.Loop([]*ir.Value{first}, func(b *ir.Builder, i []*ir.Value) (*ir.Value, []*ir.Value) {
			body(b, i[0])
			return b.Op(ir.ULt, step, b.Op(ir.Sub, limit, i[0])), []*ir.Value{b.Op(ir.Add, i[0], step)}
		})
		return nil
	}, ir.Yielding())
}

// whyNotTasks says why the tasks of a launch must stay in one wave, or returns "". Tasks are independent
// by definition. But every wave runs the code around the launch, at its own time, so that code may do
// nothing but fill in the tasks' arguments.
func whyNotTasks(f *ir.Func, call *ir.Value) (reason string) {
	block := launchOf(call).block
	if enclosingLoop(call) != nil {
		return "the launch is in a loop"
	}
	f.Body.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			if a.Op == ir.Slot && a != block {
				reason = "the tasks may share a local variable"
			}
		}
		fillsBlock := v.Op == ir.Store && analysis.Object(v.Args[0]) == block
		if v != call && !fillsBlock && v.Op.Has(ir.Reads|ir.Writes) && !harmless(v) {
			reason = "the function also uses memory outside the launch"
		}
	})
	return reason
}
