package passes

import (
	"fmt"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// Limits on the copies of one function.
const (
	maxVersions    = 4
	maxSpecialized = 4000 // operations
)

// specialize calls a copy of a function that is made for the call's constant arguments,
// a full mask above all.
//
//	call @f x, 3, true   =>   call @f.1 x
func specialize(c *context, f *ir.Func) (changed bool) {
	f.Body.Walk(func(v *ir.Value) {
		if v.Op != ir.Call {
			return
		}
		callee := v.Callee()
		if callee.Body == nil || callee == f || callee.Has(ir.Cold|ir.Weak) || callee.Sig.Returned != nil || c.finished[callee] {
			return
		}
		fixed := make([]bool, len(v.Args))
		key := callee.Name
		for i, a := range v.Args {
			if fixed[i] = c.worthFixing(a) && callee.Sig.Params[i].Record == nil; fixed[i] {
				key += fmt.Sprint(" ", i, a)
			}
		}
		if !slices.Contains(fixed, true) {
			return
		}
		if c.clones[key] == nil {
			if !c.hasRoomForVersion(callee) {
				return
			}
			c.clones[key] = c.version(callee, v.Args, fixed)
		}
		c.did(v, "calls", "calls a copy of %s that is made for a full mask or for constant arguments", callee.SourceName)
		v.Aux, v.Args, changed = c.clones[key], without(v.Args, fixed), true
	})
	return changed
}

func (c *context) worthFixing(a *ir.Value) bool {
	if a.Type.IsMask() {
		return a.IsTrue() && !c.Opt.DisableMaskAllOnOptimizations
	}
	_, function := a.Aux.(*ir.Func)
	return !a.Type.Varying() && (a.Op == ir.Const && !a.Type.Elem.IsFloat() || a.Op == ir.Addr && function)
}

func without[T *ir.Value | ir.Passed](items []T, dropped []bool) (kept []T) {
	for i, item := range items {
		if !dropped[i] {
			kept = append(kept, item)
		}
	}
	return kept
}

// version makes a private copy of f with the fixed arguments built in.
func (c *context) version(f *ir.Func, args []*ir.Value, fixed []bool) *ir.Func {
	sig := *f.Sig
	sig.Params, sig.Masked = without(sig.Params, fixed), sig.Masked && !fixed[len(fixed)-1]
	g := c.declareVersion(f, &sig)
	b, cloner := &ir.Builder{Region: g.Define()}, ir.Cloner{}
	params := slices.Clone(g.Body.Params)
	for i, a := range args {
		if fixed[i] {
			params = slices.Insert(params, i, cloner.Lookup(g, a))
		}
	}
	cloner.Contents(b, f.Body, params...)
	cloner.Clone(b, f.Body.Last())
	simplify(c, g)
	return g
}

// declareVersion adds a private function, as yet without a body, that stands in for f.
func (c *context) declareVersion(f *ir.Func, sig *ir.Signature) *ir.Func {
	c.versions[f]++
	g := &ir.Func{
		Name: fmt.Sprintf("%s.%d", f.Name, c.versions[f]), SourceName: f.SourceName, Sig: sig,
		Attrs: f.Attrs &^ (ir.Public | ir.Export), Pos: f.Pos,
	}
	c.module.Funcs = append(c.module.Funcs, g)
	return g
}

// hasRoomForVersion reports whether f may be copied once more.
func (c *context) hasRoomForVersion(f *ir.Func) bool {
	return c.versions[f] < maxVersions && (c.calls[f] <= 1 || f.Body.Size() <= maxSpecialized)
}
