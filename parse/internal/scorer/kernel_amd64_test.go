//go:build !purego

package scorer

import (
	"testing"

	"golang.org/x/sys/cpu"
)

func TestAVX2IsFoundWhereItExists(t *testing.T) {
	if hasAVX2 != cpu.X86.HasAVX2 {
		t.Errorf("hasAVX2 is %v", hasAVX2)
	}
}
