package header

import (
	"slices"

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
