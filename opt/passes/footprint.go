package passes

import (
	"cmp"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// Limits on a footprint, past which no register budget holds it.
const (
	maxFields      = 32
	maxFieldOffset = 1 << 12
)

// A footprint lists, by offset, the fields that a function uses through a pointer parameter.
// It is nil if the function does anything else with the pointer.
type footprint []field

// A field is bytes that are loaded and stored as one value.
type field struct {
	offset  int64
	t       ir.Type
	written bool
}

// findFootprints returns a footprint for each parameter of f, given those of its callees.
func (c *context) findFootprints(f *ir.Func) []footprint {
	all := make([]footprint, len(f.Body.Params))
	for i, p := range f.Sig.Params {
		if p.Type == ir.Ptr.Uniform() && p.Record == nil {
			all[i] = footprint{}
		}
	}
	f.Body.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			base, offset := constantOffset(a)
			if base.Op != ir.Param || base.Region() != f.Body || all[base.Int] == nil {
				continue
			}
			if inner, _ := constantOffset(v); inner != base {
				all[base.Int] = all[base.Int].with(c.footprintOf(v, i), offset)
			}
		}
	})
	return all
}

// footprintOf returns what v does through its argument number i.
func (c *context) footprintOf(v *ir.Value, i int) footprint {
	switch {
	case i == 0 && (v.Op == ir.Load || v.Op == ir.Store):
		return footprint{{t: v.Accessed(), written: v.Op == ir.Store}}
	case v.Op == ir.Call && i < len(c.footprints[v.Callee()]):
		return c.footprints[v.Callee()][i]
	}
	return nil
}

// with adds the fields of more, moved by offset.
func (p footprint) with(more footprint, offset int64) footprint {
	if more == nil {
		return nil
	}
	for _, x := range more {
		x.offset += offset
		i, found := slices.BinarySearchFunc(p, x, func(a, b field) int { return cmp.Compare(a.offset, b.offset) })
		switch {
		case found && p[i].t == x.t:
			p[i].written = p[i].written || x.written
		case len(p) == maxFields, x.offset < p[:i].end(), x.offset > maxFieldOffset, i < len(p) && x.offset+x.t.Size() > p[i].offset:
			return nil
		default:
			p = slices.Insert(p, i, x)
		}
	}
	return p
}

// end returns the offset that follows the last field.
func (p footprint) end() int64 {
	if len(p) == 0 {
		return 0
	}
	return p[len(p)-1].offset + p[len(p)-1].t.Size()
}

func (p footprint) written() footprint {
	return slices.DeleteFunc(slices.Clone(p), func(x field) bool { return !x.written })
}

func (p footprint) types() (types []ir.Type) {
	for _, x := range p {
		types = append(types, x.t)
	}
	return types
}

func (p footprint) load(b *ir.Builder, base *ir.Value) (values []*ir.Value) {
	for _, x := range p {
		values = append(values, b.Load(x.t, b.Offset(base, x.offset)))
	}
	return values
}

// store writes the first of the values to the fields, and returns the others.
func (p footprint) store(b *ir.Builder, base *ir.Value, values []*ir.Value) []*ir.Value {
	for i, x := range p {
		b.Store(b.Offset(base, x.offset), values[i])
	}
	return values[len(p):]
}

// exposedSlots returns the slots of f that a callee may reach other than by a footprint.
func (c *context) exposedSlots(f *ir.Func) map[*ir.Value]bool {
	exposed := map[*ir.Value]bool{}
	f.Body.Walk(func(v *ir.Value) {
		for i, a := range v.Args {
			if slot, _ := slotOffset(a); analysis.Exposes(v, i) && (slot == nil || c.footprintOf(v, i) == nil) {
				exposed[analysis.Object(a)] = true
			}
		}
	})
	return exposed
}
