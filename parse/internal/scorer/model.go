// Package scorer runs the claim detector's neural networks. All arithmetic is on integers, so every
// machine gives the same scores. ../train/pack.py writes the file that Decode reads.
package scorer

import (
	"encoding/binary"
	"errors"
	"fmt"
)

// Unit is the score of one unit of log odds.
const Unit = 1 << 10

// Token holds the features of one word or sign. Those that the model does not know, and zero, count
// for nothing.
type Token [4]uint32

// Score holds the log odds of each kind of claim, in Units.
type Score struct{ Universal, Behaviour int32 }

// Thresholds are the least scores of each judgement. They are chosen with the weights.
type Thresholds struct {
	// Screen is the universal score from the small network at which the large one is asked.
	Screen       int32
	Likely, High int32
	Behaviour    int32
}

// Model is a small network that reads every sentence, and a large one for those that may be universal.
// It is safe for concurrent use.
type Model struct {
	Thresholds
	vocabulary   vocabulary
	small, large network
}

const magic = "adrcheck lstm 2\n"

// Decode reads a model, whose weights stay in data.
func Decode(data string) (*Model, error) {
	r := reader{rest: data}
	if r.take(len(magic)) != magic {
		return nil, errors.New("not a model of this version")
	}
	m := &Model{Thresholds: Thresholds{r.number(), r.number(), r.number(), r.number()}}
	features := r.numbers(int(r.number()))
	m.vocabulary = newVocabulary(features)
	for _, n := range []*network{&m.small, &m.large} {
		n.width, n.cells = int(r.number()), int(r.number())
		if !fitsKernel(n.width) || !fitsKernel(n.cells) {
			return nil, fmt.Errorf("a network has %d inputs and %d cells", n.width, n.cells)
		}
		n.embeddings = r.take(len(features) * n.width)
		for i := range n.directions {
			n.directions[i] = direction{r.take(gates * n.cells * (n.width + n.cells)), r.numbers(gates * n.cells)}
		}
		for i := range n.outputs {
			n.outputs[i] = output{r.numbers(len(n.directions) * n.cells), r.number()}
		}
	}
	if r.short || r.rest != "" {
		return nil, errors.New("the model has the wrong length")
	}
	return m, nil
}

func fitsKernel(size int) bool { return size > 0 && size <= maxSize && size%lanes == 0 }

// Score scores a sentence with its surroundings.
func (m *Model) Score(tokens []Token) Score {
	var buffer [128]rows
	found := buffer[:0]
	for _, token := range tokens {
		found = append(found, m.vocabulary.find(token))
	}
	if small := m.small.score(found); small.Universal < m.Screen {
		return small
	}
	return m.large.score(found)
}

// reader takes little-endian values from the front of a string. Past its end it sets short.
type reader struct {
	rest  string
	short bool
}

func (r *reader) take(n int) string {
	if n < 0 || n > len(r.rest) {
		r.short = true
		return ""
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) numbers(n int) []int32 {
	data := []byte(r.take(4 * n))
	numbers := make([]int32, len(data)/4)
	for i := range numbers {
		numbers[i] = int32(binary.LittleEndian.Uint32(data[4*i:]))
	}
	return numbers
}

func (r *reader) number() int32 {
	if numbers := r.numbers(1); len(numbers) == 1 {
		return numbers[0]
	}
	return 0
}
