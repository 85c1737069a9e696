package javascript

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang"
)

var (
	// probedEndings are what a specifier may leave out, in the order in which TypeScript tries them.
	probedEndings = []string{".ts", ".tsx", ".d.ts", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".json"}
	// sourceEndings are the files that a compiled file's ending stands for.
	sourceEndings = map[string][]string{
		".js": {".ts", ".tsx", ".d.ts"}, ".jsx": {".tsx"}, ".mjs": {".mts", ".d.mts"}, ".cjs": {".cts", ".d.cts"},
	}
	// outputFolders hold what is built from src, and are rarely committed.
	outputFolders = []string{"dist", "lib", "build", "out", "esm", "cjs", "types"}
	// aliasMarks start specifiers that no package can have.
	aliasMarks = []string{"@/", "~", "#", "$", "/"}

	otherNodeModules = strings.Fields(`async_hooks buffer console constants diagnostics_channel domain events inspector
		module perf_hooks punycode querystring repl stream string_decoder sys trace_events tty v8 wasi`)
)

func isStandard(name string) bool {
	first, _, _ := strings.Cut(name, "/")
	runtimes := strings.HasPrefix(name, "node:") || strings.HasPrefix(name, "bun:")
	return runtimes || slices.Contains(nodeModules, first) || slices.Contains(otherNodeModules, first)
}

type resolver struct {
	tree      lang.Tree
	tsconfig  func(file string) tsconfig
	aliases   func(file string) aliases
	pkg       func(folder string) npmPackage
	workspace func(folder string) map[string]string
	renamed   func() map[string]bool
	target    func(folderAndSpecifier [2]string) lang.Target
}

func newResolver(tree lang.Tree) lang.Resolver {
	r := &resolver{tree: tree}
	r.tsconfig = lang.Memo(func(file string) tsconfig { return decode[tsconfig](tree.Manifest(file)) })
	r.pkg = lang.Memo(func(folder string) npmPackage { return readPackage(tree, folder) })
	r.aliases, r.workspace = lang.Memo(r.readAliases), lang.Memo(r.readWorkspace)
	r.renamed = sync.OnceValue(r.findRenamed)
	r.target = lang.Memo(func(key [2]string) lang.Target { return r.named(key[0], key[1], r.find(key[0], key[1])) })
	return r
}

func (r *resolver) Resolve(file string, imported lang.Import) lang.Target {
	specifier, _, _ := strings.Cut(imported.Name, "?") // a bundler's query
	return r.target([2]string{path.Dir(file), specifier})
}

func (r *resolver) aliasesIn(folder string) aliases {
	return r.aliases(r.tree.Nearest(folder, "tsconfig.json", "jsconfig.json"))
}

func (r *resolver) packageFolder(folder string) string {
	return path.Dir(r.tree.Nearest(folder, "package.json"))
}

func (r *resolver) find(folder, specifier string) lang.Target {
	if first, _, _ := strings.Cut(specifier, "/"); first == "." || first == ".." {
		candidate := path.Join(folder, specifier)
		if base := path.Base(specifier); strings.HasSuffix(specifier, "/") || base == "." || base == ".." {
			return r.firstOf(path.Join(candidate, "index"), candidate)
		}
		return r.firstOf(candidate)
	}
	config := r.aliasesIn(folder)
	candidates, pattern := substitute(config.paths, specifier)
	if config.base != "" {
		candidates = append(candidates, path.Join(config.base, specifier))
	}
	aliased := r.firstOf(candidates...)
	if aliased.Origin == lang.Local && r.tree.Has(aliased.Path) {
		return aliased
	}
	target := r.findPackage(folder, specifier)
	marked := slices.ContainsFunc(aliasMarks, func(mark string) bool { return strings.HasPrefix(specifier, mark) })
	switch {
	case target.Origin != lang.Unknown:
		return target
	case aliased.Origin == lang.Local || pattern != "" && pattern != "*":
		return aliased
	case marked:
		return lang.Target{Origin: lang.Missing}
	}
	return target
}

func (r *resolver) findPackage(folder, specifier string) lang.Target {
	if isStandard(specifier) {
		return lang.Target{Origin: lang.Standard}
	}
	if strings.HasPrefix(specifier, "#") {
		own := r.packageFolder(folder)
		targets, _ := substitute(r.pkg(own).imports, specifier)
		found := r.firstOf(withSources(own, targets)...)
		if found.Origin != lang.Local && len(targets) > 0 && !strings.HasPrefix(targets[0], "#") {
			if other := r.findPackage(folder, targets[0]); other.Origin != lang.Unknown {
				other.Names = append(other.Names, strings.TrimPrefix(targets[0], "node:"))
				return other
			}
		}
		return found
	}
	name, subpath := splitPackage(specifier)
	if home := r.localPackage(folder, name); home != "" && name != "" {
		return r.inPackage(home, subpath)
	}
	for above := range lang.Upwards(folder) {
		if version, declared := r.pkg(above).dependencies[name]; declared {
			return lang.Target{Origin: lang.Dependency, Names: realName(version, subpath)}
		}
	}
	return lang.Target{}
}

