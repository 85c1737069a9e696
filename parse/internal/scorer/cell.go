package scorer

import "math"

// gates counts the input, forget, candidate and output gates of a cell, whose sums come in that order.
const gates = 4

// The shifts that make an argument of tanh from a gate's sum. The sigmoid of x is (1 + tanh(x/2)) / 2.
const (
	argumentBits = 13
	tanhShift    = weightBits + valueBits - argumentBits
	sigmoidShift = tanhShift + 1
)

// With m = |x|/4, tanh |x| is within 0.003 of 1 - (1-m)⁴ (c0 + c1 m + c2 m² + c3 m³). Unlike a table,
// a polynomial can be worked out for many cells at once.
const (
	tanhC0 = 1<<valueBits - 1
	tanhC1 = -140
	tanhC2 = -11714
	tanhC3 = 17106
)

// cells is the state of one direction of a network. The vector kernels know its layout.
type cells struct {
	memory [maxSize]int16
	// peaks holds the greatest value that each cell has shown.
	peaks [maxSize]int16
}

// updatePortable moves each cell on by one token, and writes what it shows to hidden.
func updatePortable(state *cells, hidden []int16, sums []int32) {
	n := len(hidden)
	for i := range hidden {
		admit, keep, show := sigmoid(sums[i]), sigmoid(sums[n+i]), sigmoid(sums[3*n+i])
		memory := saturate(scale(int32(state.memory[i]), keep) + scale(tanh(sums[2*n+i]>>tanhShift), admit))
		state.memory[i], hidden[i] = int16(memory), int16(scale(tanh(memory<<(argumentBits-valueBits)), show))
		state.peaks[i] = max(state.peaks[i], hidden[i])
	}
}

func saturate(x int32) int32 { return min(max(x, math.MinInt16), math.MaxInt16) }

// scale multiplies x by a fraction of 15 bits, and rounds.
func scale(x, fraction int32) int32 { return (x*fraction + 1<<14) >> 15 }

// tanh takes argumentBits after the point, and returns valueBits.
func tanh(x int32) int32 {
	m := min(max(x, -x), math.MaxInt16)
	square := scale(math.MaxInt16-m, math.MaxInt16-m)
	y := tanhC0 - scale(tanhC0+scale(tanhC1+scale(tanhC2+scale(tanhC3, m), m), m), scale(square, square))
	if x < 0 {
		return -y
	}
	return y
}

// sigmoid takes a gate's sum, and returns a fraction of 15 bits.
func sigmoid(sum int32) int32 { return (tanh(sum>>sigmoidShift) + 1<<valueBits) << (14 - valueBits) }
