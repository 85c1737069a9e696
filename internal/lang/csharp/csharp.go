// Package csharp is C#'s dialect of the scanner in package curly.
package csharp

import (
	"slices"
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

// Language is C#.
var Language = curly.Language(lang.Language{
	Name: "C#", Extensions: []string{".cs"}, Separator: ".", NewResolver: newResolver,
	Builtins: slices.Concat(
		curly.Spellings("System", `Console.Error Console.ReadLine Console.Write Console.WriteLine
		DateTime.Now DateTime.Today DateTime.UtcNow DateTimeOffset.Now DateTimeOffset.UtcNow
		Environment.Exit Environment.GetEnvironmentVariable GC.Collect Guid.NewGuid Random`),
		curly.Spellings("System.Diagnostics", `Debug.WriteLine Process.Start`),
		curly.Spellings("System.Net.Http", `HttpClient`),
		curly.Spellings("System.Threading", `Thread Thread.Sleep`),
		curly.Spellings("System.Threading.Tasks", `Task.Delay Task.Run`),
		[]string{".GetAwaiter", ".Result", ".Wait"},
	),
}, dialect)

func newResolver(tree lang.Tree) lang.Resolver {
	return curly.NewResolver(tree, map[string]*curly.Dialect{".cs": dialect()})
}

var dialect = sync.OnceValue(func() *curly.Dialect {
	return &curly.Dialect{
		Token: token, Directive: directive, Declare: declare, Annotation: attribute, Variable: curly.TypedVariable,
		Keywords: curly.NewWords(`and as await base break case catch checked class const continue default delegate do
			else enum finally fixed for foreach goto if in interface is lock nameof namespace new not operator or
			orderby out readonly ref return select sizeof stackalloc struct switch this throw try typeof unchecked
			using when where while with yield`),
		Modifiers: curly.NewWords(`public protected private internal file static abstract sealed virtual override
			extern unsafe async partial readonly required volatile const ref implicit explicit`),
		NamespaceKeyword: "namespace", ImportKeyword: "using",
		Dots: []string{".", "?.", "::"}, Separator: ".", Label: ":", Generics: true, Properties: true, Nested: true,
		// These are the SDK's implicit usings.
		Defaults: []string{
			"System", "System.Collections.Generic", "System.IO", "System.Linq", "System.Net.Http", "System.Threading",
			"System.Threading.Tasks",
		},
		Standard: []string{"System"}, Roots: []string{"System"},
	}
})

func directive(f *curly.File, i int) int {
	if f.Is(i, "namespace") {
		name, end := f.Path(i + 1)
		if f.Is(end, "{") {
			f.NamespaceBlock(name, end)
		} else {
			f.Namespace(name, 0)
		}
		return end
	}
	first := i
	if f.Is(first, "global") {
		first++
	}
	if !f.Is(first, "using") || !f.StartsStatement(i) {
		return i
	}
	first++
	static, alias := f.Is(first, "static"), ""
	if static {
		first++
	} else if f.Is(first+1, "=") {
		alias, first = f.Text(first), first+2
	}
	name, end := f.Path(first)
	// A using statement has a parenthesis or a variable here.
	if name == "" || !f.Is(f.SkipAngles(end), ";") {
		return i
	}
	if whole := (scan.Range{From: i, To: end}); alias != "" {
		f.Import(whole, name, alias)
	} else {
		f.ImportAll(whole, name, static)
	}
	return end
}

// attribute tells [Test] from an index and from a collection by what stands around it.
func attribute(f *curly.File, i int) int {
	if !f.Is(i, "[") || f.Kind(i+1) != scan.Word {
		return i
	}
	after := f.Skip(i)
	declares := f.Kind(after) == scan.Word && !f.Is(after, "is", "as", "switch", "when", "or", "and") ||
		f.Is(after, "[", "(", "~") || after == len(f.Tokens)
	if declares && (i == 0 || f.Is(i-1, ";", "{", "}", "(", ",") || f.Is(i-1, "]") && f.IsMention(i-1)) {
		return after
	}
	return i
}

func declare(f *curly.File, start, head int) {
	// The attributes of an assembly have no semicolon after them.
	for start < head && f.Is(start, "[") && f.Is(start+1, "assembly", "module") {
		start = f.Skip(start)
	}
	if !f.StartsStatement(start) && !f.Is(start-1, "]") {
		return
	}
	// As a modifier, new hides an inherited member.
	if f.Is(head, "new") && f.ClassOf(head) != nil {
		head = f.SkipModifiers(head + 1)
	}
	if f.Is(head, "record") && f.Is(head+1, "class", "struct") {
		head++
	}
	whole := scan.Range{From: start}
	switch operator := f.SkipType(head); {
	case f.Is(head, "class", "struct", "interface", "enum", "record") && f.IsName(head+1):
		f.Finish(curly.Declaration{Kind: lang.Class, Range: whole, Name: head + 1}, head+2)
	case f.Is(operator, "operator"):
		f.Settle(scan.Range{From: operator, To: operator + 2})
		f.Finish(curly.Declaration{Kind: lang.Function, Range: whole, Name: operator}, operator+1)
	case f.Is(head, "delegate") && f.IsName(head+1):
		f.Method(start, head+1)
	case f.StartsStatement(start) || start < head:
		f.Method(start, head)
	}
}
