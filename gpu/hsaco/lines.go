package hsaco

import (
	"debug/dwarf"
	"fmt"
)

// Line returns the file and line of the instruction at an address, or "" if the object has no line table.
func (o *Object) Line(address uint64) string {
	data, err := o.elf.DWARF()
	if err != nil {
		return ""
	}
	unit, err := data.Reader().SeekPC(address)
	if err != nil {
		return ""
	}
	var entry dwarf.LineEntry
	if lines, _ := data.LineReader(unit); lines == nil || lines.SeekPC(address, &entry) != nil || entry.Line == 0 || entry.File == nil {
		return ""
	}
	return fmt.Sprintf("%s:%d", entry.File.Name, entry.Line)
}
