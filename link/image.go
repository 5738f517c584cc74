package link

import (
	"debug/elf"
	"encoding/binary"
	"fmt"
	"math"
	"sort"
)

// An Object is the contents of a relocatable ELF file, with a name for messages.
type Object struct {
	Name string
	Data []byte
}

// An Image is linked code and data. Addresses in it are offsets from its start.
type Image struct {
	Machine elf.Machine
	// Text is read-only and executable.
	Text []byte
	// Data is the start of the writable part, which runs from DataOffset to Size and is otherwise zero.
	Data             []byte
	DataOffset, Size uint64

	// Symbols are the functions and variables, by ascending offset.
	Symbols []Symbol
	// Imports are the symbols that no object defines.
	Imports []Import
	// Pointers are the words that hold an absolute address.
	Pointers []Pointer
	// Constructors are the offsets of pointers to functions that must run first, in order.
	Constructors []uint64

	embedded    bool
	objects     []*object
	globals     map[string]*symbol
	relocations []relocation
}

// A Symbol is a named part of an image.
type Symbol struct {
	Name         string
	Offset, Size uint64
	Function     bool
	Global       bool
	Supplied     bool // by the linker, not by an object
}

// An Import is a symbol that the loader must find. A weak one may be missing, and is then zero.
type Import struct {
	Name   string
	Weak   bool
	Object string // the first that uses it
}

// A Pointer is a word of Size bytes, at Offset, that holds the address Target of the
// image. If Import is not negative, it holds the address of that import plus Target.
// Only objects that are not position-independent have pointers of four bytes.
type Pointer struct {
	Offset uint64
	Size   int
	Import int
	Target int64
}

// Lookup returns the offset of a global symbol.
func (img *Image) Lookup(name string) (offset uint64, ok bool) {
	s := img.globals[name]
	if s == nil || s.section == nil {
		return 0, false
	}
	return s.offset(), true
}

// FunctionAt returns the function that holds an offset.
func (img *Image) FunctionAt(offset uint64) (Symbol, bool) {
	i := sort.Search(len(img.Symbols), func(i int) bool { return img.Symbols[i].Offset > offset })
	if i == 0 {
		return Symbol{}, false
	}
	s := img.Symbols[i-1]
	return s, s.Function && offset-s.Offset < s.Size
}

// Sections returns, for each object that has one, the contents of the section with the given name.
func (img *Image) Sections(name string) ([]Object, error) {
	var found []Object
	for _, o := range img.objects {
		if s := o.file.Section(name); s != nil {
			data, err := o.contents(s)
			if err != nil {
				return nil, fmt.Errorf("%s: %w", o.name, err)
			}
			found = append(found, Object{o.name, data})
		}
	}
	return found, nil
}

// A Placement says where an image and its imports are in an address space.
type Placement struct {
	Base    uint64 // a multiple of 4096
	Imports []uint64
}

// CopyTo writes the image, as it is at a placement, into zeroed memory of at least Size bytes.
func (img *Image) CopyTo(memory []byte, at Placement) error {
	copy(memory, img.Text)
	copy(memory[img.DataOffset:], img.Data)
	for _, p := range img.Pointers {
		address := at.Base + uint64(p.Target)
		if p.Import >= 0 {
			address = at.Imports[p.Import] + uint64(p.Target)
		}
		switch {
		case p.Size == 8:
			binary.LittleEndian.PutUint64(memory[p.Offset:], address)
		case address <= math.MaxInt32:
			binary.LittleEndian.PutUint32(memory[p.Offset:], uint32(address))
		default:
			return fmt.Errorf("the address %#x does not fit in 32 bits; %s", address, usePIC)
		}
	}
	return nil
}

const usePIC = "compile position-independent code (--pic, or -fPIC for C)"
