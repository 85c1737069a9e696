package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/term"

	"adrcheck/internal/engine"
	"adrcheck/internal/pin"
	"adrcheck/internal/prompt"
	"adrcheck/internal/suggest"
)

func (w world) canAsk() bool {
	isTerminal := func(stream any) bool {
		file, ok := stream.(*os.File)
		return ok && term.IsTerminal(int(file.Fd()))
	}
	return isTerminal(w.stdin) && isTerminal(w.stdout)
}

// decision is an answer that edits a record. Drafted is set when the answer took the draft.
type decision struct {
	pin.Request
	drafted suggest.Suggestion
}

// review asks about each suggestion, and writes all the answers after the last.
func (a *app) review(ctx context.Context, project *engine.Project, found []suggest.Suggestion) error {
	if len(found) == 0 {
		return a.print(describeSuggestions(found, false)...)
	}
	questions := &prompt.Prompter{In: a.stdin, Out: a.stdout}
	var decisions []decision
	for i, s := range found {
		if err := a.print(slices.Concat([]string{"", fmt.Sprintf("[%d/%d]", i+1, len(found))}, describeSuggestion(s))...); err != nil {
			return err
		}
		d, err := a.decide(ctx, project, questions, s)
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return err
		}
		if d != nil {
			decisions = append(decisions, *d)
		}
	}
	// An edit moves what follows it, so each record is edited from its end.
	slices.SortFunc(decisions, func(x, y decision) int {
		return cmp.Or(strings.Compare(y.Path, x.Path), y.Line-x.Line, y.Column-x.Column)
	})
	plan := pin.NewPlan(project)
	var lines []string
	for _, d := range decisions {
		outcome, err := plan.Add(ctx, d.Request)
		if err != nil {
			// It worked when it was given, so it clashes with another answer or a later edit. The others are kept.
			lines = append([]string{"left out " + err.Error()}, lines...)
			continue
		}
		lines = append(describePin(outcome, d.drafted), lines...)
	}
	if len(plan.Changes()) == 0 {
		return a.print(append(lines, "nothing was changed")...)
	}
	return a.writePlan(ctx, project, plan, lines)
}

// decide asks until it has an answer that can be carried out. It returns nil for a skip, and io.EOF to quit.
func (a *app) decide(ctx context.Context, project *engine.Project, questions *prompt.Prompter, s suggest.Suggestion) (*decision, error) {
	choices := s.Choices()
	question := "[s]kip, [w]aive, [q]uit? "
	if len(choices) > 0 {
		question = "[a]ccept 1, " + question
	}
	if len(choices) > 1 {
		question = "a number, " + question
	}
	for i, choice := range choices {
		name := cmp.Or(choice.Ref, "the drafted guard")
		if err := a.print(fmt.Sprintf("  %d) pin to %s", i+1, name)); err != nil {
			return nil, err
		}
	}
	for {
		answer, err := questions.Ask(ctx, question)
		if err != nil {
			return nil, err
		}
		d := &decision{Request: pin.Request{Path: s.Path, Line: s.Line, Column: s.Column, Text: s.Text}}
		switch answer = strings.ToLower(answer); answer {
		case "", "s", "skip":
			return nil, nil
		case "q", "quit":
			return nil, io.EOF
		case "w", "waive":
			if d.Waiver, err = questions.Ask(ctx, "why does it need no check? "); err != nil {
				return nil, err
			}
		case "a", "accept":
			answer = "1"
		}
		if n, _ := strconv.Atoi(answer); 1 <= n && n <= len(choices) {
			if d.Request = s.Request(choices[n-1]); d.Ref == "" {
				d.drafted = s
			}
		} else if d.Waiver == "" {
			continue
		}
		if _, err = pin.NewPlan(project).Add(ctx, d.Request); err == nil {
			return d, nil
		}
		a.say(err.Error())
	}
}
