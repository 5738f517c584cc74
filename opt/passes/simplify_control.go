package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// control simplifies an operation that holds or ends a region.
func (s *simplifier) control(v *ir.Value) {
	switch v.Op {
	case ir.If:
		s.branch(v)
	case ir.When:
		s.when(v)
	case ir.Block:
		s.region(v.Body())
		s.block(v)
	case ir.Loop:
		s.loop(v)
	case ir.Foreach:
		s.foreach(v)
	case ir.Repeat:
		s.repeat(v)
		s.b.Keep(v)
	case ir.Break:
		s.breaks[v.Target()]++
		s.b.Keep(v)
	default:
		s.b.Keep(v)
	}
}

// dissolve replaces op with the contents of r, the region that is sure to run.
func (s *simplifier) dissolve(op *ir.Value, r *ir.Region) {
	for _, v := range r.Values {
		switch {
		case s.b.Region.Ended(), v.Op == ir.Copy:
		case v.Op == ir.Yield:
			s.substitute(v)
			op.ReplaceResults(v.Args)
		default:
			s.visit(v)
		}
	}
}

func (s *simplifier) branch(v *ir.Value) {
	c := v.Args[0]
	if c.Op == ir.Not && v.Flags&ir.Unlikely == 0 {
		c, v.Args[0] = c.Args[0], c.Args[0]
		slices.Reverse(v.Regions)
	}
	if c.Op == ir.Const {
		s.dissolve(v, v.Regions[choose(c.IsTrue(), 0, 1)])
		return
	}
	s.region(v.Regions[0], func() { s.assume(c) })
	s.region(v.Regions[1], func() { s.equate(c, s.f.False(0)) })
	then, otherwise := v.Regions[0].Last(), v.Regions[1].Last()
	if then.Op == ir.Yield && otherwise.Op == ir.Yield {
		empty := len(v.Regions[0].Values)+len(v.Regions[1].Values) == 2
		for i, r := range v.Results {
			if x, y := then.Args[i], otherwise.Args[i]; x == y || empty {
				s.equate(r, s.op(ir.Select, c, x, y))
			}
		}
	}
	s.b.Keep(v)
}

// assume records that the uniform c is true.
func (s *simplifier) assume(c *ir.Value) {
	s.equate(c, s.f.True(0))
	switch c.Op {
	case ir.All:
		s.equate(c.Args[0], s.f.True(c.Args[0].Type.Lanes))
	case ir.Any:
		s.occupy(c.Args[0])
	case ir.And:
		s.assume(c.Args[0])
		s.assume(c.Args[1])
	}
}

// splitUniform takes a mask apart as the lanes of m, if the uniform c is true.
func (s *simplifier) splitUniform(mask *ir.Value) (m, c *ir.Value) {
	switch {
	case s.Opt.DisableUniformControlFlow:
	case mask.Op == ir.Splat:
		return s.f.True(mask.Type.Lanes), mask.Args[0]
	case mask.Op == ir.And && mask.Args[1].Op == ir.Splat && s.nonEmpty(mask.Args[0]):
		return mask.Args[0], mask.Args[1].Args[0]
	}
	return nil, nil
}

func (s *simplifier) when(v *ir.Value) {
	m, defaults := v.Args[0], v.Args[1:]
	switch lanes, c := s.splitUniform(m); {
	case m.Is(0):
		v.ReplaceResults(defaults)
	case v.Flags&ir.Entered != 0:
		s.occupy(m)
		s.dissolve(v, v.Body())
	case s.nonEmpty(m) && (v.Flags&ir.Coherent == 0 || m.Op == ir.Const):
		s.dissolve(v, v.Body())
	case c != nil:
		v.Op, v.Args, v.Flags = ir.If, []*ir.Value{c}, v.Flags&ir.Unlikely
		s.b.In(v.AddRegion()).Do(ir.Yield, defaults...)
		s.region(v.Body(), func() { s.equate(m, lanes) })
		s.b.Keep(v)
		s.again = true
	default:
		s.region(v.Body(), func() { s.occupy(m) })
		if last := v.Body().Last(); last.Op == ir.Yield {
			for i, r := range v.Results {
				if x := last.Args[i]; !x.Inside(v) && analysis.SameIfIdle(x, defaults[i], m) {
					s.equate(r, x)
				}
			}
		}
		s.b.Keep(v)
	}
}

// block dissolves a simplified Block unless something breaks out of it.
func (s *simplifier) block(v *ir.Value) {
	if last := v.Body().Last(); last.Op == ir.Break && last.Target() == v {
		last.Op, last.Aux = ir.Yield, nil
		s.breaks[v]--
	}
	if s.breaks[v] > 0 {
		s.b.Keep(v)
		return
	}
	if values, ok := s.b.Splice(v.Body()); ok {
		v.ReplaceResults(values)
	}
	s.again = s.again || len(v.Body().Values) > 1
}

// enter prepares for the body of a loop, which sees its own earlier writes.
func (s *simplifier) enter(loop *ir.Value) {
	if analysis.Contents(loop)&ir.Writes != 0 {
		s.epoch++
	}
}

func (s *simplifier) loop(v *ir.Value) {
	body := v.Body()
	s.enter(v)
	var facts []func()
	for _, p := range body.Params {
		switch first, next, ok := analysis.Carried(p); {
		case !ok:
		case next == p, next == first:
			facts = append(facts, func() { s.equate(p, first) })
		case next == body.Last().Args[0].Resolve() && s.nonEmpty(first) && p.Type.IsMask():
			facts = append(facts, func() { s.occupy(p) })
		}
	}
	s.region(body, facts...)
	last := body.Last()
	if last.Op == ir.Repeat && !last.Args[0].Is(0) {
		for i, r := range v.Results {
			if x := last.Done()[i]; s.breaks[v] == 0 && !x.Inside(v) {
				s.equate(r, x)
			}
		}
		s.b.Keep(v)
		return
	}
	// The body runs once.
	if last.Op == ir.Repeat {
		last.Op, last.Args = ir.Yield, last.Done()
	}
	for i, p := range body.Params {
		p.ReplaceWith(v.Args[i])
	}
	v.Op, v.Args, v.Aux, body.Params, s.again = ir.Block, nil, nil, nil, true
	s.block(v)
}

// repeat makes the test of a loop uniform if it is the same in all of its live lanes.
func (s *simplifier) repeat(v *ir.Value) {
	mask := v.Args[0]
	lanes, c := s.splitUniform(mask)
	if c == nil && mask.Op == ir.Const {
		lanes, c = mask, s.f.Const(ir.Bool.Uniform(), choose[int64](mask.Is(0), 0, 1))
	}
	for i, next := range v.Next() {
		p := v.Region().Params[i]
		if c != nil && next == mask {
			next, v.Args[1+i] = lanes, lanes
		}
		s.again = s.again || (next == p || next == v.Region().Owner.Args[i]) && s.known[p] == nil
	}
	if c != nil {
		v.Args[0] = c
	}
}

func (s *simplifier) foreach(v *ir.Value) {
	if s.ranges.Of(v.Args[0]).Lo >= s.ranges.Of(v.Args[1]).Hi {
		v.ReplaceResults(v.Args[2:])
		return
	}
	body := v.Body()
	s.enter(v)
	s.region(body, func() { s.occupy(body.Params[1]) })
	s.b.Keep(v)
}
