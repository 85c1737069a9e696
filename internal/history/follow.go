package history

import (
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/model"
)

// followCitations pairs the entries of sentences that differ only in what they cite: a reference that
// the record no longer has gave way to a live one that it did not have.
func (c *change) followCitations(m baseline.Matching, old, current []baseline.Entry) {
	if !slices.Contains(m.Old, baseline.Unmatched) || !slices.Contains(m.Current, baseline.Unmatched) {
		return
	}
	then, today := citationsByPath(c.base), citationsByPath(c.head)
	formerPath := map[string]string{}
	old, current = slices.Clone(old), slices.Clone(current)
	for i, entry := range old {
		if m.Old[i] == baseline.Unmatched {
			now := entry.Path
			if renamed, ok := c.renamed[now]; ok {
				now = renamed
			}
			formerPath[now] = entry.Path
			old[i] = withoutCitations(entry, then[entry.Path], today[now], false)
			old[i].Path = now
		}
	}
	for i, entry := range current {
		if former, ok := formerPath[entry.Path]; ok && m.Current[i] == baseline.Unmatched {
			current[i] = withoutCitations(entry, today[entry.Path], then[former], true)
		}
	}
	m.Extend(old, current, func(from, to baseline.Entry) bool { return from.Path == to.Path })
}

func citationsByPath(s *State) map[string][]model.Citation {
	citations := make(map[string][]model.Citation, len(s.Input.Documents))
	for _, record := range s.Input.Documents {
		citations[record.Path] = record.Citations
	}
	return citations
}

// withoutCitations blanks out of a sentence's entry those of its record's citations that the other side lacks.
func withoutCitations(entry baseline.Entry, own, others []model.Citation, onlyLive bool) baseline.Entry {
	if _, isViolation := entry.Check(); isViolation {
		return entry
	}
	text := entry.Excerpt
	for _, citation := range own {
		same := func(other model.Citation) bool { return other.Ref == citation.Ref && other.Exists }
		isOwn := citation.Exists && !slices.ContainsFunc(others, same)
		if isOwn || !citation.Exists && !onlyLive {
			text = strings.ReplaceAll(text, citation.Ref, "")
		}
	}
	return baseline.ForProse(entry.Key, entry.Path, text)
}

// Rewritten returns the baseline with its entries following an edit of records that moved no line,
// or nil if none has to.
func Rewritten(before, after *State) []byte {
	type place struct {
		key, path string
		line      int
	}
	unrecorded := map[place][]baseline.Entry{}
	for _, entry := range after.Ledger.unrecorded {
		at := place{entry.Key, entry.Path, entry.Line}
		unrecorded[at] = append(unrecorded[at], entry)
	}
	entries, changed := slices.Clone(before.Ledger.entries), false
	for i, was := range before.Ledger.matched {
		if was == nil || after.Ledger.matched[i] != nil {
			continue
		}
		if at := (place{was.Key, was.Path, was.Line}); len(unrecorded[at]) > 0 {
			entries[i], unrecorded[at], changed = unrecorded[at][0], unrecorded[at][1:], true
		}
	}
	if !changed {
		return nil
	}
	return baseline.Format(entries)
}
