package scorer

import (
	"math"
	"testing"
)

func TestWeightsSurviveStorage(t *testing.T) {
	// These all fall on one slot of a small table.
	weights := map[Feature]Score{1 << 8: {1500, -20}, 2 << 8: {-32000, 7}, 3 << 8: {3, 32000}}
	m, err := Decode(Encode(weights))
	if err != nil {
		t.Fatal(err)
	}
	for f, want := range weights {
		if got := m.Sum(f); got != want {
			t.Errorf("feature %d weighs %v, want %v", f, got, want)
		}
	}
	if got, want := m.Sum(1<<8, 4<<8, 3<<8, 0), (Score{1503, 31980}); got != want {
		t.Errorf("the sum with unknown features is %v, want %v", got, want)
	}
}

func TestATruncatedModelIsRefused(t *testing.T) {
	if _, err := Decode(make([]byte, slotSize+1)); err == nil {
		t.Error("no error")
	}
}

func TestOrAddsOdds(t *testing.T) {
	for a := int32(-8 * Unit); a <= 8*Unit; a += 50 {
		want := Unit * math.Log(math.Exp(float64(a)/Unit)+1)
		got := Score{a, 0}.Or(Score{0, a})
		if got.Universal != got.Behaviour || math.Abs(float64(got.Universal)-want) > 0.07*Unit {
			t.Errorf("%d or 0 is %v, want %.0f", a, got, want)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(Encode(map[Feature]Score{7: {1, 2}}), uint32(7))
	f.Add([]byte{}, uint32(0))
	f.Fuzz(func(t *testing.T, data []byte, feature uint32) {
		m, err := Decode(data)
		if err != nil {
			return
		}
		if sum := m.Sum(Feature(feature)); sum.Universal < math.MinInt16 || sum.Universal > math.MaxInt16 {
			t.Errorf("one feature weighs %v", sum)
		}
	})
}
