package link

import (
	"debug/elf"
	"encoding/binary"

	"github.com/goispc/goispc/link/rt"
)

var (
	word32 = field{size: 4, bits: 32}
	word64 = field{size: 8, bits: 64}
)

var amd64 = machine{
	name: "x86-64",
	kinds: map[uint32]kind{
		uint32(elf.R_X86_64_64):            {absolute, direct, word64},
		uint32(elf.R_X86_64_32):            {absolute, direct, word32},
		uint32(elf.R_X86_64_32S):           {absolute, direct, word32},
		uint32(elf.R_X86_64_PC32):          {relative, direct, word32},
		uint32(elf.R_X86_64_PC64):          {relative, direct, word64},
		uint32(elf.R_X86_64_PLT32):         {relative, branch, word32},
		uint32(elf.R_X86_64_GOTPCREL):      {relative, viaSlot, word32},
		uint32(elf.R_X86_64_GOTPCRELX):     {relative, viaSlot, word32},
		uint32(elf.R_X86_64_REX_GOTPCRELX): {relative, viaSlot, word32},
	},
	kindName: func(t uint32) string { return elf.R_X86_64(t).String() },
	routines: [routineCount][]byte{
		moveBytes:  amd64Move,
		setBytes:   amd64Set,
		returnZero: []byte{0x31, 0xc0, 0xc3}, // xor eax, eax; ret
	},
	jumpStub:  []byte{0xff, 0x25, 0, 0, 0, 0}, // jmp [rip+slot]
	jumpFixes: []fix{{2, uint32(elf.R_X86_64_GOTPCREL), -4}},
	pointer:   uint32(elf.R_X86_64_64),

	serviceStub: func(s rt.Service) []byte {
		stub := []byte{
			0x41, 0xbb, byte(s), 0, 0, 0, // mov r11d, s
			0x49, 0x89, 0xe2, // mov r10, rsp
			0x49, 0x81, 0xca, 0, 0, 0, 0, // or r10, Span-1
			0x41, 0xff, 0x62, 0xf9, // jmp [r10-7], which is Tail.Yield
		}
		binary.LittleEndian.PutUint32(stub[12:], rt.Span-1)
		return stub
	},
}

// amd64Move is memmove. It copies backwards if the destination starts inside the source.
var amd64Move = []byte{
	0x48, 0x89, 0xf8, // mov rax, rdi
	0x48, 0x89, 0xf9, // mov rcx, rdi
	0x48, 0x29, 0xf1, // sub rcx, rsi
	0x48, 0x39, 0xd1, // cmp rcx, rdx
	0x72, 0x06, // jb L1
	0x48, 0x89, 0xd1, // mov rcx, rdx
	0xf3, 0xa4, // rep movsb
	0xc3,                   // ret
	0x48, 0x83, 0xfa, 0x10, // L1: cmp rdx, 16
	0x72, 0x0e, // jb L2
	0x48, 0x83, 0xea, 0x10, // sub rdx, 16
	0x0f, 0x10, 0x04, 0x16, // movups xmm0, [rsi+rdx]
	0x0f, 0x11, 0x04, 0x17, // movups [rdi+rdx], xmm0
	0xeb, 0xec, // jmp L1
	0x48, 0x83, 0xea, 0x01, // L2: sub rdx, 1
	0x72, 0x08, // jb L3
	0x8a, 0x0c, 0x16, // mov cl, [rsi+rdx]
	0x88, 0x0c, 0x17, // mov [rdi+rdx], cl
	0xeb, 0xf2, // jmp L2
	0xc3, // L3: ret
}

// amd64Set is memset.
var amd64Set = []byte{
	0x49, 0x89, 0xf8, // mov r8, rdi
	0x89, 0xf0, // mov eax, esi
	0x48, 0x89, 0xd1, // mov rcx, rdx
	0xf3, 0xaa, // rep stosb
	0x4c, 0x89, 0xc0, // mov rax, r8
	0xc3, // ret
}
