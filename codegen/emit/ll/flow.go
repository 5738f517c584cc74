package ll

import (
	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/metadata"
)

// A Label is a block that receives values from the jumps to it.
type Label struct {
	block *ir.Block
	phis  []*ir.InstPhi
}

// An Edge is a way to a label, with the values that it carries there.
type Edge struct {
	To     *Label
	Values []Value
}

// NewLabel returns a label that receives values of the given types.
func NewLabel(receives ...Type) *Label {
	l := &Label{block: ir.NewBlock("")}
	for _, t := range receives {
		l.phis = append(l.phis, &ir.InstPhi{Typ: t})
	}
	return l
}

// With returns the edge that carries the values to l.
func (l *Label) With(values ...Value) Edge { return Edge{l, values} }

// Enter continues at l, and returns the values that it receives. Only the
// jump that closes a loop may be made afterwards.
func (b *Builder) Enter(l *Label) []Value {
	b.Block, l.block.Parent = l.block, b.Func
	b.Func.Blocks = append(b.Func.Blocks, l.block)
	values := make([]Value, len(l.phis))
	for i, phi := range l.phis {
		values[i] = Zero(phi.Typ) // nothing comes here
		if len(phi.Incs) > 0 {
			values[i] = phi
			l.block.Insts = append(l.block.Insts, phi)
		}
	}
	return values
}

func (b *Builder) follow(e Edge) *ir.Block {
	for i, phi := range e.To.phis {
		phi.Incs = append(phi.Incs, ir.NewIncoming(e.Values[i], b.Block))
	}
	return e.To.block
}

// End ends the block.
func (b *Builder) End(term ir.Terminator) {
	b.locate(term)
	b.Block.Term = term
}

// Jump ends the block with an edge.
func (b *Builder) Jump(e Edge) { b.End(ir.NewBr(b.follow(e))) }

// Branch ends the block with a choice between edges to two labels.
func (b *Builder) Branch(c Value, then, otherwise Edge, notes ...*metadata.Attachment) {
	term := ir.NewCondBr(c, b.follow(then), b.follow(otherwise))
	term.Metadata = notes
	b.End(term)
}

// When returns what then gives if c is true, and otherwise the defaults.
func (b *Builder) When(c Value, defaults []Value, then func() []Value) []Value {
	body, after := NewLabel(), NewLabel(TypesOf(defaults)...)
	b.Branch(c, body.With(), after.With(defaults...))
	b.Enter(body)
	b.Jump(after.With(then()...))
	return b.Enter(after)
}

// Choose returns what then gives if c is true, and what otherwise gives if not.
func (b *Builder) Choose(c Value, then, otherwise func() []Value) []Value {
	first, second := NewLabel(), NewLabel()
	b.Branch(c, first.With(), second.With())
	b.Enter(first)
	values := then()
	after := NewLabel(TypesOf(values)...)
	b.Jump(after.With(values...))
	b.Enter(second)
	b.Jump(after.With(otherwise()...))
	return b.Enter(after)
}

// If is Choose for one value, or for nil.
func (b *Builder) If(c Value, then, otherwise func() Value) Value {
	return b.Pack(b.Choose(c, func() []Value { return optional(then()) }, func() []Value { return optional(otherwise()) }))
}

func optional(x Value) []Value {
	if x == nil {
		return nil
	}
	return []Value{x}
}

// Loop runs body, on start and then on what it gave, until it says to stop. It returns the last value given.
func (b *Builder) Loop(start Value, body func(x Value) (next, again Value)) Value {
	head, after := NewLabel(start.Type()), NewLabel()
	b.Jump(head.With(start))
	next, again := body(b.Enter(head)[0])
	b.Branch(again, head.With(next), after.With(), b.Module.LoopHints("loop.disable_nonforced"))
	b.Enter(after)
	return next
}
