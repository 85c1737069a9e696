package detect

import (
	"math"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/scorer"
)

// verdict is what the rules and the scorer make of one sentence.
type verdict struct {
	score        scorer.Score
	cued, scoped bool
	// plain makes a claim high whatever its score, sweeping makes it at least likely, and doubtful
	// at most likely.
	plain, sweeping, doubtful bool
}

func (v verdict) excess() int64 { return int64(max(v.score.Universal, lowestScore) - usualScore) }

// weigh scores a sentence that asserts a cue. It leaves in r.best the cue that has a plain form,
// or else the one that is most like a universal claim.
func (r *reading) weigh(m *scorer.Model) verdict {
	shared := m.Sum(r.sharedFeatures().features...)
	v := verdict{cued: true, scoped: r.scoped}
	most := int32(math.MinInt32)
	for i, c := range r.cues {
		score := shared.Plus(m.Sum(r.cueFeatures(c).features...))
		if !v.plain {
			if v.plain = r.decidedBy(r.form, score.Universal) || r.isBareRule(c); v.plain || score.Universal > most {
				r.best, most = c, score.Universal
			}
		}
		if i > 0 {
			score = score.Or(v.score)
		}
		v.score = score
	}
	v.sweeping = r.Criterion && r.opensWithQuantifier() || r.Block != prose.Cell && r.isBare(r.cues[0])
	v.doubtful = r.Quoted || r.Role == "context" || len(r.parsed.Tokens) > clearTokens || r.isUnclear(r.best) || r.leavesNoTrace(r.best)
	return v
}

// opensWithQuantifier reports whether the sentence is "Each X ..." or the like, of code or a protection.
func (r *reading) opensWithQuantifier() bool {
	s := &r.parsed
	c, main := r.cues[0], mainClause(s)
	subject := s.At(main.Subject).Class
	return c.family == total && c.at == main.Start && isOpenSet(s, c.at, main.Subject) && !s.At(main.Verb+1).Sign() &&
		(parts.Has(subject) || guardable.Has(subject) || protections.Has(s.At(main.Verb).Class))
}

// clearTokens is the longest sentence that the grammar follows well enough to fail a build.
const clearTokens = 40

var (
	pronouns = english.NewSet("it", "they")
	several  = sym("several")
)

// actsOnPronoun reports whether a clause's verb has only "it" or "them" for an object.
func actsOnPronoun(s *english.Sentence, clause *english.Clause) bool {
	object := clause.Verb + 1
	if s.At(object).Tag == english.Preposition {
		object++
	}
	return pronouns.Has(s.At(object).Class)
}

// isUnclear reports whether a cue stands outside what the sentence asserts, or names no open set.
func (r *reading) isUnclear(c cue) bool {
	s := &r.parsed
	clause := s.ClauseOf(c.at)
	standing := standingOf(s, clause)
	return standing == bracketed || standing == conditioned || clause.Link == english.Restrictive ||
		pronouns.Has(s.At(setOf(s, c)).Class) || c.family == negative && actsOnPronoun(s, clause) || s.At(c.at+1).Class == several
}

var (
	people, pass = sym("noun person"), sym("pass")
	tests        = english.NewSet("noun test", "noun checker")
)

// leavesNoTrace reports whether a cue's clause is about what people do, or says only that tests pass.
func (r *reading) leavesNoTrace(c cue) bool {
	s := &r.parsed
	clause := s.ClauseOf(c.at)
	subject, verb := s.At(clause.Subject), s.At(clause.Verb)
	testsPass := tests.Has(subject.Class) && verb.Lemma == pass && clause.Object == english.None
	return subject.Class == people || byPeople.Has(verb.Lemma) || testsPass
}
