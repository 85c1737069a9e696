package checks

import (
	"context"
	"fmt"
	"io/fs"
	"slices"
	"strings"
)

// maxStaticAttempts bounds the mutations that are tried for one way of breaking a check.
// More than one is needed because an allowance or a repeated key can absorb a mutation.
const maxStaticAttempts = 12

// treeEdits gives files a new text; nil removes the file.
type treeEdits map[string][]byte

// editedTree is a tree with some files changed in memory.
type editedTree struct {
	Tree
	edits treeEdits
	files []string
}

func editTree(tree Tree, edits treeEdits) Tree {
	files := slices.DeleteFunc(slices.Clone(tree.Files()), func(file string) bool {
		_, edited := edits[file]
		return edited
	})
	for file, text := range edits {
		if text != nil {
			files = append(files, file)
		}
	}
	slices.Sort(files)
	return editedTree{tree, edits, files}
}

func (t editedTree) Files() []string { return t.files }

func (t editedTree) ReadFile(file string) ([]byte, error) {
	text, edited := t.edits[file]
	switch {
	case !edited:
		return t.Tree.ReadFile(file)
	case text == nil:
		return nil, fs.ErrNotExist
	}
	return text, nil
}

// mutation is a change that must give a file one more violation.
type mutation struct {
	file, what string
	edits      treeEdits
	// mends reverses the trial, for a check of which no file passes: the edits must take a
	// violation away, which shows that undoing them brings it back.
	mends bool
}

// ProveStatic breaks the code in memory and requires the check to report a violation that it did
// not report before. Violations that the check already has do not disturb the trial.
func ProveStatic(ctx context.Context, tree Tree, spec Spec, jobs int) Proof {
	before := RunStatic(ctx, tree, spec, jobs)
	if before.Outcome == NoAnswer {
		return Proof{Inconclusive, "the check gives no answer: " + before.Reason}
	}
	files, _ := chooseFiles(tree.Files(), spec)
	var shown []string
	for _, attempts := range staticMutations(tree, spec.withPreset(), files) {
		if len(attempts) == 0 {
			return Proof{Unproved, "no way was found to break this check in any of its files"}
		}
		caught := slices.IndexFunc(attempts, func(m mutation) bool {
			after := RunStatic(ctx, editTree(tree, m.edits), spec, jobs)
			gain := judgedViolations(after, m.file) - judgedViolations(before, m.file)
			return after.Outcome != NoAnswer && (gain > 0 && !m.mends || gain < 0 && m.mends)
		})
		switch {
		case ctx.Err() != nil:
			return Proof{Inconclusive, "interrupted"}
		case caught < 0:
			return Proof{Toothless, attempts[0].what + " in memory, and the check reported nothing new"}
		}
		shown = append(shown, attempts[caught].what)
	}
	detail := shown[0] + " in memory, and the check reported it"
	if len(shown) > 1 {
		detail += fmt.Sprintf("; each of its %d forbidden names was caught in that way", len(shown))
	}
	return Proof{Proved, detail}
}

// judgedViolations counts a file's violations. A file that could not be followed proves nothing.
func judgedViolations(result Result, file string) (count int) {
	for _, violation := range result.Violations {
		if violation.Path == file && !strings.HasPrefix(violation.Content, unreadFileContent) {
			count++
		}
	}
	return count
}
