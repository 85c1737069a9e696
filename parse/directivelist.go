package parse

import (
	"strings"

	"adrcheck/parse/internal/cite"
)

// cite adds the references that are left of a directive to the record's citations.
func (all *directives) cite(d *directive) (citations []int, err error) {
	at := d.TextStart + len(d.Text) - len(d.rest)
	rest := d.rest
	for _, written := range splitReferences(rest) {
		n := strings.Index(rest, written)
		start := at + n
		at, rest = start+len(written), rest[n+len(written):]
		for _, ref := range cite.ReadDeliberate(strings.Join(strings.Fields(written), " ")).All() {
			c := cite.Match{Reference: ref, Start: start, End: at, Present: true, Sure: true, Tie: cite.PinnedBy}
			if n := strings.Index(written, c.File); c.File != "" && n >= 0 {
				c.Spellings = []cite.Spelling{{Start: start + n, End: start + n + len(c.File)}}
			}
			citation, err := all.addCitation(c)
			if err != nil {
				return nil, err
			}
			citations = append(citations, citation)
		}
	}
	return citations, nil
}

// splitReferences splits a list of references at its commas, or takes each from its backticks.
// The name of a test may hold commas, so without backticks it runs to the end.
func splitReferences(list string) (found []string) {
	add := func(text string) {
		if text = strings.TrimSpace(text); text != "" {
			found = append(found, text)
		}
	}
	if strings.HasPrefix(list, "`") {
		for i, part := range strings.Split(list, "`") {
			if i%2 == 1 {
				add(part)
			}
		}
		return found
	}
	from, depth := 0, 0
	for i := 0; i < len(list) && !strings.HasPrefix(list[i:], "::"); i++ {
		switch {
		case list[i] == '{':
			depth++
		case list[i] == '}':
			depth--
		case list[i] == ',' && depth == 0:
			add(list[from:i])
			from = i + 1
		}
	}
	add(list[from:])
	return found
}
