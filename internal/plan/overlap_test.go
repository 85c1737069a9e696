package plan

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/model"
)

type memoryTree map[string]string

func (t memoryTree) Files() []string { return slices.Sorted(maps.Keys(t)) }

func (t memoryTree) ReadFile(path string) ([]byte, error) { return []byte(t[path]), nil }

func TestRelate(t *testing.T) {
	p := &planner{tree: memoryTree{
		"a_test.go": "func TestG(t *testing.T) {}",
		"a.test.js": "describe('guard', () => { it('bounds', () => {}) })\nit('other', () => {})",
	}}
	for _, c := range []struct {
		runner, declared, test string
		want                   overlap
	}{
		{"go", "TestG", "a_test.go::TestG/sub", covers},
		{"go", "TestG", "a_test.go", shares},
		{"go", "TestG", "b_test.go", apart},
		{"go", "TestG", "a_test.go::TestGo", apart},
		{"go", "a_test.go::TestG/sub", "a_test.go::TestG", shares},
		{"go", "*_test.go", "a_test.go::TestG", covers},
		{"pytest", "t.py::TestK", "t.py::TestK::test_m", covers},
		{"pytest", "test_m", "t.py::TestK::test_m[1]", covers},
		{"pytest", "t.py::test_m", "u.py::test_m", apart},
		{"node", "a.test.js::guard", "a.test.js::guard > bounds", covers},
		{"node", "a.test.js::guard", "a.test.js::bounds", shares},
		{"node", "a.test.js::bounds", "a.test.js::other", apart},
	} {
		if got := p.relate(&config.Check{Spec: checks.Spec{Runner: c.runner, Tests: []string{c.declared}}}, c.test); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

func TestOnlyTheSameCommandAnswersForAPin(t *testing.T) {
	for _, c := range []struct {
		run, dir, ref, resolved string
		want                    bool
	}{
		{"npm run --silent lint", "", "pnpm lint", "package.json::lint", true},
		{"npm run lint", "pkg", "npm run lint", "pkg/package.json::lint", true},
		{"npm run lint", "", "npm run lint", "pkg/package.json::lint", false},
		{"npm run lint", "", "pnpm --filter pkg lint", "package.json::lint", false},
		{"pnpm --filter pkg lint", "", "pnpm --filter pkg lint", "pkg/package.json::lint", true},
		{"make -n layers", "", "make layers", "Makefile::layers", false},
		{"make ok", "", "make -C pkg ok", "Makefile::ok", false},
		{"./tools/a.sh", "", "tools/a.sh", "tools/a.sh", true},
		{"uv run python a.py", "tools", "tools/a.py", "tools/a.py", true},
		{"bash -n tools/a.sh", "", "tools/a.sh", "tools/a.sh", false},
		{"shellcheck tools/a.sh", "", "tools/a.sh", "tools/a.sh", false},
	} {
		pin := model.Pin{Ref: c.ref, Target: model.Target{Resolved: []string{c.resolved}}}
		if got := runsPin(&config.Check{Spec: checks.Spec{Run: strings.Fields(c.run), Launch: config.Launch{Dir: c.dir}}}, pin); got != c.want {
			t.Errorf("%+v: got %t", c, got)
		}
	}
}
