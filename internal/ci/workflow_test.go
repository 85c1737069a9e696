package ci

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

func needTools(t *testing.T, names ...string) {
	t.Helper()
	for _, name := range names {
		if _, err := exec.LookPath(name); err != nil {
			if os.Getenv("ADRCHECK_REQUIRE_TOOLS") == "1" {
				t.Fatalf("this test needs %s on the PATH", name)
			}
			t.Skipf("this test needs %s on the PATH", name)
		}
	}
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func writeFiles(t *testing.T, files map[string]string) string {
	t.Helper()
	root := t.TempDir()
	for name, content := range files {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return root
}

type step struct {
	Name string            `yaml:"name"`
	If   string            `yaml:"if"`
	Env  map[string]string `yaml:"env"`
	Run  string            `yaml:"run"`
}

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct{ Steps []step }
}

func readAction(t *testing.T) action {
	t.Helper()
	var a action
	if err := yaml.Unmarshal([]byte(readFile(t, "../../action.yml")), &a); err != nil {
		t.Fatal(err)
	}
	return a
}

// actionAsWorkflow recasts the action as a reusable workflow, since actionlint reads only those.
func actionAsWorkflow(t *testing.T) string {
	var b strings.Builder
	b.WriteString("on:\n  workflow_call:\n    inputs:\n")
	for name := range readAction(t).Inputs {
		fmt.Fprintf(&b, "      %s: {type: string}\n", name)
	}
	_, steps, _ := strings.Cut(readFile(t, "../../action.yml"), "\n  steps:\n")
	return b.String() + "jobs:\n  action:\n    runs-on: ubuntu-latest\n    steps:\n" + steps
}

func TestWorkflowsPassActionlint(t *testing.T) {
	needTools(t, "actionlint")
	path, generated, err := Pipeline("github", "git@example.com:o/adrcheck.git@v1", noFile)
	if err != nil {
		t.Fatal(err)
	}
	files := map[string]string{
		".git/HEAD": "", "action.yml": readFile(t, "../../action.yml"),
		path: string(generated), ".github/workflows/action.yml": actionAsWorkflow(t),
	}
	recipes := regexp.MustCompile("(?s)```yaml\n(name: .*?)```").FindAllStringSubmatch(readFile(t, "../../docs/ci.md"), -1)
	if len(recipes) != 3 {
		t.Fatalf("found %d workflows in the manual, want 3", len(recipes))
	}
	for i, recipe := range recipes {
		// As a local action, its inputs and outputs are checked too.
		files[fmt.Sprintf(".github/workflows/recipe-%d.yml", i)] = strings.ReplaceAll(recipe[1], "OWNER/adrcheck@REF", "./")
	}
	lint := exec.CommandContext(t.Context(), "actionlint")
	lint.Dir = writeFiles(t, files)
	if out, err := lint.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}

func TestActionKeepsInputsOutOfScriptsAndInTheManual(t *testing.T) {
	a, manual := readAction(t), readFile(t, "../../docs/ci.md")
	for _, s := range a.Runs.Steps {
		if strings.Contains(s.Run, "${{") {
			t.Errorf("%q has an expression in its script", s.Name)
		}
		if _, hasToken := s.Env["GITHUB_TOKEN"]; hasToken != strings.HasPrefix(s.Name, "Comment") {
			t.Errorf("%q: the token belongs to the comment's step alone", s.Name)
		}
	}
	for name := range a.Inputs {
		if !strings.Contains(manual, "\n| `"+name+"` |") {
			t.Errorf("the manual lacks the input %s", name)
		}
	}
}
