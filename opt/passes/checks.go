package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/bounds"
)

// checkBounds runs package bounds, between the early and the late passes. It reports whether every access has its check.
func (c *context) checkBounds() bool {
	for _, f := range c.reachable() {
		c.run([]pass{hoisting}, f) // so that the limits of loops stand before them
	}
	if c.Midway != nil {
		c.Midway(c.module)
	}
	changed := bounds.Insert(c.module, *c.Checks)
	if c.Log.Errors() > 0 {
		return false
	}
	for _, f := range changed {
		c.apply(pass{name: "bounds", run: func(c *context, f *ir.Func) bool {
			promote(c, f)
			return true
		}}, f)
	}
	clear(c.entries) // an entry no longer has the parameters of its body
	return true
}
