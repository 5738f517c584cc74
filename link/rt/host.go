package rt

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"unsafe"
)

// A Service is a C function that the runtime implements in Go.
type Service uint64

// The services. A stub passes the number in r11 on amd64 and in x17 on arm64.
const (
	returned Service = iota // not a request: the call is over
	refused                 // nor this: the host is closed
	Trap                    // a fault handler ends the call; see Tail
	Abort
	TaskAlloc
	TaskLaunch
	TaskSync
	Printf
	Puts
	Putchar
	Flush
	Allocate
	Free
	Fail    // a bounds check
	Sysconf // for the number of processors alone
)

// A Host serves the calls into one image. The zero value is ready to use, by any
// number of goroutines.
type Host struct {
	// Stdout receives what the code prints, one Write for each print. Nil means os.Stdout.
	Stdout io.Writer
	// Threads limits the tasks of one call that run at once. Zero means GOMAXPROCS.
	Threads int

	closed   atomic.Uint32
	printing sync.Mutex
	heap     heap
}

// A Failure is the error of a call that machine code could not finish.
type Failure struct {
	// Message says what went wrong. For a failed assertion it starts with the source position.
	Message string
	// Assertion is set for a failed assertion.
	Assertion bool
	// Signal and Address describe a hardware fault; Signal is zero for other failures.
	Signal, Address uintptr
	// Overflow is set for a fault just below the stack.
	Overflow bool
	// Trace holds the address of the failing instruction, and then words that may be
	// return addresses, innermost first.
	Trace []uintptr
}

func (f *Failure) Error() string { return f.Message }

// Call runs the code at address with the arguments in f, and leaves the results there.
// If ctx ends, the call stops at its next service or task and returns ctx's error.
func (h *Host) Call(ctx context.Context, address uintptr, f *Frame) error {
	f.pc, f.gate = address, h.gate()
	start(f.state)
	if f.service != returned {
		return h.finish(ctx, f)
	}
	f.gate = 0
	return nil
}

func (h *Host) finish(ctx context.Context, f *Frame) error {
	defer func() { f.gate = 0 }()
	if f.service == refused {
		return ErrClosed
	}
	return (&thread{host: h, ctx: ctx}).serveAll(f)
}

// A thread is a goroutine's part in one call.
type thread struct {
	host   *Host
	ctx    context.Context
	team   *team // nil until the first sync
	index  int   // threadIndex
	depth  int   // the number of syncs that are waiting for this thread
	groups []*group
	held   []byte // the text of an assertion, which the next service may claim
}

// serveAll serves a frame that has started, until its code returns.
func (t *thread) serveAll(f *Frame) error {
	defer t.dropGroups()
	for f.service != returned {
		if err := t.serve(f); err != nil {
			return err
		}
		resume(f.state)
	}
	return t.writeHeld()
}

func (t *thread) serve(f *Frame) error {
	if f.service == Abort {
		return t.abort(f)
	}
	if f.service != Flush {
		if err := t.writeHeld(); err != nil {
			return err
		}
	}
	if f.service == Trap {
		return f.trap()
	}
	if err := t.ctx.Err(); err != nil {
		return err
	}
	result, err := t.perform(f, f.words[FirstInt:])
	f.words[FirstInt] = result
	return err
}

func (t *thread) perform(f *Frame, args []uint64) (uint64, error) {
	switch f.service {
	case TaskAlloc:
		return t.taskAlloc(f, at[uint64](uintptr(args[0])), args[1], uint64(uint32(args[2])))
	case TaskLaunch:
		counts := [3]int32{int32(args[3]), int32(args[4]), int32(args[5])}
		return 0, t.launch(f, at[uint64](uintptr(args[0])), uintptr(args[1]), args[2], counts)
	case TaskSync:
		return 0, t.sync(f, args[0])
	case Printf, Puts, Putchar:
		return t.print(f)
	case Fail:
		failure := f.failf("%s", CheckText(uintptr(args[0]), int64(args[1]), int64(args[2]), int64(args[3])))
		failure.Assertion = true
		return 0, failure
	case Sysconf:
		const processorsOnline = 84 // on Linux
		if uint32(args[0]) != processorsOnline {
			return 0, f.failf("sysconf(%d) needs the C library", int32(args[0]))
		}
		return uint64(runtime.NumCPU()), nil
	case Allocate:
		return t.host.heap.memalign(at[uintptr](uintptr(args[0])), args[1], args[2]), nil
	case Free:
		if args[0] != 0 && !t.host.heap.free(uintptr(args[0])) {
			return 0, f.failf("delete of %#x, which new did not return or was deleted before", args[0])
		}
	}
	return 0, nil // Flush: nothing is buffered
}

// failf reports a failure at the call of the current service.
func (f *Frame) failf(format string, args ...any) *Failure {
	return &Failure{Message: fmt.Sprintf(format, args...), Trace: []uintptr{f.pc - 1}}
}

// traceWords bounds the search for the caller of a routine that faulted.
const traceWords = 256

// redZone bounds how far below its stack pointer code may reach.
const redZone = 4096

func (f *Frame) trap() *Failure {
	top := uintptr(unsafe.Pointer(f.state))
	end := top + unsafe.Sizeof(*f.state)
	bottom, address := end-StackSize, f.tail.Address
	failure := &Failure{
		Message:  "fault",
		Signal:   f.tail.Signal,
		Address:  address,
		Overflow: end-Span <= address && address < bottom && f.sp < bottom+redZone,
		Trace:    []uintptr{f.tail.PC},
	}
	if hasLinkRegister {
		failure.Trace = append(failure.Trace, f.pc)
	}
	for p := max(f.sp&^7, bottom); p < top && len(failure.Trace) < traceWords; p += 8 {
		failure.Trace = append(failure.Trace, *at[uintptr](p))
	}
	return failure
}
