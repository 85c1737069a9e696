package draft

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"adrcheck/internal/lang/languages"
	"adrcheck/internal/suggest/rule"
)

// outsideModule returns the module of another project that a name stands for, as the code imports it, or "".
// The name may be one part of it, in any case: Jackson is com.fasterxml.jackson.
func (l *layout) outsideModule(name string) string {
	// A few files are enough to see how it is spelt.
	const mostFiles = 30
	if strings.HasPrefix(name, "node:") {
		return name
	}
	lower := strings.ToLower(name)
	for _, p := range l.packages() {
		for _, dependency := range p.dependencies {
			if scope, _, _ := strings.Cut(dependency.Name, "/"); scope == "@"+lower {
				return scope
			}
			importedAsNamed := listed("package.json pubspec.yaml Cargo.toml go.mod", path.Base(p.manifest))
			if importedAsNamed && strings.ToLower(dependency.Name) == lower {
				return dependency.Name
			}
		}
	}
	files := l.holding(name)
	if lower != name {
		files = append(l.holding(lower), files...)
	}
	for _, file := range files[:min(len(files), mostFiles)] {
		if language := languages.Of(file); language != nil && language.Outline != nil {
			outline, _ := language.Outline(file, l.read(file)) // a file that cannot be followed shows no spelling
			for _, imported := range outline.Imports {
				if module := leadingPart(imported.Name, lower); module != "" && imported.Through == nil {
					return module
				}
			}
		}
	}
	return ""
}

// leadingPart returns an imported path up to a name that stands among its first parts, or "".
func leadingPart(imported, name string) string {
	const separators = `./\:`
	// A host and an owner may come before the name.
	owner := 0
	if first, _, _ := strings.Cut(imported, "."); listed("com org io net github golang gopkg go", first) {
		owner = 3
	}
	for start := 0; start < len(imported) && owner >= 0; owner-- {
		end := start + len(name)
		whole := end == len(imported) || end < len(imported) && strings.IndexByte(separators, imported[end]) >= 0
		if whole && strings.EqualFold(imported[start:end], name) {
			return imported[:end]
		}
		next := strings.IndexAny(imported[start:], separators)
		if next < 0 {
			break
		}
		start += next + 1
	}
	return ""
}

// moduleEntries returns the entries of "imports" that stand for a name, or nil.
// Imported is true when the sentence speaks of importing it, and not only of depending on it.
func (d *drafter) moduleEntries(name rule.Name, s scope, imported bool) []string {
	if p, found := d.packageNamed(name.Text); found && name.Code && path.Base(p.manifest) == "package.json" {
		return []string{p.name}
	}
	if d.folders[name.Text] && name.Code {
		return d.localEntries(name.Text, s)
	}
	outside := d.outsideModule(name.Text)
	if outside == name.Text && !d.folders[name.Text] {
		return []string{name.Text}
	}
	if places := d.place(name, d.record.Path, nil); len(places) == 1 {
		if entries := d.localEntries(places[0], s); entries != nil || outside == "" {
			return entries
		}
	}
	switch {
	case outside != "":
		return []string{outside}
	case name.Code && d.looksLikeModule(name.Text, imported, s.languages[0]):
		return []string{strings.TrimSuffix(strings.TrimSuffix(name.Text, "/*"), "/")}
	}
	return nil
}

func (d *drafter) localEntries(place string, s scope) []string {
	if !slices.ContainsFunc(d.sourcesIn(place), func(file string) bool { return slices.Contains(s.languages, languageOf(file)) }) {
		return nil
	}
	if !slices.ContainsFunc(s.sources, func(file string) bool { return slices.Contains(d.sourcesIn(place), file) }) {
		return []string{place}
	}
	// The subject lies inside the object. In Go that is another package; elsewhere it is a misreading.
	own := slices.ContainsFunc(s.sources, func(file string) bool { return path.Dir(file) == place })
	if importPath := d.goImportPath(place); importPath != "" && s.languages[0] == "go" && !own {
		return []string{importPath + "$"}
	}
	return nil
}

// looksLikeModule reports whether a span that names nothing in the repository can only be a module's name.
func (l *layout) looksLikeModule(text string, imported bool, language string) bool {
	odd := strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLower(r) && !unicode.IsDigit(r) && !strings.ContainsRune("@/:._-*", r)
	})
	// What starts as a path or a package of the repository's own, and is not there, is more often stale than banned.
	first, _, _ := strings.Cut(text, "/")
	ownScope := slices.ContainsFunc(l.packages(), func(p pkg) bool { return strings.HasPrefix(p.name, first+"/") })
	stale := len(l.named[first]) > 0 || ownScope || language == "javascript" && text[0] != '@' && strings.Contains(text, "-")
	return !odd && !stale && text[0] != '.' && !isDataFile(text) && (imported || strings.ContainsAny(text, "@/:"))
}
