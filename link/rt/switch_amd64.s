#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// R10 holds the state throughout.
#define INT(i)   (state_words+8*(const_FirstInt+i))(R10)
#define FLOAT(i) (state_words+8*(const_FirstFloat+i))(R10)
#define SAVED(i) (state_saved+8*i)(R10)
#define GO(i)    (state_goRegs+8*i)(R10)

// FIND_STATE needs only the stack pointer, which may have overflowed.
#define FIND_STATE \
	MOVQ SP, R10 \
	ORQ  $(const_Span-1), R10 \
	SUBQ $(state__size-1), R10

#define SAVE_GO \
	MOVQ SP, GO(0) \
	MOVQ BP, GO(1)

#define RESTORE_GO \
	MOVQ GO(1), BP \
	MOVQ GO(0), SP

#define RESTORE_FRAME MOVQ SAVED(1), BP

// The control bits of MXCSR, and the value that Go needs them to have.
#define CONTROL_BITS 0xffc0
#define GO_CONTROL   0x1f80

DATA  goControl<>(SB)/4, $GO_CONTROL
GLOBL goControl<>(SB), RODATA|NOPTR, $4

// The goroutine's stack cannot grow in system-call state, and only a leaf may write
// SP, so these two routines keep the switch itself in leaves.
TEXT ·start(SB), 0, $8-8
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVQ s+0(FP), R10
	MOVQ $const_refused, state_service(R10)
	MOVQ state_gate(R10), AX
	TESTQ AX, AX
	JEQ  open
	CMPL (AX), $0
	JNE  done

open:
	CALL call<>(SB)

done:
	CALL runtime·exitsyscall(SB)
	RET

TEXT ·resume(SB), 0, $8-8
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVQ s+0(FP), R10
	CALL reenter<>(SB)
	CALL runtime·exitsyscall(SB)
	RET

TEXT call<>(SB), NOSPLIT|NOFRAME, $0
	SAVE_GO
	MOVQ INT(0), DI
	MOVQ INT(1), SI
	MOVQ INT(2), DX
	MOVQ INT(3), CX
	MOVQ INT(4), R8
	MOVQ INT(5), R9
	MOVQ FLOAT(0), X0
	MOVQ FLOAT(1), X1
	MOVQ FLOAT(2), X2
	MOVQ FLOAT(3), X3
	MOVQ FLOAT(4), X4
	MOVQ FLOAT(5), X5
	MOVQ FLOAT(6), X6
	MOVQ FLOAT(7), X7
	MOVL $8, AX                // a variadic callee saves this many vector registers
	MOVQ state_pc(R10), R11
	MOVQ R10, SP
	CALL R11
	FIND_STATE
	MOVQ AX, INT(0)
	MOVQ DX, INT(1)
	MOVQ X0, FLOAT(0)
	MOVQ X1, FLOAT(1)
	MOVQ $const_returned, state_service(R10)
	JMP  leave<>(SB)

// yield is entered as a C function would be, with the service in R11.
TEXT yield<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0
	FIND_STATE
	MOVQ R11, state_service(R10)
	MOVQ DI, INT(0)
	MOVQ SI, INT(1)
	MOVQ DX, INT(2)
	MOVQ CX, INT(3)
	MOVQ R8, INT(4)
	MOVQ R9, INT(5)
	MOVQ X0, FLOAT(0)
	MOVQ X1, FLOAT(1)
	MOVQ X2, FLOAT(2)
	MOVQ X3, FLOAT(3)
	MOVQ X4, FLOAT(4)
	MOVQ X5, FLOAT(5)
	MOVQ X6, FLOAT(6)
	MOVQ X7, FLOAT(7)
	MOVQ BX, SAVED(0)
	MOVQ BP, SAVED(1)
	MOVQ R12, SAVED(2)
	MOVQ R13, SAVED(3)
	MOVQ R14, SAVED(4)
	MOVQ R15, SAVED(5)
	MOVQ SP, AX
	CMPQ R11, $const_Trap
	JEQ  done                  // the stack may be unreadable
	MOVQ (AX), CX
	MOVQ CX, state_pc(R10)
	ADDQ $8, AX

done:
	MOVQ AX, state_sp(R10)
	JMP  leave<>(SB)

// leave returns from call or reenter, whichever ran last.
TEXT leave<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0
	STMXCSR state_control(R10)
	MOVL    state_control(R10), AX
	ANDL    $CONTROL_BITS, AX
	CMPL    AX, $GO_CONTROL
	JEQ     done
	LDMXCSR goControl<>(SB)

done:
	RESTORE_GO
	RET

TEXT reenter<>(SB), NOSPLIT|NOFRAME, $0
	SAVE_GO
	LDMXCSR state_control(R10)
	MOVQ    INT(0), AX
	MOVQ    SAVED(0), BX
	RESTORE_FRAME
	MOVQ    SAVED(2), R12
	MOVQ    SAVED(3), R13
	MOVQ    SAVED(4), R14
	MOVQ    SAVED(5), R15
	MOVQ    state_pc(R10), R11
	MOVQ    state_sp(R10), SP
	JMP     R11

TEXT ·yieldAddress(SB), NOSPLIT, $0-8
	LEAQ yield<>(SB), AX
	MOVQ AX, ret+0(FP)
	RET
