package english

// takesObject reports whether what follows token i can only be the start of a noun phrase.
func (p *parser) takesObject(i int) bool {
	next := p.At(i + 1)
	return next.Tag == Determiner || next.Tag == Quantifier || next.Tag == Pronoun || next.Tag == Name ||
		next.Class == only || next.Tag == Number
}

// moodAsVerb returns the mood that token i gives its clause, or Verbless if it is no finite verb.
func (p *parser) moodAsVerb(i int) Mood {
	c, t, at := p.clause(), p.At(i), p.before(i)
	switch {
	case !t.Is(Base | ThirdPerson | PastTense | Participle):
		return Verbless
	case c.Finite == None && (at < c.Start || p.At(at).Tag == Mark && at == c.Start):
		return p.moodAtStart(i)
	case c.Finite != None && at == p.joint && p.At(at).Tag != Preposition:
		return p.moodAfterJoint(i)
	case c.Finite == None || p.joint != None || p.awaitsVerb():
		return p.moodAfterSubject(i)
	case t.Is(ThirdPerson) && !t.Is(Plural) && p.At(at).Nominal():
		return Present
	}
	return Verbless
}

// awaitsVerb reports whether a clause that has its verb still leaves room for another.
func (p *parser) awaitsVerb() bool {
	c := p.clause()
	verb := p.At(c.Verb)
	return c.Link == Restrictive && p.Clauses[c.Parent].Finite == None ||
		!c.Passive && (reportingVerbs.Has(verb.Class) || checkingVerbs.Has(verb.Lemma))
}

// moodAtStart judges a word that has no subject before it.
func (p *parser) moodAtStart(i int) Mood {
	c, t, next := p.clause(), p.At(i), p.At(i+1)
	stressed := p.At(i-1).Class == never || p.At(i-1).Class == always
	switch {
	case c.Link == Restrictive && p.At(c.Opener).Tag == Relative && !next.Auxiliary():
		if t.Is(Base | ThirdPerson) {
			return Present
		}
		return Past
	case t.Is(Compound) && !stressed, t.verbAhead && !stressed && !p.takesObject(i):
		return Verbless
	case t.Is(Base) && (stressed || p.takesObject(i) && !t.Is(Modifier) || !t.Is(anyNoun|Modifier)):
		return Imperative
	case t.Is(Base) && next.Tag == Untagged && !next.Is(ThirdPerson|PastTense) && t.ratherVerb():
		return Imperative
	case t.Is(ThirdPerson) && (stressed || !t.Is(Plural) || p.takesObject(i) && next.Class != only):
		return Present
	case t.Is(Participle) && (stressed || next.Tag == Preposition || next.Tag == Adverb):
		return Elliptical
	case t.Is(PastTense) && p.takesObject(i):
		return Past
	}
	return Verbless
}

var (
	otherNoun, unit = Sym("noun other"), Sym("noun unit")
	// instructions open more commands than noun phrases.
	instructions = NewSet("use", "run", "write", "set", "call", "store", "import", "validate", "check", "log", "name", "document")
)

// ratherVerb reports whether a word that can be a noun is more often a verb.
func (t *Token) ratherVerb() bool {
	return t.entry != nil && (t.entry.noun.class == otherNoun || instructions.Has(t.Word))
}

// moodAfterJoint judges a word after "and" or a comma: it is a verb if it is inflected like the one before.
func (p *parser) moodAfterJoint(i int) Mood {
	c, t := p.clause(), p.At(i)
	verb, finite := p.At(c.Verb), p.At(c.Finite)
	stressed := p.At(i-1).Tag == Adverb && p.At(i-1).Class != only
	if t.Is(anyNoun|Modifier) && !p.takesObject(i) && !stressed && p.before(i)-1 != c.Verb {
		return Verbless
	}
	switch {
	case t.Is(ThirdPerson) && (finite.Is(ThirdPerson) || finite.Auxiliary()):
		return Present
	case t.Is(Base) && (verb.Is(Base) || stressed || finite.Auxiliary() && !t.Is(anyNoun)):
		return c.Mood
	case t.Is(Participle|PastTense) && (c.Passive || c.Mood == Past) && !p.At(i+1).Is(anyNoun):
		return c.Mood
	}
	return Verbless
}
