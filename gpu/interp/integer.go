package interp

import "math/bits"

// addIntegers defines vector arithmetic on integers. Sources of up to 32 bits are extended to 64, so a
// result is exact until it is narrowed or clamped.
func (t table) addIntegers() {
	lower := func(a, b uint64) uint64 { return uint64(min(int64(a), int64(b))) }
	higher := func(a, b uint64) uint64 { return uint64(max(int64(a), int64(b))) }
	for _, k := range []kind{u16, i16, u32, i32} {
		def := func(name string, n int, value func(in) uint64) { t.same("v_"+name+"_"+k.String(), k, n, value) }
		def("add", 2, func(x in) uint64 { return x.a + x.b })
		def("sub", 2, func(x in) uint64 { return x.a - x.b })
		def("subrev", 2, func(x in) uint64 { return x.b - x.a })
		def("mul_lo", 2, func(x in) uint64 { return x.a * x.b })
		def("mul_hi", 2, func(x in) uint64 { return x.a * x.b >> k.bits })
		def("mad", 3, multiplyAdd)
		def("add3", 3, func(x in) uint64 { return x.a + x.b + x.c })
		def("min", 2, func(x in) uint64 { return lower(x.a, x.b) })
		def("max", 2, func(x in) uint64 { return higher(x.a, x.b) })
		def("min3", 3, func(x in) uint64 { return lower(lower(x.a, x.b), x.c) })
		def("max3", 3, func(x in) uint64 { return higher(higher(x.a, x.b), x.c) })
		def("minmax", 3, func(x in) uint64 { return higher(lower(x.a, x.b), x.c) })
		def("maxmin", 3, func(x in) uint64 { return lower(higher(x.a, x.b), x.c) })
		def("med3", 3, func(x in) uint64 { return higher(lower(x.a, x.b), lower(higher(x.a, x.b), x.c)) })
	}
	for _, k := range []struct{ half, short, word, long kind }{{u16, u24, u32, u64}, {i16, i24, i32, i64}} {
		suffix := k.word.String() + "_" + k.short.String()
		t.def("v_mul_"+suffix, k.word, []kind{k.short, k.short}, func(x in) uint64 { return x.a * x.b })
		t.def("v_mul_hi_"+suffix, k.word, []kind{k.short, k.short}, func(x in) uint64 { return x.a * x.b >> 32 })
		t.def("v_mad_"+suffix, k.word, []kind{k.short, k.short, k.word}, multiplyAdd)
		t.def("v_mad_"+k.word.String()+"_"+k.half.String(), k.word, []kind{k.half, k.half, k.word}, multiplyAdd)
	}
	t.same("v_sad_u32", u32, 3, func(x in) uint64 { return max(x.a, x.b) - min(x.a, x.b) + x.c })
	t.same("v_xad_u32", u32, 3, func(x in) uint64 { return (x.a ^ x.b) + x.c })
	t.same("v_lshl_add_u32", u32, 3, func(x in) uint64 { return x.a<<(x.b&31) + x.c })
	t.same("v_add_lshl_u32", u32, 3, func(x in) uint64 { return (x.a + x.b) << (x.c & 31) })
	t.def("v_lshl_add_u64", u64, []kind{u64, u32, u64}, func(x in) uint64 { return x.a<<(x.b&7) + x.c })
}

func multiplyAdd(x in) uint64 { return x.a*x.b + x.c }

// addCarries defines the vector operations that have a carry out. Where there is no carry in, x.c is zero.
func (t table) addCarries() {
	for name, value := range map[string]func(in) uint64{
		"v_add":    func(x in) uint64 { return x.a + x.b + x.c },
		"v_sub":    func(x in) uint64 { return x.a - x.b - x.c },
		"v_subrev": func(x in) uint64 { return x.b - x.a - x.c },
	} {
		carry := func(x in) bool { return value(x)>>32 != 0 }
		t.same(name+"_co_u32", u32, 2, value).flag = carry
		t.def(name+"_co_ci_u32", u32, []kind{u32, u32, laneBit}, value).flag = carry
	}
	t.def("v_mad_u64_u32", u64, []kind{u32, u32, u64}, multiplyAdd).flag = func(x in) bool { return multiplyAdd(x) < x.c }
	t.def("v_mad_i64_i32", i64, []kind{i32, i32, i64}, multiplyAdd).flag = func(x in) bool {
		_, carry := bits.Add64(x.a*x.b, x.c, 0) // bit 64 of the 65-bit signed sum
		return (x.a*x.b>>63+x.c>>63+carry)&1 != 0
	}
}

// logic holds the bitwise operations of two sources.
var logic = map[string]func(in) uint64{
	"and":   func(x in) uint64 { return x.a & x.b },
	"or":    func(x in) uint64 { return x.a | x.b },
	"xor":   func(x in) uint64 { return x.a ^ x.b },
	"xnor":  func(x in) uint64 { return ^(x.a ^ x.b) },
	"nand":  func(x in) uint64 { return ^(x.a & x.b) },
	"nor":   func(x in) uint64 { return ^(x.a | x.b) },
	"andn2": func(x in) uint64 { return x.a &^ x.b },
	"orn2":  func(x in) uint64 { return x.a | ^x.b },
}

