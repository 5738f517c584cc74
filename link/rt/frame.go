package rt

import (
	"fmt"
	"runtime"
	"sync"
	"unsafe"
)

const (
	// StackSize is the stack that a call or a task may use.
	StackSize = 8 << 20
	// Span is the size and alignment of the region that holds a stack. The stack is
	// at its top; the rest is inaccessible, so that even a large frame faults there.
	Span = 32 << 20
	// MaxStackWords limits the arguments that a call passes in memory.
	MaxStackWords = 4096
)

// A Slot is a word that carries an argument or a result.
type Slot int

// The slots. Integer result i is in FirstInt+i, and floating-point result i in FirstFloat+i.
const (
	FirstStack Slot = 0
	FirstInt        = FirstStack + MaxStackWords
	Indirect        = FirstInt + 8 // arm64's x8: where to store a large result
	FirstFloat      = Indirect + 1
	slotCount       = FirstFloat + floatRegisters

	floatRegisters = 8
)

// Slots hands out slots in the order of the calling convention.
type Slots struct{ ints, floats, words Slot }

// Int returns the slot of the next integer or pointer.
func (s *Slots) Int() Slot {
	if s.ints == intRegisters {
		return s.Stack()
	}
	s.ints++
	return FirstInt + s.ints - 1
}

// Float returns the slot of the next floating-point number.
func (s *Slots) Float() Slot {
	if s.floats == floatRegisters {
		return s.Stack()
	}
	s.floats++
	return FirstFloat + s.floats - 1
}

// Stack returns the next slot in memory.
func (s *Slots) Stack() Slot {
	s.words++
	return FirstStack + s.words - 1
}

// Left returns the numbers of integer registers, floating-point registers and stack
// words that are still free. The last is negative if too many were taken.
func (s *Slots) Left() (ints, floats, words int) {
	return int(intRegisters - s.ints), int(floatRegisters - s.floats), int(MaxStackWords - s.words)
}

// A Tail is the last words of a stack's region, which code finds from its stack
// pointer alone, as sp | (Span-1). Stubs and fault handlers depend on its layout.
type Tail struct {
	// A fault handler fills in these, and then enters Yield asking for Trap.
	Signal, Address, PC uintptr

	Seal  uintptr // the complement of its own address, which tells a Tail from other memory
	Yield uintptr // the routine that switches to Go
}

// state is what the assembly routines share with Go. It ends the region, and the
// stack grows down from its first word, so stack arguments are already in place.
type state struct {
	words   [slotCount]uint64
	saved   [20]uint64 // the code's callee-saved registers
	sp      uintptr
	pc      uintptr // where to start or resume
	control uint64  // the code's floating-point control register
	service Service
	gate    uintptr // during a call but not a task, the address of its host's closed flag
	_       uintptr
	goRegs  [4]uintptr // the goroutine's stack, frame, link and g registers
	tail    Tail
}

// The size of state is a multiple of 16, which aligns the stack.
var _ [0]struct{} = [unsafe.Sizeof(state{}) % 16]struct{}{}

// A Frame is a stack, with the arguments of a call and then its results.
type Frame struct {
	*state
	next Slots
}

var idleFrames sync.Pool

// NewFrame returns a frame without arguments.
func NewFrame() (*Frame, error) {
	if f, ok := idleFrames.Get().(*Frame); ok {
		return f, nil
	}
	return mapFrame()
}

func mapFrame() (*Frame, error) {
	region, err := Reserve(2 * Span)
	if err != nil {
		return nil, fmt.Errorf("cannot reserve a stack: %w", err)
	}
	top := int(-addressOf(region)%Span) + Span
	if err := Commit(region[top-StackSize : top]); err != nil {
		Unmap(region)
		return nil, fmt.Errorf("cannot allocate a stack: %w", err)
	}
	s := (*state)(unsafe.Pointer(&region[top-int(unsafe.Sizeof(state{}))]))
	s.tail.Seal = ^uintptr(unsafe.Pointer(&s.tail.Seal))
	s.tail.Yield = yieldAddress()
	f := &Frame{state: s}
	register(s)
	runtime.AddCleanup(f, func(s *state) {
		unregister(s)
		Unmap(region)
	}, s)
	return f, nil
}

// Release gives the frame back for another call.
func (f *Frame) Release() {
	f.next = Slots{}
	idleFrames.Put(f)
}

// Int adds an integer or pointer argument.
func (f *Frame) Int(v uint64) { f.words[f.next.Int()] = v }

// Float adds a floating-point argument, given by its bits.
func (f *Frame) Float(bits uint64) { f.words[f.next.Float()] = bits }

// Word returns the word in a slot.
func (f *Frame) Word(s Slot) *uint64 { return &f.words[s] }

// start calls s.pc, and resume returns to it from a service. Both come back when
// the code returns or asks for a service.
func start(s *state)
func resume(s *state)

func yieldAddress() uintptr

func addressOf(b []byte) uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(b))) }

// at turns an address that machine code gave us into a pointer.
func at[T any](address uintptr) *T { return *(**T)(unsafe.Pointer(&address)) }
