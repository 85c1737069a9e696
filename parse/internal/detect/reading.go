package detect

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/english"
	"adrcheck/parse/internal/scorer"
)

// reading is the analysis of one sentence. Its memory serves sentence after sentence.
type reading struct {
	*Sentence
	parsed english.Sentence
	// leadIn is kept from one sentence to the next, which mostly has the same.
	leadIn english.Sentence
	// aside holds a heading or a label while its words are looked at.
	aside english.Sentence
	// cues are those that the sentence asserts.
	cues []cue
	// veto says why the sentence asserts nothing, and vetoed is the token of the cue that it took back.
	veto   veto
	vetoed int
	input  input
}

// read analyses a sentence. A veto holds for it if it holds for its place, or for all of its cues.
func (r *reading) read(s *Sentence) {
	r.Sentence, r.cues, r.vetoed = s, r.cues[:0], english.None
	r.parsed.Parse(withoutPin(s.Text))
	if leadIn := introduction(s); r.leadIn.Text != leadIn {
		r.leadIn.Parse(leadIn)
	}
	if r.veto = r.placeVeto(); r.veto != asserted {
		return
	}
	for _, c := range findCues(r.cues, &r.parsed) {
		switch v := cueVeto(&r.parsed, c); {
		case v == asserted:
			r.cues = append(r.cues, c)
		case r.veto == asserted:
			r.veto, r.vetoed = v, c.at
		}
	}
	// In "we do not claim that every ...", the "not" is the denial itself.
	isStated := func(c cue) bool { return c.kind != not && c.kind != cannot || r.veto != denied && r.veto != reported }
	if slices.ContainsFunc(r.cues, isStated) {
		r.veto = asserted
	} else if r.veto == asserted && !isStatement(&r.parsed) {
		r.veto = noStatement
	}
}

// pinJoints are what stands between a claim and its "pinned by", longest first.
var pinJoints = [...]string{", and is ", " and is ", ", and ", " and ", ", as ", " as ", ", ", "; ", " (", " — ", "—", " – ", " - "}

// withoutPin cuts off a closing "pinned by ...", so that naming a check changes no judgement.
func withoutPin(text string) string {
	if before, _, found := strings.Cut(text, "pinned by "); found {
		for _, joint := range pinJoints {
			if claim, ok := strings.CutSuffix(before, joint); ok {
				return claim + "."
			}
		}
	}
	return text
}

// Observation is what training needs to know of a sentence.
type Observation struct {
	// Text, Heading and LeadIn are what the teacher reads.
	Text    string `json:"text"`
	Heading string `json:"heading"`
	LeadIn  string `json:"lead_in"`
	// Tokens are what the shipped model reads, and Words their spellings.
	Tokens []scorer.Token `json:"tokens"`
	Words  []string       `json:"words"`
	Ruling
}

// Observe describes a sentence for training.
func Observe(s Sentence) Observation {
	var r reading
	r.read(&s)
	r.encode()
	return Observation{
		Text: r.parsed.Text, Heading: heading(&s), LeadIn: strings.TrimSpace(introduction(&s) + " " + label(&s)),
		Tokens: slices.Clone(r.input.tokens), Words: slices.Clone(r.input.words), Ruling: r.ruling(),
	}
}
