package draft

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/manifest"
)

// pkg is a package of the repository, as its manifest declares it.
type pkg struct {
	name, dir, manifest string
	dependencies        []manifest.Dependency
}

func (l *layout) readPackages() []pkg {
	var all []pkg
	for _, file := range l.tree.Files() {
		if manifest.Known(file) && folderAmong(file, inertFolders) == "" {
			// One that cannot be read still marks its folder as a package.
			m, _ := manifest.Read(file, []byte(l.read(file)), l.tree.ReadFile)
			all = append(all, pkg{name: m.Name, dir: path.Dir(file), manifest: file, dependencies: m.Dependencies})
		}
	}
	return all
}

func (l *layout) packageAt(dir string) (pkg, bool) {
	i := slices.IndexFunc(l.packages(), func(p pkg) bool { return p.dir == dir })
	if i < 0 {
		return pkg{}, false
	}
	return l.packages()[i], true
}

// packageNamed returns the one package below the top that has a name, with or without its scope.
func (l *layout) packageNamed(name string) (pkg, bool) {
	alike := func(a, b string) bool { return strings.ReplaceAll(a, "_", "-") == strings.ReplaceAll(b, "_", "-") }
	found := filter(l.packages(), func(p pkg) bool {
		return p.dir != "." && (alike(p.name, name) || strings.HasPrefix(p.name, "@") && alike(path.Base(p.name), name))
	})
	if len(found) != 1 {
		return pkg{}, false
	}
	return found[0], true
}

// inGoModule turns an import path of the repository's own into a folder, and leaves any other name as it is.
func (l *layout) inGoModule(name string) string {
	for _, p := range l.packages() {
		if rest, inside := strings.CutPrefix(name, p.name+"/"); inside && path.Base(p.manifest) == "go.mod" {
			return path.Join(p.dir, rest)
		}
	}
	return name
}

// goImportPath returns the import path of a folder, by the nearest go.mod above it.
func (l *layout) goImportPath(folder string) string {
	for dir := folder; ; dir = path.Dir(dir) {
		if p, found := l.packageAt(dir); found && path.Base(p.manifest) == "go.mod" {
			return path.Join(p.name, strings.TrimPrefix("./"+folder, "./"+dir))
		}
		if dir == "." {
			return ""
		}
	}
}
