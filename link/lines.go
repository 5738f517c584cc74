package link

import (
	"cmp"
	"debug/dwarf"
	"debug/elf"
	"errors"
	"fmt"
	"io"
	"slices"
	"sort"
	"strings"
)

// A Line says which source line the code from Start up to End came from.
type Line struct {
	Start, End uint64
	File       string
	Line       int
}

// Lines is a line table, by ascending offset.
type Lines []Line

// Within returns the rows that overlap the code from start up to end.
func (t Lines) Within(start, end uint64) Lines {
	t = t[sort.Search(len(t), func(i int) bool { return t[i].End > start }):]
	return t[:sort.Search(len(t), func(i int) bool { return t[i].Start >= end })]
}

// Lines reads the DWARF line tables of the objects that have them.
func (img *Image) Lines() (Lines, error) {
	var table Lines
	for _, o := range img.objects {
		rows, err := o.readLines()
		if err != nil {
			return nil, fmt.Errorf("%s: reading its line table: %w", o.name, err)
		}
		table = append(table, rows...)
	}
	slices.SortFunc(table, func(a, b Line) int { return cmp.Compare(a.Start, b.Start) })
	return table, nil
}

func (o *object) readLines() (Lines, error) {
	if o.file.Section(".debug_line") == nil {
		return nil, nil
	}
	d, err := o.readDWARF()
	if err != nil {
		return nil, err
	}
	var table Lines
	for units := d.Reader(); ; units.SkipChildren() {
		unit, err := units.Next()
		if unit == nil || unit.Tag == 0 {
			return table, err
		}
		rows, err := d.LineReader(unit)
		if rows != nil {
			directory, _ := unit.Val(dwarf.AttrCompDir).(string)
			table, err = appendRows(table, rows, directory)
		}
		if err != nil {
			return nil, err
		}
	}
}

// appendRows names files as the compiler was given them. Code without a line of its
// own, such as what the compiler merged from several, continues the row before.
func appendRows(table Lines, rows *dwarf.LineReader, directory string) (Lines, error) {
	open := false
	for {
		var e dwarf.LineEntry
		if err := rows.Next(&e); errors.Is(err, io.EOF) {
			return slices.DeleteFunc(table, func(l Line) bool { return l.End <= l.Start }), nil
		} else if err != nil {
			return nil, err
		}
		if open {
			table[len(table)-1].End = e.Address
		}
		if e.EndSequence {
			open = false
		} else if e.File != nil && e.Line != 0 {
			row := Line{e.Address, e.Address, e.File.Name, e.Line}
			if directory != "" {
				row.File = strings.TrimPrefix(row.File, directory+"/")
			}
			if !open || table[len(table)-1].File != row.File || table[len(table)-1].Line != row.Line {
				table, open = append(table, row), true
			}
		}
	}
}

// readDWARF relocates the debug sections to the image's offsets. Package elf would
// put every section of code at zero.
func (o *object) readDWARF() (*dwarf.Data, error) {
	parts := map[string][]byte{}
	for i, s := range o.file.Sections {
		if name, ok := strings.CutPrefix(s.Name, ".debug_"); ok {
			contents, err := o.relocatedContents(i)
			if err != nil {
				return nil, err
			}
			parts[name] = contents
		}
	}
	d, err := dwarf.New(parts["abbrev"], nil, nil, parts["info"], parts["line"], nil, parts["ranges"], parts["str"])
	for _, name := range []string{"addr", "line_str", "str_offsets", "rnglists"} {
		if err == nil {
			err = d.AddSection(".debug_"+name, parts[name])
		}
	}
	return d, err
}

func (o *object) relocatedContents(index int) ([]byte, error) {
	contents, err := o.contents(o.file.Sections[index])
	if err != nil {
		return nil, err
	}
	for _, s := range o.file.Sections {
		if !holdsRelocations(s) || int(s.Info) != index {
			continue
		}
		list, err := o.readRelocations(s)
		if err != nil {
			return nil, err
		}
		for _, r := range list {
			k, known := machines[o.file.Machine].kinds[elf.R_TYPE64(r.Info)]
			if !known || k.formula != absolute || r.Off > uint64(len(contents)) || len(contents[r.Off:]) < k.field.size {
				continue // nothing that a line table needs
			}
			target := o.symbols[elf.R_SYM64(r.Info)]
			value := target.value
			if target.section != nil {
				value = target.offset()
			}
			k.field.store(contents[r.Off:], value+uint64(r.Addend))
		}
	}
	return contents, nil
}
