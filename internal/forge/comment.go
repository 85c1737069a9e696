// Package forge keeps one comment on a pull or merge request up to date, on GitHub and GitLab.
//
// The report is untrusted: it gives the comment its words and nothing else. The repository, the
// request and the commit under review come from the CI event.
package forge

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"time"

	"adrcheck/internal/ci"
	"adrcheck/internal/report"
	"adrcheck/model"
)

// maxSummaryBytes stays under the 1 MiB past which GitHub drops a step's summary whole.
const maxSummaryBytes = 1000 << 10

// Options holds what Comment needs of the world. Getenv, Stdout and Stderr are required.
type Options struct {
	Event  ci.Event
	Getenv func(string) string
	// DryRun prints the comment to Stdout and uses no network.
	DryRun bool
	// Author is the login under which the token posts. When empty, the forge is asked.
	Author string
	// Stderr is told what was done, and of anything that went wrong but is not an error.
	Stdout, Stderr io.Writer
	// Client makes the requests. Its redirect policy is replaced, and it is given a timeout if it has none.
	Client *http.Client
	// Now and Sleep default to the real clock.
	Now   func() time.Time
	Sleep func(context.Context, time.Duration) error
}

// Comment posts or updates the comment for r, in which it first masks any token. A token that may
// not write, a report for an older commit and an event without a request are not errors.
func Comment(ctx context.Context, r *model.Report, o Options) error {
	secrets := ci.Secrets(o.Getenv)
	report.Redact(r, secrets)
	return (&bot{Options: o, report: r, secrets: secrets, maxBytes: maxCommentBytes}).run(ctx)
}

// Withdraw replaces the comment of a root, if it has one, with word that the gate could not run.
func Withdraw(ctx context.Context, root string, o Options) error {
	return (&bot{Options: o, report: &model.Report{Root: root}, secrets: ci.Secrets(o.Getenv), withdraws: true}).run(ctx)
}

func (b *bot) run(ctx context.Context) error {
	if b.DryRun {
		return b.print()
	}
	err := b.post(ctx)
	switch {
	case err == nil:
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case isRefusal(err):
		return b.fallBack(err)
	default:
		// A server may echo the token, so the chain that holds its words is not passed on.
		return errors.New(b.safe("cannot comment: " + err.Error()))
	}
}

// bot is one run of the comment command.
type bot struct {
	Options
	report  *model.Report
	secrets []string
	// withdraws says that there is no result, and that report holds only the root.
	withdraws bool
	// maxBytes shrinks when the forge finds the comment too long.
	maxBytes int
}

func (b *bot) safe(text string) string { return report.Plain(report.RedactText(text, b.secrets)) }

func (b *bot) say(format string, args ...any) {
	fmt.Fprintln(b.Stderr, b.safe("adrcheck: "+fmt.Sprintf(format, args...)))
}

func (b *bot) print() error {
	body, err := b.body()
	if err != nil {
		return err
	}
	if !report.Noteworthy(b.report) {
		b.say("there is nothing to say, so this text would only replace an earlier comment")
	}
	_, err = io.WriteString(b.Stdout, body)
	return err
}

func (b *bot) post(ctx context.Context) error {
	e := b.Event
	switch {
	case e.Forge == "":
		return errors.New("this is neither GitHub Actions nor GitLab CI; --dry-run prints the comment anywhere")
	case e.Number == 0 && strings.HasPrefix(e.Name, "pull_request"):
		return errors.New("the event that GITHUB_EVENT_PATH names holds no pull request")
	case e.Number == 0 && (e.Name != "workflow_run" || e.HeadCommit == ""):
		b.say("no comment: this %q event belongs to no pull or merge request", e.Name)
		return nil
	case b.report.Base != nil && !sameCommit(b.report.Base.Head, e.HeadCommit):
		b.say("skipped: the report is for commit %.12q, and the head under review is %.12q",
			b.report.Base.Head, e.HeadCommit)
		return nil
	}
	api, err := newClient(b.Options)
	if err != nil {
		return err
	}
	t := &thread{client: api, event: e}
	if t.event.Number == 0 {
		if t.event.Number, err = t.findRequest(ctx); err != nil {
			return err
		}
		if t.event.Number == 0 {
			b.say("skipped: no open pull request has %.12q as its head", e.HeadCommit)
			return nil
		}
	}
	// A slow job for an earlier push must not overwrite the comment of a later one.
	head, err := t.currentHead(ctx)
	if err != nil {
		return err
	}
	if !sameCommit(head, e.HeadCommit) {
		b.say("skipped: this run is for commit %.12q, and the request has moved on to %.12q", e.HeadCommit, head)
		return nil
	}
	return b.publish(ctx, t)
}

// sameCommit gives the benefit of the doubt when either is unknown.
func sameCommit(a, b string) bool { return a == "" || b == "" || strings.EqualFold(a, b) }

// fallBack puts the report where a token that may not comment can still show it.
func (b *bot) fallBack(cause error) error {
	b.say("warning: the token may not comment, as is usual for a fork or Dependabot: %v", cause)
	path := b.Getenv("GITHUB_STEP_SUMMARY")
	if path == "" || b.withdraws {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o644)
	if err == nil {
		options := report.Options{BlobURL: b.Event.BlobURL(), MaxBytes: maxSummaryBytes}
		err = errors.Join(report.Write(file, "markdown", b.report, options), file.Close())
	}
	if err != nil {
		return fmt.Errorf("writing the step summary that GITHUB_STEP_SUMMARY names: %w", err)
	}
	b.say("the report is in the step summary instead")
	return nil
}
