package passes

import "github.com/goispc/goispc/codegen/ir"

// maxCoherent is the largest region, in operations, that is copied for a full mask. Inner
// regions are copied first, so it also bounds the growth of nested ones.
const maxCoherent = 1000

// versionCoherent gives the regions of cif and its kin a copy for when all lanes are on.
//
//	when.coherent m { A }   =>   if all m { A, with true for m } { when m { A } }
func versionCoherent(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		coherent := v.Op == ir.When && v.Flags&ir.Coherent != 0
		if !coherent || c.Opt.DisableMaskAllOnOptimizations || v.Body().Size() > maxCoherent || !gainsFromFullMask(v) {
			b.Keep(v)
			return
		}
		m := v.Args[0]
		choice := b.If(b.Op(ir.All, m), func(b *ir.Builder) []*ir.Value {
			return ir.Cloner{m: f.True(m.Type.Lanes)}.Clone(b, v).Results
		}, moving(v))
		takeResults(choice, v)
		c.did(v, "regions", "has a copy for when all lanes are on")
		changed = true
	})
	return changed
}

// gainsFromFullMask reports whether the region has accesses or calls. Blends alone are not worth a second test.
func gainsFromFullMask(when *ir.Value) (gains bool) {
	when.Walk(func(v *ir.Value) {
		gains = gains || v.Op.Has(ir.Masked) && !v.Mask().IsTrue() || v.Op == ir.Call && !v.Callee().Has(ir.Cold)
	})
	return gains
}
