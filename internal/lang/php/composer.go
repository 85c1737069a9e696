package php

import (
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/curly"
)

// manifest is a composer.json, or a package in a composer.lock.
type manifest struct {
	Name        string   `json:"name"`
	Autoload    autoload `json:"autoload"`
	AutoloadDev autoload `json:"autoload-dev"`
}

type autoload struct {
	PSR4 map[string]folders `json:"psr-4"`
	PSR0 map[string]folders `json:"psr-0"`
}

// folders is one folder or a list of them.
type folders []string

func (f *folders) UnmarshalJSON(data []byte) error {
	*f = folders{""}
	if json.Unmarshal(data, &(*f)[0]) == nil {
		return nil
	}
	return json.Unmarshal(data, (*[]string)(f))
}

// root is a folder that holds the classes whose names start with a prefix.
type root struct {
	prefix, folder string
	// owner is the name of its package, and home the folder of that package's manifest.
	owner, home string
}

func (m manifest) roots(home string) (roots []root) {
	for _, section := range []autoload{m.Autoload, m.AutoloadDev} {
		for _, prefix := range slices.Sorted(maps.Keys(section.PSR4)) {
			for _, folder := range section.PSR4[prefix] {
				roots = append(roots, root{prefix, path.Join(home, folder), m.Name, home})
			}
		}
		for _, prefix := range slices.Sorted(maps.Keys(section.PSR0)) {
			for _, folder := range section.PSR0[prefix] {
				roots = append(roots, root{prefix, path.Join(home, folder, slashed(prefix)), m.Name, home})
			}
		}
	}
	return roots
}

func slashed(name string) string { return strings.ReplaceAll(name, `\`, "/") }

// resolver goes by Composer's autoloading, and by what the files declare where that has no answer.
type resolver struct {
	*curly.Resolver
	tree lang.Tree
	// roots returns those of the packages around a folder, and then those of the tree's others.
	roots func(folder string) []root
	// locked returns the roots of the packages in a composer.lock.
	locked func(lock string) []root
}

func newResolver(tree lang.Tree) lang.Resolver {
	r := &resolver{Resolver: curly.NewResolver(tree, map[string]*curly.Dialect{".php": dialect()}), tree: tree}
	all := sync.OnceValue(r.readRoots)
	r.roots = lang.Memo(func(folder string) []root { return nearestFirst(all(), folder) })
	r.locked = lang.Memo(r.readLock)
	return r
}

func (r *resolver) readRoots() (roots []root) {
	for _, file := range r.tree.Named("composer.json") {
		var m manifest
		// What is left of a manifest with a fault is still used, and so are the files' own namespaces.
		_ = json.Unmarshal(r.tree.Manifest(file), &m)
		roots = append(roots, m.roots(path.Dir(file))...)
	}
	return roots
}

func nearestFirst(roots []root, folder string) []root {
	nearness := func(r root) int {
		if !lang.Within(folder, r.home) {
			return 0
		}
		return len(r.home)
	}
	return slices.SortedStableFunc(slices.Values(roots), func(a, b root) int {
		return cmp.Or(nearness(b)-nearness(a), len(b.prefix)-len(a.prefix))
	})
}

func (r *resolver) readLock(file string) (roots []root) {
	var lock struct {
		Packages    []manifest `json:"packages"`
		PackagesDev []manifest `json:"packages-dev"`
	}
	_ = json.Unmarshal(r.tree.Manifest(file), &lock) // as for a manifest
	for _, m := range slices.Concat(lock.Packages, lock.PackagesDev) {
		m.AutoloadDev = autoload{}
		roots = append(roots, m.roots(".")...)
	}
	return nearestFirst(roots, ".")
}

func (r *resolver) Resolve(file string, imported lang.Import) lang.Target {
	if strings.ContainsAny(imported.Name, "./") {
		return r.included(file, imported.Name)
	}
	if imported.Guess {
		return r.Resolver.Resolve(file, imported)
	}
	name := strings.TrimPrefix(imported.Name, `\`)
	own := r.autoloaded(file, name)
	if own.Origin == lang.Local {
		return own
	}
	// A stub or a polyfill does not make a package's class the project's.
	if dependency := r.dependency(file, name); dependency.Origin == lang.Dependency {
		return dependency
	}
	switch declared := r.Resolver.Resolve(file, imported); {
	case declared.Origin == lang.Local:
		return declared
	case !strings.Contains(name, `\`):
		return lang.Target{Origin: lang.Standard}
	}
	return own
}

// autoloaded finds a class where Composer would load it from, or a namespace as that folder.
func (r *resolver) autoloaded(file, name string) (missing lang.Target) {
	for _, root := range r.roots(path.Dir(file)) {
		rest, covered := strings.CutPrefix(name+`\`, root.prefix)
		if !covered {
			continue
		}
		target := lang.Target{Origin: lang.Local, Module: path.Join(root.folder, slashed(rest))}
		if root.owner != "" && root.home != path.Dir(r.tree.Nearest(path.Dir(file), "composer.json")) {
			target.Names = []string{root.owner}
		}
		switch class := target.Module + ".php"; {
		case r.tree.Has(class):
			target.Path, target.Files = class, []string{class}
			return target
		case r.tree.HasFolder(target.Module) && root.prefix != "":
			target.Path = target.Module
			return target
		case missing.Origin == lang.Unknown && root.prefix != "" && lang.Within(file, root.home):
			missing = lang.Target{Origin: lang.Missing, Path: target.Module, Module: target.Module}
		}
	}
	return missing
}

// dependency names a class from outside the tree by its package too.
func (r *resolver) dependency(file, name string) lang.Target {
	for _, root := range r.locked(r.tree.Nearest(path.Dir(file), "composer.lock")) {
		if root.prefix != "" && strings.HasPrefix(name+`\`, root.prefix) {
			return lang.Target{Origin: lang.Dependency, Names: []string{root.owner}}
		}
	}
	return lang.Target{}
}

// included finds the file of a require or an include, beside the file or from the root.
func (r *resolver) included(file, name string) lang.Target {
	beside := path.Join(path.Dir(file), name)
	for _, found := range []string{beside, path.Clean(name)} {
		if r.tree.Has(found) {
			return lang.Target{Origin: lang.Local, Path: found, Module: lang.Stem(found), Files: []string{found}}
		}
	}
	if lang.IsVendored(beside) {
		return lang.Target{Origin: lang.Dependency}
	}
	return lang.Target{Origin: lang.Missing, Path: beside, Module: lang.Stem(beside)}
}
