package bounds

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// maxCopied is the size, in operations, of the largest loop that gets a copy without checks.
const maxCopied = 3000

// hoistChecks decides ahead of each loop in r those tests that its counters allow. The outermost
// loop goes first, and leaves to those within it what depends on more than counters.
//
//	foreach 0, n (i, m) { check a[i]; A }
//	=>   if n <= len a { foreach 0, n (i, m) { A } } { foreach 0, n (i, m) unlikely { check a[i]; A } }
func hoistChecks(r *ir.Region, tests map[*ir.Value]*access) {
	r.Rewrite(func(b *ir.Builder, v *ir.Value) {
		if (v.Op == ir.Loop || v.Op == ir.Foreach) && runsToItsEnd(v) && v.Body().Size() <= maxCopied {
			version(b, v, tests)
		} else {
			b.Keep(v)
		}
		for _, inner := range v.Regions {
			hoistChecks(inner, tests)
		}
	})
}

// runsToItsEnd reports whether nothing jumps out of op.
func runsToItsEnd(op *ir.Value) bool {
	return !analysis.Escapes(op) && len(analysis.FindFlow(op.Body())[op]) == 0
}

// A stream is the tests of accesses that differ by constants, and happen under one condition.
type stream struct {
	*access
	tests   []*ir.Value
	reached *ir.Value
	lo, hi  int64
}

func version(b *ir.Builder, loop *ir.Value, tests map[*ir.Value]*access) {
	c := &forecast{
		Builder: b, loop: loop, ranges: analysis.Ranges{}, intervals: map[*ir.Value]interval{}, hoisted: ir.Cloner{},
		holds: b.Func().True(0),
	}
	streams := c.streams(nil, loop.Body(), c.holds, tests)
	if streams == nil {
		b.Keep(loop)
		return
	}
	for _, s := range streams {
		c.require(c.Op(ir.Or, c.Op(ir.Not, s.reached), c.within(s)))
	}
	results := slices.Clone(loop.Results)
	choice := b.If(b.Op(ir.Not, c.holds), func(b *ir.Builder) []*ir.Value {
		checked := ir.Cloner{}.Clone(b, loop)
		checked.Walk(func(v *ir.Value) {
			if v.Op == ir.Loop || v.Op == ir.Foreach {
				v.Flags, v.Aux = v.Flags|ir.Unlikely, ir.UnrollNever
			}
		})
		return checked.Results
	}, func(b *ir.Builder) []*ir.Value {
		b.Keep(loop)
		for i, r := range results {
			loop.Results[i] = r.Retyped(r.Type)
		}
		return loop.Results
	})
	choice.Flags = ir.Unlikely
	for i, r := range results {
		r.ReplaceWith(choice.Results[i])
	}
	for _, v := range c.exact {
		if v.Inside(loop) { // The checked copy shares the others.
			v.Flags |= ir.NoWrap
		}
	}
	for _, s := range streams {
		for _, test := range s.tests {
			test.Args[0] = b.Func().False(test.Args[0].Type.Lanes)
			delete(tests, test)
		}
	}
}

// streams adds to list the tests in r that the forecast can decide. Control gets to r in every
// iteration if reached is true, data permitting, and otherwise never. An access that depends on more
// stays behind, or the checked copy would run for good programs, such as those that treat edges apart.
func (c *forecast) streams(list []*stream, r *ir.Region, reached *ir.Value, tests map[*ir.Value]*access) []*stream {
	for _, v := range r.Values {
		v.ResolveArgs()
		switch a := tests[v]; {
		case a != nil && c.decides(a):
			list = join(list, v, a, reached)
		case a != nil, !v.Op.Has(ir.Holder):
		case v.Op == ir.If && v.Flags&ir.Unlikely == 0 && c.invariant(v.Args[0], maxDepth):
			taken := c.ahead(v.Args[0])
			list = c.streams(list, v.Regions[0], c.Op(ir.And, reached, taken), tests)
			list = c.streams(list, v.Regions[1], c.AndNot(reached, taken), tests)
		case v.Op == ir.Foreach && c.knows(v.Body().Params[0], 1):
			list = c.streams(list, v.Body(), c.Op(ir.And, reached, c.Op(ir.Lt, c.ahead(v.Args[0]), c.ahead(v.Args[1]))), tests)
		case v.Op == ir.Loop && runsToItsEnd(v), v.Op == ir.When && c.onlyData(v.Args[0]):
			list = c.streams(list, v.Body(), reached, tests)
		}
		if v.Op.Has(ir.Holder) && analysis.Escapes(v) {
			break
		}
	}
	return list
}

