package engine

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/config"
	"adrcheck/internal/kind/rego"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/internal/typo"
	"adrcheck/model"
	"adrcheck/policies"
)

// maxPolicySize is the largest Rego file that is read, in bytes.
const maxPolicySize = 1 << 20

type keptPolicies struct {
	files []policies.File
	set   func() (*policies.Set, error)
}

// loadPolicies compiles the rules, and checks the configuration's names against them.
func (w *Workspace) loadPolicies(tree model.Tree, cfg *config.Config) (*policies.Set, error) {
	files, err := configuredPolicies(tree, cfg)
	if err != nil {
		return nil, err
	}
	kept := w.policies.Load()
	if kept == nil || !slices.Equal(kept.files, files) {
		kept = &keptPolicies{files, sync.OnceValues(func() (*policies.Set, error) { return policies.Load(files) })}
		w.policies.Store(kept)
	}
	set, err := kept.set()
	if err != nil {
		return nil, err
	}
	var errs []error
	var ids []string
	for _, rule := range set.Rules() {
		ids = append(ids, rule.ID)
	}
	for _, setting := range cfg.Rules {
		if !slices.Contains(ids, setting.Rule) {
			advice := typo.Advice(setting.Rule, ids)
			errs = append(errs, cfg.Errorf(setting.Position, "unknown rule %q; %s", setting.Rule, advice))
		}
	}
	// A folder of helpers is fine beside one of rules.
	if len(cfg.Policies) > 0 && !slices.ContainsFunc(set.Rules(), byUser) {
		errs = append(errs, cfg.Errorf(cfg.Policies[0].Position,
			"%s defines no rule; a rule is a package adrcheck.rules.NAME with a set named findings", files[0].Path))
	}
	return set, errors.Join(errs...)
}

func byUser(rule policies.Rule) bool { return rule.Path != "" }

func configuredPolicies(tree model.Tree, cfg *config.Config, paths ...string) ([]policies.File, error) {
	for _, folder := range cfg.Policies {
		found := regoFiles(tree.Files(), folder.Value)
		if len(found) == 0 {
			return nil, cfg.Errorf(folder.Position, "the policy folder %q is missing, or holds no .rego file", folder.Value)
		}
		paths = append(paths, found...)
	}
	return readPolicies(paths, tree.ReadFile)
}

func regoFiles(files []string, folder string) []string {
	if _, isFile := slices.BinarySearch(files, folder); isFile {
		files, folder = []string{folder}, "."
	}
	return slices.DeleteFunc(slices.Clone(repo.Under(files, folder)), func(file string) bool {
		return !strings.EqualFold(path.Ext(file), ".rego")
	})
}

func readPolicies(paths []string, read func(string) ([]byte, error)) ([]policies.File, error) {
	slices.Sort(paths)
	var files []policies.File
	for _, file := range slices.Compact(paths) {
		data, err := read(file)
		if err == nil && len(data) > maxPolicySize {
			err = fmt.Errorf("it has %d bytes, past the limit of %d", len(data), maxPolicySize)
		}
		var text string
		if err == nil {
			text, err = textfile.Decode(data)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: cannot read the policy: %w", file, err)
		}
		files = append(files, policies.File{Path: file, Text: text})
	}
	return files, nil
}

// PolicyInput returns what the policy of a rego check sees.
func (p *Project) PolicyInput(ctx context.Context, id string) (rego.Input, error) {
	var ids []string
	for _, check := range p.Config.Checks {
		switch {
		case string(check.Kind) != rego.Kind.Name:
		case check.ID == id:
			return rego.ReadInput(ctx, p.Tree, check.Settings())
		default:
			ids = append(ids, check.ID)
		}
	}
	if len(ids) == 0 {
		return rego.Input{}, fmt.Errorf("%s declares no check of kind rego", p.configPath())
	}
	return rego.Input{}, fmt.Errorf("%s declares no rego check %q; %s", p.configPath(), id, typo.Advice(id, ids))
}

// checkPolicies returns the policies of the rego checks, each with the tests in the file that is named after it.
func (p *Project) checkPolicies() (paths []string) {
	for _, check := range p.Config.Checks {
		if policy := rego.PolicyOf(check.Settings()); policy != "" {
			paths = append(paths, policy)
			paths = append(paths, regoFiles(p.Tree.Files(), strings.TrimSuffix(policy, ".rego")+"_test.rego")...)
		}
	}
	return paths
}

// TestPolicies runs the Rego tests in the named folders, or else those of the configured folders and
// rego checks, or else those of the built-in rules. Finding no test is an error.
func (p *Project) TestPolicies(ctx context.Context, folders []string) ([]policies.TestResult, error) {
	var files []policies.File
	var err error
	if len(folders) == 0 {
		files, err = configuredPolicies(p.Tree, p.Config, p.checkPolicies()...)
	} else {
		files, err = p.namedPolicies(folders)
	}
	if err != nil {
		return nil, err
	}
	results, err := policies.Test(ctx, files)
	if err == nil && !slices.ContainsFunc(results, func(r policies.TestResult) bool { return !r.Skipped }) {
		return nil, fmt.Errorf("%s: no tests found; a test is a rule whose name starts with test_", path.Dir(files[0].Path))
	}
	return results, err
}

func (p *Project) namedPolicies(folders []string) ([]policies.File, error) {
	var paths []string
	for _, named := range folders {
		folder := p.fromRoot(named)
		info, err := os.Stat(p.onDisk(folder))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", named, repo.Cause(err))
		}
		listed := []string{folder}
		if info.IsDir() {
			listed = p.listNamed(folder)
		}
		found := regoFiles(listed, ".")
		if len(found) == 0 {
			return nil, fmt.Errorf("%s: no .rego file is there", named)
		}
		paths = append(paths, found...)
	}
	return readPolicies(paths, p.readNamed)
}
