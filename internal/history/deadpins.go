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
	var past map[*missing]bool
	if tree.InGit {
		past = goneBeforeCited(ctx, tree.Git, jobs, all)
	}
	for _, m := range all {
		if !past[m] {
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
func goneBeforeCited(ctx context.Context, git *repo.Git, jobs int, all []*missing) map[*missing]bool {
	var asked []lookUp
	var names []string
	for _, m := range all {
		pins := slices.ContainsFunc(m.findings, func(f *Finding) bool { return f.Claim != "" })
		refs, err := parse.ReadReferences(m.ref)
		if pins || err != nil || len(refs[0].Files) > 1 || len(asked) == maxLookUps {
			continue
		}
		l := lookUp{missing: m, git: git}
		if refs[0].Form == parse.FormTestFile {
			l.file = strings.TrimLeft(path.Clean(refs[0].Files[0]), "./")
			names = append(names, path.Base(l.file))
		} else {
			l.name = lastName(refs[0].Name)
		}
		asked = append(asked, l)
	}
	var deletions []repo.Deletion
	if len(names) > 0 {
		deletions, _ = git.Deletions(ctx, names)
	}
	gone := make([]bool, len(asked))
	_ = parallel.Each(ctx, jobs, len(asked), func(i int) { // only a cancelled context fails
		if asked[i].file != "" {
			gone[i] = asked[i].fileWasGone(ctx, deletions)
		} else if asked[i].name != "" {
			gone[i] = asked[i].nameWasGone(ctx)
		}
	})
	past := map[*missing]bool{}
	for i, l := range asked {
		past[l.missing] = gone[i]
	}
	return past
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

// lookUp asks git about a missing test, which is either a file or a name.
type lookUp struct {
	*missing
	git        *repo.Git
	file, name string
}

func (l lookUp) fileWasGone(ctx context.Context, deletions []repo.Deletion) bool {
	at := slices.IndexFunc(deletions, func(d repo.Deletion) bool { return strings.HasSuffix("/"+d.Path, "/"+l.file) })
	if at < 0 {
		return false
	}
	// A test that was renamed is still there to be cited.
	last := deletions[at]
	if renamed, err := l.git.Renamed(ctx, last); renamed || err != nil {
		return false
	}
	written, known, err := l.git.FirstWrote(ctx, l.record, path.Base(l.file))
	switch {
	case !known || err != nil:
		return false
	case written == "" || last.Commit == "":
		return written == ""
	}
	follows, _ := l.git.Follows(ctx, written, last.Commit)
	return follows
}

func (l lookUp) nameWasGone(ctx context.Context) bool {
	written, known, err := l.git.FirstWrote(ctx, l.record, l.name)
	if !known || err != nil {
		return false
	}
	held, err := l.git.Holds(ctx, cmp.Or(written, "HEAD"), l.name, testPathspecs...)
	if held || err != nil {
		// What is not committed yet deletes it, or else the sentence was true when it was written.
		return held && written == ""
	}
	held, _ = l.git.HeldLately(ctx, cmp.Or(written, "HEAD"), lookBack, l.name, testPathspecs...)
	return held
}
