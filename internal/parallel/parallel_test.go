package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachIndexIsVisitedOnce(t *testing.T) {
	for _, jobs := range []int{0, 1, 3, 200} {
		visits := make([]int, 100)
		err := Each(t.Context(), jobs, len(visits), func(i int) { visits[i]++ })
		if err != nil || slices.Min(visits) != 1 || slices.Max(visits) != 1 {
			t.Errorf("%d jobs: visits %v, error %v", jobs, visits, err)
		}
	}
}

func TestNothingStartsAfterAFailureOrACancellation(t *testing.T) {
	stop := errors.New("stop")
	started := 0
	if err := Try(t.Context(), 1, 9, func(int) error { started++; return stop }); !errors.Is(err, stop) || started != 1 {
		t.Errorf("after a failure: %d started, error %v", started, err)
	}
	ctx, cancel := context.WithCancelCause(t.Context())
	if err := Each(ctx, 1, 9, func(int) { started++; cancel(stop) }); !errors.Is(err, stop) || started != 2 {
		t.Errorf("after a cancellation: %d started, error %v", started, err)
	}
}
