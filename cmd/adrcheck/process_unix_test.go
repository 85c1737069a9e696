//go:build unix

package main

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func projectWith(t *testing.T, config string) string {
	t.Helper()
	dir := t.TempDir()
	for name, content := range map[string]string{".adrcheck.yaml": "docs: [a.md]\n" + config, "a.md": "Every handler is authenticated."} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func eventually(t *testing.T, what string, limit time.Duration, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(limit); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("after %s, still waiting until %s", limit, what)
		}
	}
}

func TestInterruptedRunStopsItsChildAndWritesNothing(t *testing.T) {
	const config = `checks: {slow: {kind: command, run: [sh, -c, 'echo $$ > pid; exec sleep 60'], output: sarif, ratchet: true}}`
	for signal, args := range map[syscall.Signal]string{syscall.SIGINT: "--output json=report.json", syscall.SIGTERM: "baseline", syscall.SIGHUP: "init"} {
		t.Run(signal.String(), func(t *testing.T) {
			t.Parallel()
			dir := projectWith(t, config)
			var output bytes.Buffer
			cmd := exec.CommandContext(t.Context(), "adrcheck", strings.Fields(args)...)
			cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = dir, []string{"PATH=" + os.Getenv("PATH"), coverageEnv()}, &output, &output
			if err := cmd.Start(); err != nil {
				t.Fatal(err)
			}
			child := 0
			eventually(t, "the check starts", time.Minute, func() bool {
				text, _ := os.ReadFile(filepath.Join(dir, "pid"))
				child, _ = strconv.Atoi(strings.TrimSpace(string(text)))
				return child > 0
			})
			if err := cmd.Process.Signal(signal); err != nil {
				t.Fatal(err)
			}
			eventually(t, "the child is gone", 3*time.Second, func() bool { return syscall.Kill(child, 0) != nil })
			err := cmd.Wait()
			if cmd.ProcessState.ExitCode() != exitSignal+int(signal) || output.String() != "adrcheck: interrupted\n" {
				t.Errorf("ended with %v, and printed %q", err, output.String())
			}
			if files, _ := os.ReadDir(dir); len(files) != 3 {
				t.Errorf("files left: %v", files)
			}
		})
	}
}

func TestOutputThatCannotBeWrittenIsAnError(t *testing.T) {
	reader, closedPipe, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	reader.Close()
	streams := map[string]*os.File{"broken pipe": closedPipe}
	if full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0); err == nil {
		streams["no space left"] = full
	}
	for cause, stdout := range streams {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(t.Context(), "adrcheck", "claims")
		cmd.Dir, cmd.Stdout, cmd.Stderr = projectWith(t, ""), stdout, &stderr
		err := cmd.Run()
		stdout.Close()
		if cmd.ProcessState.ExitCode() != exitError || !strings.Contains(stderr.String(), "cannot write to standard output: "+cause) {
			t.Errorf("%s: ended with %v, and printed %q", cause, err, stderr.String())
		}
	}
}
