package runner

import (
	"context"
	"encoding/json"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"adrcheck/internal/lang/rust"
)

// crate is a Cargo target: a library, a program, an integration test, an example or a benchmark.
type crate struct {
	// root is its first source file, relative to the repository's root.
	root string
	// flags select it on the command line.
	flags []string
}

type cargoMetadata struct {
	Packages []struct {
		Name     string `json:"name"`
		Manifest string `json:"manifest_path"`
		Targets  []struct {
			Name   string   `json:"name"`
			Kind   []string `json:"kind"`
			Source string   `json:"src_path"`
		} `json:"targets"`
	} `json:"packages"`
}

// crates asks Cargo for the targets of the batch's package. If it cannot say, r holds the cause.
func (b Batch) crates(ctx context.Context, r *report) ([]crate, error) {
	words := b.toolWords("cargo")
	if at := slices.Index(words, "test"); at > 0 {
		words = words[:at]
	} else {
		words = []string{"cargo"}
	}
	arguments := []string{"metadata", "--no-deps", "--format-version=1"}
	p, err := b.start(ctx, r, invocation{words: words, arguments: arguments})
	if p == nil {
		return nil, err
	}
	var metadata cargoMetadata
	if decoded := json.Unmarshal(p.Stdout, &metadata) == nil; !decoded || p.ExitCode != 0 {
		r.fault(b.files(), "cargo cannot read the package's manifest", string(p.Stderr))
		return nil, nil
	}
	_, home := cargoTest{}.place(b.setup, b.Targets[0].File)
	var crates []crate
	for _, pkg := range metadata.Packages {
		if filepath.Dir(pkg.Manifest) != b.absolute(home) {
			continue
		}
		for _, target := range pkg.Targets {
			root, err := filepath.Rel(b.setup.Root, target.Source)
			if err != nil || len(target.Kind) == 0 || target.Kind[0] == "custom-build" {
				continue
			}
			flag := "--lib"
			if kind := target.Kind[0]; slices.Contains([]string{"bin", "test", "example", "bench"}, kind) {
				flag = "--" + kind + "=" + target.Name
			}
			crates = append(crates, crate{filepath.ToSlash(root), []string{"--package=" + pkg.Name, flag}})
		}
	}
	return crates, nil
}

// cratesOf returns the indexes of the crates that may hold the file.
func (b Batch) cratesOf(file string, crates []crate) []int {
	var declaring, nearby []int
	for i, c := range crates {
		if c.root == file {
			return []int{i}
		}
		below, inside := strings.CutPrefix(file, strings.TrimPrefix(path.Dir(c.root)+"/", "./"))
		if !inside {
			continue
		}
		nearby = append(nearby, i)
		module, _, _ := strings.Cut(strings.TrimSuffix(below, ".rs"), "/")
		if source, _ := b.setup.Tree.ReadFile(c.root); rust.Declared(source, "mod")[module] {
			declaring = append(declaring, i)
		}
	}
	if len(declaring) > 0 {
		return declaring
	}
	return nearby
}

// moduleMap finds the file of a test from its module path.
type moduleMap struct {
	batch     Batch
	crate     crate
	functions map[string]map[string]bool
}

func newModuleMap(b Batch, c crate) moduleMap { return moduleMap{b, c, map[string]map[string]bool{}} }

func (m moduleMap) fileOf(titles []string) string {
	file, dir := m.crate.root, path.Dir(m.crate.root)
	for _, module := range titles[:len(titles)-1] {
		dir = path.Join(dir, strings.TrimPrefix(module, "r#"))
		for _, candidate := range []string{dir + ".rs", dir + "/mod.rs"} {
			if m.batch.setup.has(candidate) {
				file = candidate
			}
		}
	}
	// A path attribute or include! puts the function into a file that its module path does not name.
	if function := titles[len(titles)-1]; !m.defines(file, function) {
		for _, wanted := range m.batch.files() {
			if m.defines(wanted, function) && m.batch.setup.mentions(file, path.Base(wanted)+`"`) {
				return wanted
			}
		}
	}
	return file
}

func (m moduleMap) defines(file, function string) bool {
	if m.functions[file] == nil {
		source, _ := m.batch.setup.Tree.ReadFile(file) // an unreadable file defines nothing
		m.functions[file] = rust.Declared(source, "fn")
	}
	return m.functions[file][function]
}
