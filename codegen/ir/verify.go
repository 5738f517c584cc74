package ir

import (
	"fmt"
	"slices"
)

// Verify returns the first broken invariant in m, or nil.
func (m *Module) Verify() error {
	for _, f := range m.Funcs {
		if err := f.Verify(); err != nil {
			return err
		}
	}
	return nil
}

// Verify returns the first broken invariant in f, or nil.
func (f *Func) Verify() error {
	if f.Body == nil {
		return nil
	}
	c := verifier{f: f, visible: make([]*Value, f.values)}
	for _, v := range f.constants {
		c.show(v)
	}
	c.show(f.Slots...)
	if !passes(f.Body.Params, f.Sig.Params) {
		return fmt.Errorf("@%s: the parameters differ from the signature", f.Name)
	}
	c.region(f.Body)
	return c.err
}

type verifier struct {
	f       *Func
	visible []*Value // by ID
	err     error
}

func (c *verifier) require(ok bool, v *Value, problem string) bool {
	if !ok && c.err == nil {
		c.err = fmt.Errorf("@%s: %s: %.400s", c.f.Name, problem, v)
	}
	return ok
}

func (c *verifier) show(values ...*Value) {
	for _, v := range values {
		c.visible[v.ID] = v
	}
}

func (c *verifier) hide(values ...*Value) {
	for _, v := range values {
		c.visible[v.ID] = nil
	}
}

func (c *verifier) region(r *Region) {
	if !r.Ended() && c.err == nil {
		c.err = fmt.Errorf("@%s: a region has no terminator", c.f.Name)
	}
	c.numbered(r.Params, Param)
	c.show(r.Params...)
	for _, v := range r.Values {
		if c.err != nil {
			return
		}
		c.require(v.region == r, v, "listed in a region that is not its own")
		c.require(v.Op.Has(Terminator) == (v == r.Last()) && !v.Op.Has(Leaf), v, "out of place")
		c.operation(v)
		c.numbered(v.Results, Result)
		c.show(v)
		c.show(v.Results...)
	}
	c.hide(r.Params...)
	for _, v := range r.Values {
		c.hide(v)
		c.hide(v.Results...)
	}
}

func (c *verifier) numbered(values []*Value, op Op) {
	for i, v := range values {
		c.require(v.Op == op && v.Int == int64(i), v, "misnumbered")
	}
}

func (c *verifier) operation(v *Value) {
	for _, a := range v.Args {
		c.require(a.ID < len(c.visible) && c.visible[a.ID] == a, v, "an argument is out of scope")
	}
	if n := ops[v.Op].args; !c.require(n == variadic || n == len(v.Args), v, "wrong number of arguments") {
		return
	}
	if v.Op.Has(Holder | Terminator) {
		c.require(wellFormed(v), v, "regions, arguments and results disagree")
	} else {
		c.require(wellTyped(v), v, "wrong types")
	}
	for _, r := range v.Regions {
		c.require(r.Owner == v && r.Func == c.f, v, "holds a region of another")
		c.region(r)
	}
}

func sameTypes(a, b []*Value) bool {
	return slices.EqualFunc(a, b, func(x, y *Value) bool { return x.Type == y.Type })
}

func passes(values []*Value, list []Passed) bool {
	return slices.EqualFunc(values, list, func(v *Value, p Passed) bool { return v.Type == p.Type })
}

// wellFormed checks the operations that hold and end regions.
func wellFormed(v *Value) bool {
	a, owner := v.Args, v.region.Owner
	if v.Op.Has(Holder) && v.Op != If && len(v.Regions) != 1 {
		return false
	}
	switch v.Op {
	case If:
		return len(v.Regions) == 2 && a[0].Type == Bool.Uniform()
	case When:
		return len(a) > 0 && a[0].Type.IsMask() && sameTypes(a[1:], v.Results)
	case Loop:
		return sameTypes(a, v.Body().Params)
	case Foreach:
		p := v.Body().Params
		return len(a) >= 2 && len(p) >= 2 && a[0].Type == I32.Uniform() && a[1].Type == I32.Uniform() &&
			p[1].Type.IsMask() && p[0].Type == p[1].Type.With(I32) && sameTypes(a[2:], p[2:]) && sameTypes(a[2:], v.Results)
	case Yield:
		return owner != nil && owner.Op != Loop && sameTypes(a, owner.Results)
	case Repeat:
		return owner != nil && owner.Op == Loop && len(a) > len(v.region.Params) && a[0].Type.Elem == Bool &&
			sameTypes(v.Next(), v.region.Params) && sameTypes(v.Done(), owner.Results)
	case Break:
		t := v.Target()
		return (t.Op == Block || t.Op == Loop) && v.Inside(t) && sameTypes(a, t.Results)
	case Return:
		return passes(a, v.region.Func.Sig.Results)
	}
	return true
}

