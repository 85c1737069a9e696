package english

// finite makes token i the first word of a verb group, in a new clause if the current one has its verb.
func (p *parser) finite(i int, mood Mood) {
	if p.clause().Finite != None {
		p.clauseForSecondVerb(i)
	}
	c := p.clause()
	c.Finite, c.Verb, c.Mood, c.Passive = i, i, mood, mood == Elliptical
	p.joint = None
}

func (p *parser) clauseForSecondVerb(i int) {
	c, previous := p.clause(), p.before(i)
	verb := p.At(c.Verb)
	switch {
	case previous == p.joint && p.At(previous).Tag != Preposition:
		p.split(Shared, previous, p.current, i)
	case (c.Link == Restrictive || c.Link == Subordinate) && p.Clauses[c.Parent].Finite == None:
		p.current = c.Parent
	case p.joint != None && p.At(p.joint).Tag == Preposition:
		p.split(Subordinate, p.joint, p.current, i)
	case p.joint != None:
		p.split(Coordinated, p.joint, p.current, i)
	case reportingVerbs.Has(verb.Class) || checkingVerbs.Has(verb.Lemma):
		p.split(Complement, c.Verb, p.current, i)
	case c.Finite == c.Verb && !verb.Auxiliary() && c.Mood != Imperative && (p.At(i).Auxiliary() || c.Mood != Present || previous == c.Verb):
		// The first verb belonged to the subject: "any value a provider writes must ...".
	default:
		p.split(Restrictive, max(c.Verb, previous-1), p.current, i)
	}
}

// complete finds a clause's subject, object and negation once its tokens are known.
func (s *Sentence) complete(c *Clause) {
	start := s.SkipAdverbs(c.Start)
	if s.At(start).Tag == Conjunction {
		start++
	}
	switch {
	case c.Link == Shared:
		parent := &s.Clauses[c.Parent]
		c.Subject = parent.Subject
	case c.Link == Restrictive && start == c.Finite && s.At(c.Opener-1).Nominal():
		c.Subject = c.Opener - 1
	case start != c.Finite:
		c.Subject = s.Head(start)
	}
	if c.Finite == None {
		return
	}
	if c.Mood == Imperative && s.At(c.Finite).Tag == Verb {
		c.Subject = None
	}
	for i := c.Finite - 1; i <= c.Verb+1; i++ {
		t := s.At(i)
		c.Negated = c.Negated || t.Tag == Negation || t.Is(Negated) || t.Class == never || t.Class == cannot
	}
	c.Object = s.Head(c.Verb + 1)
	if s.At(c.Verb).Tag == Be && c.Object != None {
		c.Verb = c.Object
	}
}
