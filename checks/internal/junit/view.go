package junit

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/lang/golang"
	"adrcheck/internal/lang/javascript"
	"adrcheck/internal/lang/languages"
	"adrcheck/internal/lang/python"
	"adrcheck/internal/lang/rust"
)

// fileView is the cases that belong to one source file.
type fileView struct {
	source string
	cases  []testcase.Case
	// doubt says why the cases may not be all of the file's, or only the file's.
	doubt string
	// byNameAlone says that nothing is known of the language but that a test's name stands in its source.
	byNameAlone bool
}

func (r *Reports) view(file string) *fileView {
	source, _ := r.tree.ReadFile(file) // an unreadable file vouches for no case
	v := &fileView{source: string(source)}
	switch languages.Of(file) {
	case javascript.Language:
		r.viewJavaScript(v, file, javascript.ReadTitles(file, source))
	case golang.Language:
		r.viewGo(v, file, source)
	case rust.Language:
		r.viewRust(v, file, rust.Declared(source, "fn"))
	default:
		v.byNameAlone = languages.Of(file) != python.Language
		for _, e := range r.placed[file] {
			if e.class == "" && e.status != testcase.Passed && strings.HasSuffix(e.name, stem(file)) {
				v.cases = append(v.cases, e.asFileCase())
			} else {
				v.cases = append(v.cases, e.asCase(slices.Concat(e.classes, testcase.SplitParameters(e.name))))
			}
		}
	}
	return v
}

// asFileCase takes an entry that stands for a whole file.
func (e entry) asFileCase() testcase.Case {
	c := e.asCase(nil)
	if c.Status == testcase.Failed || c.Status == testcase.Broken {
		c.Status, c.Note = testcase.Broken, "the file failed to load"
	}
	return c
}

func (r *Reports) viewJavaScript(v *fileView, file string, titles *javascript.Titles) {
	add := func(e entry, titlePath []string) {
		c := e.asCase(titlePath)
		if note := testcase.MarkedNote(titles, titlePath[len(titlePath)-1]); note != "" {
			c.Status, c.Note = testcase.Skipped, note
		}
		c.Suite = c.Status == testcase.Passed && titles.IsOnlySuite(titlePath[len(titlePath)-1]) // node:test, for an empty one
		v.cases = append(v.cases, c)
	}
	named := false
	for _, e := range r.placed[file] {
		if path.Base(strings.ReplaceAll(e.name, `\`, "/")) == path.Base(file) {
			v.cases = append(v.cases, e.asFileCase())
			continue
		}
		titlePath, _ := jsPath(e.entry, titles)
		add(e.entry, titlePath)
		named = true
	}
	if named {
		return
	}
	for _, e := range r.unplaced {
		if titlePath, declared := jsPath(e, titles); declared {
			add(e, titlePath)
		} else if titles.Computed && (e.status == testcase.Failed || e.status == testcase.Broken) {
			v.doubt = fmt.Sprintf("it computes some titles, and the failed case %q names no file", e.name)
		}
	}
	v.doubtRepeats()
}

// jsPath returns an entry's titles, and whether the source declares them.
func jsPath(e entry, titles *javascript.Titles) (titlePath []string, declared bool) {
	if e.fromNode() {
		titlePath = append(slices.Clone(e.suites), e.name)
		return titlePath, titles.Declares(titlePath)
	}
	if split := titles.Split(strings.TrimSpace(e.name)); split != nil {
		return split, true
	}
	titlePath = strings.Split(strings.TrimSpace(e.name), " > ")
	return titlePath, titles.Declares(titlePath)
}

func (v *fileView) doubtRepeats() {
	seen := map[string]bool{}
	for _, c := range v.cases {
		name := strings.Join(c.Path, " > ")
		if seen[name] {
			v.doubt = fmt.Sprintf("two cases are called %q and name no file", name)
			return
		}
		seen[name] = true
	}
}

// viewGo takes the cases of the file's package, by its import path, that the file declares.
func (r *Reports) viewGo(v *fileView, file string, source []byte) {
	functions, _, _ := golang.TestFunctions(file, source) // a file that does not parse declares nothing
	importPath := r.importPath(path.Dir(file))
	entries := slices.DeleteFunc(slices.Clone(r.unplaced), func(e entry) bool {
		// The first go-junit-report shortens the class, and keeps the import path for the suite.
		return e.class != importPath && !slices.Contains(e.suites, importPath)
	})
	for _, e := range r.placed[file] {
		entries = append(entries, e.entry)
	}
	for _, e := range entries {
		titlePath := strings.Split(e.name, "/")
		if slices.Contains(functions, titlePath[0]) {
			v.cases = append(v.cases, e.asCase(titlePath))
		} else if e.name == "TestMain" && e.status != testcase.Passed { // gotestsum's word for the package
			v.cases = append(v.cases, testcase.Case{Status: testcase.Broken, Note: "the package failed outside any test", Output: e.output})
		}
	}
}

func (r *Reports) importPath(dir string) string {
	for module, below := dir, ""; ; module, below = path.Dir(module), path.Join(path.Base(module), below) {
		if manifest := path.Join(module, "go.mod"); r.index.has(manifest) {
			content, _ := r.tree.ReadFile(manifest) // without it, no case matches
			return path.Join(modulePath(string(content)), below)
		}
		if module == "." {
			return dir
		}
	}
}

func modulePath(manifest string) string {
	for line := range strings.Lines(manifest) {
		if words := strings.Fields(line); len(words) > 1 && words[0] == "module" {
			return strings.Trim(words[1], `"`)
		}
	}
	return ""
}

// viewRust takes the cases whose function the file defines, and whose module path or program fits the file.
func (r *Reports) viewRust(v *fileView, file string, functions map[string]bool) {
	module := stem(file)
	if module == "mod" {
		module = path.Base(path.Dir(file))
	}
	inline := rust.Declared([]byte(v.source), "mod")
	crateRoot := module == "lib" || module == "main"
	for _, e := range r.placed[file] {
		v.cases = append(v.cases, e.asCase(strings.Split(e.name, "::")))
	}
	for _, e := range r.unplaced {
		titlePath := strings.Split(e.name, "::")
		modules := titlePath[:len(titlePath)-1]
		fits := slices.Contains(modules, module) || slices.Contains(strings.Split(strings.ReplaceAll(e.class, "/", "::"), "::"), module)
		if crateRoot {
			otherProgram := module == "lib" && strings.Contains(e.class, "::")
			fits = !otherProgram && (len(modules) == 0 || inline[modules[0]] && !strings.Contains(v.source, "mod "+modules[0]+";"))
		}
		if fits && functions[titlePath[len(titlePath)-1]] {
			v.cases = append(v.cases, e.asCase(titlePath))
		}
	}
	v.doubtRepeats()
}
