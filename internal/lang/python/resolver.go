package python

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang"
)

type resolver struct {
	tree     lang.Tree
	project  func(folder string) project
	projects func() []string
	// roots returns the search path of the files in a folder.
	roots func(folder string) []string
	// rootsWith returns those roots of a folder that hold a top-level name.
	rootsWith func(folderAndName [2]string) []string
}

func newResolver(tree lang.Tree) lang.Resolver {
	r := &resolver{tree: tree, project: lang.Memo(func(folder string) project { return readProject(tree, folder) })}
	r.projects = sync.OnceValue(func() []string { return tree.Named(projectFiles...) })
	r.roots = lang.Memo(r.searchPath)
	r.rootsWith = lang.Memo(func(key [2]string) []string {
		return slices.DeleteFunc(slices.Clone(r.roots(key[0])), func(root string) bool {
			return r.moduleAt(path.Join(root, key[1])) == ""
		})
	})
	return r
}

// searchPath lists the nearest roots first: the folder above the package, the projects around it,
// every folder above, and the other projects of the tree.
func (r *resolver) searchPath(folder string) (roots []string) {
	var above []string
	for parent := range lang.Upwards(folder) {
		if !r.tree.Has(path.Join(parent, "__init__.py")) || parent == "." {
			above = append(above, parent)
		}
	}
	all := []string{above[0]}
	for _, parent := range above {
		if parent == "." || r.isProject(parent) {
			all = append(all, r.project(parent).roots...)
		}
	}
	all = append(all, above...)
	for _, manifest := range r.projects() {
		if path.Base(manifest) != "requirements.txt" {
			all = append(all, r.project(path.Dir(manifest)).roots...)
		}
	}
	seen := map[string]bool{}
	for _, root := range all {
		if !seen[root] && r.tree.HasFolder(root) {
			seen[root], roots = true, append(roots, root)
		}
	}
	return roots
}

func (r *resolver) isProject(folder string) bool {
	return slices.ContainsFunc(projectFiles, func(name string) bool { return r.tree.Has(path.Join(folder, name)) })
}

func (r *resolver) projectOf(file string) project {
	return r.project(path.Dir(r.tree.Nearest(path.Dir(file), projectFiles...)))
}

// moduleAt returns the file of the module at a path, the folder of a namespace package, or "".
func (r *resolver) moduleAt(module string) string {
	for _, file := range []string{path.Join(module, "__init__.py"), module + ".py", module + ".pyi"} {
		if r.tree.Has(file) {
			return file
		}
	}
	if slices.ContainsFunc(r.tree.Under(module), func(file string) bool { return strings.HasSuffix(file, ".py") }) {
		return module
	}
	return ""
}

// descend follows a dotted name from a folder for as long as its parts are modules.
func (r *resolver) descend(folder, name string) lang.Target {
	target := lang.Target{Origin: lang.Local, Module: folder, Member: name}
	for target.Member != "" {
		part, rest, _ := strings.Cut(target.Member, ".")
		if r.moduleAt(path.Join(target.Module, part)) == "" {
			break
		}
		target.Module, target.Member = path.Join(target.Module, part), rest
	}
	if target.Path = r.moduleAt(target.Module); target.Path != target.Module && target.Path != "" {
		target.Files = []string{target.Path}
	}
	return target
}

func (r *resolver) Resolve(file string, imported lang.Import) lang.Target {
	target := r.find(file, imported.Name)
	if target.Origin != lang.Local {
		return target
	}
	// Only the last part of "from a import b" may be something other than a module.
	isMember := imported.Through != nil && !strings.Contains(target.Member, ".")
	if target.Path == "" || target.Member != "" && !isMember {
		target.Origin, target.Files = lang.Missing, nil
		target.Path = path.Join(target.Module, strings.ReplaceAll(target.Member, ".", "/"))
	}
	target.Names = []string{strings.TrimSuffix(strings.ReplaceAll(target.Module, "/", ".")+"."+target.Member, ".")}
	if other := r.projectOf(target.Path); other.name != "" && !lang.Within(file, other.folder) {
		target.Names = append(target.Names, other.name)
	}
	return target
}

func (r *resolver) find(file, name string) lang.Target {
	if rest := strings.TrimLeft(name, "."); rest != name {
		return r.descend(path.Join(file, strings.Repeat("../", len(name)-len(rest))), rest)
	}
	if isStandard(name) {
		return lang.Target{Origin: lang.Standard}
	}
	top, _, _ := strings.Cut(name, ".")
	best := r.external(file, top, name[len(top):])
	for _, root := range r.rootsWith([2]string{path.Dir(file), top}) {
		found := r.descend(root, name)
		// A folder without __init__.py gives way to an installed package of its name.
		onlyFolder := found.Files == nil && (found.Member != "" || best.Origin == lang.Dependency)
		if !onlyFolder && (best.Origin != lang.Local || len(found.Member) < len(best.Member)) {
			best = found
		}
	}
	return best
}

// external names a module from outside the tree by its distribution too.
func (r *resolver) external(file, top, rest string) (target lang.Target) {
	distribution := cmp.Or(distributions[top], strings.ReplaceAll(top, "_", "-"))
	target.Names = []string{distribution + rest, normalName(distribution) + rest}
	if written, required := r.projectOf(file).requires[normalName(distribution)]; required {
		target.Origin, target.Names = lang.Dependency, append(target.Names, written+rest)
	}
	return target
}

func (r *resolver) Spell(file, target string) (name string) {
	module := strings.TrimSuffix(lang.Stem(target), "/__init__")
	for _, root := range r.roots(path.Dir(file)) {
		rest, ok := lang.Below(module, root)
		importable := ok && lang.IsIdentifier(strings.ReplaceAll(rest, "/", "_"))
		if importable && (name == "" || len(rest) < len(name)) {
			name = strings.ReplaceAll(rest, "/", ".")
		}
	}
	return name
}

func (r *resolver) Renames(_, module string) bool {
	top, _, _ := strings.Cut(normalName(module), ".")
	for _, distribution := range distributions {
		if normalName(distribution) == top {
			return true
		}
	}
	isProject := func(manifest string) bool { return normalName(r.project(path.Dir(manifest)).name) == top }
	return module != strings.ToLower(module) || slices.ContainsFunc(r.projects(), isProject)
}
