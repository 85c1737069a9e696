package junit

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/python"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// classExtensions are those of the languages whose reports name a class or module for its file.
var classExtensions = []string{
	".py", ".java", ".kt", ".scala", ".groovy", ".cs", ".fs", ".vb", ".php", ".rb", ".swift",
}

func isClassFile(file string) bool { return slices.Contains(classExtensions, path.Ext(file)) }

// placement is where a report puts a case.
type placement struct {
	// file is empty unless there is just one that it can be.
	file string
	// classes are the parts of the case's class that lie inside the file.
	classes []string
	// named says that the report spells out a file, so that the case belongs to no other.
	named bool
}

// fileIndex finds the repository's files from the ways that reports spell them.
type fileIndex struct {
	tree   model.Tree
	files  []string
	byStem map[string][]string
	// cargoPackages returns the names of the Rust packages.
	cargoPackages func() map[string]bool
}

func newFileIndex(tree model.Tree) *fileIndex {
	x := &fileIndex{tree: tree, files: tree.Files(), byStem: map[string][]string{}}
	for _, file := range x.files {
		x.byStem[stem(file)] = append(x.byStem[stem(file)], file)
	}
	x.cargoPackages = sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, manifest := range x.endingIn("Cargo.toml") {
			names[cargoPackage(x.source(manifest))] = true
		}
		delete(names, "")
		return names
	})
	return x
}

func stem(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

func (x *fileIndex) has(file string) bool {
	_, found := slices.BinarySearch(x.files, file)
	return found
}

func (x *fileIndex) source(file string) string {
	data, _ := x.tree.ReadFile(file) // an unreadable file vouches for no case
	return string(textfile.UTF8(data))
}

// nearest returns the closest manifest of this name above a file, or "".
func (x *fileIndex) nearest(file, name string) string {
	for dir := path.Dir(file); ; dir = path.Dir(dir) {
		if manifest := path.Join(dir, name); x.has(manifest) {
			return manifest
		}
		if dir == "." || dir == "/" {
			return ""
		}
	}
}

// placedLike reports whether two entries surely have one placement.
func (e *entry) placedLike(other *entry) bool {
	if e.suite != other.suite || e.class != other.class || e.file != other.file {
		return false
	}
	return e.class != "" && !e.fromNode() && e.isIncludedRule() == other.isIncludedRule()
}

// isIncludedRule recognises an ArchUnit rule that Surefire 3 puts under the class that it comes from.
func (e *entry) isIncludedRule() bool {
	return len(e.suite.names) > 0 && strings.Contains(" > "+e.name, " > "+e.class+" > ")
}

func (x *fileIndex) place(e *entry, home string) placement {
	spelt, suites := []string{e.file, e.class}, e.suite.names
	looksLikePath := strings.ContainsAny(e.name, `/\`) && !strings.Contains(e.name, " ")
	switch {
	case e.fromNode() && len(suites) == 0 && looksLikePath:
		spelt = append(spelt, e.name) // a file that is empty or fails to load
	case !e.fromNode() && len(suites) > 0:
		spelt = append(spelt, suites[0])
	}
	named := false
	for i, name := range spelt {
		if name == "" || i > 0 && !isScriptPath(name) {
			continue
		}
		named = true
		// ExUnit adds the line.
		if file, line, found := strings.Cut(name, ".exs:"); found && count(line) > 0 {
			name = file + ".exs"
		}
		if file := x.resolve(strings.ReplaceAll(name, `\`, "/"), home); file != "" {
			return placement{file, classesWithin(file, strings.FieldsFunc(e.class, isClassSeparator)), true}
		}
	}
	switch {
	case named || e.fromNode():
		return placement{named: named}
	case e.class == "": // pytest names a module that fails to load this way
		return placement{file: x.placeClass(e.name, home).file}
	case len(suites) > 0 && (e.isIncludedRule() || strings.HasSuffix(suites[len(suites)-1], "."+e.class)):
		if at := x.placeClass(suites[len(suites)-1], home); at.file != "" {
			return at
		}
	}
	return x.placeClass(e.class, home)
}

func isScriptPath(name string) bool {
	return languages.Of(name) == javascript.Language && (strings.Contains(name, "/") || !strings.Contains(name, " "))
}

// resolve takes a path that is absolute on another machine, or relative to an unknown folder.
func (x *fileIndex) resolve(name, home string) string {
	name = path.Clean(strings.TrimPrefix(name, "file://"))
	if path.IsAbs(name) || len(name) > 1 && name[1] == ':' {
		for rest, more := name, true; more; {
			if _, rest, more = strings.Cut(rest, "/"); x.has(rest) {
				return rest
			}
		}
		return ""
	}
	return x.choose(x.endingIn(name), name, home)
}

func (x *fileIndex) endingIn(name string) []string {
	return slices.DeleteFunc(slices.Clone(x.byStem[stem(name)]), func(file string) bool {
		return file != name && !strings.HasSuffix(file, "/"+name)
	})
}

// choose picks among files that end in name: the only one, or else the one in the report's own project.
func (x *fileIndex) choose(files []string, name, home string) string {
	if len(files) == 1 {
		return files[0]
	}
	for dir := home; ; dir = path.Dir(dir) {
		if file := path.Join(dir, name); slices.Contains(files, file) {
			return file
		}
		if dir == "." {
			return ""
		}
	}
}

// placeClass takes a dotted name, such as "tests.test_api.TestLogin" or "com.example.ApiTest$Nested".
func (x *fileIndex) placeClass(class, home string) placement {
	parts := strings.FieldsFunc(class, isClassSeparator)
	outer, _, _ := strings.Cut(strings.ReplaceAll(class, "+", "$"), "$")
	folders := strings.FieldsFunc(outer, isClassSeparator)
	if strings.ContainsAny(class, "/ ") || len(parts) > maxNesting || len(folders) == 0 {
		return placement{}
	}
	if folders[0] == "Elixir" && len(folders) > 1 {
		return x.placeModule(folders[1:], home)
	}
	for end := len(folders); end > 0; end-- {
		name := path.Join(folders[:end]...)
		for _, extension := range classExtensions {
			// Only a module has classes below it that are written with a dot.
			if files := x.endingIn(name + extension); len(files) > 0 && (end == len(folders) || extension == ".py") {
				file := x.choose(files, name+extension, home)
				return placement{file, classesWithin(file, parts), true}
			}
		}
	}
	// A namespace need not follow the folders, except in Python.
	for end := len(folders); end > 1; end-- {
		files := slices.DeleteFunc(slices.Clone(x.byStem[folders[end-1]]), func(file string) bool {
			if !isClassFile(file) || languages.Of(file) == python.Language {
				return true
			}
			source := x.source(file)
			return !inNamespace(source, outer) || end < len(folders) && !hasWord(source, folders[end])
		})
		if len(files) == 1 {
			return placement{files[0], parts[end-1:], true}
		}
	}
	return placement{}
}

var (
	namespace = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?m)^(?:<\?php)?\s*(?:package|namespace)\s+([\w.\\]+)`)
	})
	wordStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`([a-z\d])([A-Z])|([A-Z])([A-Z][a-z])`) })
)

