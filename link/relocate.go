package link

import (
	"cmp"
	"debug/elf"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/goispc/goispc/link/rt"
)

// A formula says what a relocation computes from its target T and its place P.
type formula uint8

const (
	absolute formula = iota // T, known only at loading
	relative                // T - P
	pages                   // T's page - P's page
	inPage                  // T within its page
)

// A route says how a relocation reaches its symbol.
type route uint8

const (
	direct  route = iota
	branch        // through a stub if the symbol is imported
	viaSlot       // the target is the symbol's slot in the GOT
)

// A field is the bits of a word that take a relocation's value.
type field struct {
	size        int  // of the word, in bytes
	shift, bits uint // where the field starts, and its width
	scale       uint // the low bits of the value that it leaves out, which must be zero
	split       bool // as in ADR: the lowest two bits are at 29, and the rest at shift
}

// A kind is a type of relocation.
type kind struct {
	formula formula
	route   route
	field   field
}

// A machine is what the linker knows of a CPU.
type machine struct {
	name      string
	kinds     map[uint32]kind
	kindName  func(uint32) string
	routines  [routineCount][]byte
	jumpStub  []byte // jumps to the address in a slot
	jumpFixes []fix  // point jumpStub at the slot
	pointer   uint32 // the type of relocation for a whole address

	serviceStub func(rt.Service) []byte
}

// A fix is a relocation in code of the linker's own.
type fix struct {
	offset uint64
	typ    uint32
	addend int64
}

var machines = map[elf.Machine]*machine{elf.EM_X86_64: &amd64, elf.EM_AARCH64: &arm64}

// MachineName returns the usual name of a CPU that can be linked.
func MachineName(m elf.Machine) string { return machines[m].name }

// A relocation is a place in a section that refers to a symbol.
type relocation struct {
	kind
	machine *machine
	typ     uint32
	origin  string // the object's name
	section *section
	at      uint64
	symbol  *symbol
	addend  int64
}

func (r relocation) place() uint64 { return r.section.offset + r.at }

func (r relocation) String() string {
	return fmt.Sprintf("%s: %s at %s+%#x against %q", r.origin, r.machine.kindName(r.typ), r.section.name, r.at, r.symbol.name)
}

// target returns the symbol whose address the relocated field holds.
func (r relocation) target() *symbol {
	switch {
	case r.route == viaSlot:
		return r.symbol.slot
	case r.route == branch && r.symbol.plt != nil:
		return r.symbol.plt
	}
	return r.symbol
}

