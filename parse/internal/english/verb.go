package english

var modalMoods = []struct {
	class Symbol
	mood  Mood
}{
	{Sym("must"), Must}, {Sym("should"), Should}, {Sym("will"), Will}, {Sym("can"), Can},
	{cannot, Can}, {Sym("may"), May}, {Sym("would"), Would},
}

// linkingVerbs take a participle or an adjective as "be" does: "stays bounded".
var linkingVerbs = NewSet("stay", "remain", "get", "become")

// continues reports whether token i follows the current clause's verb group directly.
func (p *parser) continues(i int) bool {
	c, previous := p.clause(), p.before(i)
	if p.At(previous).Tag == Quantifier { // "are all bounded"
		previous = p.before(previous)
		return c.Verb != None && previous == c.Verb && p.At(previous).Tag != Verb && p.At(previous).Tag != Have
	}
	return c.Verb != None && previous == c.Verb
}

func (p *parser) auxiliary(i int) {
	t := p.At(i)
	switch {
	case p.continues(i) && p.At(p.clause().Verb).Auxiliary():
		p.clause().Verb = i
	case t.Class == bare || p.At(p.before(i)).Class == to:
	case t.Tag == Modal:
		for _, m := range modalMoods {
			if m.class == t.Class {
				p.finite(i, m.mood)
			}
		}
	case t.Class == past:
		p.finite(i, Past)
	case t.Tag == Do && t.Word != does && p.clause().Finite == None && p.SkipAdverbs(p.clause().Start) == i && p.clause().Link != Restrictive:
		p.finite(i, Imperative)
	default:
		p.finite(i, Present)
	}
}

// openClassWord decides whether a word is a verb, a noun or an adjective.
func (p *parser) openClassWord(i int) {
	t := p.At(i)
	if p.continues(i) && p.extendVerbGroup(i) {
		return
	}
	previous := p.At(p.before(i))
	if previous.Class == to && t.Is(Base) && (!t.Is(anyNoun) || p.takesObject(i)) {
		t.settle(Verb)
		return
	}
	if mood := p.moodAsVerb(i); mood != Verbless {
		t.settle(Verb)
		shared := *p.clause()
		p.finite(i, mood)
		if c := p.clause(); c.Link == Shared && !t.Is(ThirdPerson) {
			c.Mood, c.Passive = shared.Mood, shared.Passive && t.Is(Participle)
		}
		return
	}
	if !t.Is(anyNoun|Modifier) && (t.Is(Gerund) && p.takesObject(i) || previous.Nominal() && !p.At(i+1).Is(anyNoun)) {
		t.settle(Verb) // it opens a phrase of its own: "before sending the ...", "data stored in ..."
		return
	}
	tag := nominalTag(t)
	if next := p.At(i + 1); t.Is(Modifier) && (next.Tag == Untagged || next.Tag == Name) && !next.Is(ThirdPerson) {
		tag = Adjective
	}
	t.settle(tag)
}

func nominalTag(t *Token) Tag {
	if t.Is(anyNoun) || !t.Is(Modifier|Participle|Gerund) {
		return Noun
	}
	return Adjective
}

// extendVerbGroup takes token i as the next word of the verb group, if it can be that.
func (p *parser) extendVerbGroup(i int) bool {
	c, t := p.clause(), p.At(i)
	last := p.At(c.Verb)
	linking := last.Tag == Be || last.Tag == Verb && linkingVerbs.Has(last.Lemma)
	tag := Verb
	switch {
	case (last.Tag == Modal || last.Tag == Do) && t.Is(Base|Guessed):
	case linking && t.Is(Participle):
		c.Passive = true
	case linking && t.Is(Modifier) && !p.At(i+1).Is(anyNoun):
		tag = Adjective
	case last.Tag == Be && t.Is(Gerund):
	case last.Tag == Have && t.Is(Participle) && !p.At(i+1).Is(anyNoun):
		if c.Mood == Present {
			c.Mood = Perfect
		}
	default:
		return false
	}
	if p.At(c.Finite).Tag == Have && last.Tag == Be && c.Mood == Present {
		c.Mood = Perfect
	}
	t.settle(tag)
	c.Verb = i
	return true
}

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
	otherNoun = Sym("noun other")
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
	return t.Nominal() && !t.Is(Possessive) || t.Tag == Close || t.Tag == Number && p.At(i-1).Content() ||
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
	all                 = Sym("all")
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
