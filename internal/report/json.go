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
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return fmt.Errorf("encoding the report: %w", err)
	}
	// Whatever the guard objects to can only stand inside a string, where an escape means the same.
	var guard lineGuard
	for rest := encoded.String(); ; {
		n := guard.pass(rest)
		if _, _ = out.WriteString(rest[:n]); n == len(rest) {
			return nil
		}
		r, size := utf8.DecodeRuneInString(rest[n:])
		if rest = rest[n+size:]; guard.replacement(r) == "" {
			_, _ = out.WriteRune(r)
		} else {
			_, _ = fmt.Fprintf(out, `\u%04x`, r)
		}
	}
}
