package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A jam runs several iterations of a loop in lock step, so that their chains of dependent
// instructions overlap, and what they have in common is done once.
//
//	a1 = f(i); loop { a1 = g(a1) }          a1 = f(i); a2 = f(j)
//	a2 = f(j); loop { a2 = g(a2) }    =>    loop { a1 = g(a1); a2 = g(a2) }
//
// Regions under masks of their own merge if a copy with no lane on can idle through them.
// Any other region is run for each copy in turn. Memory is the caller's concern.
type jam struct {
	root *ir.Value
	flow analysis.Flow
	own  map[*ir.Value]bool // the values that differ between copies
}

// newJam analyses the body of root, given the parameters that differ between copies.
func newJam(root *ir.Value, differing ...*ir.Value) *jam {
	j := &jam{root, analysis.FindFlow(root.Body()), map[*ir.Value]bool{}}
	for _, p := range differing {
		j.own[p] = true
	}
	for before := -1; before != len(j.own); {
		before = len(j.own)
		root.Body().Walk(j.classify)
	}
	return j
}

func (j *jam) anyOwn(values []*ir.Value) bool {
	return slices.ContainsFunc(values, func(v *ir.Value) bool { return j.own[v] })
}

// classify notes what v defines as differing between copies, if what it uses does.
func (j *jam) classify(v *ir.Value) {
	if !v.Op.Has(ir.Holder) {
		if j.anyOwn(v.Args) {
			j.own[v] = true
			for _, r := range v.Results {
				j.own[r] = true
			}
		}
		return
	}
	steered := j.steered(v)
	for _, merge := range slices.Concat(v.Results, v.Body().Params) {
		fed := analysis.IsMerge(merge) && slices.ContainsFunc(j.flow.Sources(merge), func(u analysis.Use) bool { return j.own[u.Value()] })
		if fed || steered && (merge.Op == ir.Result || v.Op == ir.Foreach) {
			j.own[merge] = true
		}
	}
}

// steered reports whether the copies may differ on whether, or how often, a region of op runs.
func (j *jam) steered(op *ir.Value) bool {
	switch op.Op {
	case ir.If, ir.When:
		return j.own[op.Args[0]]
	case ir.Foreach:
		return j.anyOwn(op.Args[:2])
	case ir.Loop:
		last := op.Body().Last()
		return last.Op == ir.Repeat && j.own[last.Args[0]]
	}
	return false
}

// possible reports whether every break that the copies could disagree on stays within one copy's code.
func (j *jam) possible() bool {
	for target, breaks := range j.flow {
		for _, exit := range breaks {
			for r := exit.Region(); target.Inside(j.root) && r.Owner != target; r = r.Outer() {
				if j.steered(r.Owner) {
					return false
				}
			}
		}
	}
	return true
}

// merges reports whether one copy of op can serve all.
func (j *jam) merges(op *ir.Value) bool {
	if !j.steered(op) {
		return true
	}
	last := op.Body().Last()
	switch {
	case op.Op == ir.When && last.Op == ir.Yield && op.Flags&ir.Unlikely == 0:
		for i, x := range last.Args {
			if !analysis.SameIfIdle(x, op.Args[1+i], op.Args[0]) {
				return false
			}
		}
		return j.idles(op, op.Args[0])
	case op.Op == ir.Loop && len(j.flow[op]) == 0:
		i := slices.Index(last.Next(), last.Args[0])
		return i >= 0 && last.Args[0].Type.IsMask() && j.loopIdles(op, op.Body().Params[i])
	}
	return false
}

// loopIdles reports whether more iterations change nothing once no lane is live.
func (j *jam) loopIdles(loop, live *ir.Value) bool {
	last := loop.Body().Last()
	for _, x := range last.Done() {
		i := slices.Index(last.Next(), x)
		if i < 0 || !analysis.SameIfIdle(x, loop.Body().Params[i], live) {
			return false
		}
	}
	return analysis.Subset(last.Args[0], live) && j.idles(loop, live)
}

// idles reports whether a copy in which m is empty can safely go through the region of op.
func (j *jam) idles(op, m *ir.Value) bool {
	safe := true
	under := func(mask *ir.Value) bool { return mask.Type == m.Type && analysis.Subset(mask, m) }
	walkLiving(op, func(v *ir.Value) {
		switch traits := analysis.Traits(v); {
		case v == op:
		case v.Op == ir.When && j.steered(v): // Unless it is under m, an idle copy may enter it.
			safe = safe && (under(v.Args[0]) || v.Body().Last().Op == ir.Yield && !j.sharesTraps(v))
		case v.Op == ir.Loop && j.steered(v):
			safe = safe && under(v.Body().Last().Args[0])
		case v.Op == ir.Call:
			safe = safe && v.Region().Owner != op && v.Region().Owner.Op == ir.When && under(v.Region().Owner.Args[0])
		case v.Op == ir.Foreach, v.Op == ir.Unreachable, v.Op == ir.If && j.steered(v):
			safe = false
		case traits&ir.Writes != 0, traits&ir.Traps != 0 && j.own[v]:
			safe = safe && v.Op.Has(ir.Masked) && under(v.Mask())
		}
	})
	return safe
}

