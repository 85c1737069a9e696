package runner

import (
	"bytes"
	"context"
	"go/build"
	"io"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/lang/golang"
	"adrcheck/internal/proc"
)

// goTest runs one package at a time, since -run holds for every package of a process.
type goTest struct{}

func (goTest) place(s Setup, file string) (dir, unit string) {
	return s.moduleDir(file, "go.mod"), path.Dir(file)
}

func (g goTest) words(b Batch, t Target, r *report, _ []string) []string {
	patterns := r.arguments[t]
	if len(patterns) == 0 && t.Name != "" {
		patterns = []string{goPattern(t.Name)}
	}
	return append(b.toolWords("go"), g.selection(b, patterns)...)
}

// selection turns off the test cache, which would replay an earlier pass.
func (goTest) selection(b Batch, patterns []string) []string {
	return []string{"-count=1", "-run=" + strings.Join(patterns, "|"), b.argument(path.Dir(b.Targets[0].File))}
}

func goPattern(name string) string {
	levels := strings.Split(golang.SubtestName(name), "/")
	for i, level := range levels {
		levels[i] = "^" + regexp.QuoteMeta(level) + "$"
	}
	return strings.Join(levels, "/")
}

// choose finds the patterns for each target, and the files that declare each test function.
func (g goTest) choose(b Batch, r *report) (patterns []string, declaredIn map[string][]string) {
	declaredIn = map[string][]string{}
	for _, file := range b.files() {
		source, _ := b.setup.Tree.ReadFile(file) // an unreadable file does not parse either
		functions, methods, err := golang.TestFunctions(file, source)
		switch {
		case err != nil:
			r.fault([]string{file}, "the package does not build", err.Error())
			continue
		case !strings.HasSuffix(file, "_test.go"):
			continue
		case g.shadowed(b, file, functions):
			r.fault([]string{file}, "build constraints leave the file out", "")
			continue
		}
		for _, function := range functions {
			declaredIn[function] = append(declaredIn[function], file)
		}
		for _, t := range b.Targets {
			if t.File == file {
				r.arguments[t] = goPatterns(t.Name, functions, methods)
				patterns = append(patterns, r.arguments[t]...)
			}
		}
	}
	slices.Sort(patterns)
	return slices.Compact(patterns), declaredIn
}

func goPatterns(name string, functions, methods []string) []string {
	first, _, _ := strings.Cut(name, "/")
	if slices.Contains(functions, first) {
		return []string{goPattern(name)}
	}
	var patterns []string
	for _, function := range functions {
		if name == "" {
			patterns = append(patterns, goPattern(function))
		} else if slices.Contains(methods, first) { // a suite runs its methods as subtests
			patterns = append(patterns, goPattern(function+"/"+name))
		}
	}
	return patterns
}

// shadowed reports whether the build leaves the file out while a sibling declares one of its
// tests, whose pass would then be taken for the file's own.
func (goTest) shadowed(b Batch, file string, functions []string) bool {
	settings := build.Default
	settings.BuildTags = goTags(slices.Concat(strings.Fields(proc.Getenv(b.setup.Env, "GOFLAGS")), b.setup.Command))
	settings.JoinPath = path.Join
	settings.OpenFile = func(name string) (io.ReadCloser, error) {
		source, err := b.setup.Tree.ReadFile(name)
		return io.NopCloser(bytes.NewReader(source)), err
	}
	dir := path.Dir(file)
	if built, _ := settings.MatchFile(dir, path.Base(file)); built {
		return false
	}
	return slices.ContainsFunc(b.setup.startingWith(strings.TrimPrefix(dir+"/", "./")), func(sibling string) bool {
		return sibling != file && path.Dir(sibling) == dir && strings.HasSuffix(sibling, "_test.go") &&
			slices.ContainsFunc(functions, func(name string) bool { return b.setup.mentions(sibling, "func "+name+"(") })
	})
}

func goTags(words []string) []string {
	var tags []string
	for i, word := range words {
		flag, value, joined := strings.Cut(strings.TrimLeft(word, "-"), "=")
		if !joined && i+1 < len(words) {
			value = words[i+1]
		}
		switch flag {
		case "tags":
			tags = append(tags, strings.Fields(strings.ReplaceAll(value, ",", " "))...)
		case "race":
			tags = append(tags, flag)
		}
	}
	return tags
}

func (g goTest) run(ctx context.Context, b Batch) (*report, error) {
	r := newReport()
	r.spell = golang.SubtestName
	patterns, declaredIn := g.choose(b, r)
	if len(patterns) == 0 {
		return r, nil
	}
	stream := newGoStream()
	flags := append([]string{"-json", "-failfast=false", "-timeout=0"}, g.selection(b, patterns)...)
	p, err := b.start(ctx, r, invocation{words: b.toolWords("go"), arguments: flags, stdout: stream, seal: stream.seal})
	if err != nil {
		return nil, err
	}
	run := stream.finish()
	for _, c := range run.cases {
		for _, file := range declaredIn[c.Path[0]] {
			r.add(file, c)
		}
	}
	if p == nil {
		r.output = run.output + r.output
		return r, nil
	}
	p.Stdout = []byte(run.output)
	failed := slices.ContainsFunc(run.cases, func(c testcase.Case) bool { return c.Status == testcase.Failed })
	switch {
	case run.buildFailed:
		r.fault(b.files(), "the package does not build", p.output())
	case !run.complete && (run.started || p.ExitCode != 0):
		b.endedEarly(r, p, run.started)
	case p.ExitCode != 0 && !failed:
		r.fault(b.files(), p.ending()+" though no test failed", p.output())
	}
	return r, nil
}
