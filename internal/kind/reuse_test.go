package kind

import (
	"context"
	"io/fs"
	"maps"
	"slices"
	"strings"
	"testing"

	"adrcheck/model"
)

type versions struct{ texts map[string]string }

func (v *versions) Files() []string { return slices.Sorted(maps.Keys(v.texts)) }

func (v *versions) ReadFile(path string) ([]byte, error) {
	if text, ok := v.texts[path]; ok {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

func (v *versions) Changed(since model.Tree) (paths []string, known bool) {
	for _, path := range []string{"a", "b", "c", "other", "word"} {
		if v.texts[path] != since.(*versions).texts[path] {
			paths = append(paths, path)
		}
	}
	return paths, true
}

func TestOnlyWhatChangedIsInspectedAgain(t *testing.T) {
	texts, tree := map[string]string{"a": "x", "b": "y", "word": "x"}, NewTree(nil)
	word := func(view *Tree) string {
		text, _ := TreeFact(view, "word", func() ([]byte, error) { return view.ReadFile("word") })
		return string(text)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, step := range []struct {
		path, text, setting string
		interrupt           bool
		looked, found       string
	}{
		{path: "other", text: "1", looked: "ab", found: "a"},
		{path: "other", text: "2", found: "a"},
		{path: "b", text: "x", looked: "b", found: "ab"},
		{path: "c", text: "y", looked: "c", found: "ab"},
		{path: "a", text: "z", interrupt: true, found: "b"},
		{path: "other", text: "3", looked: "a", found: "b"},
		{path: "other", text: "4", found: "b"},
		{path: "word", text: "y", looked: "abc", found: "c"},
		{path: "other", text: "5", setting: "new", looked: "abc", found: "c"},
	} {
		texts[step.path] = step.text
		tree = tree.Next(&versions{maps.Clone(texts)})
		word(tree.View()) // another check has worked the fact out
		files, _ := tree.Choose([]string{"?"}, nil)
		pass := &Pass{Context: t.Context(), Tree: tree.View(), Files: files, Settings: Settings{"k": step.setting}, Jobs: 1}
		if step.interrupt {
			pass.Context = cancelled
		}
		looked, found := "", ""
		for _, seen := range pass.InspectCached(func(file *File) Inspection {
			looked += file.Path
			return Inspection{Subjects: strings.Count(string(file.Text), word(pass.Tree))}
		}) {
			found += strings.Repeat(seen.Path, seen.Subjects)
		}
		if looked != step.looked || found != step.found {
			t.Errorf("%+v: looked at %q and found %q", step, looked, found)
		}
	}
}
