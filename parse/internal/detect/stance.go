package detect

import "adrcheck/parse/internal/english"

// A veto is the reason why words are not asserted by their record, whatever they say.
type veto string

const (
	asserted    veto = ""
	noCue       veto = "it has no word such as every, all, no, only, never or must"
	inQuotation veto = "it is a quotation"
	reported    veto = "it reports what is said or believed"
	inRejected  veto = "it stands among the alternatives that were considered"
	questioned  veto = "it is a question"
	denied      veto = "it denies the rule"
	hedged      veto = "it is hedged"
	historical  veto = "it speaks of the past"
	supposed    veto = "it is a supposition"
	postponed   veto = "it speaks of future work"
	idiom       veto = "the word is part of an idiom"
)

var (
	reportingVerbs = english.NewSet("verb say", "verb think")
	// doubtful nouns and adjectives hold a clause at arm's length: "the claim that", "it is false that".
	doubtful = english.NewSet("claim", "assumption", "belief", "idea", "myth", "premise", "hope", "statement",
		"assertion", "notion", "impression", "goal", "false", "untrue", "wrong", "unclear", "unlikely")

	proving  = english.NewSet("guarantee", "ensure", "prove", "show", "check", "verify", "enforce", "assert", "say")
	refusals = english.NewSet("no", "nothing", "nobody")

	used, where, caseWord  = sym("used"), sym("where"), sym("case")
	hedge, formerly, later = sym("hedge"), sym("formerly"), sym("later")
	at, to                 = sym("at"), sym("to")
	noteWord, thatWord     = sym("note"), sym("that")
	// afterNo turn "no" into an adverb or a set phrase.
	afterNo = english.NewSet("matter", "doubt")
)

// openings are the phrases that, at the start of a clause, take back what it says.
var openings = []struct {
	veto  veto
	words english.Set
}{
	{historical, english.NewSet("before", "this")},
	{historical, english.NewSet("before", ",")},
	{historical, english.NewSet("before", ":")},
	{historical, english.NewSet("prior", "to", "this")},
	{historical, english.NewSet("until", "now")},
	{historical, english.NewSet("in", "the", "past")},
	{historical, english.NewSet("at", "the", "time")},
	{historical, english.NewSet("at", "first")},
	{hedged, english.NewSet("in", "theory")},
	{hedged, english.NewSet("in", "principle")},
	{hedged, english.NewSet("in", "most", "cases")},
	{hedged, english.NewSet("where", "possible")},
	{hedged, english.NewSet("in", "an", "ideal")},
	{postponed, english.NewSet("in", "the", "future")},
	{postponed, english.NewSet("one", "day")},
	{postponed, english.NewSet("todo")},
	{postponed, english.NewSet("future", "work")},
	{reported, english.NewSet("according", "to")},
	{inRejected, english.NewSet("rejected", ":")},
	{inRejected, english.NewSet("alternative", ":")},
}

func openingVeto(s *english.Sentence, start int) veto {
	for _, o := range openings {
		matched := 0
		for matched < len(o.words) && s.At(start+matched).Word == o.words[matched] {
			matched++
		}
		if matched == len(o.words) {
			return o.veto
		}
	}
	return asserted
}

// cueVeto says whether the words around a cue keep it from being asserted.
func cueVeto(s *english.Sentence, c cue) veto {
	t, before := s.At(c.at), s.At(c.at-1)
	switch {
	case t.Is(english.Quoted):
		return inQuotation
	case before.Word == not && (t.Tag == english.Quantifier && t.Word != anyOf || c.family == exclusive || c.kind == always):
		return denied
	case before.Class == hedge:
		return hedged
	case before.Word == at && c.kind == all && !s.At(c.at+1).Content(), c.kind == no && afterNo.Has(s.At(c.at+1).Word):
		return idiom
	}
	clause := s.ClauseOf(c.at)
	if refusals.Has(t.Word) && s.At(clause.Verb+1).Word == thatWord && proving.Has(s.At(clause.Verb).Lemma) {
		return denied // "nothing guarantees that ..."
	}
	if v := openingVeto(s, 0); v != asserted && standingOf(s, clause) != following {
		return v
	}
	if quotesAfter(s, c.at) && t.Tag == english.Quantifier && before.Is(english.PastTense) {
		return reported
	}
	for range maxDepth {
		if v := clauseVeto(s, clause); v != asserted {
			return v
		}
		if clause.Link != english.Complement && clause.Link != english.Shared {
			break
		}
		clause = &s.Clauses[clause.Parent]
	}
	return asserted
}

// maxDepth is how many enclosing clauses can take back what a clause says.
const maxDepth = 4

func clauseVeto(s *english.Sentence, clause *english.Clause) veto {
	switch finite := s.At(clause.Finite); {
	case clause.Mood == english.Would:
		return supposed
	case clause.Mood == english.Past && clause.Link != english.Restrictive && (finite.Auxiliary() || clause.Subject == clause.Finite-1 && s.At(clause.Start).Tag == english.Quantifier),
		finite.Word == used && s.At(clause.Finite+1).Word == to:
		return historical
	}
	for _, i := range [...]int{clause.Opener + 1, clause.Finite - 1, clause.Finite + 1} {
		switch t := s.At(i); {
		case t.Tag != english.Adverb:
		case t.Class == hedge:
			return hedged
		case t.Class == formerly:
			return historical
		case t.Class == later:
			return postponed
		}
	}
	if s.At(clause.Verb+1).Tag == english.Be && doubtful.Has(s.At(clause.Verb+2).Lemma) {
		return denied // "... is bounded is false"
	}
	return linkVeto(s, clause)
}

// linkVeto judges a clause by what it hangs on.
func linkVeto(s *english.Sentence, clause *english.Clause) veto {
	opener := s.At(clause.Opener)
	switch clause.Link {
	case english.Subordinate:
		if conditions.Has(opener.Class) && opener.Word != where {
			return supposed
		}
	case english.Announced:
		if quotesAfter(s, clause.Opener) {
			return inQuotation
		}
	case english.Complement, english.Restrictive:
		parent := &s.Clauses[clause.Parent]
		verb := s.At(parent.Verb)
		switch {
		case opener.Word == thatWord && (doubtful.Has(s.At(clause.Opener-1).Lemma) || quotesAfter(s, clause.Opener)):
			return reported
		case clause.Link == english.Restrictive && s.At(clause.Opener-1).Word != caseWord:
		case parent.Negated || refusals.Has(s.At(parent.Start).Word):
			return denied
		case reportingVerbs.Has(verb.Class) && verb.Lemma != noteWord, quotesAfter(s, parent.Verb+1):
			return reported
		}
	default:
	}
	return asserted
}
