// Package excerpt makes a program's output fit for a report: short, free of terminal escapes, and
// the same from one run to the next.
package excerpt

import (
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// The size of an excerpt.
const (
	maxLines     = 30
	headLines    = 10
	maxLineBytes = 400
	// window is how much of each end of a long output is looked at.
	window = 64 << 10
)

type rewrite struct {
	pattern *regexp.Regexp
	with    string
}

var rewrites = sync.OnceValue(func() []rewrite {
	rule := func(pattern, with string) rewrite { return rewrite{regexp.MustCompile(pattern), with} }
	return []rewrite{
		// Terminal escapes: control sequences, then titles and links.
		rule(`\x1b\[[0-?]*[ -/]*[@-~]`, ""),
		rule(`\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)`, ""),
		// Stack frames of runtimes and runners.
		rule(`(?m)^\s+at .*(?:node:|node_modules[/\\]|\(<anonymous>\)).*\n?`, ""),
		// Durations that runners append to a line.
		rule(`(?m)(?: \(\d+(?:\.\d+)? ?m?s\)|\t\d+\.\d+s|;? finished in \d+\.\d+s)$`, ""),
		rule(`(?m) in \d+\.\d+m?s( =+)?$`, "$1"),
		rule(`(?m)^\W*(?:duration_ms|Time:|Duration |Start at ).*\d.*\n?`, ""),
		// Process and thread ids, and addresses.
		rule(`\(node:\d+\)`, "(node)"),
		rule(`(thread '[^'\n]*') \(\d+\)`, "$1"),
		rule(`goroutine \d+`, "goroutine"),
		rule(`0x[0-9a-f]{9,}`, "0x…"),
		// The temporary folders that test frameworks hand out.
		rule(`([/\\](?:go-build|pytest-))\d+`, "${1}N"),
		rule(`([/\\]Test\w*?)\d{6,}([/\\]\d{3})`, "${1}N$2"),
	}
})

// Cleaner rewrites the output of programs that ran in one repository.
type Cleaner struct {
	paths *strings.Replacer
}

// NewCleaner returns a Cleaner that makes paths below root relative to it.
func NewCleaner(root string) Cleaner {
	var pairs []string
	if filepath.Dir(root) != root {
		slashed := filepath.ToSlash(root)
		pairs = []string{
			"file:///" + strings.TrimPrefix(slashed, "/") + "/", "",
			root + string(filepath.Separator), "", slashed + "/", "", root, ".",
		}
	}
	return Cleaner{strings.NewReplacer(pairs...)}
}

// End returns the last lines of a program's output.
func (c Cleaner) End(output string) string { return c.excerpt(output, 0) }

// Ends returns the first and last lines of a test's failure, whose message may stand at either end.
func (c Cleaner) Ends(output string) string { return c.excerpt(output, headLines) }

// Line returns text as one short line.
func (c Cleaner) Line(text string) string {
	return clip(strings.Join(strings.Fields(c.clean(text[:min(len(text), window)])), " "))
}

func (c Cleaner) excerpt(output string, head int) string {
	if len(output) > 2*window {
		output = output[:window] + "\n" + output[len(output)-window:]
	}
	var lines []string
	for line := range strings.Lines(c.clean(output)) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if line != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, clip(line))
		}
	}
	if len(lines) > maxLines+1 {
		lines = append(append(lines[:head:head], "…"), lines[len(lines)-maxLines+head:]...)
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}

func (c Cleaner) clean(text string) string {
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.ToValidUTF8(text, "\uFFFD"))
	for _, r := range rewrites() {
		text = r.pattern.ReplaceAllString(text, r.with)
	}
	return strings.Map(func(r rune) rune {
		if r != '\n' && r != '\t' && (unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)) {
			return -1
		}
		return r
	}, c.paths.Replace(text))
}

func clip(line string) string {
	if len(line) <= maxLineBytes {
		return line
	}
	end := maxLineBytes
	for !utf8.RuneStart(line[end]) {
		end--
	}
	return line[:end] + "…"
}