// realName reads a version such as npm:lodash@4, which installs a package under another name.
func realName(version, subpath string) []string {
	name, renamed := strings.CutPrefix(version, "npm:")
	if !renamed {
		return nil
	}
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	return []string{path.Join(name, subpath)}
}

// inPackage resolves a path below the name of a package that lies in the tree.
func (r *resolver) inPackage(home, subpath string) lang.Target {
	exported, _ := substitute(r.pkg(home).exports, strings.TrimSuffix("./"+subpath, "/"))
	target := r.firstOf(withSources(home, append(exported, path.Join("src", subpath), cmp.Or(subpath, "index")))...)
	if subpath == "" {
		if target.Module = home; target.Origin != lang.Local {
			target.Origin, target.Path = lang.Local, home
		}
	}
	return target
}

// withSources gives paths in a package from the root, each followed by what it may be built from.
func withSources(home string, targets []string) (candidates []string) {
	for _, target := range targets {
		candidates = append(candidates, path.Join(home, target))
		built := path.Clean(target)
		for {
			first, rest, _ := strings.Cut(built, "/")
			if rest == "" || !slices.Contains(outputFolders, first) {
				break
			}
			built = rest
			stem := strings.TrimSuffix(lang.Stem(rest), ".d")
			candidates = append(candidates, path.Join(home, "src", stem))
		}
	}
	return candidates
}

// firstOf returns the first path that is a module, or else the first that is a folder.
func (r *resolver) firstOf(candidates ...string) lang.Target {
	for _, candidate := range candidates {
		if file := r.probe(candidate); file != "" {
			target := lang.Target{Origin: lang.Local, Path: file, Module: strings.TrimSuffix(lang.Stem(file), "/index")}
			if slices.Contains(extensions, path.Ext(file)) {
				target.Files = []string{file}
			}
			return target
		}
	}
	for _, candidate := range candidates {
		if r.tree.HasFolder(candidate) {
			return lang.Target{Origin: lang.Local, Path: candidate, Module: candidate}
		}
	}
	if len(candidates) == 0 {
		return lang.Target{}
	}
	return lang.Target{Origin: lang.Missing, Path: candidates[0], Module: candidates[0]}
}

// probe returns the file that a path stands for, or "".
func (r *resolver) probe(module string) string {
	withEnding := func(stem string, endings ...string) string {
		if i := slices.IndexFunc(endings, func(ending string) bool { return r.tree.Has(stem + ending) }); i >= 0 {
			return stem + endings[i]
		}
		return ""
	}
	file := cmp.Or(withEnding(lang.Stem(module), sourceEndings[path.Ext(module)]...), withEnding(module, ""))
	if file == "" {
		file = withEnding(module, probedEndings...)
	}
	if file == "" && r.tree.Has(path.Join(module, "package.json")) {
		for _, entry := range withSources(module, r.pkg(module).exports["."]) {
			file = cmp.Or(file, withEnding(entry, ""), withEnding(entry, probedEndings...))
		}
	}
	if file == "" {
		file = withEnding(path.Join(module, "index"), probedEndings...)
	}
	return file
}

// named adds the name of the package that an import enters by some other way.
func (r *resolver) named(folder, specifier string, target lang.Target) lang.Target {
	if target.Path == "" {
		return target
	}
	home := r.packageFolder(target.Path)
	switch name := r.pkg(home).name; {
	case specifier == name:
		target.Module = home
	case name != "" && !lang.Within(folder, home) && !lang.Within(specifier, name):
		target.Names = append(target.Names, name)
	}
	return target
}

// Spell prefers a package's name, then an alias, and else goes by a relative path.
func (r *resolver) Spell(file, target string) string {
	folder, module := path.Dir(file), strings.TrimSuffix(lang.Stem(target), "/index")
	var names []string
	if home := r.packageFolder(target); !lang.Within(file, home) {
		below, _ := lang.Below(module, home)
		name := r.pkg(home).name
		names = []string{name, path.Join(name, strings.TrimPrefix(below, "src/")), path.Join(name, below)}
	}
	paths := r.aliasesIn(folder).paths
	for _, pattern := range slices.Sorted(maps.Keys(paths)) {
		before, _, _ := strings.Cut(paths[pattern][0], "*")
		if rest, ok := strings.CutPrefix(module, before); ok {
			names = append(names, strings.Replace(pattern, "*", rest, 1))
		}
	}
	for _, name := range names {
		if name != "" && r.find(folder, name).Path == target {
			return name
		}
	}
	return relativePath(folder, module)
}

func relativePath(folder, target string) string {
	up := ""
	for !lang.Within(target, folder) {
		folder, up = path.Dir(folder), up+"../"
	}
	rest, _ := lang.Below(target, folder)
	return cmp.Or(up, "./") + rest
}
