package scorer

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func randomBytes(chance *rand.Rand, n, most int) string {
	data := make([]byte, n)
	for i := range data {
		data[i] = byte(chance.IntN(2*most+1) - most)
	}
	return string(data)
}

func TestTheVectorKernelsEqualThePortableOnes(t *testing.T) {
	const largestInput = len(Token{}) * 127 << (valueBits - embeddingBits)
	chance := rand.New(rand.NewPCG(1, 2))
	for columns := lanes; columns <= 2*maxSize; columns += lanes {
		for _, count := range []int{4, 64, gates * maxSize} {
			x, weights := make([]int16, columns), randomBytes(chance, count*columns, 128)
			for i := range x {
				x[i] = int16(chance.IntN(2*largestInput) - largestInput)
			}
			got := slices.Repeat([]int32{7, -9}, count/2)
			want := slices.Clone(got)
			multiply(got, weights, x)
			if multiplyPortable(want, weights, x); !slices.Equal(got, want) {
				t.Fatalf("%d by %d: the products are %v, want %v", count, columns, got, want)
			}
			y := slices.Clone(x)
			embed(x, weights[:columns])
			if embedPortable(y, weights[:columns]); !slices.Equal(x, y) {
				t.Fatalf("%d columns: the embedding is %v, want %v", columns, x, y)
			}
		}
	}
}

func TestTheVectorKernelUpdatesCellsAsThePortableOneDoes(t *testing.T) {
	chance := rand.New(rand.NewPCG(5, 6))
	for count := lanes; count <= maxSize; count += lanes {
		var got, want cells
		shown, wanted, sums := make([]int16, count), make([]int16, count), make([]int32, gates*count)
		for step := range 400 {
			// Sums of every size, and then runs of the largest, which fill the memories both ways.
			for i := range sums {
				if sums[i] = int32(chance.Uint32()) >> chance.IntN(32); step >= 300 {
					sums[i] = math.MaxInt32
				}
				if step >= 340 && i/count == 2 {
					sums[i] = math.MinInt32
				}
			}
			update(&got, shown, sums)
			if updatePortable(&want, wanted, sums); got != want || !slices.Equal(shown, wanted) {
				t.Fatalf("%d cells, step %d: they show %v, want %v", count, step, shown, wanted)
			}
		}
	}
}

func TestTanhIsNearlyExact(t *testing.T) {
	for x := int32(-5 << argumentBits); x <= 5<<argumentBits; x++ {
		got, want := float64(tanh(x))/(1<<valueBits), math.Tanh(float64(x)/(1<<argumentBits))
		if math.Abs(got-want) > 0.003 || math.Abs(got) >= 1 {
			t.Fatalf("tanh(%d) is %v, want %v", x, got, want)
		}
	}
}

// randomModel writes a model that knows the features 1 to 20.
func randomModel(screen int32) string {
	chance := rand.New(rand.NewPCG(3, 4))
	data := []byte(magic)
	put := func(numbers ...int) {
		for _, n := range numbers {
			data = binary.LittleEndian.AppendUint32(data, uint32(n))
		}
	}
	putRandom := func(count, most int) {
		for range count {
			put(chance.IntN(2*most) - most)
		}
	}
	const features = 20
	put(int(screen), 1, 2, 3, features)
	for f := range features {
		put(f + 1)
	}
	for _, size := range [][2]int{{32, 16}, {48, 32}} {
		width, cells := size[0], size[1]
		put(width, cells)
		data = append(data, randomBytes(chance, features*width, 20)...)
		for range 2 {
			data = append(data, randomBytes(chance, gates*cells*(width+cells), 40)...)
			putRandom(gates*cells, 1<<(weightBits+valueBits))
		}
		putRandom(2*(2*cells+1), Unit/2)
	}
	return string(data)
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

// exactScore is the textbook LSTM, in floating point.
func exactScore(n *network, tokens []Token) float64 {
	score := float64(n.outputs[0].bias)
	for side, d := range n.directions {
		hidden, memory, peaks := make([]float64, n.cells), make([]float64, n.cells), slices.Repeat([]float64{-1}, n.cells)
		for _, token := range tokens {
			x := make([]float64, n.width)
			for _, f := range token {
				for i := 0; f != 0 && i < n.width; i++ {
					x[i] += float64(int8(n.embeddings[int(f-1)*n.width+i])) / (1 << embeddingBits)
				}
			}
			x = append(x, hidden...)
			for c := range n.cells {
				var sums [gates]float64
				for g := range sums {
					sums[g] = float64(d.biases[g*n.cells+c]) / (1 << (weightBits + valueBits))
					for i, value := range x {
						sums[g] += value * float64(int8(d.weights[(g*n.cells+c)*len(x)+i])) / (1 << weightBits)
					}
				}
				memory[c] = logistic(sums[1])*memory[c] + logistic(sums[0])*math.Tanh(sums[2])
				hidden[c] = logistic(sums[3]) * math.Tanh(memory[c])
				peaks[c] = max(peaks[c], hidden[c])
			}
		}
		for c, peak := range peaks {
			score += peak * float64(n.outputs[0].weights[side*n.cells+c]) * Unit / (1 << valueBits)
		}
		tokens = slices.Clone(tokens)
		slices.Reverse(tokens)
	}
	return score
}

var sentence = []Token{{1, 2, 3}, {4, 5, 6, 7}, {8, 0, 9}, {10, 11}, {20, 19, 1, 12}, {4, 13}}

func decode(t testing.TB, screen int32) *Model {
	t.Helper()
	m, err := Decode(randomModel(screen))
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestScoresOnBothSidesOfTheScreenAreNearlyExact(t *testing.T) {
	never, always := decode(t, math.MaxInt32), decode(t, math.MinInt32)
	for length := 1; length <= len(sentence); length++ {
		tokens := sentence[:length]
		small, large := exactScore(&always.small, tokens), exactScore(&always.large, tokens)
		for m, want := range map[*Model]float64{never: small, always: large} {
			if got := m.Score(tokens).Universal; math.Abs(float64(got)-want) > Unit/50 {
				t.Errorf("%d tokens, screen %d: the score is %d, want %.0f", length, m.Screen, got, want)
			}
		}
	}
}

func TestAnUnknownFeatureCountsForNothing(t *testing.T) {
	m := decode(t, 0)
	if with, without := m.Score([]Token{{1, 99, 2}}), m.Score([]Token{{1, 2}}); with != without {
		t.Errorf("with it the score is %v, and without it %v", with, without)
	}
}

func TestDecodeRefusesADamagedModel(t *testing.T) {
	whole := randomModel(0)
	for name, data := range map[string]string{
		"empty":         "",
		"other version": strings.Replace(whole, "2\n", "1\n", 1),
		"cut early":     whole[:100],
		"cut late":      whole[:len(whole)-1],
		"too long":      whole + "\x00",
	} {
		if _, err := Decode(data); err == nil {
			t.Errorf("%s: no error", name)
		}
	}
}
