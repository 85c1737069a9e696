package checks

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"adrcheck/internal/lang/scan"
)

const (
	// wholeFileContent is the Content of a sure violation by a whole file. It is constant, so that
	// the file can be edited without disturbing its entry in the baseline.
	wholeFileContent = "whole file"
	// unreadFileContent opens the Content of a file that could not be judged. A digest of the text
	// follows, since any edit may hide a new violation.
	unreadFileContent = "unread file "
)

// offence is a violation before it has a line and before allowances are applied.
type offence struct {
	scan.Span
	content, message string
	undecided        bool
	// anywhere lets an allowance on any line of the file overrule it.
	anywhere bool
}

// inspection is what a check saw in one file.
type inspection struct {
	text     []byte
	offences []offence
	calls    int
	// goodKeys are the option's names at the calls that pass, for a proof to spoil.
	goodKeys []scan.Span
	// scanned is true when a scanner followed the file, and so knows its comments.
	scanned  bool
	comments []scan.Span
	// unread is true when the file could not be judged, and err says why it could not even be read.
	unread bool
	err    error
}

// inspector looks at one file.
type inspector func(file string) inspection

// fileOutcome is one file's share of a Result.
type fileOutcome struct {
	calls      int
	violations []Violation
	allowances []Allowance
	idle       []Site
	err        error
}

// RunStatic runs a call, forbid or each check, reading up to jobs files at a time.
// A spec that is not valid, and a cancelled context, give NoAnswer.
func RunStatic(ctx context.Context, tree Tree, spec Spec, jobs int) Result {
	if !spec.Kind.Static() {
		return Result{Outcome: NoAnswer, Reason: fmt.Sprintf("kind %q is not static", spec.Kind)}
	}
	if err := spec.Validate(); err != nil {
		return Result{Outcome: NoAnswer, Reason: err.Error()}
	}
	files, reason := chooseFiles(tree.Files(), spec)
	if reason != "" {
		return Result{Outcome: NoAnswer, Reason: reason, Scope: staticScope(spec, Result{}, 0)}
	}
	outcomes := make([]fileOutcome, len(files))
	inParallel(ctx, len(files), jobs, func() func(int) {
		inspect := newInspector(withOneBuffer(tree), spec)
		return func(i int) { outcomes[i] = settleOffences(spec.ID, files[i], inspect(files[i])) }
	})
	if ctx.Err() != nil {
		return Result{Outcome: NoAnswer, Reason: "interrupted"}
	}
	// With no text there is nothing for a baseline to know the file by, so it is no violation.
	for i, outcome := range outcomes {
		if outcome.err != nil {
			reason := fmt.Sprintf("cannot read %s: %v; mend it, or list it under except", files[i], outcome.err)
			return Result{Outcome: NoAnswer, Reason: reason, Scope: staticScope(spec, Result{}, 0)}
		}
	}
	return sumOutcomes(spec, outcomes)
}

func newInspector(tree Tree, spec Spec) inspector {
	switch {
	case spec.Sibling != "":
		return siblingInspector(tree, spec)
	case spec.Contains != "":
		return readingInspector(tree, containsInspector(spec))
	case spec.Key != "":
		return readingInspector(tree, keyInspector(spec))
	case spec.Pattern != "":
		return readingInspector(tree, patternInspector(spec))
	}
	return readingInspector(tree, codeInspector(spec.withPreset()))
}

// textInspector looks at one file that has been read.
type textInspector func(file string, text []byte) inspection

func readingInspector(tree Tree, inspect textInspector) inspector {
	return func(file string) inspection {
		text, err := readSource(tree, file)
		if err != nil {
			return inspection{unread: true, err: err}
		}
		seen := inspect(file, text)
		if seen.text = text; seen.unread {
			seen.offences[0].content = fmt.Sprintf("%s%x", unreadFileContent, digestWithoutSpace(text))
		}
		return seen
	}
}

// unreadFile reports a file that could not be judged, at the offset of the cause.
func unreadFile(offset int, format string, args ...any) inspection {
	return inspection{unread: true, offences: []offence{{
		Span:    scan.Span{Start: offset, End: offset},
		message: fmt.Sprintf(format, args...), undecided: true,
	}}}
}

func digestWithoutSpace(text []byte) []byte {
	digest := sha256.New()
	for word := range bytes.FieldsSeq(text) {
		digest.Write(word)
	}
	return digest.Sum(nil)
}

// inParallel shares the indexes below count among workers, of which each has work of its own.
func inParallel(ctx context.Context, count, jobs int, newWork func() func(i int)) {
	if jobs < 1 {
		jobs = runtime.GOMAXPROCS(0)
	}
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(jobs, count) {
		workers.Go(func() {
			work := newWork()
			for i := int(next.Add(1)) - 1; i < count && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

func sortOffences(offences []offence) {
	slices.SortStableFunc(offences, func(a, b offence) int { return cmp.Compare(a.Start, b.Start) })
}
