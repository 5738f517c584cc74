#include "funcdata.h"
#include "textflag.h"

// CALL_WITHIN calls R9 with this function's frame for a stack. The prologue has made
// sure of that room, and has saved the link register at its far end, beyond what a kernel uses.
#define CALL_WITHIN(size) \
	ADD  $size, RSP \
	CALL (R9) \
	SUB  $size, RSP

TEXT ·Short512(SB), 0, $512-16
	NO_LOCAL_POINTERS
	MOVD entry+0(FP), R9
	MOVD args+8(FP), R0
	CALL_WITHIN(512)
	RET

TEXT ·Short4K(SB), 0, $4096-16
	NO_LOCAL_POINTERS
	MOVD entry+0(FP), R9
	MOVD args+8(FP), R0
	CALL_WITHIN(4096)
	RET

TEXT ·Short32K(SB), 0, $32768-16
	NO_LOCAL_POINTERS
	MOVD entry+0(FP), R9
	MOVD args+8(FP), R0
	CALL_WITHIN(32768)
	RET

TEXT ·Long512(SB), 0, $512-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVD entry+0(FP), R9
	MOVD args+8(FP), R0
	CALL_WITHIN(512)
	CALL runtime·exitsyscall(SB)
	RET

TEXT ·Long4K(SB), 0, $4096-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVD entry+0(FP), R9
	MOVD args+8(FP), R0
	CALL_WITHIN(4096)
	CALL runtime·exitsyscall(SB)
	RET

TEXT ·Long32K(SB), 0, $32768-16
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVD entry+0(FP), R9
	MOVD args+8(FP), R0
	CALL_WITHIN(32768)
	CALL runtime·exitsyscall(SB)
	RET
