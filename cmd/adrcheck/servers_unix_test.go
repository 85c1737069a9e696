//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

func TestAServerEndsWithItsInputAndLeavesNoChild(t *testing.T) {
	const initialize = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{},` +
		`"protocolVersion":"2025-06-18","clientInfo":{"name":"test","version":"1"}}}`
	for server, input := range map[string]string{
		"lsp": fmt.Sprintf("Content-Length: 1\r\n\r\n{Content-Length: %d\r\n\r\n%s", len(initialize), initialize),
		"mcp": "{\n" + initialize + "\n" + `{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"check"}}` + "\n",
	} {
		t.Run(server, func(t *testing.T) {
			t.Parallel()
			dir := t.TempDir()
			const config = "docs: [a.md]\nchecks: {slow: {kind: command, run: [sh, -c, 'sleep 600 & echo $! >pid; wait']}}"
			cmd := exec.CommandContext(t.Context(), "adrcheck", "-C", dir, server, "--exec")
			stdin, inErr := cmd.StdinPipe()
			stdout, outErr := cmd.StdoutPipe()
			err := errors.Join(inErr, outErr, os.WriteFile(filepath.Join(dir, ".adrcheck.yaml"), []byte(config), 0o666),
				os.WriteFile(filepath.Join(dir, "a.md"), []byte("# A\n\nIt is quick. Pinned by `slow`.\n"), 0o666))
			if err := errors.Join(err, cmd.Start()); err != nil {
				t.Fatal(err)
			}
			if _, err := io.WriteString(stdin, input); err != nil {
				t.Fatal(err)
			}
			if first, _ := bufio.NewReader(stdout).ReadString('}'); !strings.Contains(first, "-32700") {
				t.Errorf("the malformed message got %q", first)
			}
			child := 0
			eventually(t, "the command starts", time.Minute, func() bool {
				text, _ := os.ReadFile(filepath.Join(dir, "pid"))
				child, _ = strconv.Atoi(strings.TrimSpace(string(text)))
				return child != 0
			})
			stdin.Close()
			if err := cmd.Wait(); err != nil {
				t.Error(err)
			}
			eventually(t, "its child is gone", time.Minute, func() bool { return syscall.Kill(child, 0) != nil })
		})
	}
}
