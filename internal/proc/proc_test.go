package proc

import (
	"errors"
	"os"
	"strings"
	"testing"
	"time"
)

func TestRunRefusesACommandWithoutATimeout(t *testing.T) {
	for _, timeout := range []time.Duration{0, -time.Second} {
		_, err := Run(t.Context(), Command{Argv: []string{"go", "version"}, Env: os.Environ(), Timeout: timeout})
		if err == nil || !strings.Contains(err.Error(), "without a timeout") {
			t.Errorf("timeout %s: got %v", timeout, err)
		}
	}
}

func TestProgramsAreFoundOnlyInTheGivenEnvironment(t *testing.T) {
	for _, program := range []string{"go", "./absent"} {
		_, err := Run(t.Context(), Command{Argv: []string{program}, Env: []string{"PATH=" + t.TempDir()}, Timeout: time.Minute})
		if !errors.Is(err, ErrNotFound) {
			t.Errorf("%s: got %v", program, err)
		}
	}
}

func TestBatchFilesGetNoShellSyntax(t *testing.T) {
	if checkBatchArguments("npm.CMD", []string{"a & b"}) == nil {
		t.Error("a batch file was given an ampersand")
	}
	if err := errors.Join(checkBatchArguments("npm.cmd", []string{"run", "lint:all"}), checkBatchArguments("node.exe", []string{"a & b"})); err != nil {
		t.Error(err)
	}
}
