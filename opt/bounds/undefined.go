package bounds

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// initialize makes every variable start at zero. An optimizer may take an undefined
// index for one value in its check, and for another in its access.
func initialize(f *ir.Func) {
	zero := func(b *ir.Builder, p, size *ir.Value) { b.Do(ir.Fill, p, f.Const(ir.I8.Uniform(), 0), size) }
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		for i, a := range v.Args {
			if a.Op == ir.Undef && v.Op != ir.Shuffle {
				v.Args[i] = f.Const(a.Type, 0)
			}
		}
		if b.Keep(v); v.Op == ir.Alloca {
			zero(b, v, v.Args[0])
		}
	})
	n := len(f.Body.Values)
	for _, slot := range f.Slots {
		zero(&ir.Builder{Region: f.Body, Pos: f.Pos}, slot, f.Const(ir.I64.Uniform(), slot.Int))
	}
	f.Body.Values = slices.Concat(f.Body.Values[n:], f.Body.Values[:n])
}

// defineShifts takes each count modulo the width. Scalar and vector instructions disagree on
// larger ones, and a check might come to use one kind and its access the other.
func defineShifts(f *ir.Func) {
	ranges := analysis.Ranges{}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op == ir.Shl || v.Op == ir.Shr || v.Op == ir.UShr {
			if most := int64(v.Type.Elem.Bits() - 1); !ranges.Of(v.Args[1]).In(analysis.Range{Hi: most}) {
				v.Args[1] = b.OpConst(ir.And, v.Args[1], most)
			}
		}
		b.Keep(v)
	})
}

// distrust removes the promises that a faulty program may break, and that would let
// the optimizer remove a check or move an access away from it.
func distrust(f *ir.Func) {
	kept := map[*ir.Value]bool{}
	f.Body.Walk(func(v *ir.Value) {
		if c, ok := countedBy(v); ok && c.cannotWrap() {
			kept[c.Next] = true
		}
		if v.Op == ir.Foreach && v.Body().Last().Op == ir.Yield {
			for i, next := range v.Body().Last().Args { // There are too few gangs for a count of them to overflow.
				if analysis.Increment(next) == v.Body().Params[2+i] && v.Args[2+i].Is(0) && next.Type.Elem >= ir.I32 {
					kept[next.Args[1]] = true
				}
			}
		}
		if v.Op == ir.Assume {
			v.Args[0] = f.True(0)
		}
		if !kept[v] {
			v.Flags &^= ir.NoWrap
		}
	})
}
