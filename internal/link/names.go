package link

import (
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/typo"
	"adrcheck/model"
	"adrcheck/parse"
)

// classExtensions belong to the languages in which a test goes by the name of its file.
var classExtensions = []string{".java", ".kt", ".scala", ".groovy", ".cs", ".php", ".swift"}

// classFiles returns the files of a test class, whose name may have its package before it.
func (r *resolver) classFiles(class string) (files []string) {
	for _, extension := range classExtensions {
		if file := lang.LastPart(class) + extension; parse.IsTestFile(file) {
			files = append(files, r.index.named(file)...)
		}
	}
	return files
}

// class resolves a test class, or one of its methods. It reports false if there is no such class.
func (r *resolver) class(name string) (model.Target, bool) {
	if files := r.classFiles(name); len(files) > 0 {
		return live(model.RefTestFile, files), true
	}
	method := lang.LastPart(name)
	files := r.classFiles(strings.TrimRight(strings.TrimSuffix(name, method), ".:"))
	var resolved []string
	for _, file := range files {
		if method != "" && r.tests.file(file).hasWord(method) {
			resolved = append(resolved, file+"::"+method)
		}
	}
	if len(resolved) == 0 {
		return model.Target{Kind: model.RefTest}, len(files) > 0
	}
	return live(model.RefTest, resolved), true
}

// name resolves a word that is no check id: a test function, a test class, a package script or a Make target.
func (r *resolver) name(record string, c *parse.Citation, used use) (model.Target, bool) {
	if !c.Checks {
		return model.Target{}, false
	}
	snake := strings.Contains(c.Name, "_")
	if snake {
		if found := r.tests.functions(c.Name); len(found) > 0 {
			return live(model.RefTest, found), true
		}
	}
	if target, known := r.class(c.Name); known && (target.Exists || used == explicitPin) {
		return target, true
	}
	// A plain word such as "build" is a task only to one who says so.
	if used == explicitPin || strings.ContainsAny(c.Name, "-:") {
		if found := r.tasks.find(record, c.Reference); len(found) > 0 {
			return live(model.RefTask, found), true
		}
	}
	if used == explicitPin && !snake {
		if found := r.tests.functions(c.Name); len(found) > 0 {
			return live(model.RefTest, found), true
		}
	}
	if used < explicitPin && !c.Sure {
		return model.Target{}, false
	}
	nearest := typo.Nearest(c.Name, r.checkIDs)
	if nearest == "" && snake && c.Sure && !r.hints.exhausted() {
		if test := r.hints.nearest(c.Name, r.tests.functionNames(c.Name)); test != "" {
			return model.Target{Kind: model.RefTest, Nearest: test}, true
		}
	}
	return model.Target{Kind: model.RefCheck, Nearest: nearest}, c.Sure || nearest != ""
}
