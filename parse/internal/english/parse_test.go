package english

import (
	"strings"
	"testing"
)

var linkNames = [...]string{
	Main: "main", Coordinated: "and", Shared: "shared", Juxtaposed: "then", Announced: "colon",
	Subordinate: "sub", Restrictive: "relative", Complement: "complement", Aside: "aside",
}

func (s *Sentence) wordAt(i int) string {
	if i == None {
		return "-"
	}
	return s.Span(i, i)
}

// outline gives each clause's link, subject and verb.
func outline(text string) string {
	var s Sentence
	s.Parse(text)
	var clauses []string
	for _, c := range s.Clauses {
		clauses = append(clauses, linkNames[c.Link]+" "+s.wordAt(c.Subject)+" "+s.wordAt(c.Verb))
	}
	return strings.Join(clauses, "; ")
}

func TestClauses(t *testing.T) {
	for text, want := range map[string]string{
		"Every spawn is bounded.":                                 "main spawn bounded",
		"No module imports lodash.":                               "main module imports",
		"All API calls use TLS.":                                  "main calls use",
		"All API calls via hooks":                                 "main calls -",
		"Every query filters on it.":                              "main query filters",
		"Only the store writes.":                                  "main store writes",
		"Handlers are all authenticated.":                         "main Handlers authenticated",
		"Never log a token.":                                      "main - log",
		"The store is the only writer.":                           "main store writer",
		"Each job stays cancellable.":                             "main job cancellable",
		"The frobnicator frobs every widget.":                     "main frobnicator frobs",
		"Any value a plugin writes must be valid.":                "main value valid",
		"Every module that imports `x` must declare it.":          "main module declare; relative module imports",
		"If the probe fails, no traffic is sent.":                 "main traffic sent; sub probe fails",
		"In production, every request is signed.":                 "main request signed",
		"It validates the input and writes the result.":           "main It validates; shared It writes",
		"Every spawn is bounded, and a timeout names the culprit": "main spawn bounded; and timeout names",
		"The gate ensures every route has a test.":                "main gate ensures; complement route has",
		"Rule: the core (the parser too) never prints; it logs.":  "main Rule -; colon core prints; aside parser -; then it logs",
		"The runner sets dryRun: true on every call.":             "main runner sets",
		"Every type — errors too — is exported.":                  "main type exported; aside errors -",
		"All alerting is derived.":                                "main alerting derived",
		"":                                                        "main - -",
	} {
		if got := outline(text); got != want {
			t.Errorf("%q\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestMoodAndVoice(t *testing.T) {
	for text, want := range map[string]Clause{
		"Every spawn is bounded":      {Mood: Present, Passive: true},
		"Every spawn was bounded":     {Mood: Past, Passive: true},
		"We wrote the helper":         {Mood: Past},
		"It has been removed":         {Mood: Perfect, Passive: true},
		"All input validated at once": {Mood: Elliptical, Passive: true},
		"Don’t import it":             {Mood: Imperative, Negated: true},
		"Tests must never sleep":      {Mood: Must, Negated: true},
		"The core cannot see it":      {Mood: Can, Negated: true},
		"It might be cached":          {Mood: Would, Passive: true},
		"No globals in library code":  {Mood: Verbless},
	} {
		var s Sentence
		s.Parse(text)
		if c := s.Clauses[0]; c.Mood != want.Mood || c.Passive != want.Passive || c.Negated != want.Negated {
			t.Errorf("%q: mood %d, passive %v, negated %v", text, c.Mood, c.Passive, c.Negated)
		}
	}
}

func TestQuotationMarks(t *testing.T) {
	for text, want := range map[string]string{
		`It says "all is well" twice`:        "all is well",
		"It says “no ‘x’ here” twice":        "no x here",
		"It says 'never' twice":              "never",
		"The users' and the team's rules":    "",
		"A 5\" disk and `\"` are not quoted": "",
	} {
		var s Sentence
		s.Parse(text)
		var quoted []string
		for i := range s.Tokens {
			if s.At(i).Is(Quoted) {
				quoted = append(quoted, s.Span(i, i))
			}
		}
		if got := strings.Join(quoted, " "); got != want {
			t.Errorf("%q: %q is quoted", text, got)
		}
	}
}

func TestOnlyTheStartOfAHugeSentenceIsRead(t *testing.T) {
	var s Sentence
	if s.Parse(strings.Repeat("all (that ", MaxTokens)); len(s.Tokens) != MaxTokens {
		t.Errorf("read %d tokens", len(s.Tokens))
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{
		"Every module that imports `x`'s `y`-based API must (e.g. here) declare it; if not, CI fails.",
		") is, that: `` 'a “b \xff a: true x’",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var s Sentence
		s.Parse(text)
		end := int32(0)
		for _, token := range s.Tokens {
			if token.Start < end || token.End <= token.Start || int(token.End) > len(text) || token.Tag == Untagged || int(token.Clause) >= len(s.Clauses) {
				t.Fatalf("bad token %+v after %d", token, end)
			}
			end = token.End
		}
		for i, c := range s.Clauses {
			if c.Parent >= i || max(c.Subject, c.Object, c.Verb) >= len(s.Tokens) || c.Verb < c.Finite {
				t.Fatalf("bad clause %d: %+v", i, c)
			}
		}
	})
}
