package gpu

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"sync"

	"github.com/goispc/goispc/codegen/ir"
	"github.com/goispc/goispc/gpu/hsaco"
)

// maxStacks bounds the memory for the stacks of one dispatch. A kernel with a large stack gets fewer waves.
const maxStacks = 256 << 20

// ErrClosed is the error of a call into a closed module.
var ErrClosed = errors.New("the module is closed")

// A Module is a code object on a device. Its calls run one at a time.
type Module struct {
	object *hsaco.Object
	mu     sync.Mutex
	device Device // nil once closed
}

// An Arg is an argument of a kernel: a scalar's bytes, or a buffer whose address the kernel receives.
type Arg struct {
	Data   []byte
	Buffer bool
}

// Load puts a code object that goispc made on a device. The module closes the device, and so does an error.
func Load(device Device, codeObject []byte) (*Module, error) {
	object, err := hsaco.Parse(codeObject)
	if err == nil {
		err = device.Load(object)
	}
	if err != nil {
		return nil, errors.Join(err, device.Close())
	}
	return &Module{object: object, device: device}, nil
}

// Close releases the device.
func (m *Module) Close() error {
	m.mu.Lock()
	defer m.mu.Unlock()
	device := m.device
	if m.device = nil; device == nil {
		return nil
	}
	return device.Close()
}

// Kernel returns how the named kernel is dispatched.
func (m *Module) Kernel(name string) (ir.Kernel, error) {
	var k ir.Kernel
	if _, err := binary.Decode(m.object.Data(name+ir.KernelSuffix), binary.LittleEndian, &k); err != nil {
		return k, fmt.Errorf("the code object has no kernel %q", name)
	}
	return k, nil
}

// Call runs a kernel. If it has a result, the first argument is a buffer for it. Buffers that overlap on
// the host overlap on the device. If the kernel fails, the host's buffers stay as they were.
func (m *Module) Call(ctx context.Context, name string, args ...Arg) (err error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.device == nil {
		return ErrClosed
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	k, err := m.Kernel(name)
	if err != nil {
		return err
	}
	t := newTransfer(m.device, args, k.ReadOnly)
	defer func() { err = errors.Join(err, t.free()) }()
	if err := t.upload(); err != nil {
		return err
	}
	waves := m.waves(k, t)
	stack, err := t.alloc(waves * int(k.Stack))
	if err != nil {
		return err
	}
	packed := pack(append(t.values(), binary.LittleEndian.AppendUint64(nil, stack), binary.LittleEndian.AppendUint32(nil, uint32(waves))))
	if len(packed) != int(k.Arguments) {
		return fmt.Errorf("kernel %s takes %d bytes of arguments, not %d", name, k.Arguments, len(packed))
	}
	if err := m.device.Run(ctx, name, waves, packed); err != nil {
		return err
	}
	return t.download()
}

// waves chooses the size of the grid.
func (m *Module) waves(k ir.Kernel, t *transfer) int {
	if k.Grid == ir.OneWave || k.Grid == ir.ForeachGrid && t.aliased() {
		return 1
	}
	return max(1, min(m.device.Waves(), maxStacks/max(1, int(k.Stack))))
}

// pack lays values out as the members of a C struct, each aligned to its size.
func pack(values [][]byte) []byte {
	var packed []byte
	for _, v := range values {
		for len(v) > 0 && len(packed)%len(v) != 0 {
			packed = append(packed, 0)
		}
		packed = append(packed, v...)
	}
	return packed
}
