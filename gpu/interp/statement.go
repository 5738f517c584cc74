package interp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// A statement is an instruction's text being taken apart. A decoder takes the operands in order and the
// modifiers by name; whatever it leaves is an error, so nothing in the text is ignored by accident.
type statement struct {
	machine
	mnemonic  string // as printed
	name      string // its canonical form
	operands  []string
	modifiers map[string]string
	err       error
}

// machine is what decoding depends on.
type machine struct {
	generation int
	lanes      int
}

func parseStatement(text string, m machine) *statement {
	mnemonic, rest, _ := strings.Cut(text, " ")
	s := &statement{machine: m, mnemonic: mnemonic, name: canonical(mnemonic), modifiers: map[string]string{}}
	if rest == "" {
		return s
	}
	s.operands = strings.Split(rest, ", ")
	last := strings.Fields(s.operands[len(s.operands)-1])
	s.operands[len(s.operands)-1] = last[0]
	for _, modifier := range last[1:] {
		name, value, _ := strings.Cut(modifier, ":")
		s.modifiers[name] = value
	}
	return s
}

func (s *statement) fail(err error) {
	if s.err == nil {
		s.err = err
	}
}

// finish returns the first error, if there was one or if any text is left over.
func (s *statement) finish() error {
	if len(s.operands) > 0 {
		s.fail(fmt.Errorf("unexpected operand %q", s.operands[0]))
	}
	if len(s.modifiers) > 0 {
		s.fail(fmt.Errorf("unknown modifier %q", slices.Sorted(maps.Keys(s.modifiers))[0]))
	}
	return s.err
}

// word takes the next operand as text.
func (s *statement) word() string {
	if len(s.operands) == 0 {
		s.fail(errors.New("too few operands"))
		return "0"
	}
	text := s.operands[0]
	s.operands = s.operands[1:]
	return text
}

func (s *statement) operand(k kind) *operand { return s.parse(s.word(), k) }

func (s *statement) parse(text string, k kind) *operand {
	o, err := parseOperand(text, k)
	s.fail(err)
	return &o
}

// mask returns the named mask register (vcc or exec), at the width of the wave.
func (s *statement) mask(name string) *operand {
	if s.lanes == 32 {
		name += "_lo"
	}
	return s.parse(name, laneBit)
}

// modifier takes a modifier, and reports whether it was there.
func (s *statement) modifier(name string) (value string, ok bool) {
	value, ok = s.modifiers[name]
	delete(s.modifiers, name)
	return value, ok
}

func (s *statement) flag(name string) bool {
	_, ok := s.modifier(name)
	return ok
}

// number takes a modifier such as offset:16; it is 0 when absent.
func (s *statement) number(name string) int64 {
	if values := s.list(name); values != nil {
		return values[0]
	}
	return 0
}

// list takes a modifier such as op_sel:[0,1]; it is nil when absent.
func (s *statement) list(name string) []int64 {
	text, ok := s.modifier(name)
	if !ok {
		return nil
	}
	var values []int64
	for field := range strings.SplitSeq(strings.Trim(text, "[]"), ",") {
		n, err := strconv.ParseInt(field, 0, 64)
		s.fail(err)
		values = append(values, n)
	}
	return values
}

// switches takes a modifier with a 0 or 1 for each operand.
func (s *statement) switches(name string, absent bool) [4]bool {
	on := [4]bool{absent, absent, absent, absent}
	for i, n := range s.list(name) {
		on[i%len(on)] = n != 0
	}
	return on
}

// choice takes a modifier whose value is one of a table's keys.
func choice[T part | rest](s *statement, name string, table map[string]T) (T, bool) {
	text, present := s.modifier(name)
	value, known := table[text]
	if present && !known {
		s.fail(fmt.Errorf("unknown modifier %s:%s", name, text))
	}
	return value, present
}