// addBits defines the vector moves, shifts and bit manipulation.
func (t table) addBits() {
	for _, k := range []kind{u16, u32, u64} {
		b, signed, limit := k.untyped(), kind{'i', k.bits}, uint64(k.bits-1)
		for name, value := range logic {
			t.same("v_"+name+"_"+b, k, 2, value)
		}
		count := kind{'u', min(k.bits, 32)}
		t.same("v_mov_"+b, k, 1, func(x in) uint64 { return x.a })
		t.same("v_not_"+b, k, 1, func(x in) uint64 { return ^x.a })
		t.def("v_cndmask_"+b, k, []kind{k, k, laneBit}, func(x in) uint64 { return [2]uint64{x.a, x.b}[x.c] }).implicit = "vcc"
		t.def("v_lshlrev_"+b, k, []kind{count, k}, func(x in) uint64 { return x.b << (x.a & limit) })
		t.def("v_lshrrev_"+b, k, []kind{count, k}, func(x in) uint64 { return x.b >> (x.a & limit) })
		t.def("v_ashrrev_"+signed.String(), k, []kind{count, signed}, func(x in) uint64 { return uint64(int64(x.b) >> (x.a & limit)) })
	}
	for name, value := range map[string]func(in) uint64{
		"v_or3_b32":       func(x in) uint64 { return x.a | x.b | x.c },
		"v_xor3_b32":      func(x in) uint64 { return x.a ^ x.b ^ x.c },
		"v_and_or_b32":    func(x in) uint64 { return x.a&x.b | x.c },
		"v_lshl_or_b32":   func(x in) uint64 { return x.a<<(x.b&31) | x.c },
		"v_bfi_b32":       func(x in) uint64 { return x.a&x.b | x.c&^x.a },
		"v_bfe_u32":       func(x in) uint64 { return bitField(u32, x.a, x.b&31, x.c&31) },
		"v_bfe_i32":       func(x in) uint64 { return bitField(i32, x.a, x.b&31, x.c&31) },
		"v_alignbit_b32":  func(x in) uint64 { return (x.a<<32 | x.b) >> (x.c & 31) },
		"v_alignbyte_b32": func(x in) uint64 { return (x.a<<32 | x.b) >> (x.c & 3 * 8) },
		"v_perm_b32":      permuteBytes,
	} {
		t.same(name, u32, 3, value)
	}
	t.same("v_bfm_b32", u32, 2, func(x in) uint64 { return ones(uint(x.a&31)) << (x.b & 31) })
	t.same("v_bcnt_u32_b32", u32, 2, func(x in) uint64 { return uint64(bits.OnesCount64(x.a)) + x.b })
	t.same("v_bfrev_b32", u32, 1, func(x in) uint64 { return bits.Reverse64(x.a) >> 32 })
	t.same("v_clz_i32_u32", u32, 1, func(x in) uint64 { return leadingZeros(x.a, 32) })
	t.same("v_ctz_i32_b32", u32, 1, trailingZeros)
	t.same("v_cls_i32", i32, 1, func(x in) uint64 { return leadingZeros(x.a^uint64(int64(x.a)>>63), 32) })
	t.def("v_pack_b32_f16", u32, []kind{f16, f16}, func(x in) uint64 { return f16.narrow(x.a) | f16.narrow(x.b)<<16 })
}

// bitField extracts width bits at offset from a value of kind k, extended by k's sign.
func bitField(k kind, v, offset, width uint64) uint64 {
	switch {
	case width == 0:
		return 0
	case k.class == 'i':
		return signExtend(uint64(int64(k.widen(v))>>offset), uint(min(width, 64)))
	}
	return v >> offset & ones(uint(min(width, 64)))
}

// leadingZeros and trailingZeros give -1 for zero, as the hardware does.
func leadingZeros(v uint64, width int) uint64 {
	if v == 0 {
		return ones(64)
	}
	return uint64(width - bits.Len64(v))
}

func trailingZeros(x in) uint64 {
	if x.a == 0 {
		return ones(64)
	}
	return uint64(bits.TrailingZeros64(x.a))
}

// permuteBytes is v_perm_b32: each byte of c chooses a byte of a:b, a sign, 0x00 or 0xff.
func permuteBytes(x in) uint64 {
	var result uint64
	source := x.a<<32 | x.b
	for shift := 0; shift < 32; shift += 8 {
		switch selector := x.c >> shift & 0xff; {
		case selector < 8:
			result |= source >> (8 * selector) & 0xff << shift
		case selector < 12:
			result |= source >> (16*(selector-8) + 15) & 1 * 0xff << shift
		case selector > 12:
			result |= 0xff << shift
		}
	}
	return result
}
