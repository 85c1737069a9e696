package header

import (
	"path"
	"strings"

	"adrcheck/parse/internal/cite"
	"adrcheck/parse/internal/markup"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// Target is a reference to another record, by its file, its id or both.
type Target struct {
	// Text is the reference as written, and File a path from the root.
	Text, File, ID string
}

var (
	nothing = words.NewSet("none n/a na nothing no nil")
	// introducers may come right before an id. After any other word it is another project's: "cloud ADR-7".
	introducers = words.NewSet(`by in of from and or the to part parts see with also only both under on for
		partially partly all supersedes supercedes amends replaces superseding amending withdraws narrows corrects
		retracts obsoletes supersede amend withdraw superseded-by amended-by`)
	// turns end the object of a relation: what follows is said of something else.
	turns       = words.NewSet("; see extends builds but while because per unlike relates complements")
	listJoiners = words.NewSet(", and & + /")
)

// targets returns the records that make up the object that starts at a token, with the indexes
// of its first token and of the one after its last.
func (r *relationReader) targets(s *prose.Sentence, t prose.Tokens, from int) (found []Target, first, end int) {
	const farthest = 40
	for from < len(t) && t.Word(from) == ":" {
		from++
	}
	if isNothing(t, from) {
		return nil, 0, 0
	}
	aside := t[from].Aside
	for i, joined := from, true; i < len(t) && i < max(from, end)+farthest; i++ {
		if t[i].Quoted || t[i].Aside && !aside && (len(found) > 0 || t.Word(i-1) != "(") {
			continue
		}
		target, n := r.targetAt(s, t, i)
		if n == 0 && (i == from || len(found) > 0 && joined) && isBareNumber(t.Word(i)) && !t.IsWord(i+1) {
			target, n = Target{Text: t.Word(i), ID: openingID(t.Word(i))}, 1
		}
		word := t.Word(i)
		switch {
		case n > 0 && joined:
			if len(found) == 0 {
				first = i
			}
			i += n - 1
			found, end, joined = append(found, target), i+1, false
		case turns[word] || aside && word == ")" || len(found) == 0 &&
			(activeVerbs[word] != "" && t.Word(i-1) != "/" || word == "—" && i == from):
			return found, first, end
		case len(found) == 0 || word == "(":
		case listJoiners[word]:
			joined = true
		default:
			return found, first, end
		}
	}
	return found, first, end
}

// isNothing reports whether an object is missing, or is "none" or "(none)".
func isNothing(t prose.Tokens, i int) bool {
	return i >= len(t) || nothing[t.Word(i)] || t.Word(i) == "(" && nothing[t.Word(i+1)]
}

func isBareNumber(word string) bool {
	return word != "" && len(word) <= 4 && strings.Trim(word, "0123456789") == "" && (len(word) < 4 || word[0] == '0')
}

// targetAt reads a reference to a record at a token, and returns how many tokens it takes.
func (r *relationReader) targetAt(s *prose.Sentence, t prose.Tokens, i int) (Target, int) {
	b := &r.doc.Blocks[s.In]
	text := strings.TrimSuffix(strings.Trim(b.Text[t[i].From:t[i].To], "`"), "'s")
	if m := t[i].Mark; m != nil && m.Kind == prose.Link {
		if target, ok := r.linked(text, m.Target); ok {
			return target, 1
		}
		return Target{}, 0
	}
	if t.IsWord(i-1) && !introducers[t.Word(i-1)] {
		return Target{}, 0
	}
	n := 1
	if word := t.Word(i); word == "adr" || word == "adrs" {
		if n++; t.Word(i+1) == "#" {
			n++
		}
		if number := t.Word(i + n - 1); number == "" || !words.IsDigit(number[0]) {
			return Target{}, 0
		}
		text = "ADR" + strings.TrimSuffix(b.Text[t[i].To:t[i+n-1].To], "'s")
	}
	if target, ok := r.named(text); ok {
		return target, n
	}
	return Target{}, 0
}

func (r *relationReader) linked(text, destination string) (Target, bool) {
	file, local := cite.LinkedFile(r.dir, destination)
	if !local || file == "" {
		return Target{}, false
	}
	target, _ := r.named(text)
	target.Text, target.File = destination, file
	if target.ID != "" {
		target.Text = text
	}
	return target, markup.IsKnown(file) || path.Ext(file) == "" && (target.ID != "" || openingID(path.Base(file)) != "")
}

// named reads "ADR-12", an id with this record's own prefix, or a record's file name.
func (r *relationReader) named(text string) (Target, bool) {
	if markup.IsKnown(text) && !strings.ContainsAny(text, " *") {
		file, local := cite.LinkedFile(r.dir, text)
		target := Target{Text: text, File: file}
		if base := path.Base(text); !isDate(base) {
			target.ID = openingID(base)
		}
		return target, local && (target.ID != "" || isDate(path.Base(text)))
	}
	id := openingID(text)
	if id == "" || words.IsDigit(text[0]) || text[0] == '#' {
		return Target{}, false
	}
	prefix, _, prefixed := strings.Cut(id, "-")
	return Target{Text: text, ID: id}, !prefixed || strings.Contains(text, "ADR") || strings.HasPrefix(r.id, prefix+"-")
}

// valueTargets reads the value of a front matter field.
func (r *relationReader) valueTargets(value string) (found []Target) {
	if text, destination, ok := strings.Cut(value, "]("); ok {
		destination, _, _ = strings.Cut(destination, ")")
		if target, ok := r.linked(strings.TrimLeft(text, "["), destination); ok {
			found = append(found, target)
		}
		return found
	}
	value, _, _ = strings.Cut(value, "(")
	for part := range strings.SplitSeq(strings.ReplaceAll(value, " and ", ","), ",") {
		part = strings.TrimSpace(part)
		if target, ok := r.named(part); ok {
			found = append(found, target)
		} else if id := openingID(part); id != "" && !isDate(part) && part[0] != '#' && !strings.Contains(part, " ") {
			found = append(found, Target{Text: part, ID: id})
		}
	}
	return found
}

var (
	// rewordings come before the words that take a claim's place.
	rewordings = words.NewSet("to with reads read becomes become say says now as into by")
	keepers    = words.NewSet("keeps keep keeping leaves leaving except but not preserves")
	standers   = words.NewSet("stands stand remains remain stays still holds unchanged")
)

// quotes returns what a statement quotes from an offset on, and the block quote that it introduces.
func (r *relationReader) quotes(s *prose.Sentence, from int) []string {
	const farthest = 2000
	found := quotesIn(s.Text[from:min(len(s.Text), from+farthest)])
	if next := s.In + 1; strings.HasSuffix(s.Text, ":") && next < len(r.doc.Blocks) && !s.Quoted {
		lead := words.Of(s.Text[max(0, len(s.Text)-farthest):])
		if b := &r.doc.Blocks[next]; r.doc.Sentences[b.First].Quoted && !rewordings.Any(lead[max(0, len(lead)-1):]) {
			found = append(found, b.Text)
		}
	}
	return found
}

// maxQuotes is about the most quotations that are kept for one relation.
const maxQuotes = 100

// quotesIn returns the quotations in text that are long enough to be a claim, and are not said
// to be the new wording or to stand.
func quotesIn(text string) (found []string) {
	const shortest, near = 3, 3
	parts := strings.SplitN(text, `"`, 2*maxQuotes+2)
	for i := 1; i+1 < len(parts); i += 2 {
		before, after := words.Of(parts[i-1]), words.Of(strings.SplitAfterN(strings.ReplaceAll(parts[i+1], ")", ";"),
			";", 2)[0])
		before, after = before[max(0, len(before)-near):], after[:min(len(after), near-1)]
		isNew := len(before) > 0 && rewordings[before[len(before)-1]] || strings.Contains(parts[i-1], "→")
		if len(words.Of(parts[i])) >= shortest && !isNew && !keepers.Any(before) && !standers.Any(after) {
			found = append(found, parts[i])
		}
	}
	return found
}
