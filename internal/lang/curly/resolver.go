package curly

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
)

// Resolver follows a name to the file that declares it, wherever that lies in the tree. Of several
// such files it takes the nearest, since it reads no build script.
type Resolver struct {
	*index
	// globals returns the namespaces that are imported for every file in a folder.
	globals func(folder string) []string
	project func(file string) string
}

// NewResolver returns a resolver over the files whose endings have a dialect.
func NewResolver(tree lang.Tree, dialects map[string]*Dialect) *Resolver {
	r := &Resolver{index: newIndex(tree, dialects)}
	r.globals, r.project = lang.Memo(r.readGlobals), lang.Memo(r.findProject)
	return r
}

func (r *Resolver) readGlobals(folder string) (names []string) {
	for _, file := range r.headers().globals {
		if lang.Within(folder, r.project(file)) {
			names = append(names, r.summary(file).globals...)
		}
	}
	return names
}

// findProject returns the folder of the C# project that a file belongs to, or else the file's own.
func (r *Resolver) findProject(file string) string {
	for folder := range lang.Upwards(path.Dir(file)) {
		isProject := func(other string) bool { return strings.HasSuffix(other, ".csproj") && path.Dir(other) == folder }
		if slices.ContainsFunc(r.tree.Under(folder), isProject) {
			return folder
		}
	}
	return path.Dir(file)
}

// IsStandard reports whether a name belongs to the language's own library.
func (d *Dialect) IsStandard(name string) bool {
	return slices.ContainsFunc(d.Standard, func(root string) bool { return within(name, root) })
}

// Resolve implements lang.Resolver.
func (r *Resolver) Resolve(file string, imported lang.Import) lang.Target {
	d := r.dialect(file)
	name := strings.Trim(strings.ReplaceAll(imported.Name, d.Separator, "."), ".")
	if imported.Guess {
		return r.guess(file, name, imported.Scope)
	}
	for _, outer := range append(slices.Clip(imported.Scope), "") {
		if target, found := r.find(file, join(outer, name), imported.Scope); found {
			return target
		}
	}
	if d.IsStandard(name) {
		return lang.Target{Origin: lang.Standard}
	}
	beside := r.namespace(file, parentOf(name), imported.Scope)
	if beside == nil || parentOf(name) == "" {
		return lang.Target{}
	}
	// The class is generated, or gone. Its place is known only if its package has one folder.
	target := lang.Target{Origin: lang.Missing}
	if !d.Nested && len(beside) == len(r.headers().files[parentOf(name)]) {
		target.Path = path.Join(path.Dir(beside[0]), lastPart(name))
		target.Module = target.Path
	}
	return target
}

func (r *Resolver) find(file, name string, scope []string) (lang.Target, bool) {
	if files := r.namespace(file, name, scope); files != nil {
		// The files that are used are known from the names in the code.
		folder := path.Dir(files[0])
		return lang.Target{Origin: lang.Local, Path: folder, Module: folder, Names: r.names(file, name)}, true
	}
	return r.class(file, name)
}

func (r *Resolver) names(file, name string) []string { return []string{r.dialect(file).spell(name)} }

// namespace returns the files of a namespace in the folder that is nearest to a file.
func (r *Resolver) namespace(file, name string, scope []string) []string {
	// It is the custom to add to the platform's namespaces, which does not make them the project's.
	parts := strings.SplitN(name, ".", 3)
	isPlatform := parts[0] == "System" || parts[0] == "Microsoft"
	if isPlatform && !slices.Contains(scope, strings.Join(parts[:min(2, len(parts))], ".")) {
		return nil
	}
	return r.nearest(file, r.headers().files[name])
}

func (r *Resolver) class(file, name string) (lang.Target, bool) {
	all, member := r.declaring(name)
	files := r.nearest(file, all)
	if files == nil {
		return lang.Target{}, false
	}
	return lang.Target{
		Origin: lang.Local, Path: files[0], Module: lang.Stem(files[0]), Files: files,
		Member: r.dialect(file).spell(member), Names: r.names(file, name),
	}, true
}

// guess looks a word of the code up in the namespaces that its file sees.
func (r *Resolver) guess(file, name string, scope []string) lang.Target {
	for _, outer := range slices.Concat(scope, r.globals(path.Dir(file)), []string{""}) {
		target, found := r.class(file, join(outer, name))
		// A class in no namespace is seen from afar only in PHP; elsewhere it belongs to another program.
		first, _, _ := strings.Cut(name, ".")
		inNone := outer == "" && join(first, target.Member) == name
		switch {
		case !found || inNone && !r.dialect(file).Sigils && path.Dir(target.Path) != path.Dir(file):
		case slices.Contains(target.Files, file):
			return lang.Target{Origin: lang.Self}
		default:
			return target
		}
	}
	return lang.Target{}
}

// nearest returns those of some files that lie in the folder nearest to a file. Only tests see tests.
func (r *Resolver) nearest(file string, files []string) (near []string) {
	best, fromTest := -1, inTests(file)
	for _, other := range files {
		shared := sharedFolders(file, other)
		switch {
		case !fromTest && inTests(other):
		case shared > best:
			best, near = shared, []string{other}
		case path.Dir(other) == path.Dir(near[0]):
			near = append(near, other)
		}
	}
	return near
}

func inTests(file string) bool {
	return IsTestFile(file) || strings.Contains("/"+file, "/src/test/") || strings.Contains(file, "/src/androidTest/")
}

func sharedFolders(a, b string) (shared int) {
	for i := 0; i < min(len(a), len(b)) && a[i] == b[i]; i++ {
		if a[i] == '/' {
			shared++
		}
	}
	return shared
}

// Spell implements lang.Resolver.
func (r *Resolver) Spell(file, target string) string {
	exports := r.summary(target).exports
	if len(exports) == 0 {
		return ""
	}
	own := slices.IndexFunc(exports, func(name string) bool { return lastPart(name) == lang.Stem(path.Base(target)) })
	return r.dialect(file).spell(exports[max(own, 0)])
}
