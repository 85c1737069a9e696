package forge

import (
	"context"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"adrcheck/internal/ci"
	"adrcheck/model"
)

const epoch = 1_800_000_000

// job is a CI job whose only API is a loopback server, and whose waits take no time.
type job struct {
	Options
	*server
	t              *testing.T
	env            map[string]string
	stdout, stderr strings.Builder
	slept          []time.Duration
}

func newJob(t *testing.T, forge ci.Forge) *job { return jobOn(t, newServer(t, forge)) }

func jobOn(t *testing.T, s *server) *job {
	j := &job{server: s, t: t, env: map[string]string{"GITHUB_TOKEN": token}}
	event := ci.Event{Forge: s.forge, Name: "pull_request", Repository: "acme/shop", Number: 7, HeadCommit: head, APIURL: s.URL + "/api/v3", WebURL: s.URL + "/acme/shop"}
	if s.forge == ci.GitLab {
		j.env = map[string]string{"GITLAB_TOKEN": token}
		event.Name, event.Repository, event.APIURL = "merge_request_event", "42", s.URL+"/api/v4"
	}
	j.Options = Options{
		Event: event, Stdout: &j.stdout, Stderr: &j.stderr, Client: &http.Client{Transport: s.Client().Transport},
		Getenv: func(name string) string { return j.env[name] },
		Now:    func() time.Time { return time.Unix(epoch, 0) },
		Sleep: func(_ context.Context, d time.Duration) error {
			j.slept = append(j.slept, d)
			return nil
		},
	}
	return j
}

func onBothForges(t *testing.T, test func(*testing.T, *job)) {
	for _, forge := range []ci.Forge{ci.GitHub, ci.GitLab} {
		t.Run(string(forge), func(t *testing.T) { test(t, newJob(t, forge)) })
	}
}

func reportWith(errors int) *model.Report {
	r := &model.Report{Version: 1, Root: ".", Base: &model.Base{Commit: strings.Repeat("1", 40), Head: head}}
	for i := range errors {
		r.Findings = append(r.Findings, model.Finding{Rule: "unpinned-claim", Severity: model.Error, Path: "docs/adr/1.md", Line: i + 1, Message: fmt.Sprint("claim ", i, " names no check")})
	}
	return r
}

func (j *job) run(r *model.Report) {
	j.t.Helper()
	if err := Comment(j.t.Context(), r, j.Options); err != nil {
		j.t.Fatal(err)
	}
}

func (j *job) wantError(r *model.Report, want string) {
	j.t.Helper()
	err := Comment(j.t.Context(), r, j.Options)
	if err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), token[:8]) {
		j.t.Fatalf("got %v, want an error with %q and no token", err, want)
	}
}

// wantComments asserts that the bot has one comment for each text, which it holds.
func (j *job) wantComments(texts ...string) {
	j.t.Helper()
	comments := j.by(j.login)
	if len(comments) != len(texts) {
		j.t.Fatalf("the bot has %d comments, want %d; it said:\n%s", len(comments), len(texts), &j.stderr)
	}
	for i, text := range texts {
		if !strings.Contains(comments[i].body, text) {
			j.t.Errorf("%q is missing from:\n%.2000s", text, comments[i].body)
		}
	}
}

func (j *job) wantSaid(text string) {
	j.t.Helper()
	if !strings.Contains(j.stderr.String(), text) {
		j.t.Errorf("%q is missing from:\n%s", text, &j.stderr)
	}
}

func (j *job) wantCalls(operation string, want int) {
	j.t.Helper()
	if got := j.count(operation); got != want {
		j.t.Errorf("%d calls of %s, want %d", got, operation, want)
	}
}
