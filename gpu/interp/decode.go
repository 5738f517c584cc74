package interp

import (
	"cmp"
	"errors"
	"strings"
	"sync"
)

// An instruction is decoded once, into a function that executes it.
type instruction struct {
	text string
	size uint64
	run  action
}

// An action executes an instruction. The wave's pc is already past it.
type action func(*wave) error

var errUnknown = errors.New("unknown instruction")

// decode turns the disassembler's text into the action that executes it.
func decode(text string, m machine) (action, error) {
	if first, second, dual := strings.Cut(text, " :: "); dual {
		x, y := parseStatement(first, m), parseStatement(second, m)
		run := decodeDual(x, y)
		return run, cmp.Or(x.finish(), y.finish())
	}
	s := parseStatement(text, m)
	for _, family := range []func(*statement) action{decodeHint, decodeControl, decodeAccess, decodeLanes, decodeScalar, decodeVector} {
		if run := family(s); run != nil {
			return run, s.finish()
		}
	}
	return nil, errUnknown
}

// respellings remove what differs between encodings and between generations in whole families of mnemonics.
var respellings = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer(
		"_e32", "", "_e64", "", "_dpp", "", "_sdwa", "", "_dual", "", "_nc_", "_", "_num_", "_", "_legacy_u", "_u",
		"_legacy_i", "_i", "_legacy_f16", "_f16", "v_s_", "s_", "_and_not1", "_andn2", "_or_not1", "_orn2", "_mad_co_", "_mad_",
		"_dwordx2", "_b64", "_dwordx3", "_b96", "_dwordx4", "_b128", "_dwordx8", "_b256", "_dwordx16", "_b512", "_dword", "_b32",
		"load_ubyte_d16_hi", "load_d16_hi_u8", "load_sbyte_d16_hi", "load_d16_hi_i8", "load_short_d16_hi", "load_d16_hi_b16",
		"load_ubyte_d16", "load_d16_u8", "load_sbyte_d16", "load_d16_i8", "load_short_d16", "load_d16_b16",
		"load_ubyte", "load_u8", "load_sbyte", "load_i8", "load_ushort", "load_u16", "load_sshort", "load_i16",
		"store_byte_d16_hi", "store_d16_hi_b8", "store_short_d16_hi", "store_d16_hi_b16", "store_byte", "store_b8", "store_short", "store_b16",
	)
})

// aliases give the one name under which the tables hold an operation that has several.
var aliases = map[string]string{
	"s_add_co_u32": "s_add_u32", "s_add_co_i32": "s_add_i32", "s_add_co_ci_u32": "s_addc_u32", "s_addk_co_i32": "s_addk_i32",
	"s_sub_co_u32": "s_sub_u32", "s_sub_co_i32": "s_sub_i32", "s_sub_co_ci_u32": "s_subb_u32",
	"s_flbit_i32_b32": "s_clz_i32_u32", "s_flbit_i32_b64": "s_clz_i32_u64", "s_flbit_i32": "s_cls_i32",
	"s_ff1_i32_b32": "s_ctz_i32_b32", "s_ff1_i32_b64": "s_ctz_i32_b64",
	"s_fmaak_f32": "s_fma_f32", "s_fmamk_f32": "s_fma_f32",

	"v_addc_co_u32": "v_add_co_ci_u32", "v_subb_co_u32": "v_sub_co_ci_u32", "v_subbrev_co_u32": "v_subrev_co_ci_u32",
	"v_ffbh_u32": "v_clz_i32_u32", "v_ffbh_i32": "v_cls_i32", "v_ffbl_b32": "v_ctz_i32_b32",
	"v_fmaak_f32": "v_fma_f32", "v_fmamk_f32": "v_fma_f32", "v_fmaak_f16": "v_fma_f16", "v_fmamk_f16": "v_fma_f16",
	"v_madak_f32": "v_mad_f32", "v_madmk_f32": "v_mad_f32", "v_rcp_iflag_f32": "v_rcp_f32",
	"v_accvgpr_read_b32": "v_mov_b32", "v_accvgpr_write_b32": "v_mov_b32", "v_accvgpr_mov_b32": "v_mov_b32",
	"v_accvgpr_read": "v_mov_b32", "v_accvgpr_write": "v_mov_b32",
}

func canonical(mnemonic string) string {
	name := respellings().Replace(mnemonic)
	if alias, ok := aliases[name]; ok {
		return alias
	}
	return name
}

// hints are the beginnings of mnemonics that only concern timing and caches, which are not modelled.
var hints = []string{
	"s_nop", "v_nop", "s_wait", "s_delay_alu", "s_clause", "s_inst_prefetch", "s_set_inst_prefetch_distance", "s_setprio",
	"buffer_gl0_inv", "buffer_gl1_inv", "buffer_inv", "buffer_wb", "global_inv", "global_wb",
}

func decodeHint(s *statement) action {
	first := ""
	if len(s.operands) > 0 {
		first = s.operands[0]
	}
	// Scratch memory is reached by lane and offset, wherever the kernel says that it lies.
	ignored := s.name == "s_sendmsg" && first == "sendmsg(MSG_DEALLOC_VGPRS)" ||
		s.name == "s_setreg_b32" && strings.HasPrefix(first, "hwreg(HW_REG_FLAT_SCR_")
	for _, prefix := range hints {
		ignored = ignored || strings.HasPrefix(s.name, prefix)
	}
	if !ignored {
		return nil
	}
	s.operands, s.modifiers = nil, nil
	return func(*wave) error { return nil }
}
