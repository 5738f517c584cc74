package bounds

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/analysis"
)

// An access is one pointer of an operation on memory.
type access struct {
	op *ir.Value
	*analysis.Address
	object object
	width  int64 // the bytes at each lane's address, or 0 if an argument decides that

	lowest, highest *access // of a group, whose op is its first
}

// accessesOf lists the accesses of f, and traces each.
func (t *tracer) accessesOf(f *ir.Func) (list []*access) {
	ranges := analysis.Ranges{}
	f.Body.Walk(func(v *ir.Value) {
		if v.Op == ir.Intrinsic && slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return a.Type.Elem == ir.Ptr }) {
			t.Log.Errorf(source.At(v.Pos), "cannot check what an LLVM intrinsic does with a pointer")
		}
		for i := range pointersOf(v) {
			if isTaskBlock(f, analysis.Object(v.Args[i])) || v.Op == ir.Fill && v.Args[0].Op == ir.Slot && v.Args[2].Is(v.Args[0].Int) {
				continue
			}
			t.use = v.Pos
			a := &access{op: v, Address: takeApart(v.Args[i], ranges)}
			a.object = t.object(f, a.Base)
			v.Args[i] = rebuild(t.before(v), a.Address, v.Args[i].Type.Lanes)
			a.measure()
			list = append(list, a)
		}
	})
	return list
}

// pointersOf returns how many of v's first arguments it reads or writes through.
func pointersOf(v *ir.Value) int {
	switch {
	case v.Op == ir.Move:
		return 2
	case ir.Load <= v.Op && v.Op <= ir.AtomicCompareSwap, v.Op == ir.Random:
		return 1
	}
	return 0
}

// measure sets the width, and gives a vector's lanes their own addresses.
func (a *access) measure() {
	switch v := a.op; v.Op {
	case ir.Move, ir.Fill, ir.Random, ir.PackedLoad, ir.PackedStore:
	default:
		t := v.Accessed()
		a.width = t.Elem.Size()
		if !v.Op.Has(ir.Lanewise) {
			for k := range t.Lanes {
				a.Lanes = append(a.Lanes, int64(k)*a.width)
			}
		}
	}
}

// takeApart returns the address p. It looks into the arithmetic of indices unless that would
// make several vectors of one, or a vector of a uniform pointer, as with one lane of a foreach's index.
func takeApart(p *ir.Value, ranges analysis.Ranges) *analysis.Address {
	a := ranges.AddressOf(p)
	varying := varyingTerms(a)
	if len(varying) == 0 || len(varying) == 1 && p.Type.Varying() && (a.Lanes == nil || analysis.IsForeachIndex(varying[0].Value)) {
		return a
	}
	a = &analysis.Address{Base: a.Base}
	for ; p != a.Base; p = p.Args[0] {
		if p.Op == ir.Index {
			a.Terms = append(a.Terms, analysis.Term{Value: p.Args[1], Scale: p.Int})
		}
	}
	slices.Reverse(a.Terms)
	return a
}

func varyingTerms(a *analysis.Address) []analysis.Term {
	return slices.DeleteFunc(slices.Clone(a.Terms), func(t analysis.Term) bool { return !t.Value.Type.Varying() })
}

// rebuild returns a pointer that is the sum which a says, whether or not its indices overflowed.
// The check and the access then agree, and the access stays as regular as it was.
func rebuild(b *ir.Builder, a *analysis.Address, lanes int) *ir.Value {
	p := a.Base
	for _, t := range a.Terms {
		if !t.Value.Type.Varying() {
			p = b.Index(p, t.Value, t.Scale)
		}
	}
	for _, t := range varyingTerms(a) {
		p = b.Index(p, t.Value, t.Scale)
	}
	if a.Lanes != nil {
		p = b.Index(p, laneOffsets(b.Func(), a), 1)
	}
	return b.Spread(b.Offset(p, a.Offset), lanes)
}

func laneOffsets(f *ir.Func, a *analysis.Address) *ir.Value {
	elem := ir.I64
	if (analysis.Range{Lo: slices.Min(a.Lanes), Hi: slices.Max(a.Lanes)}).In(analysis.Signed(32)) {
		elem = ir.I32
	}
	return f.ConstLanes(elem.Vector(len(a.Lanes)), func(k int) int64 { return a.Lanes[k] })
}

// span returns the bytes that all lanes cover, counted from the base and terms.
func (a *access) span() (lo, hi int64) {
	lo, hi = a.Offset, a.Offset+a.width
	if a.Lanes != nil {
		lo, hi = lo+slices.Min(a.Lanes), hi+slices.Max(a.Lanes)
	}
	return lo, hi
}

// group joins accesses that differ by constants, and are sure to happen together, into one that
// covers them all. One check then stands before them, and none keeps the passes from combining them.
func group(accesses []*access) (groups []*access) {
	const reach = 16 // the groups that are searched
	for _, a := range accesses {
		recent := groups[max(0, len(groups)-reach):]
		i := slices.IndexFunc(recent, func(g *access) bool { return g.leadsTo(a) })
		if i < 0 {
			g, address := *a, *a.Address
			g.Address, g.lowest, g.highest = &address, a, a
			groups = append(groups, &g)
			continue
		}
		g := recent[i]
		if a.Offset < g.Offset {
			g.lowest = a
		}
		if a.Offset+a.width > g.highest.Offset+g.highest.width {
			g.highest = a
		}
		g.Offset, g.width = g.lowest.Offset, g.highest.Offset+g.highest.width-g.lowest.Offset
	}
	return groups
}

// leadsTo reports whether the later access b may join a.
func (a *access) leadsTo(b *access) bool {
	r := a.op.Region()
	if !analysis.IsAccess(a.op) || !analysis.IsAccess(b.op) || b.op.Region() != r || a.op.Mask() != b.op.Mask() ||
		!a.Parallel(b.Address) || !slices.Equal(a.Lanes, b.Lanes) || !a.isModest() || !b.isModest() {
		return false
	}
	between := r.Values[slices.Index(r.Values, a.op):slices.Index(r.Values, b.op)]
	return !slices.ContainsFunc(between, func(v *ir.Value) bool { return v.Op.Has(ir.Holder) || v.Op == ir.Call })
}
