package main

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"adrcheck/internal/engine"
	"adrcheck/internal/typo"
	"adrcheck/model"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE | FILE:LINE]",
		Short: "Describe a rule, or say how a line of a record was judged",
		Long:  "Describe a rule, or say how the sentences on a line were judged, with tests that might pin them.\nWith no argument, list the rules.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				subject := strings.Join(args, "")
				// A place pasted from a report has a column too.
				place := regexp.MustCompile(`^(.+?):(\d+)(:\d+)?:?$`).FindStringSubmatch(subject)
				if place == nil {
					return a.explainRule(project, subject)
				}
				line, err := strconv.Atoi(place[2])
				if err != nil {
					return fmt.Errorf("%s: the line number is too large", subject)
				}
				explanation, err := project.ExplainLine(cmd.Context(), place[1], line)
				if err != nil {
					return err
				}
				return a.print(describeLine(explanation, line)...)
			})
		},
	}
}

func (a *app) explainRule(project *engine.Project, id string) error {
	set, err := project.Policies()
	if err != nil {
		return err
	}
	var ids, list []string
	for _, rule := range set.Rules() {
		severity := project.Config.Severity(rule.ID, rule.Severity)
		if rule.ID == id {
			level := "severity: " + string(severity)
			if severity != rule.Severity {
				level += fmt.Sprintf(" (set in %s; the default is %s)", project.Config.Path, rule.Severity)
			}
			return a.print(rule.ID+": "+rule.Title, level, "", rule.Description)
		}
		ids, list = append(ids, rule.ID), append(list, fmt.Sprintf("%-18s %-8s %s", rule.ID, severity, rule.Title))
	}
	switch {
	case id == "":
		return a.print(list...)
	case strings.ContainsAny(id, "./"):
		return fmt.Errorf("%s needs a line: adrcheck explain %[1]s:LINE", id)
	default:
		return fmt.Errorf("unknown rule %q; %s", id, typo.Advice(id, ids))
	}
}

func describeLine(e *engine.LineExplanation, line int) []string {
	if len(e.Sentences) == 0 {
		return []string{fmt.Sprintf("%s:%d: no sentence is here; blank lines, code, comments and front matter make no claim", e.Document.Path, line)}
	}
	var lines []string
	field := func(name string, values ...string) {
		for _, value := range values {
			lines, name = append(lines, fmt.Sprintf("  %-9s %s", name, value)), ""
		}
	}
	for i, s := range e.Sentences {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", e.Document.Path, s.Line, s.Column, s.Text))
		field("is", describeKind(s))
		if len(s.Words) > 0 {
			field("words", `"`+strings.Join(s.Words, `", "`)+`"`)
		}
		field("because", s.Reasons...)
		if s.Claim == nil {
			continue
		}
		field("verdict", fmt.Sprintf("%s (the record's status is %s)", s.Claim.Verdict, e.Document.Status))
		field("pins", describePins(s.Claim.Pins)...)
		if s.Claim.Verdict == model.Unpinned {
			field("to pin it", describeSuggestions(s.Suggestions)...)
		}
	}
	return lines
}

func describeKind(s engine.SentenceExplanation) string {
	if s.Kind == "" {
		return "not a claim"
	}
	kind := fmt.Sprintf("a %s claim, confidence %s", s.Kind, s.Confidence)
	if s.Scoped {
		kind += ", scoped to what is new"
	}
	return kind
}

func describePins(pins []model.Pin) []string {
	lines := make([]string, len(pins))
	for i, pin := range pins {
		lines[i] = fmt.Sprintf("%s (%s)", pin.Ref, pin.Strength)
		if !pin.Exists {
			lines[i] += ", which does not exist"
		}
	}
	return lines
}

func describeSuggestions(tests []string) []string {
	if len(tests) == 0 {
		return []string{"no test mentions its identifiers; write one or declare a check, and add \"Pinned by `NAME`.\""}
	}
	lines := []string{"these tests mention what it does; if one covers all of it, add:"}
	for _, test := range tests {
		lines = append(lines, "Pinned by `"+test+"`.")
	}
	return lines
}
