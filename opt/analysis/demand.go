package analysis

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// Demand knows, for each varying value, a mask outside which nothing looks at it.
//
// Stores and other masked operations look at their own lanes; cross-lane operations,
// calls and returns look at all; lanewise operations pass their demand on to their
// arguments. Loops start from no demand and widen it until nothing changes.
type Demand struct {
	tree   *MaskTree
	flow   Flow
	lanes  []*ir.Value // by ID: a node of the tree
	wanted []bool
	stale  []bool // by ID: its demand has grown since it was passed on
}

// FindDemand analyses f.
func FindDemand(f *ir.Func) *Demand {
	d := &Demand{
		tree: NewMaskTree(), flow: FindFlow(f.Body),
		lanes: make([]*ir.Value, f.NumValues()), wanted: make([]bool, f.NumValues()), stale: make([]bool, f.NumValues()),
	}
	f.Body.Walk(d.seed)
	// Going backwards, a value has heard from all its users but those of a later iteration.
	order := appendDefined(nil, f.Body)
	for again := true; again; {
		again = false
		for _, v := range slices.Backward(order) {
			if d.stale[v.ID] {
				d.stale[v.ID], again = false, true
				d.propagate(v, d.lanes[v.ID])
			}
		}
	}
	return d
}

// appendDefined appends the values that r defines, at any depth, in the order of their definitions.
func appendDefined(order []*ir.Value, r *ir.Region) []*ir.Value {
	order = append(order, r.Params...)
	for _, v := range r.Values {
		for _, inner := range v.Regions {
			order = appendDefined(order, inner)
		}
		order = append(append(order, v), v.Results...)
	}
	return order
}

// Within reports whether nothing looks at v outside the lanes of m.
func (d *Demand) Within(v, m *ir.Value) bool {
	return v.ID < len(d.lanes) && d.wanted[v.ID] && d.tree.Within(d.lanes[v.ID], d.tree.Normal(m))
}

func (d *Demand) want(v, lanes *ir.Value) {
	if !v.Type.Varying() || v.Region() == nil {
		return
	}
	if d.wanted[v.ID] {
		if lanes = d.tree.Join(lanes, d.lanes[v.ID]); lanes == d.lanes[v.ID] {
			return
		}
	}
	d.wanted[v.ID], d.stale[v.ID], d.lanes[v.ID] = true, true, lanes
}

// IsLanewise reports whether v works lane by lane. A pure library function that is too
// large to inline does, within its mask.
func IsLanewise(v *ir.Value) bool {
	if v.Op == ir.Bitcast {
		return v.Type.Lanes == v.Args[0].Type.Lanes
	}
	return v.Op.Has(ir.Lanewise) || v.Op == ir.Call && v.Callee().Has(ir.Pure) && v.Callee().Sig.Masked
}

// passesDemand reports whether v looks at its arguments only where it is looked at itself.
func passesDemand(v *ir.Value) bool { return IsLanewise(v) && !v.Op.Has(ir.Traps) }

// seed records what v looks at for its own sake.
func (d *Demand) seed(v *ir.Value) {
	if passesDemand(v) {
		return
	}
	var lanes *ir.Value
	if v.Op.Has(ir.Masked) || IsLanewise(v) && v.Op == ir.Call {
		lanes = d.tree.Normal(v.Mask())
		d.want(v.Mask(), nil)
	}
	for i, a := range v.Args {
		if len(Use{v, i}.Sinks()) == 0 {
			d.want(a, lanes)
		}
	}
}

func (d *Demand) propagate(v, lanes *ir.Value) {
	switch {
	case IsMerge(v):
		for _, source := range d.flow.Sources(v) {
			if when := source.User; when.Op != ir.When || !d.tree.Within(lanes, d.tree.Normal(when.Args[0])) {
				d.want(source.Value(), d.across(source, v, lanes))
			}
		}
	case v.Op == ir.Select && v.Args[0].Type.Varying(), v.Op == ir.And && v.Type.IsMask():
		m := d.tree.Normal(v.Args[0])
		d.want(v.Args[0], lanes)
		if v.Op == ir.And && !d.tree.Within(m, lanes) { // a mere condition, which says less than an execution mask
			m = lanes
		}
		d.want(v.Args[1], d.tree.Meet(lanes, m))
		if v.Op == ir.Select && !d.tree.Within(lanes, m) {
			d.want(v.Args[2], lanes)
		}
	case !v.Op.Has(ir.Leaf) && passesDemand(v):
		for _, a := range v.Args {
			d.want(a, lanes)
		}
	}
}

// across restates the demand on a carried value for one of its sources, where the masks
// of the loop's body mean those of another iteration, or nothing yet.
func (d *Demand) across(source Use, merge, lanes *ir.Value) *ir.Value {
	if merge.Op != ir.Param {
		return lanes
	}
	loop := merge.Region().Owner
	for lanes != nil && lanes.Inside(loop) {
		if first, next, ok := Carried(lanes); ok && lanes.Region() == merge.Region() {
			if source.User == loop {
				return d.tree.Normal(first)
			}
			return d.tree.Normal(next)
		}
		lanes = d.tree.Parent(lanes)
	}
	return lanes
}
