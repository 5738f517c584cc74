#include "go_asm.h"
#include "textflag.h"

// Offsets in siginfo_t and ucontext_t.
#define SI_CODE 8
#define SI_ADDR 16
#define UC_X17  320
#define UC_SP   432
#define UC_PC   440

#define SI_USER            0
#define SYS_rt_sigprocmask 135
#define EFAULT             14

// handler(signal, info, context) is a C function. If the fault happened on one of rt's
// stacks, it makes the code continue at the stack's yield routine, asking for Trap.
TEXT handler<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0
	MOVWU R0, R10
	MOVD  R1, R11
	MOVD  R2, R12
	MOVW  SI_CODE(R11), R9
	CMP   $SI_USER, R9
	BEQ   chain                // sent by kill, so not this thread's doing
	MOVD  UC_SP(R12), R13
	ORR   $(const_span-1), R13
	SUB   $(tail__size-1), R13

	// On any other stack the tail may be unmapped. Changing the signal mask in an
	// invalid way does nothing, but tells whether its argument is readable.
	MOVD $SYS_rt_sigprocmask, R8
	MOVD $-1, R0
	MOVD R13, R1
	MOVD ZR, R2
	MOVD $8, R3
	SVC
	CMN  $EFAULT, R0
	BEQ  chain

	ADD  $tail_Seal, R13, R9
	MVN  R9, R9
	MOVD tail_Seal(R13), R14
	CMP  R9, R14
	BNE  chain

	MOVD R10, tail_Signal(R13)
	MOVD SI_ADDR(R11), R9
	MOVD R9, tail_Address(R13)
	MOVD UC_PC(R12), R9
	MOVD R9, tail_PC(R13)
	MOVD tail_Yield(R13), R9
	MOVD R9, UC_PC(R12)
	MOVD $const_trap, R9
	MOVD R9, UC_X17(R12)
	RET

chain:
	MOVD R10, R0
	MOVD R11, R1
	MOVD R12, R2
	MOVD $·previousHandlers(SB), R9
	MOVD (R9)(R10<<3), R16
	JMP  (R16)

TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	MOVD $handler<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
