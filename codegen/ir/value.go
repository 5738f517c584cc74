package ir

import (
	"github.com/goispc/goispc/frontend/source"
	"github.com/goispc/goispc/types"
)

// A Value is an operation and what it computes.
type Value struct {
	ID    int // dense within a function, so that analyses are slices
	Op    Op
	Flags Flags
	Pos   source.Pos
	Type  Type // Void if the operation has no value, or gives Results
	Args  []*Value
	Int   int64
	Aux   Aux

	Regions []*Region
	Results []*Value

	// Holds tells a debugger what the value is assigned to, if anything. It changes no code.
	Holds *Part

	region *Region
}

// Flags refine an operation.
type Flags uint16

// The flags.
const (
	// NoWrap marks signed arithmetic that does not overflow in any active lane.
	NoWrap Flags = 1 << iota
	// Fast marks float arithmetic that may be rewritten inexactly.
	Fast
	// Coherent marks a When whose mask is likely to be full.
	Coherent
	// Unlikely marks an If whose first region, or a When whose region, seldom runs.
	Unlikely
	// Entered marks a Foreach whose range, or a When whose mask, is known not to be empty.
	Entered
	// Independent marks a Foreach whose neighbouring gangs are known not to use what the others write.
	Independent
	// Stable marks a Foreach, and the loads in it that follow a store, if no access touches what a
	// store wrote in the same gang through another pointer.
	Stable
	// Whole marks a Foreach whose range is a number of full gangs.
	Whole
)

// An Aux is the part of an operation that is neither an argument nor a number.
type Aux interface{ aux() }

// Lanes holds a number for each lane: the bits of a constant, or a Shuffle's picks.
type Lanes []int64

// AnyLane is the pick of a Shuffle that leaves a lane undefined.
const AnyLane = -1

// A Name is the name of an LLVM intrinsic.
type Name string

// An Unroll is the author's wish for a loop: a count of copies, or one of the constants.
type Unroll int

// The wishes that are not counts.
const (
	UnrollFully Unroll = -1
	UnrollNever Unroll = 1
)

// A Variable describes a Slot or a Global.
type Variable struct {
	Name  string // empty for a temporary
	Align int64
	Type  *types.Type // in the source; nil for a temporary
	Pos   source.Pos
	Brief bool // on a GPU: it is known not to outlive a gang of any foreach that uses it
}

// A Part is a place within a variable that has no memory any more.
type Part struct {
	Variable *Variable
	Offset   int64
}

func (Lanes) aux()      {}
func (Name) aux()       {}
func (Unroll) aux()     {}
func (*Variable) aux()  {}
func (*Value) aux()     {}
func (*Signature) aux() {}
func (*Func) aux()      {}
func (*Global) aux()    {}

// Region returns the region that defines v, or nil if v is a constant or an address.
func (v *Value) Region() *Region {
	if v.Op == Result {
		return v.Target().region
	}
	return v.region
}

// Target returns the operation that a Result comes from, or that a Break leaves.
func (v *Value) Target() *Value { return v.Aux.(*Value) }

// Callee returns the function of a Call.
func (v *Value) Callee() *Func { return v.Aux.(*Func) }

// Body returns the first region of an operation.
func (v *Value) Body() *Region { return v.Regions[0] }

// Mask returns the last argument of a Masked operation.
func (v *Value) Mask() *Value { return v.Args[len(v.Args)-1] }

// Accessed returns the type of what a load gives or a store takes.
func (v *Value) Accessed() Type {
	if v.Op.Has(Writes) {
		return v.Args[1].Type
	}
	return v.Type
}

// Next returns the values that a Repeat carries round its loop.
func (v *Value) Next() []*Value { return v.Args[1 : 1+len(v.region.Params)] }

// Done returns the values that a Repeat gives as its loop's results.
func (v *Value) Done() []*Value { return v.Args[1+len(v.region.Params):] }

// Inside reports whether v is defined in one of the regions of op, at any depth.
func (v *Value) Inside(op *Value) bool {
	for r := v.Region(); r != nil && r.Owner != nil; r = r.Owner.region {
		if r.Owner == op {
			return true
		}
	}
	return false
}

// ReplaceWith makes every use of v a use of w. It takes effect as Walk, Rewrite
// and Tidy come to each use.
func (v *Value) ReplaceWith(w *Value) {
	if w = w.Resolve(); w != v {
		if w.Holds == nil && w.Region() != nil {
			w.Holds = v.Holds
		}
		v.Op, v.Args, v.Aux = Copy, []*Value{w}, nil
	}
}

// ReplaceResults replaces each result of v.
func (v *Value) ReplaceResults(with []*Value) {
	for i, r := range v.Results {
		r.ReplaceWith(with[i])
	}
}

// Resolve returns the value that has replaced v, or v.
func (v *Value) Resolve() *Value {
	for v.Op == Copy {
		v = v.Args[0]
	}
	return v
}

// ResolveArgs brings v's arguments up to date with ReplaceWith.
func (v *Value) ResolveArgs() {
	for i, a := range v.Args {
		if a.Op == Copy {
			v.Args[i] = a.Resolve()
		}
	}
}

// TypesOf returns the type of each value.
func TypesOf(values []*Value) []Type {
	types := make([]Type, len(values))
	for i, v := range values {
		types[i] = v.Type
	}
	return types
}
