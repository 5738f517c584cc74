package interp

import (
	"strings"
	"testing"
)

// Each case runs in lane 1 of a full wave, with v1, v2 and v3 and also s1, s2 and s3 holding its
// sources, and v0 and s0 holding 0x11112222. The expected values are worked from the ISA manuals.
var instructionCases = []struct {
	generation int
	text       string
	sources    [3]uint32
	want       uint32 // in v0, or s0 for a scalar instruction
}{
	{9, "v_add_u16_e32 v0, v1, v2", [3]uint32{0x1ffff, 2}, 1},
	{10, "v_add_nc_u16 v0, v1, v2", [3]uint32{0x1ffff, 2}, 0x11110001},
	{9, "v_mad_u16 v0, v1, v2, v3", [3]uint32{3, 4, 5}, 0x11110011},
	{9, "v_mad_legacy_u16 v0, v1, v2, v3", [3]uint32{3, 4, 5}, 0x11},
	{11, "v_add_nc_i16 v0.h, v1.h, v2.l op_sel:[1,0,1] clamp", [3]uint32{0x70000000, 0x7000}, 0x7fff2222},
	{9, "v_sub_u32_e64 v0, v1, v2 clamp", [3]uint32{1, 2}, 0},
	{9, "v_add_u32_sdwa v0, sext(v1), v2 dst_sel:BYTE_1 dst_unused:UNUSED_PRESERVE src0_sel:BYTE_3 src1_sel:WORD_0", [3]uint32{0xff000000, 0x10005}, 0x11110422},
	{9, "v_pk_sub_i16 v0, v1, v2 op_sel:[0,1] op_sel_hi:[1,0]", [3]uint32{0x00090001, 0x00020003}, 0x0006ffff},
	{9, "v_pk_add_f16 v0, v1, 1.0 op_sel_hi:[1,0] neg_hi:[1,0]", [3]uint32{0x42004000}, 0xc0004200},
	{11, "v_dot4_i32_iu8 v0, v1, v2, v3 neg_lo:[1,0,0]", [3]uint32{0xff000002, 0xff000003, 1000}, 751},
	{9, "v_perm_b32 v0, v1, v2, v3", [3]uint32{0x80334455, 0x66778899, 0x0c0b0401}, 0x00ff5588},
	{9, "v_bfe_i32 v0, v1, 4, 8", [3]uint32{0xf80}, 0xfffffff8},
	{9, "v_alignbit_b32 v0, v1, v2, 8", [3]uint32{0xaa, 0x11223344}, 0xaa112233},
	{9, "v_ffbh_i32_e32 v0, v1", [3]uint32{0xfffffff0}, 28},
	{9, "v_ffbl_b32_e32 v0, v1", [3]uint32{0}, 0xffffffff},
	{9, "v_mul_i32_i24_e32 v0, v1, v2", [3]uint32{0x12ffffff, 3}, 0xfffffffd},
	{9, "v_cvt_u32_f32_e32 v0, v1", [3]uint32{0xbf800000}, 0},
	{9, "v_cvt_i32_f32_e32 v0, v1", [3]uint32{0x7f800000}, 0x7fffffff},
	{9, "v_cvt_f16_f32_e32 v0, v1", [3]uint32{0x477ff000}, 0x7c00},
	{9, "v_cvt_f16_f32_e32 v0, v1", [3]uint32{0x33000001}, 1},
	{9, "v_max_f32_e64 v0, -|v1|, v2", [3]uint32{0x40000000, 0x7fc00000}, 0xc0000000},
	{9, "v_rcp_f32_e32 v0, v1", [3]uint32{0x00400000}, 0x7f800000},
	// The exact sum lies just above a tie, and a sum rounded to a double on the tie itself.
	{9, "v_fma_f32 v0, v1, v2, v3", [3]uint32{0x3f800800, 0x3f800800, 0x0d800000}, 0x3f801001},
	{9, "v_fma_mix_f32 v0, v1, v2, v3 op_sel:[1,0,0] op_sel_hi:[1,0,1]", [3]uint32{0x40000000, 0x40400000, 0x3c00}, 0x40e00000},
	{9, "v_mbcnt_lo_u32_b32 v0, -1, v1", [3]uint32{10}, 11},
	{9, "v_mov_b32_dpp v0, v1 row_shr:2 row_mask:0xf bank_mask:0xf", [3]uint32{7}, 0x11112222},
	{9, "v_mov_b32_dpp v0, v1 row_shr:2 row_mask:0xf bank_mask:0xf bound_ctrl:1", [3]uint32{7}, 0},
	{11, "v_dual_mov_b32 v1, 9 :: v_dual_add_nc_u32 v0, v1, v2", [3]uint32{1, 2}, 3},
	{9, "s_bfe_i32 s0, s1, 0x80008", [3]uint32{0x8000}, 0xffffff80},
	{9, "s_addk_i32 s0, 0xfffe", [3]uint32{}, 0x11112220},
	{9, "s_absdiff_i32 s0, s1, s2", [3]uint32{0x80000000, 1}, 0x7fffffff},
	{12, "s_fmamk_f32 s0, s1, 0x40000000, s2", [3]uint32{0x40400000, 0x3f800000}, 0x40e00000},
}

func TestInstructions(t *testing.T) {
	for _, c := range instructionCases {
		run, err := decode(c.text, machine{c.generation, 64})
		if err != nil {
			t.Errorf("%s: %v", c.text, err)
			continue
		}
		w := &wave{lanes: 64}
		w.setPair(regExec, ones(64))
		for r, v := range append([]uint32{0x11112222}, c.sources[:]...) {
			w.scalars[r], w.vector(r)[1] = v, v
		}
		err = run(w)
		got := w.vector(0)[1]
		if strings.HasPrefix(c.text, "s_") {
			got = w.scalars[0]
		}
		if got != c.want || err != nil {
			t.Errorf("%s of %#x gives %#x, %v; want %#x", c.text, c.sources, got, err, c.want)
		}
	}
}

func TestUnknownTextIsRefused(t *testing.T) {
	for text, want := range map[string]string{
		"v_sin_f32_e32 v0, v1":                                       "unknown instruction",
		"s_denorm_mode 12":                                           "unknown instruction",
		"s_setreg_b32 hwreg(HW_REG_MODE), s0":                        "unknown instruction",
		"global_atomic_inc v0, v[1:2], v0, off glc":                  "unknown instruction",
		"v_dual_mov_b32 v0, v1 :: v_dual_dot2acc_f32_f16 v1, v2, v3": "unknown instruction",
		"v_add_f32_e64 v0, v1, v2 mul:2":                             `unknown modifier "mul"`,
		"buffer_load_dword v0, v1, s[0:3], 0 idxen":                  `unknown modifier "idxen"`,
		"v_mov_b32_dpp v0, v1 wave_shl:1 row_mask:0xf bank_mask:0xf": "unknown pattern",
		"s_mov_b64 s[0:1], src_shared_base":                          "unknown operand",
		"v_add_f32_e32 v0, v1":                                       "too few operands",
	} {
		if _, err := decode(text, machine{9, 64}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: error %v, want %q", text, err, want)
		}
	}
}

func TestHalvesRoundTrip(t *testing.T) {
	for h := range uint64(1 << 16) {
		quiet := h
		if h&0x7fff > 0x7c00 {
			quiet |= 512
		}
		if got := halfBits(halfValue(h)); got != quiet {
			t.Fatalf("%#x comes back as %#x", h, got)
		}
	}
}
