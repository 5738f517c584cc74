package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// hoistUniformTests takes a uniform condition out of the mask for which a loop repeats.
//
//	repeat m = and(a, splat c), m   =>   repeat and(any a, c), a
//
// It runs late, since the passes before it look for a loop that repeats for its live lanes.
func hoistUniformTests(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op == ir.Repeat {
			if factor := uniformFactor(v.Args[0]); factor != nil && analysis.Subset(v.Args[0], factor) {
				for i, x := range v.Args[:1+len(v.Next())] {
					v.Args[i] = assuming(b, x, factor)
				}
				v.Args[0], changed = b.Op(ir.And, b.Op(ir.Any, v.Args[0]), factor.Args[0]), true
				c.count("loops")
			}
		}
		b.Keep(v)
	})
	return changed
}

func isLogic(m *ir.Value) bool { return m.Type.IsMask() && (m.Op == ir.And || m.Op == ir.Or) }

// uniformFactor returns the first splat among the terms of a mask, or nil.
func uniformFactor(m *ir.Value) *ir.Value {
	const depth = 5
	var find func(m *ir.Value, depth int) *ir.Value
	find = func(m *ir.Value, depth int) *ir.Value {
		if m.Op == ir.Splat {
			return m
		}
		for i := 0; i < 2 && depth > 0 && isLogic(m); i++ {
			if factor := find(m.Args[i], depth-1); factor != nil {
				return factor
			}
		}
		return nil
	}
	return find(m, depth)
}

// assuming returns the mask m as it is when factor is full.
func assuming(b *ir.Builder, m, factor *ir.Value) *ir.Value {
	switch {
	case m == factor:
		return b.Func().True(m.Type.Lanes)
	case isLogic(m) && m.Type == factor.Type && analysis.Subset(m, factor):
		return b.Op(m.Op, assuming(b, m.Args[0], factor), assuming(b, m.Args[1], factor))
	}
	return m
}
