package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// keepInRegisters loads a place in memory before a loop that updates it, and stores it afterwards.
//
//	loop { x = load p, m; store p, (add x, y), m }   =>   x = loop (x = load p, m) { add x, y }; store p, x, m
//
// Nothing else in the loop may touch the place. It must be the function's own, or else the first
// iteration must be sure to store to all the lanes concerned: so there is no new fault, and no new
// store that another thread could see.
func keepInRegisters(c *context, f *ir.Func) (changed bool) {
	if !holds(f.Body, ir.Loop) {
		return false
	}
	k := keeper{context: c, facts: c.memory(f), temporary: map[*ir.Value]bool{}}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		var places []place
		if v.Op == ir.Loop {
			places = k.placesIn(v, inStableForeach(v))
		}
		for _, p := range places {
			k.enter(b, p)
		}
		b.Keep(v)
		for _, p := range places {
			b.Like(p.store, p.address, b.Load(p.store.Accessed(), p.store.Args[0]), p.lanes).Op = p.write
			c.did(p.store, "promoted", "kept in a register during the loop, and stored after it")
			changed = true
		}
	})
	if changed {
		promote(c, f)
	}
	return changed
}

type keeper struct {
	*context
	facts     *analysis.Memory
	temporary map[*ir.Value]bool // the slots that stand for registers
}

// A place is memory at an invariant address that a loop stores to.
type place struct {
	address     *ir.Value
	lanes       *ir.Value // a mask, known before the loop, of all the lanes that it uses
	store       *ir.Value
	read, write ir.Op // Load and Store, or Gather and Scatter
	accesses    []*ir.Value
}

// enter loads the place into a slot, which its accesses then use.
func (k *keeper) enter(b *ir.Builder, p place) {
	t := p.store.Accessed()
	slot := b.Func().Slot(t.Size(), &ir.Variable{Align: t.Elem.Size()})
	k.temporary[slot] = true
	b.Store(slot, b.Emit(p.read, t, p.address, p.lanes))
	for _, v := range p.accesses {
		v.Op, v.Args[0] = choose(v.Op == p.read, ir.Load, ir.Store), slot
	}
}

func (k *keeper) placesIn(loop *ir.Value, stable bool) (places []place) {
	var effects, stores []*ir.Value
	loop.Walk(func(v *ir.Value) {
		switch {
		case analysis.Traits(v)&(ir.Reads|ir.Writes) == 0, analysis.IsAccess(v) && k.temporary[v.Args[0]]:
		case (v.Op == ir.Store || v.Op == ir.Scatter && lanesApart(v, k.facts)) && !v.Args[0].Inside(loop) && v.Accessed().Elem != ir.Bool:
			stores = append(stores, v)
			fallthrough
		default:
			effects = append(effects, v)
		}
	})
	if len(stores) == 0 || len(effects) > maxWritesTested || analysis.Escapes(loop) {
		return nil
	}
	for _, store := range stores {
		p := place{address: store.Args[0], lanes: k.writableLanes(loop, store), store: store, read: ir.Load, write: store.Op}
		if store.Op == ir.Scatter {
			p.read = ir.Gather
		}
		if p.lanes != nil && !slices.ContainsFunc(places, func(q place) bool { return q.address == p.address }) && k.gather(&p, effects, stable) {
			places = append(places, p)
		}
	}
	return places
}

// writableLanes returns the lanes of a store that may be loaded before the loop and stored after it, or nil.
func (k *keeper) writableLanes(loop, store *ir.Value) *ir.Value {
	body, m := loop.Body(), store.Mask()
	if k.facts.Private(analysis.Object(store.Args[0])) && k.facts.InBounds(store) {
		return body.Func.True(m.Type.Lanes)
	}
	if store.Region() != body || slices.ContainsFunc(body.Values[:slices.Index(body.Values, store)], mayNotFinish) {
		return nil
	}
	if first, _, ok := analysis.Carried(m); ok && m.Region() == body {
		return first
	}
	return choose(m.Inside(loop), nil, m)
}

// gather lists the accesses of a place, and reports whether all other effects leave it alone.
func (k *keeper) gather(p *place, effects []*ir.Value, stable bool) bool {
	for _, v := range effects {
		switch {
		case (v.Op == p.read || v.Op == p.write) && v.Args[0] == p.address && v.Accessed() == p.store.Accessed() && analysis.Subset(v.Mask(), p.lanes):
			p.accesses = append(p.accesses, v)
		case conflict(k.facts, p.store, v, stable):
			k.missed(p.store, "work on a local variable, and store that after the loop", "stored in each iteration: a %s in the loop may use the same memory", describe(v))
			return false
		}
	}
	return true
}

// holdsPlaces reports whether an inner loop of a foreach would have one to keep if that were Stable.
func (c *context) holdsPlaces(foreach *ir.Value, memory *analysis.Memory) (found bool) {
	quiet := *c
	quiet.quiet = true
	k := keeper{context: &quiet, facts: memory}
	foreach.Walk(func(v *ir.Value) {
		found = found || v.Op == ir.Loop && len(k.placesIn(v, true)) > len(k.placesIn(v, false))
	})
	return found
}