// inNamespace is false when the source declares namespaces, and the class is said to be in another.
func inNamespace(source, class string) bool {
	declared := namespace().FindAllStringSubmatch(source, -1)
	class = "." + strings.ReplaceAll(class, `\`, ".")
	qualified := strings.Count(class, ".") > 1
	return !qualified || len(declared) == 0 || slices.ContainsFunc(declared, func(match []string) bool {
		return strings.Contains(class, "."+strings.ReplaceAll(match[1], `\`, ".")+".")
	})
}

// placeModule finds the file that defines an Elixir module, among those that are named for it.
func (x *fileIndex) placeModule(parts []string, home string) placement {
	name := strings.ToLower(wordStart().ReplaceAllString(parts[len(parts)-1], "${1}${3}_${2}${4}")) + ".exs"
	files := slices.DeleteFunc(x.endingIn(name), func(file string) bool {
		return !strings.Contains(x.source(file), "defmodule "+strings.Join(parts, ".")+" ")
	})
	return placement{file: x.choose(files, name, home), named: len(files) > 0}
}

// classesWithin drops the package from the parts of a class's name.
func classesWithin(file string, parts []string) []string {
	for i, part := range slices.Backward(parts) {
		if part == stem(file) && languages.Of(file) == python.Language {
			return parts[i+1:]
		} else if part == stem(file) {
			return parts[i:]
		}
	}
	return nil
}

func isClassSeparator(r rune) bool { return strings.ContainsRune(`.$+\:`, r) }
