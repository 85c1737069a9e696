package link

import (
	"path"
	"slices"
	"strings"

	"adrcheck/model"
	"adrcheck/parse"
)

// classExtensions belong to the languages in which tests are gathered in classes with such names.
var classExtensions = []string{".java", ".kt", ".scala", ".groovy", ".cs", ".php", ".swift"}

// declarers come before the name of a class that is declared, and importers open the line of one
// that comes from elsewhere.
var (
	declarers = []string{"class", "object", "struct", "interface", "trait", "record"}
	importers = []string{"import", "use", "using", "from", "namespace", "package"}
)

// classFiles returns the files that are named after a test class.
func (r *resolver) classFiles(class string) (files []string) {
	for _, extension := range classExtensions {
		if file := class + extension; parse.IsTestFile(file) {
			files = append(files, r.index.named(file)...)
		}
	}
	return files
}

// classSources returns the test files in which a class can stand, whatever their names.
func (r *resolver) classSources() []*testSource {
	if r.inClasses == nil {
		files := filter(r.index.testFiles(), func(file string) bool {
			return slices.Contains(classExtensions, path.Ext(file)) || path.Ext(file) == ".py" || path.Ext(file) == ".rb"
		})
		r.inClasses = make([]*testSource, len(files))
		r.tests.each(len(files), func(i int) { r.inClasses[i] = readTestSource(r.index.tree, files[i]) })
	}
	return r.inClasses
}

// findClass returns the files that declare a test class. other is true if the name is in use for
// something else: a library's class, a namespace, a project or a folder.
func (r *resolver) findClass(class string) (files []string, other bool) {
	if files = r.classFiles(class); len(files) > 0 {
		return files, false
	}
	for _, source := range r.classSources() {
		if !strings.Contains(source.text, class) {
			continue
		}
		for line := range strings.Lines(source.text) {
			if !strings.Contains(line, class) {
				continue
			}
			names := identifiers(line)
			at := slices.Index(names, class)
			if at > 0 && slices.Contains(declarers, names[at-1]) {
				files = append(files, source.path)
			}
			other = other || at > 0 && slices.Contains(importers, names[0]) || strings.Contains(line, "@"+class)
		}
	}
	return files, other || slices.ContainsFunc(r.index.files(), func(file string) bool {
		return strings.Contains(file, class+"/") || strings.Contains(file, class+".")
	})
}

// class resolves a test class, or one of its methods. It reports false for a name that need not
// be a missing test of this repository.
func (r *resolver) class(c *parse.Citation, used use) (model.Target, bool) {
	class, method, ok := parse.TestClass(c.Name)
	if !ok {
		return r.specClass(c.Name, used)
	}
	files, other := r.findClass(class)
	if len(files) > 0 {
		target := r.inClass(files, method)
		return target, target.Exists || c.Sure
	}
	hasClasses := slices.ContainsFunc(r.index.files(), func(file string) bool {
		return slices.Contains(classExtensions, path.Ext(file))
	})
	if used < explicitPin && (!c.Sure || other || !hasClasses) {
		return model.Target{}, false
	}
	target := model.Target{Kind: model.RefTest}
	if c.Present && !r.hints.exhausted() {
		var names []string
		for _, source := range r.classSources() {
			names = append(names, strings.TrimSuffix(path.Base(source.path), path.Ext(source.path)))
		}
		target.Nearest = r.hints.nearest(class, sortedSet(names))
	}
	return target, c.Sure
}

// specClass resolves a class such as LayersSpec, which is known for a test only by its file.
func (r *resolver) specClass(name string, used use) (model.Target, bool) {
	parts := identifiers(name)
	for i := len(parts) - 1; i >= max(0, len(parts)-2); i-- {
		if files := r.classFiles(parts[i]); len(files) > 0 {
			target := r.inClass(files, strings.Join(parts[i+1:], ""))
			return target, target.Exists || used == explicitPin
		}
	}
	return model.Target{}, false
}

func (r *resolver) inClass(files []string, method string) model.Target {
	if method == "" {
		return live(model.RefTestFile, files)
	}
	var resolved []string
	for _, file := range files {
		if source := r.tests.file(file); source.absent || source.hasWord(method) || r.inherits(file, method) {
			resolved = append(resolved, file+"::"+method)
		}
	}
	if len(resolved) == 0 {
		return model.Target{Kind: model.RefTest}
	}
	return live(model.RefTest, resolved)
}

// productSources returns the files in those languages that are no tests.
func (r *resolver) productSources() []*testSource {
	if r.inProduct == nil {
		files := filter(r.index.files(), func(file string) bool {
			return slices.Contains(classExtensions, path.Ext(file)) && !parse.IsTestFile(file)
		})
		r.inProduct = make([]*testSource, len(files))
		r.tests.each(len(files), func(i int) { r.inProduct[i] = readTestSource(r.index.tree, files[i]) })
	}
	return r.inProduct
}
