package rust

import (
	"cmp"
	"maps"
	"path"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"adrcheck/internal/lang"
)

// dependencyTables are those of a package or of one of its targets. A value is a version or a table.
type dependencyTables struct {
	Dependencies map[string]any
	Dev          map[string]any `toml:"dev-dependencies"`
	Build        map[string]any `toml:"build-dependencies"`
}

// manifest is a Cargo.toml.
type manifest struct {
	dependencyTables
	Package   struct{ Name string }
	Lib       struct{ Name, Path string }
	Target    map[string]dependencyTables
	Workspace *dependencyTables
	folder    string
}

// dependency is a crate that a package can name. Its folder is "" unless it lies in the tree.
type dependency struct{ key, pkg, folder string }

func readManifest(tree lang.Tree, folder string) manifest {
	m := manifest{folder: folder}
	_ = toml.Unmarshal(tree.Manifest(path.Join(folder, "Cargo.toml")), &m) // What was read before a fault still serves.
	return m
}

func identifier(crate string) string { return strings.ReplaceAll(crate, "-", "_") }

func (m manifest) libraryName() string { return identifier(cmp.Or(m.Lib.Name, m.Package.Name)) }

func (m manifest) libraryRoot() string { return path.Join(m.folder, cmp.Or(m.Lib.Path, "src/lib.rs")) }

func (m manifest) allDependencies() map[string]any {
	all := map[string]any{}
	add := func(tables dependencyTables) {
		maps.Copy(all, tables.Build)
		maps.Copy(all, tables.Dev)
		maps.Copy(all, tables.Dependencies)
	}
	for _, tables := range m.Target {
		add(tables)
	}
	add(m.dependencyTables)
	return all
}

// readCrates maps each crate that a package's code can name to what it is.
func (r *resolver) readCrates(folder string) map[string]dependency {
	own := r.manifest(folder)
	crates := map[string]dependency{own.libraryName(): {own.Package.Name, own.Package.Name, folder}}
	for key, value := range own.allDependencies() {
		table, _ := value.(map[string]any)
		from := folder
		if table["workspace"] == true {
			workspace := r.workspaceOf(folder)
			table, _ = workspace.Workspace.Dependencies[key].(map[string]any)
			from = workspace.folder
		}
		renamed, _ := table["package"].(string)
		name, crate := identifier(key), dependency{key: key, pkg: cmp.Or(renamed, key)}
		if relative, ok := table["path"].(string); ok {
			if crate.folder = path.Join(from, relative); renamed == "" {
				name = cmp.Or(r.manifest(crate.folder).libraryName(), name)
			}
		}
		crates[name] = crate
	}
	return crates
}

func (r *resolver) workspaceOf(folder string) manifest {
	for above := range lang.Upwards(folder) {
		if m := r.manifest(above); m.Workspace != nil {
			return m
		}
	}
	return manifest{Workspace: &dependencyTables{}}
}
