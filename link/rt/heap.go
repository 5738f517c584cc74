package rt

import (
	"math/bits"
	"sync"
)

// A heap holds the blocks that machine code has allocated, which the garbage
// collector could not otherwise see to be in use.
type heap struct {
	mu     sync.Mutex
	blocks map[uintptr][]byte
	spare  map[int][][]byte // freed blocks, by size; nil unless they are recycled
}

// Recycle keeps the memory that the code frees for the code's own use, so that a stale pointer
// reaches nothing else. It must come before the first call.
func (h *Host) Recycle() { h.heap.spare = map[int][][]byte{} }

func (h *heap) take(size int) []byte {
	if h.spare == nil {
		return newBlock(size)
	}
	size = 1 << bits.Len(uint(size-1))
	h.mu.Lock()
	defer h.mu.Unlock()
	if list := h.spare[size]; len(list) > 0 {
		h.spare[size] = list[:len(list)-1]
		return list[len(list)-1]
	}
	return newBlock(size)
}

const (
	// Blocks of mappedBlock bytes or more come from the system, which can refuse
	// them; running out of Go's heap would end the process.
	mappedBlock = 16 << 20
	maxBlock    = 1 << 46

	errNoMemory = 12 // ENOMEM
	errInvalid  = 22 // EINVAL
)

// memalign is posix_memalign.
func (h *heap) memalign(result *uintptr, alignment, size uint64) uint64 {
	if bits.OnesCount64(alignment) != 1 {
		return errInvalid
	}
	address := h.allocate(size, alignment)
	if address == 0 {
		return errNoMemory
	}
	*result = address
	return 0
}

// alignedBlock returns a block from take, or nil, and an address in it. The alignment is a power of two.
func alignedBlock(take func(size int) []byte, size, alignment uint64) (block []byte, address uintptr) {
	if size > maxBlock || alignment > maxBlock {
		return nil, 0
	}
	block = take(int(size + alignment))
	return block, addressOf(block) + -addressOf(block)%uintptr(alignment)
}

// allocate returns zero if there is no memory.
func (h *heap) allocate(size, alignment uint64) uintptr {
	block, address := alignedBlock(h.take, size, alignment)
	if block == nil {
		return 0
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.blocks == nil {
		h.blocks = map[uintptr][]byte{}
	}
	h.blocks[address] = block
	return address
}

// free reports whether address was a live block.
func (h *heap) free(address uintptr) bool {
	h.mu.Lock()
	block, ok := h.blocks[address]
	delete(h.blocks, address)
	if ok && h.spare != nil {
		h.spare[len(block)], block = append(h.spare[len(block)], block), nil
	}
	h.mu.Unlock()
	dropBlock(block)
	return ok
}

func (h *heap) freeAll() {
	h.mu.Lock()
	defer h.mu.Unlock()
	for _, block := range h.blocks {
		dropBlock(block)
	}
	h.blocks = nil
}

func newBlock(size int) []byte {
	if size < mappedBlock {
		return make([]byte, size)
	}
	block, err := Reserve(size)
	if err != nil {
		return nil
	}
	if Commit(block) != nil {
		Unmap(block)
		return nil
	}
	return block
}

func dropBlock(block []byte) {
	if len(block) >= mappedBlock {
		Unmap(block)
	}
}
