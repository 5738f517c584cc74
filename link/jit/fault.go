package jit

import (
	"errors"
	"fmt"
	"syscall"

	"github.com/goispc/goispc/link/rt"
)

// A FaultKind says why a call failed.
type FaultKind uint8

// The kinds of fault.
const (
	Aborted            FaultKind = iota // abort, or a misuse of the runtime such as a second delete
	AssertionFailed                     // an assert that was false
	BadAccess                           // a read, write or jump at an invalid address
	StackOverflow                       // more than rt.StackSize bytes of stack
	BadArithmetic                       // an integer division by zero or that overflows, on amd64
	IllegalInstruction                  // an instruction that this CPU lacks, or a trap
)

// A Fault is the error of a call that the code could not finish. What the code had
// written by then stays written, and the program can be called again.
type Fault struct {
	Kind    FaultKind
	Message string
	// Address is the one that a BadAccess tried, if the CPU reports it.
	Address uintptr
	// Function is the symbol of the failing code, or of its caller if that code is a library's.
	Function string
	// File and Line are set if that function's object has a line table.
	File string
	Line int
}

func (f *Fault) Error() string {
	switch {
	case f.Kind == AssertionFailed:
		return f.Message // it starts with its position
	case f.File != "":
		return fmt.Sprintf("%s:%d: %s", f.File, f.Line, f.Message)
	case f.Function != "":
		return fmt.Sprintf("in %s: %s", f.Function, f.Message)
	}
	return f.Message
}

// explain turns the runtime's failure into a Fault.
func (p *Program) explain(err error) error {
	failure, ok := errors.AsType[*rt.Failure](err)
	if !ok {
		return err
	}
	if p.killed.Load() {
		return ErrClosed
	}
	f := classify(failure)
	p.locate(f, failure.Trace)
	return f
}

func classify(failure *rt.Failure) *Fault {
	switch signal := syscall.Signal(failure.Signal); {
	case failure.Assertion:
		return &Fault{Kind: AssertionFailed, Message: failure.Message}
	case signal == 0:
		return &Fault{Kind: Aborted, Message: failure.Message}
	case signal == syscall.SIGABRT:
		return &Fault{Kind: Aborted, Message: "aborted in a shared library"}
	case failure.Overflow:
		return &Fault{Kind: StackOverflow, Message: fmt.Sprintf("stack overflow: the limit is %d MiB", rt.StackSize>>20)}
	case signal == syscall.SIGFPE:
		return &Fault{Kind: BadArithmetic, Message: "integer division by zero, or overflow in one"}
	case signal == syscall.SIGILL || signal == syscall.SIGTRAP:
		return &Fault{Kind: IllegalInstruction, Message: "a trap, or an instruction that this CPU lacks"}
	case failure.Address == 0:
		return &Fault{Kind: BadAccess, Message: "invalid memory access: a null, misaligned or wild pointer"}
	}
	return &Fault{Kind: BadAccess, Message: fmt.Sprintf("invalid memory access at %#x", failure.Address), Address: failure.Address}
}

// locate blames the first address of the trace that is in an object's own function.
func (p *Program) locate(f *Fault, trace []uintptr) {
	for i, address := range trace {
		offset := uint64(address - p.Base())
		if i > 0 {
			offset-- // from a return address back into its call
		}
		function, ok := p.image.FunctionAt(offset)
		if !ok || function.Supplied {
			continue
		}
		f.Function = function.Name
		table, _ := p.lines() // a damaged table costs only the line
		if rows := table.Within(offset, offset+1); len(rows) > 0 {
			f.File, f.Line = rows[0].File, rows[0].Line
		}
		return
	}
}
