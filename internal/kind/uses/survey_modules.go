package uses

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/typo"
)

// maxViewpoints bounds the folders from which an entry is resolved.
const maxViewpoints = 64

// sourceRoots start a path even in a tree that no longer has them.
var sourceRoots = []string{".", "src", "lib", "app", "apps", "packages", "internal", "pkg", "cmd", "crates"}

// module surveys an entry of imports.
func (s *survey) module(e entry) sighting {
	seen := sighting{name: e.written, exists: true}
	standard := slices.ContainsFunc(s.languages, func(l *lang.Language) bool { return l.IsStandard(e.name) })
	if standard {
		return s.standardModule(e)
	}
	if lang.Within(e.name, standardLibrary) || e.coversAll() || len(s.localFiles(e)) > 0 {
		return seen
	}
	if seen.example = s.importOf(e, nil); seen.example != nil {
		return seen
	}
	origins := s.origins(e)
	if seen.exists = slices.Contains(origins, lang.Dependency); !seen.exists {
		if seen.blind = s.renamedModule(e); seen.blind != "" {
			return seen
		}
		if other := s.pathSpeltOtherwise(e); other != "" {
			seen.blind = fmt.Sprintf("nothing is called %s, but there is %s; write that instead", e.written, other)
			seen.example = s.importOf(newEntry(other), nil)
			return seen
		}
	}
	if seen.example = s.importSpeltOtherwise(e, seen.exists); seen.example != nil {
		seen.blind = fmt.Sprintf("nothing imports %s, but %s imports %s; write that instead",
			e.written, seen.example.place(), seen.example.spelling)
	} else if !seen.exists && s.isPath(e, origins) {
		seen.blind = fmt.Sprintf("there is no %s in the repository%s", e.written, s.nearestSibling(e))
	}
	return seen
}

// standardModule surveys the name of a standard module, which may have been meant for a folder.
func (s *survey) standardModule(e entry) sighting {
	seen := sighting{name: e.written, exists: true}
	if !s.hasFolder(e.name) || strings.HasPrefix(e.written, "node:") || s.importOf(e, nil) != nil {
		return seen
	}
	if seen.example = s.importOf(newEntry("./"+e.name), nil); seen.example != nil {
		const format = "%[1]s is a standard module that nothing imports, but %[2]s imports the folder; " +
			"write ./%[1]s for the folder, or std/%[1]s for the module"
		seen.blind = fmt.Sprintf(format, e.name, seen.example.place())
	}
	return seen
}

func (e entry) coversAll() bool { return strings.Trim(e.name, "*") == "" }

// fixedPart returns an entry's name up to the part with its first wildcard.
func (e entry) fixedPart() string {
	if !e.isGlob {
		return e.name
	}
	folder, _ := glob.Split(e.name)
	return folder
}

// withoutEnding takes a source file's ending off a name, and leaves shop.ui as it is.
func withoutEnding(name string) string {
	if isScanned(name) {
		return lang.Stem(name)
	}
	return name
}

// viewpoints returns one of the check's files for each folder and language.
func (s *survey) viewpoints() (files []importer) {
	type view struct {
		folder   string
		language *lang.Language
	}
	seen := map[view]bool{}
	for _, file := range s.pass.Files {
		f := newImporter(s.resolver, file)
		if v := (view{path.Dir(file), f.language}); f.language != nil && !seen[v] && len(files) < maxViewpoints {
			seen[v], files = true, append(files, f)
		}
	}
	return files
}

// resolveEntry resolves an entry as if a file imported it. A crate's or a distribution's hyphens become underscores.
func (f importer) resolveEntry(e entry) (name string, target lang.Target) {
	if name = e.fixedPart(); f.language.Separator != "/" {
		name = strings.ReplaceAll(name, "-", "_")
	}
	if strings.HasPrefix(name, ".") {
		return name, lang.Target{}
	}
	return name, f.resolver.Resolve(f.path, lang.Import{Name: name})
}

func (s *survey) origins(e entry) (origins []lang.Origin) {
	for _, f := range s.viewpoints() {
		// A dotted name is no path, though it be missing.
		_, target := f.resolveEntry(e)
		if target.Origin != lang.Missing || f.language.Separator == "/" && target.Path != "" {
			origins = append(origins, target.Origin)
		}
	}
	return origins
}

// localFiles returns the files of the tree that an entry covers, by their path or by their module's name.
func (s *survey) localFiles(e entry) (files []string) {
	tree := lang.Tree{Tree: s.tree}
	for _, file := range tree.Files() {
		if e.coversPath(s.languages[0], file) || e.exact && e.coversPath(s.languages[0], path.Dir(file)) {
			files = append(files, file)
		}
	}
	if len(files) > 0 {
		return files
	}
	for _, f := range s.viewpoints() {
		_, target := f.resolveEntry(e)
		if target.Origin == lang.Local && target.Member == "" {
			return slices.Concat(target.Files, tree.Under(target.Module), []string{target.Path})
		}
	}
	return nil
}

