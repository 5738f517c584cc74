package link

import (
	"bytes"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"strings"
)

const (
	// maxImage keeps every part of an image within reach of a 32-bit displacement.
	maxImage = 1<<31 - 1
	// page is the alignment that a loader promises, and the unit of AArch64's ADRP.
	page = 4096
)

// An object is an ELF file that has been read and checked.
type object struct {
	name     string
	size     uint64
	file     *elf.File
	sections []*section // by ELF index; nil for those that are not loaded
	symbols  []*symbol  // by ELF index
}

// A segment is a part of the image; sections are laid out in this order.
type segment uint8

const (
	code segment = iota
	constants
	stubs
	table // the global offset table
	data
	zeroed
)

// A section is bytes that stay together in the image.
type section struct {
	name            string
	segment         segment
	bytes           []byte // nil if zeroed
	size, alignment uint64
	offset          uint64
}

// A symbol is a place in a section, or an import, or as yet undefined.
type symbol struct {
	name        string
	object      *object
	section     *section
	value, size uint64
	kind        elf.SymType
	binding     elf.SymBind
	defined     bool // also true in a section that is not loaded

	imported  int     // the index in Image.Imports, or -1
	slot, plt *symbol // its entry in the GOT, and a stub that jumps through that
}

func (s *symbol) offset() uint64 { return s.section.offset + s.value }

// gnuUnique is the binding of C++'s inline variables.
const gnuUnique = elf.STB_LOOS

// strength ranks definitions of one name: the strongest stands.
type strength uint8

const (
	undefined strength = iota
	weak
	common
	strong
)

func (s *symbol) strength() strength {
	switch {
	case !s.defined:
		return undefined
	case s.kind == elf.STT_COMMON:
		return common
	case s.binding == elf.STB_WEAK || s.binding == gnuUnique:
		return weak
	}
	return strong
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("damaged object: "+format, args...)
}

func readObject(in Object) (*object, error) {
	if !bytes.HasPrefix(in.Data, []byte(elf.ELFMAG)) {
		return nil, errors.New("not an ELF object file")
	}
	file, err := elf.NewFile(bytes.NewReader(in.Data))
	switch {
	case err != nil:
		return nil, damaged("%w", err)
	case file.Class != elf.ELFCLASS64 || file.Data != elf.ELFDATA2LSB || machines[file.Machine] == nil:
		return nil, fmt.Errorf("an object for %v (%v), but only 64-bit x86-64 and aarch64 can be linked", file.Machine, file.Class)
	case file.Type != elf.ET_REL:
		return nil, fmt.Errorf("not a relocatable object, but of type %v", file.Type)
	}
	o := &object{name: in.Name, size: uint64(len(in.Data)), file: file, sections: make([]*section, len(file.Sections))}
	for i, s := range file.Sections {
		if s.Type == elf.SHT_SYMTAB || s.Type == elf.SHT_STRTAB {
			err = o.checkExtent(s)
		} else if loaded(s) {
			o.sections[i], err = o.readSection(s)
		}
		if err != nil {
			return nil, err
		}
	}
	return o, o.readSymbols()
}

// loaded leaves out notes and unwinding tables, which nothing here reads.
func loaded(s *elf.Section) bool {
	return s.Flags&elf.SHF_ALLOC != 0 && s.Type != elf.SHT_NOTE && s.Name != ".eh_frame"
}

// checkExtent makes sure that reading s takes no more memory than its file's size warrants.
func (o *object) checkExtent(s *elf.Section) error {
	const maxCompression = 100
	if s.Type == elf.SHT_NOBITS || s.Offset > o.size || s.FileSize > o.size-s.Offset || s.Size/maxCompression > o.size {
		return damaged("section %q lies outside the file", s.Name)
	}
	return nil
}

func (o *object) contents(s *elf.Section) ([]byte, error) {
	if err := o.checkExtent(s); err != nil {
		return nil, err
	}
	b, err := s.Data()
	if err != nil || uint64(len(b)) != s.Size {
		return nil, damaged("section %q cannot be read", s.Name)
	}
	return b, nil
}

