#include "funcdata.h"
#include "textflag.h"

// CALL_WITHIN calls entry(args) with this function's frame for a stack. The prologue has made sure
// of that room. SP moves only by constants, which the runtime can follow.
#define CALL_WITHIN(size) \
	MOVQ entry+0(FP), AX \
	MOVQ args+8(FP), DI \
	ADJSP $-size \
	CALL  AX \
	ADJSP $size

#define SHORT(name, size) \
TEXT name(SB), 0, $size-16 \
	NO_LOCAL_POINTERS \
	CALL_WITHIN(size) \
	RET

#define LONG(name, size) \
TEXT name(SB), 0, $size-16 \
	NO_LOCAL_POINTERS \
	CALL runtime·entersyscall(SB) \
	CALL_WITHIN(size) \
	CALL runtime·exitsyscall(SB) \
	RET

// The kernel returns straight to Go. It uses the room that the runtime keeps for functions without a prologue.
TEXT ·Short512(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	JMP  AX

SHORT(·Short4K, 4096)
SHORT(·Short32K, 32768)
LONG(·Long512, 512)
LONG(·Long4K, 4096)
LONG(·Long32K, 32768)

TEXT ·cpuid(SB), NOSPLIT, $0-20
	MOVL leaf+0(FP), AX
	XORL CX, CX
	CPUID
	MOVL AX, a+8(FP)
	MOVL BX, b+12(FP)
	MOVL CX, c+16(FP)
	RET

TEXT ·xgetbv(SB), NOSPLIT, $0-4
	XORL CX, CX
	XGETBV
	MOVL AX, ret+0(FP)
	RET
