package golang

import (
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/mod/modfile"

	"adrcheck/internal/lang"
)

// standardRoots are the first parts of the standard library's import paths.
var standardRoots = strings.Fields(`C archive bufio builtin bytes cmp compress container context crypto database debug
	embed encoding errors expvar flag fmt go hash html image index io iter log maps math mime net os path plugin reflect
	regexp runtime simd slices sort strconv strings structs sync syscall testing text time unicode unique unsafe weak`)

func isStandard(name string) bool {
	root, _, _ := strings.Cut(name, "/")
	return slices.Contains(standardRoots, root)
}

// module is what a go.mod and the go.work above it say.
type module struct {
	path     string
	requires []string
	// folders maps the path of each module that lies in the tree to its folder.
	folders map[string]string
}

type resolver struct {
	tree lang.Tree
	// module takes the path of a go.mod, or "".
	module func(manifest string) module
	// others maps every module of the tree to its folder, for one that is imported at a released version.
	others func() map[string]string
	files  func(folder string) []string
}

func newResolver(tree lang.Tree) lang.Resolver {
	r := &resolver{tree: tree}
	r.module, r.files = lang.Memo(r.readModule), lang.Memo(r.packageFiles)
	r.others = sync.OnceValue(func() map[string]string {
		folders := map[string]string{}
		for _, manifest := range tree.Named("go.mod") {
			if !strings.Contains("/"+manifest, "/testdata/") {
				folders[modfile.ModulePath(tree.Manifest(manifest))] = path.Dir(manifest)
			}
		}
		return folders
	})
	return r
}

func (r *resolver) readModule(manifest string) module {
	data, folder := r.tree.Manifest(manifest), path.Dir(manifest)
	m := module{path: modfile.ModulePath(data), folders: map[string]string{}}
	replace := func(from string, replacements []*modfile.Replace) {
		for _, replacement := range replacements {
			if strings.HasPrefix(replacement.New.Path, ".") {
				m.folders[replacement.Old.Path] = path.Join(from, replacement.New.Path)
			}
		}
	}
	if parsed, err := modfile.Parse(manifest, data, nil); err == nil {
		for _, required := range parsed.Require {
			m.requires = append(m.requires, required.Mod.Path)
		}
		replace(folder, parsed.Replace)
	}
	workspace := r.tree.Nearest(folder, "go.work")
	if parsed, err := modfile.ParseWork(workspace, r.tree.Manifest(workspace), nil); err == nil {
		replace(path.Dir(workspace), parsed.Replace)
		for _, use := range parsed.Use {
			used := path.Join(path.Dir(workspace), use.Path)
			m.folders[modfile.ModulePath(r.tree.Manifest(path.Join(used, "go.mod")))] = used
		}
	}
	m.folders[m.path] = folder
	return m
}

func (r *resolver) packageFiles(folder string) (files []string) {
	for _, file := range r.tree.Under(folder) {
		if path.Dir(file) == folder && strings.HasSuffix(file, ".go") && !strings.HasSuffix(file, "_test.go") {
			files = append(files, file)
		}
	}
	return files
}

func (r *resolver) moduleOf(file string) (m module, folder string) {
	manifest := r.tree.Nearest(path.Dir(file), "go.mod")
	return r.module(manifest), path.Dir(manifest)
}

// Resolve goes by the longest module path that the import starts with, as the go command does.
func (r *resolver) Resolve(file string, imported lang.Import) lang.Target {
	if strings.HasPrefix(imported.Name, ".") {
		return r.local(path.Join(path.Dir(file), imported.Name))
	}
	own, _ := r.moduleOf(file)
	for prefix := range lang.Upwards(imported.Name) {
		folder, local := own.folders[prefix]
		if !local && !isStandard(prefix) {
			folder, local = r.others()[prefix]
		}
		if local {
			return r.local(path.Join(folder, strings.TrimPrefix(imported.Name, prefix)))
		}
		if slices.Contains(own.requires, prefix) {
			return lang.Target{Origin: lang.Dependency}
		}
	}
	if isStandard(imported.Name) {
		return lang.Target{Origin: lang.Standard}
	}
	return lang.Target{}
}

func (r *resolver) local(folder string) lang.Target {
	target := lang.Target{Origin: lang.Local, Path: folder, Module: folder, Files: r.files(folder)}
	if !r.tree.HasFolder(folder) {
		target.Origin = lang.Missing
	}
	// A package also goes by the end of its path, where that means nothing else.
	for _, name, more := strings.Cut(folder, "/"); more; _, name, more = strings.Cut(name, "/") {
		if first, _, _ := strings.Cut(name, "/"); !isStandard(name) && !r.tree.HasFolder(first) {
			target.Names = append(target.Names, name)
		}
	}
	return target
}

func (r *resolver) Spell(_, target string) string {
	m, folder := r.moduleOf(target)
	if m.path == "" {
		return ""
	}
	rest, _ := lang.Below(path.Dir(target), folder)
	return path.Join(m.path, rest)
}

func (r *resolver) Renames(_, _ string) bool { return false }
