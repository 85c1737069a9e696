package history

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/parallel"
	"adrcheck/internal/repo"
	"adrcheck/parse"
)

const (
	// maxLookUps is how many missing tests are looked up in git, in the order of the report.
	maxLookUps = 50
	// nearby is how many commits to either side of a sentence are searched for a test that is no file.
	nearby = 100
	// settled is how many commits it takes for a sentence to be old.
	settled = 20
)

// testPathspecs select the files that can hold a test by its name.
var testPathspecs = []string{
	":(icase)*test*", ":(icase)*spec*", "*.rs", ":!*.md", ":!*.mdx", ":!*.rst", ":!*.adoc", ":!*.txt", ":!*.y*ml",
}

// fate is what became of a missing test up to the commit that wrote its sentence.
type fate int

const (
	// promised: it existed when its sentence was written, was renamed, or git cannot tell.
	promised fate = iota
	// goneBefore: the commit that wrote the sentence deleted it, or an earlier one did.
	goneBefore
	neverSeen
)

// neverPromised finds the tests that were gone when their record first named them, and those that
// an old sentence names in passing and the repository never had: plans, and other projects' tests.
// One that pins a claim is a promise all the same.
func neverPromised(ctx context.Context, tree *repo.WorkTree, jobs int, all []*missing) []bool {
	never := make([]bool, len(all))
	if !tree.InGit {
		return never
	}
	_ = parallel.Each(ctx, jobs, min(len(all), maxLookUps), func(i int) { // only a cancelled context fails
		m := all[i]
		if !slices.ContainsFunc(m.findings, func(f *Finding) bool { return f.Claim != "" }) {
			never[i] = tree.AskOnce(ctx, m.record+"\x00"+m.ref, func() bool { return m.wasNeverPromised(ctx, tree) })
		}
	})
	return never
}

func (m *missing) wasNeverPromised(ctx context.Context, tree *repo.WorkTree) bool {
	refs, err := parse.ReadReferences(m.ref)
	if err != nil || len(refs[0].Files) > 1 {
		return false
	}
	test, upTo, cameLater := lastName(refs[0].Name), nameUpTo, nameCameLater
	spelled := test
	if refs[0].Form == parse.FormTestFile {
		test, upTo, cameLater = strings.TrimLeft(path.Clean(refs[0].Files[0]), "./"), fileUpTo, fileCameLater
		if spelled = path.Base(test); strings.Contains(test, "*") || hasSuccessor(tree.Files(), test) {
			return false
		}
	}
	if test == "" {
		return false
	}
	git := tree.Git.Offline()
	written, known, err := git.FirstWrote(ctx, m.record, spelled)
	if !known || err != nil {
		return false
	}
	found := upTo(ctx, git, test, written)
	if found == promised || written == "" {
		return found == goneBefore
	}
	later, err := git.CommitsSince(ctx, written)
	if err != nil || found == neverSeen && (len(later) < settled || m.isSaidToCheck(tree)) {
		return false
	}
	return !cameLater(ctx, git, test, written, later, found)
}

// isSaidToCheck reports whether the record says that the test pins, asserts or enforces something.
func (m *missing) isSaidToCheck(tree *repo.WorkTree) bool {
	data, _ := tree.ReadFile(m.record) // it has just been read
	record, err := parse.Parse(m.record, data)
	return err != nil || slices.ContainsFunc(record.Citations, func(c parse.Citation) bool { return c.Text == m.ref && c.Checks })
}

// fileUpTo and nameUpTo take the commit that wrote the sentence, or "" if none has yet.
func fileUpTo(ctx context.Context, git *repo.Git, file, written string) fate {
	deleted, err := git.FileEndingWith(ctx, cmp.Or(written, "HEAD"), file)
	if err != nil || deleted != "" && written != "" {
		return promised
	}
	deletion := "" // by what is not committed yet, if the file is in HEAD
	if deleted == "" {
		if deletion, deleted, err = git.LastDeletion(ctx, cmp.Or(written, "HEAD"), file); err != nil {
			return promised
		} else if deleted == "" {
			return neverSeen
		}
	}
	if renamed, err := git.RenamedIn(ctx, deletion, deleted); renamed || err != nil {
		return promised
	}
	return goneBefore
}

func nameUpTo(ctx context.Context, git *repo.Git, name, written string) fate {
	switch held, err := git.Holds(ctx, cmp.Or(written, "HEAD"), name, testPathspecs...); {
	case held && written == "":
		return goneBefore // by what is not committed yet
	case held || err != nil:
		return promised
	}
	earlier, err := git.CommitsUpTo(ctx, cmp.Or(written, "HEAD"), nearby)
	if err != nil {
		return promised
	}
	switch changed, err := git.Changed(ctx, earlier, name, testPathspecs...); {
	case err != nil:
		return promised
	case changed:
		return goneBefore
	}
	return neverSeen
}

// fileCameLater and nameCameLater report whether the test may have been there since the sentence
// was written. later holds the commits since, oldest first.
func fileCameLater(ctx context.Context, git *repo.Git, file, written string, _ []string, _ fate) bool {
	if inHead, err := git.FileEndingWith(ctx, "HEAD", file); inHead != "" || err != nil {
		return true
	}
	deletion, _, err := git.LastDeletion(ctx, written+"..HEAD", file)
	return deletion != "" || err != nil
}

func nameCameLater(ctx context.Context, git *repo.Git, name, _ string, later []string, before fate) bool {
	if before == neverSeen && len(later) > nearby {
		return true // it may have come and gone beyond what is searched
	}
	changed, err := git.Changed(ctx, later[:min(len(later), nearby)], name, testPathspecs...)
	return changed || err != nil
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

// hasSuccessor reports whether just one file has the name of a missing one, perhaps with a word
// added, as a.client.test.ts has. The test has then moved, which takes no history to see.
func hasSuccessor(files []string, missing string) bool {
	name, ending, _ := strings.Cut(path.Base(missing), ".")
	found := 0
	for _, file := range files {
		if base := path.Base(file); strings.HasPrefix(base, name+".") && strings.HasSuffix(base, "."+ending) {
			found++
		}
	}
	return found == 1
}
