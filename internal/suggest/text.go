package suggest

import (
	"fmt"
	"strings"

	"adrcheck/internal/pin"
)

// maxCounterexamples are listed for one sentence. The check lists the rest once it is pinned.
const maxCounterexamples = 5

// Choice is one way to pin a sentence.
type Choice struct {
	// Ref is an existing check, or "" for the draft.
	Ref string
	// Label says what it is, on one line.
	Label string
}

// Choices lists the ways to pin the sentence, best first. A guard leads, since it is sure to see a new
// counterexample, unless the repository has a check that reads the tree and the guard finds nothing.
func (s Suggestion) Choices() []Choice {
	var choices []Choice
	for _, check := range s.Existing {
		choices = append(choices, Choice{Ref: check.Ref, Label: check.Ref + " (" + check.Why + ")"})
	}
	switch {
	case s.Draft == nil:
		return choices
	case s.Refuted():
		first := s.Draft.Violations[0]
		label := fmt.Sprintf("it is false at %s:%d, as the drafted guard %s shows", first.Path, first.Line, s.Draft.ID)
		return append([]Choice{{Label: label}}, choices...)
	}
	guard := Choice{Label: "the drafted guard " + s.Draft.ID + " (it passes on " + s.Draft.Scope + ")"}
	if len(s.Existing) > 0 && s.Existing[0].ReadsTree && !s.Existing[0].Weak() {
		return append(choices, guard)
	}
	return append([]Choice{guard}, choices...)
}

// Command returns the shell command that makes a choice.
func (s Suggestion) Command(choice Choice) string {
	argument := "--draft"
	if choice.Ref != "" {
		argument = shellWord(choice.Ref)
	}
	return "adrcheck pin " + shellWord(s.Place()) + " " + argument
}

// shellWord quotes text that a POSIX shell would read as more than one plain word.
func shellWord(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:@+,"
	if strings.Trim(text, plain) == "" {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// Field is a named part of a suggestion's description, with a value for each line.
type Field struct {
	Name   string
	Values []string
}

// Fields describes what is offered for the sentence.
func (s Suggestion) Fields() []Field {
	var fields []Field
	add := func(name string, values ...string) {
		if len(values) > 0 {
			fields = append(fields, Field{name, values})
		}
	}
	if d := s.Draft; d != nil {
		add("false at", s.Counterexamples()...)
		if s.Refuted() && len(s.PinnedBy) > 0 {
			add("though", "it names "+strings.Join(s.PinnedBy, ", ")+" as its check")
		}
		add("guard", d.ID+": "+d.Check.String())
		if whole := strings.TrimRight(s.Text, ".:;!"); d.Covers != whole {
			add("covers", "only this: "+d.Covers)
		}
		if s.Refuted() {
			add("looked at", d.Scope)
		} else {
			add("passes on", d.Scope)
		}
	}
	var existing []string
	for _, check := range s.Existing {
		existing = append(existing, check.Ref, "  "+check.Why)
	}
	add("existing", existing...)
	return fields
}

// Counterexamples lists the first few places that break the sentence.
func (s Suggestion) Counterexamples() []string {
	var lines []string
	for i, v := range s.Draft.Violations {
		if i == maxCounterexamples {
			return append(lines, fmt.Sprintf("and %d more", len(s.Draft.Violations)-i))
		}
		lines = append(lines, fmt.Sprintf("%s:%d: %s", v.Path, v.Line, v.Message))
	}
	return lines
}

// Request returns the edit that makes a choice. A guard with counterexamples is a ratchet, so that they can be
// recorded as debt; until they are, it fails.
func (s Suggestion) Request(choice Choice) pin.Request {
	req := pin.Request{Path: s.Path, Line: s.Line, Column: s.Column, Text: s.Text, Ref: choice.Ref}
	if choice.Ref == "" {
		check := s.Draft.Check
		check.Ratchet = s.Refuted()
		req.ID, req.Check = s.Draft.ID, check.JSON()
	}
	return req
}
