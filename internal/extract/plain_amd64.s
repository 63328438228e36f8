#include "textflag.h"

// SPREAD fills the sixteen lanes of X with a byte.
#define SPREAD(c, X) MOVQ $(c*0x0101010101010101), AX; MOVQ AX, X; PUNPCKLQDQ X, X

// func copyPlain(dst, src []byte, afterSpace bool) (read, written int)
TEXT ·copyPlain(SB), NOSPLIT, $0-72
	MOVQ    dst_base+0(FP), DI
	MOVQ    src_base+24(FP), SI
	MOVQ    src_len+32(FP), DX
	MOVBLZX afterSpace+48(FP), BX
	LEAQ    -16(SI)(DX*1), DX     // the last place from which sixteen bytes can be read
	SPREAD(0x20, X4)              // space
	SPREAD(0x3C, X5)              // <
	SPREAD(0x26, X6)              // &
	SPREAD(0xA0, X7)

next:
	CMPQ     SI, DX
	JGT      done
	MOVOU    (SI), X0
	MOVO     X0, X1
	MOVO     X0, X2
	MOVO     X0, X3
	PMAXUB   X4, X0               // Control characters become spaces.
	MOVOU    X0, (DI)
	PCMPEQB  X4, X0
	PCMPEQB  X5, X1
	PCMPEQB  X6, X2
	PCMPEQB  X7, X3
	POR      X2, X1
	POR      X3, X1
	PMOVMSKB X0, R9               // a bit for each space
	PMOVMSKB X1, R8               // a bit for each byte that needs more care
	LEAL     (BX)(R9*2), AX
	ANDL     R9, AX               // a bit for each second space
	ORL      R8, AX
	JNZ      stop
	ADDQ     $16, SI
	ADDQ     $16, DI
	MOVL     R9, BX
	SHRL     $15, BX
	JMP      next

stop:
	TZCNTL AX, CX                 // Older processors run it as BSF, which is the same for all but 0.
	ADDQ   CX, SI
	ADDQ   CX, DI
	BTL    CX, R8
	JC     done
	SHRL   CX, R9                 // A second space is dropped, with those that follow it.
	NOTL   R9
	TZCNTL R9, AX
	ADDQ   AX, SI
	MOVL   $1, BX
	JMP    next

done:
	SUBQ src_base+24(FP), SI
	SUBQ dst_base+0(FP), DI
	MOVQ SI, read+56(FP)
	MOVQ DI, written+64(FP)
	RET
