package gpu

import (
	"cmp"
	"encoding/binary"
	"errors"
	"slices"
	"unsafe"
)

// A transfer moves the buffers of one call to a device and back.
type transfer struct {
	device    Device
	args      []Arg
	readOnly  uint64 // as in ir.Kernel
	groups    []group
	addresses []uint64 // on the device, by argument
	allocated []uint64
}

// A group is a set of buffers that overlap, and so share an allocation.
type group struct {
	start, end uintptr // on the host
	members    []int
}

func newTransfer(device Device, args []Arg, readOnly uint64) *transfer {
	t := &transfer{device: device, args: args, readOnly: readOnly, addresses: make([]uint64, len(args))}
	var buffers []int
	for i, a := range args {
		if a.Buffer {
			buffers = append(buffers, i)
		}
	}
	slices.SortFunc(buffers, func(i, j int) int { return cmp.Compare(args[i].start(), args[j].start()) })
	for _, i := range buffers {
		start := args[i].start()
		if n := len(t.groups); n == 0 || start >= t.groups[n-1].end {
			t.groups = append(t.groups, group{start: start})
		}
		g := &t.groups[len(t.groups)-1]
		g.end, g.members = max(g.end, start+uintptr(len(args[i].Data))), append(g.members, i)
	}
	return t
}

func (a Arg) start() uintptr { return uintptr(unsafe.Pointer(unsafe.SliceData(a.Data))) }

func (t *transfer) written(i int) bool { return t.args[i].Buffer && t.readOnly>>i&1 == 0 }

// aliased reports whether a buffer that may be written overlaps another.
func (t *transfer) aliased() bool {
	return slices.ContainsFunc(t.groups, func(g group) bool {
		return len(g.members) > 1 && slices.ContainsFunc(g.members, t.written)
	})
}

func (t *transfer) alloc(size int) (uint64, error) {
	address, err := t.device.Alloc(size)
	if err == nil {
		t.allocated = append(t.allocated, address)
	}
	return address, err
}

func (t *transfer) free() (err error) {
	for _, address := range t.allocated {
		err = errors.Join(err, t.device.Free(address))
	}
	return err
}

func (t *transfer) upload() error {
	for _, g := range t.groups {
		if len(g.members) > 1 {
			g.start &^= 7 // every member keeps the alignment of its elements
		}
		base, err := t.alloc(int(g.end - g.start))
		if err != nil {
			return err
		}
		for _, i := range g.members {
			t.addresses[i] = base + uint64(t.args[i].start()-g.start)
			if err := t.device.Write(t.addresses[i], t.args[i].Data); err != nil {
				return err
			}
		}
	}
	return nil
}

func (t *transfer) download() error {
	for i, a := range t.args {
		if !t.written(i) {
			continue
		}
		if err := t.device.Read(t.addresses[i], a.Data); err != nil {
			return err
		}
	}
	return nil
}

// values returns the bytes that the kernel receives for each argument.
func (t *transfer) values() [][]byte {
	values := make([][]byte, len(t.args))
	for i, a := range t.args {
		if values[i] = a.Data; a.Buffer {
			values[i] = binary.LittleEndian.AppendUint64(nil, t.addresses[i])
		}
	}
	return values
}
