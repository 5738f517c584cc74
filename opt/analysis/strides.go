package analysis

import "github.com/goispc/goispc/codegen/ir"

// Strides knows which varying values step by a constant from each lane to the next, in
// all lanes and with wrapping arithmetic. A stride of 0 is a uniform value in disguise.
//
// A value carried round a loop is taken to have the stride of its first value until
// another source says otherwise.
type Strides struct {
	flow   Flow
	shapes []shape
}

// A shape is a point of the lattice unknown < strided(n) < irregular.
type shape struct {
	level  uint8
	stride int64
}

const (
	unknown = iota
	strided
	irregular
)

func (a shape) join(b shape) shape {
	switch {
	case a.level == unknown:
		return b
	case b.level == unknown, a == b:
		return a
	}
	return shape{level: irregular}
}

// FindStrides analyses f.
func FindStrides(f *ir.Func) *Strides {
	s := &Strides{FindFlow(f.Body), make([]shape, f.NumValues())}
	for changed := true; changed; {
		changed = false
		s.visit(f.Body, &changed)
	}
	return s
}

// Of returns the stride of v, in bytes for a pointer.
func (s *Strides) Of(v *ir.Value) (stride int64, ok bool) {
	sh := s.shape(v)
	return sh.stride, sh.level == strided
}

func (s *Strides) visit(r *ir.Region, changed *bool) {
	update := func(values ...*ir.Value) {
		for _, v := range values {
			if old := s.shapes[v.ID]; v.Type.Varying() && old.level != irregular {
				s.shapes[v.ID] = old.join(s.compute(v))
				*changed = *changed || s.shapes[v.ID] != old
			}
		}
	}
	update(r.Params...)
	for _, v := range r.Values {
		for _, inner := range v.Regions {
			s.visit(inner, changed)
		}
		update(v)
		update(v.Results...)
	}
}

func (s *Strides) shape(v *ir.Value) shape {
	switch {
	case !v.Type.Varying():
		return shape{level: strided}
	case v.Op == ir.Undef:
		return shape{}
	case v.Op == ir.Const:
		if stride, ok := ConstantStride(v); ok {
			return shape{strided, stride}
		}
	case v.ID < len(s.shapes):
		return s.shapes[v.ID]
	}
	return shape{level: irregular}
}

// ConstantStride returns the difference between neighbouring lanes of a constant, if there is one.
func ConstantStride(c *ir.Value) (stride int64, ok bool) {
	if c.Aux == nil {
		return 0, true
	}
	elem := c.Type.Elem
	stride = elem.Wrap(c.Lane(1) - c.Lane(0))
	for k := 2; k < c.Type.Lanes; k++ {
		if elem.Wrap(c.Lane(k)-c.Lane(k-1)) != stride {
			return 0, false
		}
	}
	return stride, elem.IsInt()
}

func (s *Strides) compute(v *ir.Value) (sh shape) {
	switch {
	case IsMerge(v):
		for _, source := range s.flow.Sources(v) {
			sh = sh.join(s.shape(source.Value()))
		}
		return sh
	case IsForeachIndex(v):
		return shape{strided, 1}
	case v.Op.Has(ir.Leaf) || !passesDemand(v):
		return shape{level: irregular}
	}
	var strides [3]int64
	for i, a := range v.Args {
		if a.Op == ir.Undef {
			continue
		}
		if sh = s.shape(a); sh.level != strided {
			return sh
		}
		strides[i] = sh.stride
	}
	if stride, ok := combine(v, strides); ok {
		return shape{strided, v.Type.Elem.Wrap(stride)}
	}
	return shape{level: irregular}
}

// combine returns the stride of v, given those of its arguments.
func combine(v *ir.Value, s [3]int64) (stride int64, ok bool) {
	if s == [3]int64{} {
		return 0, true
	}
	factor, constant := v.Args[len(v.Args)-1].Constant()
	switch v.Op {
	case ir.Add:
		return s[0] + s[1], true
	case ir.Sub:
		return s[0] - s[1], true
	case ir.Neg:
		return -s[0], true
	case ir.Narrow:
		return s[0], true
	case ir.Mul:
		return s[0] * factor, constant
	case ir.Shl:
		return s[0] << (factor & 63), constant
	case ir.Select:
		return s[1], s[1] == s[2]
	case ir.Index: // extending an index that has wrapped would break its stride
		return s[0] + s[1]*v.Int, s[1] == 0 || v.Args[1].Op == ir.Const && v.Args[1].Lane(0) == 0 && s[1] == 1
	}
	return 0, false
}
