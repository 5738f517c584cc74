package interp

import (
	"fmt"
	"math/bits"
	"strings"
)

// decodeScalar decodes the scalar unit's arithmetic.
func decodeScalar(s *statement) action {
	if !strings.HasPrefix(s.name, "s_") {
		return nil
	}
	if name, width, ok := strings.Cut(s.name, "_saveexec"); ok {
		return decodeSaveExec(s, operations()[name+width])
	}
	op := operations()[s.name]
	if op == nil {
		return nil
	}
	dst := &operand{}
	if op.value != nil {
		dst = s.operand(op.dst)
	}
	sources := s.sources(op, dst)
	return simple(func(w *wave) {
		var v [4]uint64
		for i, o := range sources {
			v[i] = o.value(w.scalar(o))
		}
		x := in{v[0], v[1], v[2], v[3]}
		if op.value != nil {
			w.setScalar(dst, op.dst.narrow(op.value(x)))
		}
		if op.flag != nil {
			w.scalars[regSCC] = uint32(bit(op.flag(x)))
		}
	})
}

// decodeSaveExec decodes an instruction that saves exec and then combines it with a source.
func decodeSaveExec(s *statement, op *operation) action {
	if op == nil || op.flag == nil {
		return nil
	}
	dst, source, exec := s.operand(op.dst), s.operand(op.dst), s.mask("exec")
	return simple(func(w *wave) {
		x := in{a: w.scalar(source), b: w.scalar(exec)}
		w.setScalar(dst, x.b)
		w.setScalar(exec, op.value(x))
		w.scalars[regSCC] = uint32(bit(op.flag(x)))
	})
}

// sources takes an operation's sources, and supplies the last if the text leaves it out.
func (s *statement) sources(op *operation, dst *operand) []*operand {
	var sources []*operand
	for _, k := range op.sources {
		switch {
		case len(s.operands) > 0 || op.implicit == "":
			sources = append(sources, s.operand(k))
		case op.implicit == "dst":
			sources = append(sources, dst)
		case op.implicit == "vcc":
			sources = append(sources, s.mask("vcc"))
		default:
			sources = append(sources, s.parse(op.implicit, k))
		}
	}
	return sources
}

// nonzero makes an operation set the scalar condition when its result is not zero.
func (op *operation) nonzero() {
	op.flag = func(x in) bool { return op.dst.narrow(op.value(x)) != 0 }
}

// overflow makes an operation set the scalar condition when its result does not fit.
func (op *operation) overflow() *operation {
	op.flag = func(x in) bool { return op.dst.widen(op.value(x)) != op.value(x) }
	return op
}

// condition is the kind of the scalar condition as a source.
var condition = kind{'u', 1}

func (t table) addScalars() {
	t.addScalarTwins()
	t.addScalarArithmetic()
	for _, k := range []kind{u32, u64} {
		t.addScalarBits(k)
	}
	t.def("s_sext_i32_i8", i32, []kind{u32}, func(x in) uint64 { return signExtend(x.a, 8) })
	t.def("s_sext_i32_i16", i32, []kind{u32}, func(x in) uint64 { return signExtend(x.a, 16) })
	t.def("s_cvt_hi_f32_f16", f32, []kind{u32}, func(x in) uint64 { return f16.widen(x.a >> 16) })
	for name, shift := range map[string][2]int{"ll": {0, 0}, "lh": {0, 16}, "hl": {16, 0}, "hh": {16, 16}} {
		t.same("s_pack_"+name+"_b32_b16", u32, 2, func(x in) uint64 { return x.a>>shift[0]&0xffff | x.b>>shift[1]<<16 })
	}
}

// addScalarTwins defines the scalar operations that mean what a vector operation does.
func (t table) addScalarTwins() {
	twins := table{"s_mul_i32": t["v_mul_lo_i32"], "s_movk_i32": t["v_cvt_i32_i16"]}
	for _, name := range []string{"mov_b32", "mov_b64", "mul_hi_u32", "mul_hi_i32", "cls_i32"} {
		twins["s_"+name] = t["v_"+name]
	}
	for name, op := range t {
		if op.value == nil || op.dst.class == 'f' || op.sources[0].class == 'f' {
			twins["s_"+name[2:]] = op
		}
	}
	for name := range predicates {
		for _, k := range []kind{u32, i32} {
			op := *t["v_cmp_"+name+"_"+k.String()]
			op.sources = []kind{k, {k.class, 16}}
			twins["s_cmpk_"+name+"_"+k.String()] = &op
		}
	}
	for name, op := range twins {
		t[name] = op
	}
}

