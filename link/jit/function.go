package jit

import (
	"context"
	"encoding/binary"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/goispc/goispc/link/rt"
	"github.com/goispc/goispc/link/signature"
)

// A Function is a function of a program whose signature is known, ready to be called
// without allocating.
type Function struct {
	program *Program
	address uintptr
	plan
}

// Function prepares calls that find parameter i at offsets[i] of a block of memory.
func (p *Program) Function(f *signature.Function, offsets []uintptr) (*Function, error) {
	address, err := p.Lookup(f.Symbol)
	if err != nil {
		return nil, err
	}
	if int(address-p.Base()) >= len(p.image.Text) {
		return nil, fmt.Errorf("%q is a variable, not a function", f.Symbol)
	}
	plan, err := makePlan(f, offsets)
	if err != nil {
		return nil, err
	}
	return &Function{p, address, plan}, nil
}

// Call passes the arguments in a block, and stores the result, if there is one. The
// block may be on the caller's stack, but what it points to must not be.
func (fn *Function) Call(ctx context.Context, block, result unsafe.Pointer) error {
	f, err := rt.NewFrame()
	if err != nil {
		return err
	}
	for _, m := range fn.arguments {
		*f.Word(m.slot) = m.load(unsafe.Add(block, m.offset))
	}
	for _, r := range fn.references {
		*f.Word(r.slot) = uint64(uintptr(unsafe.Pointer(f.Word(r.to))))
	}
	if err = fn.program.Run(ctx, fn.address, f); err == nil {
		for _, m := range fn.results {
			m.store(unsafe.Add(result, m.offset), *f.Word(m.slot))
		}
	}
	runtime.KeepAlive(block)
	f.Release() // after a panic the collector frees the frame instead
	return err
}

func (m move) load(p unsafe.Pointer) uint64 {
	var word uint64
	switch m.size {
	case 8:
		return *(*uint64)(p)
	case 4:
		word = uint64(*(*uint32)(p))
	default:
		var padded [8]byte
		copy(padded[:], unsafe.Slice((*byte)(p), m.size))
		word = binary.LittleEndian.Uint64(padded[:])
	}
	return uint64(int64(word<<(m.extend&63)) >> (m.extend & 63))
}

func (m move) store(p unsafe.Pointer, word uint64) {
	switch m.size {
	case 8:
		*(*uint64)(p) = word
	case 4:
		*(*uint32)(p) = uint32(word)
	default:
		var padded [8]byte
		binary.LittleEndian.PutUint64(padded[:], word)
		copy(unsafe.Slice((*byte)(p), m.size), padded[:])
	}
}
