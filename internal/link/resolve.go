package link

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/task"
	"adrcheck/model"
	"adrcheck/parse"
)

// use is the most that a record asks of a citation.
type use uint8

const (
	mention use = iota
	citedPin
	explicitPin
)

func useOf(pin parse.Pin) use {
	if pin.Explicit {
		return explicitPin
	}
	return citedPin
}

// resolver turns references into targets.
type resolver struct {
	checkIDs []string
	index    *index
	tests    *catalog
	tasks    *taskList
	hints    *hinter
	// inClasses and inProduct are nil until a class is looked for in them.
	inClasses, inProduct []*testSource
}

func newResolver(tree model.Tree, opts Options) *resolver {
	x := &index{tree: tree}
	return &resolver{
		checkIDs: sortedSet(slices.Clone(opts.CheckIDs)), index: x, tasks: &taskList{index: x}, hints: &hinter{index: x},
		tests: &catalog{
			index: x, jobs: opts.Jobs, files: map[string]*testSource{}, byLanguage: map[*lang.Language][]*testSource{},
		},
	}
}

func live(kind model.RefKind, resolved []string) model.Target {
	return model.Target{Kind: kind, Exists: true, Resolved: sortedSet(resolved)}
}

func (r *resolver) isCheck(id string) bool {
	_, declared := slices.BinarySearch(r.checkIDs, id)
	return declared
}

// citation resolves a citation of a record. It reports false for one that is best forgotten:
// it names nothing, and may never have been meant to.
func (r *resolver) citation(record string, c *parse.Citation, used use) (model.Target, bool) {
	if r.isCheck(c.Text) {
		return live(model.RefCheck, []string{c.Text}), true
	}
	target, keep := r.byForm(record, c, used)
	understood := c.Form == parse.FormTask || c.Form == parse.FormTestFile
	if !target.Exists && !understood && used == explicitPin && task.IsCommand(c.Text) {
		return unknownTask(), true
	}
	return target, keep
}

func (r *resolver) byForm(record string, c *parse.Citation, used use) (model.Target, bool) {
	// A hint is worth its cost only where a finding will show it.
	hint := c.Sure && (c.Present || used > mention)
	switch c.Form {
	case parse.FormName:
		return r.name(record, c, used)
	case parse.FormFunction:
		return r.function(c, used, hint)
	case parse.FormTask:
		return r.task(record, c, used)
	case parse.FormTest:
		target := r.test(record, c, hint)
		// A name with a wildcard or an ellipsis stands for tests that it does not spell out.
		inexact := used < explicitPin && (strings.ContainsAny(c.Name, "*…") || strings.Contains(c.Name, "..."))
		return target, target.Exists || c.Sure && !inexact
	default:
		target := r.files(record, c, hint)
		if !target.Exists && used < explicitPin && !c.Linked && len(c.Files) == 1 && r.index.abbreviates(c.Files[0]) {
			return target, false
		}
		return target, target.Exists || c.Sure && (target.Kind == model.RefTestFile || used > mention)
	}
}

// locate returns the files of one of a citation's paths.
func (r *resolver) locate(record string, c *parse.Citation, file string) []string {
	if !c.Linked {
		return r.index.find(record, file)
	}
	// A link is often written from the root by mistake, or from the root of a site, or with too few "../".
	if r.index.has(file) {
		return []string{file}
	}
	for dir := path.Dir(record); dir != path.Dir(dir); dir = path.Dir(dir) {
		if candidate := strings.TrimPrefix(file, dir+"/"); r.index.has(candidate) {
			return []string{candidate}
		}
	}
	return nil
}

