package interp

import (
	"encoding/binary"
	"fmt"
	"strconv"
	"strings"
)

// An access is a load, a store or an atomic update.
type access struct {
	space  string // "s" (scalar), "global", "flat", "scratch" or "buffer" (scratch memory, on older chips)
	size   int
	signed bool
	dst    *operand // nil unless something is loaded
	data   *operand // nil unless something is stored
	update func(memory, data []byte)
	vector *operand // the parts of the address
	scalar *operand
	offset uint64
}

// cachePolicies are the modifiers that only concern caches. Whether an atomic returns a value, which some
// of them also say, shows in its operands.
var cachePolicies = []string{"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"}

func decodeAccess(s *statement) action {
	words := strings.SplitN(s.name, "_", 3)
	if len(words) < 3 {
		return nil
	}
	a := &access{space: words[0]}
	switch a.space + "_" + words[1] {
	case "s_load", "global_load", "flat_load", "scratch_load", "buffer_load":
		a.dst = s.operand(u32)
		a.format(s, words[2], a.dst)
		a.parseAddress(s, nil)
	case "global_store", "flat_store", "scratch_store", "buffer_store":
		a.update = func(memory, data []byte) { copy(memory, data) }
		a.parseAddress(s, func() { a.data = s.operand(u32) })
		a.format(s, words[2], a.data)
	case "global_atomic", "flat_atomic":
		a.parseAtomic(s, words[2])
	default:
		return nil
	}
	for _, policy := range cachePolicies {
		s.flag(policy)
	}
	if a.space == "s" {
		return a.loadScalars
	}
	return a.run
}

// format reads the end of a mnemonic, such as u8, b128 or d16_hi_b16.
func (a *access) format(s *statement, text string, register *operand) {
	for _, half := range []struct {
		prefix string
		part   part
	}{{"d16_hi_", highHalf}, {"d16_", lowHalf}} {
		if rest, ok := strings.CutPrefix(text, half.prefix); ok {
			text, register.part, register.rest = rest, half.part, restKept
		}
	}
	width, err := strconv.Atoi(strings.TrimLeft(text, "bui"))
	if err != nil || width/8 > maxAccess || (width+31)/32 != register.words {
		s.fail(errUnknown)
	}
	a.size, a.signed = width/8, strings.HasPrefix(text, "i")
}

// parseAddress takes the operands of the address. A store's data stands among them, where data takes it.
func (a *access) parseAddress(s *statement, data func()) {
	if data == nil {
		data = func() {}
	}
	a.vector, a.scalar, a.offset = &operand{}, &operand{}, uint64(s.number("offset"))
	switch a.space {
	case "s":
		a.scalar, a.vector = s.operand(u64), s.operand(u32)
	case "buffer":
		data()
		a.vector = s.operand(u32)
		s.operand(u64) // the resource, which compilers only ever point at scratch memory
		a.scalar = s.operand(u32)
		s.flag("offen")
	case "flat":
		a.vector = s.operand(u64)
		data()
	default:
		a.vector = s.operand(u64)
		data()
		a.scalar = s.operand(u64)
	}
}

func (a *access) loadScalars(w *wave) error {
	r := &w.request
	*r = request{address: w.scalar(a.scalar) + w.scalar(a.vector) + a.offset, size: a.size}
	if r.address%uint64(min(a.size, 4)) != 0 {
		return fmt.Errorf("scalar load from the unaligned address %#x", r.address)
	}
	memory, err := w.global(r)
	if err != nil {
		return err
	}
	for i := range a.dst.words {
		w.scalars[a.dst.register+i] = uint32(a.word(memory, i))
	}
	return nil
}

func (a *access) run(w *wave) error {
	addresses, base := &w.sources[0], w.scalar(a.scalar)
	if a.space == "buffer" {
		base /= uint64(w.lanes) // the stack pointer counts the bytes of all lanes
	}
	w.raw(addresses, a.vector, 0)
	for lane := range each(w.exec()) {
		memory, err := a.perform(w, lane, base+addresses[lane]+a.offset)
		if err != nil {
			return fmt.Errorf("lane %d: %w", lane, err)
		}
		for i := 0; a.dst != nil && i < a.dst.words; i++ {
			register := &w.vector(a.dst.register + i)[lane]
			*register = a.dst.insert(*register, a.word(memory, i))
		}
	}
	return nil
}

// perform carries out one lane's access.
func (a *access) perform(w *wave, lane int, address uint64) ([]byte, error) {
	r := &w.request
	*r = request{address: address, size: a.size, update: a.update}
	for i := 0; a.data != nil && i < a.data.words; i++ {
		binary.LittleEndian.PutUint32(r.data[4*i:], w.vector(a.data.register + i)[lane]>>a.data.part.shift)
	}
	if a.space == "scratch" || a.space == "buffer" {
		r.address &= ones(32)
		return w.private(lane, r)
	}
	return w.global(r)
}

// word returns the i-th register's worth of loaded memory.
func (a *access) word(memory []byte, i int) uint64 {
	v := loadUint(memory[4*i : min(4*i+4, len(memory))])
	if a.signed {
		return signExtend(v, uint(8*a.size))
	}
	return v
}

func loadUint(memory []byte) uint64 {
	var word [8]byte
	copy(word[:], memory)
	return binary.LittleEndian.Uint64(word[:])
}
