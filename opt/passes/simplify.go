package passes

import (
	"fmt"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// simplify folds constants, applies the algebra of numbers, masks and regions, shares
// equal values, and removes dead code. It follows every pass that changes anything, so
// that none of them need emit tidy code.
//
//	a = and true, c; b = and true, c; x = select b, y, y   =>   a, b = c; x = y
func simplify(c *context, f *ir.Func) {
	const maxRounds = 8
	for range maxRounds {
		s := simplifier{
			context: c, f: f, shared: map[valueKey]*ir.Value{}, known: map[*ir.Value]*ir.Value{},
			occupied: map[*ir.Value]bool{}, breaks: map[*ir.Value]int{}, ranges: analysis.Ranges{},
		}
		if params := f.Body.Params; f.Sig.Masked {
			s.occupied[params[len(params)-1]] = true
		}
		s.region(f.Body)
		removeDeadCode(f)
		if !s.again {
			break
		}
	}
}

type simplifier struct {
	*context
	f      *ir.Func
	b      *ir.Builder
	ranges analysis.Ranges

	// What holds at the current point, and how to forget it on leaving a region.
	shared   map[valueKey]*ir.Value
	known    map[*ir.Value]*ir.Value // values that here equal simpler ones
	occupied map[*ir.Value]bool      // masks that have a lane on
	undo     []func()
	keys     []valueKey

	epoch  int               // goes up whenever memory may have changed
	breaks map[*ir.Value]int // to each block and loop, so far
	again  bool              // code already visited could be simpler now
}

// A valueKey is the same for operations that compute the same.
type valueKey struct {
	op    ir.Op
	flags ir.Flags
	t     ir.Type
	args  [3]*ir.Value
	n     int64
	picks string
}

// region simplifies r, after facts has said what is known in it.
func (s *simplifier) region(r *ir.Region, facts ...func()) {
	outer, undo, keys := s.b, len(s.undo), len(s.keys)
	for _, establish := range facts {
		establish()
	}
	r.Rewrite(func(b *ir.Builder, v *ir.Value) {
		s.b = b
		s.visit(v)
	})
	for _, forget := range s.undo[undo:] {
		forget()
	}
	for _, key := range s.keys[keys:] {
		delete(s.shared, key)
	}
	s.b, s.undo, s.keys = outer, s.undo[:undo], s.keys[:keys]
}

// equate records that v equals w in the current region.
func (s *simplifier) equate(v, w *ir.Value) {
	if s.known[v] == nil && v.Region() != nil && v != w {
		s.known[v] = w
		s.undo = append(s.undo, func() { delete(s.known, v) })
	}
}

// occupy records that m has a lane on in the current region, as then have its supersets.
func (s *simplifier) occupy(m *ir.Value) {
	if !s.occupied[m] {
		s.occupied[m] = true
		s.undo = append(s.undo, func() { delete(s.occupied, m) })
		if m.Op == ir.And {
			s.occupy(m.Args[0].Resolve())
			s.occupy(m.Args[1].Resolve())
		}
	}
}

// nonEmpty reports whether m is known to have a lane on.
func (s *simplifier) nonEmpty(m *ir.Value) bool { return s.occupied[m] || m.Op == ir.Const && !m.Is(0) }

// substitute gives v the simplest known form of each argument.
func (s *simplifier) substitute(v *ir.Value) {
	v.ResolveArgs()
	if len(s.known) > 0 {
		for i, a := range v.Args {
			if w := s.known[a]; w != nil {
				v.Args[i] = w.Resolve()
			}
		}
	}
}

// visit appends the simplest form of v, and returns its value.
func (s *simplifier) visit(v *ir.Value) *ir.Value {
	s.substitute(v)
	if v.Op.Has(ir.Holder | ir.Terminator) {
		s.control(v)
		return v
	}
	s.b.Pos = v.Pos
	w := fold(s.f, v)
	if w == nil {
		w = s.rewrite(v)
	}
	if w == nil {
		w = s.share(v)
	}
	if v.Type.Elem != ir.Void {
		v.ReplaceWith(w)
	}
	return w
}

// share returns an earlier value that equals v, or else appends v.
func (s *simplifier) share(v *ir.Value) *ir.Value {
	if v.Op.Has(ir.Writes) || len(v.Results) > 0 {
		if analysis.Traits(v)&ir.Writes != 0 {
			s.epoch++
		}
		s.b.Keep(v)
		return v
	}
	key := valueKey{op: v.Op, flags: v.Flags, t: v.Type, n: v.Int}
	copy(key.args[:], v.Args)
	switch {
	case v.Op.Has(ir.Commutative) && v.Args[0].ID > v.Args[1].ID:
		key.args[0], key.args[1] = key.args[1], key.args[0]
	case v.Op == ir.Shuffle:
		key.picks = fmt.Sprint(v.Aux)
	case v.Op == ir.Load || v.Op == ir.Gather:
		key.args[1], key.n = nil, int64(s.epoch)
	case v.Op.Has(ir.Reads):
		key.n = int64(s.epoch)
	}
	earlier := s.shared[key]
	if earlier != nil && (!v.Op.Has(ir.Reads) || analysis.Subset(v.Mask(), earlier.Mask())) {
		return earlier
	}
	if earlier == nil {
		s.shared[key], s.keys = v, append(s.keys, key)
	}
	s.b.Keep(v)
	return v
}

// settle simplifies the operation that the builder has just appended.
func (s *simplifier) settle(v *ir.Value) *ir.Value {
	r := s.b.Region
	r.Values = r.Values[:len(r.Values)-1]
	return s.visit(v)
}

// op is Builder.Op, simplified.
func (s *simplifier) op(op ir.Op, args ...*ir.Value) *ir.Value { return s.settle(s.b.Op(op, args...)) }

// emit is Builder.Emit, simplified.
func (s *simplifier) emit(op ir.Op, t ir.Type, args ...*ir.Value) *ir.Value {
	return s.settle(s.b.Emit(op, t, args...))
}

// like returns v, simplified, with other arguments and so perhaps another type.
func (s *simplifier) like(v *ir.Value, t ir.Type, args ...*ir.Value) *ir.Value {
	w := s.b.Like(v, args...)
	w.Type = t
	return s.settle(w)
}

// resize is Builder.Resize, simplified.
func (s *simplifier) resize(extend ir.Op, x *ir.Value, e ir.Elem) *ir.Value {
	if x.Type.Elem == e {
		return x
	}
	return s.settle(s.b.Resize(extend, x, e))
}

// rewrite returns a simpler value for v, or nil. For an operation without a value, any
// result but nil means that it has been dealt with.
func (s *simplifier) rewrite(v *ir.Value) *ir.Value {
	if v.Op.Has(ir.Commutative) && v.Args[0].Op == ir.Const {
		v.Args[0], v.Args[1] = v.Args[1], v.Args[0]
	}
	if w := s.uniform(v); w != nil {
		return w
	}
	switch op := v.Op; {
	case op == ir.Select:
		return s.selection(v)
	case op.IsCompare():
		return s.comparison(v)
	case op.IsConversion():
		return s.conversion(v)
	case op == ir.Index:
		return s.index(v)
	case op == ir.CallIndirect:
		s.devirtualize(v)
	case op == ir.IsConstant:
		if v.Args[0].Op == ir.Const {
			return s.f.True(0)
		}
	case op.Has(ir.Masked) && !op.IsDivision():
		return s.access(v)
	case op.Has(ir.CrossLane):
		return s.acrossLanes(v)
	case !op.Has(ir.Lanewise):
	case v.Type.Elem == ir.Bool:
		return s.logic(v)
	case v.Type.Elem.IsInt():
		return s.integer(v)
	case v.Type.Elem.IsFloat():
		return s.float(v)
	}
	return nil
}
