package device

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// A nest is a foreach, with the loop over rows around it if there is one.
type nest struct {
	foreach *ir.Value
	rows    *ir.Value // a Loop that counts up by one; nil if there is none
	end     *ir.Value // the bound of rows
}

func nestOf(foreach *ir.Value) nest {
	if loop := enclosingLoop(foreach); loop != nil {
		if end := countedEnd(loop); end != nil {
			return nest{foreach, loop, end}
		}
	}
	return nest{foreach: foreach}
}

func (n nest) outermost() *ir.Value {
	if n.rows != nil {
		return n.rows
	}
	return n.foreach
}

func enclosingLoop(v *ir.Value) *ir.Value {
	for r := v.Region(); r.Owner != nil; r = r.Outer() {
		if r.Owner.Op == ir.Loop || r.Owner.Op == ir.Foreach {
			return r.Owner
		}
	}
	return nil
}

// countedEnd returns the end of a loop that does nothing with its one counter but add 1 and compare, or nil.
//
//	loop start (%i) { ...; %next = add %i, 1; repeat (lt %next, end), %next }
func countedEnd(loop *ir.Value) *ir.Value {
	c, ok := analysis.CountedLoop(loop)
	if !ok || len(loop.Args) != 1 || c.Param.Type != ir.I32.Uniform() || c.Step != 1 || c.Inclusive || c.Unsigned {
		return nil
	}
	end := c.Bound
	loop.Region().Func.Body.Walk(func(v *ir.Value) {
		leaves := v.Inside(loop) && (v.Op == ir.Return || v.Op == ir.Break && !v.Target().Inside(loop))
		if leaves || slices.ContainsFunc(v.Args, func(a *ir.Value) bool { return a.Op == ir.Result && a.Target() == loop }) {
			end = nil
		}
	})
	return end
}

// share emits the part of the nest that one of so many waves does. The waves form a rectangle, as wide as
// a row has gangs if there are enough, which moves over the rows and the gangs.
func (n nest) share(b *ir.Builder, wave, waves *ir.Value) {
	if n.rows == nil {
		shareForeach(b, n.foreach, wave, waves)
		return
	}
	on, lanes := b.Func().True(0), int64(n.foreach.Body().Params[0].Type.Lanes)
	gangs := b.OpConst(ir.Add, b.Op(ir.UDiv, b.OpConst(ir.USubSat, length(b, n.foreach.Args[0], n.foreach.Args[1]), 1), b.I32(lanes), on), 1)
	across := b.Op(ir.UMin, gangs, waves)
	down, row, column := b.Op(ir.UDiv, waves, across, on), b.Op(ir.UDiv, wave, across, on), b.Op(ir.URem, wave, across, on)
	replace(n.foreach, func(b *ir.Builder) { shareForeach(b, n.foreach, column, across) })

	start := n.rows.Args[0]
	rows := b.OpConst(ir.UMax, length(b, start, n.end), 1) // the loop tests at its end
	rows = b.Op(ir.Select, b.Op(ir.ULt, row, down), rows, b.I32(0))
	stride(b, row, rows, down, func(b *ir.Builder, k *ir.Value) {
		ir.Cloner{}.Contents(b, n.rows.Body(), b.Op(ir.Add, start, k))
	})
}

// length returns the number of integers from lo up to hi, which needs no sign.
func length(b *ir.Builder, lo, hi *ir.Value) *ir.Value { return b.Op(ir.Sub, b.Op(ir.Max, hi, lo), lo) }

// shareForeach emits the gangs of a foreach that fall to one of so many waves.
func shareForeach(b *ir.Builder, foreach, wave, waves *ir.Value) {
	t, lo := foreach.Body().Params[0].Type, foreach.Args[0]
	lanes, count := b.Func().Iota(t, 1), length(b, lo, foreach.Args[1])
	width := int64(t.Lanes)
	stride(b, b.OpConst(ir.Mul, wave, width), count, b.OpConst(ir.Mul, waves, width), func(b *ir.Builder, at *ir.Value) {
		index := b.Op(ir.Add, b.Spread(b.Op(ir.Add, lo, at), t.Lanes), lanes)
		index.Flags = ir.NoWrap
		ir.Cloner{}.Contents(b, foreach.Body(), index, b.Op(ir.ULt, lanes, b.Spread(b.Op(ir.Sub, count, at), t.Lanes)))
	})
}