// wellTyped checks the operations that compute, access memory or call.
func wellTyped(v *Value) bool {
	t, a := v.Type, v.Args
	switch op := v.Op; {
	case op.Has(Masked) && !op.IsDivision():
		return wellTypedAccess(v)
	case op.IsDivision():
		return t.Elem.IsInt() && allOf(t, a[:2]) && a[2].Type == t.With(Bool)
	case op.IsCompare():
		return allOf(a[0].Type, a) && t == a[0].Type.With(Bool)
	case op.IsConversion():
		return converts(op, a[0].Type, t)
	case op.IsReduction():
		return a[0].Type.Varying() && t == a[0].Type.Scalar()
	case Add <= op && op <= Max:
		return (t.Elem.IsInt() || t.Elem.IsFloat()) && allOf(t, a)
	case UMin <= op && op <= Not:
		return (t.Elem.IsInt() || t.Elem == Bool && op >= And) && allOf(t, a)
	case FDiv <= op && op <= RsqrtEstimate:
		return t.Elem.IsFloat() && allOf(t, a)
	case AtomicAdd <= op && op <= AtomicCompareSwap:
		return a[0].Type == Ptr.Uniform() && !t.Varying() && allOf(t, a[1:])
	}
	return wellTypedSingular(v)
}

// wellTypedSingular checks the operations that belong to no family.
func wellTypedSingular(v *Value) bool {
	t, a := v.Type, v.Args
	switch v.Op {
	case Select:
		return allOf(t, a[1:]) && (a[0].Type == t.With(Bool) || a[0].Type == Bool.Uniform())
	case Splat:
		return t.Varying() && a[0].Type == t.Scalar()
	case Index:
		p, i := a[0].Type, a[1].Type
		return p.Elem == Ptr && i.Elem.IsInt() && t == Ptr.Vector(max(p.Lanes, i.Lanes)) &&
			(p.Lanes == i.Lanes || min(p.Lanes, i.Lanes) == 0)
	case Any, All, Bits:
		return a[0].Type.IsMask() && !t.Varying()
	case Extract:
		return a[0].Type.Varying() && a[1].Type == I32.Uniform() && t == a[0].Type.Scalar()
	case Insert:
		return t.Varying() && a[0].Type == t && a[1].Type == I32.Uniform() && a[2].Type == t.Scalar()
	case Permute:
		return t.Varying() && a[0].Type.Varying() && a[0].Type.Elem == t.Elem && a[1].Type == t.With(I32)
	case Shuffle:
		picks := v.Aux.(Lanes)
		return allOf(a[0].Type, a) && t == a[0].Type.Elem.Vector(len(picks)) && slices.Max(picks) < int64(2*a[0].Type.Lanes)
	case PartialSum:
		return t.Varying() && t.Elem.IsInt() && t.Elem == a[0].Type.Elem && t.Lanes <= a[0].Type.Lanes
	case ScanAdd, ScanAnd, ScanOr:
		return t.Varying() && allOf(t, a)
	case Move, Fill:
		return a[0].Type == Ptr.Uniform() && a[2].Type == I64.Uniform()
	case Call:
		return calls(v.Callee().Sig, a, v.Results)
	case CallIndirect:
		return a[0].Type == Ptr.Uniform() && calls(v.Aux.(*Signature), a[1:], v.Results)
	}
	return true
}

func wellTypedAccess(v *Value) bool {
	t, pointer := v.Accessed(), Ptr.Uniform()
	if v.Op.Has(Lanewise) {
		pointer = t.With(Ptr)
	}
	return v.Args[0].Type == pointer && v.Mask().Type == t.With(Bool) &&
		(t.Varying() || v.Mask().IsTrue() && !v.Op.Has(Lanewise|CrossLane))
}

func converts(op Op, from, to Type) bool {
	f, t := from.Elem, to.Elem
	if op == Bitcast {
		return from.Size() == to.Size() && f != Bool && t != Bool
	}
	if from.Lanes != to.Lanes {
		return false
	}
	switch op {
	case Narrow:
		return f.IsInt() && t.IsInt() && t < f
	case SExt, ZExt:
		return t.IsInt() && f < t
	case FloatToInt, FloatToUInt:
		return f.IsFloat() && t.IsInt()
	case IntToFloat, UIntToFloat:
		return f.IsInt() && t.IsFloat()
	}
	return f.IsFloat() && t.IsFloat() && f != t
}

func calls(s *Signature, args, results []*Value) bool {
	if s.Variadic && len(args) > len(s.Params) {
		args = args[:len(s.Params)]
	}
	return passes(args, s.Params) && passes(results, s.Results)
}

func allOf(t Type, values []*Value) bool {
	return !slices.ContainsFunc(values, func(v *Value) bool { return v.Type != t })
}
