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

func TestBatchFilesGetTheirArgumentsUnchanged(t *testing.T) {
	const program, start = `C:\my tools\npx.CMD`, `cmd.exe /d /e:on /v:off /s /c ""C:\my tools\npx.CMD" `
	if !isBatchFile(program) || isBatchFile(`C:\a.cmd\node.exe`) {
		t.Error("batch files are not told from programs")
	}
	for argument, want := range map[string]string{
		"./test/a.test.js":                     `./test/a.test.js`,
		"":                                     `""`,
		`--testNamePattern=(?:^| )(?:a\.b$|c)`: `"--testNamePattern=(?:^| )(?:a\.b$|c)"`,
		`says "a" & b > c!`:                    `"says ""a"" & b > c!"`,
		`%PATH%`:                               `"%%cd:~,%PATH%%cd:~,%"`,
		`C:\dir\`:                              `"C:\dir\\"`,
		`a\"b`:                                 `"a\\""b"`,
	} {
		if got, err := batchCommandLine(program, []string{argument}); err != nil || got != start+want+`"` {
			t.Errorf("%s: got %s, %v; want %s", argument, got, err, want)
		}
	}
	for _, argument := range []string{"two\nlines", strings.Repeat("a", maxBatchLine)} {
		if _, err := batchCommandLine(program, []string{argument}); err == nil {
			t.Errorf("%.20q was let through", argument)
		}
	}
}
