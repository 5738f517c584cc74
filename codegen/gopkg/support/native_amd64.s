#include "funcdata.h"
#include "textflag.h"

// CALL_WITHIN calls AX with this function's frame for a stack. The prologue has made sure
// of that room. SP moves only by constants, which the runtime can follow.
#define CALL_WITHIN(size) \
	ADJSP $-size \
	CALL  AX \
	ADJSP $size

// The kernel returns straight to Go. It uses the room that the runtime keeps for functions without a prologue.
TEXT ·Short512(SB), NOSPLIT|NOFRAME, $0-16
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	JMP  AX

TEXT ·Short4K(SB), 0, $4096-16
	NO_LOCAL_POINTERS
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(4096)
	RET

TEXT ·Short32K(SB), 0, $32768-16
	NO_LOCAL_POINTERS
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(32768)
	RET

TEXT ·Long512(SB), 0, $512-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(512)
	CALL runtime·exitsyscall(SB)
	RET

TEXT ·Long4K(SB), 0, $4096-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(4096)
	CALL runtime·exitsyscall(SB)
	RET

TEXT ·Long32K(SB), 0, $32768-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(32768)
	CALL runtime·exitsyscall(SB)
	RET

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
