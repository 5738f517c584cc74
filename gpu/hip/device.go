package hip

import (
	"context"
	"fmt"
	"runtime"
	"unsafe"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/gpu/hsaco"
)

// Constants of hip_runtime_api.h.
const (
	attributeComputeUnits = 63 // hipDeviceAttributeMultiprocessorCount
	limitStackSize        = 0  // hipLimitStackSize
	launchBuffer          = 1  // HIP_LAUNCH_PARAM_BUFFER_POINTER
	launchBufferSize      = 2
	launchEnd             = 3
)

// wavesPerUnit is the most waves that a compute unit holds at once.
const wavesPerUnit = 32

// A Device is the first card that the runtime sees; HIP_VISIBLE_DEVICES chooses it. That card is every
// thread's default, so no call depends on the thread that makes it.
type Device struct {
	api    *api
	units  int32
	object *hsaco.Object
	module uintptr
}

// Open finds the runtime and a card. Without either, its error is ErrNoDevice.
func Open() (*Device, error) {
	a, err := load()
	if err != nil {
		return nil, err
	}
	var count int32
	if a.getDeviceCount(&count) != 0 || count == 0 {
		return nil, fmt.Errorf("%w: the HIP runtime finds no card", ErrNoDevice)
	}
	d := &Device{api: a}
	return d, a.check("query the card", a.getDeviceAttribute(&d.units, attributeComputeUnits, 0))
}

// Load puts a code object on the card.
func (d *Device) Load(object *hsaco.Object) error {
	d.object = object
	s := d.api.loadModule(&d.module, &object.File[0])
	if s == statusNoBinaryForGPU {
		return fmt.Errorf("the code is for %s, and the card is another chip", object.Chip)
	}
	return d.api.check("load the code object", s)
}

// Close unloads the code object.
func (d *Device) Close() error {
	module := d.module
	if d.module = 0; module == 0 {
		return nil
	}
	return d.api.check("unload the code object", d.api.unloadModule(module))
}

// Waves returns how many waves the card holds at once.
func (d *Device) Waves() int { return int(d.units) * wavesPerUnit }

// Alloc returns memory on the card. Even an empty buffer has an address that is not null.
func (d *Device) Alloc(size int) (address uint64, err error) {
	s := d.api.malloc(&address, uintptr(max(size, 1)))
	return address, d.api.check(fmt.Sprintf("allocate %d bytes", size), s)
}

// Free releases what Alloc returned.
func (d *Device) Free(address uint64) error { return d.api.check("free memory", d.api.free(address)) }

// Write copies data to the card.
func (d *Device) Write(address uint64, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	return d.api.check("copy to the card", d.api.copyToDevice(address, &data[0], uintptr(len(data))))
}

// Read copies data from the card.
func (d *Device) Read(address uint64, data []byte) error {
	if len(data) == 0 {
		return nil
	}
	return d.api.check("copy from the card", d.api.copyToHost(&data[0], address, uintptr(len(data))))
}

// Run dispatches a kernel as so many groups of one wave each, and waits for it to end.
// Nothing can stop a kernel on a card.
func (d *Device) Run(_ context.Context, kernel string, waves int, arguments []byte) error {
	var function uintptr
	if err := d.api.check("find kernel "+kernel, d.api.getFunction(&function, d.module, kernel)); err != nil {
		return err
	}
	descriptor := d.object.Kernels[kernel]
	if descriptor.DynamicScratch() && d.api.setLimit != nil {
		if err := d.api.check("set the stack size", d.api.setLimit(limitStackSize, ir.RecursionScratch)); err != nil {
			return err
		}
	}
	// The runtime follows the pointers in extra, so what they point to must stay where it is.
	var pins runtime.Pinner
	defer pins.Unpin()
	buffer, size := unsafe.SliceData(arguments), new(uintptr(len(arguments)))
	pins.Pin(buffer)
	pins.Pin(size)
	extra := &[...]uintptr{launchBuffer, uintptr(unsafe.Pointer(buffer)), launchBufferSize, uintptr(unsafe.Pointer(size)), launchEnd}
	s := d.api.launch(function, uint32(waves), 1, 1, uint32(descriptor.Lanes()), 1, 1, 0, 0, 0, unsafe.Pointer(extra))
	if err := d.api.check("launch kernel "+kernel, s); err != nil {
		return err
	}
	return d.api.check("run kernel "+kernel, d.api.synchronize())
}
