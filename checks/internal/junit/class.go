package junit

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"adrcheck/checks/internal/testcase"
	"adrcheck/internal/lang"
)

// classFile is the dialect of pytest, the JVM, .NET and PHP, where a case is a method of a class or
// a module, and of any language of which nothing is known.
type classFile struct {
	index        *fileIndex
	file, source string
	// methods are the names that are asked for, without their classes and parameters.
	methods []string
	// own are the cases in the file, heirs those that other classes have from it, and namesakes
	// those without a file.
	own, heirs, namesakes []classEntry
	// inherits says of other files whether they take tests from this one.
	inherits map[string]bool
}

type classEntry struct {
	*entry
	classes []string
}

// classFaults are the names that runners give a class's own set-up and tear-down.
var classFaults = []string{
	"", "executionError", "initializationError", "classMethod", "setUpBeforeClass", "tearDownAfterClass",
}

// displayName finds a JUnit 5 title with its method, since Gradle writes the title alone.
var displayName = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`@DisplayName\("((?:[^"\\\n]|\\.)*)"\)` +
		`(?:\s*@\w+(?:\([^\n]*\))?)*[\w\s]*?\b(?:void|fun)\s+(\w+)`)
})

func newClassFile(index *fileIndex, file string, names []string) *classFile {
	f := &classFile{index: index, file: file, source: index.source(file), inherits: map[string]bool{}}
	for _, name := range names {
		f.methods = append(f.methods, name, lang.LastPart(splitMethod(f.respell(name))[0]))
	}
	return f
}

func (f *classFile) isPython() bool { return path.Ext(f.file) == ".py" }

func (f *classFile) offer(e *entry, at placement) {
	if at.file == f.file {
		f.own = append(f.own, classEntry{e, at.classes})
		return
	}
	mentions := func(method string) bool { return method != "" && strings.Contains(e.name, method) }
	ofClass := e.troubled() && standsForClass(e)
	switch {
	case f.isPython() || !ofClass && !slices.ContainsFunc(f.methods, mentions):
	case at.file != "" && f.passesOn(e, at.file):
		f.heirs = append(f.heirs, classEntry{e, []string{stem(f.file)}})
	case !at.named && f.mayDeclare(e):
		f.namesakes = append(f.namesakes, classEntry{e, strings.FieldsFunc(e.class, isClassSeparator)})
	}
}

// passesOn reports whether a case of another file is this one's: that file extends or includes
// this one, and has no method of the name itself.
func (f *classFile) passesOn(e *entry, other string) bool {
	inherits, known := f.inherits[other]
	if !known {
		use := `(\bextends|\bimplements|\buse|\bwith|\.in\(|[:,])\s*([\w.\\]+[.\\])?` +
			regexp.QuoteMeta(stem(f.file)) + `\b`
		inherits = isClassFile(other) && regexp.MustCompile(use).MatchString(f.index.source(other))
		f.inherits[other] = inherits
	}
	if !inherits || standsForClass(e) {
		return inherits
	}
	titles := strings.Split(e.name, " > ")
	method := splitMethod(titles[len(titles)-1])[0]
	fromHere := len(titles) == 1 || titles[len(titles)-2] == stem(f.file)
	return fromHere && hasWord(f.source, method) && !hasWord(f.index.source(other), method)
}

func (f *classFile) mayDeclare(e *entry) bool {
	parts := strings.FieldsFunc(e.class, isClassSeparator)
	if isClassFile(f.file) && len(parts) > 0 && !strings.Contains(e.class, " ") {
		if !hasWord(f.source, parts[len(parts)-1]) || !inNamespace(f.source, e.class) {
			return false
		}
	}
	return strings.Contains(f.source, splitMethod(e.name)[0])
}

func hasWord(source, word string) bool {
	for other := range strings.FieldsFuncSeq(source, func(r rune) bool { return !lang.IsIdentifierRune(r) }) {
		if other == word {
			return true
		}
	}
	return false
}

