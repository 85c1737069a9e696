// Package scorer holds a linear model over hashed features. Its weights are integers, so every
// processor gives the same scores. It does not know what the features mean.
package scorer

import (
	"encoding/binary"
	"fmt"
	"maps"
	"math/bits"
	"slices"
)

// Feature is a hashed observation. Zero is no feature.
type Feature uint32

// Unit is the score of one unit of log odds.
const Unit = 1000

// Score holds the log odds of each kind of claim against everything else, in Units.
type Score struct{ Universal, Behaviour int32 }

// Plus returns the sum of two scores.
func (s Score) Plus(t Score) Score {
	return Score{s.Universal + t.Universal, s.Behaviour + t.Behaviour}
}

// Or returns the score of either of two things: about the log of the sum of their odds.
func (s Score) Or(t Score) Score {
	return Score{addOdds(s.Universal, t.Universal), addOdds(s.Behaviour, t.Behaviour)}
}

// addOdds follows log(e^a + e^b) to within 0.07 with a parabola that starts at log 2.
func addOdds(a, b int32) int32 {
	const reach, scale = 3 * Unit, 13 * Unit
	near := max(0, reach-(max(a, b)-min(a, b)))
	return max(a, b) + near*near/scale
}

// Model gives each feature that it knows a weight. It is safe for concurrent use.
type Model struct {
	// slots is an open-addressed table whose size is a power of two, at most half full.
	slots []slot
}

type slot struct {
	feature              Feature
	universal, behaviour int16
}

// slotSize is the length of a stored weight: a slot's three fields, little-endian.
const slotSize = 8

// Encode stores weights in the order of their features.
func Encode(weights map[Feature]Score) []byte {
	data := make([]byte, 0, slotSize*len(weights))
	for _, f := range slices.Sorted(maps.Keys(weights)) {
		data = binary.LittleEndian.AppendUint32(data, uint32(f))
		data = binary.LittleEndian.AppendUint16(data, uint16(weights[f].Universal))
		data = binary.LittleEndian.AppendUint16(data, uint16(weights[f].Behaviour))
	}
	return data
}

// Decode reads what Encode stored.
func Decode(data []byte) (*Model, error) {
	if len(data)%slotSize != 0 {
		return nil, fmt.Errorf("a model of %d bytes does not hold whole weights of %d", len(data), slotSize)
	}
	m := &Model{slots: make([]slot, 2<<bits.Len(uint(len(data)/slotSize)))}
	for stored := range slices.Chunk(data, slotSize) {
		f := Feature(binary.LittleEndian.Uint32(stored))
		*m.find(f) = slot{f, int16(binary.LittleEndian.Uint16(stored[4:])), int16(binary.LittleEndian.Uint16(stored[6:]))}
	}
	return m, nil
}

// find returns the feature's slot, or the free one where it belongs.
func (m *Model) find(f Feature) *slot {
	mask := Feature(len(m.slots) - 1)
	for i := f; ; i++ {
		// One test for both ends of the search, since no processor can predict which it will be.
		if s := &m.slots[i&mask]; min(s.feature^f, s.feature) == 0 {
			return s
		}
	}
}

// Sum adds up the weights of the features. One that the model does not know weighs nothing.
func (m *Model) Sum(features ...Feature) Score {
	var sum Score
	for _, f := range features {
		s := m.find(f)
		sum.Universal += int32(s.universal)
		sum.Behaviour += int32(s.behaviour)
	}
	return sum
}
