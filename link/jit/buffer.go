package jit

import (
	"fmt"
	"unsafe"

	"github.com/goispc/goispc/link/rt"
)

// guardSize is the inaccessible memory on each side of a Buffer.
const guardSize = 64 << 20

// A Buffer is zeroed memory outside Go's heap, between inaccessible regions, so that
// code which runs off its end faults instead of damaging this process.
type Buffer struct {
	Bytes  []byte
	region []byte
}

// NewBuffer returns size bytes that end as close to the guard as their alignment, a
// power of two no greater than a page, allows.
func NewBuffer(size, alignment int) (*Buffer, error) {
	padded := (size + alignment - 1) &^ (alignment - 1)
	end := guardSize + roundToPages(padded)
	region, err := rt.Reserve(end + guardSize)
	if err == nil && size > 0 {
		if err = rt.Commit(region[guardSize:end]); err != nil {
			rt.Unmap(region)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot allocate %d bytes: %w", size, err)
	}
	return &Buffer{region[end-padded:][:size], region}, nil
}

// Address returns the address of the first byte.
func (b *Buffer) Address() uintptr { return addressOf(b.Bytes) }

// Near reports whether an address is in the buffer or its guards.
func (b *Buffer) Near(address uintptr) bool {
	return address-addressOf(b.region) < uintptr(len(b.region))
}

// Free unmaps the buffer.
func (b *Buffer) Free() {
	rt.Unmap(b.region)
	*b = Buffer{}
}

// View returns the buffer as elements of a type without Go pointers.
func View[T any](b *Buffer) []T {
	first := (*T)(unsafe.Pointer(unsafe.SliceData(b.Bytes)))
	return unsafe.Slice(first, uintptr(len(b.Bytes))/unsafe.Sizeof(*first))
}
