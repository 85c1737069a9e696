package kind

import (
	"cmp"
	"fmt"
	"slices"

	"adrcheck/internal/lang/scan"
)

// Mutation is a change that must give a file one more violation.
type Mutation struct {
	File, What string
	Edits      Edits
	// Mends reverses the trial, for a check of which no file passes: the edits must take a
	// violation away, which shows that undoing them brings it back.
	Mends bool
	// Untried makes What the reason why no fair trial is possible.
	Untried bool
}

// maxAttempts bounds the mutations that are tried for one way of breaking a check. More than one
// is needed because an allowance or a repeated key can absorb a mutation.
const maxAttempts = 12

// Attempts asks mutate for a mutation of one judged file after another. One without edits is none.
func (r Report) Attempts(mutate func(Inspection) Mutation) []Mutation {
	return r.Tries(func(seen Inspection) []Mutation { return []Mutation{mutate(seen)} })
}

// Tries is Attempts with several mutations for a file.
func (r Report) Tries(mutate func(Inspection) []Mutation) (found []Mutation) {
	for _, seen := range r.Files {
		if seen.Unjudged || seen.Unfollowed || len(found) >= maxAttempts {
			continue
		}
		for _, m := range mutate(seen) {
			if m.File = cmp.Or(m.File, seen.Path); m.Edits != nil {
				found = append(found, m)
			}
		}
	}
	return found
}

// Change returns the mutation that gives one file a new text.
func Change(file string, text []byte, format string, args ...any) Mutation {
	return Mutation{File: file, What: fmt.Sprintf(format, args...), Edits: Edits{file: text}}
}

// Replace returns a copy of the text with a span replaced.
func Replace(text []byte, span scan.Span, with string) []byte {
	return slices.Concat(text[:span.Start], []byte(with), text[span.End:])
}
