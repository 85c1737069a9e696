package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"adrcheck/internal/lang"
)

// isTest follows go test, for which Testify is no test.
func isTest(name string) bool {
	return name != "TestMain" && slices.ContainsFunc([]string{"Test", "Fuzz", "Example"}, func(prefix string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && (rest == "" || rest[0] < 'a' || rest[0] > 'z')
	})
}

// testDeclarations returns a file's tests, and the names of its other functions and its types.
func testDeclarations(tree *ast.File) (tests []*ast.FuncDecl, helpers []string) {
	ast.Inspect(tree, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if isTest(node.Name.Name) && node.Body != nil {
				tests = append(tests, node)
			} else {
				helpers = append(helpers, node.Name.Name)
			}
		case *ast.TypeSpec:
			helpers = append(helpers, node.Name.Name)
		case *ast.File, *ast.GenDecl:
			return true
		}
		return false
	})
	return tests, helpers
}

// TestFunctions returns a file's test, fuzz and example functions, and the test methods of its suites.
// Its error is the parser's, with the place.
func TestFunctions(file string, source []byte) (functions, methods []string, err error) {
	tree, err := parser.ParseFile(token.NewFileSet(), file, source, parser.SkipObjectResolution)
	if err != nil {
		return nil, nil, err
	}
	tests, _ := testDeclarations(tree)
	for _, test := range tests {
		if test.Recv == nil {
			functions = append(functions, test.Name.Name)
		} else {
			methods = append(methods, test.Name.Name)
		}
	}
	return functions, methods, nil
}

func readTests(file, source string) (lang.TestFile, error) {
	tree, err := parse(file, source, parser.SkipObjectResolution)
	if err != nil {
		return lang.TestFile{}, err
	}
	functions, helpers := testDeclarations(tree.File)
	subtests := make([][]string, len(functions))
	runners := map[string]string{} // from a suite's type to the test that runs it
	for i, function := range functions {
		subtests[i] = readSubtests(function, runners)
	}
	tests := make([]lang.Test, len(functions))
	for i, function := range functions {
		tests[i] = lang.Test{Name: function.Name.Name, Span: tree.span(function)}
		if runner := runners[receiver(function)]; function.Recv != nil && runner != "" {
			tests[i].Name = runner + "/" + tests[i].Name
		}
	}
	find := func(name string) (found []string) {
		name = SubtestName(name)
		top, below, isSubtest := strings.Cut(name, "/")
		first, _, _ := strings.Cut(below, "/")
		for i, test := range tests {
			if test.Name == name || strings.HasSuffix(test.Name, "/"+name) {
				return []string{test.Name}
			}
			starts := slices.Contains(subtests[i], first) || slices.Contains(subtests[i], anySubtest)
			if isSubtest && starts && lang.LastPart(test.Name) == top {
				found = []string{test.Name + "/" + below}
			}
		}
		return found
	}
	return lang.TestFile{Tests: tests, Helpers: helpers, Find: find}, nil
}

// anySubtest stands for subtests whose names are not written out. No real name has a space.
const anySubtest = " "

// readSubtests returns the subtests that a test starts, and adds the suites that it runs to runners.
func readSubtests(test *ast.FuncDecl, runners map[string]string) (names []string) {
	handsOn := false
	for node := range ast.Preorder(test.Body) {
		call, ok := node.(*ast.CallExpr)
		if !ok || len(call.Args) == 0 {
			continue
		}
		handsOn = handsOn || baseName(call.Args[0]) == "t"
		method, ok := call.Fun.(*ast.SelectorExpr)
		if !ok || method.Sel.Name != "Run" {
			continue
		}
		if baseName(method.X) == "suite" && len(call.Args) == 2 {
			runners[baseName(call.Args[1])] = test.Name.Name
		}
		name := anySubtest
		if literal, ok := call.Args[0].(*ast.BasicLit); ok {
			title, _ := strconv.Unquote(literal.Value) // A number names no subtest.
			name, _, _ = strings.Cut(SubtestName(title), "/")
		}
		names = append(names, name)
	}
	if names == nil && handsOn {
		return []string{anySubtest}
	}
	return names
}

// receiver returns the name of a method's type, or "".
func receiver(function *ast.FuncDecl) string {
	if function.Recv.NumFields() == 0 {
		return ""
	}
	return baseName(function.Recv.List[0].Type)
}

// baseName returns the T of T, *T, T[K], &T{} and new(T), or else "".
func baseName(expression ast.Expr) string {
	for node := range ast.Preorder(expression) {
		switch node := node.(type) {
		case *ast.SelectorExpr, *ast.FuncLit:
			return ""
		case *ast.Ident:
			if node.Name != "new" {
				return node.Name
			}
		}
	}
	return ""
}

// SubtestName spells a subtest's name as go test prints it.
func SubtestName(name string) string {
	var spelt strings.Builder
	for _, r := range name {
		switch {
		case unicode.IsSpace(r):
			spelt.WriteByte('_')
		case !strconv.IsPrint(r):
			spelt.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		default:
			spelt.WriteRune(r)
		}
	}
	return spelt.String()
}
