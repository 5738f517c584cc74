package passes

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// The shape of an outer loop that is unrolled and jammed.
const (
	rowsTogether = 4
	maxRowWork   = 60
)

// jamRows runs several iterations of an outer loop together, if their inner loops load the
// same vectors. Each sum keeps its order.
//
//	for r { foreach c { for k { s += a[r][k] * b[k][c] } } }
//	=>   for r += 4 { foreach c { for k { x = b[k][c]; s0 += a[r][k] * x; s1 += a[r+1][k] * x; ... } } }
func jamRows(c *context, f *ir.Func) (changed bool) {
	memory := c.memory(f)
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		if v.Op != ir.Loop || v.Aux != nil || len(v.Args) != 1 || len(v.Results) > 0 || !c.jamRowsOf(b, v, memory) {
			b.Keep(v)
			return
		}
		c.did(v, "loops", "runs %d iterations together, which share their loads, if its arrays do not overlap", rowsTogether)
		changed = true
	})
	return changed
}

// jamRowsOf emits the groups of rows and then the loop, for the rest, or reports that it has emitted nothing.
func (c *context) jamRowsOf(b *ir.Builder, loop *ir.Value, memory *analysis.Memory) bool {
	counted, ok := analysis.CountedLoop(loop)
	if !ok || counted.Step != 1 || counted.Inclusive || counted.Unsigned || loop.Body().Size() > 2*maxRowWork ||
		c.work(loop.Body(), memory) > maxRowWork || analysis.Escapes(loop) {
		return false
	}
	j := newJam(loop, counted.Param)
	if len(j.flow[loop]) > 0 || !j.possible() || !sharesInnerLoads(j) {
		return false
	}
	test := c.newOverlapTest(memory, counted.Param)
	if why := test.independent(rowsTogether); why != "" || len(test.guards) > 0 {
		c.missed(loop, "", "runs one iteration at a time: one may use memory that another writes")
		return false
	}
	first, bound := counted.First, counted.Bound
	enough := b.Op(ir.And, b.Op(ir.Lt, first, bound), b.Op(ir.ULe, b.Func().Const(first.Type, rowsTogether), b.Op(ir.Sub, bound, first)))
	rest := b.If(enough, func(b *ir.Builder) []*ir.Value {
		return test.choose(b, []ir.Type{first.Type}, func(b *ir.Builder) []*ir.Value {
			groups := rowGroups(b, j, counted)
			c.apart[groups] = test.apart
			return groups.Results
		}, ir.Yielding(first)).Results
	}, ir.Yielding(first)).Results[0]
	loop.Args[0] = rest
	b.If(b.Op(ir.Or, b.Op(ir.Lt, rest, bound), b.Op(ir.Eq, rest, first)), moving(loop), ir.Yielding())
	return true
}

// rowGroups emits the jammed loop, whose result is the counter after it.
func rowGroups(b *ir.Builder, j *jam, counted analysis.Counted) *ir.Value {
	limit := b.OpConst(ir.Sub, counted.Bound, rowsTogether-1)
	loop := b.Loop([]*ir.Value{counted.First}, func(b *ir.Builder, row []*ir.Value) (*ir.Value, []*ir.Value) {
		cs := make(copies, rowsTogether)
		for i := range cs {
			cs[i] = ir.Cloner{counted.Param: advance(b, row[0], int64(i))}
		}
		j.contents(b, j.root.Body(), cs)
		next := advance(b, row[0], rowsTogether)
		return b.Op(ir.Lt, next, limit), []*ir.Value{next}
	})
	loop.Aux = ir.UnrollNever
	return loop
}

// sharesInnerLoads reports whether all copies would load the same vectors in a loop that they share.
func sharesInnerLoads(j *jam) (shares bool) {
	j.root.Body().Walk(func(v *ir.Value) {
		if v.Op != ir.Gather || j.own[v] {
			return
		}
		inner, merged := false, true
		for r := v.Region(); r.Owner != j.root; r = r.Outer() {
			inner, merged = inner || r.Owner.Op == ir.Loop, merged && !j.steered(r.Owner)
		}
		shares = shares || inner && merged
	})
	return shares
}