func standsForClass(e *entry) bool { return e.name == e.class || slices.Contains(classFaults, e.name) }

func (f *classFile) kept() int { return len(f.own) + len(f.heirs) + len(f.namesakes) }

func (f *classFile) view() fileView {
	methods := map[string]string{}
	for _, match := range displayName().FindAllStringSubmatch(f.source, -1) {
		methods[strings.ReplaceAll(match[1], `\"`, `"`)] = match[2]
	}
	merge := func(entries []classEntry) []testcase.Case {
		// A class has one method of a name, so a repeat is a rerun or another set of parameters.
		m := newMerger(false)
		for _, e := range entries {
			m.add(runOf(e.entry), f.asCase(e, methods))
		}
		return m.result()
	}
	borrowed := f.heirs
	if len(borrowed) == 0 {
		borrowed = f.namesakes
	}
	return fileView{cases: merge(f.own), borrowed: merge(borrowed), respell: f.respell}
}

func (f *classFile) asCase(e classEntry, methods map[string]string) testcase.Case {
	switch {
	case e.class == "" && e.status != testcase.Passed && strings.HasSuffix(e.name, stem(f.file)):
		return e.asFault(nil, "the file failed to load")
	case standsForClass(e.entry) && len(e.classes) > 0 && (e.status != testcase.Passed || e.name == ""):
		return e.asFault(e.classes, hookNote)
	case f.isPython():
		return e.asCase(slices.Concat(e.classes, testcase.SplitParameters(withoutGroup(e.name))))
	case methods[e.name] != "":
		return e.asCase(slices.Concat(e.classes, []string{methods[e.name], e.name}))
	}
	// .NET repeats the class, and ArchUnit puts the classes that a rule comes from before it.
	titles := strings.Split(strings.TrimPrefix(e.name, e.class+"."), " > ")
	if !lang.IsIdentifier(titles[0]) {
		titles = []string{strings.Join(titles, " > ")}
	}
	last := len(titles) - 1
	return e.asCase(slices.Concat(e.classes, titles[:last], splitMethod(titles[last])))
}

// withoutGroup drops the "@group" that pytest-xdist appends.
func withoutGroup(name string) string {
	if at := strings.LastIndexByte(name, '@'); at > strings.LastIndexByte(name, ']') {
		return name[:at]
	}
	return name
}

// splitMethod makes a path of a method, the types of its parameters and their values.
func splitMethod(name string) []string {
	if method, data, found := strings.Cut(name, " with data set "); found {
		return []string{method, "with data set " + data}
	}
	at := strings.IndexAny(name, "({[")
	if at <= 0 || !lang.IsIdentifier(lang.LastPart(name[:at])) {
		// A Kotlin method's name may be a sentence.
		return []string{strings.TrimSuffix(name, "()")}
	}
	titles, rest := []string{name[:at]}, strings.TrimPrefix(name[at:], "()")
	if end := strings.IndexAny(rest, ")}"); end > 0 && rest[0] != '[' && (end == len(rest)-1 || rest[end+1] == '[') {
		titles, rest = append(titles, "("+rest[1:end]+")"), rest[end+1:] // Surefire 2 writes {int}
	}
	if rest != "" {
		titles = append(titles, rest)
	}
	return titles
}

// respell takes "shop.CartTest$Empty#adds()" for "CartTest.Empty.adds".
func (f *classFile) respell(name string) string {
	end := len(name)
	if at := strings.IndexAny(name, "({[ "); at >= 0 {
		end = at
	}
	parts := strings.FieldsFunc(name[:end], func(r rune) bool { return isClassSeparator(r) || r == '#' })
	if at := slices.Index(parts, stem(f.file)); at >= 0 && !f.isPython() {
		parts = parts[at:]
	}
	return strings.Join(parts, ".") + strings.NewReplacer("()", "", "{", "(", "}", ")").Replace(name[end:])
}