func (l *linker) collectRelocations(o *object) error {
	for _, s := range o.file.Sections {
		if !holdsRelocations(s) {
			continue
		}
		if int(s.Info) >= len(o.file.Sections) {
			return damaged("%q relocates a section that does not exist", s.Name)
		}
		sec := o.sections[s.Info]
		if sec == nil {
			continue
		}
		list, err := o.readRelocations(s)
		if err != nil {
			return err
		}
		for _, in := range list {
			if err := l.collect(o, sec, in); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkOverlaps refuses two relocations of one byte, the later of which would undo the earlier.
func (l *linker) checkOverlaps() error {
	slices.SortStableFunc(l.relocations, func(a, b relocation) int { return cmp.Compare(a.place(), b.place()) })
	var end uint64
	for _, r := range l.relocations {
		if r.place() < end {
			return fmt.Errorf("%v: %w", r, damaged("it overlaps another relocation"))
		}
		end = r.place() + uint64(r.field.size)
	}
	return nil
}

func (l *linker) collect(o *object, sec *section, in elf.Rela64) error {
	typ, s := elf.R_TYPE64(in.Info), l.resolve(o.symbols[elf.R_SYM64(in.Info)])
	if typ == 0 {
		return nil // NONE, on every CPU
	}
	k, known := l.machine.kinds[typ]
	size := uint64(len(sec.bytes))
	switch {
	case !known:
		return fmt.Errorf("relocation %s against %q is not supported", l.machine.kindName(typ), s.name)
	case in.Off > size || uint64(k.field.size) > size-in.Off:
		return damaged("a relocation lies outside section %q", sec.name)
	case s.section == nil && (s.defined || s.binding == elf.STB_LOCAL):
		return fmt.Errorf("section %q refers to %q, which is not in memory", sec.name, s.name)
	case !s.defined && !slices.Contains(l.wanted, s):
		l.wanted = append(l.wanted, s)
	}
	if k.formula == absolute && sec.segment == constants && l.embedded {
		sec.segment = data // only data can be relocated there
	}
	l.relocations = append(l.relocations, relocation{k, l.machine, typ, o.name, sec, in.Off, s, in.Addend})
	return nil
}

// addIndirections makes the GOT slots and the stubs that relocations go through.
// It visits the relocations that it adds, too.
func (l *linker) addIndirections() {
	relocate := func(at *symbol, f fix, s *symbol) {
		r := relocation{l.machine.kinds[f.typ], l.machine, f.typ, "linker", at.section, f.offset, s, f.addend}
		l.relocations = append(l.relocations, r)
	}
	for i := 0; i < len(l.relocations); i++ { //nolint:intrange // The list grows.
		switch r, s := l.relocations[i], l.relocations[i].symbol; {
		case r.route == viaSlot && s.slot == nil:
			s.slot = l.addSection(".got", table, make([]byte, 8), 8)
			relocate(s.slot, fix{typ: l.machine.pointer}, s)
		case r.route == branch && s.imported >= 0 && s.plt == nil:
			s.plt = l.addSection(".plt", stubs, l.machine.jumpStub, 16)
			for _, f := range l.machine.jumpFixes {
				relocate(s.plt, f, s)
			}
		}
	}
}

func (l *linker) apply(r relocation) error {
	target := r.target()
	if err := l.checkReach(r, target); err != nil {
		return err
	}
	address, place := r.addend, int64(r.place())
	if target.imported < 0 {
		address += int64(target.offset())
	}
	word := l.bytesAt(r.place())
	switch {
	case r.formula == absolute:
		l.Pointers = append(l.Pointers, Pointer{r.place(), r.field.size, target.imported, address})
		return nil
	case r.formula == inPage:
		return r.field.put(word, address&(page-1), false)
	case r.formula == pages && l.embedded:
		// The image's pages are not the CPU's, so ADRP becomes an ADR of the image's page.
		word[3] &^= 0x80
		return adr.put(word, address&^(page-1)-place, true)
	case r.formula == pages:
		return r.field.put(word, address&^(page-1)-place&^(page-1), true)
	}
	return r.field.put(word, address-place, true)
}

// checkReach refuses a relocation whose value would depend on a distance that is not known.
func (l *linker) checkReach(r relocation, target *symbol) error {
	inText := func(s *section) bool { return s.segment <= stubs }
	switch {
	case target.imported >= 0 && (r.formula != absolute || r.field.size != 8):
		return fmt.Errorf("undefined symbol; to take it from a shared library, %s", usePIC)
	case !l.embedded:
		return nil
	case r.formula == absolute && inText(r.section):
		return errors.New("embedded code cannot hold an absolute address")
	case r.formula != absolute && inText(r.section) != inText(target.section):
		return errors.New("embedded code cannot refer to writable data, the GOT or imports")
	}
	return nil
}

func (f field) load(b []byte) uint64 {
	if f.size == 8 {
		return binary.LittleEndian.Uint64(b)
	}
	return uint64(binary.LittleEndian.Uint32(b))
}

func (f field) store(b []byte, word uint64) {
	if f.size == 8 {
		binary.LittleEndian.PutUint64(b, word)
	} else {
		binary.LittleEndian.PutUint32(b, uint32(word))
	}
}

// spread moves the low bits of v to their places in the word.
func (f field) spread(v uint64) uint64 {
	v &= 1<<f.bits - 1
	if f.split {
		return v&3<<29 | v>>2<<f.shift
	}
	return v << f.shift
}

func (f field) put(b []byte, value int64, signed bool) error {
	v, unused := value>>f.scale, 64-f.bits
	switch {
	case v<<f.scale != value:
		return fmt.Errorf("the target is not aligned to %d bytes", 1<<f.scale)
	case signed && v<<unused>>unused != v:
		return fmt.Errorf("the target is %d bytes away, which is out of range", value)
	}
	f.store(b, f.load(b)&^f.spread(^uint64(0))|f.spread(uint64(v)))
	return nil
}

// get is the inverse of put.
func (f field) get(b []byte, signed bool) int64 {
	word, unused := f.load(b), 64-f.bits
	v := word >> f.shift
	if f.split {
		v = v<<2 | word>>29&3
	}
	if signed {
		return int64(v<<unused) >> unused << f.scale
	}
	return int64(v << unused >> unused << f.scale)
}
