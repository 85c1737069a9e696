package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"adrcheck/checks"
	"adrcheck/internal/ci"
	"adrcheck/internal/engine"
	"adrcheck/internal/report"
	"adrcheck/internal/suggest"
	"adrcheck/model"
)

// shownSuggestions is about two screens.
const shownSuggestions = 10

func (a *app) suggestCommand() *cobra.Command {
	var format string
	var all, interactive bool
	formats := []string{"text", "json"}
	cmd := &cobra.Command{
		Use:   "suggest [PATH | FILE:LINE]...",
		Short: "Propose a check for each claim, and show the counterexamples",
		Long: `Propose a check for each claim: one that the repository has, or a guard drafted from the sentence.
A drafted guard is run at once, and its counterexamples come first.

With FILE:LINE, every sentence that starts on that line is answered, claim or not.
It starts no program, writes nothing unless --interactive, and exits 0 whatever it finds.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := oneOf("--format", format, formats); err != nil {
				return err
			}
			if interactive && !a.canAsk() {
				return errors.New("--interactive needs a terminal on standard input and output; " +
					"in a script, use `adrcheck suggest --format json` and `adrcheck pin`")
			}
			return a.withProject(cmd.Context(), func(project *engine.Project) error {
				found, err := a.suggest(cmd.Context(), project, args)
				switch {
				case err != nil:
					return err
				case interactive:
					return a.review(cmd.Context(), project, found)
				case format == "json":
					return a.printSuggestionsJSON(found)
				}
				return a.print(describeSuggestions(found, all)...)
			})
		},
	}
	cmd.Flags().StringVar(&format, "format", "text", "print the suggestions as `FORMAT`: "+strings.Join(formats, ", "))
	cmd.Flags().BoolVar(&all, "all", false, "in text, list every suggestion")
	cmd.Flags().BoolVar(&interactive, "interactive", false, "go through them on a terminal: accept, skip, waive or quit")
	cmd.MarkFlagsMutuallyExclusive("interactive", "format")
	complete(cmd, "format", formats)
	return cmd
}

func (a *app) suggest(ctx context.Context, project *engine.Project, args []string) ([]suggest.Suggestion, error) {
	progress := func(done, total int, stage string) {
		a.progress.show(checks.Progress{Done: done, Total: total, Running: []string{stage}})
	}
	found, unreadable, err := suggest.For(ctx, project, args, suggest.Request{Jobs: a.jobs, Progress: progress})
	for _, fault := range unreadable {
		a.say(fmt.Sprintf("%s:%d:%d: %s", fault.Path, fault.Line, fault.Column, fault.Message))
	}
	return found, err
}

func (a *app) printSuggestionsJSON(found []suggest.Suggestion) error {
	data, err := json.MarshalIndent(struct {
		Version     int                  `json:"version"`
		Suggestions []suggest.Suggestion `json:"suggestions"`
	}{model.Version, found}, "", "  ")
	if err != nil {
		return err
	}
	a.progress.clear()
	_, err = fmt.Fprintln(a.stdout, report.RedactText(string(data), ci.Secrets(a.getenv)))
	return stdoutError(err)
}

func describeSuggestions(found []suggest.Suggestion, all bool) []string {
	if len(found) == 0 {
		return []string{"nothing to suggest: no existing check fits an unpinned claim, and no guard could be drafted",
			"`adrcheck claims` lists the claims, and `adrcheck pin FILE:LINE REF` pins one to a check of your own"}
	}
	var lines []string
	refuted, drafted, existing := 0, 0, 0
	for i, s := range found {
		switch {
		case s.Refuted():
			refuted++
		case s.Draft != nil:
			drafted++
		case len(s.Existing) > 0:
			existing++
		}
		if all || i < shownSuggestions {
			lines = slices.Concat(lines, describeSuggestion(s), field("to pin it", pinAdvice(s)), []string{""})
		}
	}
	lines = append(lines, fmt.Sprintf("%s with a counterexample, %d with a guard that passes, %d with an existing check",
		count(refuted, "sentence", "sentences"), drafted, existing))
	if hidden := len(found) - shownSuggestions; !all && hidden > 0 {
		lines = append(lines, fmt.Sprintf("%d more are not shown: --all lists them, and --interactive goes through them", hidden))
	}
	return lines
}

func describeSuggestion(s suggest.Suggestion) []string {
	return append([]string{s.Place() + ": " + s.Text}, describeOffer(s)...)
}

func describeOffer(s suggest.Suggestion) (lines []string) {
	for _, f := range s.Fields() {
		lines = append(lines, field(f.Name, f.Values...)...)
	}
	return lines
}

func pinAdvice(s suggest.Suggestion) string {
	switch choices := s.Choices(); {
	case s.Draft == nil && len(choices) > 0 && s.Existing[0].Weak():
		return "only if it really checks this: " + s.Command(choices[0])
	case len(choices) > 0:
		return s.Command(choices[0])
	}
	return "no existing check fits, and no guard could be drafted; write a test or declare a check, " +
		"and run: adrcheck pin " + s.Place() + " REF"
}

// field sets values under each other, after a name.
func field(name string, values ...string) (lines []string) {
	for _, value := range values {
		lines, name = append(lines, fmt.Sprintf("  %-9s %s", name, value)), ""
	}
	return lines
}
