package prompt

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
)

func TestAskReadsPastedLinesAndAPartialLastOne(t *testing.T) {
	in := strings.NewReader(" één \r\n\nlast")
	p := &Prompter{In: in, Out: io.Discard}
	for i, want := range []string{"één", "", "last"} {
		if got, err := p.Ask(t.Context(), "? "); got != want || err != nil {
			t.Errorf("got %q, %v; want %q", got, err, want)
		}
		if i == 0 && in.Len() != len("\nlast") {
			t.Error("it read past the answer")
		}
	}
	if _, err := p.Ask(t.Context(), "? "); !errors.Is(err, io.EOF) {
		t.Errorf("got %v at the end", err)
	}
}

func TestAskEndsWithItsContext(t *testing.T) {
	silent, writer := io.Pipe()
	defer writer.Close()
	for _, in := range []io.Reader{silent, strings.NewReader("yes\n")} {
		stopped := errors.New("stopped")
		ctx, stop := context.WithCancelCause(t.Context())
		stop(stopped)
		if got, err := (&Prompter{In: in, Out: io.Discard}).Ask(ctx, "? "); got != "" || !errors.Is(err, stopped) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestAskRefusesAnEndlessLine(t *testing.T) {
	p := &Prompter{In: strings.NewReader(strings.Repeat("a", maxAnswer+1)), Out: io.Discard}
	if _, err := p.Ask(t.Context(), "? "); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}
