package ast

import (
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// An Expr is an expression. Expressions may be shared between uses, as a default argument is.
type Expr interface {
	// Type is the type of the value that the expression yields.
	Type() *types.Type
	Span() source.Span
}

// Typed is the part that all expressions have.
type Typed struct {
	T  *types.Type
	At source.Span
}

// Type implements Expr.
func (t *Typed) Type() *types.Type { return t.T }

// Span implements Expr.
func (t *Typed) Span() source.Span { return t.At }

// An Lvalue is an expression that designates memory: a VarRef, Deref, Index, Member or Temp.
// Where a value is wanted, it is loaded.
type Lvalue interface {
	Expr
	Location() *Place
}

// Place is the part that all lvalues have. For a[programIndex] with a uniform float array,
// the type is varying float, Stored is uniform float, and PerLane is set.
type Place struct {
	Typed
	// Stored is the type of what lies in memory. It is an soa type behind a slice.
	Stored *types.Type
	// PerLane says that the address is varying. If Stored is varying too, each lane takes its own lane of it.
	// A member that is uniform even in a varying struct is stored by every lane, and loaded by the first that is on.
	PerLane bool
}

// Location implements Lvalue.
func (p *Place) Location() *Place { return p }

// The lvalues.
type (
	// VarRef names a variable. If that is a reference, the value is the address, and a Deref is around it.
	VarRef struct {
		Place
		Var *Var
	}

	// Deref is what the pointer, slice or reference X points to. p[i] is a Deref of a PtrAdd.
	Deref struct {
		Place
		X Expr
	}

	// Index is an element of the array or short vector X; v.y is one too. Index is a 32- or
	// 64-bit integer. Behind a slice, it moves by whole soa elements and keeps the position.
	Index struct {
		Place
		X     Lvalue
		Index Expr
	}

	// Member is member number Field of the struct X. p->m is a Member of a Deref.
	Member struct {
		Place
		X     Lvalue
		Field int
	}

	// Temp is a new variable that holds the value of X, and lasts until the function returns.
	// It stands where a value needs an address: f().m, or a number passed to a const reference.
	Temp struct {
		Place
		X Expr
	}
)

// Constants and the values that the language provides.
type (
	// Const is a bool, number, enum or null pointer known at compile time. Bits holds one element
	// if all lanes agree, and otherwise one for each lane. An element is the value's
	// representation extended with zeros; true is 1.
	Const struct {
		Typed
		Bits []uint64
	}

	// Address is a pointer or reference to Offset bytes past the start of Var, or to Func.
	// It occurs only in Var.Init. If its type is varying, all lanes hold it.
	Address struct {
		Typed
		Var    *Var
		Func   *Func
		Offset int64
	}

	// Composite is a struct, array or short vector made of its parts in order, each of the
	// type of its place. Parts that are missing at the end are zero. It may also be a varying or
	// soa scalar, with a uniform part for each lane.
	Composite struct {
		Typed
		Parts []Expr
	}

	// FuncRef is the uniform pointer to a function.
	FuncRef struct {
		Typed
		Func *Func
	}

	// Mask is __mask: a varying integer of the size of the target's mask elements that is
	// all ones in the lanes that are on, or a varying bool where the elements are single bits.
	Mask struct{ Typed }

	// TaskValue is a uniform uint32 that a task receives from the runtime.
	TaskValue struct {
		Typed
		Which TaskParam
	}
)

// Lane returns the bits of c in lane i.
func (c *Const) Lane(i int) uint64 { return c.Bits[i%len(c.Bits)] }

// A TaskParam numbers the arguments of a task's entry that follow the pointer to its data.
type TaskParam uint8

// The task parameters, in the order in which they are passed.
const (
	ThreadIndex TaskParam = iota
	ThreadCount
	TaskIndex
	TaskCount
	TaskIndex0
	TaskIndex1
	TaskIndex2
	TaskCount0
	TaskCount1
	TaskCount2
)

// Operations. Those on short vectors apply to each element.
type (
	// Convert is X as a value of another type. Any conversion may also go from uniform to varying.
	//
	//   - between bool, numbers, enums and pointers, in any pairing but floats with pointers
	//   - from any of these to a short vector, in each element, or between short vectors of one length
	//   - from a uniform struct or array to the varying one
	//   - from an array, which is an Lvalue, to a pointer to its first element: the array is not
	//     loaded, and the pointer may be of any type
	//   - from a plain pointer to a slice, at position 0; from a slice to a plain pointer or an
	//     integer, which takes the address of the block
	//   - to void, which discards X, and to X's own type, which only makes it a value
	Convert struct {
		Typed
		X Expr
	}

	// AddrOf is the address of X: a pointer (varying if X is PerLane, a slice if X lies
	// behind one) or, where a reference is bound, that reference.
	AddrOf struct {
		Typed
		X Lvalue
	}

	// Unary is Neg, Complement or Not. X has the type of the result.
	Unary struct {
		Typed
		Op Op
		X  Expr
	}

	// Binary is Add to Ge. X and Y have the same type, in shifts too, and that is the type of
	// the result unless Op compares. Pointers are only compared; bools take only And, Or, Xor, Eq and Ne.
	// LogicalAnd and LogicalOr are a Logical, except on short vectors, where they are And and Or.
	Binary struct {
		Typed
		Op   Op
		X, Y Expr
	}

	// Logical is && or ||, which evaluates Y only in the lanes where X does not decide. Y has the
	// type of the result. X is a bool that may be uniform where the result is varying.
	Logical struct {
		Typed
		Op   Op
		X, Y Expr
	}

	// PtrAdd is the pointer X moved by Index elements, forward for Add and backward for Sub. Index
	// is a 32- or 64-bit integer. Either may be uniform where the result is varying.
	PtrAdd struct {
		Typed
		Op       Op
		X, Index Expr
	}

	// PtrDiff is the number of elements from Y to X, pointers of the same type, as an int64.
	PtrDiff struct {
		Typed
		X, Y Expr
	}

	// Cond is Test ? Then : Else, where both arms have the type of the result, which may be void.
	// Test is a bool, or a short vector of bools that chooses for each element after evaluating both arms.
	// It may be uniform where the result is varying.
	Cond struct {
		Typed
		Test, Then, Else Expr
	}

	// Comma evaluates X, then yields Y.
	Comma struct {
		Typed
		X, Y Expr
	}

	// Swizzle is the short vector of two or more chosen elements of X.
	Swizzle struct {
		Typed
		X     Expr
		Elems []int
	}

	// Assign stores Y, which has the type of X, and yields it.
	Assign struct {
		Typed
		X Lvalue
		Y Expr
	}

	// Update is a compound assignment, ++ or --. It loads X, converts it to OpType, applies Op with
	// Y as a Binary would, converts back, and stores. If X is a pointer, OpType is its type, and
	// the operation is a PtrAdd. It yields the new value, or the old one if Postfix is set.
	Update struct {
		Typed
		Op      Op
		OpType  *types.Type
		X       Lvalue
		Y       Expr
		Postfix bool
	}
)

// Calls and memory.
type (
	// Call calls Func, or if that is nil the uniform or varying function pointer Pointer.
	// There is one argument for each parameter, of its type. Through a varying pointer,
	// the result is varying or void.
	Call struct {
		Typed
		Func    *Func
		Pointer Expr
		Args    []Expr
	}

	// Intrinsic calls an LLVM intrinsic, written @llvm.name(...). Name has no @.
	Intrinsic struct {
		Typed
		Name string
		Args []Expr
	}

	// Launch starts Counts[0] by Counts[1] by Counts[2] tasks. The counts are uniform int32.
	Launch struct {
		Typed
		Call   *Call
		Counts [3]Expr
	}

	// Sync waits for the tasks that the function has launched.
	Sync struct{ Typed }

	// New allocates Count objects of the type that the result points to: once if the result is
	// uniform, and otherwise for each lane that is on. Count is a uint64 of the result's variability.
	// If Init is not nil, it is assigned through the result, and has the type that a Deref of it would.
	New struct {
		Typed
		Count Expr
		Init  Expr
	}

	// Alloca is a uniform pointer to Size bytes of the stack. Size is a uniform uint64.
	Alloca struct {
		Typed
		Size Expr
	}
)
