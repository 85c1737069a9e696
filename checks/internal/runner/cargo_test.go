package runner

import (
	"strings"
	"testing"
)

func TestCargoRunsOnlyTheCrateThatIsAskedFor(t *testing.T) {
	const ours = "--package=store --lib -- --list"
	for command, want := range map[string]string{
		"cargo test --workspace --exclude wire --locked":      "cargo test --locked " + ours,
		"cargo test -p wire -pdisk --test=io --all-targets":   "cargo test " + ours,
		"cargo +beta test --all-features -- --test-threads=1": "cargo +beta test --all-features " + ours + " --test-threads=1",
	} {
		if got := strings.Join(cargoCommand(strings.Fields(command), strings.Fields(ours)), " "); got != want {
			t.Errorf("%s: got %s", command, got)
		}
	}
	if n := countTestLists("a: test\n\n1 test, 0 benchmarks\n0 tests, 1 benchmark\n"); n != 2 {
		t.Errorf("two lists count as %d", n)
	}
}
