#include "go_asm.h"
#include "funcdata.h"
#include "textflag.h"

// R16 points at the state's first register slot throughout, which keeps every
// offset small enough for one instruction: a larger one would clobber R27.
#define BASE     (state_words+8*const_FirstInt)
#define FIELD(f) (f-BASE)(R16)
#define INT(i)   (8*i)(R16)
#define FLOAT(i) (8*(const_FirstFloat-const_FirstInt+i))(R16)
#define SAVED(i) FIELD(state_saved+8*i)
#define GO(i)    FIELD(state_goRegs+8*i)

// FIND_STATE needs only the stack pointer, which may have overflowed.
#define FIND_STATE \
	MOVD RSP, R16 \
	ORR  $(const_Span-1), R16 \
	SUB  $(state__size-BASE-1), R16

#define SAVE_GO \
	MOVD RSP, R9 \
	STP  (R9, R29), GO(0) \
	STP  (R30, g), GO(2)

#define RESTORE_GO \
	LDP  GO(0), (R9, R29) \
	LDP  GO(2), (R30, g) \
	MOVD R9, RSP

#define RESTORE_FRAME MOVD SAVED(10), R29

// The goroutine's stack cannot grow in system-call state, and only a leaf may write
// RSP, so these two routines keep the switch itself in leaves.
TEXT ·start(SB), 0, $16-8
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVD s+0(FP), R10
	ADD  $BASE, R10, R11
	MOVD $const_refused, R9
	MOVD R9, (state_service-BASE)(R11)
	MOVD (state_gate-BASE)(R11), R9
	CBZ  R9, open
	LDARW (R9), R9
	CBNZ R9, done

open:
	CALL call<>(SB)

done:
	CALL runtime·exitsyscall(SB)
	RET

TEXT ·resume(SB), 0, $16-8
	NO_LOCAL_POINTERS
	CALL runtime·entersyscall(SB)
	MOVD s+0(FP), R10
	ADD  $BASE, R10, R11
	CALL reenter<>(SB)
	CALL runtime·exitsyscall(SB)
	RET

TEXT call<>(SB), NOSPLIT|NOFRAME, $0
	MOVD  R11, R16
	SAVE_GO
	LDP   INT(0), (R0, R1)
	LDP   INT(2), (R2, R3)
	LDP   INT(4), (R4, R5)
	LDP   INT(6), (R6, R7)
	MOVD  INT(8), R8
	FLDPD FLOAT(0), (F0, F1)
	FLDPD FLOAT(2), (F2, F3)
	FLDPD FLOAT(4), (F4, F5)
	FLDPD FLOAT(6), (F6, F7)
	MOVD  FIELD(state_pc), R9
	MOVD  R10, RSP
	CALL  (R9)
	FIND_STATE
	STP   (R0, R1), INT(0)
	FSTPD (F0, F1), FLOAT(0)
	FSTPD (F2, F3), FLOAT(2)
	MOVD  $const_returned, R9
	MOVD  R9, FIELD(state_service)
	MOVD  R16, R11
	JMP   leave<>(SB)

// yield is entered as a C function would be, with the service in R17.
TEXT yield<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0
	FIND_STATE
	MOVD  R17, FIELD(state_service)
	STP   (R0, R1), INT(0)
	STP   (R2, R3), INT(2)
	STP   (R4, R5), INT(4)
	STP   (R6, R7), INT(6)
	FSTPD (F0, F1), FLOAT(0)
	FSTPD (F2, F3), FLOAT(2)
	FSTPD (F4, F5), FLOAT(4)
	FSTPD (F6, F7), FLOAT(6)
	STP   (R19, R20), SAVED(0)
	STP   (R21, R22), SAVED(2)
	STP   (R23, R24), SAVED(4)
	STP   (R25, R26), SAVED(6)
	STP   (R27, g), SAVED(8)
	MOVD  R29, SAVED(10)
	FSTPD (F8, F9), SAVED(12)
	FSTPD (F10, F11), SAVED(14)
	FSTPD (F12, F13), SAVED(16)
	FSTPD (F14, F15), SAVED(18)
	MOVD  RSP, R9
	MOVD  R9, FIELD(state_sp)
	MOVD  R30, FIELD(state_pc)
	MOVD  R16, R11
	JMP   leave<>(SB)

// leave returns from call or reenter, whichever ran last. Go needs FPCR to be zero.
// The state comes in R11, because a linker's veneer may clobber R16.
TEXT leave<>(SB), NOSPLIT|NOFRAME|TOPFRAME, $0
	MOVD R11, R16
	MRS  FPCR, R9
	MOVD R9, FIELD(state_control)
	CBZ  R9, done
	MSR  ZR, FPCR

done:
	RESTORE_GO
	RET

TEXT reenter<>(SB), NOSPLIT|NOFRAME, $0
	MOVD R11, R16
	SAVE_GO
	MOVD FIELD(state_control), R9
	CBZ  R9, restore
	MSR  R9, FPCR

restore:
	MOVD  INT(0), R0
	LDP   SAVED(0), (R19, R20)
	LDP   SAVED(2), (R21, R22)
	LDP   SAVED(4), (R23, R24)
	LDP   SAVED(6), (R25, R26)
	LDP   SAVED(8), (R27, g)
	RESTORE_FRAME
	FLDPD SAVED(12), (F8, F9)
	FLDPD SAVED(14), (F10, F11)
	FLDPD SAVED(16), (F12, F13)
	FLDPD SAVED(18), (F14, F15)
	MOVD  FIELD(state_pc), R30
	MOVD  FIELD(state_sp), R9
	MOVD  R9, RSP
	RET

TEXT ·yieldAddress(SB), NOSPLIT, $0-8
	MOVD $yield<>(SB), R0
	MOVD R0, ret+0(FP)
	RET
