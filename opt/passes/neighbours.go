package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// pairNeighbours finds gathers that are neighbours except at an edge, as when a texture is
// sampled with clamped or wrapped coordinates. Where they are, they can share one gather.
//
//	a = gather p[clamp(x)]; b = gather p[clamp(x+1)]
//	=>   a = gather p[clamp(x)]; b = gather p[clamp(x) + 1]; in lanes at the edge, as before
func pairNeighbours(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	var visit func(r *ir.Region)
	visit = func(r *ir.Region) {
		pairs := findNeighbours(r, memory)
		r.Rewrite(func(b *ir.Builder, v *ir.Value) {
			for _, inner := range v.Regions {
				visit(inner)
			}
			if pair, ok := pairs[v]; ok {
				pair.emit(b, func(x *ir.Value) *ir.Value { return ahead(b, x, ir.Cloner{}) })
				c.count("pairs")
				changed = true
			} else {
				b.Keep(v)
			}
		})
	}
	visit(f.Body)
	return changed
}

// neighbours are two gathers whose addresses differ in one index each.
type neighbours struct {
	low, high           *ir.Value
	lowIndex, highIndex *ir.Value
}

// findNeighbours returns each pair in r under the gather of it that comes first.
func findNeighbours(r *ir.Region, memory *analysis.Memory) map[*ir.Value]neighbours {
	const window = 16
	pairs := map[*ir.Value]neighbours{}
	var open []*ir.Value // the gathers since the last effect that have no partner yet
	for _, v := range r.Values {
		if v.Op.Has(ir.Holder) || analysis.Traits(v)&ir.Writes != 0 {
			open = nil
		}
		if v.Op != ir.Gather || v.Type.Elem.Bits() > 32 || v.Type.Elem == ir.Bool {
			continue
		}
		i := slices.IndexFunc(open, func(u *ir.Value) bool {
			pair, ok := neighboursOf(u, v, memory)
			if !ok {
				pair, ok = neighboursOf(v, u, memory)
			}
			if ok = ok && computable(v.Args[0], u); ok {
				pairs[u] = pair
			}
			return ok
		})
		if i >= 0 {
			open = slices.Delete(open, i, i+1)
		} else {
			open = append(open[max(0, len(open)-window):], v)
		}
	}
	return pairs
}

func neighboursOf(low, high *ir.Value, memory *analysis.Memory) (pair neighbours, ok bool) {
	a, b := memory.Address(low), memory.Address(high)
	if low.Type != high.Type || low.Mask() != high.Mask() || a.Base != b.Base || a.Offset != b.Offset || !slices.Equal(a.Lanes, b.Lanes) {
		return pair, false
	}
	only := func(a, b *analysis.Address) []analysis.Term {
		return slices.DeleteFunc(slices.Clone(a.Terms), func(t analysis.Term) bool { return slices.Contains(b.Terms, t) })
	}
	x, y, size := only(a, b), only(b, a), low.Type.Elem.Size()
	if len(x) != 1 || len(y) != 1 || x[0].Scale != size || y[0].Scale != size || !x[0].Value.Type.Varying() {
		return pair, false
	}
	return neighbours{low, high, x[0].Value, y[0].Value}, x[0].Value.Type == y[0].Value.Type && follows(x[0].Value, y[0].Value)
}

// follows reports whether y is x + 1, except where a clamp or a modulus intervenes.
func follows(x, y *ir.Value) bool {
	split := func(v *ir.Value) (*ir.Value, int64) {
		if v.Op == ir.Add && v.Args[1].Op == ir.Const && v.Args[1].Aux == nil {
			return v.Args[0], v.Args[1].Int
		}
		return v, 0
	}
	u, m := split(x)
	if v, n := split(y); u == v {
		return n == m+1
	}
	switch y.Op {
	case ir.Min, ir.Max, ir.UMin, ir.And, ir.Rem, ir.URem, ir.ZExt:
		return follows(x, y.Args[0]) || x.Op == y.Op && slices.Equal(x.Args[1:], y.Args[1:]) && follows(x.Args[0], y.Args[0])
	}
	return false
}

// computable reports whether x can be had just before the operation at, in the same region.
func computable(x, at *ir.Value) bool {
	later := at.Region().Values[slices.Index(at.Region().Values, at):]
	effort := 40
	var pure func(x *ir.Value) bool
	pure = func(x *ir.Value) bool {
		if x.Op == ir.Result {
			x = x.Target()
		}
		if effort--; x.Region() != at.Region() || !slices.Contains(later, x) {
			return true
		}
		return effort > 0 && x.Op.Has(ir.Lanewise) && analysis.Traits(x)&ir.Traps == 0 &&
			!slices.ContainsFunc(x.Args, func(a *ir.Value) bool { return !pure(a) })
	}
	return pure(x)
}

// ahead computes a value that its region has not come to yet.
func ahead(b *ir.Builder, x *ir.Value, copies ir.Cloner) *ir.Value {
	if x = x.Resolve(); x.Op.Has(ir.Leaf) || x.Region() != b.Region || slices.Contains(b.Region.Values, x) {
		return x
	}
	if copies[x] == nil {
		for _, a := range x.Args {
			copies[a.Resolve()] = ahead(b, a, copies)
		}
		copies.Clone(b, x)
	}
	return copies[x]
}

func (n neighbours) emit(b *ir.Builder, early func(*ir.Value) *ir.Value) {
	t, m := n.low.Type, n.low.Mask().Resolve()
	low, high, x := early(n.low.Args[0]), early(n.high.Args[0]), early(n.lowIndex)
	// The second test rules out an index that has wrapped.
	adjacent := b.Op(ir.And, b.OpConst(ir.Eq, b.Op(ir.Sub, early(n.highIndex), x), 1), b.OpConst(ir.Ne, x, analysis.Signed(x.Type.Elem.Bits()).Hi))
	inside, edge := b.Op(ir.And, m, adjacent), b.AndNot(m, adjacent)
	both := []*ir.Value{b.Emit(ir.Gather, t, low, inside), b.Emit(ir.Gather, t, b.Offset(low, t.Elem.Size()), inside)}
	mended := b.When(edge, both, func(b *ir.Builder) (values []*ir.Value) {
		for i, p := range []*ir.Value{low, high} {
			alone := b.Emit(ir.Gather, t, p, edge)
			alone.Flags = ir.Unlikely
			values = append(values, b.Op(ir.Select, edge, alone, both[i]))
		}
		return values
	})
	mended.Flags = ir.Unlikely
	n.low.ReplaceWith(mended.Results[0])
	n.high.ReplaceWith(mended.Results[1])
}
