package repo

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"adrcheck/internal/proc"
	"adrcheck/model"
)

// gitTimeout leaves room for a history of a million commits, or a partial clone that fetches.
const gitTimeout = 5 * time.Minute

// Git asks the git program about the repository around a root.
type Git struct {
	dir string
	env []string
}

// gitError is a git command that exited with a failure.
type gitError struct {
	command, stderr string
	code            int
}

func (e *gitError) Error() string {
	return fmt.Sprintf("git %s exited with %d: %s", e.command, e.code, e.stderr)
}

func (g *Git) stream(ctx context.Context, stdin io.Reader, stdout io.Writer, args ...string) error {
	result, err := proc.Run(ctx, proc.Command{
		// A repository's own configuration can name a monitor program, which git would start.
		Argv:    append([]string{"git", "-c", "core.fsmonitor=false"}, args...),
		Dir:     g.dir,
		Env:     append(slices.Clip(g.env), "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0"),
		Timeout: gitTimeout,
		Stdin:   stdin,
		Stdout:  stdout,
	})
	if err == nil && result.ExitCode != 0 {
		return &gitError{command: args[0], code: result.ExitCode, stderr: strings.TrimSpace(string(result.Stderr))}
	}
	return err
}

func (g *Git) output(ctx context.Context, args ...string) (string, error) {
	var stdout strings.Builder
	err := g.stream(ctx, nil, &stdout, args...)
	return strings.TrimSuffix(stdout.String(), "\n"), err
}

func splitNUL(output string) []string {
	if output == "" {
		return nil
	}
	return strings.Split(strings.TrimSuffix(output, "\x00"), "\x00")
}

// tracked returns the sorted paths of the index, and those of them that need not be on disk.
func (g *Git) tracked(ctx context.Context) (all, sparse []string, err error) {
	output, err := g.output(ctx, "ls-files", "-z", "-t")
	for _, entry := range splitNUL(output) {
		tag, file, _ := strings.Cut(entry, " ")
		if all = append(all, file); tag == "S" {
			sparse = append(sparse, file)
		}
	}
	return all, sparse, err
}

// LastChange returns the newest commit that changed a file, or "".
func (g *Git) LastChange(ctx context.Context, file string) (string, error) {
	return g.output(ctx, "rev-list", "-1", "HEAD", "--", file)
}

// ignored returns those of the untracked files that git ignores. A git that fails ignores none.
func (g *Git) ignored(ctx context.Context, files []string) map[string]bool {
	var stdout bytes.Buffer
	// The prefix keeps a name that starts with a colon from being read as a pathspec.
	stdin := strings.NewReader("./" + strings.Join(files, "\x00./") + "\x00")
	_ = g.stream(ctx, stdin, &stdout, "check-ignore", "--no-index", "-z", "--stdin")
	ignored := map[string]bool{}
	for _, file := range splitNUL(stdout.String()) {
		ignored[strings.TrimPrefix(file, "./")] = true
	}
	return ignored
}

// Renames maps each path that git has seen renamed, staged renames included, to the file that
// the tree has for it today.
func (g *Git) Renames(ctx context.Context, tree model.Tree) (map[string]string, error) {
	options := []string{"-M", "--diff-filter=R", "--name-status", "--relative", "-z", "--no-ext-diff", "--no-textconv"}
	log := []string{"log", "--topo-order", "--format=", "--no-show-signature"}
	history, err := g.output(ctx, append(log, options...)...)
	if err != nil {
		return nil, err
	}
	pending, err := g.output(ctx, slices.Concat([]string{"diff"}, options, []string{"HEAD", "--"})...)
	if err != nil {
		return nil, err
	}
	// Newest first, so the new name of each rename is already followed to its end.
	today := map[string]string{}
	for rename := range slices.Chunk(splitNUL(pending+history), 3) {
		if len(rename) < 3 {
			break
		}
		from, to := rename[1], rename[2]
		if later, ok := today[to]; ok {
			to = later
		}
		if _, ok := today[from]; !ok && !Has(tree, from) && Has(tree, to) {
			today[from] = to
		}
	}
	return today, nil
}
