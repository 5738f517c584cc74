package gpu

import (
	"context"

	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/gpu/interp"
)

// A Device is a GPU, or a stand-in for one, that holds one code object. Addresses are the device's.
type Device interface {
	Load(*hsaco.Object) error
	Alloc(size int) (address uint64, err error)
	Free(address uint64) error
	Write(address uint64, data []byte) error
	Read(address uint64, data []byte) error
	// Run dispatches a kernel as so many groups of one wave each, and waits for it to end.
	Run(ctx context.Context, kernel string, waves int, arguments []byte) error
	// Waves returns how many waves keep the device busy.
	Waves() int
	Close() error
}

// An Emulator is a Device that interprets the machine code. The zero value is ready to use.
type Emulator struct {
	// Limit, if positive, is the number of instructions after which a wave counts as hung.
	Limit int64

	memory  interp.Memory
	program *interp.Program
}

// Load implements Device.
func (e *Emulator) Load(object *hsaco.Object) (err error) {
	e.program, err = interp.Load(object, &e.memory)
	return err
}

// Alloc implements Device. An access beyond size bytes is a fault.
func (e *Emulator) Alloc(size int) (uint64, error) { return e.memory.Map(make([]byte, size)), nil }

// Free implements Device.
func (e *Emulator) Free(address uint64) error {
	e.memory.Unmap(address)
	return nil
}

// Write implements Device.
func (e *Emulator) Write(address uint64, data []byte) error {
	memory, err := e.memory.Bytes(address, len(data))
	copy(memory, data)
	return err
}

// Read implements Device.
func (e *Emulator) Read(address uint64, data []byte) error {
	memory, err := e.memory.Bytes(address, len(data))
	copy(data, memory)
	return err
}

// Run implements Device.
func (e *Emulator) Run(ctx context.Context, kernel string, waves int, arguments []byte) error {
	e.program.Limit = e.Limit
	return e.program.Dispatch(ctx, kernel, [3]uint32{uint32(waves), 1, 1}, arguments)
}

// Waves implements Device. Waves run one after another, so a few suffice: they make a wrong division of
// work show, since they do it in another order than one wave would.
func (e *Emulator) Waves() int { return 3 }

// Close implements Device.
func (e *Emulator) Close() error {
	*e = Emulator{}
	return nil
}
