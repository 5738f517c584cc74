package rt

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"
)

// Calls and Close exclude each other without a lock, which would add a third to the
// cost of a short call and make callers on different processors share a cache line.
//
// A call writes the address of its host's closed flag in its frame, enters system-call
// state, and only then reads the flag. Close sets the flag, and then looks at every
// frame. Entering system-call state is an atomic exchange, which orders the call's
// write before its read, so at least one of the two sees the other.

// ErrClosed is the error of a call after Close.
var ErrClosed = errors.New("the module is closed")

// allFrames holds the state of every frame that is mapped.
var allFrames struct {
	sync.Mutex
	set map[*state]bool
}

func register(s *state) {
	allFrames.Lock()
	defer allFrames.Unlock()
	if allFrames.set == nil {
		allFrames.set = map[*state]bool{}
	}
	allFrames.set[s] = true
}

func unregister(s *state) {
	allFrames.Lock()
	defer allFrames.Unlock()
	delete(allFrames.set, s)
}

func (h *Host) gate() uintptr { return uintptr(unsafe.Pointer(&h.closed)) }

// Close refuses new calls, waits for running ones, and frees what the code allocated.
func (h *Host) Close() {
	h.closed.Store(1)
	for h.busy() {
		time.Sleep(time.Millisecond)
	}
	h.heap.freeAll()
}

func (h *Host) busy() bool {
	allFrames.Lock()
	defer allFrames.Unlock()
	for s := range allFrames.set {
		if atomic.LoadUintptr(&s.gate) == h.gate() {
			return true
		}
	}
	return false
}
