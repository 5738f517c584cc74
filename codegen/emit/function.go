package emit

import (
	"github.com/llir/llvm/ir/enum"

	"github.com/goispc/goispc/codegen/emit/ll"
	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/opt"
	"github.com/goispc/goispc/targets"
)

// A gang is one representation of varying values.
type gang interface {
	// constant returns the value of type t whose lane k has the bits lane(k).
	constant(t ll.Type, lane func(k int) int64) ll.Value
	// any returns whether a lane of m is on.
	any(m *ir.Value) ll.Value
	// operation emits v, unless the code that all targets share will do, and reports
	// whether it has. That code covers uniform and lanewise operations, but no gather or scatter.
	operation(v *ir.Value) bool
	// place returns the address at which a load, a store or an atomic works, and its alignment.
	place(access *ir.Value) (p ll.Value, align int64)
}

// A function is the state of emitting one function.
type function struct {
	*module
	*ll.Builder
	source *ir.Func
	gang   gang
	debug  *debugScope

	values []ll.Value // by ID; masks are apart
	masks  masks
	exits  map[*ir.Value]*ll.Label // of the operations that hold the current region

	returned   ll.Value // room for a struct that goes back in registers
	floatState ll.Value // what the caller had in the control register, if it has changed
}

func (m *module) defineFunc(source *ir.Func) {
	f := &function{
		module:  m,
		Builder: ll.NewBuilder(m.out, m.funcs[source]),
		source:  source,
		values:  make([]ll.Value, source.NumValues()),
		masks:   newMasks(source, m.Target),
		exits:   map[*ir.Value]*ll.Label{},
	}
	f.gang = newVectors(f)
	if m.Target.Arch == targets.AMDGPU {
		f.gang = newWavefront(f)
	}
	for _, s := range source.Slots {
		f.set(s, f.Slot(s.Int, max(s.Aux.(*ir.Variable).Align, 1)))
	}
	f.debug = m.info.enter(f)
	if m.Opt.ResetFTZDAZ && source.Has(ir.Export) {
		f.floatState = f.flushDenormals()
	}
	f.receiveParams()
	if wave, ok := f.gang.(*wavefront); ok && source.Kernel == nil {
		wave.trust(source.Body.Params)
	}
	f.region(source.Body)
}

// value returns v in its plain form, in which a mask has a bit for each lane.
func (f *function) value(v *ir.Value) ll.Value {
	switch {
	case v.Type.IsMask():
		return f.mask(v, 1)
	case f.values[v.ID] != nil:
		return f.values[v.ID]
	case v.Op == ir.Addr:
		return f.address(v.Aux.(ir.Symbol))
	}
	f.values[v.ID] = f.literal(v, f.typeOf(v.Type))
	return f.values[v.ID]
}

// literal returns a Const, or zero for an Undef, as a t.
func (f *function) literal(v *ir.Value, t ll.Type) ll.Value {
	switch {
	case v.Op == ir.Undef || v.Is(0):
		return ll.Zero(t)
	case v.Op != ir.Const:
		panic("emit: a value is used before its definition: " + v.String())
	case v.Aux == nil:
		return ll.Const(t, v.Int)
	}
	return f.gang.constant(t, v.Lane)
}

// args returns the arguments of v, in their plain form.
func (f *function) args(v *ir.Value) []ll.Value {
	list := make([]ll.Value, len(v.Args))
	for i, a := range v.Args {
		list[i] = f.value(a)
	}
	return list
}

// set records x as the value of v. A mask may have lanes of any width.
func (f *function) set(v *ir.Value, x ll.Value) {
	if v.Type.IsMask() {
		f.setMask(v, x)
	} else {
		f.values[v.ID] = x
		f.debug.assigned(v, x)
	}
}

// splat returns the uniform x in the given lanes.
func (f *function) splat(x ll.Value, lanes int) ll.Value {
	if ll.IsPointer(x.Type()) && lanes > 0 {
		x = f.Raw(x)
	}
	return f.Splat(x, f.vectorLanes(lanes))
}

// region emits r. Its terminator ends the current block.
func (f *function) region(r *ir.Region) {
	defer f.debug.nest()()
	f.operations(r.Values)
}

func (f *function) operations(list []*ir.Value) {
	for _, v := range list {
		if v.Op != ir.Copy {
			v.ResolveArgs()
			f.operation(v)
		}
	}
}

func (f *function) operation(v *ir.Value) {
	f.Math = f.mathFlags(v)
	f.debug.before(v)
	if !f.gang.operation(v) {
		f.shared(v)
	}
}

// shared emits v in the way that suits every gang.
func (f *function) shared(v *ir.Value) {
	switch {
	case v.Op.Has(ir.Holder | ir.Terminator):
		f.control(v)
	case v.Op.Has(ir.Lanewise):
		f.set(v, f.lanewise(v))
	case v.Op == ir.Call || v.Op == ir.CallIndirect:
		f.call(v)
	case v.Op == ir.Intrinsic:
		f.intrinsic(v)
	default:
		f.set(v, f.effect(v))
	}
}

// mathFlags returns the liberties that LLVM may take with the float arithmetic of v.
func (f *function) mathFlags(v *ir.Value) []enum.FastMathFlag {
	if !v.Type.Elem.IsFloat() {
		return nil
	}
	var flags []enum.FastMathFlag
	if !f.Opt.DisableFMA {
		flags = append(flags, enum.FastMathFlagContract)
	}
	if v.Flags&ir.Fast == 0 {
		return flags
	}
	// Not nnan or ninf, even for FastMathAggressive: they would make poison of inactive lanes.
	flags = append(flags, enum.FastMathFlagARcp)
	if f.Opt.FastMath >= opt.FastMathBalanced {
		flags = append(flags, enum.FastMathFlagReassoc, enum.FastMathFlagNSZ)
	}
	return flags
}
