package main

import (
	"context"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/term"
)

// world is everything outside the program that a command may touch, besides files.
type world struct {
	stdin          io.Reader
	stdout, stderr io.Writer
	env            []string
	getwd          func() (string, error)
	now            func() time.Time
}

func (w world) getenv(name string) string {
	for _, entry := range slices.Backward(w.env) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// terminalWidth returns the columns of a stream that understands escape sequences, and else 0.
func (w world) terminalWidth(stream io.Writer) int {
	file, ok := stream.(*os.File)
	if !ok || w.getenv("TERM") == "dumb" || !term.IsTerminal(int(file.Fd())) || !enableEscapes(file) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func (w world) color() bool {
	return w.getenv("NO_COLOR") == "" && w.terminalWidth(w.stdout) > 0
}

// interruptibleStdin returns a reader that gives up when ctx ends, as a read of a terminal would not.
func (w world) interruptibleStdin(ctx context.Context) io.ReadCloser {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(context.Cause(ctx)) })
	go func() {
		_, err := io.Copy(writer, w.stdin)
		writer.CloseWithError(err)
	}()
	return reader
}
