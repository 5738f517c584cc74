package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// scalarize carries one number, and not a vector, for a value whose lanes are equal or
// evenly spaced. Simplification then makes the arithmetic and the tests on it uniform.
//
//	loop (i: i32x8 = <0, 1, ...>) { ...; repeat c, add i, 8 }
//	=>   loop (n: i32 = 0) { i = add (splat n), <0, 1, ...>; ...; repeat c, add n, 8 }
func scalarize(c *context, f *ir.Func) bool {
	s := scalarizer{strides: analysis.FindStrides(f), first: map[*ir.Value]*ir.Value{}, needed: map[*ir.Value]bool{}}
	flow := analysis.FindFlow(f.Body)
	var merges []*ir.Value
	consider := func(values []*ir.Value) {
		for _, v := range values {
			if s.qualifies(v) {
				merges = append(merges, v)
			}
		}
	}
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Loop {
			consider(v.Body().Params)
		}
		if v.Op.Has(ir.Holder) && v.Op != ir.Foreach {
			consider(v.Results)
		}
	})
	if len(merges) == 0 {
		return false
	}
	s.sources, s.exact = map[*ir.Value][]int{}, map[*ir.Value]bool{}
	for _, v := range merges {
		c.count("values")
		if in, ok := analysis.InductionOf(v); ok && in.Next.Flags&ir.NoWrap != 0 {
			_, s.exact[v] = gangStride(analysis.Ranges{}.SumOf(in.First))
		}
		for _, source := range flow.Sources(v) {
			s.sources[source.User] = append(s.sources[source.User], source.Index)
			s.need(source.Value())
		}
	}
	s.region(f.Body)
	return true
}

type scalarizer struct {
	strides *analysis.Strides
	needed  map[*ir.Value]bool      // the operations whose first lane some merge wants
	first   map[*ir.Value]*ir.Value // that lane
	sources map[*ir.Value][]int     // the arguments that feed a merge which is now uniform
	exact   map[*ir.Value]bool      // the counters whose lanes are evenly spaced without wrapping
}

func (s *scalarizer) qualifies(v *ir.Value) bool {
	_, ok := s.strides.Of(v)
	return ok && v.Type.Varying() && analysis.IsMerge(v)
}

func (s *scalarizer) need(v *ir.Value) {
	if v.Type.Varying() && !v.Op.Has(ir.Leaf) && !s.needed[v] {
		s.needed[v] = true
		for _, a := range v.Args {
			s.need(a)
		}
	}
}

func (s *scalarizer) firstLane(b *ir.Builder, v *ir.Value) *ir.Value {
	switch v = v.Resolve(); {
	case !v.Type.Varying():
		return v
	case s.first[v] != nil:
		return s.first[v]
	case v.Op == ir.Undef:
		return b.Func().Undef(v.Type.Scalar())
	}
	return b.Op(ir.Extract, v, b.I32(0))
}

func (s *scalarizer) region(r *ir.Region) {
	begun := false
	r.Rewrite(func(b *ir.Builder, v *ir.Value) {
		if !begun && r.Owner != nil && r.Owner.Op == ir.Loop {
			s.narrow(b, r.Params)
			v.ResolveArgs()
		}
		begun = true
		for _, i := range s.sources[v] {
			v.Args[i] = s.firstLane(b, v.Args[i])
		}
		if s.needed[v] {
			s.first[v] = s.firstOf(b, v)
		}
		b.Keep(v)
		for _, inner := range v.Regions {
			s.region(inner)
		}
		if v.Op.Has(ir.Holder) && v.Op != ir.Foreach {
			s.narrow(b, v.Results)
		}
	})
}

// firstOf computes the first lane of the lanewise v.
func (s *scalarizer) firstOf(b *ir.Builder, v *ir.Value) *ir.Value {
	if v.Op == ir.Splat {
		return v.Args[0]
	}
	args := make([]*ir.Value, len(v.Args))
	for i, a := range v.Args {
		args[i] = s.firstLane(b, a)
	}
	w := b.Like(v, args...)
	w.Type = v.Type.Scalar()
	return w
}

// narrow replaces the merges that qualify with uniform ones, and rebuilds their vectors.
func (s *scalarizer) narrow(b *ir.Builder, merges []*ir.Value) {
	for i, v := range merges {
		if !s.qualifies(v) {
			continue
		}
		stride, _ := s.strides.Of(v)
		merges[i] = v.Retyped(v.Type.Scalar())
		vector := ramp(b, merges[i], v.Type.Lanes, stride)
		if s.exact[v] && vector.Op == ir.Add {
			vector.Flags = ir.NoWrap
		}
		s.first[vector] = merges[i]
		v.ReplaceWith(vector)
	}
}

// ramp returns the vector that starts at first and goes up by stride, which may wrap.
func ramp(b *ir.Builder, first *ir.Value, lanes int, stride int64) *ir.Value {
	switch {
	case stride == 0:
		return b.Spread(first, lanes)
	case first.Type.Elem == ir.Ptr:
		return b.Index(first, b.Func().Iota(ir.I32.Vector(lanes), 1), stride)
	}
	return b.Op(ir.Add, b.Spread(first, lanes), b.Func().Iota(first.Type.Elem.Vector(lanes), stride))
}

// firstLane computes lane 0 of x, from uniform values where x is a sum of them.
func firstLane(b *ir.Builder, x *ir.Value) *ir.Value {
	if scalar := scalarOf(b.Func(), x); scalar != nil {
		return scalar
	}
	if ir.Add <= x.Op && x.Op <= ir.Mul && (scalarOf(b.Func(), x.Args[0]) != nil || scalarOf(b.Func(), x.Args[1]) != nil) {
		return b.Op(x.Op, firstLane(b, x.Args[0].Resolve()), firstLane(b, x.Args[1].Resolve()))
	}
	return b.Op(ir.Extract, x, b.I32(0))
}
