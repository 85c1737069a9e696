//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define CONSTANT(value, half, whole) \
	MOVL         $(value), AX; \
	VMOVD        AX, half;     \
	VPBROADCASTW half, whole

// ARGUMENT shifts 16 sums, and narrows them with saturation.
#define ARGUMENT(low, high, shift, x) \
	VMOVDQU   low, x;         \
	VMOVDQU   high, Y4;       \
	VPSRAD    $shift, x, x;   \
	VPSRAD    $shift, Y4, Y4; \
	VPACKSSDW Y4, x, x;       \
	VPERMQ    $0xd8, x, x

// TANH follows tanh in cell.go, with m in Y4.
#define TANH(x) \
	VPABSW    x, Y4;       \
	VPMINUW   Y9, Y4, Y4;  \
	VPSUBW    Y4, Y9, Y5;  \
	VPMULHRSW Y5, Y5, Y5;  \
	VPMULHRSW Y5, Y5, Y5;  \
	VPMULHRSW Y4, Y13, Y6; \
	VPADDW    Y12, Y6, Y6; \
	VPMULHRSW Y4, Y6, Y6;  \
	VPADDW    Y11, Y6, Y6; \
	VPMULHRSW Y4, Y6, Y6;  \
	VPADDW    Y10, Y6, Y6; \
	VPMULHRSW Y5, Y6, Y6;  \
	VPSUBW    Y6, Y10, Y6; \
	VPSIGNW   x, Y6, x

#define SIGMOID(low, high, x) \
	ARGUMENT(low, high, const_sigmoidShift, x); \
	TANH(x);                                    \
	VPADDW Y8, x, x;                            \
	VPSLLW $(14-const_valueBits), x, x

// func updateVector(state *cells, hidden []int16, sums []int32)
TEXT ·updateVector(SB), NOSPLIT, $0-56
	MOVQ state+0(FP), BX
	MOVQ hidden_base+8(FP), DI
	MOVQ hidden_len+16(FP), CX
	MOVQ sums_base+32(FP), SI
	LEAQ (CX*4), DX
	LEAQ (DX)(DX*2), R9
	CONSTANT(1<<const_valueBits, X8, Y8)
	CONSTANT(0x7fff, X9, Y9)
	CONSTANT(const_tanhC0, X10, Y10)
	CONSTANT(const_tanhC1, X11, Y11)
	CONSTANT(const_tanhC2, X12, Y12)
	CONSTANT(const_tanhC3, X13, Y13)

next:
	SIGMOID((SI), 32(SI), Y0)
	SIGMOID((SI)(DX*1), 32(SI)(DX*1), Y1)
	ARGUMENT((SI)(DX*2), 32(SI)(DX*2), const_tanhShift, Y2)
	TANH(Y2)
	SIGMOID((SI)(R9*1), 32(SI)(R9*1), Y3)
	VPMULHRSW cells_memory(BX), Y1, Y1
	VPMULHRSW Y2, Y0, Y0
	VPADDSW   Y1, Y0, Y0
	VMOVDQU   Y0, cells_memory(BX)

	// Doubling twice takes the memory from valueBits to argumentBits, with saturation.
	VPADDSW   Y0, Y0, Y0
	VPADDSW   Y0, Y0, Y0
	TANH(Y0)
	VPMULHRSW Y3, Y0, Y0
	VMOVDQU   Y0, (DI)
	VPMAXSW   cells_peaks(BX), Y0, Y0
	VMOVDQU   Y0, cells_peaks(BX)
	ADDQ      $(2*const_lanes), BX
	ADDQ      $(2*const_lanes), DI
	ADDQ      $(4*const_lanes), SI
	SUBQ      $const_lanes, CX
	JGT       next
	VZEROUPPER
	RET
