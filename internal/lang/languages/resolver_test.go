package languages_test

import (
	"io/fs"
	"maps"
	"slices"
	"testing"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
)

type textTree map[string]string

func (t textTree) Files() []string { return slices.Sorted(maps.Keys(t)) }

func (t textTree) ReadFile(file string) ([]byte, error) {
	if text, found := t[file]; found {
		return []byte(text), nil
	}
	return nil, fs.ErrNotExist
}

// FuzzResolver gives one text to every manifest, and requires each resolved file to be in the tree.
func FuzzResolver(f *testing.F) {
	f.Add(`{"extends": "./tsconfig", "compilerOptions": {"baseUrl": "..", "paths": {"@/*": ["p/*", "/*"]}}}`, "@/src/b")
	f.Add(`{"name": "p", "workspaces": ["*"], "exports": {"./*": [{"a": "./dist/*.js"}]}, "imports": {"#a": "#a"}}`, "p/b")
	f.Add("[package]\nname = 'p'\n[lib]\npath = '..'\n[dependencies]\nq = { path = '.', workspace = true }", "super::q::b")
	f.Add("[project]\nname = 'p'\n[tool.setuptools.packages.find]\nwhere = ['../..', 1]", "....src.b")
	f.Add("module m\nreplace q => ./p\nrequire r v1.0.0", "q/src")
	f.Fuzz(func(t *testing.T, manifest, name string) {
		tree := textTree{}
		for _, file := range []string{"tsconfig.json", "package.json", "Cargo.toml", "pyproject.toml", "go.mod", "go.work"} {
			tree[file], tree["p/"+file] = manifest, manifest
		}
		endings := []string{".ts", ".py", ".go", ".rs"}
		for _, ending := range endings {
			tree["p/src/a"+ending], tree["p/src/b"+ending] = "", ""
		}
		resolver := languages.NewResolver(tree)
		for _, ending := range endings {
			for _, name := range []string{name, resolver.Spell("p/src/a"+ending, "p/src/b"+ending)} {
				for _, file := range resolver.Resolve("p/src/a"+ending, lang.Import{Name: name}).Files {
					if _, found := tree[file]; !found {
						t.Errorf("%q leads to %s, which is not in the tree", name, file)
					}
				}
			}
		}
	})
}
