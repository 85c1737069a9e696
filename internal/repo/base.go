package repo

import (
	"context"
	"errors"
	"fmt"
	"strings"
)

// Commit returns the id of the commit that rev names, or "" when this clone has none.
func (g *Git) Commit(ctx context.Context, rev string) (string, error) {
	id, err := g.output(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev+"^{commit}")
	if answeredNo(err) {
		return "", nil
	}
	return id, err
}

// answeredNo tells git's "there is none" from its failures, which exit with 128 or more.
func answeredNo(err error) bool {
	failure, ok := errors.AsType[*gitError](err)
	return ok && failure.code == 1
}

// Parents returns the parents of HEAD, even those that a shallow clone lacks.
func (g *Git) Parents(ctx context.Context) ([]string, error) {
	commit, err := g.output(ctx, "cat-file", "commit", "HEAD")
	header, _, _ := strings.Cut(commit, "\n\n")
	var parents []string
	for line := range strings.SplitSeq(header, "\n") {
		if parent, ok := strings.CutPrefix(line, "parent "); ok {
			parents = append(parents, parent)
		}
	}
	return parents, err
}

// MergeBase returns the commit where HEAD left rev. Its error says how to fetch a missing one.
func (g *Git) MergeBase(ctx context.Context, rev string) (string, error) {
	commit, err := g.Commit(ctx, rev)
	if err != nil {
		return "", err
	}
	if commit != "" {
		base, err := g.output(ctx, "merge-base", "HEAD", commit)
		if !answeredNo(err) {
			return base, err
		}
	}
	shallow, err := g.output(ctx, "rev-parse", "--is-shallow-repository")
	switch {
	case err != nil:
		return "", err
	case shallow == "true":
		return "", fmt.Errorf("this shallow clone lacks the merge base of HEAD and %s; "+
			"fetch it with: git fetch --unshallow %s", rev, g.fetchWords(ctx, rev))
	case commit == "":
		return "", fmt.Errorf("%s is no commit in this clone; check the name, or fetch it with: git fetch %s",
			rev, g.fetchWords(ctx, rev))
	default:
		return "", fmt.Errorf("HEAD and %s have no history in common", rev)
	}
}

// fetchWords returns the remote and the refspec that bring rev. The refspec matters, since a
// shallow clone follows only one branch.
func (g *Git) fetchWords(ctx context.Context, rev string) string {
	name := rev
	if end := strings.IndexAny(rev, "~^"); end >= 0 {
		name = rev[:end]
	}
	name = strings.TrimPrefix(name, "refs/remotes/")
	remotes, _ := g.output(ctx, "remote") // without the list, origin is the best guess
	for remote := range strings.FieldsSeq(remotes) {
		if branch, ok := strings.CutPrefix(name, remote+"/"); ok {
			return fmt.Sprintf("%s +refs/heads/%s:refs/remotes/%s", remote, branch, name)
		}
	}
	if len(name) >= 40 && strings.Trim(name, "0123456789abcdef") == "" {
		return "origin " + name
	}
	if known, _ := g.Commit(ctx, name); known != "" || strings.Trim(name, "0123456789abcdef") == "" {
		return "origin"
	}
	return fmt.Sprintf("origin %s:%s", name, name)
}
