package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/analysis"
)

// reportGather says why a gather or a scatter, at the address a, is still one.
func (c *context) reportGather(v *ir.Value, a *analysis.Address) {
	if v.Flags&ir.Unlikely != 0 || c.quiet {
		return
	}
	c.count(v.Op.String() + "s")
	why, advice := c.whyByLane(v, a)
	c.missed(v, advice, "%s: %s", v.Op, why)
	tail := a.Regular() && v.Mask().Op == ir.Lt && v.Mask().Args[0].Op == ir.Const // The full gangs speak for it.
	if !c.warned[v.Pos] && v.Pos != source.NoPos && !tail {
		c.warned[v.Pos] = true
		c.Log.Perff(source.At(v.Pos), "%s required to %s value", v.Op, choose(v.Op == ir.Gather, "load", "store"))
	}
}

func (c *context) whyByLane(v *ir.Value, a *analysis.Address) (why, advice string) {
	stride, even := a.Stride()
	switch {
	case keepsGathers(c.Opt):
		return "vector loads and stores are turned off", ""
	case a.Base.Type.Varying():
		return "each lane has its own pointer", "index a uniform pointer"
	case !a.Regular():
		return whyIrregular(a)
	case even && stride == 0:
		return "all lanes have the same address", "make the index uniform"
	case even && max(stride, -stride) > 4*v.Accessed().Elem.Size():
		return "the lanes lie too far apart for one wide access", "give each field or column an array of its own"
	}
	return "the target cannot mask a wide access of these elements", ""
}

// whyIrregular names what keeps the distances between lanes from being constants.
func whyIrregular(a *analysis.Address) (why, advice string) {
	for _, t := range a.Terms {
		switch v := t.Value; {
		case !v.Type.Varying():
		case v.Op.Has(ir.Reads) && analysis.IsAccess(v):
			return "the index comes from memory", ""
		case v.Op == ir.Mul && (v.Args[0].Op == ir.Splat || v.Args[1].Op == ir.Splat):
			return "the distance between lanes is not a constant", "let neighbouring lanes take neighbouring elements, as by swapping the loops"
		case v.Op == ir.Param && v.Region().Owner == nil:
			return "the index is an argument of a function that is not inlined", "declare the function inline"
		}
	}
	return "the lanes' indices are not known to be evenly spaced", "index with the foreach variable, or programIndex, plus a uniform value"
}
