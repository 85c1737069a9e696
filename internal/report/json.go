package report

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"unicode/utf8"

	"adrcheck/model"
)

func writeJSON(out *bufio.Writer, v *view) error {
	r := *v.Report
	r.Documents = listOf(r.Documents, func(d *model.Document) { d.Relations = orEmpty(d.Relations) })
	r.Claims = listOf(r.Claims, func(c *model.Claim) { c.Pins = orEmpty(c.Pins) })
	r.Checks = listOf(r.Checks, func(c *model.Check) { c.Violations = orEmpty(c.Violations) })
	r.Findings = listOf(r.Findings, func(f *model.Finding) { f.Hints = orEmpty(f.Hints) })
	r.Rules = orEmpty(r.Rules)
	return encodeJSON(out, r)
}

func orEmpty[T any](list []T) []T {
	if list == nil {
		return []T{}
	}
	return list
}

// listOf returns a copy of list that is never nil, with complete applied to each item.
func listOf[T any](list []T, complete func(*T)) []T {
	items := append([]T{}, list...)
	for i := range items {
		complete(&items[i])
	}
	return items
}

// encodeJSON writes value so that it is harmless in a log, and still decodes to the same strings.
func encodeJSON(out *bufio.Writer, value any) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("encoding the report: %w", err)
	}
	writeIndented(out, encoded.Bytes())
	return nil
}

// writeIndented lays out compact JSON as json.Indent does, which would hold all of it in memory
// and take three times as long as the encoding.
func writeIndented(out *bufio.Writer, compact []byte) {
	const indent = "  "
	newline := []byte{'\n'}
	for at := 0; at < len(compact); {
		piece, b := out.AvailableBuffer(), compact[at]
		switch at++; {
		case b == '"':
			end := stringEnd(compact, at)
			piece, at = appendGuarded(piece, compact[at-1:end]), end
		case b == ':':
			piece = append(piece, ": "...)
		case b == ',':
			piece = append(append(piece, b), newline...)
		case b == '{' && compact[at] == '}', b == '[' && compact[at] == ']':
			piece, at = append(piece, b, compact[at]), at+1
		case b == '{' || b == '[':
			newline = append(newline, indent...)
			piece = append(append(piece, b), newline...)
		case b == '}' || b == ']':
			newline = newline[:len(newline)-len(indent)]
			piece = append(append(piece, newline...), b)
		default:
			piece = append(piece, b)
		}
		_, _ = out.Write(piece)
	}
}

// stringEnd returns the offset after the quote that closes the JSON string whose text starts at from.
func stringEnd(compact []byte, from int) int {
	for {
		quote := from + bytes.IndexByte(compact[from:], '"')
		backslashes := 0
		for compact[quote-1-backslashes] == '\\' {
			backslashes++
		}
		if from = quote + 1; backslashes%2 == 0 {
			return from
		}
	}
}

// appendGuarded appends a JSON string. Whatever the guard objects to can only stand inside one,
// where an escape means the same.
func appendGuarded(out, quoted []byte) []byte {
	guard := midLineGuard()
	for {
		n := pass(&guard, quoted)
		if out = append(out, quoted[:n]...); n == len(quoted) {
			return out
		}
		r, size := utf8.DecodeRune(quoted[n:])
		if quoted = quoted[n+size:]; guard.replacement(r) == "" {
			out = utf8.AppendRune(out, r)
		} else {
			out = fmt.Appendf(out, `\u%04x`, r)
		}
	}
}
