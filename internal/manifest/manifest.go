// Package manifest reads the name and the dependencies that a package declares, in any ecosystem.
package manifest

import (
	"errors"
	"path"
	"regexp"
	"slices"
	"strings"

	"adrcheck/internal/datafile"
	"adrcheck/internal/glob"
)

// Manifest is what one file declares.
type Manifest struct {
	// Name is the package's own name, or "".
	Name string
	// Dependencies are in the order of the file. One that several sections list is there for each.
	Dependencies []Dependency
}

// Dependency is one declared dependency.
type Dependency struct {
	// Name is the package's real name. In Maven and Gradle it is GROUP:ARTIFACT.
	Name string
	// Alias is what this manifest calls it, if that differs.
	Alias string
	// Dev is true when only tests, builds or tools need it.
	Dev bool
	// Offset is where it stands in the text.
	Offset int

	format *format
}

// format is one sort of manifest.
type format struct {
	// read may use open for the other files that a manifest draws on.
	read func(file string, text []byte, open Opener) (Manifest, error)
	// add returns the text with one more dependency.
	add func(file, text, name string) string
	// separators are the characters that the ecosystem takes for one another in a name.
	separators string
}

// Opener returns the text of another file of the repository.
type Opener func(file string) ([]byte, error)

// ErrFormat is the error for a file whose name is not that of a manifest.
var ErrFormat = errors.New("it is no package.json, go.mod, Cargo.toml, pyproject.toml, requirements*.txt, " +
	"pom.xml, *.csproj, composer.json, pubspec.yaml or build.gradle")

func formatOf(file string) *format {
	switch name := strings.ToLower(path.Base(file)); {
	case name == "package.json":
		return &format{read: fromData(npm), add: addToJSON("dependencies")}
	case name == "composer.json":
		return &format{read: fromData(composer), add: addToJSON("require")}
	case name == "pubspec.yaml":
		return &format{read: fromData(pub), add: addToPub}
	case name == "go.mod":
		return &format{read: readGoMod, add: addLine("require %s v1.0.0")}
	case name == "cargo.toml":
		return &format{read: readCargo, add: addLine("[dependencies.%q]\nversion = \"1\""), separators: "-_"}
	case name == "pyproject.toml":
		return &format{read: fromData(pyproject), add: addToPyproject, separators: "-_."}
	case glob.Match("*requirements*.{txt,in}", name), glob.Match("**/requirements/*.{txt,in}", file):
		return &format{read: readRequirements, add: addLine("%s"), separators: "-_."}
	case name == "pom.xml":
		return &format{read: fromData(maven), add: addToMaven}
	case glob.Match("{*.csproj,*.fsproj,*.vbproj,directory.*.props}", name):
		return &format{read: fromData(dotnet), add: addToDotnet}
	case name == "build.gradle", name == "build.gradle.kts":
		return &format{read: readGradle, add: addToGradle}
	}
	return nil
}

// Known reports whether a file's name is that of a manifest.
func Known(file string) bool { return formatOf(file) != nil }

// Read reads a manifest, whose text is UTF-8 with LF line ends. open may be nil; with it, names
// that a Cargo workspace or a Gradle catalogue gives are followed.
func Read(file string, text []byte, open Opener) (Manifest, error) {
	format := formatOf(file)
	if format == nil {
		return Manifest{}, ErrFormat
	}
	m, err := format.read(file, text, open)
	m.Dependencies = slices.DeleteFunc(m.Dependencies, func(d Dependency) bool { return d.Name == "" })
	slices.SortStableFunc(m.Dependencies, func(a, b Dependency) int { return a.Offset - b.Offset })
	for i := range m.Dependencies {
		m.Dependencies[i].format = format
	}
	return m, err
}

// Add returns a known manifest's text with a dependency on the package added.
func Add(file string, text []byte, name string) []byte {
	return []byte(formatOf(file).add(file, string(text), name))
}

// Canonical is the dependency's name in one spelling for all that its ecosystem takes as the same.
func (d Dependency) Canonical() string { return d.fold(d.Name) }

func (d Dependency) fold(name string) string {
	return strings.Map(func(r rune) rune {
		if strings.ContainsRune(d.format.separators, r) {
			return '-'
		}
		return r
	}, strings.ToLower(name))
}

var majorVersion = regexp.MustCompile(`/v\d+$`)

// Is reports whether a name or a glob covers the package. An npm scope, a Composer vendor, a Maven
// group and a Go path cover all below them, and a Maven artifact may be named without its group.
func (d Dependency) Is(pattern string) bool {
	pattern, name := d.fold(pattern), d.Canonical()
	group, artifact, _ := strings.Cut(name, ":")
	// A * runs over slashes here, as users of package managers expect.
	flat := strings.NewReplacer("/", "\x00")
	for _, spelling := range []string{name, group, artifact, majorVersion.ReplaceAllString(name, "")} {
		if spelling != "" && glob.Match(flat.Replace(pattern), flat.Replace(spelling)) {
			return true
		}
	}
	return strings.HasPrefix(name, pattern+"/") || artifact != "" && strings.HasPrefix(group, pattern+".")
}

// fromData adapts a reader of a parsed file.
func fromData(read func(file string, root *datafile.Node) Manifest) func(string, []byte, Opener) (Manifest, error) {
	return func(file string, text []byte, _ Opener) (Manifest, error) {
		documents, err := datafile.Parse(file, text)
		if err != nil {
			return Manifest{}, err
		}
		return read(file, documents[0]), nil
	}
}

// above returns the nearest data file of that name, in the manifest's folder or over it, that has a key.
func above(file, name, key string, open Opener) *datafile.Node {
	for folder := path.Dir(file); open != nil; folder = path.Dir(folder) {
		if text, err := open(path.Join(folder, name)); err == nil {
			if documents, err := datafile.Parse(name, text); err == nil && documents[0].Child(key) != nil {
				return documents[0]
			}
		}
		if folder == "." || folder == "/" {
			break
		}
	}
	return nil
}

// present returns the nodes that a dotted key leads to.
func present(root *datafile.Node, key string) (nodes []*datafile.Node) {
	for _, match := range root.Find(key) {
		if !match.Missing {
			nodes = append(nodes, match.Node)
		}
	}
	return nodes
}
