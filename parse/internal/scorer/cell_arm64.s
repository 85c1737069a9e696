//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// The assembler lacks the signed and saturating instructions. Their arguments are numbers of vector
// registers, which hold eight values of 16 bits.
#define SQRDMULH(a, b, to) WORD $(0x6e60b400 | a<<16 | b<<5 | to)
#define SQADD(a, b, to) WORD $(0x4e600c00 | a<<16 | b<<5 | to)
#define SMAX(a, b, to) WORD $(0x4e606400 | a<<16 | b<<5 | to)
#define SQABS(from, to) WORD $(0x4e607800 | from<<5 | to)
#define CMLT0(from, to) WORD $(0x4e60a800 | from<<5 | to)
#define SQSHL(shift, from, to) WORD $(0x4f107400 | (shift)<<16 | from<<5 | to)
#define SQSHRN(shift, from, to) WORD $(0x0f109400 | (16-shift)<<16 | from<<5 | to)
#define SQSHRN2(shift, from, to) WORD $(0x4f109400 | (16-shift)<<16 | from<<5 | to)

#define CONSTANT(value, to) \
	MOVD $(value), R8; \
	VDUP R8, to.H8

// ARGUMENT shifts the next eight sums, and narrows them with saturation into V7.
#define ARGUMENT(sums, shift) \
	VLD1.P 32(sums), [V4.S4, V5.S4]; \
	SQSHRN(shift, 4, 7);             \
	SQSHRN2(shift, 5, 7)

// TANH follows tanh in cell.go, with x in V7 and m in V4.
#define TANH(to) \
	SQABS(7, 4);                   \
	VSUB V4.H8, V17.H8, V5.H8;     \
	SQRDMULH(5, 5, 5);             \
	SQRDMULH(5, 5, 5);             \
	SQRDMULH(4, 21, 6);            \
	VADD V20.H8, V6.H8, V6.H8;     \
	SQRDMULH(4, 6, 6);             \
	VADD V19.H8, V6.H8, V6.H8;     \
	SQRDMULH(4, 6, 6);             \
	VADD V18.H8, V6.H8, V6.H8;     \
	SQRDMULH(5, 6, 6);             \
	VSUB V6.H8, V18.H8, V6.H8;     \
	CMLT0(7, 7);                   \
	VEOR V7.B16, V6.B16, V6.B16;   \
	VSUB V7.H8, V6.H8, to.H8

#define SIGMOID(sums, to) \
	ARGUMENT(sums, const_sigmoidShift); \
	TANH(to);                           \
	VADD V16.H8, to.H8, to.H8;          \
	VSHL $(14-const_valueBits), to.H8, to.H8

// func updateVector(state *cells, hidden []int16, sums []int32)
TEXT ·updateVector(SB), NOSPLIT, $0-56
	MOVD state+0(FP), R0
	MOVD hidden_base+8(FP), R2
	MOVD hidden_len+16(FP), R3
	MOVD sums_base+32(FP), R4
	ADD  $cells_peaks, R0, R1
	ADD  $cells_memory, R0
	ADD  R3<<2, R4, R5
	ADD  R3<<2, R5, R6
	ADD  R3<<2, R6, R7
	CONSTANT(1<<const_valueBits, V16)
	CONSTANT(0x7fff, V17)
	CONSTANT(const_tanhC0, V18)
	CONSTANT(const_tanhC1, V19)
	CONSTANT(const_tanhC2, V20)
	CONSTANT(const_tanhC3, V21)

next:
	SIGMOID(R4, V0)
	SIGMOID(R5, V1)
	ARGUMENT(R6, const_tanhShift)
	TANH(V2)
	SIGMOID(R7, V3)
	VLD1   (R0), [V4.H8]
	SQRDMULH(4, 1, 1)
	SQRDMULH(2, 0, 0)
	SQADD(1, 0, 0)
	VST1.P [V0.H8], 16(R0)
	SQSHL(const_argumentBits-const_valueBits, 0, 7)
	TANH(V0)
	SQRDMULH(3, 0, 0)
	VST1.P [V0.H8], 16(R2)
	VLD1   (R1), [V4.H8]
	SMAX(4, 0, 0)
	VST1.P [V0.H8], 16(R1)
	SUBS   $8, R3
	BGT    next
	RET
