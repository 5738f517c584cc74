package signature

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math/bits"
)

const (
	// Section is the name of the ELF section that holds tables.
	Section = ".goispc"
	// Version is that of the format. It rises when a reader could misread a newer table;
	// readers ignore keys that they do not know.
	Version = 1
)

// A Table describes one object.
type Table struct {
	Version int    `json:"version"`
	Target  string `json:"target"`
	// Features are LLVM's names for the extensions that the code needs of the CPU.
	Features []string `json:"features,omitempty"`
	// Variant marks one of several builds of a source, among which a dispatcher chooses.
	Variant bool        `json:"variant,omitempty"`
	Exports []*Function `json:"exports,omitempty"`
}

// Encode returns the contents of the section, in the current version.
func (t Table) Encode() []byte {
	t.Version = Version
	data, err := json.Marshal(t)
	if err != nil {
		panic(err) // a table holds nothing that JSON lacks
	}
	return append(data, '\n')
}

// Decode reads the contents of a section. Every type in the result is consistent.
func Decode(section []byte) ([]Table, error) {
	var tables []Table
	for line := range bytes.Lines(section) {
		var t Table
		err := json.Unmarshal(line, &t)
		if t.Version > Version {
			return nil, fmt.Errorf("its signatures have format version %d, and this goispc reads up to %d", t.Version, Version)
		}
		if err == nil {
			err = t.check()
		}
		if err != nil {
			return nil, fmt.Errorf("damaged signatures: %w", err)
		}
		tables = append(tables, t)
	}
	return tables, nil
}

func (t Table) check() error {
	if t.Version < 1 {
		return errors.New("no format version")
	}
	for _, f := range t.Exports {
		if f == nil {
			return errors.New("an export is null")
		}
		valid := f.Result == nil || f.Result.valid()
		for _, p := range f.Params {
			valid = valid && p.Type.valid()
		}
		if !valid {
			return fmt.Errorf("a type of %q is impossible", f.Name)
		}
	}
	return nil
}

// valid reports whether every part of t lies within it, after the part before.
func (t *Type) valid() bool {
	if t == nil || t.Size <= 0 || t.Align <= 0 || bits.OnesCount64(uint64(t.Align)) != 1 {
		return false
	}
	switch t.Kind {
	case Array:
		return t.Elem.valid() && t.Len > 0 && t.Len <= t.Size/t.Elem.Size
	case Struct:
		end := int64(0)
		for _, f := range t.Fields {
			if !f.Type.valid() || f.Offset < end || f.Offset > t.Size-f.Type.Size {
				return false
			}
			end = f.Offset + f.Type.Size
		}
		return true
	case Opaque:
		return true
	}
	return t.Size == t.Kind.Size() && (t.Elem == nil || t.Elem.valid())
}
