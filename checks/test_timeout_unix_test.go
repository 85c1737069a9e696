//go:build unix

package checks_test

import (
	"testing"
	"time"

	"adrcheck/checks"
)

// The signal that stops an overdue runner can itself end a test, either way.
func TestAResultAfterTheTimeoutIsNoAnswer(t *testing.T) {
	const python = `-- test_a.py --
import signal, threading
def wait():
    stopped = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stopped.set())
    stopped.wait(60)
def test_passes():
    wait()
def test_fails():
    wait()
    assert False
`
	const wrappedGo = `-- go.mod --
module a
-- a_test.go --
package a
import "testing"
func TestPasses(t *testing.T) {}
-- go.sh --
trap 'echo "{\"Action\":\"pass\",\"Test\":\"TestPasses\"}"; exit' TERM
sleep 60 & wait
`
	for _, c := range []struct {
		runner, archive, test string
		command               []string
	}{
		{"pytest", python, "test_a.py::test_passes", nil},
		{"pytest", python, "test_a.py::test_fails", nil},
		{"go", wrappedGo, "a_test.go::TestPasses", []string{"sh", "go.sh"}},
	} {
		t.Run(c.test, func(t *testing.T) {
			t.Parallel()
			needProgram(t, c.runner)
			spec := checks.Spec{Runner: c.runner, Launch: checks.Launch{Command: c.command, Timeout: 2 * time.Second}}
			expectTests(t, executorFor(t, c.archive), spec, wantTest{c.test, checks.NoAnswer, "timed out after 2s"})
		})
	}
}
