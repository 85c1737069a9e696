package checks

import (
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"
)

// textTree is a Tree in memory. A file whose text is lockedText cannot be read.
type textTree map[string]string

const lockedText = "<locked>"

func (t textTree) Files() []string { return slices.Sorted(maps.Keys(t)) }

func (t textTree) ReadFile(file string) ([]byte, error) {
	if text, found := t[file]; found && text != lockedText {
		return []byte(text), nil
	}
	return nil, &fs.PathError{Op: "open", Path: "/absolute/" + file, Err: fs.ErrPermission}
}

// overAllFiles completes a spec: it is called "guard", and takes every file unless it says otherwise.
func overAllFiles(spec Spec) Spec {
	spec.ID = "guard"
	if spec.Files == nil {
		spec.Files = []string{"**"}
	}
	return spec
}

func runOnTexts(t *testing.T, spec Spec, tree textTree) Result {
	t.Helper()
	spec = overAllFiles(spec)
	if err := spec.Validate(); err != nil {
		t.Fatal(err)
	}
	return RunStatic(t.Context(), tree, spec, 2)
}

// violationLines prints a result's violations, one a line.
func violationLines(result Result) string {
	var lines []string
	for _, v := range result.Violations {
		lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", v.Path, v.Line, v.Column, v.Message))
	}
	return strings.Join(lines, "\n")
}

var (
	spawnTimeoutSpec  = Spec{Kind: Call, Preset: "node-spawn-timeout"}
	pythonTimeoutSpec = Spec{Kind: Call, Preset: "python-subprocess-timeout"}
)

const spawnImport = "import { spawnSync } from 'node:child_process'\n"
