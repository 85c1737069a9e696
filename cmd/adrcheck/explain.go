package main

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"adrcheck/internal/engine"
	"adrcheck/internal/suggest"
	"adrcheck/internal/typo"
	"adrcheck/model"
)

func (a *app) explainCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "explain [RULE | FILE:LINE]",
		Short: "Describe a rule, or say how a line of a record was judged",
		Long:  "Describe a rule, or say how the sentences on a line were judged, with the checks that might pin them.\nWith no argument, list the rules.",
		Args:  cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				subject := strings.Join(args, "")
				if place, ok := suggest.ParsePlace(subject); ok {
					return a.explainLine(cmd.Context(), project, place)
				}
				return a.explainRule(project, subject)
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

func (a *app) explainLine(ctx context.Context, project *engine.Project, place suggest.Place) error {
	explanation, err := project.ExplainLine(ctx, place.Path, place.Line)
	if err != nil {
		return err
	}
	var unpinned []string
	for _, s := range explanation.Sentences {
		if s.Claim != nil && s.Claim.Verdict == model.Unpinned {
			unpinned = append(unpinned, fmt.Sprintf("%s:%d:%d", place.Path, s.Line, s.Column))
		}
	}
	var found []suggest.Suggestion
	if len(unpinned) > 0 {
		if found, err = a.suggest(ctx, project, unpinned); err != nil {
			return err
		}
	}
	return a.print(describeLine(explanation, place.Line, found)...)
}

func describeLine(e *engine.LineExplanation, line int, found []suggest.Suggestion) []string {
	if len(e.Sentences) == 0 {
		return []string{fmt.Sprintf("%s:%d: no sentence is here; blank lines, code, comments and front matter make no claim", e.Document.Path, line)}
	}
	var lines []string
	add := func(name string, values ...string) { lines = append(lines, field(name, values...)...) }
	for i, s := range e.Sentences {
		if i > 0 {
			lines = append(lines, "")
		}
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", e.Document.Path, s.Line, s.Column, s.Text))
		add("is", describeKind(s))
		if len(s.Words) > 0 {
			add("words", `"`+strings.Join(s.Words, `", "`)+`"`)
		}
		add("because", s.Reasons...)
		if s.Claim == nil {
			continue
		}
		add("verdict", fmt.Sprintf("%s (the record's status is %s)", s.Claim.Verdict, e.Document.Status))
		add("pins", describePins(s.Claim.Pins)...)
		if i := slices.IndexFunc(found, func(f suggest.Suggestion) bool { return f.Claim == s.Claim.ID }); i >= 0 {
			lines = append(lines, describeOffer(found[i])...)
			add("to pin it", pinAdvice(found[i]))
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
