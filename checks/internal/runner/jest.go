package runner

import (
	"context"
	"path"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
)

// jestLike is a runner from npm that filters all its files by one pattern over titles joined with spaces.
type jestLike struct {
	name string
	// script is the program inside the package. Starting it with node needs no shell and no npx.
	script string
	// configs are the beginnings of the names of its configuration files.
	configs []string
	// reporter is loaded by reporterFlag.
	reporter, reporterFlag string
	// once makes it run the files that follow and exit. quiet keeps it from writing into the
	// repository, from stopping at a failure and from judging the coverage of a partial run.
	once  string
	quiet []string
	// hidesExpectedFailures says that only the source shows which passes are expected failures.
	hidesExpectedFailures bool
}

var (
	vitest = jestLike{
		name: "vitest", script: "vitest.mjs", configs: []string{"vitest.config.", "vitest.workspace.", "vite.config."},
		reporter: "vitest.mjs", reporterFlag: "--reporter=", once: "--run",
		quiet: []string{"--no-cache", "--coverage.enabled=false", "--bail=0", "--passWithNoTests"},
	}
	jest = jestLike{
		name: "jest", script: "bin/jest.js", configs: []string{"jest.config."},
		reporter: "jest.cjs", reporterFlag: "--reporters=", once: "--runTestsByPath",
		quiet: []string{
			"--ci", "--coverage=false", "--bail=0", "--watchman=false", "--passWithNoTests", "--forceExit",
		},
		hidesExpectedFailures: true,
	}
)

func (j jestLike) place(s Setup, file string) (dir, unit string) {
	configured := func(dir string) bool {
		present := func(config string) bool { return len(s.startingWith(path.Join(dir, config))) > 0 }
		return slices.ContainsFunc(j.configs, present) ||
			s.mentions(path.Join(dir, "package.json"), `"`+j.name+`": {`)
	}
	used := func(dir string) bool { return s.mentions(path.Join(dir, "package.json"), j.name) }
	packaged := func(dir string) bool { return s.has(path.Join(dir, "package.json")) }
	return s.projectDir(file, configured, used, packaged), ""
}

func (j jestLike) starter(b Batch) []string {
	if len(b.setup.Command) > 0 {
		return b.setup.Command
	}
	if script := b.installed("", path.Join("node_modules", j.name, j.script)); script != "" {
		return []string{"node", script}
	}
	return []string{j.name}
}

func (j jestLike) words(b Batch, _ Target, _ *report, _ []string) []string {
	return slices.Concat(j.starter(b), j.selection(b))
}

func (j jestLike) selection(b Batch) []string {
	var arguments, patterns []string
	whole := false
	for _, file := range b.files() {
		arguments = append(arguments, b.argument(file))
		titles := b.titles(file)
		for _, t := range b.Targets {
			if t.File == file {
				whole = whole || t.Name == ""
				patterns = append(patterns, joinedTitles(t.Name, titles.IsPlainTest(t.Name)))
			}
		}
	}
	arguments = append([]string{j.once}, arguments...)
	if whole {
		return arguments
	}
	return append([]string{"--testNamePattern=(?:^| )(?:" + strings.Join(patterns, "|") + ")"}, arguments...)
}

// joinedTitles returns a pattern for name within a test's titles. Unless it is known to be the
// test's own title, its separators may stand for the gaps between titles, and more titles may follow.
func joinedTitles(name string, own bool) string {
	if own {
		return quoteJS(name) + "$"
	}
	var gaps []string
	for _, separator := range testcase.Separators {
		if quoted := quoteJS(separator); separator != " " {
			gaps = append(gaps, quoted, "(?:"+quoted+"| )")
		}
	}
	return strings.NewReplacer(gaps...).Replace(quoteJS(name)) + "(?: |$)"
}

func (j jestLike) run(ctx context.Context, b Batch) (*report, error) {
	r := newReport()
	p, events, err := b.observe(ctx, r, j.reporter, func(script string) (invocation, error) {
		flags := slices.Concat([]string{j.reporterFlag + script}, j.quiet, j.selection(b))
		return invocation{words: j.starter(b), arguments: flags}, nil
	})
	if err != nil {
		return nil, err
	}
	complete := b.record(r, events)
	if j.hidesExpectedFailures {
		b.skipMarked(r)
	}
	switch {
	case p == nil:
	case !complete:
		b.endedEarly(r, p, len(events) > 0)
	default:
		j.explainSilence(b, r, p)
	}
	return r, nil
}

// explainSilence accounts for files that the runner did not take, and for an exit code that no result explains.
func (j jestLike) explainSilence(b Batch, r *report, p *process) {
	// An empty file is such a cause, and the filter may have let in files that are not the batch's.
	if p.ExitCode != 0 && !r.troubled() && !r.strangers && len(r.cases) == len(r.done) && len(r.done) > 0 {
		r.fault(b.files(), p.ending()+" though no test failed", p.output())
	}
	for _, file := range b.files() {
		if !r.done[file] {
			r.fault([]string{file}, j.name+" did not run the file; does its configuration include it?", p.output())
		}
	}
}

func (b Batch) skipMarked(r *report) {
	for file, cases := range r.cases {
		titles := b.titles(file)
		for i, c := range cases {
			if len(c.Path) == 0 || c.Status != testcase.Passed && c.Status != testcase.Failed {
				continue
			}
			if note := testcase.MarkedNote(titles, c.Path[len(c.Path)-1]); note != "" {
				cases[i].Status, cases[i].Note = testcase.Skipped, note
			}
		}
	}
}
