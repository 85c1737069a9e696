package repo

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
)

// Deletion is a commit that took a file away. Commit is "" for a change that is not committed yet.
type Deletion struct{ Commit, Path string }

// diffOptions keep a repository's own configuration from starting a program or changing the output.
var diffOptions = []string{"--no-ext-diff", "--no-textconv", "--relative", "-z"}

func (g *Git) fields(ctx context.Context, command string, args ...string) ([]string, error) {
	output, err := g.output(ctx, slices.Concat([]string{command}, diffOptions, args)...)
	return strings.FieldsFunc(output, func(c rune) bool { return c == 0 || c == '\n' }), err
}

// Deletions returns, newest first, each time that a file with one of the names went away, by a
// rename too.
func (g *Git) Deletions(ctx context.Context, names []string) (all []Deletion, err error) {
	options := []string{"--no-renames", "--diff-filter=D", "--name-only", "HEAD", "--"}
	for _, name := range names {
		options = append(options, ":(glob)**/"+strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`).Replace(name))
	}
	pending, err := g.fields(ctx, "diff", options...)
	if err != nil {
		return nil, err
	}
	committed, err := g.fields(ctx, "log", append([]string{"--format=/%H", "--no-show-signature", "--no-follow"}, options...)...)
	commit := ""
	for _, field := range slices.Concat(pending, committed) {
		if id, isCommit := strings.CutPrefix(field, "/"); isCommit {
			commit = id
		} else {
			all = append(all, Deletion{commit, field})
		}
	}
	return all, err
}

// Renamed reports whether the file of a deletion lived on under another name.
func (g *Git) Renamed(ctx context.Context, d Deletion) (bool, error) {
	revisions := []string{"HEAD"}
	if d.Commit != "" {
		revisions = []string{d.Commit + "^", d.Commit}
	}
	renames, err := g.fields(ctx, "diff", append([]string{"-M", "--diff-filter=R", "--name-status"}, append(revisions, "--")...)...)
	return slices.Contains(renames, d.Path), err
}

// FirstWrote returns the commit that first put text into a file, or "" if none has yet. known is
// false if the text may be older than that, having come from another document.
func (g *Git) FirstWrote(ctx context.Context, file, text string) (commit string, known bool, err error) {
	commits, err := g.fields(ctx, "log", "--format=%H", "--no-show-signature", "--follow", "-S"+text, "--", ":(literal)"+file)
	if err != nil {
		return "", false, err
	}
	revisions := []string{"HEAD"}
	if len(commits) > 0 {
		commit = commits[len(commits)-1]
		revisions = []string{commit + "^", commit}
	} else if held, err := g.Holds(ctx, "HEAD", text, ":(literal)"+file); held || err != nil {
		return "", false, err // a merge wrote it
	}
	options := slices.Concat([]string{"--no-renames", "--diff-filter=D", "--name-only", "-S" + text}, revisions)
	moved, err := g.fields(ctx, "diff", append(options, "--", "*"+path.Ext(file), "*.md")...)
	return commit, len(moved) == 0, err
}

// Holds reports whether, at a commit, one of the files that the pathspecs select holds text.
func (g *Git) Holds(ctx context.Context, commit, text string, pathspecs ...string) (bool, error) {
	_, err := g.output(ctx, append([]string{"grep", "--no-textconv", "-qF", "-e", text, commit, "--"}, pathspecs...)...)
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}

// Follows reports whether a commit is another or comes after it.
func (g *Git) Follows(ctx context.Context, commit, earlier string) (bool, error) {
	_, err := g.output(ctx, "merge-base", "--is-ancestor", earlier, commit)
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}

// HeldLately reports whether text came to or left the selected files in the last few commits up to one.
func (g *Git) HeldLately(ctx context.Context, commit string, few int, text string, pathspecs ...string) (bool, error) {
	commits, err := g.output(ctx, "rev-list", "--no-merges", "--max-count="+strconv.Itoa(few), commit, "--")
	if err != nil {
		return false, err
	}
	var changed strings.Builder
	args := slices.Concat([]string{"diff-tree", "--stdin", "-r", "--name-only", "-S" + text}, diffOptions, []string{"--"}, pathspecs)
	err = g.stream(ctx, strings.NewReader(commits+"\n"), &changed, args...)
	return changed.Len() > 0, err
}