// importOf returns the first import that an entry covers and that wanted, if given, accepts.
func (s *survey) importOf(e entry, wanted func(importer, lang.Import) bool) *use {
	words := strings.FieldsFunc(fold(withoutEnding(e.fixedPart())), func(r rune) bool { return r == '/' })
	return s.firstImport(words, func(f importer, imported lang.Import, target lang.Target) string {
		isImport := target.Origin != lang.Self && !imported.Guess
		if isImport && f.matches(e, imported, target) && (wanted == nil || wanted(f, imported)) {
			return e.written
		}
		return ""
	})
}

// firstImport returns the first import to which spell gives a name, in a file that mentions the last of some words.
func (s *survey) firstImport(words []string, spell func(importer, lang.Import, lang.Target) string) *use {
	return s.first(func(file *kind.File) *use {
		if len(words) > 0 && !mentionsAnySpelling(file, words[len(words)-1]) {
			return nil
		}
		outline, _ := file.Outline() // A file that cannot be followed shows nothing.
		f := newImporter(s.resolver, file.Path)
		for _, imported := range outline.Imports {
			if spelling := spell(f, imported, s.resolver.Resolve(file.Path, imported)); spelling != "" {
				return &use{file: file, Span: imported.Span, spelling: spelling, imported: imported}
			}
		}
		return nil
	})
}

// pathSpeltOtherwise returns a source file or folder whose path ends in the entry, but for spelling; or "".
func (s *survey) pathSpeltOtherwise(e entry) string {
	name := withoutEnding(e.fixedPart())
	ending := "/" + strings.Trim(fold(name), "/")
	if ending == "/" || name != e.name && e.isGlob && s.hasFolder(name) {
		return ""
	}
	for _, file := range s.files {
		if !strings.Contains(fold("/"+file), ending) || languages.IsTest(file) {
			continue
		}
		for place := range lang.Upwards(lang.Stem(file)) {
			if strings.HasSuffix(fold("/"+place), ending) {
				return place
			}
		}
	}
	return ""
}

func (s *survey) hasFolder(folder string) bool { return lang.Tree{Tree: s.tree}.HasFolder(folder) }

// importSpeltOtherwise finds react for React and, unless a manifest declares the entry, net/http for http.
func (s *survey) importSpeltOtherwise(e entry, declared bool) *use {
	if e.isGlob {
		return nil
	}
	wanted := fold(e.name)
	return s.firstImport(strings.Split(wanted, "/"), func(f importer, imported lang.Import, target lang.Target) string {
		if target.Origin == lang.Self || imported.Guess || strings.HasPrefix(imported.Name, ".") {
			return ""
		}
		// Only in a path that starts with a host, a scope or the standard library is a later part a package's name.
		parts := strings.Split(imported.Name, f.language.Separator)
		hasPrefix := target.Origin == lang.Standard || strings.Contains(parts[0], ".")
		laterPartNames := f.language.Separator == "/" && hasPrefix
		for i := range parts {
			name := strings.Join(parts[:i+1], f.language.Separator)
			isPackage := laterPartNames || name == f.root(imported.Name) && f.language.Separator == "/"
			unversioned, _, _ := strings.Cut(parts[i], ".v") // gopkg.in/yaml.v3
			endsAlike := strings.HasSuffix(fold(name), "/"+wanted) || fold(unversioned) == wanted
			if fold(name) == wanted || isPackage && endsAlike && !declared {
				return max(name, f.root(imported.Name)) // One starts with the other.
			}
		}
		return ""
	})
}

// isPath reports whether an entry that covers nothing can only have been meant as a place in the tree.
func (s *survey) isPath(e entry, origins []lang.Origin) bool {
	fixed := e.fixedPart()
	first, _, nested := strings.Cut(fixed, "/")
	if e.isGlob && (fixed == "." || s.hasFolder(fixed)) { // It may be there to keep such files out.
		return false
	}
	startsInTree := nested && (s.hasFolder(first) || slices.Contains(sourceRoots, first))
	return startsInTree || slices.Contains(origins, lang.Missing)
}

func (s *survey) nearestSibling(e entry) string {
	name := path.Clean(e.fixedPart())
	var siblings []string
	for _, file := range (lang.Tree{Tree: s.tree}).Under(path.Dir(name)) {
		below, _ := lang.Below(file, path.Dir(name))
		first, _, _ := strings.Cut(below, "/")
		siblings = append(siblings, first)
	}
	if nearest := typo.Nearest(path.Base(name), slices.Compact(siblings)); nearest != "" {
		return "; did you mean " + path.Join(path.Dir(name), nearest) + "?"
	}
	return "; name the place that it moved to, or, if it must not come back, forbid it with paths"
}