// files resolves a test file, a script or a folder of tests. Each name in its braces must exist.
func (r *resolver) files(record string, c *parse.Citation, hint bool) model.Target {
	kind := model.RefScript
	if c.Form == parse.FormTestFile {
		kind = model.RefTestFile
	}
	var resolved []string
	for _, file := range c.Files {
		found := r.locate(record, c, file)
		if c.Form == parse.FormPath {
			if len(found) == 0 {
				found = r.index.testsUnder(file)
			}
			if tests := filter(found, mayHoldTests); len(tests) > 0 {
				kind, found = model.RefTestFile, tests
			}
		}
		if len(found) == 0 && !isGlobChoice(c.Files, file) {
			target := model.Target{Kind: kind}
			if hint {
				target.Nearest = r.hints.file(file)
			}
			return target
		}
		resolved = append(resolved, found...)
	}
	if len(resolved) == 0 {
		return model.Target{Kind: kind}
	}
	return live(kind, resolved)
}

// isGlobChoice reports whether a file is one of the choices of a glob, such as
// "*.test.{ts,tsx}", which asks for any of them and not for each.
func isGlobChoice(files []string, file string) bool {
	return len(files) > 1 && strings.Contains(file, "*")
}

// test resolves FILE::NAME.
func (r *resolver) test(record string, c *parse.Citation, hint bool) model.Target {
	var files, resolved []string
	for _, file := range c.Files {
		files = append(files, r.locate(record, c, file)...)
	}
	for _, file := range files {
		source := r.tests.file(file)
		names := source.Find(c.Name)
		for _, name := range names {
			resolved = append(resolved, file+"::"+name)
		}
		if source.absent || len(names) == 0 && r.inherits(file, functionOf(c.Name)) {
			resolved = append(resolved, file+"::"+c.Name)
		}
	}
	target := model.Target{Kind: model.RefTest}
	switch {
	case len(resolved) > 0:
		return live(model.RefTest, resolved)
	case !hint:
	case len(files) > 0:
		if name := r.hints.nearest(c.Name, r.tests.file(files[0]).Names()); name != "" {
			target.Nearest = files[0] + "::" + name
		} else if moved := r.tests.functions(c.Name); len(moved) == 1 {
			target.Nearest = moved[0]
		}
	default:
		if file := r.hints.file(c.Files[0]); file != "" {
			target.Nearest = file + "::" + c.Name
		}
	}
	return target
}

func (r *resolver) function(c *parse.Citation, used use, hint bool) (model.Target, bool) {
	if found := r.tests.functions(c.Name); len(found) > 0 {
		return live(model.RefTest, found), true
	}
	// PHPUnit's Class::test_x is spelt as pytest's is.
	if class, method, ok := parse.TestClass(c.Name); ok {
		if files := r.classFiles(class); len(files) > 0 {
			target := r.inClass(files, method)
			return target, target.Exists || c.Sure
		}
	}
	// A Python test module goes by its name too.
	if files := r.index.named(c.Name + ".py"); len(files) > 0 {
		return live(model.RefTestFile, slices.Clone(files)), true
	}
	if !c.Sure || used < explicitPin && (!r.tests.couldHave(c.Name) || r.namesSomethingElse(c.Name)) {
		return model.Target{}, false
	}
	target := model.Target{Kind: model.RefTest}
	if hint && !r.hints.exhausted() {
		target.Nearest = r.hints.nearest(c.Name, r.tests.functionNames(c.Name))
	}
	return target, true
}

// namesSomethingElse reports whether a name that no test has is the start of several tests' names,
// as in "the `test_export` tests", or a type of the product, as TestDoubleException may be.
func (r *resolver) namesSomethingElse(name string) bool {
	opensFamily := func(source *testSource) bool {
		return strings.Contains(source.text, name+"_") && slices.ContainsFunc(source.scan().Tests, func(test lang.Test) bool {
			return strings.HasPrefix(lang.LastPart(test.Name), name+"_")
		})
	}
	if slices.ContainsFunc(r.tests.sources(functionOf(name)), opensFamily) {
		return true
	}
	return strings.HasPrefix(name, "Test") && slices.ContainsFunc(r.productSources(), func(source *testSource) bool {
		return strings.Contains(source.text, name) && source.hasWord(name)
	})
}
