package scorer

// The bits after the binary point, for each kind of number.
const (
	embeddingBits = 6
	weightBits    = 7
	valueBits     = 10 // inputs, hidden states, output weights and scores
	gateBits      = 14 // gates and memories
	tableBits     = 7  // the argument of the sigmoid
)

const (
	// gates counts the input, forget, candidate and output gates of a cell, whose weights come in that order.
	gates = 4
	// maxSize bounds the inputs and the cells of a network, so that no sum overflows.
	maxSize = 128
)

// sigmoidTable holds the logistic function from -8 to 8.
type sigmoidTable [16 << tableBits]int32

// at returns the sigmoid of x, which has the given number of bits after its point.
func (t *sigmoidTable) at(x int64, bits uint) int64 {
	const last = int64(len(t) - 1)
	return int64(t[min(max(x>>(bits-tableBits)+(last+1)/2, 0), last)])
}

func (t *sigmoidTable) tanh(x int64, bits uint) int64 { return 2*t.at(x, bits-1) - 1<<gateBits }

// rows are the embeddings that add up to a token.
type rows struct {
	at    [len(Token{})]int32
	count int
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

func (n *network) score(tokens []rows, sigmoid *sigmoidTable) Score {
	var pooled [2 * maxSize]int16
	for side := range n.directions {
		n.read(tokens, side, sigmoid, pooled[side*n.cells:][:n.cells])
	}
	return Score{n.outputs[0].weigh(pooled[:]), n.outputs[1].weigh(pooled[:])}
}

// read runs the cells of one direction over the tokens, and leaves in peaks the greatest value of each.
func (n *network) read(tokens []rows, side int, sigmoid *sigmoidTable, peaks []int16) {
	const sumBits = weightBits + valueBits
	var (
		values   [2 * maxSize]int16
		products [gates * maxSize]int32
		memory   [maxSize]int64
	)
	d, cells := &n.directions[side], len(peaks)
	input, hidden, sums := values[:n.width], values[n.width:][:cells], products[:gates*cells]
	admit, keep, candidate, show := sums[:cells], sums[cells:][:cells], sums[2*cells:][:cells], sums[3*cells:][:cells]
	for i := range peaks {
		peaks[i] = -1 << valueBits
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
		multiply(sums, d.weights, values[:n.width+cells])
		for i := range peaks {
			kept := sigmoid.at(int64(keep[i]), sumBits) * memory[i]
			added := sigmoid.at(int64(admit[i]), sumBits) * sigmoid.tanh(int64(candidate[i]), sumBits)
			memory[i] = (kept + added) >> gateBits
			shown := sigmoid.at(int64(show[i]), sumBits) * sigmoid.tanh(memory[i], gateBits)
			hidden[i] = int16(shown >> (2*gateBits - valueBits))
			peaks[i] = max(peaks[i], hidden[i])
		}
	}
}

func (o *output) weigh(pooled []int16) int32 {
	var sum int64
	for i, weight := range o.weights {
		sum += int64(weight) * int64(pooled[i])
	}
	return int32(sum>>valueBits) + o.bias
}
