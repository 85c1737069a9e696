package pin

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/parse"
)

// insertion is a text to add at a place of a file's text.
type insertion struct {
	at   int
	text string
}

// locate returns the sentence at a place. Without a column, it is the line's one sentence, or else its one claim.
func locate(record *parse.Record, line, column int) (parse.Sentence, error) {
	all := record.Sentences()
	keep := func(from []parse.Sentence, wanted func(parse.Sentence) bool) []parse.Sentence {
		return slices.DeleteFunc(slices.Clone(from), func(s parse.Sentence) bool { return !wanted(s) })
	}
	found := keep(all, func(s parse.Sentence) bool { return s.Line == line && (column == 0 || s.Column == column) })
	if len(found) == 0 {
		found = keep(all, func(s parse.Sentence) bool {
			started := s.Line < line || s.Line == line && s.Column <= column
			return started && (line < s.EndLine || line == s.EndLine && column < s.EndColumn)
		})
	}
	if claims := keep(found, func(s parse.Sentence) bool { return s.Claim != "" }); len(claims) > 0 {
		found = claims
	}
	switch len(found) {
	case 0:
		return parse.Sentence{}, fmt.Errorf("%s:%d: no sentence is here", record.Path, line)
	case 1:
		return found[0], nil
	}
	message := fmt.Sprintf("%s:%d: %d sentences start here; name one with its column:", record.Path, line, len(found))
	for _, s := range found {
		message += fmt.Sprintf("\n  %s:%d:%d  %s", record.Path, s.Line, s.Column, s.Text)
	}
	return parse.Sentence{}, fmt.Errorf("%s", message)
}

// inProse returns the ways to write "Pinned by REF" for a sentence, best first.
func inProse(f file, format parse.Format, s parse.Sentence, ref string) []insertion {
	code, ok := format.Code(ref)
	if !ok || strings.HasSuffix(s.Text, ":") {
		return nil
	}
	text := "Pinned by " + code + "."
	if s.Block == "heading" {
		return []insertion{{afterHeading(f, s), "\n\n" + text}}
	}
	if !strings.ContainsAny(lastOf(strings.TrimRight(s.Text, `"')”’`)), ".!?") {
		if strings.ContainsAny(lastOf(s.Text), ";,") {
			return nil
		}
		text = ". " + text
	} else {
		text = " " + text
	}
	return []insertion{{afterSentence(f, s), text}}
}

// inComment returns the ways to write a directive for a sentence, best first.
func inComment(f file, format parse.Format, sentences []parse.Sentence, s parse.Sentence, directive string) []insertion {
	comment, ok := format.Directive(directive)
	if !ok {
		return nil
	}
	if s.Block == "heading" {
		return []insertion{{afterHeading(f, s), "\n" + comment}, {afterHeading(f, s), "\n\n" + comment}}
	}
	last := s
	for _, other := range sentences {
		if other.BlockIndex == s.BlockIndex {
			last = other
		}
	}
	end := f.lineEnd(f.place(last.EndOffset))
	if format.CommentsStandAlone {
		return []insertion{{end, "\n\n" + comment}, {end, "\n\n" + comment + "\n"}}
	}
	return []insertion{{afterSentence(f, s), " " + comment}}
}

func lastOf(text string) string { return text[max(len(text)-1, 0):] }

// afterSentence returns the place after a sentence and the emphasis that closes with it.
func afterSentence(f file, s parse.Sentence) int {
	rest := f.text[f.place(s.EndOffset):]
	return len(f.text) - len(strings.TrimLeft(rest, "*_~"))
}

// afterHeading returns the end of a heading's line, or of the line that underlines it.
func afterHeading(f file, s parse.Sentence) int {
	end := f.lineEnd(f.place(s.EndOffset))
	if end == len(f.text) {
		return end
	}
	next := strings.TrimSpace(f.text[end+1 : f.lineEnd(end+1)])
	if len(next) > 1 && strings.Trim(next, next[:1]) == "" && strings.ContainsAny(next[:1], `=-~^"'+*#`) {
		return f.lineEnd(end + 1)
	}
	return end
}
