package history

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrcheck/internal/parallel"
	"adrcheck/internal/repo"
	"adrcheck/parse"
)

// The baseline and the base know each dead citation on its own, and without git's history, so that
// they hold the same in a shallow clone. What is left to show is thinned out here.

const deadPin = "dead-pin"

// missing is one test that one record cites and the tree lacks, with the findings about it.
type missing struct {
	record, ref string
	findings    []*Finding
}

// ThinDeadPins returns the findings with one for each missing test of a record, and with none for
// a test that was gone when the record first named it. open tells those that will be shown.
func ThinDeadPins(
	ctx context.Context, tree *repo.WorkTree, jobs int, findings []*Finding, open func(*Finding) bool,
) []*Finding {
	var kept []*Finding
	var all []*missing
	byRef := map[[2]string]*missing{}
	for _, f := range findings {
		if f.Rule != deadPin || !open(f) {
			kept = append(kept, f)
			continue
		}
		key := [2]string{f.Path, f.Ref}
		if byRef[key] == nil {
			byRef[key] = &missing{record: f.Path, ref: f.Ref}
			all = append(all, byRef[key])
		}
		byRef[key].findings = append(byRef[key].findings, f)
	}
	gone := goneBeforeCited(ctx, tree, jobs, all)
	for i, m := range all {
		if !gone[i] {
			kept = append(kept, m.merged())
		}
	}
	return kept
}

// merged returns the weightiest finding, with the places of the others in a hint.
func (m *missing) merged() *Finding {
	pins := func(f *Finding) int { return min(len(f.Claim), 1) }
	shown := slices.MaxFunc(m.findings, func(a, b *Finding) int {
		return cmp.Or(a.Severity.Rank()-b.Severity.Rank(), pins(a)-pins(b))
	})
	var lines []string
	for _, f := range m.findings {
		if f.Line != shown.Line {
			lines = append(lines, strconv.Itoa(f.Line))
		}
	}
	if lines = slices.Compact(lines); len(lines) > 0 {
		noun := "line"
		if len(lines) > 1 {
			noun = "lines"
		}
		shown.Hints = append(slices.Clip(shown.Hints), fmt.Sprintf("it is also cited on %s %s", noun, strings.Join(lines, ", ")))
	}
	return shown
}

const (
	// maxLookUps is how many missing tests are looked up in git, in the order of the report.
	maxLookUps = 200
	// lookBack is how many commits before a sentence are searched for a test that is no file.
	lookBack = 100
)

// testPathspecs select the files that can hold a test by its name.
var testPathspecs = []string{":(icase)*test*", ":(icase)*spec*", "*.rs", ":!*.md", ":!*.mdx", ":!*.rst", ":!*.adoc", ":!*.txt"}

// goneBeforeCited finds the tests that were deleted by the commit that first named them in their
// record, or before it. One that pins a claim is a promise all the same. Where git fails, or
// lacks the history, the finding stands.
func goneBeforeCited(ctx context.Context, tree *repo.WorkTree, jobs int, all []*missing) []bool {
	gone := make([]bool, len(all))
	if !tree.InGit {
		return gone
	}
	git := tree.Git.Offline()
	_ = parallel.Each(ctx, jobs, min(len(all), maxLookUps), func(i int) { // only a cancelled context fails
		pins := slices.ContainsFunc(all[i].findings, func(f *Finding) bool { return f.Claim != "" })
		once := func(ask func() bool) bool { return tree.AskOnce(ctx, all[i].record+"\x00"+all[i].ref, ask) }
		switch refs, err := parse.ReadReferences(all[i].ref); {
		case pins || err != nil || len(refs[0].Files) > 1:
		case refs[0].Form == parse.FormTestFile:
			file := strings.TrimLeft(path.Clean(refs[0].Files[0]), "./")
			gone[i] = once(func() bool { return !hasSuccessor(tree.Files(), file) && fileWasGone(ctx, git, all[i].record, file) })
		case refs[0].Name != "":
			gone[i] = once(func() bool { return nameWasGone(ctx, git, all[i].record, lastName(refs[0].Name)) })
		}
	})
	return gone
}

func fileWasGone(ctx context.Context, git *repo.Git, record, file string) bool {
	written, known, err := git.FirstWrote(ctx, record, path.Base(file))
	if !known || err != nil {
		return false
	}
	deleted, err := git.FileEndingWith(ctx, cmp.Or(written, "HEAD"), file)
	deletion := ""
	switch {
	case err != nil, deleted != "" && written != "":
		return false // the sentence was true when it was written
	case deleted == "":
		if deletion, deleted, _ = git.LastDeletion(ctx, cmp.Or(written, "HEAD"), file); deleted == "" {
			return false
		}
	}
	// A test that was renamed is still there to be cited.
	renamed, err := git.RenamedIn(ctx, deletion, deleted)
	return !renamed && err == nil
}

func nameWasGone(ctx context.Context, git *repo.Git, record, name string) bool {
	written, known, err := git.FirstWrote(ctx, record, name)
	if !known || err != nil {
		return false
	}
	held, err := git.Holds(ctx, cmp.Or(written, "HEAD"), name, testPathspecs...)
	if held || err != nil {
		// What is not committed yet deletes it, or else the sentence was true when it was written.
		return held && written == ""
	}
	held, _ = git.HeldLately(ctx, cmp.Or(written, "HEAD"), lookBack, name, testPathspecs...)
	return held
}

// hasSuccessor reports whether a test file has the same name as a missing one, up to the first dot.
// The test has then moved, which takes no history to see.
func hasSuccessor(files []string, missing string) bool {
	name, _, _ := strings.Cut(path.Base(missing), ".")
	return slices.ContainsFunc(files, func(file string) bool {
		return strings.HasPrefix(path.Base(file), name+".") && parse.IsTestFile(file)
	})
}

// lastName returns the part of a test's name that is written in its source.
func lastName(name string) string {
	if class, method, ok := parse.TestClass(name); ok {
		return cmp.Or(method, class)
	}
	for _, separator := range []string{" > ", "::"} {
		if at := strings.LastIndex(name, separator); at >= 0 {
			name = name[at+len(separator):]
		}
	}
	return name
}
