package python

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/pelletier/go-toml/v2"

	"adrcheck/internal/lang"
)

var projectFiles = []string{"pyproject.toml", "setup.py", "setup.cfg", "requirements.txt"}

// project is a folder with one of the projectFiles.
type project struct {
	folder, name string
	// roots are the folders that its settings, or else its layout, put on the search path.
	roots []string
	// requires maps the normal name of each distribution that it asks for to the name as written.
	requires map[string]string
}

// pyproject holds the settings that name source roots. Tools differ on whether they take a list.
type pyproject struct {
	Project struct{ Name string }
	Tool    struct {
		Setuptools struct {
			PackageDir map[string]string `toml:"package-dir"`
			Packages   any
		}
		Poetry struct {
			Name     string
			Packages []struct{ From string }
		}
		Hatch struct {
			Build struct {
				Targets struct{ Wheel struct{ Packages []string } }
			}
		}
		Maturin struct {
			PythonSource string `toml:"python-source"`
		}
		Pytest struct {
			Options struct{ Pythonpath any } `toml:"ini_options"`
		}
	}
}

// requirement finds the name that starts a quoted requirement or a line.
var requirement = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?m)(?:^\s*|["'])([A-Za-z][\w.-]*)\s*(?:[\[<>=!~;@"']|$)`)
})

func readProject(tree lang.Tree, folder string) project {
	var settings pyproject
	// What was read before a fault still serves.
	_ = toml.Unmarshal(tree.Manifest(path.Join(folder, "pyproject.toml")), &settings)
	tool := settings.Tool
	roots := slices.Concat(
		words(tool.Setuptools.Packages, "find", "where"), words(tool.Pytest.Options.Pythonpath),
		[]string{tool.Setuptools.PackageDir[""], tool.Maturin.PythonSource},
	)
	for _, included := range tool.Poetry.Packages {
		roots = append(roots, included.From)
	}
	for _, included := range tool.Hatch.Build.Targets.Wheel.Packages {
		roots = append(roots, path.Dir(included))
	}
	p := project{folder: folder, name: cmp.Or(settings.Project.Name, tool.Poetry.Name), requires: map[string]string{}}
	for _, root := range append(slices.DeleteFunc(roots, func(root string) bool { return root == "" }), "src", ".") {
		p.roots = append(p.roots, path.Join(folder, root))
	}
	for _, file := range projectFiles {
		for _, match := range requirement().FindAllSubmatch(tree.Manifest(path.Join(folder, file)), -1) {
			p.requires[normalName(string(match[1]))] = string(match[1])
		}
	}
	maps.DeleteFunc(p.requires, func(name, _ string) bool { return name == normalName(p.name) })
	return p
}

// words returns the string or the list of strings that lies under the keys of a TOML value.
func words(value any, keys ...string) (found []string) {
	for _, key := range keys {
		table, _ := value.(map[string]any)
		value = table[key]
	}
	switch value := value.(type) {
	case string:
		return strings.Fields(value)
	case []any:
		for _, item := range value {
			found = append(found, words(item)...)
		}
	}
	return found
}