func (o *object) readSection(s *elf.Section) (*section, error) {
	sec, err := newSection(s.Name, zeroed, s.Size, s.Addralign)
	if err != nil || s.Type == elf.SHT_NOBITS {
		return sec, err
	}
	switch {
	case s.Flags&elf.SHF_EXECINSTR != 0:
		sec.segment = code
	case s.Flags&elf.SHF_WRITE != 0:
		sec.segment = data
	default:
		sec.segment = constants
	}
	sec.bytes, err = o.contents(s)
	return sec, err
}

func newSection(name string, seg segment, size, alignment uint64) (*section, error) {
	switch {
	case bits.OnesCount64(alignment) > 1:
		return nil, damaged("%q has an alignment of %d", name, alignment)
	case alignment > page:
		return nil, fmt.Errorf("%q asks for an alignment of %d, above the limit of %d", name, alignment, page)
	case size > maxImage:
		return nil, fmt.Errorf("%q takes %d bytes, above the limit of 2 GiB", name, size)
	}
	return &section{name: name, segment: seg, size: size, alignment: max(alignment, 1)}, nil
}

func (o *object) readSymbols() error {
	list, err := o.file.Symbols()
	if err != nil && !errors.Is(err, elf.ErrNoSymbols) {
		return damaged("%w", err)
	}
	o.symbols = []*symbol{{object: o, defined: true, imported: -1}}
	for _, in := range list {
		s, err := o.readSymbol(in)
		if err != nil {
			return err
		}
		o.symbols = append(o.symbols, s)
	}
	return nil
}

func (o *object) readSymbol(in elf.Symbol) (s *symbol, err error) {
	s = &symbol{
		name: in.Name, object: o, value: in.Value, size: in.Size, imported: -1,
		kind: elf.ST_TYPE(in.Info), binding: elf.ST_BIND(in.Info), defined: in.Section != elf.SHN_UNDEF,
	}
	switch {
	case s.kind == elf.STT_GNU_IFUNC:
		return nil, fmt.Errorf("%q is an indirect function (ifunc), which is not supported", s.name)
	case in.Section == elf.SHN_COMMON:
		s.kind, s.value = elf.STT_COMMON, 0
		s.section, err = newSection(s.name, zeroed, in.Size, in.Value)
		o.sections = append(o.sections, s.section)
		return s, err
	case !s.defined || in.Section == elf.SHN_ABS:
		return s, nil
	case int(in.Section) >= len(o.file.Sections):
		return nil, damaged("symbol %q is in section %d, which does not exist", s.name, in.Section)
	}
	if s.kind == elf.STT_SECTION {
		s.name = o.file.Sections[in.Section].Name
	}
	if s.section = o.sections[in.Section]; s.section != nil && s.value > s.section.size {
		return nil, damaged("symbol %q lies outside its section", s.name)
	}
	return s, nil
}

// readRelocations decodes a relocation section.
func (o *object) readRelocations(s *elf.Section) ([]elf.Rela64, error) {
	raw, err := o.contents(s)
	if err != nil {
		return nil, err
	}
	const size = 24
	if s.Type != elf.SHT_RELA || len(raw)%size != 0 {
		return nil, damaged("section %q is not a list of relocations with addends", s.Name)
	}
	list := make([]elf.Rela64, len(raw)/size)
	for i := range list {
		word := func(n int) uint64 { return binary.LittleEndian.Uint64(raw[i*size+8*n:]) }
		list[i] = elf.Rela64{Off: word(0), Info: word(1), Addend: int64(word(2))}
		if int(elf.R_SYM64(list[i].Info)) >= len(o.symbols) {
			return nil, damaged("a relocation in %q names a symbol that does not exist", s.Name)
		}
	}
	return list, nil
}

// compactRelocations is the type of LLVM's CREL sections.
const compactRelocations = elf.SectionType(0x40000014)

func holdsRelocations(s *elf.Section) bool {
	return s.Type == elf.SHT_RELA || s.Type == elf.SHT_REL || s.Type == compactRelocations
}

// listed leaves out the assembler's own labels and AArch64's marks of code and data.
func (s *symbol) listed() bool {
	return s.section != nil && s.kind != elf.STT_SECTION && s.name != "" &&
		!strings.HasPrefix(s.name, ".L") && !strings.HasPrefix(s.name, "$")
}
