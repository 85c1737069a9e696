package english

// Classes of function words that the grammar asks for by name.
var (
	of, to, only   = Sym("of"), Sym("to"), Sym("only")
	never, always  = Sym("never"), Sym("always")
	past, bare     = Sym("past"), Sym("bare")
	that, cannot   = Sym("that"), Sym("cannot")
	pointing, does = Sym("pointing"), Sym("does")

	pluralPronouns = NewSet("we", "you", "they")
	// clausalPrepositions also open a clause: "before the request is sent".
	clausalPrepositions = NewSet("before", "after", "as", "than")
	// reportingVerbs take a clause as their object.
	reportingVerbs = NewSet("verb say", "verb mean", "verb think", "verb ensure", "verb require", "verb decide")
	checkingVerbs  = NewSet("assert", "verify", "check", "enforce", "show", "state", "find", "make")
)

// parser tags words and finds clauses in one pass, since each decides the other: "imports" is a
// verb where its clause has a subject and still lacks one.
type parser struct {
	*Sentence
	current int
	// joint is the last comma, conjunction or preposition since the current clause's verb: a new
	// clause starts there if another verb turns up.
	joint int
	// outer is the clause that an open bracket has interrupted.
	outer []int
}

// Parse reads text into s.
func (s *Sentence) Parse(text string) {
	s.Text, s.Tokens, s.Clauses = text, scan(s.Tokens[:0], text), s.Clauses[:0]
	s.pairDashes()
	s.markVerbsAhead()
	var brackets [4]int
	p := parser{Sentence: s, current: None, outer: brackets[:0]}
	p.open(Main, None, None)
	for i := range s.Tokens {
		p.step(i)
		s.Tokens[i].Clause = int16(p.current)
	}
	for i := range s.Clauses {
		s.complete(&s.Clauses[i])
	}
}

// Skim reads text into s without looking for clauses, and takes each word as a noun if it can be one.
func (s *Sentence) Skim(text string) {
	s.Text, s.Tokens, s.Clauses = text, scan(s.Tokens[:0], text), s.Clauses[:0]
	for i := range s.Tokens {
		if t := &s.Tokens[i]; t.Tag == Untagged {
			t.settle(nominalTag(t))
		}
	}
}

var dash = Sym("—")

// pairDashes makes brackets of two dashes that part a subject from its verb: "every type — errors
// too — is exported".
func (s *Sentence) pairDashes() {
	first := None
	for i := range s.Tokens {
		switch t := &s.Tokens[i]; {
		case t.Tag != Break:
		case t.Word != dash:
			first = None
		case first != None && s.resumes(i+1):
			s.Tokens[first].Tag, t.Tag, first = Open, Close, None
		default:
			first = i
		}
	}
}

// resumes reports whether token i goes on with a clause, and cannot well open one.
func (s *Sentence) resumes(i int) bool {
	t := s.At(s.SkipAdverbs(i))
	return t.Auxiliary() || t.Tag == Conjunction || t.Tag == Untagged && (t.Is(ThirdPerson) || t.Is(Base) && !t.Is(anyNoun))
}

func (s *Sentence) markVerbsAhead() {
	ahead, outside := false, false
	for i := len(s.Tokens) - 1; i >= 0; i-- {
		t := &s.Tokens[i]
		t.verbAhead = ahead
		switch {
		case t.Tag == Close:
			ahead, outside = false, ahead
		case t.Tag == Open:
			ahead = outside
		case t.Auxiliary():
			ahead = t.Class != bare && s.At(i-1).Class != to
		case t.Tag == Untagged && t.Is(ThirdPerson) && !t.Is(Plural):
			ahead = true
		case t.Tag == Determiner && s.At(i-1).Tag == Untagged && s.At(i-2).Tag != Untagged:
			ahead = ahead && !s.At(i-1).Is(ThirdPerson)
		case t.Sign() && t.Tag != Mark, t.Tag == Subordinator, t.Tag == Relative, t.Tag == Conjunction,
			t.Tag == Preposition && clausalPrepositions.Has(t.Class):
			ahead = false
		}
	}
}

func (p *parser) clause() *Clause { return &p.Clauses[p.current] }

// open starts a clause after token opener.
func (p *parser) open(link Link, opener, parent int) {
	p.Clauses = append(p.Clauses, Clause{
		Link: link, Parent: parent, Opener: opener, Start: opener + 1,
		Subject: None, Object: None, Finite: None, Verb: None,
	})
	p.current, p.joint = len(p.Clauses)-1, None
}

// split starts a clause at an earlier token, and hands it the tokens up to i.
func (p *parser) split(link Link, opener, parent, i int) {
	p.open(link, opener, parent)
	for j := opener + 1; j < i; j++ {
		if p.ClauseOf(j).Link != Aside {
			p.Tokens[j].Clause = int16(p.current)
		}
	}
}

func (p *parser) step(i int) {
	t := &p.Tokens[i]
	switch t.Tag {
	case Untagged:
		p.openClassWord(i)
	case Be, Have, Do, Modal:
		p.auxiliary(i)
	case Break:
		p.stop(Juxtaposed, i)
	case Colon:
		p.stop(Announced, i)
	case Open:
		p.outer = append(p.outer, p.current)
		p.open(Aside, i, p.current)
	case Close:
		if n := len(p.outer); n > 0 {
			p.current, p.outer, p.joint = p.outer[n-1], p.outer[:n-1], None
		}
	case Subordinator:
		if next := p.At(i + 1); next.Sign() || next.Tag == Conjunction || next.Tag == Preposition {
			t.Tag = Adverb // "is written once, and ..."
			return
		}
		p.open(Subordinate, i, p.current)
	case Relative:
		p.relative(i)
	case Comma:
		p.comma(i)
	case Conjunction:
		p.joint = i
	case Preposition:
		if clausalPrepositions.Has(t.Class) {
			p.joint = i
		}
	default:
	}
}

func (p *parser) stop(link Link, i int) {
	switch {
	case i == len(p.Tokens)-1:
	case len(p.outer) > 0:
		p.open(Aside, i, p.outer[len(p.outer)-1])
	default:
		p.open(link, i, p.current)
	}
}

func (p *parser) relative(i int) {
	t, previous := p.At(i), p.At(p.before(i))
	switch {
	case t.Class != that || previous.Nominal() || previous.Tag == Close || previous.Tag == Number:
		p.open(Restrictive, i, p.current)
	case previous.Tag == Subordinator: // "so that"
	case (previous.Tag == Verb || previous.Tag == Be || previous.Tag == Adjective) && p.At(i+1).Tag != Untagged:
		p.open(Complement, i, p.current)
	default:
		t.Tag, t.Class = Determiner, pointing
	}
}

// comma ends a clause that stands before or inside its parent: "If it fails, every ...".
func (p *parser) comma(i int) {
	c := p.clause()
	dependent := c.Link == Subordinate || c.Link == Restrictive
	if dependent && p.Clauses[c.Parent].Finite == None && (c.Finite != None || c.Link == Subordinate) {
		p.current = c.Parent
		if parent := p.clause(); parent.Start == c.Opener {
			parent.Start = i + 1
		}
		p.joint = None
		return
	}
	if c.Finite == None && p.introduces(c.Start, i) {
		c.Start = i + 1
	}
	p.joint = i
}

// introduces reports whether the tokens from start to the comma are an opening phrase, such as
// "In production" or "However".
func (p *parser) introduces(start, comma int) bool {
	first := p.At(start)
	return first.Tag == Preposition || p.SkipAdverbs(start) == comma || first.Is(Gerund) && !first.Is(anyNoun)
}
