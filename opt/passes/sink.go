package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// sinkResults computes after a loop what only its last iteration is needed for.
//
//	y = loop { x = ...; t = sqrt x; repeat c done t }   =>   x = loop { x = ...; repeat c done x }; y = sqrt x
func sinkResults(c *context, f *ir.Func) (changed bool) {
	flow := analysis.FindFlow(f.Body)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		b.Keep(v)
		if v.Op != ir.Loop || v.Body().Last().Op != ir.Repeat || len(flow[v]) > 0 {
			return
		}
		if sinking := onlyForResults(v); len(sinking) > 0 {
			c.sink(b, v, sinking)
			changed = true
		}
	})
	return changed
}

// onlyForResults returns, in order, the pure values of a loop's body that no later iteration needs.
func onlyForResults(loop *ir.Value) (sinking []*ir.Value) {
	body, needed := loop.Body(), map[*ir.Value]bool{}
	need := func(values []*ir.Value) {
		for _, a := range values {
			needed[a] = true
		}
	}
	need(body.Last().Args[:1+len(body.Params)])
	for _, v := range slices.Backward(body.Values[:len(body.Values)-1]) {
		if !needed[v] && len(v.Results) == 0 && analysis.Traits(v)&(ir.Traps|ir.Reads|ir.Writes|ir.Holder) == 0 && v.Op != ir.Call {
			sinking = append(sinking, v)
		} else {
			v.Walk(func(w *ir.Value) { need(w.Args) })
		}
	}
	slices.Reverse(sinking)
	return sinking
}

// sink copies the values to after the loop, which b has just emitted. The originals are then dead.
func (c *context) sink(b *ir.Builder, loop *ir.Value, sinking []*ir.Value) {
	last, after := loop.Body().Last(), ir.Cloner{}
	results, done := slices.Clone(loop.Results), slices.Clone(last.Done())
	for _, v := range sinking {
		for _, a := range v.Args {
			if a.Region() == loop.Body() && after[a] == nil {
				last.Args, after[a] = append(last.Args, a), loop.AddResult(a.Type)
			}
		}
		after.Clone(b, v)
		if c.cost(v) > 2 {
			c.did(v, "sunk", "%s moved to after the loop", describe(v))
		} else {
			c.count("sunk")
		}
	}
	for i, r := range results {
		if w := after[done[i]]; w != nil {
			loop.Results[i] = r.Retyped(r.Type)
			r.ReplaceWith(w)
		}
	}
}
