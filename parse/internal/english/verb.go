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
