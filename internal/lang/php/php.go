// Package php is PHP's dialect of the scanner in package curly.
package php

import (
	"strings"
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

// Language is PHP.
var Language = curly.Language(lang.Language{
	Name: "PHP", Extensions: []string{".php"}, Separator: `\`, NewResolver: newResolver,
	Builtins: []string{
		"assert", "compact", "date", "die", "empty", "error_log", "eval", "exec", "exit", "extract",
		"file_get_contents", "getenv", "header", "md5", "mt_rand", "passthru", "popen", "print_r", "proc_open",
		"rand", "serialize", "sha1", "shell_exec", "sleep", "system", "time", "trigger_error", "uniqid",
		"unserialize", "var_dump",
	},
}, dialect)

var dialect = sync.OnceValue(func() *curly.Dialect {
	return &curly.Dialect{
		Token: token, Directive: directive, Declare: declare, Annotation: attribute, Variable: variable,
		// What is written like a function, such as eval and exit, can be watched as one.
		Keywords: curly.NewWords(`and array as break case catch class clone const continue declare default do echo
			else elseif extends finally fn for foreach function global goto if implements include include_once
			instanceof insteadof interface list match namespace new or print private protected public readonly
			require require_once return static switch throw trait try use var while xor yield`),
		Modifiers:        curly.NewWords("public protected private static abstract final readonly var"),
		NamespaceKeyword: "namespace", ImportKeyword: "use",
		Dots: []string{"->", "?->", "::"}, Separator: `\`, Label: ":", Sigils: true,
	}
})

func directive(f *curly.File, i int) int {
	switch {
	case f.Is(i, "require", "require_once", "include", "include_once") && !f.Is(i-1, "function", "const"):
		include(f, i)
	case !f.StartsStatement(i):
	case f.Is(i, "namespace"):
		name, end := "", i+1
		if f.Kind(end) == scan.Word {
			name, end = f.Text(end), end+1
		}
		f.Namespace(name, i)
		return end
	case f.Is(i, "use") && inNamespace(f, i):
		end := f.LineEnds[i]
		use(f, i, scan.Range{From: i + 1, To: end}, "", false)
		return end
	}
	return i
}

// inNamespace tells an import from the use of a trait.
func inNamespace(f *curly.File, i int) bool {
	brace := f.At(i).Parent
	return brace < 0 || f.Is(brace-1, "namespace") || f.Is(brace-2, "namespace")
}

// use reads the list of a use statement, or of a group in it.
func use(f *curly.File, keyword int, list scan.Range, prefix string, function bool) {
	for _, item := range f.Split(list) {
		isFunction := function || f.Is(item.From, "function") || prefix == "" && f.Is(list.From, "function")
		if f.Is(item.From, "function", "const") {
			item.From++
		}
		if item.Len() <= 0 || f.Kind(item.From) != scan.Word {
			continue
		}
		name, alias := prefix+strings.TrimPrefix(f.Text(item.From), "."), ""
		if f.Is(item.From+1, `\`) && f.Is(item.From+2, "{") && prefix == "" {
			use(f, keyword, f.Inside(item.From+2), name+".", isFunction)
			continue
		}
		if f.Is(item.From+1, "as") {
			alias = f.Text(item.From + 2)
		}
		if prefix == "" && item.From <= list.From+1 {
			item.From = keyword
		}
		if isFunction {
			f.ImportFunction(item, name, alias)
		} else {
			f.Import(item, name, alias)
		}
	}
}

// include reads the path of a file that is written out, alone or after __DIR__.
func include(f *curly.File, keyword int) {
	first, prefix := keyword+1, ""
	if f.Is(first, "(") {
		first++
	}
	if f.Is(first, "__DIR__") && f.Is(first+1, ".") {
		first, prefix = first+2, "."
	}
	if f.Kind(first) == scan.String && f.Is(first+1, ";", ")", ",") {
		f.ImportFile(scan.Range{From: keyword, To: first + 1}, prefix+f.At(first).Text)
	}
}

func attribute(f *curly.File, i int) int {
	if f.Is(i, "#[") {
		return f.Skip(i)
	}
	return i
}

func declare(f *curly.File, start, head int) {
	d := curly.Declaration{Kind: lang.Class, Range: scan.Range{From: start}, Name: head + 1}
	if f.Is(head, "function") {
		if d.Kind = lang.Function; f.Is(d.Name, "&") {
			d.Name++
		}
		if f.Kind(d.Name) == scan.Word && f.Is(d.Name+1, "(") {
			f.Finish(d, d.Name+1)
		}
		return
	}
	isHeading := f.Kind(d.Name) == scan.Word && f.Is(d.Name+1, "{", ":", "extends", "implements")
	if f.Is(head, "class", "interface", "trait", "enum") && isHeading {
		f.Finish(d, d.Name+1)
	}
}

// variable binds a constant, and a variable whose class is written out.
func variable(f *curly.File, i int) {
	if f.Is(i+1, "=") && (f.Is(i-1, "const") || f.Is(i-2, "const")) {
		f.Bind(i, "").Value = f.Initial(i + 1)
		return
	}
	if !strings.HasPrefix(f.Text(i), "$") || f.IsDot(i-1) {
		return
	}
	parent := f.At(i).Parent
	switch created := f.Created(f.Initial(i + 1)); {
	case f.IsName(i-1) && (f.Is(parent, "(") || f.ClassOf(i) != nil):
		// A parameter of the constructor is, as a rule, kept in the property of its name.
		if f.Is(parent-1, "__construct") {
			f.BindIn(f.Inside(f.At(parent).Parent), i, f.Text(i-1))
		}
		f.Bind(i, f.Text(i-1))
	case created != "":
		f.Bind(i, created)
	case f.Is(parent, "(") && (f.Is(parent-2, "function") || f.Is(parent-1, "function", "fn")):
		f.Bind(i, "")
	}
}
