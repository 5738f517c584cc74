#include "funcdata.h"
#include "textflag.h"

// CALL_WITHIN calls AX with this function's frame for a stack, which it aligns to 16 bytes. The
// prologue has made sure of that room. SP moves only by constants, which the runtime can follow.
#define CALL_WITHIN(size) \
	TESTQ $8, SP \
	JNE   odd \
	ADJSP $-size \
	CALL  AX \
	ADJSP $size \
	JMP   done \
odd: \
	ADJSP $-(size-8) \
	CALL  AX \
	ADJSP $(size-8) \
done:

TEXT ·Short1K(SB), 0, $1024-16
	NO_LOCAL_POINTERS
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(1024)
	RET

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

TEXT ·Long1K(SB), 0, $1024-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVQ entry+0(FP), AX
	MOVQ args+8(FP), DI
	CALL_WITHIN(1024)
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
