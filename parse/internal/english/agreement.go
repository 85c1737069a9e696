package english

// moodAfterSubject judges a word after what may be its subject, by agreement and by what follows.
func (p *parser) moodAfterSubject(i int) Mood {
	t, next, at := p.At(i), p.At(i+1), p.before(i)
	subject := p.At(at)
	floating := subject.Tag == Quantifier && p.At(at-1).Nominal() && p.clause().Finite == None
	if !floating && !p.endsSubject(at) {
		return Verbless
	}
	plural := subject.Is(Plural) || pluralPronouns.Has(subject.Class) || floating
	stressed := at < i-1 || subject.Tag == Pronoun
	agrees := t.Is(ThirdPerson) || t.Is(Base) && (plural || stressed || !t.Is(anyNoun|Modifier))
	switch {
	case agrees && (stressed || !t.Is(anyNoun|Modifier)):
		return Present
	case agrees && p.takesObject(i) && (!t.verbAhead || next.Tag != Name):
		return Present
	case agrees && (!t.verbAhead || p.singularSubject() && t.Is(Plural) && !next.Auxiliary()) && p.likelyVerb(i, plural):
		return Present
	case !t.Is(PastTense|Participle) || t.verbAhead || t.Is(anyNoun|Compound):
		return Verbless
	case !t.Is(Participle) || p.takesObject(i) || subject.Tag == Pronoun:
		return Past
	case p.clause().Finite == None && next.Tag != Untagged && !p.verbFollows(i):
		return Elliptical
	}
	return Verbless
}

// endsSubject reports whether token i can be the last of a subject.
func (p *parser) endsSubject(i int) bool {
	t := p.At(i)
	return t.Nominal() && !t.Is(Possessive) || t.Tag == Adjective && p.At(i-1).Tag == Quantifier && p.At(i+1).Is(ThirdPerson) && !p.At(i+1).Is(Plural) || t.Tag == Close || t.Tag == Number && p.At(i-1).Content() ||
		t.Class == pointing && i == p.clause().Start || t.Tag == Quantifier && t.Class == each && i == p.clause().Start && p.takesObject(i+1)
}

var each = Sym("each")

// likelyVerb decides for a word that is as good a noun as a verb, as "calls" is in "all API calls use TLS".
func (p *parser) likelyVerb(i int, plural bool) bool {
	t, next := p.At(i), p.At(i+1)
	switch {
	case next.Class == that && (reportingVerbs.Has(t.verb().class) || checkingVerbs.Has(t.verb().lemma)) && p.At(i+2).Tag != Untagged:
		return true
	case next.Sign() || next.Class == of || next.Tag == Conjunction || next.Tag == Relative:
		if p.clause().Finite == None && !plural && t.Is(Plural) && next.Tag == Break {
			quantified := p.At(i-2).Tag == Quantifier && p.At(i-2).Class != all && p.At(i-1).NounClass() == unit
			return completeVerbs.Has(t.verb().lemma) && (quantified || p.At(i-2).Class == only || p.At(i-3).Class == only)
		}
		return plural && !t.Is(Plural) && t.ratherVerb()
	case p.clause().Finite != None && !p.awaitsVerb() && p.At(p.joint+1).Tag != Determiner && p.At(p.joint+1).Tag != Quantifier:
		return false
	case !t.Is(Plural):
		return true
	case p.singularSubject():
		return !plural || p.At(i-1).Tag == Name
	}
	if motionVerbs.Has(t.verb().class) && next.Tag == Preposition {
		return true
	}
	after := p.At(p.SkipAdverbs(i + 1))
	if after.Tag == Untagged && p.At(p.SkipAdverbs(i+1)+1).Sign() && !after.Is(Participle) && p.At(p.clause().Start).Class != all {
		return !plural // only one word is left, and it is the object
	}
	if after.Is(anyNoun) && (t.Is(Guessed) || t.ratherVerb()) {
		return !plural
	}
	if after.Tag == Untagged && (after.Is(Base) || after.Is(Participle) && !p.At(i+2).Is(anyNoun)) {
		return false
	}
	return !plural && p.At(p.clause().Start).Class != all && !p.verbFollows(i)
}

var (
	all = Sym("all")
	// completeVerbs need no object: "only the store writes".
	completeVerbs       = NewSet("write", "read", "panic", "sleep", "print", "block", "spawn", "exit", "throw")
	motionVerbs         = NewSet("verb route", "verb reside", "verb stay")
	singularDeterminers = NewSet("every", "each", "indefinite")
)

func (p *parser) singularSubject() bool {
	return singularDeterminers.Has(p.At(max(p.clause().Start, p.joint+1)).Class)
}

// verbFollows reports whether a later word of the same stretch looks like a verb with its object.
func (p *parser) verbFollows(i int) bool {
	for j := i + 2; j < i+maxPhrase; j++ {
		t := p.At(j)
		if t.Sign() || t.Tag == Conjunction || t.Tag == Relative || t.Tag == Subordinator {
			break
		}
		previous := p.At(j - 1)
		if t.Tag == Untagged && t.Is(Base|ThirdPerson) && (previous.Tag == Name || previous.Is(anyNoun)) &&
			(!t.Is(anyNoun) || p.takesObject(j) && p.At(j+1).Tag != Name) {
			return true
		}
	}
	return false
}
