package main

import (
	"fmt"
	"io"
	"strings"
	"sync"

	"adrcheck/checks"
	"adrcheck/internal/report"
)

const eraseLine = "\r\x1b[K"

// progressLine is one line of a terminal that is rewritten while programs run.
// It changes no mode of the terminal, so erasing it is all there is to restore.
type progressLine struct {
	out io.Writer
	// width is 0 when out is no terminal, and then nothing is shown.
	width int

	mu    sync.Mutex
	shown bool
}

func (p *progressLine) show(state checks.Progress) {
	if p.width == 0 {
		return
	}
	line := fmt.Sprintf("[%d/%d] %s", state.Done, state.Total, strings.Join(state.Running, ", "))
	runes := []rune(strings.Join(strings.Fields(report.Plain(line)), " "))
	p.mu.Lock()
	defer p.mu.Unlock()
	// A line that wraps could not be erased.
	fmt.Fprint(p.out, eraseLine, string(runes[:min(len(runes), p.width-1)]))
	p.shown = true
}

func (p *progressLine) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.shown {
		fmt.Fprint(p.out, eraseLine)
		p.shown = false
	}
}
