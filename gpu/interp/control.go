package interp

import (
	"fmt"
	"slices"
	"strings"
)

// branches give the condition under which each relative branch is taken.
var branches = map[string]func(*wave) bool{
	"s_branch":         func(*wave) bool { return true },
	"s_cbranch_scc0":   func(w *wave) bool { return w.scalars[regSCC]&1 == 0 },
	"s_cbranch_scc1":   func(w *wave) bool { return w.scalars[regSCC]&1 != 0 },
	"s_cbranch_vccz":   func(w *wave) bool { return w.pair(regVCC)&ones(uint(w.lanes)) == 0 },
	"s_cbranch_vccnz":  func(w *wave) bool { return w.pair(regVCC)&ones(uint(w.lanes)) != 0 },
	"s_cbranch_execz":  func(w *wave) bool { return w.exec() == 0 },
	"s_cbranch_execnz": func(w *wave) bool { return w.exec() != 0 },
}

// decodeControl decodes the scalar instructions that change the pc or a mode.
func decodeControl(s *statement) action {
	if taken, ok := branches[s.name]; ok {
		distance := 4 * i16.widen(s.operand(i16).constant)
		return simple(func(w *wave) {
			if taken(w) {
				w.pc += distance
			}
		})
	}
	switch s.name {
	case "s_endpgm":
		return simple(func(w *wave) { w.ended = true })
	case "s_trap":
		s.word()
		return func(*wave) error { return ErrTrap }
	case "s_getpc_b64":
		dst := s.operand(u64)
		return simple(func(w *wave) { w.setScalar(dst, w.pc) })
	case "s_setpc_b64":
		target := s.operand(u64)
		return simple(func(w *wave) { w.pc = w.scalar(target) })
	case "s_swappc_b64":
		link, target := s.operand(u64), s.operand(u64)
		return simple(func(w *wave) {
			next := w.pc
			w.pc = w.scalar(target)
			w.setScalar(link, next)
		})
	case "s_memtime":
		dst := s.operand(u64)
		return simple(func(w *wave) { w.setScalar(dst, uint64(w.steps)) })
	case "s_getreg_b32":
		return decodeCycles(s)
	case "s_set_gpr_idx_on":
		return decodeIndexing(s)
	case "s_set_gpr_idx_off":
		return simple(func(w *wave) { w.offsets = [4]int{} })
	}
	return nil
}

// cycleCounters are the hardware registers that hold the clock, with the first of its bits in each.
var cycleCounters = map[string]int{"SHADER_CYCLES": 0, "SHADER_CYCLES_LO": 0, "SHADER_CYCLES_HI": 32}

func decodeCycles(s *statement) action {
	dst := s.operand(u32)
	shift, ok := cycleCounters[strings.TrimSuffix(strings.TrimPrefix(s.word(), "hwreg(HW_REG_"), ")")]
	if !ok {
		return nil
	}
	s.operands = nil // the offset and the width of the field
	return simple(func(w *wave) { w.setScalar(dst, uint64(w.steps)>>shift) })
}

func decodeIndexing(s *statement) action {
	index := s.operand(u32)
	var positions []int
	for name := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(s.word(), "gpr_idx("), ")"), ",") {
		position := slices.Index([]string{"DST", "SRC0", "SRC1", "SRC2"}, name)
		if position < 0 {
			s.fail(fmt.Errorf("unknown indexing mode %q", name))
		}
		positions = append(positions, position)
	}
	return simple(func(w *wave) {
		w.offsets = [4]int{}
		for _, position := range positions {
			w.offsets[position] = int(w.scalar(index) & 0xff)
		}
	})
}

// simple makes an action of a function that cannot fail.
func simple(f func(*wave)) action {
	return func(w *wave) error {
		f(w)
		return nil
	}
}
