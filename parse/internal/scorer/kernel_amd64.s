//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// ROW adds the products of 16 weights and the 16 values in Y4 to sum.
#define ROW(weights, scratch, sum) \
	VPMOVSXBW weights, scratch;     \
	VPMADDWD  Y4, scratch, scratch; \
	VPADDD    scratch, sum, sum

// func multiplyVector(sums []int32, weights string, x []int16)
TEXT ·multiplyVector(SB), NOSPLIT, $0-64
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), CX
	MOVQ weights_base+24(FP), SI
	MOVQ x_base+40(FP), R8
	MOVQ x_len+48(FP), DX
	LEAQ (DX)(DX*2), R9

fourRows:
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1
	VPXOR Y2, Y2, Y2
	VPXOR Y3, Y3, Y3
	XORQ  AX, AX

columns:
	VMOVDQU (R8)(AX*2), Y4
	ROW((SI), Y5, Y0)
	ROW((SI)(DX*1), Y6, Y1)
	ROW((SI)(DX*2), Y7, Y2)
	ROW((SI)(R9*1), Y8, Y3)
	ADDQ    $const_lanes, SI
	ADDQ    $const_lanes, AX
	CMPQ    AX, DX
	JLT     columns

	// Fold the eight parts of each of the four sums.
	VPHADDD      Y1, Y0, Y0
	VPHADDD      Y3, Y2, Y2
	VPHADDD      Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPADDD       (DI), X0, X0
	VMOVDQU      X0, (DI)
	ADDQ         $16, DI
	ADDQ         R9, SI
	SUBQ         $4, CX
	JGT          fourRows
	VZEROUPPER
	RET

// func embedVector(x []int16, row string)
TEXT ·embedVector(SB), NOSPLIT, $0-40
	MOVQ x_base+0(FP), DI
	MOVQ x_len+8(FP), CX
	MOVQ row_base+24(FP), SI
	XORQ AX, AX

next:
	VPMOVSXBW (SI)(AX*1), Y0
	VPSLLW    $(const_valueBits-const_embeddingBits), Y0, Y0
	VPADDW    (DI)(AX*2), Y0, Y0
	VMOVDQU   Y0, (DI)(AX*2)
	ADDQ      $const_lanes, AX
	CMPQ      AX, CX
	JLT       next
	VZEROUPPER
	RET

// func supportsAVX2() bool
TEXT ·supportsAVX2(SB), NOSPLIT, $0-1
	MOVB $0, ret+0(FP)

	// The processor has leaf 7,
	XORL AX, AX
	CPUID
	CMPL AX, $7
	JCS  done

	// and AVX and XGETBV,
	MOVL $1, AX
	CPUID
	ANDL $(3<<27), CX
	CMPL CX, $(3<<27)
	JNE  done

	// the system saves the vector registers,
	XORL CX, CX
	XGETBV
	ANDL $6, AX
	CMPL AX, $6
	JNE  done

	// and leaf 7 has the bit of AVX2.
	MOVL  $7, AX
	XORL  CX, CX
	CPUID
	BTL   $5, BX
	SETCS ret+0(FP)

done:
	RET
