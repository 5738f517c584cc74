package jit

import (
	"sync"
	"syscall"
	"unsafe"

	"github.com/goispc/goispc/link/rt"
)

const catchesFaults = true

//nolint:unused // The assembly reads these.
const (
	span = rt.Span
	trap = rt.Trap
)

type tail rt.Tail //nolint:unused // And this.

// sigaction is the kernel's structure.
type sigaction struct{ handler, flags, restorer, mask uintptr }

// previousHandlers, by signal, get the faults that are not on one of rt's stacks.
// Each is written once, before our handler can read it.
var previousHandlers [32]uintptr

// faultSignals include the one with which a C library gives up.
var faultSignals = []syscall.Signal{syscall.SIGSEGV, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGILL, syscall.SIGTRAP, syscall.SIGABRT}

// catchFaults puts our handler in front of Go's, which would end the process.
var catchFaults = sync.OnceValue(func() error {
	for _, signal := range faultSignals {
		var action sigaction
		if err := swapAction(signal, nil, &action); err != nil {
			return err
		}
		const ignored = 1 // SIG_IGN, which follows SIG_DFL
		if action.handler <= ignored {
			continue
		}
		previousHandlers[signal], action.handler = action.handler, handlerAddress()
		if err := swapAction(signal, &action, nil); err != nil {
			return err
		}
	}
	return nil
})

func swapAction(signal syscall.Signal, next, old *sigaction) error {
	_, _, errno := syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(signal),
		uintptr(unsafe.Pointer(next)), uintptr(unsafe.Pointer(old)), unsafe.Sizeof(old.mask), 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}

func handlerAddress() uintptr
