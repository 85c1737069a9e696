//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The assembler lacks the signed widening instructions. Their arguments are numbers of vector registers,
// and the forms with a 2 take the upper half of each source.

// SSHLL widens eight bytes to 16 bits and shifts them left.
#define SSHLL(shift, from, to) WORD $(0x0f08a400 | (shift)<<16 | from<<5 | to)
#define SSHLL2(shift, from, to) WORD $(0x4f08a400 | (shift)<<16 | from<<5 | to)

// SMLAL adds four products of 16-bit values to 32-bit sums.
#define SMLAL(a, b, sum) WORD $(0x0e608000 | a<<16 | b<<5 | sum)
#define SMLAL2(a, b, sum) WORD $(0x4e608000 | a<<16 | b<<5 | sum)

// ROW adds the products of the next 16 weights and the 16 values in V4 and V5 to a sum.
#define ROW(weights, sum) \
	VLD1.P 16(weights), [V6.B16]; \
	SSHLL(0, 6, 7);               \
	SSHLL2(0, 6, 6);              \
	SMLAL(4, 7, sum);             \
	SMLAL2(4, 7, sum);            \
	SMLAL(5, 6, sum);             \
	SMLAL2(5, 6, sum)

// func multiplyVector(sums []int32, weights string, x []int16)
TEXT ·multiplyVector(SB), NOSPLIT, $0-64
	MOVD sums_base+0(FP), R0
	MOVD sums_len+8(FP), R1
	MOVD weights_base+24(FP), R7
	MOVD x_base+40(FP), R2
	MOVD x_len+48(FP), R3

fourRows:
	// The last four rows ended where R7 points.
	MOVD R7, R4
	ADD  R3, R4, R5
	ADD  R3, R5, R6
	ADD  R3, R6, R7
	MOVD R2, R8
	MOVD R3, R9
	VEOR V0.B16, V0.B16, V0.B16
	VEOR V1.B16, V1.B16, V1.B16
	VEOR V2.B16, V2.B16, V2.B16
	VEOR V3.B16, V3.B16, V3.B16

columns:
	VLD1.P 32(R8), [V4.H8, V5.H8]
	ROW(R4, 0)
	ROW(R5, 1)
	ROW(R6, 2)
	ROW(R7, 3)
	SUBS   $const_lanes, R9
	BGT    columns

	// Fold the four parts of each of the four sums.
	VADDP  V1.S4, V0.S4, V0.S4
	VADDP  V3.S4, V2.S4, V2.S4
	VADDP  V2.S4, V0.S4, V0.S4
	VLD1   (R0), [V1.S4]
	VADD   V1.S4, V0.S4, V0.S4
	VST1.P [V0.S4], 16(R0)
	SUBS   $4, R1
	BGT    fourRows
	RET

// func embedVector(x []int16, row string)
TEXT ·embedVector(SB), NOSPLIT, $0-40
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	MOVD row_base+24(FP), R2

next:
	VLD1.P 16(R2), [V0.B16]
	VLD1   (R0), [V2.H8, V3.H8]
	SSHLL2(const_valueBits-const_embeddingBits, 0, 1)
	SSHLL(const_valueBits-const_embeddingBits, 0, 0)
	VADD   V0.H8, V2.H8, V2.H8
	VADD   V1.H8, V3.H8, V3.H8
	VST1.P [V2.H8, V3.H8], 32(R0)
	SUBS   $const_lanes, R1
	BGT    next
	RET
