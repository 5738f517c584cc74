package passes

import (
	"cmp"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// promote keeps variables in SSA values, field by field.
//
//	store s, 0, true; when m { store s, x, m }; y = load s
//	=>   y = when m, 0 { yield select m, x, 0 }
//
// A slot qualifies if it is only loaded and stored, at constant offsets, and any two of
// those accesses cover the same bytes or none in common.
func promote(c *context, f *ir.Func) (changed bool) {
	for len(f.Slots) > 0 {
		p := promoter{cells: map[*ir.Value]*cell{}, assigned: map[*ir.Value][]*cell{}}
		slots := p.findCells(f)
		if slots == 0 {
			break
		}
		p.rename(f.Body)
		changed = true
		for range slots {
			c.count("variables")
		}
		if !p.heldPointers {
			break
		}
	}
	return changed
}

// A cell is the bytes of a slot that are accessed together.
type cell struct {
	part    ir.Part
	t       ir.Type
	home    *ir.Region // it holds nothing of interest on entry to this region, or after it
	current *ir.Value
}

type promoter struct {
	cells        map[*ir.Value]*cell   // of each load and store
	assigned     map[*ir.Value][]*cell // in each holder, and wanted outside it or in its next iteration
	heldPointers bool                  // so other slots may qualify now
}

// A slotAccess is a load or a store at a constant offset.
type slotAccess struct {
	*ir.Value
	offset int64
}

// constantOffset returns the pointer from which p lies at a constant offset, which may be p itself.
func constantOffset(p *ir.Value) (base *ir.Value, offset int64) {
	for ; p.Op == ir.Index && !p.Type.Varying() && p.Args[1].Resolve().Op == ir.Const; p = p.Args[0].Resolve() {
		offset += p.Args[1].Resolve().Int * p.Int
	}
	return p, offset
}

// slotOffset returns the slot that p points into at a constant offset, or nil.
func slotOffset(p *ir.Value) (slot *ir.Value, offset int64) {
	if slot, offset = constantOffset(p); slot.Op != ir.Slot {
		return nil, 0
	}
	return slot, offset
}

// findCells divides the slots that qualify, and returns their number.
func (p *promoter) findCells(f *ir.Func) int {
	accesses, pinned := map[*ir.Value][]slotAccess{}, map[*ir.Value]bool{}
	f.Body.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			slot, offset := slotOffset(a)
			switch {
			case slot == nil:
			case i == 0 && (v.Op == ir.Load || v.Op == ir.Store):
				accesses[slot] = append(accesses[slot], slotAccess{v, offset})
			default:
				if inner, _ := slotOffset(v); inner == nil {
					pinned[slot] = true
				}
			}
		}
	})
	promoted := 0
	for _, slot := range f.Slots {
		if list := accesses[slot]; len(list) > 0 && !pinned[slot] && p.divide(slot, list) {
			promoted++
		}
	}
	return promoted
}

// divide makes cells of a slot, if its accesses allow.
func (p *promoter) divide(slot *ir.Value, list []slotAccess) bool {
	slices.SortStableFunc(list, func(a, b slotAccess) int { return cmp.Compare(a.offset, b.offset) })
	for i := 1; i < len(list); i++ {
		s, t := list[i-1].Accessed(), list[i].Accessed()
		same := s == t || s.Size() == t.Size() && s.Elem != ir.Bool && t.Elem != ir.Bool && s.Lanes == t.Lanes
		if gap := list[i].offset - list[i-1].offset; gap < s.Size() && (gap > 0 || !same) {
			return false
		}
	}
	for len(list) > 0 {
		n := 1
		for n < len(list) && list[n].offset == list[0].offset {
			n++
		}
		p.addCell(slot, list[:n])
		list = list[n:]
	}
	return true
}

func (p *promoter) addCell(slot *ir.Value, list []slotAccess) {
	first, f := list[0], slot.Region().Func
	c := &cell{part: ir.Part{Variable: slot.Aux.(*ir.Variable), Offset: first.offset}, t: first.Accessed(), home: f.Body}
	c.current = f.Undef(c.t)
	p.heldPointers = p.heldPointers || c.t.Elem == ir.Ptr
	if first.Op == ir.Store && first.Mask().IsTrue() && encloses(first.Region(), list[len(list)-1].Region()) {
		c.home = first.Region()
	}
	for _, access := range list {
		p.cells[access.Value] = c
		for r := access.Region(); access.Op == ir.Store && r != c.home; r = r.Outer() {
			cells := p.assigned[r.Owner]
			if len(cells) > 0 && cells[len(cells)-1] == c {
				break
			}
			p.assigned[r.Owner] = append(cells, c)
		}
	}
}

// encloses reports whether inner is outer or lies within it.
func encloses(outer, inner *ir.Region) bool {
	for inner != nil && inner != outer {
		inner = inner.Outer()
	}
	return inner != nil
}

func currentValues(cells []*cell) []*ir.Value {
	values := make([]*ir.Value, len(cells))
	for i, c := range cells {
		values[i] = c.current
	}
	return values
}

func (c *cell) set(v *ir.Value) {
	if c.current = v; v.Holds == nil && v.Region() != nil && c.part.Variable.Name != "" {
		v.Holds = &c.part
	}
}

func (p *promoter) rename(r *ir.Region) {
	r.Rewrite(func(b *ir.Builder, v *ir.Value) {
		c := p.cells[v]
		switch {
		case c != nil && v.Op == ir.Load:
			v.ReplaceWith(b.Convert(ir.Bitcast, c.current, v.Type.Elem))
		case c != nil:
			x := b.Convert(ir.Bitcast, v.Args[1], c.t.Elem)
			if !v.Mask().IsTrue() {
				x = b.Op(ir.Select, v.Mask(), x, c.current)
			}
			c.set(x)
		case v.Op.Has(ir.Holder):
			b.Keep(v)
			p.renameWithin(v)
		default:
			p.passOn(v)
			b.Keep(v)
		}
	})
}

// passOn adds the values of cells to a terminator's arguments.
func (p *promoter) passOn(v *ir.Value) {
	switch v.Op {
	case ir.Yield:
		v.Args = append(v.Args, currentValues(p.assigned[v.Region().Owner])...)
	case ir.Break:
		v.Args = append(v.Args, currentValues(p.assigned[v.Target()])...)
	case ir.Repeat:
		values := currentValues(p.assigned[v.Region().Owner])
		v.Args = append(slices.Insert(v.Args, 1+len(v.Region().Params)-len(values), values...), values...)
	}
}

func (p *promoter) renameWithin(op *ir.Value) {
	cells := p.assigned[op]
	before := currentValues(cells)
	if op.Op != ir.If && op.Op != ir.Block {
		op.Args = append(op.Args, before...)
	}
	for _, r := range op.Regions {
		for i, c := range cells {
			if c.current = before[i]; op.Op == ir.Loop || op.Op == ir.Foreach {
				c.set(r.AddParam(c.t))
			}
		}
		p.rename(r)
	}
	for _, c := range cells {
		c.set(op.AddResult(c.t))
	}
}
