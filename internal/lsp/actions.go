package lsp

import (
	"bytes"
	"context"
	"slices"
	"strings"
	"sync"

	"go.lsp.dev/protocol"

	"adrcheck/internal/live"
	"adrcheck/internal/pin"
	"adrcheck/internal/repo"
	"adrcheck/internal/suggest"
	"adrcheck/model"
	"adrcheck/parse"
)

// reviewWaiver is the one reason that is offered ready-made. The protocol has no way to ask for another.
const reviewWaiver = "checked in code review"

// action is a change to the project that the user may choose.
type action struct {
	title   string
	changes []repo.Change
}

// actionCache holds the actions for one sentence, since some editors ask at every move of the cursor.
type actionCache struct {
	sync.Mutex
	view    *live.View
	path    string
	offset  int
	actions []action
}

// CodeAction offers to mend the dead citations in the range, and to pin or waive the sentence at its start.
func (s *server) CodeAction(
	ctx context.Context, params *protocol.CodeActionParams,
) ([]protocol.CommandOrCodeAction, error) {
	offered := []protocol.CommandOrCodeAction{}
	if only := params.Context.Only; len(only) > 0 && !slices.Contains(only, protocol.CodeActionKindQuickFix) {
		return offered, nil
	}
	r := s.recordAt(ctx, params.TextDocument.URI)
	if r == nil {
		return offered, nil
	}
	actions := s.mendActions(ctx, r, params.Range)
	// A sentence that is no claim can be pinned too, but is not worth a search that nobody asked for.
	asked := params.Context.TriggerKind != protocol.CodeActionTriggerKindAutomatic
	if sentence := r.sentenceIn(params.Range); sentence != nil && (asked || sentence.Claim != "") {
		more, err := s.actions.forSentence(ctx, r, *sentence)
		if err != nil {
			return nil, err
		}
		actions = append(actions, more...)
	}
	for _, a := range actions {
		if edit := s.workspaceEdit(r.view, a.changes); edit != nil {
			kind := protocol.CodeActionKindQuickFix
			offered = append(offered, &protocol.CodeAction{Title: s.safe(a.title), Kind: &kind, Edit: edit})
		}
	}
	return offered, nil
}

func onLines(span model.Span, lines protocol.Range) bool {
	return span.Line <= int(lines.End.Line)+1 && span.EndLine >= int(lines.Start.Line)+1
}

// sentenceIn returns the claim at the start of a range, or else the first on its lines, or else any sentence there.
func (r *record) sentenceIn(selected protocol.Range) *parse.Sentence {
	sentences := r.facts.Parsed[0].Sentences()
	for _, fits := range []func(parse.Sentence) bool{
		func(s parse.Sentence) bool { return s.Claim != "" && r.text.holds(s.Span, selected.Start) },
		func(s parse.Sentence) bool { return s.Claim != "" && onLines(s.Span, selected) },
		func(s parse.Sentence) bool { return r.text.holds(s.Span, selected.Start) },
	} {
		// Where one sentence ends and the next starts, the next is meant.
		last := -1
		for i, s := range sentences {
			if fits(s) && (last < 0 || r.text.holds(s.Span, selected.Start)) {
				last = i
			}
		}
		if last >= 0 {
			return &sentences[last]
		}
	}
	return nil
}

func (c *actionCache) forSentence(ctx context.Context, r *record, sentence parse.Sentence) ([]action, error) {
	c.Lock()
	defer c.Unlock()
	if c.view == r.view && c.path == r.path && c.offset == sentence.Offset {
		return c.actions, nil
	}
	actions, err := r.sentenceActions(ctx, sentence)
	if err == nil {
		c.view, c.path, c.offset, c.actions = r.view, r.path, sentence.Offset, actions
	}
	return actions, err
}

func (r *record) sentenceActions(ctx context.Context, sentence parse.Sentence) (actions []action, err error) {
	at := slices.IndexFunc(r.facts.Claims, func(c model.Claim) bool { return c.Offset == sentence.Offset })
	if r.facts.Records[0].Retired() || at >= 0 && settled(r.facts.Claims[at]) {
		return nil, nil
	}
	// What cannot be written so that it reads back as meant is not offered.
	offer := func(title string, req pin.Request) bool {
		plan := pin.NewPlan(r.project)
		_, err := plan.Add(ctx, req)
		if err == nil {
			actions = append(actions, action{title, plan.Changes()})
		}
		return err == nil
	}
	place := suggest.Place{Path: r.path, Line: sentence.Line, Column: sentence.Column}
	found, err := suggest.Find(ctx, r.project, r.facts, suggest.Request{Places: []suggest.Place{place}})
	if err != nil {
		return nil, err
	}
	for _, s := range found {
		for _, choice := range s.Choices() {
			offer(titleOf(s, choice), s.Request(choice))
		}
	}
	waiver := pin.Request{Path: r.path, Line: sentence.Line, Column: sentence.Column, Waiver: reviewWaiver}
	if at >= 0 && offer("Waive: "+reviewWaiver, waiver) {
		blank := withoutReason(actions[len(actions)-1].changes[0])
		actions = append(actions, action{"Waive for a reason that you type", blank})
	}
	return actions, ctx.Err()
}

func settled(claim model.Claim) bool {
	holds := func(p model.Pin) bool { return p.Exists && p.Strength == model.ExplicitPin }
	return claim.Waiver != "" || slices.ContainsFunc(claim.Pins, holds)
}

func titleOf(s suggest.Suggestion, choice suggest.Choice) string {
	switch {
	case choice.Ref != "":
		return "Pin to " + choice.Ref
	case s.Refuted():
		first, _, _ := strings.Cut(s.Counterexamples()[0], ": ")
		return "Add the guard " + s.Draft.ID + " and pin to it (it fails at " + first + ")"
	default:
		return "Add the guard " + s.Draft.ID + " and pin to it"
	}
}

// withoutReason leaves the new waiver's reason blank. Until one is typed, it is a bad-directive.
func withoutReason(change repo.Change) []repo.Change {
	same := 0
	for same < len(change.Before) && change.Before[same] == change.After[same] {
		same++
	}
	change.After = slices.Concat(change.After[:same], bytes.Replace(change.After[same:], []byte(reviewWaiver), nil, 1))
	return []repo.Change{change}
}
