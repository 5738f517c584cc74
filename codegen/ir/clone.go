package ir

import "slices"

// A Cloner copies operations, within a function or into another. It maps each
// value that it has copied to the copy; any other value stands for itself.
type Cloner map[*Value]*Value

// Bind makes each of the values stand for its counterpart.
func (c Cloner) Bind(values, counterparts []*Value) Cloner {
	for i, v := range values {
		c[v] = counterparts[i]
	}
	return c
}

// Lookup returns what v stands for in f.
func (c Cloner) Lookup(f *Func, v *Value) *Value {
	v = v.Resolve()
	if w, ok := c[v]; ok {
		return w
	}
	switch v.Op {
	case Const:
		if v.Aux == nil {
			return f.Const(v.Type, v.Int)
		}
		return f.ConstLanes(v.Type, v.Lane)
	case Undef:
		return f.Undef(v.Type)
	case Addr:
		return f.AddrOf(v.Aux.(Symbol))
	case Slot:
		if v.region.Func != f {
			c[v] = f.Slot(v.Int, v.Aux.(*Variable))
			return c[v]
		}
	}
	return v
}

// LookupAll returns what each of the values stands for in f.
func (c Cloner) LookupAll(f *Func, values []*Value) []*Value {
	mapped := make([]*Value, len(values))
	for i, v := range values {
		mapped[i] = c.Lookup(f, v)
	}
	return mapped
}

// Clone appends a copy of v, with all that it holds.
func (c Cloner) Clone(b *Builder, v *Value) *Value {
	w := b.Like(v, c.LookupAll(b.Func(), v.Args)...)
	c[v] = w
	if v.Op == Break {
		w.Aux = c.Lookup(b.Func(), v.Target())
	}
	for _, r := range v.Results {
		c[r] = w.AddResult(r.Type)
	}
	for _, r := range v.Regions {
		inner := b.In(w.AddRegion(TypesOf(r.Params)...))
		c.Contents(inner, r, inner.Region.Params...)
		c.Clone(inner, r.Last())
	}
	return w
}

// Contents appends a copy of all of r but its terminator, with the given values for
// its parameters, and returns what the terminator's arguments then stand for.
func (c Cloner) Contents(b *Builder, r *Region, params ...*Value) []*Value {
	c.Bind(r.Params, params)
	for _, v := range r.Values[:len(r.Values)-1] {
		if v.Op != Copy {
			c.Clone(b, v)
		}
	}
	return c.LookupAll(b.Func(), r.Last().Args)
}

// Like appends an operation that is v but for its arguments, results and regions.
func (b *Builder) Like(v *Value, args ...*Value) *Value {
	w := b.Emit(v.Op, v.Type, args...)
	w.Flags, w.Int, w.Aux, w.Pos, w.Holds = v.Flags, v.Int, v.Aux, v.Pos, v.Holds
	return w
}

// Splice moves the operations of r to the end of b's region. If r ends in a Yield,
// that is left out and its values returned; another terminator is moved too.
func (b *Builder) Splice(r *Region) (yielded []*Value, yields bool) {
	for _, v := range r.Values {
		if v.Op == Yield {
			return slices.Clone(v.Args), true
		}
		b.Keep(v)
	}
	return nil, false
}
