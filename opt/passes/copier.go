package passes

import (
	"slices"

	"github.com/goispc/goispc/codegen/ir"
)

// A copier emits iterations of a Loop that repeats.
type copier struct {
	loop *ir.Value
	exit *ir.Value // the Block that stands for the loop, to which its breaks now lead
}

// A lap is how an iteration ends: the arguments of its Repeat.
type lap struct {
	again      *ir.Value
	next, done []*ir.Value
}

func (l lap) values() []*ir.Value { return slices.Concat([]*ir.Value{l.again}, l.next, l.done) }

// replaceLoop emits what fill makes of a loop, and returns the results of that.
func replaceLoop(b *ir.Builder, loop *ir.Value, fill func(*ir.Builder, copier) []*ir.Value) []*ir.Value {
	return b.Block(ir.TypesOf(loop.Results), func(b *ir.Builder) []*ir.Value {
		return fill(b, copier{loop, b.Region.Owner})
	}).Results
}

func (u copier) lapOf(values []*ir.Value) lap {
	n := 1 + len(u.loop.Args)
	return lap{values[0], values[1:n:n], values[n:]}
}

// copy emits one iteration.
func (u copier) copy(b *ir.Builder, carried []*ir.Value) lap {
	return u.lapOf(ir.Cloner{u.loop: u.exit}.Contents(b, u.loop.Body(), carried...))
}

// run emits n iterations, at least one, that are known to follow each other.
func (u copier) run(b *ir.Builder, carried []*ir.Value, n int64) lap {
	l := lap{next: carried}
	for range n {
		l = u.copy(b, l.next)
	}
	return l
}

// tested emits up to n more iterations after the lap, each only if the one before asks for it.
func (u copier) tested(b *ir.Builder, l lap, n int64) lap {
	for f := b.Func(); n > 0; n-- {
		if !l.again.Type.Varying() {
			b.If(l.again, ir.Yielding(), func(b *ir.Builder) []*ir.Value { b.Break(u.exit, l.done...); return nil })
			l = u.copy(b, l.next)
			continue
		}
		ended := lap{again: f.False(l.again.Type.Lanes), done: l.done}
		for _, x := range l.next {
			ended.next = append(ended.next, f.Undef(x.Type))
		}
		before := l
		l = u.lapOf(slices.Clone(b.When(l.again, ended.values(), func(b *ir.Builder) []*ir.Value { return u.copy(b, before.next).values() }).Results))
		for i, x := range before.next {
			if x == before.again { // The live lanes stay one value, which the analyses of masks rely on.
				l.next[i] = l.again
			}
		}
	}
	return l
}

// repeat emits a loop, not to be unrolled again, in which body gives each lap.
func (u copier) repeat(b *ir.Builder, first []*ir.Value, body func(*ir.Builder, []*ir.Value) lap) *ir.Value {
	loop := b.Multi(ir.Loop, ir.UnrollNever, nil, first...)
	inner := b.In(loop.AddRegion(ir.TypesOf(first)...))
	l := body(inner, inner.Region.Params)
	inner.Do(ir.Repeat, l.values()...)
	for _, x := range l.done {
		loop.AddResult(x.Type)
	}
	return loop
}

// rest emits a loop for the iterations that follow the lap, if any do, and returns the results.
func (u copier) rest(b *ir.Builder, l lap, wish ir.Aux) []*ir.Value {
	run := func(b *ir.Builder) []*ir.Value {
		loop := u.repeat(b, l.next, u.copy)
		loop.Aux = wish
		return loop.Results
	}
	if l.again.Type.Varying() {
		return b.When(l.again, l.done, run).Results
	}
	return b.If(l.again, run, ir.Yielding(l.done...)).Results
}
