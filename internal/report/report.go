// Package report renders a model.Report in each output format, and reads the JSON one back.
//
// Every string of a report is treated as hostile, since records, paths and test output come from
// whoever wrote the change. Each format keeps such text inert, in a CI log too, and equal
// reports give equal bytes.
package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"adrcheck/model"
)

// Options adjusts a format. The zero value is usable.
type Options struct {
	// Color turns on terminal colours in text. All lists every finding there.
	Color, All  bool
	ToolVersion string
	// FailOn is the lowest severity that fails the run. Off means none does, and "" means Error.
	FailOn model.Severity
	// HasConfig is false when the project has no configuration, and init is the next step.
	HasConfig bool
	// BlobURL is the prefix of links to lines, up to and including the commit. It may be empty.
	BlobURL string
	// MaxBytes bounds the markdown format; 0 means no limit.
	MaxBytes int
}

// A renderer leaves write errors to the bufio.Writer, which keeps the first for Flush.
type renderer func(*bufio.Writer, *view) error

// Formats returns the names that Write accepts.
func Formats() []string {
	return []string{"text", "json", "markdown", "github", "sarif", "gitlab", "html"}
}

func rendererOf(format string) renderer {
	switch format {
	case "text":
		return writeText
	case "json":
		return writeJSON
	case "markdown":
		return writeMarkdown
	case "github":
		return writeGitHub
	case "sarif":
		return writeSARIF
	case "gitlab":
		return writeGitLab
	case "html":
		return writeHTML
	default:
		return nil
	}
}

// Write renders r in the named format. It does not change r.
func Write(w io.Writer, format string, r *model.Report, o Options) error {
	write := rendererOf(format)
	if write == nil {
		return fmt.Errorf("unknown format %q; the formats are %s", format, strings.Join(Formats(), ", "))
	}
	return render(w, write, r, o)
}

// WriteClaims lists the claims of r as text, with their verdicts, pins and the scope of their checks.
func WriteClaims(w io.Writer, r *model.Report, o Options) error {
	return render(w, writeClaims, r, o)
}

// bufferSize spares a long report most of its system calls.
const bufferSize = 64 << 10

func render(w io.Writer, write renderer, r *model.Report, o Options) error {
	out := bufio.NewWriterSize(w, bufferSize)
	if err := write(out, newView(r, o)); err != nil {
		return err
	}
	return out.Flush()
}
