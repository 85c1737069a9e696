package report

import (
	"bufio"
	"bytes"
	"strings"

	"adrcheck/model"
)

// style is the parameter of an ANSI colour sequence.
type style string

const (
	normal style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
	cyan   style = "1;36"
)

// piece is a stretch of a line in one style.
type piece struct {
	style style
	text  string
}

// terminal is the only way by which text formats print, so no line escapes the guard.
type terminal struct {
	out   *bufio.Writer
	color bool
}

func (t terminal) line(pieces ...piece) {
	var guard lineGuard
	line := t.out.AvailableBuffer()
	for _, p := range pieces {
		styled := t.color && p.style != normal && p.text != ""
		if styled {
			line = append(line, "\x1b["+p.style+"m"...)
		}
		line = guard.appendSafe(line, flatten(p.text))
		if styled {
			line = append(line, "\x1b[0m"...)
		}
	}
	_, _ = t.out.Write(append(bytes.TrimRight(line, " "), '\n'))
}

func (t terminal) say(text string) { t.line(piece{normal, text}) }

func pad(s string, cells int) string {
	return s + strings.Repeat(" ", max(cells-textWidth(s), 0))
}

var (
	severityStyles = map[model.Severity]style{model.Error: red, model.Warning: yellow, model.Notice: cyan}
	outcomeStyles  = map[model.Outcome]style{
		model.Pass: green, model.Debt: yellow, model.Fail: red, model.NoAnswer: red, model.NotRun: faint,
	}
	verdictStyles = map[model.Verdict]style{
		model.Refuted: red, model.Overstated: red, model.Unverified: yellow, model.Unpinned: yellow,
		model.Cited: cyan, model.Verified: green, model.Waived: faint, model.Retired: faint,
	}
)
