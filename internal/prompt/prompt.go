// Package prompt asks questions on a terminal. It reads whole lines and changes no mode of the terminal, so
// there is nothing to restore however the program ends.
package prompt

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
)

// maxAnswer is the longest answer in bytes. A terminal's own limit on a line is about the same.
const maxAnswer = 4096

// Prompter asks on one stream and reads the answers from another.
type Prompter struct {
	In  io.Reader
	Out io.Writer
	// ended is set once the input has ended, since a terminal would go on to wait for more.
	ended bool
}

// Ask returns the next line, trimmed. A last line without its line end is an answer too, and after it comes io.EOF.
// When ctx ends it returns the cause at once, even if an answer is waiting, and the Prompter must not be used again.
func (p *Prompter) Ask(ctx context.Context, question string) (string, error) {
	if _, err := io.WriteString(p.Out, question); err != nil {
		return "", err
	}
	type reply struct {
		line string
		err  error
	}
	replies := make(chan reply, 1)
	go func() {
		line, err := p.readLine()
		replies <- reply{line, err}
	}()
	select {
	case <-ctx.Done():
		fmt.Fprintln(p.Out)
		return "", context.Cause(ctx)
	case r := <-replies:
		if p.ended {
			fmt.Fprintln(p.Out)
		}
		if ctx.Err() != nil {
			return "", context.Cause(ctx)
		}
		return strings.TrimSpace(strings.ToValidUTF8(r.line, "\ufffd")), r.err
	}
}

// readLine reads a byte at a time, which leaves what was pasted after the last answer to the shell.
func (p *Prompter) readLine() (string, error) {
	var line []byte
	next := make([]byte, 1)
	for !p.ended {
		_, err := io.ReadFull(p.In, next)
		switch {
		case errors.Is(err, io.EOF):
			p.ended = true
		case err != nil:
			return "", fmt.Errorf("cannot read the answer: %w", err)
		case next[0] == '\n':
			return string(line), nil
		case len(line) == maxAnswer:
			return "", fmt.Errorf("the answer is past the limit of %d bytes", maxAnswer)
		default:
			line = append(line, next[0])
		}
	}
	if len(line) == 0 {
		return "", io.EOF
	}
	return string(line), nil
}
