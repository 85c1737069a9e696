package forge

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"adrcheck/internal/ci"
)

// actionsBot is the login under which a workflow's own token posts.
const actionsBot = "github-actions[bot]"

// thread is the comments of one pull or merge request. It holds all that differs between the
// forges' endpoints.
type thread struct {
	*client
	event ci.Event
}

// account, comment and request each decode both forges' objects.
type account struct {
	Login    string `json:"login"`
	Username string `json:"username"`
}

func (a account) login() string { return cmp.Or(a.Login, a.Username) }

type comment struct {
	ID     int64   `json:"id"`
	Body   string  `json:"body"`
	User   account `json:"user"`
	Author account `json:"author"`
	System bool    `json:"system"`
}

func (c comment) login() string { return cmp.Or(c.User.login(), c.Author.login()) }

type request struct {
	Number int    `json:"number"`
	SHA    string `json:"sha"`
	Head   struct {
		SHA  string `json:"sha"`
		Repo struct {
			FullName string `json:"full_name"`
		} `json:"repo"`
	} `json:"head"`
}

type commentText struct {
	Body string `json:"body"`
}

func (t *thread) gitlab() bool { return t.event.Forge == ci.GitLab }

func (t *thread) name() string {
	if t.gitlab() {
		return fmt.Sprintf("merge request %d", t.event.Number)
	}
	return fmt.Sprintf("pull request %d", t.event.Number)
}

func (t *thread) repositoryURL() string {
	if t.gitlab() {
		return t.event.APIURL + "/projects/" + url.PathEscape(t.event.Repository)
	}
	owner, name, _ := strings.Cut(t.event.Repository, "/")
	return t.event.APIURL + "/repos/" + url.PathEscape(owner) + "/" + url.PathEscape(name)
}

func (t *thread) requestURL() string {
	if t.gitlab() {
		return fmt.Sprintf("%s/merge_requests/%d", t.repositoryURL(), t.event.Number)
	}
	return fmt.Sprintf("%s/pulls/%d", t.repositoryURL(), t.event.Number)
}

func (t *thread) commentsURL() string {
	if t.gitlab() {
		return t.requestURL() + "/notes"
	}
	return fmt.Sprintf("%s/issues/%d/comments", t.repositoryURL(), t.event.Number)
}

func (t *thread) commentURL(id int64) string {
	if t.gitlab() {
		return fmt.Sprintf("%s/%d", t.commentsURL(), id)
	}
	return fmt.Sprintf("%s/issues/comments/%d", t.repositoryURL(), id)
}

// whoAmI returns the token's login. GitHub will not tell a workflow's or an app's token.
func (t *thread) whoAmI(ctx context.Context) (string, error) {
	var me account
	_, err := t.repeatable(ctx, http.MethodGet, t.event.APIURL+"/user", &me)
	switch {
	case !t.gitlab() && isHidden(err):
		return actionsBot, nil
	case err != nil:
		return "", err
	case me.login() == "":
		return "", errors.New("the forge did not say whose token this is; name its login with --author")
	default:
		return me.login(), nil
	}
}

// currentHead returns the request's head as of now, or "" if the token may not see it.
func (t *thread) currentHead(ctx context.Context) (string, error) {
	var r request
	if _, err := t.repeatable(ctx, http.MethodGet, t.requestURL(), &r); err != nil && !isHidden(err) {
		return "", err
	}
	return cmp.Or(r.Head.SHA, r.SHA), nil
}

// findRequest returns the open pull request whose head is the event's, or 0. The endpoint that
// lists a commit's pull requests is of no use here, since it does not know a fork's commits.
func (t *thread) findRequest(ctx context.Context) (int, error) {
	e := t.event
	if e.HeadRepository == "" {
		return 0, nil
	}
	owner, _, _ := strings.Cut(e.HeadRepository, "/")
	query := url.Values{"state": {"open"}, "head": {owner + ":" + e.HeadBranch}}
	found, err := collect(ctx, t.client, t.repositoryURL()+"/pulls", query, func(r request) bool {
		// Anyone can push the same commit to a fork of their own, so the repository must match too.
		return r.Head.SHA == e.HeadCommit && strings.EqualFold(r.Head.Repo.FullName, e.HeadRepository)
	})
	if len(found) == 0 {
		return 0, err
	}
	return found[0].Number, nil
}

// list returns the wanted comments, the oldest first.
func (t *thread) list(ctx context.Context, wanted func(comment) bool) ([]comment, error) {
	query := url.Values{}
	if t.gitlab() {
		query.Set("sort", "asc")
	}
	comments, err := collect(ctx, t.client, t.commentsURL(), query, wanted)
	slices.SortFunc(comments, func(a, b comment) int { return cmp.Compare(a.ID, b.ID) })
	// Pages shift as people write, and a comment seen twice must not be taken for its own duplicate.
	return slices.CompactFunc(comments, func(a, b comment) bool { return a.ID == b.ID }), err
}

// create is tried once: repeating it blindly is how a second comment appears.
func (t *thread) create(ctx context.Context, body string) (comment, error) {
	var created comment
	_, err := t.once(ctx, http.MethodPost, t.commentsURL(), &commentText{body}, &created)
	return created, err
}

func (t *thread) update(ctx context.Context, id int64, body string) error {
	method := http.MethodPatch
	if t.gitlab() {
		method = http.MethodPut
	}
	_, err := t.once(ctx, method, t.commentURL(id), &commentText{body}, nil)
	return err
}

func (t *thread) remove(ctx context.Context, id int64) error {
	if _, err := t.repeatable(ctx, http.MethodDelete, t.commentURL(id), nil); statusOf(err) != http.StatusNotFound {
		return err
	}
	return nil
}
