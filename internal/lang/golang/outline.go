package golang

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strconv"

	"adrcheck/internal/lang"
)

func readOutline(file, source string) (lang.Outline, error) {
	tree, err := parse(file, source, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return lang.Outline{}, err
	}
	outline := lang.Outline{Comments: tree.comments()}
	declare := func(kind lang.DeclarationKind, whole ast.Node, name *ast.Ident, owner string) {
		outline.Declarations = append(outline.Declarations, lang.Declaration{
			Kind: kind, Name: name.Name, Owner: owner, Span: tree.span(whole), NameSpan: tree.span(name),
		})
	}
	for node := range ast.Preorder(tree.File) {
		switch node := node.(type) {
		case *ast.BasicLit:
			if node.Kind == token.STRING || node.Kind == token.CHAR {
				outline.Strings = append(outline.Strings, tree.span(node))
			}
		case *ast.ImportSpec:
			name, _ := strconv.Unquote(node.Path.Value) // The parser has seen that it is a string.
			imported := lang.Import{Span: tree.span(node), Name: name, Content: "import " + name}
			outline.Imports = append(outline.Imports, imported)
		case *ast.FuncDecl:
			if node.Body != nil {
				declare(lang.Function, node, node.Name, receiver(node))
			}
		case *ast.TypeSpec:
			switch node.Type.(type) {
			case *ast.StructType, *ast.InterfaceType:
				declare(lang.Class, node, node.Name, "")
			}
		}
	}
	return outline.Sorted(), nil
}
