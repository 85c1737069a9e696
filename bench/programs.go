package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

const (
	adrcheck = "adrcheck"
	vale     = "vale"
	rumdl    = "rumdl"
	astGrep  = "ast-grep"
)

type peer struct {
	name, install string
	// native is where npm keeps the real program, from node_modules.
	native string
}

var allPeers = []peer{
	{vale, "`micromamba install -c conda-forge vale`", ""},
	{rumdl, "`npm install -g rumdl`", "@rumdl/cli-*/rumdl"},
	{astGrep, "`micromamba install -c conda-forge ast-grep` or `npm install -g @ast-grep/cli`", "@ast-grep/cli-*/ast-grep"},
}

// findPeers locates the peers that the cases need, and names all that are missing.
func findPeers(cases []benchCase, given map[string]*string) (map[string]string, error) {
	programs := map[string]string{}
	var errs []error
	for _, p := range allPeers {
		if !slices.ContainsFunc(cases, func(c benchCase) bool { return slices.Contains(c.peers, p.name) }) {
			continue
		}
		program, err := p.locate(*given[p.name])
		if err != nil {
			errs = append(errs, fmt.Errorf("the peer %s is missing (%w); install it with %s, or give its path with -%[1]s", p.name, err, p.install))
		}
		programs[p.name] = program
	}
	return programs, errors.Join(errs...)
}

// locate looks past npm's launcher script, since Node's start would be counted against the peer.
func (p peer) locate(name string) (string, error) {
	program, err := absoluteProgram(name)
	if err != nil || !isScript(program) {
		return program, err
	}
	script, err := filepath.EvalSymlinks(program)
	if err != nil {
		return "", err
	}
	for dir := filepath.Dir(script); p.native != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		modules := filepath.Join(dir, "node_modules")
		// Glob fails only on a bad pattern.
		if found, _ := fs.Glob(os.DirFS(modules), p.native); len(found) > 0 {
			return filepath.Join(modules, found[0]), nil
		}
	}
	return "", fmt.Errorf("%s is a launcher script, whose own time would be measured too", program)
}

func absoluteProgram(name string) (string, error) {
	program, err := exec.LookPath(name)
	if err != nil {
		return "", err
	}
	return filepath.Abs(program)
}

func isScript(program string) bool {
	file, err := os.Open(program)
	if err != nil {
		return false
	}
	defer file.Close()
	start := make([]byte, 2)
	_, err = io.ReadFull(file, start)
	return err == nil && string(start) == "#!"
}

// findOrBuild returns the given adrcheck, or builds one the way a release does.
func (b *bench) findOrBuild(ctx context.Context, given string) (string, error) {
	if given != "" {
		return absoluteProgram(given)
	}
	return b.build(ctx, adrcheck)
}

func (b *bench) build(ctx context.Context, name string, flags ...string) (string, error) {
	fmt.Fprintln(b.progress, "building", name)
	program := filepath.Join(b.scratch, name)
	args := slices.Concat([]string{"build", "-trimpath", "-ldflags=-s -w", "-o", program}, flags)
	build := exec.CommandContext(ctx, "go", append(args, "adrcheck/cmd/adrcheck")...)
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		return "", fmt.Errorf("building adrcheck: %w\n%sRun this in adrcheck's checkout, or give -adrcheck", err, output)
	}
	return program, nil
}

func (b *bench) readVersions(ctx context.Context) error {
	for _, program := range append(slices.SortedFunc(maps.Values(b.programs), byBaseName), "git") {
		version, err := b.output(ctx, b.scratch, program, "--version")
		if err != nil {
			return err
		}
		b.versions = append(b.versions, strings.TrimSpace(version))
	}
	return nil
}

func byBaseName(a, b string) int { return strings.Compare(filepath.Base(a), filepath.Base(b)) }

// output runs a program that is not being measured.
func (b *bench) output(ctx context.Context, dir string, argv ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Env, cmd.Stderr = dir, b.env, &stderr
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("%s: %w\n%s", strings.Join(argv, " "), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(output), nil
}

// toolEnvironment keeps what a program needs to start, so that no setting of the user's or of a CI
// service changes a tool's work. It also keeps git from refreshing the checkout's index.
func toolEnvironment(env []string) []string {
	kept := slices.DeleteFunc(slices.Clone(env), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return !slices.Contains([]string{"PATH", "HOME", "TMPDIR"}, name)
	})
	return append(kept, "NO_COLOR=1", "GIT_OPTIONAL_LOCKS=0")
}
