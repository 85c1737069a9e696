package header

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

var (
	// scopeOpeners follow the successor, and lead to the part that it takes over.
	scopeOpeners = words.NewPhrases(`for, only, except, regarding, concerning, as to, as regards, with respect,
		with regard, in respect, insofar, in so far, on the, in its, where, apart from`)
	// reasonWords show that "for" leads to a cause or a pointer, and to no part.
	reasonWords = words.NewSet(`reason reasons sake simplicity clarity consistency performance history historical
		reference details good context rationale posterity record`)
	// remainders are what a successor leaves, and standingWords say that it holds.
	remainders = words.NewPhrases(`the rest, remainder, remaining, otherwise, everything else, all else,
		all other, the other, its other`)
	standingWords = words.NewSet(`stands stand holds hold applies apply valid force effect unchanged unaffected
		accepted current`)
)

// isPartial reads what follows "superseded" for "in part" and the like.
func isPartial(rest []string) bool {
	for i, word := range rest {
		if word == "partly" || word == "partially" || word == "partial" || word == "part" && i > 0 && rest[i-1] == "in" ||
			word == "only" && i == len(rest)-1 && !reasonWords.Any(rest[max(0, i-2):]) {
			return true
		}
	}
	return false
}

// namesPart reads "by ADR-4 for the retry rule". Further on, such words may be the successor's title.
func namesPart(rest []string) bool {
	const longestID, longestReason = 3, 4
	isNumber := func(word string) bool { return words.IsDigit(word[0]) }
	at := slices.IndexFunc(rest[:min(len(rest), longestID)], isNumber)
	if at > 0 && rest[0] == "by" {
		for rest = rest[at:]; len(rest) > 0 && scopeOpeners.Opening(rest) == 0 &&
			(isNumber(rest[0]) || statusFillers[rest[0]]); {
			rest = rest[1:]
		}
	}
	return len(rest) > 1 && scopeOpeners.Opening(rest) > 0 && !reasonWords.Any(rest[:min(len(rest), longestReason)])
}

// restStands reads "the rest stands" and "otherwise still in force".
func restStands(text string) bool {
	const longest, near = 1000, 8
	all := words.Of(text[:min(len(text), longest)])
	for i := range all {
		if remainders.Opening(all[i:]) == 0 {
			continue
		}
		for _, word := range all[i:min(len(all), i+near)] {
			if word == "no" || word == "not" {
				break
			} else if standingWords[word] {
				return true
			}
		}
	}
	return false
}

// leavesRestStanding reports whether the statement on a line goes on to say that the rest holds.
func leavesRestStanding(doc *prose.Document, matter FrontMatter, line int) bool {
	if value, at := matter.Text("status"); at == line {
		return restStands(value)
	}
	text := ""
	for i := range doc.Blocks {
		switch b := &doc.Blocks[i]; {
		case doc.Source.Line(b.Start) > line:
			return restStands(text)
		case doc.Source.Line(b.Start) == line && b.Column > 0:
			text += " " + b.Text
		default:
			text = b.Text
		}
	}
	return restStands(text)
}

// isNarrowed reports whether a statement, whose targets end at a token, limits itself to a part of
// them: "partly supersedes X", "supersedes X's retry rule", "supersedes X. Nothing else changes."
func (r *relationReader) isNarrowed(s *prose.Sentence, t prose.Tokens, verb, end int) bool {
	for i := max(0, verb-2); i < len(t); i++ {
		if partWords[t.Word(i)] || i >= end-1 && strings.HasSuffix(t.Word(i), "'s") || t.Is(i, "§", "'") {
			return true
		}
	}
	// A title may follow a colon or a dash. Other words, and remarks in brackets, may name a part.
	after := end
	for after < len(t) && !t.IsWord(after) && !t.Is(after, ":", "—", "–", "-", ";") && t[after].Mark == nil {
		after++
	}
	goesOn := t.IsWord(after) && !wholeWords[t.Word(after)] && !words.IsDigit(t.Word(after)[0])
	text := r.doc.Blocks[s.In].Text[s.From:]
	return goesOn || restStands(text) || strings.Contains(strings.ToLower(text), "nothing else")
}

// wholeWords follow the record that is superseded, and take nothing from it.
var wholeWords = words.NewSet("entirely fully completely because since which")

// SpeaksOfSuccessor reports whether a record's status, or the header around it, says that anything
// is superseded or amended. Of a record that is still accepted, that can only be a part.
func SpeaksOfSuccessor(doc *prose.Document, matter FrontMatter) bool {
	speaks := func(text string) bool {
		name, value, isField := prose.Field(text)
		if isField && fieldKind(name) != "" && !strings.ContainsAny(value, "0123456789") {
			return false // "Superseded by: none"
		}
		return successorStems.In(text) && slices.ContainsFunc(words.Of(text),
			func(word string) bool { return passiveVerbs[word] != "" })
	}
	status, _ := matter.Text("status")
	end := headerEnd(doc)
	return speaks(status) || slices.ContainsFunc(doc.Sentences, func(s prose.Sentence) bool {
		return (s.Start < end || s.Role == prose.RoleStatus) && len(s.Text) > longestName && speaks(s.Text)
	})
}

var successorStems = words.NewStems("supers superc replaced amended obsoleted")
