package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// dropBlends removes the blends whose other lanes nothing looks at.
//
//	y = select m, x, old; store p, y, m   =>   store p, x, m
//
// Besides the instruction, that frees the old value, and often shows a value to be uniform.
func dropBlends(c *context, f *ir.Func) (changed bool) {
	demand := analysis.FindDemand(f)
	var blends []*ir.Value
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Select && v.Args[0].Type.IsMask() && demand.Within(v, v.Args[0]) {
			blends = append(blends, v)
		}
		for i, r := range v.Results {
			if v.Op == ir.When && v.Args[1+i].Op != ir.Undef && !r.Type.IsMask() && demand.Within(r, v.Args[0]) {
				v.Args[1+i], changed = f.Undef(r.Type), true
			}
		}
	})
	for _, v := range blends {
		c.count("blends")
		v.ReplaceWith(v.Args[1])
	}
	return changed || len(blends) > 0
}
