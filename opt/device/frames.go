package device

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/frontend/source"
)

const (
	// spareStack is what a kernel gets beyond its frames if it has recursion or alloca.
	spareStack = 256 << 10
	// scratchMargin is the room on the hardware's stack for the calls that follow the last check of it.
	scratchMargin = 4 << 10
	// allocaAlign is the alignment of what alloca returns.
	allocaAlign = 64
)

// PlaceFrames moves every slot to a stack in global memory, one for each wave. The hardware's own stack
// is private to each lane, whereas the lanes of a gang see one another's stores to a local array, and may
// pass its address around. Every function that is no kernel gets the free part of the stack and the size of
// the grid as further parameters; LLVM removes those that it does not use.
//
//	func @f(%0) { %1 = slot 64; call @g(%1) }   =>   func @f(%0, %top, %end, %waves) { call @g(%top, %top + 256, %end, %waves) }
func PlaceFrames(m *ir.Module, log *source.Log) {
	g := newCallGraph(m)
	for _, f := range m.Funcs {
		if f.Kernel == nil {
			continue
		}
		need := g.need(f)
		if need.unbounded && need.bytes > 0 {
			need.bytes += spareStack
			g.checked = true
		}
		if need.bytes > math.MaxInt32 {
			log.Errorf(source.At(f.Pos), "the local variables of \"%s\" take %d bytes; a wave's stack holds at most 2 GB", f.SourceName, need.bytes)
		}
		f.Kernel.Stack = uint32(need.bytes)
		data, _ := binary.Append(nil, binary.LittleEndian, f.Kernel)
		m.Globals = append(m.Globals, &ir.Global{Name: f.Name + ir.KernelSuffix, Public: true, Constant: true, Size: int64(len(data)), Align: 4, Data: data})
	}
	for _, f := range m.Funcs {
		if f.Body != nil {
			g.frames[f].place(f, g.checked)
		}
	}
}

// A frame is the layout of a function's slots.
type frame struct {
	slots   []*ir.Value
	offsets []int64
	size    int64
	top     *ir.Value // the slot that holds the top of the stack, if alloca moves it
	callees []*ir.Func
	calls   bool // through a pointer

	open      bool // the search of the call graph is within it
	recursive bool // every cycle of calls passes through a function so marked
}

func newFrame(f *ir.Func) *frame {
	fr := &frame{}
	used := map[*ir.Value]bool{}
	f.Body.Walk(func(v *ir.Value) {
		for _, a := range v.Args {
			used[a] = true
		}
		switch {
		case v.Op == ir.Call:
			fr.callees = append(fr.callees, v.Callee())
		case v.Op == ir.CallIndirect:
			fr.calls = true
		case v.Op == ir.Alloca && fr.top == nil:
			fr.top = f.Slot(ir.Ptr.Size(), &ir.Variable{Align: ir.Ptr.Size()})
			used[fr.top] = true
		}
	})
	for _, s := range f.Slots {
		if used[s] {
			align := max(s.Aux.(*ir.Variable).Align, 1)
			offset := alignUp(fr.size, min(align, ir.StackAlign))
			fr.slots, fr.offsets = append(fr.slots, s), append(fr.offsets, offset)
			fr.size = offset + s.Int + max(align-ir.StackAlign, 0)
		}
	}
	fr.size = alignUp(fr.size, ir.StackAlign)
	return fr
}

// A stack is the free part of a wave's stack, within one function.
type stack struct {
	top, end *ir.Value
	waves    *ir.Value // in the grid, which travels with the stack
	checked  bool      // overflow is possible, and traps
}

// take returns the top of the stack once size more bytes are in use.
func (s stack) take(b *ir.Builder, top, size *ir.Value) *ir.Value {
	if s.checked {
		room := b.Op(ir.Sub, b.Convert(ir.Bitcast, s.end, ir.I64), b.Convert(ir.Bitcast, top, ir.I64))
		trapIf(b, b.Op(ir.ULt, room, size))
	}
	return b.Index(top, size, 1)
}

