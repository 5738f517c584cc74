package emit

import (
	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// ispc passes an aggregate in the form that it has in memory. So a varying bool in
// one travels as bytes, and the elements of a uniform short vector share a vector.

// forms describes a list of parameters or results, one for each scalar.
type forms []ir.Passed

// joins reports whether scalar i travels in the same vector as the one before it.
func (s forms) joins(i int) bool {
	return i > 0 && s[i].Vector > 0 && s[i].Vector == s[i-1].Vector && s[i].Type == s[i-1].Type && s[i].Lane > s[i-1].Lane
}

// count returns how many values LLVM passes.
func (s forms) count() (n int) {
	for i := range s {
		if !s.joins(i) {
			n++
		}
	}
	return n
}

// types returns LLVM's parameters or results, given those that the scalars would have alone.
func (s forms) types(alone []ll.Type) (stored []ll.Type) {
	for i, t := range alone {
		switch {
		case s.joins(i):
		case s[i].Vector > 0:
			stored = append(stored, ll.Vector(t, s[i].Vector))
		case s[i].Bytes:
			stored = append(stored, ll.With(t, ll.I8))
		default:
			stored = append(stored, t)
		}
	}
	return stored
}

// toStored turns outgoing scalars into values of those types.
func (f *function) toStored(s forms, alone []ll.Value) (stored []ll.Value) {
	for i, x := range alone {
		switch {
		case s.joins(i):
			last := &stored[len(stored)-1]
			*last = f.Insert(*last, ll.Int32(s[i].Lane), x)
		case s[i].Vector > 0:
			stored = append(stored, f.Insert(ll.Zero(ll.Vector(x.Type(), s[i].Vector)), ll.Int32(s[i].Lane), x))
		case s[i].Bytes:
			stored = append(stored, f.Resize(f.NonZero(x), 8, f.Target.MaskBits == 8)) // ispc uses such bytes as a mask
		default:
			stored = append(stored, x)
		}
	}
	return stored
}

// fromStored is the inverse of toStored.
func (f *function) fromStored(s forms, stored []ll.Value) (alone []ll.Value) {
	var x ll.Value
	for i, p := range s {
		if !s.joins(i) {
			x, stored = stored[0], stored[1:]
		}
		switch {
		case p.Vector > 0:
			alone = append(alone, f.Extract(x, ll.Int32(p.Lane)))
		case p.Bytes:
			alone = append(alone, f.Resize(f.NonZero(x), f.Target.MaskBits, true))
		default:
			alone = append(alone, x)
		}
	}
	return alone
}
