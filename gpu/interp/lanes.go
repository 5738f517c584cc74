package interp

import (
	"errors"
	"math/bits"
)

// decodeLanes decodes the instructions that move values between lanes or registers, or know their lane.
func decodeLanes(s *statement) action {
	switch s.name {
	case "v_readlane_b32":
		dst, source, lane := s.operand(u32), s.operand(u32), s.operand(u32)
		return simple(func(w *wave) { w.setScalar(dst, uint64(w.vector(source.register)[w.lane(w.scalar(lane))])) })
	case "v_readfirstlane_b32":
		dst, source := s.operand(u32), s.operand(u32)
		return simple(func(w *wave) {
			w.raw(&w.sources[0], source, 0)
			w.setScalar(dst, w.sources[0][bits.TrailingZeros64(w.exec())%maxLanes])
		})
	case "v_writelane_b32":
		dst, source, lane := s.operand(u32), s.operand(u32), s.operand(u32)
		return simple(func(w *wave) { w.vector(dst.register)[w.lane(w.scalar(lane))] = uint32(w.scalar(source)) })
	case "v_mbcnt_lo_u32_b32":
		return decodeCountBelow(s, 0)
	case "v_mbcnt_hi_u32_b32":
		return decodeCountBelow(s, 32)
	case "ds_bpermute_b32":
		return decodePermute(s)
	case "v_movrels_b32":
		return decodeRelativeMove(s, 0, 1)
	case "v_movreld_b32":
		return decodeRelativeMove(s, 1, 0)
	case "v_swap_b32", "v_swap_b16":
		move := operations()["v_mov_"+s.name[len("v_swap_"):]]
		a, b := s.operand(move.dst), s.operand(move.dst)
		a.rest, b.rest = restKept, restKept
		return together(&vectorOp{operation: move, target: a, sources: []*operand{b}}, &vectorOp{operation: move, target: b, sources: []*operand{a}})
	}
	return nil
}

func (w *wave) lane(n uint64) int { return int(n % uint64(w.lanes)) }

// decodeCountBelow decodes v_mbcnt, which counts the bits below each lane in the half of a mask that starts at first.
func decodeCountBelow(s *statement, first int) action {
	dst, mask, addend := s.operand(u32), s.operand(u32), s.operand(u32)
	return simple(func(w *wave) {
		masks, sums := &w.sources[0], &w.sources[1]
		w.raw(masks, mask, 0)
		w.raw(sums, addend, 0)
		for lane := range w.lanes {
			sums[lane] += uint64(bits.OnesCount32(uint32(masks[lane] & (ones(uint(lane)) >> first))))
		}
		w.write(dst, 0, sums, w.exec())
	})
}

// decodePermute decodes ds_bpermute, by which each lane reads the lane at a byte address. An inactive lane reads as zero.
func decodePermute(s *statement) action {
	dst, address, data, offset := s.operand(u32), s.operand(u32), s.operand(u32), uint64(s.number("offset"))
	return simple(func(w *wave) {
		addresses, values, exec := &w.sources[0], &w.sources[1], w.exec()
		w.raw(addresses, address, 0)
		w.raw(values, data, 0)
		for lane := range w.lanes {
			from := w.lane((addresses[lane] + offset) / 4)
			w.results[0].values[lane] = values[from] * (exec >> from & 1)
		}
		w.write(dst, 0, &w.results[0].values, exec)
	})
}

// decodeRelativeMove decodes a move that adds m0 to the number of its destination or of its source.
func decodeRelativeMove(s *statement, toDst, toSource int) action {
	dst, source := s.operand(u32), s.operand(u32)
	return simple(func(w *wave) {
		m0 := int(w.scalars[regM0] % vectorCount)
		w.raw(&w.sources[0], source, m0*toSource)
		w.write(dst, m0*toDst, &w.sources[0], w.exec())
	})
}

// A dpp makes an operation take its first source from another lane of the same row of 16.
type dpp struct {
	from    [rowSize]int // for each place in a row; outside the row where there is none
	enabled uint64       // the lanes that the row and bank masks let write
	zero    bool         // a missing source reads as zero, and does not disable the lane
}

const rowSize = 16

// rowPatterns give the place in its row from which place i reads, under a modifier with the value n.
var rowPatterns = map[string]func(i int, n []int64) int{
	"quad_perm":       func(i int, n []int64) int { return i&^3 + int(n[i&3%len(n)]) },
	"row_shl":         func(i int, n []int64) int { return i + int(n[0]) },
	"row_shr":         func(i int, n []int64) int { return i - int(n[0]) },
	"row_ror":         func(i int, n []int64) int { return (i - int(n[0])) & 15 },
	"row_mirror":      func(i int, _ []int64) int { return i ^ 15 },
	"row_half_mirror": func(i int, _ []int64) int { return i ^ 7 },
}

func (s *statement) dpp() *dpp {
	if _, ok := s.modifiers["row_mask"]; !ok {
		return nil
	}
	d := &dpp{zero: s.flag("bound_ctrl")}
	rows, banks := s.number("row_mask"), s.number("bank_mask")
	for lane := range maxLanes {
		d.enabled |= uint64(rows>>(lane/rowSize)&(banks>>(lane/4%4))&1) << lane
	}
	for name, pattern := range rowPatterns {
		value, ok := s.modifiers[name]
		if !ok {
			continue
		}
		var n []int64
		if value != "" {
			n = s.list(name)
		}
		delete(s.modifiers, name)
		for i := range d.from {
			d.from[i] = pattern(i, n)
		}
		return d
	}
	s.fail(errors.New("unknown pattern of lanes"))
	return nil
}

// move permutes c, and returns the lanes that are to be written.
func (d *dpp) move(w *wave, c *column) uint64 {
	original, exec := *c, w.exec()
	lanes := exec & d.enabled
	for lane := range w.lanes {
		place := d.from[lane%rowSize]
		from := lane - lane%rowSize + place
		switch {
		case place >= 0 && place < rowSize && exec>>from&1 != 0:
			c[lane] = original[from]
		case d.zero:
			c[lane] = 0
		default:
			lanes &^= 1 << lane
		}
	}
	return lanes
}
