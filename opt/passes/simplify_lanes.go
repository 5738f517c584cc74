package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/analysis"
)

// scalarOf returns the uniform value that v is, or has in every lane, or nil.
func scalarOf(f *ir.Func, v *ir.Value) *ir.Value {
	switch {
	case !v.Type.Varying():
		return v
	case v.Op == ir.Splat:
		return v.Args[0]
	case v.Op == ir.Const && v.Aux == nil:
		return f.Const(v.Type.Scalar(), v.Int)
	}
	return nil
}

// uniform computes once what every lane would compute alike.
//
//	add (splat a), (splat b)   =>   splat (add a, b)
func (s *simplifier) uniform(v *ir.Value) *ir.Value {
	if !v.Type.Varying() || v.Op == ir.Splat || !analysis.IsLanewise(v) {
		return nil
	}
	args := slices.Clone(v.Args)
	if v.Op.Has(ir.Masked) {
		if !s.nonEmpty(v.Mask()) || v.Op == ir.Gather && s.Opt.DisableUniformMemoryOptimizations {
			return nil
		}
		args[len(args)-1] = s.f.True(0)
	}
	for i, a := range args {
		if args[i] = scalarOf(s.f, a); args[i] == nil {
			return nil
		}
	}
	if v.Op == ir.Gather {
		return s.emit(ir.Splat, v.Type, s.emit(ir.Load, v.Type.Scalar(), args...))
	}
	return s.emit(ir.Splat, v.Type, s.like(v, v.Type.Scalar(), args...))
}

// index keeps the uniform parts of an address uniform.
func (s *simplifier) index(v *ir.Value) *ir.Value {
	p, i := v.Args[0], v.Args[1]
	switch {
	case (i.Is(0) || v.Int == 0) && p.Type == v.Type:
		return p
	case p.Op == ir.Splat:
		return s.like(v, v.Type, p.Args[0], i)
	case i.Op == ir.SExt && i.Args[0].Type.Elem == ir.I32 && s.Opt.Force32BitAddressing != opt.Addressing64:
		return s.like(v, v.Type, p, i.Args[0])
	case i.Op == ir.Splat:
		return s.like(v, v.Type, p, i.Args[0])
	}
	return nil
}

// access removes what has no lane on, and reads constants.
func (s *simplifier) access(v *ir.Value) *ir.Value {
	if v.Mask().Is(0) || v.Op == ir.Store && v.Args[1].Op == ir.Undef {
		return s.f.Undef(v.Accessed())
	}
	if v.Op != ir.Load || v.Type.Elem == ir.Ptr || !analysis.IsConstant(analysis.Object(v.Args[0])) {
		return nil
	}
	a := s.ranges.AddressOf(v.Args[0])
	g, size := a.Base.Aux.(*ir.Global), v.Type.Elem.Size()
	if len(a.Terms) > 0 || g.External || len(g.Pointers) > 0 || a.Offset < 0 || a.Offset+v.Type.Size() > g.Size {
		return nil
	}
	return s.f.ConstLanes(v.Type, func(k int) int64 { return g.BitsAt(a.Offset+int64(k)*size, v.Type.Elem) })
}

func (s *simplifier) acrossLanes(v *ir.Value) *ir.Value {
	if v.Op >= ir.Call {
		return nil
	}
	x := v.Args[0]
	lanes := x.Type.Lanes
	switch v.Op {
	case ir.Any:
		if s.nonEmpty(x) {
			return s.f.True(0)
		} else if _, c := s.splitUniform(x); c != nil {
			return c
		}
	case ir.All, ir.Extract, ir.ReduceMin, ir.ReduceMax, ir.ReduceUMin, ir.ReduceUMax, ir.ReduceAnd, ir.ReduceOr:
		if v.Op == ir.Extract && v.Args[1].Op == ir.Const && x.Op == ir.Add && x.Args[0].Op == ir.Splat && x.Args[1].Op == ir.Const {
			return s.like(x, v.Type, x.Args[0].Args[0], s.op(ir.Extract, x.Args[1], v.Args[1]))
		}
		if v.Op == ir.Extract && (x.Op == ir.ZExt || x.Op == ir.SExt) && x.Args[0].Op == ir.Load {
			return s.like(x, v.Type, s.op(ir.Extract, x.Args[0], v.Args[1])) // which LLVM makes a scalar load
		}
		return scalarOf(s.f, x)
	case ir.Permute:
		if k := scalarOf(s.f, v.Args[1]); k != nil {
			return s.emit(ir.Splat, v.Type, s.op(ir.Extract, x, k))
		} else if k := v.Args[1]; k.Op == ir.Const {
			return s.settle(s.b.Shuffle(x, x, v.Type.Lanes, func(i int) int { return int(uint32(k.Lane(i)) % uint32(lanes)) }))
		}
	case ir.Shuffle:
		if slices.Equal(v.Aux.(ir.Lanes), countUp(lanes)) {
			return x
		}
	}
	return nil
}

func countUp(n int) ir.Lanes {
	lanes := make(ir.Lanes, n)
	for k := range lanes {
		lanes[k] = int64(k)
	}
	return lanes
}

// devirtualize calls a known function directly.
func (s *simplifier) devirtualize(v *ir.Value) {
	callee, ok := v.Args[0].Aux.(*ir.Func)
	sig := v.Aux.(*ir.Signature)
	if ok && v.Args[0].Op == ir.Addr && !sig.Variadic && sig.Equal(callee.Sig) {
		v.Op, v.Aux, v.Args = ir.Call, callee, v.Args[1:]
	}
}
