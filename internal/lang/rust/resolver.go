package rust

import (
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang"
)

func isStandard(name string) bool {
	crate, _, _ := strings.Cut(name, "::")
	return slices.Contains([]string{"std", "core", "alloc", "proc_macro"}, crate)
}

var primitives = strings.Fields("bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize")

// resolver takes a file's place for its module path, so it does not follow a path attribute.
type resolver struct {
	tree     lang.Tree
	manifest func(folder string) manifest
	crates   func(folder string) map[string]dependency
	position func(file string) position
	module   func(rootAndPath [2]string) lang.Target
	// libraries maps the name of each library in the tree to the folder of its package.
	libraries func() map[string]string
}

// position is where a file stands: its package's folder, its crate's root file, and its module path.
type position struct {
	pkg, root string
	modules   []string
}

func newResolver(tree lang.Tree) lang.Resolver {
	r := &resolver{tree: tree, manifest: lang.Memo(func(folder string) manifest { return readManifest(tree, folder) })}
	r.crates, r.position = lang.Memo(r.readCrates), lang.Memo(r.findPosition)
	r.module = lang.Memo(func(key [2]string) lang.Target { return r.findModule(key[0], strings.Fields(key[1])) })
	r.libraries = sync.OnceValue(func() map[string]string {
		folders := map[string]string{}
		for _, file := range tree.Named("Cargo.toml") {
			folders[r.manifest(path.Dir(file)).libraryName()] = path.Dir(file)
		}
		return folders
	})
	return r
}

func (r *resolver) findPosition(file string) position {
	p := position{pkg: path.Dir(r.tree.Nearest(path.Dir(file), "Cargo.toml"))}
	p.root = r.crateRoot(file, p.pkg)
	rest, _ := lang.Below(strings.TrimSuffix(lang.Stem(file), "/mod"), path.Dir(p.root))
	if file != p.root && rest != "" {
		p.modules = strings.Split(rest, "/")
	}
	return p
}

// crateRoot follows Cargo's layout, in which each file directly in one of four folders is a crate.
func (r *resolver) crateRoot(file, pkg string) string {
	if base := path.Base(file); base == "main.rs" || base == "lib.rs" || file == path.Join(pkg, "build.rs") {
		return file
	}
	library := r.manifest(pkg).libraryRoot()
	for folder := range lang.Upwards(path.Dir(file)) {
		below, _ := lang.Below(folder, pkg)
		holdsCrates := slices.Contains([]string{"tests", "examples", "benches", "src/bin"}, below)
		switch main := path.Join(folder, "main.rs"); {
		case holdsCrates && folder == path.Dir(file):
			return file
		case folder == path.Dir(library) && r.tree.Has(library):
			return library
		case r.tree.Has(path.Join(folder, "lib.rs")):
			return path.Join(folder, "lib.rs")
		case r.tree.Has(main) || holdsCrates || path.Base(folder) == "src" || folder == pkg:
			return main
		}
	}
	return file
}

// descend follows a path from a crate's root for as long as its parts are files.
func (r *resolver) descend(root string, parts []string) lang.Target {
	return r.module([2]string{root, strings.Join(parts, " ")})
}

func (r *resolver) findModule(root string, parts []string) lang.Target {
	target := lang.Target{Origin: lang.Local, Path: root, Module: path.Dir(root)}
	for ; len(parts) > 0; parts = parts[1:] {
		module := path.Join(target.Module, parts[0])
		files := []string{module + ".rs", module + "/mod.rs"}
		if i := slices.IndexFunc(files, r.tree.Has); i >= 0 {
			target.Path = files[i]
		} else if !r.tree.HasFolder(module) { // an inline module may have files below it
			break
		}
		target.Module = module
	}
	if target.Member = strings.Join(parts, "::"); r.tree.Has(target.Path) {
		target.Files = []string{target.Path}
	}
	return target
}

func (r *resolver) Resolve(file string, imported lang.Import) lang.Target {
	at, parts := r.position(file), strings.Split(imported.Name, "::")
	here := slices.Concat(at.modules, imported.Scope)
	switch head := parts[0]; {
	case head == "crate" || head == "$crate":
		return r.inCrate(file, at, parts[1:])
	case head == "self" || head == "super":
		for ; len(parts) > 0 && (parts[0] == "self" || parts[0] == "super"); parts = parts[1:] {
			if parts[0] == "super" && len(here) == 0 {
				return lang.Target{Origin: lang.Missing}
			} else if parts[0] == "super" {
				here = here[:len(here)-1]
			}
		}
		return r.inCrate(file, at, slices.Concat(here, parts))
	case head == "" || strings.ToLower(head[:1]) != head[:1] || head[0] == '$' || slices.Contains(primitives, head):
		return lang.Target{Origin: lang.Self}
	}
	crate, declared := r.crates(at.pkg)[parts[0]]
	child := r.descend(at.root, append(slices.Clone(here), parts[0]))
	// A crate at the top of tests/ has its siblings for neighbours, which are no modules of it.
	if child.Member == "" && child.Path != file && (!declared || len(here) > 0) && !isStandard(parts[0]) {
		return r.inCrate(file, at, slices.Concat(here, parts))
	}
	return r.otherCrate(at, parts, crate)
}

func (r *resolver) inCrate(file string, at position, parts []string) lang.Target {
	target := r.descend(at.root, parts)
	if target.Names = []string{strings.Join(append([]string{"crate"}, parts...), "::")}; target.Path == file {
		target.Origin, target.Files = lang.Self, nil
	}
	return target
}

// otherCrate resolves a path that starts with a crate, which is empty if the package does not declare it.
func (r *resolver) otherCrate(at position, parts []string, crate dependency) (target lang.Target) {
	folder, inTree := crate.folder, crate.folder != ""
	if crate.key == "" && !isStandard(parts[0]) {
		folder, inTree = r.libraries()[parts[0]]
	}
	switch {
	case inTree && r.tree.HasFolder(folder):
		target = r.descend(r.manifest(folder).libraryRoot(), parts[1:])
	case crate.key != "":
		target.Origin = lang.Dependency
	case isStandard(parts[0]):
		target.Origin = lang.Standard
	case r.manifest(at.pkg).Package.Name != "":
		// The package has no such crate, so this is a module that the file declares or that a wildcard brought.
		target.Origin = lang.Self
	}
	for _, name := range []string{crate.key, crate.pkg, identifier(crate.pkg), strings.ReplaceAll(parts[0], "_", "-")} {
		if name != "" {
			target.Names = append(target.Names, strings.Join(append([]string{name}, parts[1:]...), "::"))
		}
	}
	return target
}

func (r *resolver) Spell(file, target string) string {
	from, to := r.position(file), r.position(target)
	crate := "crate"
	if from.root != to.root {
		if to.root != r.manifest(to.pkg).libraryRoot() {
			return ""
		}
		crate = r.manifest(to.pkg).libraryName()
		for name, other := range r.crates(from.pkg) {
			if other.folder == to.pkg {
				crate = name
			}
		}
	}
	return strings.Join(append([]string{crate}, to.modules...), "::")
}

func (r *resolver) Renames(file, module string) bool {
	head, _, _ := strings.Cut(identifier(module), "::")
	for name, crate := range r.crates(r.position(file).pkg) {
		if name != head && (identifier(crate.pkg) == head || identifier(crate.key) == head) {
			return true
		}
	}
	return false
}
