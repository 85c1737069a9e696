package detect

import (
	"cmp"

	"adrcheck/parse/internal/english"
)

// A veto is the reason why words are not asserted by their record, whatever they say.
type veto string

const (
	asserted    veto = ""
	inQuotation veto = "it is a quotation"
	reported    veto = "it reports what is said or believed"
	inRejected  veto = "it stands among the alternatives that were considered"
	questioned  veto = "it is a question"
	denied      veto = "it denies the rule"
	hedged      veto = "it is hedged"
	historical  veto = "it speaks of the past"
	supposed    veto = "it is a supposition"
	postponed   veto = "it speaks of future work"
	noStatement veto = "it has no word such as every, all, no, only, never or must, and states nothing by itself"
	idiom       veto = "the word is part of an idiom"
)

var (
	reportingVerbs = english.NewSet("verb say", "verb think")
	// doubtful nouns and adjectives hold a clause at arm's length: "the claim that", "it is false that".
	doubtful = english.NewSet("claim", "assumption", "belief", "idea", "myth", "premise", "hope", "statement",
		"assertion", "notion", "impression", "goal", "false", "untrue", "wrong", "unclear", "unlikely")

	proving  = english.NewSet("guarantee", "ensure", "prove", "show", "check", "verify", "enforce", "assert", "say")
	wishing  = english.NewSet("plan", "want", "hope", "intend", "aim")
	refusals = english.NewSet("no", "nothing", "nobody")

	used, where, caseWord  = sym("used"), sym("where"), sym("case")
	hedge, formerly, later = sym("hedge"), sym("formerly"), sym("later")
	at, to                 = sym("at"), sym("to")
	noteWord, thatWord     = sym("note"), sym("that")
	pointers               = english.NewSet("this", "that", "these", "those", "it", "they")
	point, failure         = sym("point"), sym("failure")
	// afterNo turn "no" into an adverb or a set phrase.
	afterNo = english.NewSet("matter", "doubt")
)

// maxDepth is how many enclosing clauses can take back what a clause says.
const maxDepth = 4

// isStatement reports whether a sentence with no cue can state a rule. It needs a few words, and must
// not point back ("this is checked").
func isStatement(s *english.Sentence) bool {
	const leastWords = 3
	if words(s) < leastWords {
		return false
	}
	main := mainClause(s)
	return !pointers.Has(s.At(main.Start).Word) || main.Finite != main.Start+1
}

// cueVeto says whether the words around a cue keep it from being asserted.
func cueVeto(s *english.Sentence, c cue) veto {
	clause := s.ClauseOf(c.at)
	v := cmp.Or(wordVeto(s, c), denialVeto(s, c), frameVeto(s, clause), clauseVeto(s, clause))
	for depth := 1; depth < maxDepth && (clause.Link == english.Complement || clause.Link == english.Shared); depth++ {
		clause = &s.Clauses[clause.Parent]
		v = cmp.Or(v, clauseVeto(s, clause))
	}
	return v
}

// wordVeto judges a cue by the words beside it.
func wordVeto(s *english.Sentence, c cue) veto {
	t, before, after := s.At(c.at), s.At(c.at-1), s.At(c.at+1)
	switch {
	case t.Is(english.Quoted):
		return inQuotation
	case before.Class == hedge:
		return hedged
	case before.Word == at && c.kind == all && !after.Content(), c.kind == no && afterNo.Has(after.Word),
		c.family == exclusive && after.Lemma == point && s.At(c.at+3).Word == failure:
		return idiom
	case t.Tag == english.Quantifier && before.Is(english.PastTense) && quotesAfter(s, c.at):
		return reported
	}
	return asserted
}

// denialVeto finds the ways of saying that a rule does not hold.
func denialVeto(s *english.Sentence, c cue) veto {
	t, clause := s.At(c.at), s.ClauseOf(c.at)
	verb, afterVerb := s.At(clause.Verb), s.At(clause.Verb+1)
	deniable := t.Tag == english.Quantifier && t.Word != anyOf || c.family == exclusive || c.kind == always
	isNot := s.At(clause.Finite).Tag == english.Be && s.At(clause.Finite+1).Word == not
	switch {
	case deniable && s.At(c.at-1).Word == not, // "not every spawn"
		c.family == total && c.at == clause.Start && isNot && protections.Has(verb.Class), // "every spawn is not bounded"
		refusals.Has(t.Word) && proving.Has(verb.Lemma) && afterVerb.Word == thatWord,     // "nothing ensures that"
		afterVerb.Tag == english.Be && doubtful.Has(s.At(clause.Verb+2).Lemma):            // "... is bounded is false"
		return denied
	}
	return asserted
}

// isHistory reports whether a clause is surely in the past. A bare past tense is too like a participle.
func isHistory(s *english.Sentence, clause *english.Clause) bool {
	finite := s.At(clause.Finite)
	if finite.Word == used && s.At(clause.Finite+1).Word == to {
		return true
	}
	quantified := s.At(clause.Start).Tag == english.Quantifier && clause.Subject == clause.Finite-1
	return clause.Mood == english.Past && clause.Link != english.Restrictive && (finite.Auxiliary() || quantified)
}

// clauseVeto judges a clause by its mood and its adverbs.
func clauseVeto(s *english.Sentence, clause *english.Clause) veto {
	switch {
	case clause.Mood == english.Would:
		return supposed
	case isHistory(s, clause):
		return historical
	case s.At(clause.Subject).Class == we && wishing.Has(s.At(clause.Verb).Lemma) && s.At(clause.Verb+1).Word == to:
		return postponed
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

// NotAsserted says why a record does not itself assert a sentence, claim or not: it is quoted,
// rejected, asked, supposed, hedged, past or planned. It returns "" for one that is asserted.
func NotAsserted(s Sentence) string {
	var r reading
	r.read(&s)
	if v := r.placeVeto(); v != asserted {
		return string(v)
	}
	if len(r.parsed.Clauses) == 0 {
		return ""
	}
	main := mainClause(&r.parsed)
	return string(cmp.Or(frameVeto(&r.parsed, main), clauseVeto(&r.parsed, main)))
}
