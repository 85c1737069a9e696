package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
)

// describeCue fills in the facts of one cue.
func (r *reading) describeCue(f *facts, c cue) {
	s := &r.parsed
	clause := s.ClauseOf(c.at)
	f[cueKind], f[cueFamily] = c.kind, number(c.family)
	f[position] = number(placeOf(s, c.at))
	f[wordBefore], f[wordAfter] = s.At(c.at-1).Lemma|1, s.At(c.at+1).Lemma|1
	f[preposition], f[governor] = 0, 0
	if before := s.At(c.at - 1); before.Tag == english.Preposition {
		f[preposition] = before.Class
	}
	for i := c.at - 1; i >= clause.Start && f[governor] == 0; i-- {
		if t := s.At(i); t.Tag == english.Verb {
			f[governor] = t.Class
		}
	}

	head := setOf(s, c)
	f[setWord], f[setClass] = wordAt(s, head)
	if head != english.None && c.family == total {
		f[setClass] = s.At(head).NounClass()
	}
	f[setRealm], f[setModifier], f[afterSet] = realmOf(f[setClass]), absent, 0
	if head > c.at {
		f[afterSet] = shapeAt(s, head+1)
		for i := head - 1; i > c.at; i-- {
			if t := s.At(i); t.Tag != english.Noun || f[setModifier] == absent {
				f[setModifier] = t.Class
			}
		}
	}
	r.describeClause(f, clause)
	f[plain] = 0
	if r.form = plainFormOf(s, c); r.form != notPlain {
		f[plain] = sym(string(r.form))
	}
}

func (r *reading) describeClause(f *facts, clause *english.Clause) {
	s := &r.parsed
	f[link] = number(clause.Link)
	if clause.Link == english.Subordinate {
		f[link] = s.At(clause.Opener).Class
	}
	f[standing] = number(standingOf(s, clause))
	f[mood] = number(clause.Mood)
	f[voice] = number(flag(clause.Passive) + 2*flag(clause.Negated) + 4*flag(s.At(clause.Finite).Tag == english.Be))
	f[subjectWord], f[subjectClass] = wordAt(s, clause.Subject)
	f[subjectRealm], f[subjectShape] = realmOf(f[subjectClass]), absent
	if clause.Subject != english.None {
		start := clause.Start
		if clause.Link == english.Shared {
			start = s.ClauseOf(clause.Subject).Start
		}
		f[subjectShape] = shapeAt(s, start) + symbol(flag(s.At(clause.Subject).Is(english.Plural)))<<8
	}
	f[verbWord], f[verbClass] = wordAt(s, clause.Verb)
	f[verbRealm], f[afterVerb] = realmOf(f[verbClass]), 0
	if clause.Verb != english.None {
		f[afterVerb] = shapeAt(s, clause.Verb+1)
	}
	_, f[objectClass] = wordAt(s, clause.Object)
	f[objectRealm] = realmOf(f[objectClass])
	f[clauseCues] = 0
	for _, c := range r.cues {
		if s.ClauseOf(c.at) == clause {
			f[clauseCues] |= 1 << c.family
		}
	}
}

// describeSentence fills in the facts that all cues of the sentence share.
func (r *reading) describeSentence(f *facts) {
	s := &r.parsed
	main := mainClause(s)
	f[role] = sym(r.Role)
	f[block] = sym(string(r.Block)) + symbol(flag(r.First))
	f[depth] = number(min(len(r.Headings), maxHeadings+1))
	f[opening] = shapeAt(s, 0)
	f[mainMood] = number(main.Mood)
	_, f[mainVerbClass] = wordAt(s, main.Verb)
	f[length] = number(bucket(len(s.Tokens), 4, 7, 11, 16, 23, 32, 45))
	f[ending] = absent
	if last := s.At(len(s.Tokens) - 1); last.Sign() {
		f[ending] = last.Word
	}
	spans := 0
	for i := range s.Tokens {
		spans += flag(s.Text[s.Tokens[i].Start] == '`')
	}
	f[codeSpans] = number(bucket(spans, 0, 1, 3))
	f[leadInKind], f[leadInMood] = absent, 0
	if r.LeadIn != "" {
		f[leadInMood] = number(mainClause(&r.leadIn).Mood)
		cued := slices.ContainsFunc(r.leadIn.Tokens, func(t english.Token) bool { return t.Tag == english.Quantifier || t.Class == must })
		f[leadInKind] = number(flag(strings.HasSuffix(r.LeadIn, ":")) + 2*flag(cued))
	}
}

// bucket returns how many of the limits n is above.
func bucket(n int, limits ...int) int {
	above := 0
	for _, limit := range limits {
		above += flag(n > limit)
	}
	return above
}
