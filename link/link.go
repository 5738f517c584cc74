package link

import (
	"cmp"
	"debug/elf"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Options adjust a link. The zero value makes an image for a loader to map.
type Options struct {
	// Embedded makes Text fit to be part of another program's code: it may start at any
	// multiple of 64, and the writable part may be anywhere. So Text cannot refer to
	// that part or to imports, and on AArch64 it is limited to 1 MiB. Code reaches its
	// data by calling EndOfText, where the embedder puts a function of its own.
	Embedded bool
}

// EndOfText is the symbol for the first byte after an embedded image's Text, a multiple of 16.
const EndOfText = "__goispc_end_of_text"

// segmentAlignment is the largest page size of the supported systems.
const segmentAlignment = 64 << 10

type linker struct {
	*Image
	machine *machine
	added   []*section // the linker's own
	wanted  []*symbol  // undefined symbols that relocations use, in order of first use
}

// Link joins objects. It keeps their data, which must not change afterwards.
func Link(objects []Object, options Options) (*Image, error) {
	if len(objects) == 0 {
		return nil, errors.New("no objects to link")
	}
	l := &linker{Image: &Image{embedded: options.Embedded, globals: map[string]*symbol{}}}
	for _, in := range objects {
		if err := l.add(in); err != nil {
			return nil, fmt.Errorf("%s: %w", in.Name, err)
		}
	}
	for _, o := range l.objects {
		if err := l.collectRelocations(o); err != nil {
			return nil, fmt.Errorf("%s: %w", o.name, err)
		}
	}
	l.supply()
	l.addIndirections()
	if err := l.layOut(); err != nil {
		return nil, err
	}
	if err := l.checkOverlaps(); err != nil {
		return nil, err
	}
	for _, r := range l.relocations {
		if err := l.apply(r); err != nil {
			return nil, fmt.Errorf("%v: %w", r, err)
		}
	}
	l.listSymbols()
	l.listConstructors()
	return l.Image, nil
}

func (l *linker) add(in Object) error {
	o, err := readObject(in)
	if err != nil {
		return err
	}
	if l.machine == nil {
		l.Machine, l.machine = o.file.Machine, machines[o.file.Machine]
	} else if o.file.Machine != l.Machine {
		return fmt.Errorf("an object for %s, but %s is for %s", MachineName(o.file.Machine), l.objects[0].name, l.machine.name)
	}
	l.objects = append(l.objects, o)
	for _, s := range o.symbols {
		if s.binding == elf.STB_LOCAL {
			continue
		}
		switch old := l.globals[s.name]; {
		case old != nil && old.strength() == strong && s.strength() == strong:
			return fmt.Errorf("duplicate symbol %q, first defined in %s", s.name, old.object.name)
		case old == nil || s.replaces(old):
			l.globals[s.name] = s
		}
	}
	return nil
}

func (s *symbol) replaces(old *symbol) bool {
	switch {
	case s.strength() != old.strength():
		return s.strength() > old.strength()
	case s.strength() == common:
		return s.size > old.size
	}
	return !s.defined && old.binding == elf.STB_WEAK // one firm use makes a symbol required
}

// resolve returns the definition that a symbol of an object stands for.
func (img *Image) resolve(s *symbol) *symbol {
	if s.binding == elf.STB_LOCAL {
		return s
	}
	return img.globals[s.name]
}

// addSection adds bytes of the linker's own, and returns a symbol for their start.
func (l *linker) addSection(name string, seg segment, contents []byte, alignment uint64) *symbol {
	sec := &section{name: name, segment: seg, bytes: contents, size: uint64(len(contents)), alignment: alignment}
	l.added = append(l.added, sec)
	return &symbol{name: name, section: sec, size: sec.size, defined: true, imported: -1}
}

func (l *linker) allSections() []*section {
	var all []*section
	for _, o := range l.objects {
		all = append(all, o.sections...)
	}
	return slices.DeleteFunc(append(all, l.added...), func(s *section) bool { return s == nil })
}

func alignUp(n, alignment uint64) uint64 { return (n + alignment - 1) &^ (alignment - 1) }

func (l *linker) layOut() error {
	all := l.allSections()
	slices.SortStableFunc(all, func(a, b *section) int { return cmp.Compare(a.segment, b.segment) })
	var end uint64
	place := func(last segment) {
		for ; len(all) > 0 && all[0].segment <= last; all = all[1:] {
			all[0].offset = alignUp(end, all[0].alignment)
			end = all[0].offset + all[0].size
		}
	}
	place(stubs)
	textSize := alignUp(end, 16)
	l.DataOffset = alignUp(textSize, segmentAlignment)
	end = l.DataOffset
	place(data)
	dataSize := end - l.DataOffset
	place(zeroed)
	if l.Size = end; l.Size > maxImage {
		return fmt.Errorf("the code and data take %d bytes, above the limit of 2 GiB", l.Size)
	}
	if s := l.globals[EndOfText]; s != nil && s.section != nil && s.section.name == EndOfText {
		s.section.offset = textSize
	}
	l.Text, l.Data = make([]byte, textSize), make([]byte, dataSize)
	for _, s := range l.allSections() {
		if len(s.bytes) > 0 {
			copy(l.bytesAt(s.offset), s.bytes)
		}
		s.bytes = nil
	}
	return nil
}

// bytesAt returns the contents from an offset to the end of its part of the image.
func (img *Image) bytesAt(offset uint64) []byte {
	if offset < img.DataOffset {
		return img.Text[offset:]
	}
	return img.Data[offset-img.DataOffset:]
}

func (l *linker) listSymbols() {
	list := func(s *symbol) {
		if s.listed() && l.resolve(s) == s {
			l.Symbols = append(l.Symbols, Symbol{
				Name: s.name, Offset: s.offset(), Size: s.size,
				Function: s.kind == elf.STT_FUNC, Global: s.binding != elf.STB_LOCAL, Supplied: s.section.segment == stubs,
			})
		}
	}
	for _, o := range l.objects {
		for _, s := range o.symbols {
			list(s)
		}
	}
	slices.SortStableFunc(l.Symbols, func(a, b Symbol) int {
		return cmp.Or(cmp.Compare(a.Offset, b.Offset), cmp.Compare(a.Size, b.Size))
	})
}

// listConstructors orders sections named .init_array.N by N, and those without a number last.
func (l *linker) listConstructors() {
	const prefix = ".init_array"
	priority := func(s *section) int {
		if n, err := strconv.Atoi(strings.TrimPrefix(s.name, prefix+".")); err == nil {
			return n
		}
		return 1 << 16
	}
	arrays := slices.DeleteFunc(l.allSections(), func(s *section) bool {
		return s.segment == zeroed || !strings.HasPrefix(s.name, prefix)
	})
	slices.SortStableFunc(arrays, func(a, b *section) int { return cmp.Compare(priority(a), priority(b)) })
	for _, s := range arrays {
		for i := range s.size / 8 {
			l.Constructors = append(l.Constructors, s.offset+8*i)
		}
	}
}
