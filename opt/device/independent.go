package device

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/opt/analysis"
)

// whyDependent says why the iterations of the nest cannot run in any order and at once, or returns "".
// It takes different parameters for different buffers, which is for the host to check.
func (n nest) whyDependent(f *ir.Func) (at source.Pos, reason string) {
	switch {
	case len(n.foreach.Results) > 0:
		return n.foreach.Pos, "this foreach carries a variable from one gang to the next"
	case enclosingLoop(n.outermost()) != nil:
		return n.foreach.Pos, "this foreach is in a loop that does not simply count rows"
	case n.rows != nil && (n.foreach.Args[0].Inside(n.rows) || n.foreach.Args[1].Inside(n.rows)):
		return n.foreach.Pos, "the range of this foreach changes from row to row"
	}
	var accesses []*ir.Value
	written := map[*ir.Value]bool{}
	f.Body.Walk(func(v *ir.Value) {
		if reason != "" || !v.Op.Has(ir.Reads|ir.Writes) || harmless(v) {
			return
		}
		if at, reason = v.Pos, n.whyNotAccess(v); reason == "" && analysis.Object(v.Args[0]).Op != ir.Slot {
			accesses = append(accesses, v)
			written[analysis.Object(v.Args[0])] = written[analysis.Object(v.Args[0])] || v.Op.Has(ir.Writes)
		}
	})
	cells, within := map[*ir.Value]*cell{}, masksWithin(n.foreach)
	for _, v := range accesses {
		base := analysis.Object(v.Args[0])
		if reason != "" || !written[base] {
			continue
		}
		if cells[base] == nil {
			cells[base] = &cell{}
		}
		// Under "unmasked", the lanes past the end of a row reach into the next.
		if !v.Inside(n.foreach) || n.rows != nil && !within[v.Mask().Resolve()] || !cells[base].include(n, v) {
			at, reason = v.Pos, "this access may touch what another iteration writes"
		}
	}
	return at, reason
}

// harmless reports whether v, whatever its traits, has no effect that another wave could see.
func harmless(v *ir.Value) bool {
	switch v.Op {
	case ir.Call:
		return v.Callee().Has(ir.Pure)
	case ir.Intrinsic:
		return v.Aux == ir.Name("llvm.trap")
	}
	return v.Op == ir.Assume || v.Op == ir.Prefetch || v.Op == ir.Opaque
}

// whyNotAccess says what is wrong with an operation on memory, whichever element it touches.
func (n nest) whyNotAccess(v *ir.Value) string {
	if !v.Op.Has(ir.Masked) && !initializesLocal(v) {
		return "this operation has effects that must keep their order"
	}
	switch base := analysis.Object(v.Args[0]); {
	case base.Op == ir.Slot: // each wave has its own
		brief := base.Aux.(*ir.Variable).Brief && v.Inside(n.foreach)
		if v.Op.Has(ir.Writes) && v.Inside(n.outermost()) && !brief {
			return "this local variable may carry values from one gang to the next"
		}
	case base.Op != ir.Addr && (base.Op != ir.Param || base.Region().Owner != nil):
		return "this pointer may lead anywhere"
	case v.Op.Has(ir.Writes) && !v.Inside(n.foreach):
		return "this store is outside the foreach"
	}
	return ""
}

// initializesLocal reports whether v fills a slot, or copies to it from a constant or another slot.
func initializesLocal(v *ir.Value) bool {
	if v.Op != ir.Fill && v.Op != ir.Move {
		return false
	}
	from := analysis.Object(v.Args[1])
	return analysis.Object(v.Args[0]).Op == ir.Slot && (v.Op == ir.Fill || from.Op == ir.Slot || analysis.IsConstant(from))
}

// A cell is the range of a buffer that one iteration touches: low to high bytes from an address that
// moves with the indices.
type cell struct {
	address   polynomial
	low, high int64
}

// include adds an access, and reports whether the cells of different iterations still lie apart.
func (c *cell) include(n nest, v *ir.Value) bool {
	if !v.Op.Has(ir.Lanewise) {
		return false
	}
	address := expand(v.Args[0])
	offset := address[monomial{}]
	delete(address, monomial{})
	if c.address == nil {
		c.address, c.low, c.high = address, offset, offset
	}
	c.low, c.high = min(c.low, offset), max(c.high, offset+v.Accessed().Elem.Size())
	return address.equal(c.address) && c.apart(n)
}

// apart reports whether the address is fixed + step*index + pitch*row, where a step clears a cell and a pitch a row.
func (c *cell) apart(n nest) bool {
	perIndex, rest := c.address.divide(n.foreach.Body().Params[0])
	step, ok := perIndex.constant()
	if !ok || max(step, -step) < c.high-c.low {
		return false
	}
	if n.rows == nil {
		return rest.fixedIn(n.foreach)
	}
	pitch, rest := rest.divide(n.rows.Body().Params[0])
	width := expand(n.foreach.Args[1]).plus(expand(n.foreach.Args[0]), -1)
	slack, ok := pitch.plus(width, -max(step, -step)).constant()
	return ok && slack >= 0 && rest.fixedIn(n.rows)
}