func (t table) addScalarArithmetic() {
	add := func(x in) uint64 { return x.a + x.b + x.c }
	subtract := func(x in) uint64 { return x.a - x.b - x.c }
	multiply := func(x in) uint64 { return x.a * x.b }
	for _, k := range []kind{u32, i32} {
		t.same("s_add_"+k.String(), k, 2, add).overflow()
		t.same("s_sub_"+k.String(), k, 2, subtract).overflow()
		t.same("s_min_"+k.String(), k, 2, t["v_min_"+k.String()].value).flag = t["v_cmp_lt_"+k.String()].flag
		t.same("s_max_"+k.String(), k, 2, t["v_max_"+k.String()].value).flag = t["v_cmp_gt_"+k.String()].flag
	}
	t.def("s_addc_u32", u32, []kind{u32, u32, condition}, add).overflow().implicit = "scc"
	t.def("s_subb_u32", u32, []kind{u32, u32, condition}, subtract).overflow().implicit = "scc"
	t.def("s_addk_i32", i32, []kind{i16, i32}, add).overflow().implicit = "dst"
	t.def("s_mulk_i32", i32, []kind{i16, i32}, multiply).implicit = "dst"
	t.same("s_add_u64", u64, 2, add)
	t.same("s_sub_u64", u64, 2, subtract)
	t.same("s_mul_u64", u64, 2, multiply)
	for n := 1; n <= 4; n++ {
		t.same(fmt.Sprintf("s_lshl%d_add_u32", n), u32, 2, func(x in) uint64 { return x.a<<n + x.b }).overflow()
	}
	distance := func(x in) uint64 {
		d := int32(x.a - x.b)
		return uint64(max(d, -d))
	}
	t.same("s_abs_i32", i32, 1, distance).nonzero()
	t.same("s_absdiff_i32", i32, 2, distance).nonzero()
}

func (t table) addScalarBits(k kind) {
	b, signed, limit := k.untyped(), kind{'i', k.bits}, uint64(k.bits-1)
	for name, value := range logic {
		t.same("s_"+name+"_"+b, k, 2, value).nonzero()
	}
	t.same("s_not_"+b, k, 1, func(x in) uint64 { return ^x.a }).nonzero()
	t.def("s_lshl_"+b, k, []kind{k, u32}, func(x in) uint64 { return x.a << (x.b & limit) }).nonzero()
	t.def("s_lshr_"+b, k, []kind{k, u32}, func(x in) uint64 { return x.a >> (x.b & limit) }).nonzero()
	t.def("s_ashr_"+signed.String(), k, []kind{signed, u32}, func(x in) uint64 { return uint64(int64(x.a) >> (x.b & limit)) }).nonzero()
	for _, field := range []kind{k, signed} {
		t.def("s_bfe_"+field.String(), k, []kind{field, u32}, func(x in) uint64 { return bitField(field, x.a, x.b&limit, x.b>>16&0x7f) }).nonzero()
	}
	t.def("s_bfm_"+b, k, []kind{u32, u32}, func(x in) uint64 { return ones(uint(x.a&limit)) << (x.b & limit) })
	t.def("s_cselect_"+b, k, []kind{k, k, condition}, func(x in) uint64 { return [2]uint64{x.b, x.a}[x.c] }).implicit = "scc"
	t.same("s_brev_"+b, k, 1, func(x in) uint64 { return bits.Reverse64(x.a) >> (64 - k.bits) })
	t.def("s_bcnt1_i32_"+b, u32, []kind{k}, func(x in) uint64 { return uint64(bits.OnesCount64(x.a)) }).nonzero()
	t.def("s_bcnt0_i32_"+b, u32, []kind{k}, func(x in) uint64 { return uint64(int(k.bits) - bits.OnesCount64(x.a)) }).nonzero()
	t.def("s_clz_i32_"+k.String(), u32, []kind{k}, func(x in) uint64 { return leadingZeros(x.a, int(k.bits)) })
	t.def("s_ctz_i32_"+b, u32, []kind{k}, trailingZeros)
	t.def("s_bitset0_"+b, k, []kind{u32, k}, func(x in) uint64 { return x.b &^ (1 << (x.a & limit)) }).implicit = "dst"
	t.def("s_bitset1_"+b, k, []kind{u32, k}, func(x in) uint64 { return x.b | 1<<(x.a&limit) }).implicit = "dst"
	t.def("s_bitcmp0_"+b, k, []kind{k, u32}, nil).flag = func(x in) bool { return x.a>>(x.b&limit)&1 == 0 }
	t.def("s_bitcmp1_"+b, k, []kind{k, u32}, nil).flag = func(x in) bool { return x.a>>(x.b&limit)&1 != 0 }
}
