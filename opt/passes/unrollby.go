package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt/analysis"
)

// unrollByCount gives a loop the number of copies that its pragma asks for.
//
//	loop unroll[3] { A; repeat i < n }   =>   while 3 remain { A; A; A }; while i < n { A }
//	loop unroll[3] { A; repeat i < 8 }   =>   A; A; loop { A; A; A; repeat i < 8 }
//	loop unroll[3] { A; repeat m }       =>   loop { A; when m { A }; when m { A }; repeat m }
func unrollByCount(c *context, f *ir.Func) (changed bool) {
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) {
		count := int64(wishOf(v))
		if v.Op != ir.Loop || count <= 1 || v.Body().Last().Op != ir.Repeat {
			b.Keep(v)
			return
		}
		v.ReplaceResults(replaceLoop(b, v, func(b *ir.Builder, u copier) []*ir.Value { return c.unrollBy(b, u, count) }))
		changed = true
	})
	return changed
}

func (c *context) unrollBy(b *ir.Builder, u copier, count int64) []*ir.Value {
	counted, ok := analysis.CountedLoop(u.loop)
	if !ok || !stepsFit(counted, count) {
		c.did(u.loop, "unrolled by a count", "unrolled by %d, with a test after each copy", count)
		return u.repeat(b, u.loop.Args, func(b *ir.Builder, carried []*ir.Value) lap {
			return u.tested(b, u.copy(b, carried), count-1)
		}).Results
	}
	trips, known := counted.Trips()
	if !known || trips < count {
		c.did(u.loop, "unrolled by a count", "unrolled by %d, with a loop for the remainder", count)
		return u.rest(b, u.groups(b, counted, count), ir.UnrollNever)
	}
	c.did(u.loop, "unrolled by a count", "unrolled by %d, with %d iterations peeled off", count, trips%count)
	return u.repeat(b, u.run(b, u.loop.Args, trips%count).next, func(b *ir.Builder, carried []*ir.Value) lap {
		return u.run(b, carried, count)
	}).Results
}

// stepsFit reports whether the counter's type holds so many of its steps.
func stepsFit(counted analysis.Counted, count int64) bool {
	most := analysis.Signed(counted.Param.Type.Elem.Bits()).Hi / count
	return -most <= counted.Step && counted.Step <= most
}

// groups runs count iterations at a time while so many remain, and returns the lap that it has got to.
func (u copier) groups(b *ir.Builder, counted analysis.Counted, count int64) lap {
	f, test := b.Func(), u.loop.Body().Last().Args[0].Resolve().Op
	ordered := func(b *ir.Builder, op ir.Op, counter, bound *ir.Value) *ir.Value {
		if counted.Step < 0 {
			return b.Op(op, bound, counter)
		}
		return b.Op(op, counter, bound)
	}
	// The counter of a group's first iteration must stay short of limit. That has wrapped if it lies past the bound.
	limit := b.OpConst(ir.Sub, counted.Bound, (count-1)*counted.Step)
	enter := b.Op(ir.And, ordered(b, test, limit, counted.Bound), ordered(b, test, counted.First, limit))
	start := lap{again: f.True(0), next: u.loop.Args}
	for _, r := range u.loop.Results {
		start.done = append(start.done, f.Undef(r.Type))
	}
	return u.lapOf(slices.Clone(b.If(enter, func(b *ir.Builder) []*ir.Value {
		return u.repeat(b, start.next, func(b *ir.Builder, carried []*ir.Value) lap {
			l := u.run(b, carried, count)
			return lap{ordered(b, test, l.next[counted.Param.Int], limit), l.next, l.values()}
		}).Results
	}, ir.Yielding(start.values()...)).Results))
}
