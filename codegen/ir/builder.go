package ir

import "github.com/goispc/goispc/frontend/source"

// A Builder appends operations to a region. It simplifies nothing.
type Builder struct {
	Region *Region
	Pos    source.Pos
}

// Func returns the function being built, which makes the constants.
func (b *Builder) Func() *Func { return b.Region.Func }

// In returns a builder for another region, at the same position in the source.
func (b *Builder) In(r *Region) *Builder { return &Builder{r, b.Pos} }

// Keep appends an existing operation.
func (b *Builder) Keep(v *Value) { b.Region.Append(v) }

// Emit appends a new operation, which takes over args.
func (b *Builder) Emit(op Op, t Type, args ...*Value) *Value {
	v := b.Func().newValue(op, t)
	v.Args, v.Pos = args, b.Pos
	b.Keep(v)
	return v
}

// Do appends an operation that has no value. It copies args.
func (b *Builder) Do(op Op, args ...*Value) *Value {
	return b.Emit(op, Type{}, append([]*Value(nil), args...)...)
}

// Op appends an operation whose type follows from its arguments.
func (b *Builder) Op(op Op, args ...*Value) *Value {
	t := args[0].Type
	switch {
	case op.IsCompare():
		t = t.With(Bool)
	case op == Select:
		t = args[1].Type
	case op == Any, op == All, op == Extract, op.IsReduction():
		t = t.Scalar()
	case op == Bits:
		t = I64.Uniform()
	case op == Permute:
		t.Lanes = args[1].Type.Lanes
	}
	return b.Emit(op, t, args...)
}

// OpConst appends an operation on x and a constant of its type.
func (b *Builder) OpConst(op Op, x *Value, bits int64) *Value {
	return b.Op(op, x, b.Func().Const(x.Type, bits))
}

// AndNot returns x without the lanes, or the bits, of y.
func (b *Builder) AndNot(x, y *Value) *Value { return b.Op(And, x, b.Op(Not, y)) }

// I32 returns a uniform i32 constant.
func (b *Builder) I32(n int64) *Value { return b.Func().Const(I32.Uniform(), n) }

// I64 returns a uniform i64 constant.
func (b *Builder) I64(n int64) *Value { return b.Func().Const(I64.Uniform(), n) }

// Convert appends a conversion of each lane of x to e.
func (b *Builder) Convert(op Op, x *Value, e Elem) *Value {
	if x.Type.Elem == e {
		return x
	}
	return b.Emit(op, x.Type.With(e), x)
}

// Resize converts an integer to e, by extend (SExt or ZExt) or by Narrow.
func (b *Builder) Resize(extend Op, x *Value, e Elem) *Value {
	if e < x.Type.Elem {
		return b.Convert(Narrow, x, e)
	}
	return b.Convert(extend, x, e)
}

// Spread returns x with the given lanes, if it is uniform and they are not 0.
func (b *Builder) Spread(x *Value, lanes int) *Value {
	if lanes == 0 || x.Type.Varying() {
		return x
	}
	return b.Emit(Splat, x.Type.Elem.Vector(lanes), x)
}

// Index returns p + scale*i.
func (b *Builder) Index(p, i *Value, scale int64) *Value {
	v := b.Emit(Index, Ptr.Vector(max(p.Type.Lanes, i.Type.Lanes)), p, i)
	v.Int = scale
	return v
}

// Offset returns p moved by a number of bytes.
func (b *Builder) Offset(p *Value, bytes int64) *Value {
	if bytes == 0 {
		return p
	}
	return b.Index(p, b.I64(bytes), 1)
}

// Load reads all the lanes of a t at p.
func (b *Builder) Load(t Type, p *Value) *Value { return b.Emit(Load, t, p, b.Func().True(t.Lanes)) }

// Store writes all the lanes of x at p.
func (b *Builder) Store(p, x *Value) *Value { return b.Do(Store, p, x, b.Func().True(x.Type.Lanes)) }

// Shuffle returns the vector whose lane k is lane pick(k) of x followed by y.
func (b *Builder) Shuffle(x, y *Value, lanes int, pick func(k int) int) *Value {
	picks := make(Lanes, lanes)
	for k := range picks {
		picks[k] = int64(pick(k))
	}
	v := b.Emit(Shuffle, x.Type.Elem.Vector(lanes), x, y)
	v.Aux = picks
	return v
}

// Call appends a call, and returns its results.
func (b *Builder) Call(callee *Func, args ...*Value) []*Value {
	return b.Multi(Call, callee, callee.Sig.ResultTypes(), args...).Results
}

// Multi appends an operation that gives Results of the given types.
func (b *Builder) Multi(op Op, aux Aux, results []Type, args ...*Value) *Value {
	v := b.Do(op, args...)
	v.Aux = aux
	for _, t := range results {
		v.AddResult(t)
	}
	return v
}

// An Arm fills a region and returns what it yields. It may end the region otherwise.
type Arm func(*Builder) []*Value

// Yielding returns the arm that does nothing but yield the values.
func Yielding(values ...*Value) Arm { return func(*Builder) []*Value { return values } }

// fill gives op a region that arm fills. The first arm to yield gives op its results.
func (b *Builder) fill(op *Value, arm Arm) {
	inner := b.In(op.AddRegion())
	values := arm(inner)
	if inner.Region.Ended() {
		return
	}
	inner.Do(Yield, values...)
	for _, v := range values[len(op.Results):] {
		op.AddResult(v.Type)
	}
}

// If appends a choice on the uniform c.
func (b *Builder) If(c *Value, then, otherwise Arm) *Value {
	op := b.Do(If, c)
	b.fill(op, then)
	b.fill(op, otherwise)
	return op
}

// When appends a region that runs if any lane of m is on.
func (b *Builder) When(m *Value, defaults []*Value, body Arm) *Value {
	op := b.Multi(When, nil, TypesOf(defaults), append([]*Value{m}, defaults...)...)
	b.fill(op, body)
	return op
}

// Block appends a region that a Break can leave. Within body, it is the builder's Region.Owner.
func (b *Builder) Block(results []Type, body Arm) *Value {
	op := b.Multi(Block, nil, results)
	b.fill(op, body)
	return op
}

// Break leaves the enclosing target.
func (b *Builder) Break(target *Value, values ...*Value) { b.Do(Break, values...).Aux = target }

// Count appends a loop that runs body for lo, lo+step and so on, while that is below hi.
// The last step must not overflow.
func (b *Builder) Count(lo, hi *Value, step int64, body func(b *Builder, i *Value)) (loop *Value) {
	b.If(b.Op(Lt, lo, hi), func(b *Builder) []*Value {
		loop = b.Loop([]*Value{lo}, func(b *Builder, i []*Value) (*Value, []*Value) {
			body(b, i[0])
			next := b.OpConst(Add, i[0], step)
			next.Flags = NoWrap
			return b.Op(Lt, next, hi), []*Value{next}
		})
		return nil
	}, Yielding())
	return loop
}

// Loop appends a loop. Its body receives the carried values, and returns whether to go
// round again and their next values, which are also the loop's results.
func (b *Builder) Loop(inits []*Value, body func(b *Builder, params []*Value) (again *Value, next []*Value)) *Value {
	op := b.Multi(Loop, nil, TypesOf(inits), inits...)
	inner := b.In(op.AddRegion(TypesOf(inits)...))
	again, next := body(inner, inner.Region.Params)
	if !inner.Region.Ended() {
		inner.Do(Repeat, append(append([]*Value{again}, next...), next...)...)
	}
	return op
}
