// Package policies holds the built-in Rego rules and evaluates them, and users' rules, in a sandbox.
//
// A rule is a package adrcheck.rules.NAME with a set named findings. Its METADATA gives its
// title, its description and, under custom, its default severity and how its findings are treated.
package policies

import (
	"embed"
	"io/fs"
	"slices"
	"strings"
	"sync"

	"github.com/open-policy-agent/opa/v1/ast"
)

//go:embed rego
var builtIn embed.FS

// File is a Rego source file. Path names it in errors.
type File struct {
	Path, Text string
}

// IsTest reports whether the file holds unit tests, which Load leaves out.
func (f File) IsTest() bool { return strings.HasSuffix(f.Path, "_test.rego") }

// Set is the built-in rules and a user's, compiled. It may be used concurrently.
type Set struct {
	rules    []Rule
	compiler *ast.Compiler
}

// builtInModules parses the built-in rules. A compiler works on copies, so the modules can be shared.
var builtInModules = sync.OnceValues(func() ([]*ast.Module, error) {
	return parseFiles(builtInFiles(false), sandbox())
})

// builtInRules describes them. An error here is one that Load returns.
var builtInRules = sync.OnceValue(func() []Rule {
	own, _ := builtInModules()
	rules, _ := describeRules(own, nil)
	return rules
})

// BuiltIn returns the built-in rule with this id, without compiling it. A saved report holds no
// traits, so this is how its findings are ranked.
func BuiltIn(id string) (Rule, bool) { return find(builtInRules(), id) }

// Load compiles the built-in rules together with a user's files.
func Load(user []File) (*Set, error) {
	own, err := builtInModules()
	if err != nil {
		return nil, err
	}
	capabilities := sandbox()
	theirs, err := parseFiles(slices.DeleteFunc(slices.Clone(user), File.IsTest), capabilities)
	if err != nil {
		return nil, err
	}
	if err := keepApart(own, theirs); err != nil {
		return nil, err
	}
	rules, err := describeRules(own, theirs)
	if err != nil {
		return nil, err
	}
	compiler := builtInCompiler(capabilities)
	if len(theirs) > 0 {
		compiler = sandboxedCompiler(capabilities)
	}
	if compiler.Compile(byPath(slices.Concat(own, theirs))); compiler.Failed() {
		return nil, placed(compiler.Errors)
	}
	return &Set{rules, compiler}, nil
}

// Rules returns every rule, sorted by id. The caller must not change the slice.
func (s *Set) Rules() []Rule { return s.rules }

// Rule returns the rule with this id.
func (s *Set) Rule(id string) (Rule, bool) { return find(s.rules, id) }

func find(rules []Rule, id string) (Rule, bool) {
	at, found := slices.BinarySearchFunc(rules, id, func(r Rule, id string) int { return strings.Compare(r.ID, id) })
	if !found {
		return Rule{}, false
	}
	return rules[at], true
}

func builtInFiles(tests bool) []File {
	var files []File
	// Reading what is embedded cannot fail.
	_ = fs.WalkDir(builtIn, ".", func(path string, entry fs.DirEntry, _ error) error {
		if file := (File{Path: "built-in:" + path}); !entry.IsDir() && file.IsTest() == tests {
			text, _ := builtIn.ReadFile(path)
			file.Text = string(text)
			files = append(files, file)
		}
		return nil
	})
	return files
}

func parseFiles(files []File, capabilities *ast.Capabilities) ([]*ast.Module, error) {
	options := ast.ParserOptions{ProcessAnnotation: true, RegoVersion: ast.RegoV1, Capabilities: capabilities}
	modules := make([]*ast.Module, len(files))
	for i, file := range files {
		module, err := ast.ParseModuleWithOpts(file.Path, file.Text, options)
		if err != nil {
			return nil, placed(err)
		}
		modules[i] = module
	}
	return modules, nil
}

func byPath(modules []*ast.Module) map[string]*ast.Module {
	named := make(map[string]*ast.Module, len(modules))
	for _, module := range modules {
		named[module.Package.Location.File] = module
	}
	return named
}

// keepApart refuses a user's file that would add to a built-in package, and so change a verdict
// or a rule without that showing in the configuration.
func keepApart(own, theirs []*ast.Module) error {
	for _, module := range theirs {
		for _, builtIn := range own {
			if a, b := module.Package.Path, builtIn.Package.Path; a.HasPrefix(b) || b.HasPrefix(a) {
				return errorAt(module.Package.Location,
					"%s overlaps the built-in %s; choose another name", module.Package, builtIn.Package)
			}
		}
	}
	return nil
}
