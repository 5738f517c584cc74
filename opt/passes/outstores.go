package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// returnLastStores leaves to the caller the stores through its parameters that end a function.
//
//	func @f(p, m) { A; store p, x, m }; call @f q, n   =>   func @f.1(p, m) { A; return x }; store q, (call @f.1 q, n), n
//
// They keep their order and their masks, so the pointers may lead to any memory, and may overlap.
func returnLastStores(c *context, f *ir.Func) (changed bool) {
	known := map[*ir.Func][]*ir.Value{}
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if !c.mayRewrite(v) {
			b.Keep(v)
			return
		}
		callee := v.Callee()
		stores, ok := known[callee]
		if !ok {
			stores = c.lastStores(callee)
			known[callee] = stores
		}
		if len(stores) == 0 || !c.callWithout(b, v, stores) {
			b.Keep(v)
			return
		}
		changed = true
	})
	return changed
}

// callWithout emits a call, in place of v, of a version that returns what the stores would write.
func (c *context) callWithout(b *ir.Builder, v *ir.Value, stores []*ir.Value) bool {
	callee := v.Callee()
	version := c.sharedVersion(callee, "last stores", func() *ir.Func { return c.versionWithout(callee, stores) })
	if version == nil {
		return false
	}
	results, here := b.Call(version, v.Args...), ir.Cloner{}.Bind(callee.Body.Params, v.Args)
	v.ReplaceResults(results)
	for i, store := range stores {
		base, offset := constantOffset(store.Args[0])
		b.Do(ir.Store, b.Offset(here[base], offset), results[len(v.Results)+i], here.Lookup(b.Func(), store.Mask()))
		c.did(v, "arguments", "what %s stores through argument %d comes back in registers", callee.SourceName, base.Int+1)
	}
	return true
}

// lastStores returns, in order, the stores of f that can wait until it has returned.
func (c *context) lastStores(f *ir.Func) (stores []*ir.Value) {
	returns := 0
	f.Body.Walk(func(v *ir.Value) { returns += choose(v.Op == ir.Return, 1, 0) })
	if returns != 1 || f.Body.Last().Op != ir.Return {
		return nil
	}
	memory, room := c.memory(f), c.resultRegisters()-c.filled(f.Sig.ResultTypes()...)
	var later []*ir.Value // the accesses that stay
	for _, v := range slices.Backward(f.Body.Values) {
		touches := analysis.Contents(v)&(ir.Reads|ir.Writes) != 0
		if touches && !analysis.IsAccess(v) || len(later) > maxWritesTested {
			break
		}
		switch {
		case !touches:
		case v.Op == ir.Store && callerKnows(v) && c.filled(v.Accessed()) <= room &&
			!slices.ContainsFunc(later, func(w *ir.Value) bool { return memory.Conflict(v, w) }):
			stores, room = append(stores, v), room-c.filled(v.Accessed())
		default:
			later = append(later, v)
		}
	}
	slices.Reverse(stores)
	return stores
}

// callerKnows reports whether the address and the mask of a store follow from the function's arguments.
func callerKnows(store *ir.Value) bool {
	base, _ := constantOffset(store.Args[0])
	m := store.Mask()
	return base.Op == ir.Param && store.Region().Func.Sig.Params[base.Int].Record == nil && (m.Op == ir.Param || m.Op == ir.Const)
}

func (c *context) versionWithout(f *ir.Func, stores []*ir.Value) *ir.Func {
	sig, returned := *f.Sig, slices.Clone(f.Body.Last().Args)
	for _, store := range stores {
		sig.Results = slices.Concat(sig.Results, ir.Passing(store.Accessed()))
		returned = append(returned, store.Args[1])
	}
	g := c.declareVersion(f, &sig)
	b := &ir.Builder{Region: g.Define(), Pos: f.Body.Last().Pos}
	cloner := ir.Cloner{}.Bind(f.Body.Params, g.Body.Params)
	for _, v := range f.Body.Values {
		if v.Op != ir.Return && !slices.Contains(stores, v) {
			cloner.Clone(b, v)
		}
	}
	b.Do(ir.Return, cloner.LookupAll(g, returned)...)
	return g
}
