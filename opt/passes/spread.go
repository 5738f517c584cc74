package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/device"
)

// spread divides a GPU's kernel among a grid of waves, or says why it runs on one.
func spread(c *context, f *ir.Func) bool {
	if f.Kernel == nil {
		return false
	}
	verdict := device.Spread(f)
	at := &ir.Value{Pos: verdict.At}
	if f.Kernel.Grid == ir.OneWave {
		c.missed(at, "", "%s", verdict.Text)
		return false
	}
	c.did(at, "kernels", "%s", verdict.Text)
	return true
}

// runTasksInTurn removes the task system from a GPU's code.
func runTasksInTurn(_ *context, f *ir.Func) bool { return device.RunTasksInTurn(f) }

func holdsForeach(loop *ir.Value) bool {
	return loop.Op == ir.Foreach || holds(loop.Body(), ir.Foreach)
}
