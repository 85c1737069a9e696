package junit

import (
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"adrcheck/internal/lang/rust"
)

// rustFile is the dialect of nextest, whose class is PACKAGE or PACKAGE::TARGET, and of converters
// that put the module path there.
type rustFile struct {
	index        *fileIndex
	file, source string
	// folder and packageName are those of the file's package, if it has a manifest.
	folder, packageName string
	module              string
	functions, modules  map[string]bool
	entries             []*entry
}

func newRustFile(index *fileIndex, file string) *rustFile {
	source := index.source(file)
	f := &rustFile{
		index: index, file: file, source: source, module: stem(file),
		functions: rust.Declared([]byte(source), "fn"), modules: rust.Declared([]byte(source), "mod"),
	}
	if manifest := index.nearest(file, "Cargo.toml"); manifest != "" {
		f.folder, f.packageName = path.Dir(manifest), cargoPackage(index.source(manifest))
	}
	// The program in tests/NAME/main.rs goes by its folder, as a module in NAME/mod.rs does.
	if f.module == "mod" || f.module == "main" && path.Base(path.Dir(file)) != "src" {
		f.module = path.Base(path.Dir(file))
	}
	return f
}

func cargoPackage(manifest string) string {
	var read struct{ Package struct{ Name string } }
	_ = toml.Unmarshal([]byte(manifest), &read) // cargo builds nothing from a broken one
	return read.Package.Name
}

func (f *rustFile) offer(e *entry, at placement) {
	if at.file == f.file || !at.named && f.holds(e) {
		f.entries = append(f.entries, e)
	}
}

// holds reports whether the file defines the case's function, and fits its crate and its modules.
func (f *rustFile) holds(e *entry) bool {
	titles := strings.Split(e.name, "::")
	at := len(titles) - 1
	if at > 0 && !f.functions[titles[at]] {
		at-- // rstest and test-case make a module of a function with parameters
	}
	if !f.functions[titles[at]] {
		return false
	}
	modules := titles[:at]
	program := strings.Split(strings.ReplaceAll(e.class, "/", "::"), "::")
	if f.packageName != "" && !f.fitsCrate(program, modules) {
		return false
	}
	inline := len(modules) == 0 || f.modules[modules[0]] && !strings.Contains(f.source, "mod "+modules[0]+";")
	switch f.module {
	case "lib":
		return inline && len(program) == 1
	case "main":
		return inline && (len(program) > 1 || program[0] != f.packageName)
	}
	return slices.Contains(modules, f.module) || slices.Contains(program, f.module) && inline
}

func (f *rustFile) fitsCrate(program, modules []string) bool {
	if program[0] != f.packageName {
		return !f.index.cargoPackages()[program[0]]
	}
	source := path.Join(f.folder, "src")
	fromSource := len(program) == 1 || len(program) > 2 && program[1] == "bin"
	if strings.HasPrefix(f.file, source+"/") != fromSource && f.hasUsualLayout() {
		return false
	}
	// Modules of one name in two folders are told apart by the path that leads to them.
	owner, dir := f.file, source
	for _, module := range modules {
		dir = path.Join(dir, strings.TrimPrefix(module, "r#"))
		for _, candidate := range []string{dir + ".rs", dir + "/mod.rs"} {
			if fromSource && f.index.has(candidate) {
				owner = candidate
			}
		}
	}
	return owner == f.file
}

// hasUsualLayout reports whether the file's folder shows which kind of target it is in.
func (f *rustFile) hasUsualLayout() bool {
	return slices.ContainsFunc([]string{"src", "tests", "benches", "examples"}, func(folder string) bool {
		return strings.HasPrefix(f.file, path.Join(f.folder, folder)+"/")
	})
}

func (f *rustFile) kept() int { return len(f.entries) }

func (f *rustFile) view() fileView {
	// Without a manifest, two crates' tests of one path cannot be told from one test run twice.
	m := newMerger(f.packageName == "")
	for _, e := range f.entries {
		m.add(runOf(e), e.asCase(strings.Split(e.name, "::")))
	}
	return fileView{cases: m.result(), doubt: m.doubtOfTwins()}
}
