package interp

import "strings"

// decodePacked decodes v_pk_*, which is one operation on the low halves of its operands and the same on
// the high ones. The halves of 32-bit operations are whole registers.
func decodePacked(s *statement) action {
	if s.name == "v_pk_mov_b32" {
		return decodePackedMove(s)
	}
	op := operations()[strings.Replace(s.name, "_pk_", "_", 1)]
	if op == nil || op.value == nil || op.flag != nil {
		return nil
	}
	target := s.operand(op.dst)
	target.rest = restKept
	sources, clamp := s.sources(op, target), s.flag("clamp")
	var halves [2]*vectorOp
	for i, modifiers := range [2]struct{ high, neg string }{{"op_sel", "neg_lo"}, {"op_sel_hi", "neg_hi"}} {
		high, neg := s.switches(modifiers.high, i == 1), s.switches(modifiers.neg, false)
		halves[i] = &vectorOp{operation: op, target: target.half(i == 1), clamp: clamp}
		for j, o := range sources {
			h := o.half(high[j] && o != target || i == 1 && o == target)
			h.neg = neg[j]
			halves[i].sources = append(halves[i].sources, h)
		}
	}
	return together(halves[0], halves[1])
}

// decodePackedMove decodes the move whose low half comes from the first source and high half from the second.
func decodePackedMove(s *statement) action {
	target, high := s.operand(u32), s.switches("op_sel", false)
	var halves [2]*vectorOp
	for i := range halves {
		source := s.operand(u32).half(high[i])
		halves[i] = &vectorOp{operation: operations()["v_mov_b32"], target: target.half(i == 1), sources: []*operand{source}}
	}
	return together(halves[0], halves[1])
}

// half returns one of the two elements of a packed operand.
func (o *operand) half(high bool) *operand {
	h := *o
	switch {
	case o.kind.bits == 16 && high:
		h.part = highHalf
	case o.kind.bits == 16:
		h.part = lowHalf
	case high:
		h.register, h.words, h.constant = o.register+1, 1, o.constant>>32
	default:
		h.words = 1
	}
	return &h
}

// mixedResults give the kind and the place of the result of each mixed-precision multiply-add.
var mixedResults = map[string]struct {
	kind kind
	part part
}{"v_fma_mix_f32": {f32, part{}}, "v_fma_mixlo_f16": {f16, lowHalf}, "v_fma_mixhi_f16": {f16, highHalf}}

// mixedOp decodes a multiply-add in floats, any of whose sources may be a half.
func (s *statement) mixedOp() *vectorOp {
	r, ok := mixedResults[s.name]
	if !ok {
		return nil
	}
	v := &vectorOp{operation: operations()["v_fma_"+r.kind.String()], target: s.operand(r.kind), clamp: s.flag("clamp")}
	v.target.part, v.target.rest = r.part, restKept
	high, isHalf := s.switches("op_sel", false), s.switches("op_sel_hi", false)
	for i := range 3 {
		if isHalf[i] {
			v.sources = append(v.sources, s.operand(f16).half(high[i]))
		} else {
			v.sources = append(v.sources, s.operand(f32))
		}
	}
	return v
}

// dotProducts give the kind of the elements that each integer dot product multiplies. The forms with
// a c add to their destination, and in that with iu8 a modifier says which sources are signed.
var dotProducts = map[string]kind{
	"v_dot4_u32_u8": {'u', 8}, "v_dot4_i32_i8": {'i', 8}, "v_dot4c_i32_i8": {'i', 8}, "v_dot4_i32_iu8": {'u', 8},
	"v_dot2_u32_u16": u16, "v_dot2_i32_i16": i16, "v_dot2c_i32_i16": i16,
}

func (s *statement) dotOp() *vectorOp {
	k, ok := dotProducts[s.name]
	if !ok {
		return nil
	}
	sum, kinds := kind{k.class, 32}, [2]kind{k, k}
	if strings.HasSuffix(s.name, "_iu8") {
		sum = i32
		signed := s.switches("neg_lo", false)
		for i := range kinds {
			if signed[i] {
				kinds[i].class = 'i'
			}
		}
	}
	op := &operation{dst: sum, sources: []kind{u32, u32, sum}, implicit: "dst", value: func(x in) uint64 {
		for shift := uint(0); shift < 32; shift += k.bits {
			x.c += kinds[0].widen(x.a>>shift) * kinds[1].widen(x.b>>shift)
		}
		return x.c
	}}
	v := &vectorOp{operation: op, target: s.operand(sum), clamp: s.flag("clamp")}
	v.sources = s.sources(op, v.target)
	return v
}