func join(list []*stream, test *ir.Value, a *access, reached *ir.Value) []*stream {
	lo, hi := a.span()
	i := slices.IndexFunc(list, func(s *stream) bool { return s.reached == reached && s.Parallel(a.Address) })
	if i < 0 {
		i, list = len(list), append(list, &stream{access: a, reached: reached, lo: lo, hi: hi})
	}
	s := list[i]
	s.tests, s.lo, s.hi = append(s.tests, test), min(s.lo, lo), max(s.hi, hi)
	return list
}

// decides reports whether the forecast knows every address of a.
func (c *forecast) decides(a *access) bool {
	a.resolve()
	fixed := func(v *ir.Value) bool { return !v.Type.Varying() && !v.Inside(c.loop) }
	if !fixed(a.Base) || !fixed(a.object.start) || !fixed(a.object.size) || !a.isModest() {
		return false
	}
	for _, t := range a.Terms {
		if !c.invariant(t.Value, maxDepth) && !c.knows(t.Value, maxDepth) {
			return false
		}
	}
	if !a.op.Op.Has(ir.Masked) || c.withoutData(a.op.Mask()).IsTrue() {
		return len(varyingTerms(a.Address)) == 0 // the lanes beyond a loop's end have no interval
	}
	live := c.withoutData(a.op.Mask())
	return isLoopMask(live) && a.Lanes == nil &&
		!slices.ContainsFunc(a.Terms, func(t analysis.Term) bool { return usesOtherLoop(t.Value, live.Region(), maxDepth) })
}

// usesOtherLoop reports whether v varies with a counter other than that of the given body.
func usesOtherLoop(v *ir.Value, body *ir.Region, depth int) bool {
	if !v.Type.Varying() || depth == 0 {
		return v.Type.Varying()
	}
	return v.Op == ir.Param && v.Region() != body ||
		slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return usesOtherLoop(a, body, depth-1) })
}

// resolve brings a up to date with the results of loops that have got copies since it was traced.
func (a *access) resolve() {
	a.Base, a.object.start, a.object.size = a.Base.Resolve(), a.object.start.Resolve(), a.object.size.Resolve()
	for i, t := range a.Terms {
		a.Terms[i].Value = t.Value.Resolve()
	}
}

// within returns whether all of a stream lies within its object.
func (c *forecast) within(s *stream) *ir.Value {
	var fixed []analysis.Term
	lo, hi := c.I64(s.lo), c.I64(s.hi)
	for _, t := range s.Terms {
		if c.invariant(t.Value, maxDepth) {
			fixed = append(fixed, analysis.Term{Value: c.ahead(t.Value), Scale: t.Scale})
			continue
		}
		in := c.of(t.Value)
		if t.Scale < 0 {
			in.lo, in.hi = in.hi, in.lo
		}
		lo, hi = c.Op(ir.Add, lo, c.OpConst(ir.Mul, in.lo, t.Scale)), c.Op(ir.Add, hi, c.OpConst(ir.Mul, in.hi, t.Scale))
	}
	origin := offsetOf(c.Builder, s.access, fixed, 0)
	lo, hi = c.Op(ir.Add, origin, lo), c.Op(ir.Add, origin, hi)
	return c.Op(ir.And, c.Op(ir.ULe, lo, hi), c.Op(ir.ULe, hi, s.object.size))
}