// sharesTraps reports whether op holds something that may fault, and is done once for all copies.
func (j *jam) sharesTraps(op *ir.Value) (traps bool) {
	walkLiving(op, func(v *ir.Value) { traps = traps || analysis.Traits(v)&ir.Traps != 0 && !j.own[v] })
	return traps
}

// copies are the cloners of the iterations that run together.
type copies []ir.Cloner

// contents emits all of r but its terminator.
func (j *jam) contents(b *ir.Builder, r *ir.Region, cs copies) {
	for _, v := range r.Values[:len(r.Values)-1] {
		switch {
		case v.Op.Has(ir.Holder) && j.merges(v):
			j.merge(b, v, cs)
		case v.Op == ir.When && v.Flags&ir.Unlikely != 0:
			j.behindOneTest(b, v, cs)
		case v.Op.Has(ir.Holder), j.own[v]:
			for _, c := range cs {
				c.Clone(b, v)
			}
		default:
			w := cs[0].Clone(b, v)
			for _, c := range cs[1:] {
				c.Bind(v.Results, w.Results)[v] = w
			}
		}
	}
}

// gather returns what the values stand for: each one once, or for each copy if its merge differs between them.
func (j *jam) gather(b *ir.Builder, values, merges []*ir.Value, cs copies) (list []*ir.Value) {
	for i, v := range values {
		for _, c := range cs[:choose(j.own[merges[i]], len(cs), 1)] {
			list = append(list, c.Lookup(b.Func(), v))
		}
	}
	return list
}

// scatter is the inverse of gather: it makes each merge stand for values that add makes.
func (j *jam) scatter(merges []*ir.Value, cs copies, add func(ir.Type) *ir.Value) {
	for _, merge := range merges {
		var w *ir.Value
		for _, c := range cs {
			if w == nil || j.own[merge] {
				w = add(merge.Type)
			}
			c[merge] = w
		}
	}
}

// either returns a condition that is true where that of any copy is.
func (j *jam) either(b *ir.Builder, c *ir.Value, cs copies) *ir.Value {
	all := j.gather(b, []*ir.Value{c}, []*ir.Value{c}, cs)
	return combine(b, ir.Or, all)
}

// combine folds the values with op, in a balanced tree.
func combine(b *ir.Builder, op ir.Op, values []*ir.Value) *ir.Value {
	if half := len(values) / 2; half > 0 {
		return b.Op(op, combine(b, op, values[:half]), combine(b, op, values[half:]))
	}
	return values[0]
}

// merge emits one op whose regions hold those of all the copies.
func (j *jam) merge(b *ir.Builder, op *ir.Value, cs copies) {
	var args []*ir.Value
	switch op.Op {
	case ir.If:
		args = j.gather(b, op.Args, op.Args, cs)
	case ir.When:
		args = append([]*ir.Value{j.either(b, op.Args[0], cs)}, j.gather(b, op.Args[1:], op.Results, cs)...)
	default:
		args = j.gather(b, op.Args, op.Body().Params, cs)
	}
	merged := b.Like(op, args...)
	for _, c := range cs {
		c[op] = merged
	}
	j.scatter(op.Results, cs, merged.AddResult)
	for _, r := range op.Regions {
		inner := b.In(merged.AddRegion())
		j.scatter(r.Params, cs, inner.Region.AddParam)
		j.contents(inner, r, cs)
		j.terminate(inner, r.Last(), cs)
	}
}

func (j *jam) terminate(b *ir.Builder, last *ir.Value, cs copies) {
	switch owner := last.Region().Owner; last.Op {
	case ir.Yield:
		b.Like(last, j.gather(b, last.Args, owner.Results, cs)...)
	case ir.Repeat:
		next, done := j.gather(b, last.Next(), owner.Body().Params, cs), j.gather(b, last.Done(), owner.Results, cs)
		b.Like(last, slices.Concat([]*ir.Value{j.either(b, last.Args[0], cs)}, next, done)...)
	case ir.Break:
		b.Like(last, j.gather(b, last.Args, last.Target().Results, cs)...).Aux = cs[0].Lookup(b.Func(), last.Target())
	default:
		cs[0].Clone(b, last)
	}
}

// behindOneTest runs a slow path for each copy in turn, if any of them needs it.
func (j *jam) behindOneTest(b *ir.Builder, when *ir.Value, cs copies) {
	outer := b.When(j.either(b, when.Args[0], cs), j.gather(b, when.Args[1:], when.Results, cs), func(b *ir.Builder) []*ir.Value {
		for _, c := range cs {
			c.Clone(b, when)
		}
		return j.gather(b, when.Results, when.Results, cs)
	})
	outer.Flags = ir.Unlikely
	results := outer.Results
	j.scatter(when.Results, cs, func(ir.Type) (r *ir.Value) {
		r, results = results[0], results[1:]
		return r
	})
}
