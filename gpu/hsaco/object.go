package hsaco

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
)

// maxImageSize bounds the memory that a damaged file can make Parse allocate.
const maxImageSize = 1 << 30

// relocRelative64 is R_AMDGPU_RELATIVE64, the only relocation that a self-contained code object keeps.
const relocRelative64 = 13

// chips names the EF_AMDGPU_MACH field of the ELF header's flags.
var chips = map[byte]string{0x3f: "gfx90a", 0x4c: "gfx942", 0x36: "gfx1030", 0x41: "gfx1100", 0x4e: "gfx1201"}

// An Object is a parsed code object. Its addresses are relative to wherever it is loaded.
type Object struct {
	File        []byte // the whole ELF file
	Chip        string // such as "gfx942"
	Segments    []Segment
	Relocations []Relocation
	Kernels     map[string]Descriptor
	elf         *elf.File
	symbols     map[string]elf.Symbol
}

// A Segment is a part of the memory image.
type Segment struct {
	Address              uint64
	Data                 []byte
	Writable, Executable bool
}

// A Relocation asks that the 8 bytes at Address hold the loaded address of Target.
type Relocation struct {
	Address, Target uint64
}

// Identify reports whether a file is an AMDGPU object, and whether it is linked into a code object.
func Identify(file []byte) (forGPU, linked bool) {
	var h elf.Header64
	_, err := binary.Decode(file, binary.LittleEndian, &h)
	forGPU = err == nil && bytes.HasPrefix(file, []byte(elf.ELFMAG)) && elf.Machine(h.Machine) == elf.EM_AMDGPU
	return forGPU, forGPU && elf.Type(h.Type) == elf.ET_DYN
}

// Parse reads a code object.
func Parse(file []byte) (*Object, error) {
	f, err := elf.NewFile(bytes.NewReader(file))
	if err != nil {
		return nil, fmt.Errorf("not a code object: %w", err)
	}
	if _, linked := Identify(file); !linked {
		return nil, errors.New("not a linked AMDGPU code object")
	}
	const flagsOffset = 48
	o := &Object{File: file, elf: f, Chip: chips[file[flagsOffset]]}
	if o.Chip == "" {
		return nil, fmt.Errorf("code object for an unsupported chip (number %#x)", file[flagsOffset])
	}
	for _, read := range []func(*elf.File) error{o.readSegments, o.readRelocations, o.readSymbols} {
		if err := read(f); err != nil {
			return nil, fmt.Errorf("damaged code object: %w", err)
		}
	}
	return o, nil
}

// Data returns the initial contents of a dynamic symbol, or nil if there is none.
func (o *Object) Data(name string) []byte {
	symbol, ok := o.symbols[name]
	if !ok {
		return nil
	}
	for _, s := range o.Segments {
		size := uint64(len(s.Data))
		if at := symbol.Value - s.Address; at <= size && symbol.Size <= size-at {
			return s.Data[at : at+symbol.Size]
		}
	}
	return nil
}

// Section returns the contents of a section, or nil if there is none.
func (o *Object) Section(name string) ([]byte, error) {
	if s := o.elf.Section(name); s != nil {
		return s.Data()
	}
	return nil, nil
}

func (o *Object) readSegments(f *elf.File) error {
	var end uint64
	for _, p := range f.Progs {
		if p.Type != elf.PT_LOAD || p.Memsz == 0 {
			continue
		}
		if p.Filesz > p.Memsz || p.Vaddr < end || p.Memsz > maxImageSize || p.Vaddr > maxImageSize-p.Memsz {
			return fmt.Errorf("segment of %d bytes at %#x", p.Memsz, p.Vaddr)
		}
		data := make([]byte, p.Memsz)
		if n, err := p.ReadAt(data[:p.Filesz], 0); uint64(n) < p.Filesz {
			return err
		}
		o.Segments = append(o.Segments, Segment{p.Vaddr, data, p.Flags&elf.PF_W != 0, p.Flags&elf.PF_X != 0})
		end = p.Vaddr + p.Memsz
	}
	return nil
}

func (o *Object) readRelocations(f *elf.File) error {
	data, err := o.Section(".rela.dyn")
	if err != nil {
		return err
	}
	entries := make([]elf.Rela64, len(data)/binary.Size(elf.Rela64{}))
	if _, err := binary.Decode(data, f.ByteOrder, entries); err != nil {
		return err
	}
	for _, e := range entries {
		if kind := elf.R_TYPE64(e.Info); kind != relocRelative64 {
			return fmt.Errorf("relocation of type %d", kind)
		}
		o.Relocations = append(o.Relocations, Relocation{e.Off, uint64(e.Addend)})
	}
	return nil
}

func (o *Object) readSymbols(f *elf.File) error {
	symbols, err := f.DynamicSymbols()
	if err != nil {
		return err
	}
	o.symbols, o.Kernels = map[string]elf.Symbol{}, map[string]Descriptor{}
	for _, s := range symbols {
		o.symbols[s.Name] = s
		name, ok := strings.CutSuffix(s.Name, ".kd")
		if !ok {
			continue
		}
		var d Descriptor
		if _, err := binary.Decode(o.Data(s.Name), f.ByteOrder, &d); err != nil {
			return fmt.Errorf("descriptor of %s: %w", name, err)
		}
		d.Entry += s.Value
		o.Kernels[name] = d
	}
	return nil
}
