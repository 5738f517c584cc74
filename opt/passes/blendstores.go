package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// blendStores rewrites a whole vector in place of a masked store to a local, which no other
// thread can see. A later load can then take its value straight from the store.
//
//	store s, x, m   =>   store s, (select m, x, (load s)), true
func blendStores(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op == ir.Store && !v.Mask().IsTrue() && memory.Private(analysis.Object(v.Args[0])) && holdsWholeVector(v, memory) {
			p, x := v.Args[0], v.Args[1]
			b.Store(p, b.Op(ir.Select, v.Mask(), x, b.Load(x.Type, p)))
			c.count("stores")
			changed = true
			return
		}
		b.Keep(v)
	})
	return changed
}

// holdsWholeVector reports whether the slot has room for all lanes of a store of which one is in bounds:
// either it does at a constant offset, or the store is to one of the vectors that make up the slot.
func holdsWholeVector(store *ir.Value, memory *analysis.Memory) bool {
	a, size := memory.Address(store), store.Accessed().Size()
	aligned := commonUnit(&analysis.Address{Terms: a.Terms, Offset: a.Offset}, size) == size && a.Base.Int%size == 0
	return memory.InBounds(store) || aligned && guardedBy(store, store.Mask())
}

// guardedBy reports whether v runs only if a lane of m is on. Otherwise its address may be wild.
func guardedBy(v, m *ir.Value) bool {
	for r := v.Region(); r != nil; r = r.Outer() {
		if r.Owner != nil && r.Owner.Op == ir.When && r.Owner.Args[0] == m || m.Op == ir.Param && m.Region() == r && isLiveMask(m) {
			return true
		}
	}
	return false
}

// isLiveMask reports whether the parameter p is the mask of a function, or the one for which a loop repeats.
func isLiveMask(p *ir.Value) bool {
	r := p.Region()
	if r.Owner == nil {
		return r.Func.Sig.Masked && int(p.Int) == len(r.Params)-1
	}
	first, next, ok := analysis.Carried(p)
	return ok && next == r.Last().Args[0] && (first.IsTrue() || guardedBy(r.Owner, first))
}
