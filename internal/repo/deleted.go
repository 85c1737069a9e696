package repo

import (
	"context"
	"path"
	"slices"
	"strconv"
	"strings"
)

// diffOptions keep a repository's own configuration from starting a program or changing the output.
var diffOptions = []string{"--no-ext-diff", "--no-textconv", "--relative", "-z"}

// Offline returns a Git that fails where a partial clone lacks an object, and fetches nothing.
func (g *Git) Offline() *Git {
	offline := *g
	// The second is for versions of git that do not know the first.
	offline.env = append(slices.Clip(g.env), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none")
	return &offline
}

func (g *Git) fields(ctx context.Context, command string, args ...string) ([]string, error) {
	output, err := g.output(ctx, slices.Concat([]string{command}, diffOptions, args)...)
	return strings.FieldsFunc(output, func(c rune) bool { return c == 0 || c == '\n' }), err
}

// FirstWrote returns the commit that first put text into a document, or "" if none has yet. It
// follows the text into a document that the same commit took away, which is a tenth of the work
// of git's --follow. known is false where the trail is lost.
func (g *Git) FirstWrote(ctx context.Context, file, text string) (commit string, known bool, err error) {
	const maxMoves = 10
	upTo := "HEAD"
	for moves := range maxMoves {
		pathspec := ":(literal)" + file
		commits, err := g.fields(ctx, "log", "--format=%H", "--no-show-signature", "--no-follow", "-S"+text, upTo, "--", pathspec)
		if err != nil {
			return "", false, err
		}
		if len(commits) > 0 {
			commit = commits[len(commits)-1]
		} else if held, err := g.Holds(ctx, upTo, text, pathspec); held || moves > 0 || err != nil {
			return "", false, err // a merge wrote it
		}
		options := slices.Concat([]string{"--no-renames", "--diff-filter=D", "--name-only", "-S" + text}, changeOf(commit))
		earlier, err := g.fields(ctx, "diff", append(options, "--", "*"+path.Ext(file), "*.md")...)
		if len(earlier) == 0 {
			return commit, true, err
		}
		// Of several, such as a record and its translation, the one of the same name is meant.
		same := slices.IndexFunc(earlier, func(other string) bool { return path.Base(other) == path.Base(file) })
		file, upTo = earlier[max(same, 0)], changeOf(commit)[0]
	}
	return "", false, nil
}

// Holds reports whether, at a commit, one of the files that the pathspecs select holds text.
func (g *Git) Holds(ctx context.Context, commit, text string, pathspecs ...string) (bool, error) {
	_, err := g.output(ctx, append([]string{"grep", "--no-textconv", "-qF", "-e", text, commit, "--"}, pathspecs...)...)
	if answeredNo(err) {
		return false, nil
	}
	return err == nil, err
}

// FileEndingWith returns a file of a commit whose path ends with the given one, or "".
func (g *Git) FileEndingWith(ctx context.Context, commit, ending string) (string, error) {
	output, err := g.output(ctx, "ls-tree", "-r", "--name-only", "-z", commit)
	for _, file := range splitNUL(output) {
		if strings.HasSuffix("/"+file, "/"+ending) {
			return file, err
		}
	}
	return "", err
}

// LastDeletion returns the latest of some commits that took away a file whose path has
// an ending, and that file. A rename counts. Both are "" if there is none.
func (g *Git) LastDeletion(ctx context.Context, revisions, ending string) (commit, file string, err error) {
	pathspec := ":(glob)**/" + strings.NewReplacer("[", `\[`, "*", `\*`, "?", `\?`).Replace(ending)
	found, err := g.fields(ctx, "log", "-1", "--format=%H", "--no-show-signature", "--no-follow", "--no-renames",
		"--diff-filter=D", "--name-only", revisions, "--", pathspec)
	if len(found) < 2 {
		return "", "", err
	}
	return found[0], found[1], err
}

// RenamedIn reports whether a file that a commit took away lived on under another name.
func (g *Git) RenamedIn(ctx context.Context, commit, file string) (bool, error) {
	options := slices.Concat([]string{"-M", "--diff-filter=R", "--name-status"}, changeOf(commit))
	renames, err := g.fields(ctx, "diff", append(options, "--", "*"+path.Ext(file))...)
	return slices.Contains(renames, file), err
}

// changeOf returns the revisions between which a commit's change lies. "" is what is not committed yet.
func changeOf(commit string) []string {
	if commit == "" {
		return []string{"HEAD"}
	}
	return []string{commit + "^", commit}
}

// CommitsSince returns the commits of HEAD that a commit lacks, oldest first and without merges.
func (g *Git) CommitsSince(ctx context.Context, commit string) ([]string, error) {
	commits, err := g.output(ctx, "rev-list", "--no-merges", "--reverse", commit+"..HEAD", "--")
	return strings.Fields(commits), err
}

// CommitsUpTo returns the last few commits up to one, without merges.
func (g *Git) CommitsUpTo(ctx context.Context, commit string, few int) ([]string, error) {
	commits, err := g.output(ctx, "rev-list", "--no-merges", "--max-count="+strconv.Itoa(few), commit, "--")
	return strings.Fields(commits), err
}

// Changed reports whether one of the commits put text into the selected files, or took it out.
func (g *Git) Changed(ctx context.Context, commits []string, text string, pathspecs ...string) (bool, error) {
	var changed strings.Builder
	args := slices.Concat([]string{"diff-tree", "--stdin", "-r", "--name-only", "-S" + text}, diffOptions, []string{"--"}, pathspecs)
	err := g.stream(ctx, strings.NewReader(strings.Join(commits, "\n")+"\n"), &changed, args...)
	return strings.TrimSpace(changed.String()) != "", err // git echoes an empty line
}
