package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// findConstants marks as constant the private globals that are only ever read. Tables are
// often declared so, and no store can then be thought to reach them.
func (c *context) findConstants() {
	exposed := map[ir.Symbol]bool{}
	for _, g := range c.module.Globals {
		for _, p := range g.Pointers {
			exposed[p.To] = true
		}
	}
	for _, f := range c.reachable() {
		f.Body.Walk(func(v *ir.Value) {
			for i, a := range v.Args {
				reads := i == 0 && (v.Op == ir.Load || v.Op == ir.Gather || v.Op == ir.Index || v.Op == ir.Splat) || i == 1 && v.Op == ir.Move
				if object := analysis.Object(a); object.Op == ir.Addr && !reads {
					exposed[object.Aux.(ir.Symbol)] = true
				}
			}
		})
	}
	for _, g := range c.module.Globals {
		g.Constant = g.Constant || !g.Public && !g.External && !exposed[g] && len(g.Data) > 0
	}
}
