package checks

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

// TestMarkedFixtures runs each archive in testdata/static. Its comment is a Spec as JSON, and its
// files say what each line holds after an arrow: "ok" for a call that passes, or else words of the
// message. A line without an arrow must hold no site. Each check must also be proved able to fail.
func TestMarkedFixtures(t *testing.T) {
	archives, err := filepath.Glob("testdata/static/*.txtar")
	if err != nil || len(archives) == 0 {
		t.Fatal("no fixtures", err)
	}
	for _, name := range archives {
		t.Run(filepath.Base(name), func(t *testing.T) {
			archive, err := txtar.ParseFile(name)
			if err != nil {
				t.Fatal(err)
			}
			var spec Spec
			if err := json.Unmarshal(archive.Comment, &spec); err != nil {
				t.Fatal(err)
			}
			for _, file := range archive.Files {
				checkMarkedFile(t, spec, file.Name, string(file.Data))
			}
		})
	}
}

func checkMarkedFile(t *testing.T, spec Spec, file, marked string) {
	t.Helper()
	lines, wanted, calls := strings.Split(marked, "\n"), map[int]string{}, 0
	for i, line := range lines {
		code, want, found := strings.Cut(line, "← ")
		if lines[i] = code; found && want != "ok" {
			wanted[i+1] = want
		}
		if found && !strings.Contains(want, "passed on") {
			calls++
		}
	}
	tree := textTree{file: strings.Join(lines, "\n")}
	result := runOnTexts(t, spec, tree)
	for _, v := range result.Violations {
		want, found := wanted[v.Line]
		if delete(wanted, v.Line); !found || !strings.Contains(v.Message, want) || v.Undecided != strings.HasPrefix(v.Message, "cannot") {
			t.Errorf("%s:%d: got %q, want %q: %s", file, v.Line, v.Message, want, lines[v.Line-1])
		}
	}
	for line, want := range wanted {
		t.Errorf("%s:%d: got nothing, want %q: %s", file, line, want, lines[line-1])
	}
	if spec.Kind == Call && result.Subjects != calls {
		t.Errorf("%s: got %d calls, want %d", file, result.Subjects, calls)
	}
	if proof := ProveStatic(t.Context(), tree, overAllFiles(spec), 1); result.Outcome != NoAnswer && proof.Outcome != Proved {
		t.Errorf("%s: %+v", file, proof)
	}
}
