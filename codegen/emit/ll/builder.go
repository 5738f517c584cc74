package ll

import (
	"reflect"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/enum"
	"github.com/llir/llvm/ir/metadata"
	"github.com/llir/llvm/ir/types"
)

// A Builder appends instructions to the blocks of one function.
type Builder struct {
	Module *Module
	Func   *ir.Func
	// Block takes the next instruction. One that has its terminator takes it just before that.
	Block *ir.Block
	// Math holds the flags that float arithmetic gets.
	Math []enum.FastMathFlag
	// Location is the debug location that instructions get, or nil.
	Location *metadata.DILocation
}

// NewBuilder gives f its entry block.
func NewBuilder(m *Module, f *ir.Func) *Builder {
	return &Builder{Module: m, Func: f, Block: f.NewBlock("")}
}

// Do appends an instruction.
func (b *Builder) Do(inst ir.Instruction) {
	b.locate(inst)
	b.Block.Insts = append(b.Block.Insts, inst)
}

// A Result is an instruction that has a value.
type Result interface {
	ir.Instruction
	Value
}

// Emit appends an instruction and returns its value.
func (b *Builder) Emit(inst Result) Value {
	b.Do(inst)
	return inst
}

// locate attaches the debug location. Every instruction of llir has the field, but no interface sets it.
func (b *Builder) locate(inst ir.LLStringer) {
	if b.Location != nil {
		list := reflect.ValueOf(inst).Elem().FieldByName("Metadata").Addr().Interface().(*ir.Metadata)
		*list = append(*list, &metadata.Attachment{Name: "dbg", Node: b.Location})
	}
}

// In runs build with another block as the current one.
func (b *Builder) In(block *ir.Block, build func() Value) Value {
	defer func(current *ir.Block) { b.Block = current }(b.Block)
	b.Block = block
	return build()
}

// Exactly runs build without fast-math flags.
func (b *Builder) Exactly(build func() Value) Value {
	defer func(flags []enum.FastMathFlag) { b.Math = flags }(b.Math)
	b.Math = nil
	return build()
}

// Alloca returns the address of count bytes of the stack, taken at this point.
func (b *Builder) Alloca(count Value, align int64) Value {
	return b.Emit(&ir.InstAlloca{ElemType: I8, NElems: count, Align: ir.Align(align), Typ: types.I8Ptr})
}

// Slot returns the address of a fixed part of the frame.
func (b *Builder) Slot(size, align int64) Value {
	slot := &ir.InstAlloca{ElemType: Array(I8, size), Align: ir.Align(align), Typ: types.I8Ptr}
	entry := b.Func.Blocks[0]
	entry.Insts = append(entry.Insts, slot)
	return slot
}

// Load reads a t at p.
func (b *Builder) Load(t Type, p Value, align int64) *ir.InstLoad {
	inst := &ir.InstLoad{ElemType: t, Src: p, Align: ir.Align(align)}
	b.Do(inst)
	return inst
}

// Store writes x at p.
func (b *Builder) Store(p, x Value, align int64) *ir.InstStore {
	inst := &ir.InstStore{Src: x, Dst: p, Align: ir.Align(align)}
	b.Do(inst)
	return inst
}

// Index returns p + scale*i, for a signed i, which may be a vector.
func (b *Builder) Index(p, i Value, scale int64) Value {
	step := I8
	if scale < 0 {
		i = b.Sext(i, With(i.Type(), I64))
		i = b.Mul(i, Const(i.Type(), scale))
	} else if scale != 1 {
		step = Array(I8, scale)
	}
	return b.Emit(&ir.InstGetElementPtr{ElemType: step, Src: p, Indices: []Value{i}, Typ: With(i.Type(), p.Type())})
}

// Offset returns p moved by a number of bytes.
func (b *Builder) Offset(p Value, bytes int64) Value {
	if bytes == 0 {
		return p
	}
	return b.Index(p, Int64(bytes), 1)
}

// Copy copies size bytes between places that do not overlap.
func (b *Builder) Copy(to, from Value, size int64) {
	b.Intrinsic(Overload("llvm.memcpy", to.Type(), from.Type(), I64), Void, to, from, Int64(size), Const(I1, 0))
}

// A callee is a pointer that llir takes for one to a function of a given type.
type callee struct {
	Value
	sig *types.FuncType
}

func (c callee) Type() Type { return types.NewPointer(c.sig) }

// Call calls the function at target, which has the type sig.
func (b *Builder) Call(target Value, sig *types.FuncType, args ...Value) *ir.InstCall {
	inst := &ir.InstCall{Callee: callee{target, sig}, Args: args, Typ: sig.RetType}
	b.Do(inst)
	return inst
}

// Intrinsic calls the intrinsic with the given full name.
func (b *Builder) Intrinsic(name string, result Type, args ...Value) Value {
	sig := types.NewFunc(result, TypesOf(args)...)
	call := b.Call(b.Module.Declare(name, sig), sig, args...)
	if IsFloat(result) {
		call.FastMathFlags = b.Math
	}
	return call
}

// Generic calls an intrinsic that is overloaded on its result, which has the type of x.
func (b *Builder) Generic(name string, x Value, more ...Value) Value {
	return b.Intrinsic(Overload(name, x.Type()), x.Type(), append([]Value{x}, more...)...)
}

// Asm runs inline assembly. Unless it has effects, LLVM may move, merge or drop it.
func (b *Builder) Asm(text, constraints string, effects bool, result Type, args ...Value) Value {
	asm := &ir.InlineAsm{Asm: text, Constraint: constraints, SideEffect: effects}
	call := b.Call(asm, types.NewFunc(result, TypesOf(args)...), args...)
	if !effects {
		call.FuncAttrs = []ir.FuncAttribute{Attribute("nounwind readnone willreturn")}
	}
	return call
}

// Pack returns the values as one of the type that Tuple gives, or nil if there are none.
func (b *Builder) Pack(values []Value) Value {
	switch len(values) {
	case 0:
		return nil
	case 1:
		return values[0]
	}
	tuple := Undef(Tuple(TypesOf(values)...))
	for i, v := range values {
		tuple = b.Emit(ir.NewInsertValue(tuple, v, uint64(i)))
	}
	return tuple
}

// Unpack is the inverse of Pack, for n values.
func (b *Builder) Unpack(tuple Value, n int) []Value {
	if n == 1 {
		return []Value{tuple}
	}
	values := make([]Value, n)
	for i := range values {
		values[i] = b.Emit(ir.NewExtractValue(tuple, uint64(i)))
	}
	return values
}
