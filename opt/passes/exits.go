package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// straightenExits turns the breaks that only skip the rest of their block into plain nesting.
//
//	block ^b { if c { A; break ^b }; B }   =>   block ^b { if c { A } { B } }
//
// It runs while variables are still in memory, so that blocks have no results.
func straightenExits(_ *context, f *ir.Func) (changed bool) {
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Block && len(v.Results) == 0 {
			changed = fallOut(v.Body(), v) || changed
		}
	})
	return changed
}

// fallOut rewrites r, whose end is also the end of block. The break that ends the block's own
// region, as a function's last return does, is not worth reporting as a change.
func fallOut(r *ir.Region, block *ir.Value) (changed bool) {
	leaves := func(r *ir.Region) bool { return r.Last().Op == ir.Break && r.Last().Target() == block }
	if last := r.Last(); leaves(r) {
		last.Op, last.Aux, changed = ir.Yield, nil, r != block.Body()
	}
	if r.Last().Op != ir.Yield {
		return false
	}
	for i, v := range r.Values {
		arm := slices.IndexFunc(v.Regions, leaves)
		if v.Op == ir.If && len(v.Results) == 0 && arm >= 0 && v.Regions[1-arm].Last().Op == ir.Yield {
			other := v.Regions[1-arm]
			other.Values = other.Values[:len(other.Values)-1]
			for _, rest := range r.Values[i+1:] {
				other.Append(rest)
			}
			r.Values = r.Values[:i+1]
			(&ir.Builder{Region: r, Pos: v.Pos}).Do(ir.Yield)
			break
		}
	}
	if n := len(r.Values); n > 1 {
		if v := r.Values[n-2]; len(v.Results) == 0 && (v.Op == ir.If || v.Op == ir.When || v.Op == ir.Block) {
			for _, inner := range v.Regions {
				changed = fallOut(inner, block) || changed
			}
		}
	}
	return changed
}
