package curly

import (
	"bytes"
	"path"
	"slices"
	"strings"
	"sync"

	"adrcheck/internal/lang"
)

// index knows which files declare what. It finds each file's namespace without scanning it, and
// scans the files of a namespace when that is first asked for.
type index struct {
	tree lang.Tree
	// dialects maps an ending to the dialect of its files.
	dialects map[string]*Dialect
	headers  func() headers
	summary  func(file string) summary
	// exports maps a namespace to the files of each name in it.
	exports func(namespace string) map[string][]string
}

type headers struct {
	// files maps a namespace to the files that lie in it.
	files map[string][]string
	// globals are the files that import a namespace for their whole project.
	globals []string
}

// summary is what is kept of a file that was scanned.
type summary struct{ namespaces, exports, globals []string }

func newIndex(tree lang.Tree, dialects map[string]*Dialect) *index {
	x := &index{tree: tree, dialects: dialects}
	x.headers, x.summary, x.exports = sync.OnceValue(x.readHeaders), lang.Memo(x.summarise), lang.Memo(x.readExports)
	return x
}

func (x *index) dialect(file string) *Dialect { return x.dialects[strings.ToLower(path.Ext(file))] }

func (x *index) readHeaders() headers {
	h := headers{files: map[string][]string{}}
	for _, file := range x.tree.Files() {
		d := x.dialect(file)
		if d == nil || d.Sigils && lang.IsVendored(file) {
			continue
		}
		text := x.tree.Manifest(file)
		names, sure := d.header(text)
		if !sure {
			names = x.summary(file).namespaces
		}
		for _, name := range names {
			h.files[name] = append(h.files[name], file)
		}
		if d.Nested && bytes.Contains(text, []byte("global using ")) {
			h.globals = append(h.globals, file)
		}
	}
	return h
}

// header returns a file's namespace, if its keyword stands at the start of just one line.
func (d *Dialect) header(text []byte) (names []string, sure bool) {
	keyword := []byte("\n" + d.NamespaceKeyword + " ")
	if bytes.HasPrefix(text, keyword[1:]) {
		text = append([]byte("\n"), text...)
	}
	_, rest, found := bytes.Cut(text, keyword)
	end := bytes.IndexAny(rest, ";{\n")
	if !found || end < 0 || d.NamespaceKeyword != "package" && bytes.Contains(rest, keyword[1:]) {
		return nil, false
	}
	name := strings.ReplaceAll(strings.TrimSpace(string(rest[:end])), d.Separator, ".")
	return []string{name}, lang.IsIdentifier(strings.ReplaceAll(name, ".", ""))
}

func (x *index) summarise(file string) summary {
	f, err := x.dialect(file).Read(string(x.tree.Manifest(file)))
	if err != nil {
		return summary{}
	}
	s := summary{}
	// The names are copied, so that they do not keep the file's text alive.
	for _, name := range f.exports {
		s.exports = append(s.exports, strings.Clone(name))
		s.namespaces = append(s.namespaces, parentOf(s.exports[len(s.exports)-1]))
	}
	for _, name := range f.globals {
		s.globals = append(s.globals, strings.Clone(name))
	}
	slices.Sort(s.namespaces)
	s.namespaces = slices.Compact(s.namespaces)
	return s
}

func (x *index) readExports(namespace string) map[string][]string {
	files := map[string][]string{}
	for _, file := range x.headers().files[namespace] {
		// Java knows the functions of Kotlin's Files.kt as members of FilesKt.
		if stem, isKotlin := strings.CutSuffix(path.Base(file), ".kt"); isKotlin {
			files[stem+"Kt"] = append(files[stem+"Kt"], file)
		}
		for _, name := range x.summary(file).exports {
			if short := lastPart(name); parentOf(name) == namespace && !slices.Contains(files[short], file) {
				files[short] = append(files[short], file)
			}
		}
	}
	return files
}

// declaring returns the files that declare a name or the class at its start, and what is left of the name.
func (x *index) declaring(name string) (files []string, member string) {
	for class := name; class != ""; class = parentOf(class) {
		if namespace := parentOf(class); x.headers().files[namespace] != nil {
			if files := x.exports(namespace)[lastPart(class)]; files != nil {
				return files, strings.TrimPrefix(name[len(class):], ".")
			}
		}
	}
	return nil, ""
}
