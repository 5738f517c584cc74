package interp

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/goispc/goispc/gpu/hsaco"
	"github.com/goispc/goispc/targets"
	"github.com/goispc/goispc/targets/llvm"
)

// generations gives each chip's major version, on which a few details of execution depend.
var generations = map[string]int{"gfx90a": 9, "gfx942": 9, "gfx1030": 10, "gfx1100": 11, "gfx1201": 12}

// A Program is a code object loaded into a Memory. It is not safe for concurrent use.
type Program struct {
	// Limit, if positive, is the number of instructions after which a wave counts as hung.
	Limit int64

	object *hsaco.Object
	memory *Memory
	base   uint64
	code   map[uint64]*instruction // by address; each is decoded when execution first reaches it
}

// A Fault is what stopped a wave.
type Fault struct {
	Kernel      string
	Group       [3]uint32
	Address     uint64 // as llvm-objdump shows it
	Instruction string
	Line        string // the file and line in the source, if the code object has them
	Err         error
}

func (f *Fault) Error() string {
	return strings.TrimPrefix(fmt.Sprintf("%s: %v (kernel %s, wave %v, %q at %#x)", f.Line, f.Err, f.Kernel, f.Group, f.Instruction, f.Address), ": ")
}

func (f *Fault) Unwrap() error { return f.Err }

// The causes of a Fault that callers tell apart.
var (
	ErrTrap   = errors.New("the kernel trapped: an assertion failed, or its stack overflowed")
	ErrPoison = errors.New("use of a register that was never written")
	ErrLimit  = errors.New("too many instructions")
)

// Load maps a copy of the object's image into memory.
func Load(object *hsaco.Object, memory *Memory) (*Program, error) {
	p := &Program{object: object, memory: memory, base: memory.reserve(), code: map[uint64]*instruction{}}
	for _, s := range object.Segments {
		memory.regions = append(memory.regions, region{p.base + s.Address, slices.Clone(s.Data), s.Writable})
		if err := p.disassemble(s); err != nil {
			p.Unload()
			return nil, err
		}
	}
	for _, r := range object.Relocations {
		word, err := memory.Bytes(p.base+r.Address, 8)
		if err != nil {
			p.Unload()
			return nil, fmt.Errorf("relocation: %w", err)
		}
		binary.LittleEndian.PutUint64(word, p.base+r.Target)
	}
	return p, nil
}

// disassemble finds the instructions of a segment. Words that are none, such as the linker's padding,
// are a fault only if execution reaches them.
func (p *Program) disassemble(s hsaco.Segment) error {
	if !s.Executable {
		return nil
	}
	target, err := targets.Lookup("amdgpu-" + p.object.Chip)
	if err != nil {
		return err
	}
	for at := 0; at < len(s.Data); at += 4 {
		listing, err := llvm.Disassemble(target, s.Data[at:], p.base+s.Address+uint64(at))
		if at == 0 && len(listing) == 0 {
			return err
		}
		for _, in := range listing {
			p.code[in.Address] = &instruction{text: in.Text, size: uint64(in.Size)}
			at += in.Size
		}
	}
	return nil
}

// Unload removes the program from its memory.
func (p *Program) Unload() { p.memory.Unmap(p.base) }

// Dispatch runs a kernel as a grid of groups of one wave each. The error of a wave is a *Fault.
func (p *Program) Dispatch(ctx context.Context, kernel string, grid [3]uint32, arguments []byte) error {
	d, ok := p.object.Kernels[kernel]
	switch {
	case !ok:
		return fmt.Errorf("the code object has no kernel %q", kernel)
	case !d.IEEEArithmetic():
		return fmt.Errorf("kernel %s flushes denormals or rounds in a directed mode", kernel)
	}
	// The ABI lets a kernel read up to the argument segment's alignment.
	segment := make([]byte, (max(int(d.ArgumentSize), len(arguments))+15)&^15)
	copy(segment, arguments)
	address := p.memory.Map(segment)
	defer p.memory.Unmap(address)

	t := newTwins(p, d)
	for z := range grid[2] {
		for y := range grid[1] {
			for x := range grid[0] {
				group := [3]uint32{x, y, z}
				if fault := t.run(ctx, group, address); fault != nil {
					fault.Kernel, fault.Group, fault.Line = kernel, group, p.object.Line(fault.Address)
					return fault
				}
			}
		}
	}
	return nil
}

// fetch returns the instruction at pc. With an error, it still has whatever text is known.
func (p *Program) fetch(pc uint64, lanes int) (*instruction, error) {
	in := p.code[pc]
	switch {
	case in == nil:
		return &instruction{}, errors.New("there is no instruction here")
	case in.run != nil:
		return in, nil
	}
	run, err := decode(in.text, machine{generations[p.object.Chip], lanes})
	if err == nil {
		in.run = run
	}
	return in, err
}
