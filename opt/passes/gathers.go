package passes

import (
	"cmp"
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/opt/analysis"
)

// shapeGathers makes the gathers and scatters that remain as cheap as they can be. Neighbouring
// fields travel as one wider element, and offsets are 32 bits wherever no index can be too large.
//
//	x = gather f32 p[k]; y = gather f32 p[k+1]   =>   t = gather i64 p[k]; x = shuffle t; y = shuffle t
func shapeGathers(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	var visit func(r *ir.Region)
	visit = func(r *ir.Region) {
		bundles := c.bundle(r, memory, func(v *ir.Value) bool { return v.Op == ir.Gather })
		r.Rewrite(func(b *ir.Builder, v *ir.Value) {
			for _, inner := range v.Regions {
				visit(inner)
			}
			if v.Op != ir.Gather && v.Op != ir.Scatter {
				b.Keep(v)
				return
			}
			changed = true
			c.reportGather(v, memory.Address(v))
			v.Args[0] = c.cheapPointer(b, v.Args[0], memory.Address(v))
			if u := bundles[v]; u != nil && len(u.members) > 1 {
				u.gatherRuns(c, b, memory)
			} else {
				b.Keep(v)
			}
		})
	}
	visit(f.Body)
	return changed
}

// gatherRuns emits the gathers of a bundle, in as few of the widest elements as hold no gap.
func (u *bundle) gatherRuns(c *context, b *ir.Builder, memory *analysis.Memory) {
	offset := func(v *ir.Value) int64 { return memory.Address(v).Offset }
	first, t := u.members[0], u.members[0].Type
	p, m, origin, size := first.Args[0], first.Mask(), offset(first), t.Elem.Size()
	rest := slices.SortedFunc(slices.Values(u.members), func(v, w *ir.Value) int { return cmp.Compare(offset(v), offset(w)) })
	for len(rest) > 0 {
		if n := blockFields; c.transposes(first) && len(rest) >= n && offset(rest[n-1])-offset(rest[0]) == int64(n-1)*size {
			for i, x := range transposedLoads(b, b.Offset(p, offset(rest[0])-origin), m, t) {
				rest[i].ReplaceWith(b.Convert(ir.Bitcast, x, rest[i].Type.Elem))
			}
			c.did(rest[0], "transposed", "shares one load for each lane with its neighbours")
			rest = rest[n:]
			continue
		}
		n := int(ir.I64.Size() / size)
		for n > 1 && (n > len(rest) || offset(rest[n-1])-offset(rest[0]) != int64(n-1)*size || t.Elem == ir.Bool) {
			n /= 2
		}
		whole := t
		if n > 1 {
			whole = t.With(ir.IntOf(n * t.Elem.Bits()))
		}
		fields := b.Emit(ir.Gather, whole, b.Offset(p, offset(rest[0])-origin), m)
		if n > 1 {
			fields = b.Emit(ir.Bitcast, t.Elem.Vector(n*t.Lanes), fields)
			c.did(rest[0], "paired", "shares one gather with its neighbours")
		}
		for i, v := range rest[:n] {
			v.ReplaceWith(b.Convert(ir.Bitcast, b.Shuffle(fields, fields, t.Lanes, func(k int) int { return k*n + i }), v.Type.Elem))
		}
		rest = rest[n:]
	}
}

// cheapPointer returns p, which has the address a, as a uniform base plus a scaled 32-bit index if it can.
func (c *context) cheapPointer(b *ir.Builder, p *ir.Value, a *analysis.Address) *ir.Value {
	var varying []*ir.Value
	for q := p; q.Op == ir.Index; q = q.Args[0].Resolve() {
		if q.Args[1].Type.Varying() {
			varying = append(varying, q)
		}
	}
	if a.Base.Type.Varying() || len(varying) == 0 {
		return p
	}
	size, known := analysis.Extent(a.Base)
	index, scale := varying[0].Args[1].Resolve(), varying[0].Int
	single := len(varying) == 1 && scale > 0 && 8%scale == 0
	moved := func(index *ir.Value, by int64) *ir.Value { // p, with another index
		var rebuild func(q *ir.Value) *ir.Value
		rebuild = func(q *ir.Value) *ir.Value {
			if q == varying[0] {
				return b.Index(b.Offset(q.Args[0].Resolve(), by), index, scale)
			}
			return b.Like(q, rebuild(q.Args[0].Resolve()), q.Args[1].Resolve())
		}
		return rebuild(p)
	}
	switch addressing := c.Opt.Force32BitAddressing; {
	case addressing == opt.Addressing64:
		return moved(b.Convert(ir.SExt, index, ir.I64), 0)
	case single && index.Type.Elem == ir.I32:
		return p
	case addressing == opt.Addressing32, known && size <= math.MaxInt32, smallOffsets(a):
		unit := commonUnit(a, 8)
		return b.Index(a.Base.Resolve(), offsetIn(b, a, unit, p.Type.Lanes), unit)
	case single && index.Op == ir.ZExt && index.Args[0].Type.Elem == ir.I32:
		return moved(b.OpConst(ir.Xor, index.Args[0], math.MinInt32), scale<<31)
	}
	return p
}

// smallOffsets reports whether a is known to be within 2 GB of its base.
func smallOffsets(a *analysis.Address) bool {
	ranges, reach := analysis.Ranges{}, math.Abs(float64(a.Offset))
	for _, t := range a.Terms {
		r := ranges.Of(t.Value)
		reach += math.Abs(float64(t.Scale)) * max(math.Abs(float64(r.Lo)), math.Abs(float64(r.Hi)))
	}
	for _, offset := range a.Lanes {
		reach += math.Abs(float64(offset))
	}
	return reach < math.MaxInt32
}

// commonUnit returns the largest power of two, up to most, that divides all the parts of a.
func commonUnit(a *analysis.Address, most int64) int64 {
	all := a.Offset | most
	for _, t := range a.Terms {
		all |= t.Scale
	}
	for _, offset := range a.Lanes {
		all |= offset
	}
	return all & -all
}

// offsetIn returns the distance of a from its base as a varying i32, in units of so many bytes. It wraps.
func offsetIn(b *ir.Builder, a *analysis.Address, unit int64, lanes int) *ir.Value {
	sums := map[bool]*ir.Value{ // by whether they vary
		false: b.I32(0),
		true: b.Func().ConstLanes(ir.I32.Vector(lanes), func(k int) int64 {
			if a.Lanes == nil {
				return a.Offset / unit
			}
			return (a.Offset + a.Lanes[k]) / unit
		}),
	}
	for _, t := range a.Terms {
		x := b.OpConst(ir.Mul, b.Resize(ir.SExt, t.Value.Resolve(), ir.I32), t.Scale/unit)
		sums[x.Type.Varying()] = b.Op(ir.Add, x, sums[x.Type.Varying()])
	}
	return b.Op(ir.Add, sums[true], b.Spread(sums[false], lanes))
}
