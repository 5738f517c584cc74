package jit

import (
	"fmt"
	"runtime"

	"github.com/goispc/goispc/link/rt"
	"github.com/goispc/goispc/link/signature"
)

// A move carries up to eight bytes between a slot and a block of memory.
type move struct {
	offset uintptr
	slot   rt.Slot
	size   uint8
	extend uint8 // for a signed integer, the bits above it
}

// A reference puts the address of one slot in another.
type reference struct{ slot, to rt.Slot }

// A plan says how the platform's C convention passes a function's arguments and result.
type plan struct {
	arguments  []move
	references []reference
	results    []move
}

// A planner hands out slots. Copies of structs that are passed by address take the
// last of the stack words, which the arguments proper must not reach.
type planner struct {
	plan
	slots  rt.Slots
	copies rt.Slot
}

const arm64 = runtime.GOARCH == "arm64"

// makePlan takes parameter i from offsets[i] of the block of arguments.
func makePlan(f *signature.Function, offsets []uintptr) (plan, error) {
	var p planner
	if f.Result != nil {
		if !passable(f.Result) {
			return plan{}, fmt.Errorf("%s returns %v by value, which is not supported; use a pointer", f.Name, f.Result)
		}
		p.result(f.Result)
	}
	for i, param := range f.Params {
		if !passable(param.Type) {
			return plan{}, fmt.Errorf("%s takes %v by value, which is not supported; use a pointer", f.Name, param)
		}
		p.argument(param.Type, offsets[i])
		if _, _, words := p.slots.Left(); words < int(p.copies) {
			return plan{}, fmt.Errorf("the arguments of %s take more than %d bytes", f.Name, 8*rt.MaxStackWords)
		}
	}
	return p.plan, nil
}

// passable leaves out vectors, whose passing depends on the instruction set.
func passable(t *signature.Type) bool {
	if t.Vector || t.Kind == signature.Opaque || t.Align > 8 || t.Size > 8*rt.MaxStackWords {
		return false
	}
	for _, f := range t.Fields {
		if !passable(f.Type) {
			return false
		}
	}
	return t.Kind != signature.Array || passable(t.Elem)
}

// A piece is the part of a value that goes in one register.
type piece struct {
	move
	float bool
}

// words cuts a value into pieces of eight bytes.
func words(t *signature.Type) []piece {
	var pieces []piece
	for offset := int64(0); offset < t.Size; offset += 8 {
		pieces = append(pieces, piece{move: move{offset: uintptr(offset), size: uint8(min(8, t.Size-offset))}})
	}
	if t.Kind.IsSigned() {
		pieces[0].extend = uint8(64 - 8*t.Size)
	}
	return pieces
}

// inRegisters returns the pieces of a value, or nil if it goes in memory.
func inRegisters(t *signature.Type) []piece {
	if arm64 {
		if pieces := homogeneousFloats(t); pieces != nil {
			return pieces
		}
	}
	if t.Size > 16 {
		return nil
	}
	pieces := words(t)
	for i := range pieces {
		pieces[i].float = !arm64
	}
	for offset, kind := range t.Scalars() {
		if !kind.IsFloat() {
			pieces[offset/8].float = false
		}
	}
	return pieces
}

// homogeneousFloats returns the members of a value that is up to four floats of one kind.
func homogeneousFloats(t *signature.Type) (pieces []piece) {
	for offset, kind := range t.Scalars() {
		size := uint8(kind.Size())
		if !kind.IsFloat() || len(pieces) == 4 || len(pieces) > 0 && size != pieces[0].size {
			return nil
		}
		pieces = append(pieces, piece{move{offset: uintptr(offset), size: size}, true})
	}
	return pieces
}

// assign gives each piece the next register of its class.
func assign(pieces []piece, slots *rt.Slots) (moves []move) {
	for _, p := range pieces {
		if p.float {
			p.slot = slots.Float()
		} else {
			p.slot = slots.Int()
		}
		moves = append(moves, p.move)
	}
	return moves
}

// copyOf returns the moves to or from a copy of a value, whose address goes in a slot.
func (p *planner) copyOf(t *signature.Type, address rt.Slot) (moves []move) {
	pieces := words(t)
	p.copies += rt.Slot(len(pieces))
	first := rt.FirstStack + rt.MaxStackWords - p.copies
	p.references = append(p.references, reference{address, first})
	for i, piece := range pieces {
		piece.slot = first + rt.Slot(i)
		moves = append(moves, piece.move)
	}
	return moves
}

func (p *planner) result(t *signature.Type) {
	switch pieces := inRegisters(t); {
	case pieces != nil:
		p.results = assign(pieces, new(rt.Slots))
	case arm64:
		p.results = p.copyOf(t, rt.Indirect)
	default:
		p.results = p.copyOf(t, p.slots.Int())
	}
}

func (p *planner) argument(t *signature.Type, offset uintptr) {
	var moves []move
	switch pieces := inRegisters(t); {
	case pieces == nil && arm64:
		moves = p.copyOf(t, p.slots.Int())
	case pieces != nil && p.claim(pieces):
		moves = assign(pieces, &p.slots)
	default:
		for _, piece := range words(t) {
			piece.slot = p.slots.Stack()
			moves = append(moves, piece.move)
		}
	}
	for _, m := range moves {
		m.offset += offset
		p.arguments = append(p.arguments, m)
	}
}

// claim reports whether there are registers for all the pieces. If not, on arm64 no
// later argument gets the remaining ones either.
func (p *planner) claim(pieces []piece) bool {
	ints, floats, _ := p.slots.Left()
	needed := map[bool]int{}
	for _, piece := range pieces {
		needed[piece.float]++
	}
	if needed[false] <= ints && needed[true] <= floats {
		return true
	}
	if arm64 {
		left := map[bool]int{false: ints, true: floats}
		assign(pieces[:left[pieces[0].float]], &p.slots)
	}
	return false
}
