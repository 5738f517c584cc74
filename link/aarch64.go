package link

import (
	"debug/elf"
	"encoding/binary"
	"math/bits"

	"github.com/goispc/goispc/link/rt"
)

var (
	adr   = field{size: 4, shift: 5, bits: 21, split: true}
	adrp  = field{size: 4, shift: 5, bits: 21, scale: 12, split: true}
	imm14 = field{size: 4, shift: 5, bits: 14, scale: 2}
	imm19 = field{size: 4, shift: 5, bits: 19, scale: 2}
	imm26 = field{size: 4, bits: 26, scale: 2}
)

// imm12 is the unsigned offset of an access to 1<<scale bytes.
func imm12(scale uint) field { return field{size: 4, shift: 10, bits: 12, scale: scale} }

var arm64 = machine{
	name: "aarch64",
	kinds: map[uint32]kind{
		uint32(elf.R_AARCH64_ABS64):               {absolute, direct, word64},
		uint32(elf.R_AARCH64_ABS32):               {absolute, direct, word32},
		uint32(elf.R_AARCH64_PREL64):              {relative, direct, word64},
		uint32(elf.R_AARCH64_PREL32):              {relative, direct, word32},
		uint32(elf.R_AARCH64_ADR_PREL_LO21):       {relative, direct, adr},
		uint32(elf.R_AARCH64_LD_PREL_LO19):        {relative, direct, imm19},
		uint32(elf.R_AARCH64_ADR_PREL_PG_HI21):    {pages, direct, adrp},
		uint32(elf.R_AARCH64_ADD_ABS_LO12_NC):     {inPage, direct, imm12(0)},
		uint32(elf.R_AARCH64_LDST8_ABS_LO12_NC):   {inPage, direct, imm12(0)},
		uint32(elf.R_AARCH64_LDST16_ABS_LO12_NC):  {inPage, direct, imm12(1)},
		uint32(elf.R_AARCH64_LDST32_ABS_LO12_NC):  {inPage, direct, imm12(2)},
		uint32(elf.R_AARCH64_LDST64_ABS_LO12_NC):  {inPage, direct, imm12(3)},
		uint32(elf.R_AARCH64_LDST128_ABS_LO12_NC): {inPage, direct, imm12(4)},
		uint32(elf.R_AARCH64_TSTBR14):             {relative, branch, imm14},
		uint32(elf.R_AARCH64_CONDBR19):            {relative, branch, imm19},
		uint32(elf.R_AARCH64_JUMP26):              {relative, branch, imm26},
		uint32(elf.R_AARCH64_CALL26):              {relative, branch, imm26},
		uint32(elf.R_AARCH64_ADR_GOT_PAGE):        {pages, viaSlot, adrp},
		uint32(elf.R_AARCH64_LD64_GOT_LO12_NC):    {inPage, viaSlot, imm12(3)},
		uint32(elf.R_AARCH64_GOT_LD_PREL19):       {relative, viaSlot, imm19},
	},
	kindName: func(t uint32) string { return elf.R_AARCH64(t).String() },
	routines: [routineCount][]byte{
		moveBytes:  arm64Move,
		setBytes:   arm64Set,
		returnZero: instructions(0x52800000, 0xd65f03c0), // mov w0, 0; ret
	},
	jumpStub: instructions(
		0x90000010, // adrp x16, slot
		0xf9400210, // ldr x16, [x16, slot]
		0xd61f0200, // br x16
	),
	jumpFixes: []fix{{0, uint32(elf.R_AARCH64_ADR_GOT_PAGE), 0}, {4, uint32(elf.R_AARCH64_LD64_GOT_LO12_NC), 0}},
	pointer:   uint32(elf.R_AARCH64_ABS64),

	serviceStub: func(s rt.Service) []byte {
		ones := uint32(bits.Len(rt.Span - 1))
		return instructions(
			0x52800011|uint32(s)<<5, // mov w17, s
			0x910003f0,              // mov x16, sp
			0xb2400210|(ones-1)<<10, // orr x16, x16, Span-1
			0xf85f9210,              // ldur x16, [x16, #-7], which is Tail.Yield
			0xd61f0200,              // br x16
		)
	},
}

func instructions(words ...uint32) []byte {
	var b []byte
	for _, w := range words {
		b = binary.LittleEndian.AppendUint32(b, w)
	}
	return b
}

// arm64Move is memmove. It copies backwards if the destination starts inside the source.
var arm64Move = instructions(
	0xcb010003, // sub x3, x0, x1
	0xeb02007f, // cmp x3, x2
	0x540001a3, // b.lo L3
	0xaa0003e3, // mov x3, x0
	0xf100405f, // L1: cmp x2, #16
	0x540000a3, // b.lo L2
	0x3cc10420, // ldr q0, [x1], #16
	0x3c810460, // str q0, [x3], #16
	0xd1004042, // sub x2, x2, #16
	0x17fffffb, // b L1
	0xb4000202, // L2: cbz x2, L5
	0x38401424, // ldrb w4, [x1], #1
	0x38001464, // strb w4, [x3], #1
	0xd1000442, // sub x2, x2, #1
	0x17fffffc, // b L2
	0xf100405f, // L3: cmp x2, #16
	0x540000a3, // b.lo L4
	0xd1004042, // sub x2, x2, #16
	0x3ce26820, // ldr q0, [x1, x2]
	0x3ca26800, // str q0, [x0, x2]
	0x17fffffb, // b L3
	0xb40000a2, // L4: cbz x2, L5
	0xd1000442, // sub x2, x2, #1
	0x38626824, // ldrb w4, [x1, x2]
	0x38226804, // strb w4, [x0, x2]
	0x17fffffc, // b L4
	0xd65f03c0, // L5: ret
)

// arm64Set is memset.
var arm64Set = instructions(
	0x4e010c20, // dup v0.16b, w1
	0xf100405f, // L1: cmp x2, #16
	0x54000083, // b.lo L2
	0xd1004042, // sub x2, x2, #16
	0x3ca26800, // str q0, [x0, x2]
	0x17fffffc, // b L1
	0xb4000082, // L2: cbz x2, L3
	0xd1000442, // sub x2, x2, #1
	0x38226801, // strb w1, [x0, x2]
	0x17fffffd, // b L2
	0xd65f03c0, // L3: ret
)
