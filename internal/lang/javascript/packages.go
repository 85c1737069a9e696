package javascript

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"adrcheck/internal/glob"
	"adrcheck/internal/lang"
)

// maxConditionDepth bounds the nesting of conditions in exports and imports.
const maxConditionDepth = 8

// packageJSON is a package.json as it is written.
type packageJSON struct {
	Name, Source, Types, Module, Main string
	Exports, Workspaces               json.RawMessage
	Imports                           map[string]json.RawMessage

	Dependencies, DevDependencies, PeerDependencies, OptionalDependencies map[string]string
}

// npmPackage is what a package.json says of names.
type npmPackage struct {
	name string
	// exports and imports map a pattern to its targets under any condition, as written.
	exports, imports map[string][]string
	dependencies     map[string]string
	workspaces       []string
}

func readPackage(tree lang.Tree, folder string) npmPackage {
	written := decode[packageJSON](tree.Manifest(path.Join(folder, "package.json")))
	p := npmPackage{
		name: written.Name, exports: map[string][]string{}, imports: map[string][]string{},
		dependencies: map[string]string{},
	}
	for _, table := range []map[string]string{
		written.OptionalDependencies, written.PeerDependencies, written.DevDependencies, written.Dependencies,
	} {
		maps.Copy(p.dependencies, table)
	}
	for pattern, value := range written.Imports {
		p.imports[pattern] = conditionTargets(value, 0)
	}
	for pattern, value := range decode[map[string]json.RawMessage](written.Exports) {
		if strings.HasPrefix(pattern, ".") {
			p.exports[pattern] = conditionTargets(value, 0)
		}
	}
	if len(p.exports) == 0 {
		entries := conditionTargets(written.Exports, 0)
		entries = append(entries, written.Source, written.Types, written.Module, written.Main)
		p.exports["."] = slices.DeleteFunc(entries, func(entry string) bool { return entry == "" })
	}
	type list struct{ Packages []string }
	var pnpm list
	_ = yaml.Unmarshal(tree.Manifest(path.Join(folder, "pnpm-workspace.yaml")), &pnpm) // A faulty one lists nothing.
	yarn := decode[list](written.Workspaces)
	p.workspaces = slices.Concat(stringsOf(written.Workspaces), yarn.Packages, pnpm.Packages)
	return p
}

// conditionTargets lists the paths of a string, a list or a table of conditions.
func conditionTargets(value json.RawMessage, depth int) (targets []string) {
	if target := decode[string](value); target != "" {
		return []string{target}
	}
	if depth == maxConditionDepth {
		return nil
	}
	choices, conditions := decode[[]json.RawMessage](value), decode[map[string]json.RawMessage](value)
	// Backwards, "types" and "source" come before "import" and "default".
	for _, condition := range slices.Backward(slices.Sorted(maps.Keys(conditions))) {
		choices = append(choices, conditions[condition])
	}
	for _, choice := range choices {
		targets = append(targets, conditionTargets(choice, depth+1)...)
	}
	return targets
}

// readWorkspace maps the name of each package of the workspace in a folder to the package's folder.
func (r *resolver) readWorkspace(root string) map[string]string {
	patterns, folders := r.pkg(root).workspaces, map[string]string{}
	if len(patterns) == 0 {
		return nil
	}
	for _, file := range r.tree.Under(root) {
		if path.Base(file) != "package.json" || strings.Contains(file, "node_modules/") {
			continue
		}
		below, _ := lang.Below(path.Dir(file), root)
		member := false
		for _, pattern := range patterns {
			if pattern, negated := strings.CutPrefix(pattern, "!"); glob.Match(path.Clean(pattern), below) {
				member = !negated
			}
		}
		if member {
			folders[r.pkg(path.Dir(file)).name] = path.Dir(file)
		}
	}
	return folders
}

// localPackage returns the folder of the package that a name stands for in a folder, or "".
func (r *resolver) localPackage(from, name string) string {
	for folder := range lang.Upwards(from) {
		p := r.pkg(folder)
		protocol, place, _ := strings.Cut(p.dependencies[name], ":")
		linked := slices.Contains([]string{"file", "link", "portal", "workspace"}, protocol)
		switch place = path.Join(folder, place); {
		case linked && place != folder && r.tree.HasFolder(place):
			return place
		case p.name == name && p.dependencies[name] == "":
			return folder
		case r.workspace(folder)[name] != "":
			return r.workspace(folder)[name]
		}
	}
	return ""
}

// splitPackage divides a bare specifier into a package's name and the path below it.
func splitPackage(specifier string) (name, subpath string) {
	name, subpath, _ = strings.Cut(specifier, "/")
	if strings.HasPrefix(name, "@") && subpath != "" {
		second, rest, _ := strings.Cut(subpath, "/")
		return name + "/" + second, rest
	}
	return name, subpath
}

// findRenamed returns the packages that some package.json is, or gives another name.
func (r *resolver) findRenamed() map[string]bool {
	renamed := map[string]bool{}
	for _, file := range r.tree.Named("package.json") {
		p := r.pkg(path.Dir(file))
		names := slices.Concat(slices.Collect(maps.Values(p.imports))...)
		for _, version := range p.dependencies {
			names = append(names, realName(version, "")...)
		}
		for _, name := range append(names, p.name) {
			name, _ = splitPackage(strings.TrimPrefix(name, "node:"))
			renamed[name] = true
		}
	}
	return renamed
}

func (r *resolver) Renames(_, module string) bool {
	name, _ := splitPackage(module)
	return r.renamed()[name] || strings.HasPrefix(name, "@") && !strings.Contains(name, "/")
}
