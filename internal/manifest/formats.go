package manifest

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"golang.org/x/mod/modfile"

	"adrcheck/internal/datafile"
)

// addKeys adds a dependency for each key of the tables that a dotted key leads to.
func (m *Manifest) addKeys(root *datafile.Node, key string, dev bool, realName func(*datafile.Node) string) {
	for _, entry := range present(root, key+".*") {
		d := Dependency{Name: entry.Name, Dev: dev, Offset: entry.Offset}
		if realName != nil && realName(entry) != "" {
			d.Name, d.Alias = realName(entry), entry.Name
		}
		m.Dependencies = append(m.Dependencies, d)
	}
}

// npmAlias matches "npm:react@18" and pnpm's "workspace:core@*".
var npmAlias = regexp.MustCompile(`^npm:(@?[^@]+)|^workspace:(@?[^@]+)@`)

func npm(_ string, root *datafile.Node) Manifest {
	m := Manifest{Name: root.Child("name").String()}
	for _, key := range []string{"dependencies", "peerDependencies", "optionalDependencies", "devDependencies"} {
		m.addKeys(root, key, key == "devDependencies", func(entry *datafile.Node) string {
			if match := npmAlias.FindStringSubmatch(entry.Text); match != nil {
				return match[1] + match[2]
			}
			return ""
		})
	}
	return m
}

// composer leaves out the platform's own requirements, such as php and ext-json, which have no vendor.
func composer(_ string, root *datafile.Node) Manifest {
	var all Manifest
	all.addKeys(root, "require", false, nil)
	all.addKeys(root, "require-dev", true, nil)
	m := Manifest{Name: root.Child("name").String()}
	for _, d := range all.Dependencies {
		if strings.Contains(d.Name, "/") {
			m.Dependencies = append(m.Dependencies, d)
		}
	}
	return m
}

func pub(_ string, root *datafile.Node) Manifest {
	m := Manifest{Name: root.Child("name").String()}
	m.addKeys(root, "dependencies", false, nil)
	m.addKeys(root, "dev_dependencies", true, nil)
	return m
}

// readGoMod leaves out indirect requirements, which are other modules' choices.
func readGoMod(file string, text []byte, _ Opener) (Manifest, error) {
	var m Manifest
	parsed, err := modfile.ParseLax(path.Base(file), text, nil)
	if err != nil {
		return m, err
	}
	if parsed.Module != nil {
		m.Name = parsed.Module.Mod.Path
	}
	for _, required := range parsed.Require {
		if !required.Indirect {
			m.Dependencies = append(m.Dependencies, Dependency{Name: required.Mod.Path, Offset: required.Syntax.Start.Byte})
		}
	}
	return m, nil
}

func readCargo(file string, text []byte, open Opener) (Manifest, error) {
	workspace := above(file, "Cargo.toml", "workspace", open).Child("workspace", "dependencies")
	realName := func(entry *datafile.Node) string {
		if entry.Child("workspace") != nil {
			entry = workspace.Child(entry.Name)
		}
		return entry.Child("package").String()
	}
	return fromData(func(_ string, root *datafile.Node) Manifest {
		m := Manifest{Name: root.Child("package", "name").String()}
		m.addKeys(root, "workspace.dependencies", false, realName)
		for _, prefix := range []string{"", "dev-", "dev_", "build-", "build_"} {
			table := prefix + "dependencies"
			m.addKeys(root, table, table != "dependencies", realName)
			m.addKeys(root, "target.*."+table, table != "dependencies", realName)
		}
		return m
	})(file, text, open)
}

func maven(_ string, root *datafile.Node) Manifest {
	project := root.Child("project")
	text := func(n *datafile.Node, name string) string {
		own := cmp.Or(project.Child("groupId").String(), project.Child("parent", "groupId").String())
		value := strings.ReplaceAll(n.Child(name).String(), "${project.groupId}", own)
		if property, ok := strings.CutPrefix(value, "${"); ok {
			return cmp.Or(project.Child("properties", strings.TrimSuffix(property, "}")).String(), value)
		}
		return value
	}
	m := Manifest{Name: text(project, "artifactId")}
	// dependencyManagement only sets versions, and a plugin's dependencies are the plugin's.
	for _, key := range []string{"project.dependencies.*", "project.profiles.*.dependencies.*"} {
		for _, entry := range present(root, key) {
			m.Dependencies = append(m.Dependencies, Dependency{
				Name: text(entry, "groupId") + ":" + text(entry, "artifactId"), Dev: text(entry, "scope") == "test",
				Offset: cmp.Or(entry.Child("artifactId"), entry).Offset,
			})
		}
	}
	return m
}

func dotnet(file string, root *datafile.Node) Manifest {
	stem := func(file string) string {
		file = path.Base(strings.ReplaceAll(file, `\`, "/"))
		return strings.TrimSuffix(file, path.Ext(file))
	}
	m := Manifest{Name: stem(file)}
	for _, item := range append(present(root, "Project.ItemGroup.*"), present(root, "Project.Choose.*.ItemGroup.*")...) {
		private := cmp.Or(item.Child("@PrivateAssets"), item.Child("PrivateAssets")).String()
		for name := range strings.SplitSeq(item.Child("@Include").String(), ";") {
			switch item.Name {
			case "ProjectReference":
				name = stem(name)
			case "PackageReference", "GlobalPackageReference", "FrameworkReference", "Reference":
				name, _, _ = strings.Cut(name, ",")
			default:
				continue
			}
			d := Dependency{Name: strings.TrimSpace(name), Dev: strings.EqualFold(private, "all"), Offset: item.Offset}
			m.Dependencies = append(m.Dependencies, d)
		}
	}
	return m
}
