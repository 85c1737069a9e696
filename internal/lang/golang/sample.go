package golang

import (
	"fmt"
	"go/parser"
	"go/token"
	"strings"

	"adrcheck/internal/lang/scan"
)

// AddUse returns the source with one more call of the query's first name.
func AddUse(source string, query scan.Query) string {
	module, call := query.Module, scan.Dotted(query.Calls[0])
	if dot := strings.LastIndexByte(call, '.'); module == "" && dot > 0 && strings.Contains(call, "/") {
		module, call = call[:dot], call[dot+1:]
	}
	if module != "" {
		source, call = addImport(source, module), "."+call
	}
	if strings.HasPrefix(call, ".") {
		call = "sample" + call
	}
	return fmt.Sprintf("%s\nfunc _() { %s(\"sample\") }\n", source, call)
}

func addImport(source, imported string) string {
	files := token.NewFileSet()
	tree, err := parser.ParseFile(files, "", source, parser.PackageClauseOnly)
	if err != nil {
		return source
	}
	at := files.File(tree.Pos()).Offset(tree.Name.End())
	return fmt.Sprintf("%s; import sample %q%s", source[:at], imported, source[at:])
}
