package ll

import (
	"fmt"

	"github.com/llir/llvm/ir"
	"github.com/llir/llvm/ir/constant"
	"github.com/llir/llvm/ir/types"
)

// GlobalSpace is the address space of an AMD GPU's main memory. A Ptr may point there or elsewhere.
const GlobalSpace = 1

// GlobalPtr is the type of a pointer into GlobalSpace.
var GlobalPtr Type = &types.PointerType{ElemType: types.I8, AddrSpace: GlobalSpace}

// GlobalAddress returns the address of a global as a Ptr, whatever its address space.
func GlobalAddress(g *ir.Global) constant.Constant {
	if g.AddrSpace == GlobalSpace {
		return literal{Ptr, fmt.Sprintf("addrspacecast (%s %s to %s)", GlobalPtr, g.Ident(), Ptr)}
	}
	return Address(Ptr, g)
}

// InGlobalMemory returns the Ptr p as a GlobalPtr.
func (b *Builder) InGlobalMemory(p Value) Value { return b.Emit(ir.NewAddrSpaceCast(p, GlobalPtr)) }

// ScratchOffset returns where the frame lies in a lane's scratch memory, as an i32.
func (b *Builder) ScratchOffset() Value {
	const private = 5
	slot := b.Emit(&ir.InstAlloca{ElemType: I8, AddrSpace: private, Typ: &types.PointerType{ElemType: types.I8, AddrSpace: private}})
	return b.Emit(ir.NewPtrToInt(slot, I32))
}
