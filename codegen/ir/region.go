package ir

// A Region is a list of operations that run in order. The last is a terminator.
type Region struct {
	Func   *Func
	Owner  *Value // nil for the body of a function
	Params []*Value
	Values []*Value

	pending *Value // the terminator, while a Rewrite has yet to reach it
}

// Ended reports whether a terminator has been appended.
func (r *Region) Ended() bool {
	return len(r.Values) > 0 && r.Values[len(r.Values)-1].Op.Has(Terminator)
}

// Last returns the terminator, or nil while a new region has none.
func (r *Region) Last() *Value {
	if r.Ended() {
		return r.Values[len(r.Values)-1]
	}
	return r.pending
}

// Outer returns the region that holds r's owner, or nil.
func (r *Region) Outer() *Region {
	if r.Owner == nil {
		return nil
	}
	return r.Owner.region
}

// Append adds an operation, which may come from another region, to the end.
func (r *Region) Append(v *Value) {
	v.region = r
	r.Values = append(r.Values, v)
}

// AddParam gives r one more parameter.
func (r *Region) AddParam(t Type) *Value {
	p := r.Func.newValue(Param, t)
	p.Int, p.region = int64(len(r.Params)), r
	r.Params = append(r.Params, p)
	return p
}

// AddResult gives v, which must be in a region, one more result.
func (v *Value) AddResult(t Type) *Value {
	r := v.region.Func.newValue(Result, t)
	r.Int, r.Aux, r.Pos = int64(len(v.Results)), v, v.Pos
	v.Results = append(v.Results, r)
	return r
}

// AddRegion gives v, which must be in a region, one more region of its own.
func (v *Value) AddRegion(params ...Type) *Region {
	r := &Region{Func: v.region.Func, Owner: v}
	for _, t := range params {
		r.AddParam(t)
	}
	v.Regions = append(v.Regions, r)
	return r
}

// Walk calls visit for each operation in r, a holder before its contents.
func (r *Region) Walk(visit func(*Value)) {
	for _, v := range r.Values {
		v.Walk(visit)
	}
}

// Walk calls visit for v and each operation in its regions.
func (v *Value) Walk(visit func(*Value)) {
	if v.Op == Copy {
		return
	}
	v.ResolveArgs()
	visit(v)
	for _, r := range v.Regions {
		r.Walk(visit)
	}
}

// Rewrite rebuilds r, but not the regions within it. For each operation it calls
// visit, which may emit code, and keeps the operation by passing it to Builder.Keep.
// Whatever follows a terminator is dropped.
func (r *Region) Rewrite(visit func(*Builder, *Value)) {
	old := r.Values
	r.pending, r.Values = r.Last(), make([]*Value, 0, len(old))
	b := &Builder{Region: r}
	for _, v := range old {
		if r.Ended() {
			break
		}
		if v.Op != Copy {
			v.ResolveArgs()
			b.Pos = v.Pos
			visit(b, v)
		}
	}
	r.pending = nil
}

// RewriteAll is Rewrite for r and every region within it, a holder after its contents.
func (r *Region) RewriteAll(visit func(*Builder, *Value)) {
	r.Rewrite(func(b *Builder, v *Value) {
		for _, inner := range v.Regions {
			inner.RewriteAll(visit)
		}
		visit(b, v)
	})
}

// Size returns the number of operations in r, at any depth.
func (r *Region) Size() int {
	n := 0
	r.Walk(func(*Value) { n++ })
	return n
}

// Retyped returns a new parameter or result, of type t, to take the place of v in its list.
func (v *Value) Retyped(t Type) *Value {
	w := v.Region().Func.newValue(v.Op, t)
	w.Int, w.Aux, w.Pos, w.region = v.Int, v.Aux, v.Pos, v.region
	return w
}
