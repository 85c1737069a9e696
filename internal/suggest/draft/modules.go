package draft

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"adrcheck/internal/suggest/rule"
)

// pkg is a package of the repository, as its manifest declares it.
type pkg struct {
	name, dir, manifest string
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

// importLine finds the module in a line that imports one, in any common language. It only gathers spellings:
// the drafted check reads the imports properly.
const importLine = `^(?:(?:import|export|\}|from|require|use|using)\b[^"']*|\s*(?:\w+ )?|\} from )["']([^"'\s]+)["'][;)]*$` +
	`|^(?:import(?: static)?|from|use|using) ([\w.\\]+)`

// readModules maps a word, in lower case, to the outside modules that the code imports under that name.
func (l *layout) readModules() map[string][]string {
	find := regexp.MustCompile(importLine)
	seen, modules := map[string]bool{}, map[string][]string{}
	for i, text := range l.texts() {
		// Imports stand at the top.
		const head = 3000
		isGo := languageOf(l.sources[i]) == "go"
		for line := range strings.Lines(text[:min(len(text), head)]) {
			line = strings.TrimRight(line, "\n")
			if seen[line] || !opensImport(line, isGo) {
				continue
			}
			seen[line] = true
			if m := find.FindStringSubmatch(line); m != nil {
				addModule(modules, strings.TrimPrefix(m[1]+m[2], "package:"))
			}
		}
	}
	return modules
}

func opensImport(line string, isGo bool) bool {
	first, _, _ := strings.Cut(line, " ")
	return listed("import from use using require }", first) || isGo && strings.HasPrefix(line, "\t") && strings.HasSuffix(line, `"`)
}

// addModule files a module under each of its leading parts: com.fasterxml.jackson.core is known as jackson.
func addModule(modules map[string][]string, module string) {
	if module == "" || strings.ContainsAny(module[:1], "./~#") {
		return
	}
	separators := `./\`
	if strings.Contains(module, "/") {
		separators = "/"
	}
	depth := 1
	if first, _, _ := strings.Cut(module, "."); strings.Contains(module, "/") && !strings.Contains(first, "/") ||
		listed("com org io", first) {
		// The host and the owner come before the name.
		depth = 3
	}
	start := 0
	for end := 1; end <= len(module) && depth > 0; end++ {
		if end == len(module) || strings.IndexByte(separators, module[end]) >= 0 {
			for _, key := range []string{strings.TrimPrefix(module[start:end], "@"), module[:end]} {
				if key = strings.ToLower(key); !slices.Contains(modules[key], module[:end]) {
					modules[key] = append(modules[key], module[:end])
				}
			}
			start, depth = end+1, depth-1
		}
	}
}

// moduleEntries returns the entries of "imports" that stand for a name, or nil.
func (d *drafter) moduleEntries(name rule.Name, s scope) []string {
	if p, found := d.packageNamed(name.Text); found && name.Code && path.Base(p.manifest) == "package.json" {
		return []string{p.name}
	}
	outside := d.modules()[strings.ToLower(name.Text)]
	if slices.Contains(outside, name.Text) && !d.folders[name.Text] {
		return []string{name.Text}
	}
	if places := d.place(name, d.record.Path, nil); len(places) == 1 {
		return d.localEntries(places[0], s)
	}
	switch {
	case len(outside) == 1:
		return outside
	case name.Code && looksLikeModule(name.Text):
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
func looksLikeModule(text string) bool {
	odd := strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.IsLower(r) && !unicode.IsDigit(r) && !strings.ContainsRune("@/:._-*", r)
	})
	// A path of several parts that is not there is more often stale than forbidden.
	stale := strings.Count(strings.TrimSuffix(text, "/"), "/") > 0 && !strings.ContainsAny(text, "@.")
	return !odd && !stale && !strings.HasPrefix(text, ".") && strings.ContainsAny(text, "@/:")
}
