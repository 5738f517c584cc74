#include "funcdata.h"
#include "textflag.h"

// CALL_WITHIN calls entry(args) with this function's frame for a stack. The prologue has made
// sure of that room, and has saved the link register at its far end, beyond what a kernel uses.
#define CALL_WITHIN(size) \
	MOVD entry+0(FP), R9 \
	MOVD args+8(FP), R0 \
	ADD  $size, RSP \
	CALL (R9) \
	SUB  $size, RSP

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

SHORT(·Short512, 512)
SHORT(·Short4K, 4096)
SHORT(·Short32K, 32768)
LONG(·Long512, 512)
LONG(·Long4K, 4096)
LONG(·Long32K, 32768)
