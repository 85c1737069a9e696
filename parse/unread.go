package parse

import (
	"slices"
	"strings"
	"unicode"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

var (
	englishWords = words.NewSet("the and of to is are be that this with for we it not by will must from which every")
	// foreignWords are the commonest words of other languages in Latin script that are no English ones.
	foreignWords = words.NewSet(`der die das und ist sind nicht wir ein eine mit für wird werden von den zu auf
		jeder alle le les des une est sont pas nous pour dans avec du et qui que el los las una para por con del se
		es cada não uma com são os da dos il gli che della sono di een het van zijn niet voor wordt się nie jest
		oraz och att är inte för og ikke til ve bir için ile yang dan untuk`)
)

// findUnread notes why a record, or the rest of it, gave no prose to judge.
func (r *reading) findUnread(isForeign func() bool) {
	note := func(at int, message string) { r.record.Unread = r.doc.Source.Errorf(at, "%s", message) }
	unclosed := slices.IndexFunc(r.doc.Comments, func(c prose.Comment) bool {
		return c.Unclosed && !words.HasPrefixFold(strings.TrimSpace(c.Text), "adrcheck") // that is a bad directive
	})
	switch {
	case r.doc.OpenCode != nil:
		note(*r.doc.OpenCode, "this code block is never closed, so nothing after it was read")
	case unclosed >= 0:
		note(r.doc.Comments[unclosed].Start, "this comment is never closed, so nothing after it was read")
	case len(r.record.Claims) > 0:
	case isForeign():
		note(0, "the record is not in English, so its claims cannot be found")
	case r.isEmpty():
		note(0, "the record has no text to judge")
	}
}

// isEmpty reports whether the record has no text, or only headings with nothing under them. A
// title and a status alone can be a whole decision.
func (r *reading) isEmpty() bool {
	wantsText := func(s prose.Section) bool { return s.Role != prose.RoleTitle && s.Role != prose.RoleStatus }
	return len(r.doc.Sentences) == 0 ||
		slices.ContainsFunc(r.doc.Sections, wantsText) && !slices.ContainsFunc(r.doc.Sentences, isBody)
}

func isBody(s prose.Sentence) bool {
	_, _, isField := prose.Field(s.Text)
	return s.Block != prose.Heading && s.Role != prose.RoleStatus && !isField
}

// isForeign reports whether the prose is plainly in another language than English.
func (r *reading) isForeign() bool {
	const enough, fewest = 40, 3
	english, foreign := 0, 0
	for _, s := range r.doc.Sentences {
		for i, part := range strings.Split(s.Text, "`") {
			if i%2 == 1 {
				continue
			}
			for _, word := range words.Of(part) {
				if englishWords[word] {
					english++
				} else if foreignWords[word] || strings.ContainsFunc(word, isNotLatin) {
					foreign++
				}
			}
		}
		if english > enough && english > foreign {
			return false
		}
	}
	return foreign >= fewest && foreign > 2*english
}

// isNotLatin is false for Greek too, whose letters stand in formulas.
func isNotLatin(c rune) bool {
	return unicode.IsLetter(c) && !unicode.In(c, unicode.Latin, unicode.Greek)
}
