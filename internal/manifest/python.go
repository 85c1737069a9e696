package manifest

import (
	"bytes"
	"cmp"
	"regexp"
	"slices"

	"adrcheck/internal/datafile"
)

// requirement finds the name that opens a PEP 508 requirement, or that a URL gives with #egg=.
var requirement = regexp.MustCompile(`^\s*([A-Za-z0-9][\w.-]*)\s*(?:$|[\[(<>=!~;@#\\])|^\s*[^#\s][^#]*#egg=([\w.-]+)`)

func requirementName(text string) string {
	if match := requirement.FindStringSubmatch(text); match != nil {
		return match[1] + match[2]
	}
	return ""
}

// devName matches the names that extras and requirements files for development have by custom.
var devName = regexp.MustCompile(`(?i)(^|[^a-z])(dev|develop|development|tests?|testing|docs?|lint|typing)([^a-z]|$)`)

func pyproject(_ string, root *datafile.Node) Manifest {
	m := Manifest{Name: cmp.Or(root.Child("project", "name"), root.Child("tool", "poetry", "name")).String()}
	addList := func(list *datafile.Node, dev bool) {
		for _, item := range list.Entries() {
			m.Dependencies = append(m.Dependencies, Dependency{Name: requirementName(item.Text), Dev: dev, Offset: item.Offset})
		}
	}
	addList(root.Child("project", "dependencies"), false)
	for _, extra := range root.Child("project", "optional-dependencies").Entries() {
		addList(extra, devName.MatchString(extra.Name))
	}
	for _, key := range []string{"dependency-groups.*", "tool.uv.dev-dependencies", "tool.pdm.dev-dependencies.*"} {
		for _, group := range present(root, key) {
			addList(group, true)
		}
	}
	m.addKeys(root, "tool.poetry.dependencies", false, nil)
	m.addKeys(root, "tool.poetry.dev-dependencies", true, nil)
	m.addKeys(root, "tool.poetry.group.*.dependencies", true, nil)
	// Poetry lists the interpreter, and an extra may draw on the package's other extras.
	isNoPackage := func(d Dependency) bool { return d.Name == "python" || d.Name == m.Name }
	m.Dependencies = slices.DeleteFunc(m.Dependencies, isNoPackage)
	return m
}

func readRequirements(file string, text []byte, _ Opener) (m Manifest, _ error) {
	offset, dev := 0, devName.MatchString(file)
	for line := range bytes.Lines(text) {
		name := requirementName(string(bytes.TrimSpace(line)))
		m.Dependencies = append(m.Dependencies, Dependency{Name: name, Dev: dev, Offset: offset})
		offset += len(line)
	}
	return m, nil
}
