package runner

import (
	"context"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/proc"
)

type pytest struct{}

var (
	pytestConfigs = []string{
		"pytest.ini", ".pytest.ini", "pytest.toml", ".pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg",
	}
	localPytests = []string{".venv/bin/pytest", "venv/bin/pytest", ".venv/Scripts/pytest.exe", "venv/Scripts/pytest.exe"}
)

// pytestUsageError is the exit code for a conftest.py that does not load, among other things.
const pytestUsageError = 4

func (pytest) place(s Setup, file string) (dir, unit string) {
	return s.projectDir(file, func(dir string) bool {
		return slices.ContainsFunc(pytestConfigs, func(name string) bool { return s.has(path.Join(dir, name)) })
	}), ""
}

func (pytest) starter(b Batch) []string {
	if len(b.setup.Command) > 0 {
		return b.setup.Command
	}
	if local := b.installed(b.setup.Root, localPytests...); local != "" && proc.Getenv(b.setup.Env, "VIRTUAL_ENV") == "" {
		return []string{local}
	}
	return []string{"pytest"}
}

func (y pytest) words(b Batch, t Target, _ *report, failure []string) []string {
	id := b.argument(t.File)
	for _, title := range failure {
		if !strings.HasPrefix(title, "[") {
			id += "::"
		}
		id += title
	}
	words := append(slices.Clone(y.starter(b)), id)
	if len(failure) == 0 && t.Name != "" {
		name := testcase.SplitParameters(t.Name)[0]
		words = append(words, "-k", name[strings.LastIndexAny(name, ":. ")+1:])
	}
	return words
}

func (y pytest) run(ctx context.Context, b Batch) (*report, error) {
	r := newReport()
	p, events, err := b.observe(ctx, r, "adrcheck_events.py", func(script string) (invocation, error) {
		return y.prepare(b, filepath.Dir(script))
	})
	if err != nil {
		return nil, err
	}
	// The exit code is left aside: plugins fail a partial run for its coverage.
	complete := b.record(r, events)
	switch {
	case p == nil:
	case p.ExitCode == pytestUsageError:
		// The fault may be that of one folder, so the files get another try without each other.
		b.endedEarly(r, p, len(b.files()) > 1)
	case !complete:
		b.endedEarly(r, p, len(events) > 0 || len(b.Targets) > 1 && len(p.Stdout) > 0)
	}
	return r, nil
}

// prepare passes the names in a file, for the plugin to select by.
func (y pytest) prepare(b Batch, folder string) (invocation, error) {
	selection := map[string][]string{}
	for _, t := range b.Targets {
		selection[b.absolute(t.File)] = append(selection[b.absolute(t.File)], t.Name)
	}
	selectionFile := filepath.Join(folder, "selection.json")
	encoded, err := json.Marshal(selection)
	if err == nil {
		err = os.WriteFile(selectionFile, encoded, 0o600)
	}
	searchPath := folder
	if inherited := proc.Getenv(b.setup.Env, "PYTHONPATH"); inherited != "" {
		searchPath = inherited + string(filepath.ListSeparator) + folder
	}
	arguments := []string{
		"-p", "adrcheck_events", "-o", "cache_dir=" + filepath.Join(folder, "cache"),
		"--continue-on-collection-errors", "--maxfail=0", "--tb=short", "--color=no", "-q",
	}
	for _, file := range b.files() {
		arguments = append(arguments, b.argument(file))
	}
	env := []string{"PYTHONPATH=" + searchPath, "PYTHONDONTWRITEBYTECODE=1", "ADRCHECK_SELECTION=" + selectionFile}
	return invocation{words: y.starter(b), arguments: arguments, env: env}, err
}
