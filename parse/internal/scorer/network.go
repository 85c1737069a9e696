package scorer

import "math"

// The bits after the binary point, for each kind of number.
const (
	embeddingBits = 5
	weightBits    = 7
	valueBits     = 11 // inputs, hidden states, memories and output weights
)

// maxSize bounds the inputs and the cells of a network, so that no sum overflows.
const maxSize = 128

// rows are the embeddings that add up to a token.
type rows struct {
	at    [len(Token{})]int32
	count int32
}

// network is a bidirectional LSTM. Each cell's greatest value over the tokens goes into the scores.
type network struct {
	width, cells int
	// embeddings holds width signed bytes for each feature.
	embeddings string
	directions [2]direction
	outputs    [2]output
}

type direction struct {
	// weights holds a row of signed bytes for each gate of each cell: for the input, then for the hidden state.
	weights string
	biases  []int32
}

type output struct {
	weights []int32
	bias    int32
}

func (n *network) score(tokens []rows) Score {
	var pooled [2 * maxSize]int16
	for side := range n.directions {
		n.read(tokens, side, pooled[side*n.cells:][:n.cells])
	}
	return Score{n.outputs[0].weigh(pooled[:]), n.outputs[1].weigh(pooled[:])}
}

// read runs the cells of one direction over the tokens, and leaves in peaks the greatest value of each.
func (n *network) read(tokens []rows, side int, peaks []int16) {
	var (
		values   [2 * maxSize]int16
		products [gates * maxSize]int32
		state    cells
	)
	d := &n.directions[side]
	input, hidden, sums := values[:n.width], values[n.width:][:n.cells], products[:gates*n.cells]
	for i := range peaks {
		state.peaks[i] = math.MinInt16
	}
	for step := range tokens {
		if side == 1 {
			step = len(tokens) - 1 - step
		}
		clear(input)
		for _, row := range tokens[step].at[:tokens[step].count] {
			embed(input, n.embeddings[int(row)*n.width:][:n.width])
		}
		copy(sums, d.biases)
		multiply(sums, d.weights, values[:n.width+n.cells])
		update(&state, hidden, sums)
	}
	copy(peaks, state.peaks[:])
}

func (o *output) weigh(pooled []int16) int32 {
	var sum int64
	for i, weight := range o.weights {
		sum += int64(weight) * int64(pooled[i])
	}
	return int32(sum*Unit>>(2*valueBits)) + o.bias
}
