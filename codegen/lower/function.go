package lower

import (
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/ast"
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A function is the state of lowering one body.
type function struct {
	*module
	src *ast.Func
	out *ir.Func
	b   *ir.Builder

	mask   *ir.Value // the lanes that are on: never none
	depth  int       // the number of enclosing constructs in which lanes may part
	locals map[*ast.Var]local
	result place
	// speculating says that the program may not ask for the value being computed, so it may overflow.
	speculating bool

	jumps
	seeking
	tasks *ir.Value // the slot of the task system's handle, if the function launches
}

func (m *module) begin(src *ast.Func, out *ir.Func) *function {
	b := &ir.Builder{Region: out.Define(), Pos: out.Pos}
	return &function{module: m, src: src, out: out, b: b, mask: out.True(m.layout.Lanes), locals: map[*ast.Var]local{}}
}

func (m *module) define(f *ast.Func) {
	out, how := m.funcs[f], m.conventionOf(f.Sig)
	if body := m.bodies[f]; body != nil {
		if out.Has(ir.Public) || f.AddressTaken {
			m.forward(f, out, f.Sig, how)
		}
		out, how = body, direct
	}
	l := m.begin(f, out)
	args, room := l.receive(f.Sig, how)
	for i, p := range f.Params {
		if l.bulky(p.Type) {
			l.locals[p] = local{addr: args[i][0]}
		} else {
			l.bind(p, args[i])
		}
	}
	l.result = l.temporary(f.Sig.Result)
	if f.Launches {
		l.tasks = l.cell(ir.Ptr.Uniform())
		l.b.Store(l.tasks, l.null())
	}

	l.instrument("function entry")
	l.plan = survey(f)
	l.scope(returning, func() { l.withLabels(func() { l.list(f.Body.Stmts) }) })

	if f.Launches {
		l.sync()
	}
	l.finish(f.Sig.Result, l.load(l.result, f.Sig.Result), room)
}

// forward defines out, whose signature is sig under another convention, as a call of f.
func (m *module) forward(f *ast.Func, out *ir.Func, sig *types.Signature, how convention) {
	l := m.begin(f, out)
	args, room := l.receive(sig, how)
	l.finish(sig.Result, l.callNamed(f, args), room)
}

// at moves the builder to a place in the source, and returns the function that moves it back.
func (l *function) at(span source.Span) func() {
	b, before := l.b, l.b.Pos
	if span.Start != source.NoPos {
		b.Pos = span.Start
	}
	return func() { b.Pos = before }
}

// within runs fill with the builder of another region.
func (l *function) within(b *ir.Builder, fill func()) {
	outer, mask := l.b, l.mask
	l.b = b
	fill()
	l.b, l.mask = outer, mask
}

// yielding makes an arm of code that gives a value.
func (l *function) yielding(fill func() value) ir.Arm {
	return func(b *ir.Builder) (v value) {
		l.within(b, func() { v = fill() })
		return v
	}
}

// arm makes an arm of code that gives none.
func (l *function) arm(fill func()) ir.Arm {
	return l.yielding(func() value { fill(); return nil })
}

// provided runs fill if the uniform c is true.
func (l *function) provided(c *ir.Value, fill func()) *ir.Value {
	return l.b.If(c, l.arm(fill), ir.Yielding())
}

// under runs fill with the lanes of m on, if there are any.
func (l *function) under(m *ir.Value, fill func()) *ir.Value {
	return l.b.When(m, nil, l.arm(func() { l.mask = m; fill() }))
}

// deeper runs fill as a construct in which lanes may part.
func (l *function) deeper(fill func()) {
	l.depth++
	fill()
	l.depth--
}

// count runs fill for lo, lo+step and so on, below hi.
func (l *function) count(lo, hi *ir.Value, step int64, fill func(i *ir.Value)) *ir.Value {
	return l.b.Count(lo, hi, step, func(b *ir.Builder, i *ir.Value) { l.within(b, func() { fill(i) }) })
}

// and returns the active lanes in which the uniform or varying c is true.
func (l *function) and(c *ir.Value) *ir.Value {
	return l.b.Op(ir.And, l.mask, l.b.Spread(c, l.layout.Lanes))
}

// maskFor returns the mask of an operation on values of type t.
func (l *function) maskFor(t ir.Type) *ir.Value {
	if t.Varying() {
		return l.mask
	}
	return l.out.True(0)
}

// firstLane returns the number of the lowest lane of m.
func (l *function) firstLane(m *ir.Value) *ir.Value {
	return l.b.Convert(ir.Narrow, l.b.Op(ir.Ctz, l.b.Op(ir.Bits, m)), ir.I32)
}

func (l *function) programIndex() *ir.Value { return l.out.Iota(ir.I32.Vector(l.layout.Lanes), 1) }

func (l *function) maskType() ir.Type { return ir.Bool.Vector(l.layout.Lanes) }

func (l *function) null() *ir.Value { return l.out.Const(ir.Ptr.Uniform(), 0) }

func (l *function) zero(t *types.Type) value {
	return each(l.shape(t), func(t ir.Type) *ir.Value { return l.out.Const(t, 0) })
}
