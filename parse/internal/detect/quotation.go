package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
)

var (
	// quotingWords, as the last word before a colon, introduce another text's words.
	quotingWords = english.NewSet("says", "said", "claims", "claimed", "claim", "asserts", "asserted", "states", "stated",
		"reads", "wrote", "promises", "promised", "quotes", "argues", "argued", "heading", "wording")
	// ownVoices speak for the record: "the linter asserts", "we state", "this record says".
	ownVoices = english.NewSet("we", "noun checker", "noun test", "pointing")
	// rejectingWords in a lead-in make its list one of options that were turned down.
	rejectingWords = english.NewSet("rejected", "discarded", "dismissed", "alternatives", "withdrawn")
)

// placeVeto says whether the sentence's place keeps it from being asserted.
func (r *reading) placeVeto() veto {
	switch {
	case r.Role == "alternatives":
		return inRejected
	case strings.HasSuffix(r.Text, "?"):
		return questioned
	case r.Quoted && r.Label == "": // with a label, a block quote is a call-out
		return inQuotation
	case closesQuotation(r.Text):
		return inQuotation
	}
	switch colon := len(r.leadIn.Tokens) - 1; {
	case r.leadIn.At(colon).Tag != english.Colon:
	case quotesAfter(&r.leadIn, colon):
		return inQuotation
	case listsRejected(&r.leadIn):
		return inRejected
	}
	return asserted
}

// closesQuotation reports whether text ends a quotation that an earlier sentence opened.
func closesQuotation(text string) bool {
	text = strings.TrimRight(text, ".,;")
	marks := strings.Count(text, `"`) + strings.Count(text, "“") + strings.Count(text, "”")
	return marks == 1 && (strings.HasSuffix(text, `"`) || strings.HasSuffix(text, "”"))
}

// quotesAfter reports whether the words after a token are another text's, as they are after
// "Its heading asserts:".
func quotesAfter(s *english.Sentence, i int) bool {
	if i <= 0 || i > len(s.Tokens) || !quotingWords.Has(s.At(i-1).Word) {
		return false
	}
	clause := s.ClauseOf(i - 1)
	return clause.Start < i-1 && !ownVoices.Has(s.At(clause.Subject).Class) && !ownVoices.Has(s.At(clause.Start).Class)
}

// listsRejected reports whether a lead-in is like "We rejected these rules:", and not like "These
// inputs are rejected:".
func listsRejected(s *english.Sentence) bool {
	main := mainClause(s)
	return (main.Mood == english.Past || main.Mood == english.Verbless) &&
		slices.ContainsFunc(s.Tokens, func(t english.Token) bool { return rejectingWords.Has(t.Word) })
}
