package engine

import (
	"bytes"
	"context"
	"fmt"

	"adrcheck/internal/baseline"
	"adrcheck/model"
)

// BaselineUpdate is a new baseline, and how it differs from the stored one.
type BaselineUpdate struct {
	Content []byte
	// Created is true when there was no baseline, and Changed when Content has to be written.
	Created, Changed bool
	// Refused counts what the baseline could hold, and was not admitted.
	Entries, Added, Pruned, Refused int
	// Unanswered says which ratchet checks gave no list of violations. Their entries are kept.
	Unanswered []string
	// Faults lists the unreadable records and bad directives, which no baseline excuses.
	Faults []model.Problem
}

// UpdateBaseline prunes the baseline. It admits new entries with add, or when there is no baseline yet.
func (p *Project) UpdateBaseline(ctx context.Context, noExec, add bool) (*BaselineUpdate, error) {
	req := Request{NoExec: noExec}
	a, err := p.assess(ctx, req, (*checkRun).ratchets)
	if err != nil {
		return nil, err
	}
	l := a.ledger
	update := &BaselineUpdate{Created: l.stored == nil, Faults: a.input.Unreadable}
	for _, problem := range a.input.BadDirectives {
		if document, inRecord := a.judge.documents[problem.Path]; !inRecord || document.InForce() {
			update.Faults = append(update.Faults, problem)
		}
	}
	var entries []baseline.Entry
	for i, entry := range l.entries {
		if l.isStale(i, a, req) {
			update.Pruned++
			continue
		}
		if l.matched[i] != nil {
			entry.Path = l.matched[i].Path
		}
		entries = append(entries, entry)
	}
	if add || update.Created {
		entries, update.Added = append(entries, l.unrecorded...), len(l.unrecorded)
	} else {
		update.Refused = len(l.unrecorded)
	}
	for _, run := range a.runs {
		if run.ratchets() && !run.listedViolations() {
			update.Unanswered = append(update.Unanswered, fmt.Sprintf("%s: %s", run.spec.ID, run.result.Reason))
		}
	}
	update.Entries, update.Content = len(entries), baseline.Format(entries)
	update.Changed = update.Created || !bytes.Equal(update.Content, baseline.Format(l.entries))
	return update, nil
}
