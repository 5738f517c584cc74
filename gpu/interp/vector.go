package interp

import (
	"fmt"
	"strings"
)

// A vectorOp is an operation of the vector unit with its operands. All its sources are read before
// anything is written.
type vectorOp struct {
	*operation
	target  *operand // nil for a comparison
	flags   *operand // nil unless the operation has a flag
	sources []*operand
	clamp   bool
	dpp     *dpp
}

// A result is what a vectorOp is about to write.
type result struct {
	values column
	flags  uint64
	lanes  uint64
}

// decodeVector decodes the vector unit's arithmetic.
func decodeVector(s *statement) action {
	var v *vectorOp
	switch {
	case strings.HasPrefix(s.name, "v_pk_"):
		return decodePacked(s)
	case strings.HasPrefix(s.name, "v_dot"):
		v = s.dotOp()
	case strings.HasPrefix(s.name, "v_fma_mix"):
		v = s.mixedOp()
	case strings.HasPrefix(s.name, "v_"):
		v = s.vectorOp()
	}
	if v == nil {
		return nil
	}
	return simple(func(w *wave) {
		v.compute(w, &w.results[0])
		v.commit(w, &w.results[0])
	})
}

func decodeDual(first, second *statement) action {
	x, y := first.vectorOp(), second.vectorOp()
	if x == nil || y == nil {
		first.fail(errUnknown)
	}
	return together(x, y)
}

// together executes two operations as one.
func together(x, y *vectorOp) action {
	return simple(func(w *wave) {
		x.compute(w, &w.results[0])
		y.compute(w, &w.results[1])
		x.commit(w, &w.results[0])
		y.commit(w, &w.results[1])
	})
}

func (s *statement) vectorOp() *vectorOp {
	name := strings.Replace(s.name, "v_cmpx_", "v_cmp_", 1)
	op := operations()[name]
	if op == nil {
		return nil
	}
	v := &vectorOp{operation: op, clamp: s.flag("clamp"), dpp: s.dpp()}
	if op.value != nil {
		v.target = s.operand(op.dst)
	}
	if name != s.name {
		v.flags = s.mask("exec")
	} else if op.flag != nil {
		v.flags = s.operand(laneBit)
	}
	v.sources = s.sources(op, v.target)
	s.selectHalves(v)
	s.selectParts(v)
	return v
}

// selectHalves places the 16-bit operands in their registers.
func (s *statement) selectHalves(v *vectorOp) {
	high := s.switches("op_sel", false)
	for i, o := range v.sources {
		if high[i] && o != v.target {
			o.part = highHalf
		}
	}
	if v.target == nil || v.dst.bits != 16 || strings.HasSuffix(s.mnemonic, "_sdwa") {
		return
	}
	if high[len(v.sources)] {
		v.target.part = highHalf
	} else if v.target.part != highHalf {
		v.target.part = lowHalf
	}
	// On gfx9 the operations that it inherited, which have a short encoding or "legacy" in their name,
	// clear the other half.
	if s.generation > 9 || s.mnemonic == s.name {
		v.target.rest = restKept
	}
}

var (
	sdwaParts = map[string]part{
		"BYTE_0": {0, 8}, "BYTE_1": {8, 8}, "BYTE_2": {16, 8}, "BYTE_3": {24, 8}, "WORD_0": lowHalf, "WORD_1": highHalf, "DWORD": {},
	}
	sdwaRests = map[string]rest{"UNUSED_PAD": restZero, "UNUSED_SEXT": restSign, "UNUSED_PRESERVE": restKept}
)

// selectParts applies the modifiers of sub-dword addressing.
func (s *statement) selectParts(v *vectorOp) {
	for i, o := range v.sources {
		if p, ok := choice(s, fmt.Sprintf("src%d_sel", i), sdwaParts); ok {
			o.part = p
		}
	}
	if v.target == nil {
		return
	}
	if p, ok := choice(s, "dst_sel", sdwaParts); ok {
		v.target.part = p
		v.target.rest, _ = choice(s, "dst_unused", sdwaRests)
	}
}

func (v *vectorOp) compute(w *wave, r *result) {
	r.lanes, r.flags = w.exec(), 0
	for i, o := range v.sources {
		c := &w.sources[i]
		w.raw(c, o, w.offsets[min(i+1, len(w.offsets)-1)])
		if i == 0 && v.dpp != nil {
			r.lanes = v.dpp.move(w, c)
		}
		o.values(c[:w.lanes])
	}
	for i := len(v.sources); i < len(w.sources); i++ {
		clear(w.sources[i][:w.lanes])
	}
	var last in
	var value, flag uint64
	known := false
	for lane := range each(r.lanes) {
		// Neighbouring lanes often agree, and a uniform value is the same in all.
		if x := (in{w.sources[0][lane], w.sources[1][lane], w.sources[2][lane], w.sources[3][lane]}); x != last || !known {
			value, flag = v.apply(x)
			last, known = x, true
		}
		r.values[lane] = value
		r.flags |= flag << lane
	}
}

func (v *vectorOp) apply(x in) (value, flag uint64) {
	if v.value != nil {
		if value = v.value(x); v.clamp {
			value = v.dst.clamp(value)
		}
	}
	return v.dst.narrow(value), bit(v.flag != nil && v.flag(x))
}

func (v *vectorOp) commit(w *wave, r *result) {
	if v.target != nil {
		w.write(v.target, w.offsets[0], &r.values, r.lanes)
	}
	if v.flags != nil {
		w.setScalar(v.flags, r.flags)
	}
}

// values is value for all lanes, in place.
func (o *operand) values(lanes []uint64) {
	if o.kind == laneBit {
		for lane, raw := range lanes {
			lanes[lane] = raw >> lane & 1
		}
		return
	}
	last, value := lanes[0], o.value(lanes[0])
	for lane, raw := range lanes {
		if raw != last {
			last, value = raw, o.value(raw)
		}
		lanes[lane] = value
	}
}
