package bounds

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// An object travels with its pointer into functions and tasks, and out of functions, but only
// where an access needs it.

// receiveSizes gives an export the sizes of its slices.
func (t *tracer) receiveSizes(f *ir.Func) {
	described := t.Exports[f.Name].Slices
	for i, p := range slices.Clone(f.Body.Params) {
		if p.Type.Elem == ir.Ptr && (i > 0 || f.Sig.Returned == nil) {
			t.objects[p], described = object{p, addParam(f, ir.I64.Uniform()), described[0]}, described[1:]
		}
	}
}

// addParam gives f a parameter after its others, but before its mask.
func addParam(f *ir.Func, t ir.Type) *ir.Value {
	sig, p := *f.Sig, f.Body.AddParam(t)
	at := len(sig.Params)
	if sig.Masked {
		at--
		mask := f.Body.Params[at]
		f.Body.Params[at], f.Body.Params[at+1] = p, mask
		p.Int, mask.Int = mask.Int, p.Int
	}
	sig.Params = slices.Insert(slices.Clone(sig.Params), at, ir.Passed{Type: t})
	f.Sig = &sig
	return p
}

// parameter makes every caller of f pass the object of p.
func (t *tracer) parameter(f *ir.Func, p *ir.Value) object {
	if p.Int == 0 && f.Sig.Returned != nil {
		return object{start: p, size: f.Const(ir.I64.Uniform(), f.Sig.Returned.Size)}
	}
	var parts []*ir.Value
	for _, typ := range partTypes(p) {
		part := addParam(f, typ)
		parts = append(parts, part)
		for _, call := range t.sites[f] {
			call.Args = slices.Insert(call.Args, int(part.Int), call.Region().Func.Undef(typ))
		}
	}
	t.objects[p] = objectOf(parts)
	for _, call := range t.sites[f] {
		passed := t.object(call.Region().Func, call.Args[p.Int]).spread(t.before(call), p)
		copy(call.Args[parts[0].Int:], passed)
	}
	return objectOf(parts)
}

// result makes a function return the object of one of its results, to every caller.
func (t *tracer) result(p *ir.Value) object {
	f, typs := p.Target().Callee(), partTypes(p)
	sig, at := *f.Sig, len(f.Sig.Results)
	sig.Results = slices.Concat(sig.Results, ir.Passing(typs...))
	f.Sig = &sig
	for _, call := range t.sites[f] {
		t.objects[call.Results[p.Int]] = object{start: call.AddResult(typs[0]), size: call.AddResult(typs[1])}
	}
	var returns []*ir.Value
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Return {
			v.Args, returns = append(v.Args, f.Undef(typs[0]), f.Undef(typs[1])), append(returns, v)
		}
	})
	for _, v := range returns {
		if t.mayBeLocal(v.Args[p.Int], map[*ir.Value]bool{}) {
			t.refuse(f, f.Pos, "may lead to a variable of this function, which has returned")
		}
		passed := t.object(f, v.Args[p.Int]).spread(t.before(v), p)
		copy(v.Args[at:], passed)
	}
	return t.objects[p]
}

// mayBeLocal reports whether p may point into its function's frame. A callee may return any pointer that it is given.
func (t *tracer) mayBeLocal(p *ir.Value, seen map[*ir.Value]bool) bool {
	return slices.ContainsFunc(t.roots(p), func(root *ir.Value) bool {
		if root.Op != ir.Result || seen[root] {
			return root.Op == ir.Slot || root.Op == ir.Alloca
		}
		seen[root] = true
		return slices.ContainsFunc(root.Target().Args, func(a *ir.Value) bool { return a.Type.Elem == ir.Ptr && t.mayBeLocal(a, seen) })
	})
}

// isTaskBlock reports whether base is the arguments of a task, which only lowering addresses.
func isTaskBlock(f *ir.Func, base *ir.Value) bool {
	return f.Has(ir.Task) && base == f.Body.Params[0] || base.Op == ir.Result && calls(base.Target(), taskAlloc)
}

// taskArgument makes every launch of f store the object of the argument p. Its parts
// lie in front of the block, twice as far from the start as the argument's end is behind it.
func (t *tracer) taskArgument(f *ir.Func, p *ir.Value) object {
	offset, width := analysis.Ranges{}.AddressOf(p.Args[0]).Offset, p.Type.Size()
	place := func(b *ir.Builder, block *ir.Value, k int) *ir.Value {
		return b.Offset(block, int64(k)*width-2*(offset+width))
	}
	var parts []*ir.Value
	for k, typ := range partTypes(p) {
		b := t.before(p)
		parts = append(parts, b.Load(typ, place(b, f.Body.Params[0], k)))
	}
	t.objects[p] = objectOf(parts)
	for _, launch := range t.sites[f] {
		caller, block := launch.Region().Func, launch.Args[2]
		store := storeTo(caller, block, offset)
		o, b := nothing(caller), t.before(launch)
		if store != nil && store.Args[1].Type == p.Type {
			o = t.object(caller, store.Args[1])
		} else if launch.Region() == block.Region() { // Otherwise f is one guess at a pointer to a task, and may be of another type.
			return t.refuse(f, launch.Pos, "is within a large struct or an array that is passed to a task here")
		}
		for k, part := range o.spread(b, p) {
			b.Store(place(b, block, k), part)
		}
	}
	return objectOf(parts)
}

// storeTo returns the store that writes at an offset from block, or nil.
func storeTo(f *ir.Func, block *ir.Value, offset int64) (store *ir.Value) {
	ranges := analysis.Ranges{}
	want := ranges.AddressOf(block)
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Store {
			if a := ranges.AddressOf(v.Args[0]); a.Parallel(want) && a.Offset == want.Offset+offset {
				store = v
			}
		}
	})
	return store
}
