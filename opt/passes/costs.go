package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/targets"
)

// costs estimates the work of operations on a target, in simple vector instructions.
type costs struct{ target *targets.Target }

// registers returns how many vector registers a value of type t fills.
func (c costs) registers(t ir.Type) int {
	if !t.Varying() {
		return 0
	}
	bits := t.Elem.Bits()
	if t.Elem == ir.Bool {
		bits = c.target.MaskBits
	}
	if c.target.Arch == targets.AMDGPU {
		return (bits + 31) / 32
	}
	return (bits*t.Lanes + c.target.RegisterBits - 1) / c.target.RegisterBits
}

// cost returns the work of v itself, without what it holds.
func (c costs) cost(v *ir.Value) int {
	t := v.Type
	if v.Op.Has(ir.Masked) && !v.Op.IsDivision() {
		t = v.Accessed()
	} else if v.Op.IsCompare() || v.Op.Has(ir.CrossLane) && len(v.Args) > 0 {
		t = v.Args[0].Type
	}
	parts := max(1, c.registers(t))
	switch op := v.Op; {
	case op == ir.Yield, op == ir.Index, op == ir.Bitcast, op == ir.Not:
		return 0
	case op == ir.Gather, op == ir.Scatter:
		return 2 * t.Lanes
	case op == ir.FDiv, op == ir.Sqrt:
		return 8 * parts
	case op.IsDivision():
		return 16 * parts
	case op >= ir.Call && op <= ir.Intrinsic:
		return 40
	case op.IsReduction(), op >= ir.ScanAdd && op <= ir.ScanOr, op == ir.PackedLoad, op == ir.PackedStore:
		return 6 + parts
	case op == ir.When, op == ir.Repeat:
		return 2
	}
	return parts
}

// total returns the work of one pass through each operation in r, leaving out what seldom runs.
func (c costs) total(r *ir.Region) (sum int) {
	for _, v := range r.Values {
		sum += c.cost(v)
		for i, inner := range v.Regions {
			if i > 0 || v.Flags&ir.Unlikely == 0 {
				sum += c.total(inner)
			}
		}
	}
	return sum
}
