package analysis

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// Traits returns the traits of v, leaving out effects that it is known not to have.
func Traits(v *ir.Value) ir.Trait {
	traits := v.Op.Traits()
	switch {
	case v.Op == ir.Call && v.Callee().Has(ir.Pure):
		return traits &^ (ir.Traps | ir.Reads | ir.Writes | ir.CrossLane)
	case v.Op.IsDivision():
		if d, ok := v.Args[1].Constant(); ok && d != 0 && d != -1 {
			return traits &^ ir.Traps
		}
	case v.Op == ir.Bitcast && !IsLanewise(v):
		return ir.CrossLane
	}
	return traits
}

// Contents returns the traits of all that is in v, v included.
func Contents(v *ir.Value) (traits ir.Trait) {
	v.Walk(func(w *ir.Value) { traits |= Traits(w) })
	return traits
}

// IsAccess reports whether v is a Load, a Store, a Gather or a Scatter.
func IsAccess(v *ir.Value) bool { return ir.Load <= v.Op && v.Op <= ir.Scatter }

// Memory tells which accesses of a function may touch the same bytes.
type Memory struct {
	Ranges
	// DistinctParams says that the function's pointer parameters point to different objects.
	DistinctParams bool

	escaped   map[*ir.Value]bool // the slots that unknown pointers may reach
	addresses map[*ir.Value]*Address
}

// FindMemory analyses f.
func FindMemory(f *ir.Func) *Memory {
	m := &Memory{Ranges: Ranges{}, escaped: map[*ir.Value]bool{}, addresses: map[*ir.Value]*Address{}}
	if len(f.Slots) == 0 {
		return m
	}
	f.Body.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			if Exposes(v, i) {
				m.escaped[Object(a)] = true
			}
		}
	})
	return m
}

// Forget drops what m knows of addresses, after their arithmetic has changed.
func (m *Memory) Forget() {
	clear(m.Ranges)
	clear(m.addresses)
}

// Exposes reports whether argument number i of v is a pointer that v does more with than index or access.
func Exposes(v *ir.Value, i int) bool {
	accessed := i == 0 && (v.Op.Has(ir.Masked) || v.Op == ir.Index || v.Op == ir.Splat || v.Op == ir.Fill) || v.Op == ir.Move
	return v.Args[i].Type.Elem == ir.Ptr && !accessed
}

// Object returns the pointer from which p is reached by indexing.
func Object(p *ir.Value) *ir.Value {
	for p = p.Resolve(); p.Op == ir.Index || p.Op == ir.Splat; {
		p = p.Args[0].Resolve()
	}
	return p
}

// Extent returns the size of the slot or the global that object is.
func Extent(object *ir.Value) (size int64, ok bool) {
	if g, ok := object.Aux.(*ir.Global); ok && object.Op == ir.Addr {
		return g.Size, g.Size > 0
	}
	return object.Int, object.Op == ir.Slot
}

// IsConstant reports whether nothing ever writes to object.
func IsConstant(object *ir.Value) bool {
	g, ok := object.Aux.(*ir.Global)
	return ok && g.Constant
}

// Private reports whether object is a slot that only this function's own accesses reach.
func (m *Memory) Private(object *ir.Value) bool { return object.Op == ir.Slot && !m.escaped[object] }

// Address returns the address of an access. The lanes of a Load or a Store are among its Lanes.
func (m *Memory) Address(access *ir.Value) *Address {
	a := m.addresses[access]
	if a == nil {
		a = m.AddressOf(access.Args[0])
		if t := access.Accessed(); t.Lanes > 1 && !access.Op.Has(ir.Lanewise) {
			a.addConstant(access.Region().Func.Iota(t.With(ir.I32), 1), t.Elem.Size())
		}
		m.addresses[access] = a
	}
	return a
}

// Span returns the bytes that a Regular access covers, counted from its base and terms.
func (m *Memory) Span(access *ir.Value) (lo, hi int64) {
	a := m.Address(access)
	lo, hi = a.Offset, a.Offset+access.Accessed().Elem.Size()
	if a.Lanes != nil {
		lo, hi = lo+slices.Min(a.Lanes), hi+slices.Max(a.Lanes)
	}
	return lo, hi
}

// InBounds reports whether all lanes of an access, active or not, lie within a known object.
func (m *Memory) InBounds(access *ir.Value) bool {
	a := m.Address(access)
	size, known := Extent(a.Base)
	lo, hi := m.Span(access)
	return known && len(a.Terms) == 0 && lo >= 0 && hi <= size
}

// Distinct reports whether two objects are known to be different.
func (m *Memory) Distinct(a, b *ir.Value) bool {
	parameter := func(v *ir.Value) bool { return v.Op == ir.Param && v.Region().Owner == nil }
	named := func(v *ir.Value) bool { return v.Op == ir.Slot || v.Op == ir.Addr || m.DistinctParams && parameter(v) }
	return a != b && (named(a) && named(b) || m.Private(a) || m.Private(b) ||
		a.Op == ir.Slot && parameter(b) || b.Op == ir.Slot && parameter(a))
}

// Conflict reports whether the order of an access and of any other operation may matter,
// when both are in the same iteration of every loop.
func (m *Memory) Conflict(access, other *ir.Value) bool {
	matters := ir.Writes
	if access.Op.Has(ir.Writes) {
		matters |= ir.Reads
	}
	object := Object(access.Args[0])
	switch {
	case Traits(other)&matters == 0, IsConstant(object), other.Op == ir.Assume, other.Op == ir.Prefetch, other.Op == ir.Opaque:
		return false
	case other.Op == ir.Move:
		return !m.Distinct(object, Object(other.Args[0])) || !m.Distinct(object, Object(other.Args[1]))
	case other.Op == ir.Fill, other.Op.Has(ir.Masked) && !IsAccess(other):
		return !m.Distinct(object, Object(other.Args[0]))
	case !IsAccess(other):
		return !m.Private(object)
	}
	return !IsConstant(Object(other.Args[0])) && !m.Distinct(object, Object(other.Args[0])) && !m.Apart(access, other)
}

// Apart reports whether two accesses with parallel addresses have no byte in common.
func (m *Memory) Apart(x, y *ir.Value) bool {
	a, b := m.Address(x), m.Address(y)
	if !a.Parallel(b) || a.Base.Type.Varying() {
		return false
	}
	xLo, xHi := m.Span(x)
	yLo, yHi := m.Span(y)
	if a.Regular() && (xHi <= yLo || yHi <= xLo) {
		return true
	}
	// Otherwise they may be different fields of the elements of one array.
	var period int64
	for _, offset := range slices.Concat(a.Lanes, b.Lanes) {
		period = gcd(period, offset)
	}
	for _, t := range a.Terms {
		if t.Value.Type.Varying() {
			period = gcd(period, t.Scale)
		}
	}
	if period == 0 {
		return false
	}
	distance := ((b.Offset-a.Offset)%period + period) % period
	return x.Accessed().Elem.Size() <= distance && distance+y.Accessed().Elem.Size() <= period
}

func gcd(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}