func trapIf(b *ir.Builder, c *ir.Value) {
	b.If(c, func(b *ir.Builder) []*ir.Value {
		trap(b)
		return nil
	}, ir.Yielding()).Flags = ir.Unlikely
}

func (fr *frame) place(f *ir.Func, checked bool) {
	body := f.Body.Values
	f.Body.Values = nil
	b := &ir.Builder{Region: f.Body, Pos: f.Pos}
	s := receiveStack(b, f)
	s.checked = checked
	if fr.recursive {
		used := b.Multi(ir.Intrinsic, ir.ScratchInUse, []ir.Type{ir.I32.Uniform()}).Results[0]
		trapIf(b, b.Op(ir.ULt, b.I32(ir.RecursionScratch-scratchMargin), used))
	}
	base := s.top
	if fr.size > 0 {
		s.top = s.take(b, base, b.I64(fr.size))
	}
	for i, slot := range fr.slots {
		address := b.Offset(base, fr.offsets[i])
		if align := slot.Aux.(*ir.Variable).Align; align > ir.StackAlign {
			address = aligned(b, address, align)
		}
		slot.ReplaceWith(address)
	}
	if fr.top != nil {
		b.Store(fr.top.Resolve(), s.top)
	}
	f.Body.Values, f.Slots = append(f.Body.Values, body...), nil
	f.Body.RewriteAll(func(b *ir.Builder, v *ir.Value) { fr.rewrite(b, v, s) })
}

func receiveStack(b *ir.Builder, f *ir.Func) stack {
	if f.Kernel == nil {
		f.Sig = withStack(f.Sig)
		return stack{top: f.Body.AddParam(ir.Ptr.Uniform()), end: f.Body.AddParam(ir.Ptr.Uniform()), waves: f.Body.AddParam(ir.I32.Uniform())}
	}
	stacks, waves := gridParams(f)
	size := int64(f.Kernel.Stack)
	if size == 0 {
		null := f.Const(ir.Ptr.Uniform(), 0)
		return stack{top: null, end: null, waves: waves}
	}
	top := b.Index(stacks, waveNumber(b), size)
	return stack{top: top, end: b.Offset(top, size), waves: waves}
}

func withStack(s *ir.Signature) *ir.Signature {
	pointer := ir.Ptr.Uniform()
	return &ir.Signature{Params: slices.Concat(s.Params, ir.Passing(pointer, pointer, ir.I32.Uniform())), Results: s.Results}
}

func (fr *frame) rewrite(b *ir.Builder, v *ir.Value, s stack) {
	top := func() *ir.Value {
		if fr.top == nil {
			return s.top
		}
		return b.Load(ir.Ptr.Uniform(), fr.top.Resolve())
	}
	switch v.Op {
	case ir.Alloca:
		at := top()
		b.Store(fr.top.Resolve(), s.take(b, at, b.Resize(ir.ZExt, v.Args[0], ir.I64)))
		b.Store(fr.top.Resolve(), aligned(b, top(), allocaAlign))
		v.ReplaceWith(at)
		return
	case ir.Intrinsic:
		if v.Aux == waveCountName {
			v.ReplaceResults([]*ir.Value{s.waves})
			return
		}
	case ir.CallIndirect:
		v.Aux = withStack(v.Aux.(*ir.Signature))
		fallthrough
	case ir.Call:
		free := top()
		if fr.top != nil {
			free = aligned(b, free, ir.StackAlign)
		}
		v.Args = append(slices.Clip(v.Args), free, s.end, s.waves)
	}
	b.Keep(v)
}

// aligned rounds a pointer up to a power of two.
func aligned(b *ir.Builder, p *ir.Value, align int64) *ir.Value {
	return b.Index(p, b.OpConst(ir.And, b.Op(ir.Neg, b.Convert(ir.Bitcast, p, ir.I64)), align-1), 1)
}
