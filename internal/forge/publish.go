package forge

import (
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"path"
	"strings"

	"adrcheck/internal/report"
)

const (
	// maxCommentBytes stays under GitHub's 65,536 characters, whatever the text's script.
	maxCommentBytes = 60000
	// minCommentBytes is the size under which a refused comment cannot be at fault for its length.
	minCommentBytes = 8000
)

// marker opens the comment. Each root of a monorepo has its own.
func (b *bot) marker() string {
	root := path.Clean(b.report.Root)
	if root == "." {
		return "<!-- adrcheck:comment -->"
	}
	return fmt.Sprintf("<!-- adrcheck:comment root=%.8x -->", sha256.Sum256([]byte(root)))
}

func (b *bot) body() (string, error) {
	var body strings.Builder
	body.WriteString(b.marker() + "\n")
	if b.withdraws {
		body.WriteString(report.Unrun(b.report.Root, b.Event.HeadCommit))
		return body.String(), nil
	}
	err := report.Write(&body, "markdown", b.report,
		report.Options{BlobURL: b.Event.BlobURL(), MaxBytes: b.maxBytes - body.Len()})
	return body.String(), err
}

// publish brings the thread to hold one comment of ours, with today's text. A write that failed
// may still have happened, so every new attempt starts from a fresh list.
func (b *bot) publish(ctx context.Context, t *thread) error {
	if b.Author == "" {
		var err error
		if b.Author, err = t.whoAmI(ctx); err != nil {
			return err
		}
	}
	for attempt := 1; ; attempt++ {
		body, err := b.body()
		if err != nil {
			return err
		}
		ours, err := b.ours(ctx, t)
		if err != nil {
			return err
		}
		err = b.write(ctx, t, ours, body)
		switch status := statusOf(err); {
		case err == nil:
			return nil
		case attempt == maxAttempts:
			return err
		case meansTooLong(status) && len(body) > minCommentBytes:
			b.maxBytes = max(len(body)/2, minCommentBytes)
		case status == http.StatusNotFound && len(ours) > 0:
			// Someone deleted the comment after it was listed.
		default:
			if err := t.waitOut(ctx, err, attempt); err != nil {
				return err
			}
		}
	}
}

// ours lists our comments, the oldest first. Anyone can paste a marker, and the comment of another
// root can quote one, so only the author's comments that open with it count.
func (b *bot) ours(ctx context.Context, t *thread) ([]comment, error) {
	marker := b.marker()
	return t.list(ctx, func(c comment) bool {
		return !c.System && strings.EqualFold(c.login(), b.Author) && strings.HasPrefix(c.Body, marker)
	})
}

func (b *bot) write(ctx context.Context, t *thread, ours []comment, body string) error {
	if len(ours) > 0 {
		return b.keepOldest(ctx, t, ours, body)
	}
	if !report.Noteworthy(b.report) {
		b.say("no comment: there is nothing to say")
		return nil
	}
	created, err := t.create(ctx, body)
	if err != nil {
		return err
	}
	b.say("commented on %s", t.name())
	if login := created.login(); login != "" && !strings.EqualFold(login, b.Author) {
		b.say("warning: the token posts as %q, not as %q; pass --author %q so that its comment is found again",
			login, b.Author, login)
		b.Author = login
	}
	// A job that ran at the same time, or a write that landed late, may have left another.
	// The comment is up, so a failure from here on must not lead to posting it again.
	if ours, err = b.ours(ctx, t); err == nil && len(ours) > 1 {
		err = b.keepOldest(ctx, t, ours, body)
	}
	if err != nil {
		b.say("warning: could not make sure that this is the only comment: %v", err)
	}
	return nil
}

// keepOldest updates the first comment and deletes the others. Jobs that race agree on which stays.
func (b *bot) keepOldest(ctx context.Context, t *thread, ours []comment, body string) error {
	if sameText(ours[0].Body, body) {
		b.say("the comment on %s is up to date", t.name())
	} else {
		if err := t.update(ctx, ours[0].ID, body); err != nil {
			return err
		}
		b.say("updated the comment on %s", t.name())
	}
	for _, extra := range ours[1:] {
		if err := t.remove(ctx, extra.ID); err != nil {
			b.say("warning: could not delete a duplicate of the comment: %v", err)
		}
	}
	return nil
}

// sameText allows for the white space that forges trim.
func sameText(a, b string) bool { return strings.TrimSpace(a) == strings.TrimSpace(b) }

func meansTooLong(status int) bool {
	return status == http.StatusUnprocessableEntity || status == http.StatusRequestEntityTooLarge
}
