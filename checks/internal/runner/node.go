package runner

import (
	"context"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/proc"
)

// nodeTest runs one file at a time. Node starts a process for each file in any case, and its
// events name the file that called test(), which may be a helper.
type nodeTest struct{}

func (nodeTest) place(s Setup, file string) (dir, unit string) {
	return s.projectDir(file, func(dir string) bool { return s.mentions(path.Join(dir, "package.json"), "--test") }), file
}

func (nodeTest) starter(b Batch) []string {
	words := slices.Clone(b.setup.Command)
	if len(words) == 0 {
		words = []string{"node"}
	}
	// From Node 21 on, --test takes its arguments for globs; without it, the file is simply run.
	if !slices.Contains(words, "--test") && !strings.ContainsAny(b.Targets[0].File, "*?[]{}()") {
		words = append(words, "--test")
	}
	return words
}

func (n nodeTest) words(b Batch, _ Target, _ *report, _ []string) []string {
	return append(n.starter(b), n.selection(b)...)
}

// selection returns the name filter and the file. A filter cannot reach a subtest whose parent it
// leaves out, so a file in which a name may be that of a subtest runs whole.
func (nodeTest) selection(b Batch) []string {
	file := b.Targets[0].File
	titles := b.titles(file)
	var wanted []string
	for _, t := range b.Targets {
		switch {
		case t.Name == "" || titles.Subtests && !titles.IsPlainTest(t.Name):
			return []string{b.argument(file)}
		case titles.IsPlainTest(t.Name):
			wanted = append(wanted, quoteJS(t.Name))
		default:
			wanted = append(wanted, lastTitles(t.Name)...)
		}
	}
	return []string{"--test-name-pattern=^(?:" + strings.Join(wanted, "|") + ")$", b.argument(file)}
}

// lastTitles returns a pattern for each title that name could end in, since Node 20 matches one title at a time.
func lastTitles(name string) []string {
	titles := []string{quoteJS(name)}
	for i := 1; i < len(name) && len(titles) < testcase.MaxDepth; i++ {
		if slices.ContainsFunc(testcase.Separators, func(s string) bool { return strings.HasSuffix(name[:i], s) }) {
			titles = append(titles, quoteJS(name[i:]))
		}
	}
	return titles
}

func (n nodeTest) run(ctx context.Context, b Batch) (*report, error) {
	r := newReport()
	// Node ignores its own flags in what it takes for the child of another test run.
	b.setup.Env = slices.DeleteFunc(slices.Clone(b.setup.Env), func(entry string) bool {
		return strings.HasPrefix(entry, "NODE_TEST_CONTEXT=")
	})
	p, events, err := b.observe(ctx, r, "node.mjs", func(script string) (invocation, error) {
		address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(script), "/")}
		flags := []string{"--test-reporter=" + address.String(), "--test-reporter-destination=stdout"}
		return invocation{words: n.starter(b), arguments: append(flags, n.selection(b)...)}, nil
	})
	if err != nil {
		return nil, err
	}
	n.record(b, r, p, events)
	return r, nil
}

func (nodeTest) record(b Batch, r *report, p *process, events []event) {
	file := b.Targets[0].File
	fileFailed, testFailed, interrupted, owed := false, false, false, false
	for _, e := range events {
		// A file without tests, or one that fails outside them, is reported as a test named by its path.
		isFile := func(title string) bool {
			return title == b.absolute(file) || filepath.Join(b.absolute(b.dir), title) == b.absolute(file)
		}
		if len(e.Path) > 0 && isFile(e.Path[0]) {
			if e.Path = e.Path[1:]; len(e.Path) == 0 {
				fileFailed = fileFailed || e.Status != "passed" && e.Status != unfinished
				continue
			}
		}
		if e.Status == unfinished {
			owed = true
			continue
		}
		testFailed = testFailed || e.Status == "failed" || e.Status == "hook-failed" || e.Status == cancelled
		interrupted = interrupted || e.Status == cancelled
		r.add(file, e.asCase())
	}
	if p == nil {
		return
	}
	started := len(r.cases[file]) > 0
	switch {
	case !started && p.ExitCode != 0 && len(b.Targets) == 1:
		r.fault(b.files(), "the file failed to load or exited early ("+p.ending()+")", p.output())
	case fileFailed || p.ExitCode != 0 && !testFailed:
		r.fault(b.files(), "the file failed outside any test ("+p.ending()+")", p.output())
		b.endedEarly(r, p, true)
	case owed, len(b.Targets) > 1 && (interrupted || b.lacksDeclared(r)), b.lacksLast(r):
		// One test that never settles, or that calls process.exit, takes the later ones with it.
		b.endedEarly(r, p, true)
	}
}

// lacksDeclared reports whether a target that the source spells out has no result.
func (b Batch) lacksDeclared(r *report) bool {
	titles := b.titles(b.Targets[0].File)
	return slices.ContainsFunc(b.Targets, func(t Target) bool {
		return titles.IsPlainTest(t.Name) && testcase.Judge(r.cases[t.File], t.Name).Status == testcase.Absent
	})
}

// lacksLast reports whether a file that ran whole ended before it came to declare its last test,
// as one that awaits each test in turn can.
func (b Batch) lacksLast(r *report) bool {
	t := b.Targets[0]
	narrows := func(word string) bool {
		return strings.Contains(word, "-pattern") || strings.Contains(word, "--test-only")
	}
	narrowed := slices.ContainsFunc(b.setup.Command, narrows) || narrows(proc.Getenv(b.setup.Env, "NODE_OPTIONS"))
	if t.Name != "" || narrowed {
		return false
	}
	last := b.titles(t.File).Last
	isLast := func(c testcase.Case) bool { return slices.Contains(c.Path, last) }
	return last != "" && !slices.ContainsFunc(r.cases[t.File], isLast)
}

func (b Batch) titles(file string) *javascript.Titles {
	source, _ := b.setup.Tree.ReadFile(file) // the runner reports a file that cannot be read
	return javascript.ReadTitles(file, source)
}

// quoteJS returns a JavaScript regular expression that matches text alone.
func quoteJS(text string) string {
	var quoted strings.Builder
	for _, r := range regexp.QuoteMeta(text) {
		if r < ' ' {
			fmt.Fprintf(&quoted, `\x%02x`, r)
		} else {
			quoted.WriteRune(r)
		}
	}
	return quoted.String()
}
