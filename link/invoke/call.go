package invoke

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"unsafe"

	"github.com/goispc/goispc/link/jit"
	"github.com/goispc/goispc/link/signature"
)

// A Call holds arguments in this process, each array between guards. Several builds of
// one function can take turns on it.
type Call struct {
	// Arrays are the arguments that are passed by address, as they are now.
	Arrays []Value
	// Result is that of the last run. Its type is nil if the function returns nothing.
	Result Value

	initial [][]byte
	buffers []*jit.Buffer
	params  [][]byte
	block   []byte
	offsets []uintptr
}

// WidestGang is an alignment that suits code which assumes whole, aligned vectors.
const WidestGang = 64 * 8

// NewCall copies arguments for f. Arrays start at a multiple of alignment, a power of
// two, or of what their elements need. With an alignment of 1 the first access past
// the end of an array faults.
func NewCall(f *signature.Function, arguments []Value, alignment int) (*Call, error) {
	c := &Call{Result: Value{Name: "return", Type: f.Result}}
	if f.Result != nil {
		if f.Result.Size > maxArray {
			return nil, errTooLarge
		}
		c.Result.Bytes = make([]byte, f.Result.Size)
	}
	for _, v := range arguments {
		c.block = append(c.block, make([]byte, -len(c.block)&7)...)
		c.offsets = append(c.offsets, uintptr(len(c.block)))
		if !v.IsArray() {
			c.block = append(c.block, v.Bytes...)
			if v.Type.Kind == signature.Pointer {
				v.Bytes = nil
			}
			c.params = append(c.params, v.Bytes)
			continue
		}
		buffer, err := jit.NewBuffer(len(v.Bytes), min(max(alignment, int(v.Type.Align)), os.Getpagesize()))
		if err != nil {
			c.Close()
			return nil, fmt.Errorf("%s: %w", v.Name, err)
		}
		c.block = binary.LittleEndian.AppendUint64(c.block, uint64(buffer.Address()))
		c.initial, c.buffers = append(c.initial, v.Bytes), append(c.buffers, buffer)
		v.Bytes = buffer.Bytes
		c.Arrays, c.params = append(c.Arrays, v), append(c.params, v.Bytes)
	}
	c.Reset()
	return c, nil
}

// Reset gives the arrays their first contents again.
func (c *Call) Reset() {
	for i := range c.Arrays {
		c.Restore(i)
	}
}

// Restore gives Arrays[i] its first contents again.
func (c *Call) Restore(i int) { copy(c.Arrays[i].Bytes, c.initial[i]) }

// Outcome returns the result of the last run, if there is one, and the arrays as they are
// now. Later runs do not change them. It is never nil.
func (c *Call) Outcome() []Value {
	outcome := append([]Value{}, c.Arrays...)
	for i := range outcome {
		if outcome[i].Bytes = c.initial[i]; c.Changed(i) {
			outcome[i].Bytes = slices.Clone(c.Arrays[i].Bytes)
		}
	}
	if result := c.Result; result.Type != nil {
		result.Bytes = slices.Clone(result.Bytes)
		outcome = append(outcome, result)
	}
	return outcome
}

// Changed reports whether Arrays[i] differs from its first contents.
func (c *Call) Changed(i int) bool { return !slices.Equal(c.Arrays[i].Bytes, c.initial[i]) }

// Bind returns a function that runs f of a program on these arguments, without allocating.
func (c *Call) Bind(p *jit.Program, f *signature.Function) (func(context.Context) error, error) {
	if p == nil {
		return nil, errors.New("this needs code for a CPU")
	}
	fn, err := p.Function(f, c.offsets)
	if err != nil {
		return nil, err
	}
	block, result := unsafe.Pointer(unsafe.SliceData(c.block)), unsafe.Pointer(unsafe.SliceData(c.Result.Bytes))
	return func(ctx context.Context) error {
		if err := fn.Call(ctx, block, result); err != nil {
			return c.explain(err)
		}
		return nil
	}, nil
}

// Params returns the bytes of each argument: an array's elements, a value, or nil for null.
func (c *Call) Params() [][]byte { return c.params }

// explain names the array that a bad access missed.
func (c *Call) explain(err error) error {
	fault, ok := errors.AsType[*jit.Fault](err)
	if !ok || fault.Kind != jit.BadAccess {
		return err
	}
	for i, buffer := range c.buffers {
		if v := c.Arrays[i]; buffer.Near(fault.Address) {
			offset := int64(fault.Address - buffer.Address())
			if offset < 0 {
				offset -= v.Type.Size - 1 // round down
			}
			fault.Message = fmt.Sprintf("invalid memory access at %s[%d], but it has %s", v.Name, offset/v.Type.Size, plural(v.Len(), "element"))
		}
	}
	return err
}

// Close frees the arrays.
func (c *Call) Close() {
	for _, buffer := range c.buffers {
		buffer.Free()
	}
	c.Arrays, c.buffers = nil, nil
}
