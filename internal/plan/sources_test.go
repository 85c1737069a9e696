package plan

import (
	"strings"
	"testing"
)

func TestSourcesOfACommand(t *testing.T) {
	tree := memoryTree{
		"package.json":  `{"scripts": {"lint": "CI=1 npm run layers && eslint -c rules.js src/a.js", "layers": "node a.js", "loop": "npm run loop"}}`,
		"composer.json": `{"scripts": {"lint": ["php a.js"]}}`,
		"Makefile":      "lint: layers\n\t@sh a.sh\n\nlayers:\n\ttrue\nother:\n\tnode a.js\n",
		"a.js":          "1", "a.sh": "1", "rules.js": "1", "src/a.js": "1", "tools/x/main.go": "1", "tools/y.py": "1",
	}
	for command, want := range map[string]string{
		"npm run --silent lint": "package.json::lint package.json::layers a.js rules.js",
		"pnpm loop":             "package.json::loop",
		"composer lint":         "composer.json::lint a.js",
		"make lint":             "Makefile::lint a.sh Makefile::layers",
		"./a.sh src/a.js":       "a.sh",
		"eslint src/a.js":       "",
		"go run ./tools/x":      "tools/x/main.go",
		"python -m tools.y":     "tools/y.py",
	} {
		var got []string
		for _, source := range Sources(tree, "", strings.Fields(command)) {
			got = append(got, strings.TrimSuffix(source.Path+"::"+source.Task, "::"))
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s: got %q, want %q", command, got, want)
		}
	}
}
