package runner

import (
	"context"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
)

// cargoTest runs one package at a time. It lists the tests of each crate that a file belongs to,
// and then runs the chosen ones by their exact names.
type cargoTest struct{}

func (cargoTest) place(s Setup, file string) (dir, unit string) {
	manifest := nearest(file, func(dir string) bool { return s.has(path.Join(dir, "Cargo.toml")) })
	return s.moduleDir(file, "Cargo.toml"), manifest
}

func (cargoTest) words(b Batch, t Target, r *report, failure []string) []string {
	arguments := r.arguments[t]
	if at := slices.Index(arguments, "--exact"); at >= 0 && len(failure) > 0 {
		arguments = append(arguments[:at+1:at+1], strings.Join(failure, "::"))
	}
	return cargoCommand(b.toolWords("cargo"), arguments)
}

// The flags with which a command chooses packages and targets, without a value and with one.
var (
	cargoSelectors = []string{
		"--workspace", "--all", "--lib", "--bins", "--tests", "--examples", "--benches", "--all-targets", "--doc",
	}
	cargoValueSelectors = []string{"-p", "--package", "--exclude", "--bin", "--test", "--example", "--bench"}
)

// cargoCommand joins a configured command and the arguments for one crate. The command's own choice
// of crates is left out: cargo would add it to ours, and libtest does not say whose result it prints.
func cargoCommand(words, arguments []string) []string {
	start := slices.Index(words, "test") + 1
	if start == 0 {
		return slices.Concat(words, arguments)
	}
	command := slices.Clone(words[:start])
	for i := start; i < len(words); i++ {
		flag, _, hasValue := strings.Cut(words[i], "=")
		switch {
		case flag == "--" && slices.Contains(arguments, "--"):
			return slices.Concat(command, arguments, words[i+1:])
		case flag == "--":
			return slices.Concat(command, arguments, words[i:])
		case slices.Contains(cargoValueSelectors, flag) && !hasValue:
			i++
		case slices.Contains(cargoValueSelectors, flag), slices.Contains(cargoSelectors, flag), strings.HasPrefix(flag, "-p"):
		default:
			command = append(command, words[i])
		}
	}
	return append(command, arguments...)
}

func (c cargoTest) run(ctx context.Context, b Batch) (*report, error) {
	r := newReport()
	crates, err := b.crates(ctx, r)
	if err != nil {
		return nil, err
	}
	byCrate := map[int][]Target{}
	for _, t := range b.Targets {
		for _, i := range b.cratesOf(t.File, crates) {
			byCrate[i] = append(byCrate[i], t)
		}
	}
	unfinished := map[string]bool{}
	for _, i := range slices.Sorted(maps.Keys(byCrate)) {
		part := b
		part.Targets = byCrate[i]
		if r.cut == "" {
			if err := c.runCrate(ctx, part, r, crates[i]); err != nil {
				return nil, err
			}
		}
		for _, file := range part.files() {
			unfinished[file] = unfinished[file] || r.cut != ""
			r.done[file] = !unfinished[file]
		}
	}
	return r, nil
}

func (c cargoTest) runCrate(ctx context.Context, b Batch, r *report, in crate) error {
	cargo := func(arguments ...string) (*process, error) {
		words := b.toolWords("cargo")
		command := cargoCommand(words, slices.Concat(in.flags, arguments))
		own := slices.Index(command, in.flags[0])
		return b.start(ctx, r, invocation{words: command[:own], arguments: command[own:]})
	}
	for _, t := range b.Targets {
		r.arguments[t] = in.flags
	}
	p, err := cargo("--", "--list")
	if p == nil {
		return err
	}
	if p.ExitCode != 0 {
		r.fault(b.files(), "the crate does not build", withoutCargoProgress(p.output()))
		return nil
	}
	if programs := countTestLists(string(p.Stdout)); programs > 1 {
		r.fault(b.files(), fmt.Sprintf("%s starts %d test programs where one was asked for", p.name, programs), "")
		return nil
	}
	owners := c.choose(b, r, in, parseTestList(string(p.Stdout)))
	if len(owners) == 0 {
		return nil
	}
	names := slices.Sorted(maps.Keys(owners))
	options := []string{"--", "--show-output", "--format=pretty", "--color=never", "--exact"}
	if p, err = cargo(append(options, names...)...); p == nil {
		r.output = withoutCargoProgress(r.output)
		return err
	}
	p.Stderr = []byte(withoutCargoProgress(string(p.Stderr)))
	cases, complete := parseLibtest(string(p.Stdout), names)
	if !complete {
		b.endedEarly(r, p, true)
		return nil
	}
	failed := false
	for _, result := range cases {
		r.add(owners[strings.Join(result.Path, "::")], result)
		failed = failed || result.Status == testcase.Failed
	}
	if p.ExitCode != 0 && !failed {
		r.fault(b.files(), p.ending()+" though no test failed", p.output())
	}
	return nil
}

// choose returns the listed tests that the targets name, each with its file.
func (cargoTest) choose(b Batch, r *report, in crate, listed []string) map[string]string {
	owners := map[string]string{}
	modules := newModuleMap(b, in)
	for _, name := range listed {
		titles := strings.Split(name, "::")
		file := modules.fileOf(titles)
		for _, t := range b.Targets {
			if t.File != file || t.Name != "" && !testcase.Bears(titles, t.Name) {
				continue
			}
			owners[name] = file
			if !slices.Contains(r.arguments[t], "--exact") {
				r.arguments[t] = slices.Concat(in.flags, []string{"--", "--exact"})
			}
			r.arguments[t] = append(r.arguments[t], name)
		}
	}
	return owners
}
