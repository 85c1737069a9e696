// Package golang finds calls and imports in Go, with the standard library's parser.
//
// It reads one file at a time and knows no types, so build constraints hide nothing from it.
package golang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"path"
	"strconv"
	"strings"

	"adrcheck/internal/lang/scan"
)

// maxBytes bounds a file, whose syntax tree takes many times its size in memory.
const maxBytes = 8 << 20

// syntax is a parsed file.
type syntax struct {
	*ast.File
	positions *token.File
}

func parse(file, source string, mode parser.Mode) (syntax, error) {
	if len(source) > maxBytes {
		return syntax{}, &scan.Error{Message: "it is larger than " + strconv.Itoa(maxBytes>>20) + " MiB"}
	}
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, file, source, mode)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok && len(list) > 0 {
		return syntax{}, &scan.Error{Offset: min(list[0].Pos.Offset, len(source)), Message: list[0].Msg}
	} else if err != nil {
		return syntax{}, &scan.Error{Message: err.Error()}
	}
	return syntax{tree, files.File(tree.Pos())}, nil
}

func (s syntax) comments() (spans []scan.Span) {
	for _, group := range s.Comments {
		for _, comment := range group.List {
			spans = append(spans, s.span(comment))
		}
	}
	return spans
}

type walker struct {
	syntax
	source string
	watch  *scan.Watch
	file   scan.File
	// packages maps the name of each import to its path.
	packages map[string]string
}

// Scan answers a query for one file. Its error is a *scan.Error.
func Scan(file, source string, query scan.Query) (scan.File, error) {
	tree, err := parse(file, source, parser.ParseComments)
	if err != nil {
		return scan.File{}, err
	}
	w := &walker{syntax: tree, source: source, watch: scan.NewWatch(query, query.Module), packages: map[string]string{}}
	w.file.Comments = tree.comments()
	for _, spec := range tree.Imports {
		w.noteImport(spec)
	}
	for _, declaration := range tree.Decls {
		w.walk(declaration)
	}
	return w.file, w.file.Err()
}

func (w *walker) noteImport(spec *ast.ImportSpec) {
	imported, _ := strconv.Unquote(spec.Path.Value) // The parser has seen that it is a string.
	switch {
	case spec.Name == nil:
		w.packages[packageName(imported)] = imported
	case spec.Name.Name == ".":
		w.watch.ImportAll(imported)
	default:
		w.packages[spec.Name.Name] = imported
	}
}

// packageName guesses a package's name from its path, by the usual conventions.
func packageName(imported string) string {
	name := path.Base(imported)
	if _, err := strconv.Atoi(strings.TrimPrefix(name, "v")); err == nil && strings.Contains(imported, "/") {
		name = path.Base(path.Dir(imported))
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "go-"), "go.")
	return name[:scan.WordEnd(name, 0)]
}

// walk visits the expressions under a node, and no name that is declared, a key, a label or a type.
func (w *walker) walk(root ast.Node) {
	ast.Inspect(root, func(node ast.Node) bool {
		if w.file.Full() {
			return false
		}
		switch node := node.(type) {
		case *ast.CallExpr:
			w.call(node)
		case *ast.Ident:
			w.escape(node)
		case *ast.SelectorExpr:
			if !w.escape(node) {
				w.walk(node.X)
			}
		case *ast.FuncDecl:
			if node.Body != nil {
				w.walk(node.Body)
			}
		case *ast.KeyValueExpr:
			if _, field := node.Key.(*ast.Ident); !field {
				w.walk(node.Key)
			}
			w.walk(node.Value)
		case *ast.ValueSpec:
			w.walkAll(node.Values)
		case *ast.CompositeLit:
			w.walkAll(node.Elts)
		case *ast.ImportSpec, *ast.Field, *ast.TypeSpec, *ast.BranchStmt:
		default:
			return true
		}
		return false
	})
}

func (w *walker) walkAll(expressions []ast.Expr) {
	for _, expression := range expressions {
		w.walk(expression)
	}
}

func (w *walker) call(call *ast.CallExpr) {
	function := callee(call)
	name, named := w.name(function, 0)
	watched, span := w.watch.Match(name), w.span(call)
	if selector, ok := function.(*ast.SelectorExpr); ok && watched == "" {
		watched, span.Start = w.watch.Method(selector.Sel.Name), w.span(selector.Sel).Start
	}
	if watched != "" {
		site := scan.Site{Span: span, Use: scan.Called, Name: watched, Content: w.content(span), Option: w.option(call)}
		w.file.Add(site)
	}
	if _, indexed := ast.Unparen(call.Fun).(*ast.IndexExpr); !named || indexed && watched == "" {
		w.walk(call.Fun)
	}
	w.walkAll(call.Args)
}

// callee returns what is called, without parentheses and type arguments.
func callee(call *ast.CallExpr) ast.Expr {
	switch function := ast.Unparen(call.Fun).(type) {
	case *ast.IndexExpr:
		return function.X
	case *ast.IndexListExpr:
		return function.X
	default:
		return function
	}
}

// escape reports a watched function that is not called, and says whether the expression is a name.
func (w *walker) escape(expression ast.Expr) bool {
	name, named := w.name(expression, 0)
	if watched := w.watch.Match(name); watched != "" && name.Resolved != "" {
		span := w.span(expression)
		w.file.Add(scan.Site{Span: span, Use: scan.Escaped, Name: watched, Content: w.content(span)})
	}
	return named
}

func (w *walker) name(expression ast.Expr, depth int) (scan.Name, bool) {
	switch expression := expression.(type) {
	case *ast.Ident:
		if declaration(expression) != nil {
			return scan.Name{Written: expression.Name}, true
		}
		if imported, ok := w.packages[expression.Name]; ok {
			return scan.Name{Written: expression.Name, Resolved: imported}, true
		}
		return w.watch.Undeclared(expression.Name), true
	case *ast.SelectorExpr:
		if depth < scan.MaxMembers {
			if name, ok := w.name(expression.X, depth+1); ok {
				return name.Dot(expression.Sel.Name), true
			}
		}
	}
	return scan.Name{}, false
}

// declaration returns the node that declares a name within this file, or nil. The parser's own
// resolution is deprecated because it takes keys for variables, but keys are never asked about.
func declaration(name *ast.Ident) any {
	if name.Obj == nil {
		return nil
	}
	return name.Obj.Decl
}

func (s syntax) span(node ast.Node) scan.Span {
	return scan.Span{Start: s.positions.Offset(node.Pos()), End: s.positions.Offset(node.End())}
}
