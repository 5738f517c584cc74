package support

import "unsafe"

// A KernelError is what a kernel panics with.
type KernelError string

func (e KernelError) Error() string { return string(e) }

// RuntimeError makes it a runtime.Error, like Go's own failed checks.
func (KernelError) RuntimeError() {}

// SizeOf returns the bytes that p reaches.
func SizeOf[T any](p *T) int64 {
	if p == nil {
		return 0
	}
	return int64(unsafe.Sizeof(*p))
}

// escaped is never set: the mere assignment moves a variable to the heap.
var escaped struct {
	ever    bool
	pointer unsafe.Pointer
}

// Pin returns the address of *p, which it keeps off the goroutine's stack, since that may move.
func Pin[T any](p *T) int64 {
	if escaped.ever {
		escaped.pointer = unsafe.Pointer(p)
	}
	return int64(uintptr(unsafe.Pointer(p)))
}

// Aligned returns zeroed memory on the heap.
func Aligned(size, align int64) *byte {
	block := make([]byte, size+align)
	return &block[-Pin(&block[0])&(align-1)]
}
