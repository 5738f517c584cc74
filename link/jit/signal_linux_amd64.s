#include "go_asm.h"
#include "textflag.h"

// Offsets in siginfo_t and ucontext_t.
#define SI_CODE 8
#define SI_ADDR 16
#define UC_R11  64
#define UC_RSP  160
#define UC_RIP  168

#define SI_USER            0
#define SYS_rt_sigprocmask 14
#define EFAULT             14

// handler(signal, info, context) is a C function. If the fault happened on one of rt's
// stacks, it makes the code continue at the stack's yield routine, asking for Trap.
TEXT handler<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0
	CMPL SI_CODE(SI), $SI_USER
	JEQ  chain                 // sent by kill, so not this thread's doing
	MOVQ UC_RSP(DX), R8
	ORQ  $(const_span-1), R8
	SUBQ $(tail__size-1), R8

	// On any other stack the tail may be unmapped. Changing the signal mask in an
	// invalid way does nothing, but tells whether its argument is readable.
	MOVQ    DI, X0
	MOVQ    SI, X1
	MOVQ    DX, R9
	MOVL    $SYS_rt_sigprocmask, AX
	MOVQ    $-1, DI
	MOVQ    R8, SI
	XORL    DX, DX
	MOVL    $8, R10
	SYSCALL
	MOVQ    X0, DI
	MOVQ    X1, SI
	MOVQ    R9, DX
	CMPQ    AX, $-EFAULT
	JEQ     chain

	LEAQ tail_Seal(R8), AX
	NOTQ AX
	CMPQ AX, tail_Seal(R8)
	JNE  chain

	MOVL DI, AX
	MOVQ AX, tail_Signal(R8)
	MOVQ SI_ADDR(SI), AX
	MOVQ AX, tail_Address(R8)
	MOVQ UC_RIP(DX), AX
	MOVQ AX, tail_PC(R8)
	MOVQ tail_Yield(R8), AX
	MOVQ AX, UC_RIP(DX)
	MOVQ $const_trap, UC_R11(DX)
	RET

chain:
	MOVL DI, AX
	LEAQ ·previousHandlers(SB), CX
	MOVQ (CX)(AX*8), AX
	JMP  AX

TEXT ·handlerAddress(SB), NOSPLIT, $0-8
	LEAQ handler<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
