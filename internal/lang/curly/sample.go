package curly

import (
	"fmt"
	"strings"

	"adrcheck/internal/lang/scan"
)

// AddUse returns the source with one more call of the query's first name.
func (d *Dialect) AddUse(source string, query scan.Query) string {
	name := scan.Dotted(query.Calls[0])
	if module := scan.Dotted(query.Module); module != "" {
		name = join(module, strings.TrimPrefix(name, lastPart(module)+"."))
	}
	switch {
	case d.Sigils:
		return d.inCode(source) + "\n" + phpCall(name) + "('sample');\n"
	case strings.HasPrefix(name, "."):
		name = "sample" + name
	case !d.Nested && !d.Lambdas && isCapitalised(lastPart(name)):
		name = "new " + name
	}
	if d.Lambdas {
		return fmt.Sprintf("%s\nfun sample() { %s(\"sample\") }\n", source, name)
	}
	return fmt.Sprintf("%s\nclass Sample { void sample() { %s(\"sample\"); } }\n", source, name)
}

func phpCall(name string) string {
	owner, last := strings.ReplaceAll(parentOf(name), ".", `\`), lastPart(name)
	switch {
	case strings.HasPrefix(name, "."):
		return "$sample->" + last
	case isCapitalised(last):
		return `new \` + strings.ReplaceAll(name, ".", `\`)
	case owner != "":
		return `\` + owner + "::" + last
	}
	return last
}

// inCode returns PHP source that ends in code, and not in markup.
func (d *Dialect) inCode(source string) string {
	if f, err := d.Read(source + "\nx"); err == nil && !f.Is(len(f.Tokens)-1, "x") {
		return source + "<?php"
	}
	return source
}

// AddImport puts an import after the file's namespace or before its first import.
func (d *Dialect) AddImport(source, name string) string {
	name = strings.Trim(strings.NewReplacer("/", ".", `\`, ".").Replace(name), ".")
	if d.NamespaceKeyword == "package" && !isCapitalised(lastPart(name)) && !isCapitalised(lastPart(parentOf(name))) {
		name += ".*"
	}
	statement := d.ImportKeyword + " " + d.spell(name) + ";\n"
	f, err := d.Read(source)
	if err != nil {
		return source
	}
	for i, token := range f.Tokens {
		if f.roles[i] != settled {
			continue
		}
		if f.Is(i, d.ImportKeyword) && token.Newline {
			return source[:token.Start] + statement + source[token.Start:]
		}
		if end := f.LineEnds[i+1]; f.Is(i, d.NamespaceKeyword) && !d.Nested && !f.Is(end-1, "}") {
			if !f.Is(end, ";") {
				end--
			}
			return source[:f.At(end).End] + "\n" + statement + source[f.At(end).End:]
		}
	}
	if d.Sigils {
		return d.inCode(source) + "\n" + statement
	}
	return statement + source
}
