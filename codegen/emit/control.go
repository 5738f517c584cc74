package emit

import (
	"slices"

	lir "github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
)

// control emits an operation that holds or ends a region.
func (f *function) control(v *ir.Value) {
	switch v.Op {
	case ir.Yield:
		f.Jump(f.edge(f.exits[v.Region().Owner], v.Args, v.Region().Owner.Results))
	case ir.Break:
		f.Jump(f.edge(f.exits[v.Target()], v.Args, v.Target().Results))
	case ir.Return:
		f.leave(v)
	case ir.Unreachable:
		f.End(lir.NewUnreachable())
	default:
		exit := f.label(v.Results)
		f.exits[v] = exit
		f.holder(v, exit)
		f.receive(v.Results, f.Enter(exit))
	}
}

func (f *function) holder(v *ir.Value, exit *ll.Label) {
	switch v.Op {
	case ir.Block:
		f.region(v.Body())
	case ir.If:
		then, otherwise := ll.NewLabel(), ll.NewLabel()
		f.Branch(f.value(v.Args[0]), then.With(), otherwise.With(), f.odds(v)...)
		f.Enter(then)
		f.region(v.Regions[0])
		f.Enter(otherwise)
		f.region(v.Regions[1])
	case ir.When:
		body := ll.NewLabel()
		f.Branch(f.condition(v.Args[0]), body.With(), f.edge(exit, v.Args[1:], v.Results), f.odds(v)...)
		f.Enter(body)
		f.region(v.Body())
	case ir.Loop:
		f.loop(v, exit)
	case ir.Foreach:
		f.foreach(v, exit)
	}
}

// condition returns whether c, or any lane of it, is true.
func (f *function) condition(c *ir.Value) ll.Value {
	if bits, ok := c.Constant(); ok {
		return ll.Const(ll.I1, bits)
	}
	if c.Type.Varying() {
		return f.gang.any(c)
	}
	return f.value(c)
}

// odds returns the weights of the branch into the first region of v, if they are known.
func (f *function) odds(v *ir.Value) []*metadata.Attachment {
	if v.Flags&ir.Unlikely != 0 {
		return []*metadata.Attachment{f.out.Odds(1, 2000)}
	}
	return nil
}

func (f *function) loop(v *ir.Value, exit *ll.Label) {
	body := v.Body()
	head := f.label(body.Params)
	f.Jump(f.edge(head, v.Args, body.Params))
	f.receive(body.Params, f.Enter(head))
	last := f.allButLast(body)
	if last.Op != ir.Repeat {
		f.operation(last)
		return
	}
	next, done := f.edge(head, last.Next(), body.Params), f.edge(exit, last.Done(), v.Results)
	f.Branch(f.condition(last.Args[0]), next, done, f.loopHints(v))
}

// allButLast emits r without its terminator, which it returns.
func (f *function) allButLast(r *ir.Region) *ir.Value {
	defer f.debug.nest()()
	f.operations(r.Values[:len(r.Values)-1])
	r.Last().ResolveArgs()
	f.debug.before(r.Last())
	return r.Last()
}

// foreach emits a loop in which every gang is masked. It counts the elements that
// are left, unsigned, so that no bound can overflow.
func (f *function) foreach(v *ir.Value, exit *ll.Label) {
	lo, hi, inits := f.value(v.Args[0]), f.value(v.Args[1]), v.Args[2:]
	index, mask, carried := v.Body().Params[0], v.Body().Params[1], v.Body().Params[2:]
	lanes := index.Type.Lanes
	width := ll.Int32(lanes)

	head := ll.NewLabel(append(f.carriedTypes(carried), ll.I32)...)
	around := func(values []*ir.Value, left ll.Value) ll.Edge {
		return head.With(append(f.edge(head, values, carried).Values, left)...)
	}
	f.Branch(f.Compare(enum.IPredSLT, lo, hi), around(inits, f.Sub(hi, lo)), f.edge(exit, inits, v.Results))
	received := f.Enter(head)
	f.receive(carried, received)
	left := received[len(carried)]
	f.set(index, f.Add(f.splat(f.Sub(hi, left), lanes), f.iota(ll.I32, lanes)))
	f.setPrefix(mask, f.Generic("llvm.umin", left, width))

	last := f.allButLast(v.Body())
	if last.Op != ir.Yield {
		f.operation(last)
		return
	}
	next, done := around(last.Args, f.Sub(left, width)), f.edge(exit, last.Args, v.Results)
	f.Branch(f.Compare(enum.IPredUGT, left, width), next, done, f.loopHints(v))
}

// iota returns the number of each lane, as an elem.
func (f *function) iota(elem ll.Type, lanes int) ll.Value {
	return f.gang.constant(f.shaped(elem, lanes), func(k int) int64 { return int64(k) })
}

// loopHints keeps LLVM from unrolling or vectorizing what the passes have already judged.
func (f *function) loopHints(loop *ir.Value) *metadata.Attachment {
	settled := !f.Opt.UnrollLoops || loop.Aux != nil || loop.Op == ir.Foreach
	pinned := f.Opt.DisableLICM // LLVM has no hint against promotion alone.
	loop.Walk(func(v *ir.Value) {
		pinned = pinned || f.Opt.DisableLICMPromotion && v.Op == ir.Store && !v.Args[0].Inside(loop)
		settled = settled || v.Type.Varying() || v.Op.Has(ir.Masked) && v.Mask().Type.Varying()
		// A comparison would become a mask that nothing here has guarded.
		settled = settled || f.losesMasks() && v.Op.IsCompare() && !slices.Contains(loop.Body().Last().Args, v)
	})
	var hints []string
	if settled {
		hints = append(hints, "loop.disable_nonforced", "loop.unroll.disable")
	}
	if pinned {
		hints = append(hints, "licm.disable")
	}
	return f.out.LoopHints(hints...)
}

// label returns a label that receives the given parameters or results.
func (f *function) label(receivers []*ir.Value) *ll.Label {
	return ll.NewLabel(f.carriedTypes(receivers)...)
}

func (f *function) carriedTypes(receivers []*ir.Value) []ll.Type {
	list := make([]ll.Type, len(receivers))
	for i, r := range receivers {
		if r.Type.IsMask() {
			list[i] = f.maskType(r.Type.Lanes, f.masks.bits(r))
		} else {
			list[i] = f.typeOf(r.Type)
		}
	}
	return list
}

// edge returns the way to a label that gives each receiver its value.
func (f *function) edge(to *ll.Label, values, receivers []*ir.Value) ll.Edge {
	list := make([]ll.Value, len(values))
	for i, v := range values {
		if v.Type.IsMask() {
			list[i] = f.travellingMask(v, f.masks.bits(receivers[i]))
		} else {
			list[i] = f.value(v)
		}
	}
	return to.With(list...)
}

func (f *function) receive(receivers []*ir.Value, values []ll.Value) {
	for i, r := range receivers {
		f.set(r, values[i])
	}
}
