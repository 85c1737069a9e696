package jvm

import (
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

var kotlinDialect = sync.OnceValue(func() *curly.Dialect {
	return &curly.Dialect{
		Token: kotlinToken, Directive: kotlinDirective, Declare: kotlinDeclare, Annotation: kotlinAnnotation,
		Variable: kotlinVariable,
		Keywords: curly.NewWords(`as break catch class continue do else finally for fun if in interface is object
			package return super this throw try typealias val var when while`),
		Modifiers: curly.NewWords(`public protected private internal abstract final open override sealed data enum
			annotation inner value inline noinline crossinline suspend tailrec operator infix external const
			lateinit vararg expect actual companion`),
		NamespaceKeyword: "package", ImportKeyword: "import",
		Dots: []string{".", "?."}, Separator: ".", Label: "=", Generics: true, Properties: true, Lambdas: true,
		Defaults: []string{
			"kotlin", "kotlin.collections", "kotlin.comparisons", "kotlin.io", "kotlin.ranges", "kotlin.sequences",
			"kotlin.text", "kotlin.jvm", "java.lang",
		},
		Standard: append([]string{"kotlin"}, standard...), Roots: roots,
	}
})

func kotlinDirective(f *curly.File, i int) int {
	if f.At(i).Parent >= 0 || !f.Is(i, "package", "import") || f.Kind(i+1) != scan.Word {
		return i
	}
	name, end := f.Path(i + 1)
	switch {
	case f.Is(i, "package"):
		f.Namespace(name, 0)
	case f.Is(end, ".") && f.Is(end+1, "*"):
		end += 2
		f.ImportAll(scan.Range{From: i, To: end}, name, false)
	case f.Is(end, "as") && f.IsName(end+1):
		end += 2
		f.Import(scan.Range{From: i, To: end}, name, f.Text(end-1))
	default:
		f.Import(scan.Range{From: i, To: end}, name, "")
	}
	return end
}

func kotlinAnnotation(f *curly.File, i int) int {
	if !f.Is(i, "@") {
		return i
	}
	name := i + 1
	if f.Is(name+1, ":") { // @field:Inject
		name += 2
	}
	if f.Is(name, "[") {
		return f.Skip(name)
	}
	_, end := f.Path(name)
	// In "@Composable () -> Unit" the parentheses belong to the type.
	if end = f.SkipAngles(end); f.Is(end, "(") && f.At(end).Start == f.At(end-1).End && !f.Is(f.Skip(end), "->") {
		return f.Skip(end)
	}
	return end
}

func kotlinDeclare(f *curly.File, start, head int) {
	if f.Is(head, "fun") && f.Is(head+1, "interface") {
		head++
	}
	switch {
	case f.Is(start-1, "::"):
	case f.Is(head, "class", "interface", "object"):
		class(f, start, head)
	case f.Is(head, "fun"):
		function(f, start, head)
	case f.Is(head, "constructor") && f.ClassOf(head) != nil && startsLine(f, start):
		finish(f, lang.Function, start, head, head+1)
	case f.Is(head, "constructor") || f.Is(head, "init") && f.ClassOf(head) != nil || isAccessor(f, head):
		f.Settle(scan.Range{From: head, To: head + 1})
	case f.Is(head, "val", "var", "typealias"):
		f.Export(nameAfter(f, head))
	case f.Is(head, ":"):
		mentionType(f, head+1)
	}
}

// startsLine tells a constructor in a class's body from that in the heading of a nested class.
func startsLine(f *curly.File, start int) bool {
	name := start - 1
	return (f.At(start).Newline || f.Is(name, ";", "{")) && !f.Is(name-1, "class")
}

// isAccessor reports whether a word starts the getter or setter of a property.
func isAccessor(f *curly.File, i int) bool {
	if !f.Is(i, "get", "set") || !f.Is(i+1, "(") {
		return false
	}
	after := f.Skip(i + 1)
	return f.Is(after, "=", ":") || f.Is(after, "{") && (f.ClassOf(i) != nil || f.At(i).Parent < 0)
}

// mentionType marks a type. A superclass with arguments stays a call.
func mentionType(f *curly.File, start int) {
	end := start
	for range scan.MaxMembers {
		end = f.SkipType(f.SkipModifiers(end))
		if f.Is(end, ".", "?.") && f.Is(end+1, "(") {
			end = f.Skip(end + 1)
		}
		if !f.Is(end, "->") || !f.Is(end-1, ")") {
			break
		}
		end++
	}
	if !f.Is(end, "(") || f.At(end).Newline {
		f.Mention(scan.Range{From: start, To: end})
	}
}

func class(f *curly.File, start, keyword int) {
	named := f.IsName(keyword+1) && (!f.At(keyword+1).Newline || !f.Is(keyword, "object"))
	rest := keyword + 1
	if named {
		rest = f.SkipAngles(rest + 1)
	}
	if constructor := f.SkipModifiers(rest); named && f.Is(constructor, "constructor") {
		rest = constructor + 1
	}
	end := endFrom(f, rest)
	for i, steps := rest, 0; i < end && !f.Is(i, "{") && steps < scan.MaxNesting; i, steps = f.Skip(i), steps+1 {
		if f.Is(i, ",") {
			mentionType(f, i+1)
		} else if f.Is(i, "by") && f.IsName(i+1) && f.Is(i+2, "{") {
			f.Mention(scan.Range{From: i + 1, To: i + 2})
		}
	}
	switch {
	case named:
		if body := finish(f, lang.Class, start, keyword+1, rest); f.Is(keyword-1, "enum") {
			f.Enum(body)
		}
	case f.Is(keyword-1, "companion") && f.Is(end-1, "}"):
		f.Companion(f.At(end - 1).Pair)
	}
}

// nameAfter returns the name that a keyword declares. The type that it extends may stand before it.
func nameAfter(f *curly.File, keyword int) int {
	name := f.SkipAngles(keyword + 1)
	for range scan.MaxMembers {
		dot := f.SkipAngles(f.Skip(name))
		if !f.Is(dot, ".", "?.") {
			break
		}
		name = dot + 1
	}
	return name
}

func function(f *curly.File, start, keyword int) {
	if name := nameAfter(f, keyword); f.IsName(name) && f.Is(name+1, "(") {
		f.Mention(scan.Range{From: keyword, To: name})
		finish(f, lang.Function, start, name, name+1)
	}
}

func endFrom(f *curly.File, i int) int { return f.LineEnds[min(i, len(f.Tokens))] }

// finish adds a declaration whose heading goes on at a token, and returns its body.
func finish(f *curly.File, kind lang.DeclarationKind, start, name, rest int) int {
	d := curly.Declaration{Kind: kind, Range: scan.Range{From: start, To: endFrom(f, rest)}, Name: name, Body: -1}
	for i, steps := rest, 0; i < d.To && d.Body < 0 && steps < scan.MaxNesting; i, steps = f.Skip(i), steps+1 {
		if f.Is(i, "=") {
			d.Body = i
		} else if f.Is(i, "{") {
			d.Body, d.To = i, f.Skip(i)
		}
	}
	f.Add(d)
	return d.Body
}

// kotlinVariable binds a val, a var or a parameter.
func kotlinVariable(f *curly.File, i int) {
	declared := f.Is(i-1, "val", "var") && !f.Is(i+1, ".", "<")
	if !f.IsName(i) || !declared && (!f.Is(i+1, ":") || f.Is(i-1, "@")) {
		return
	}
	typeName, equals := "", i+1
	if f.Is(i+1, ":") {
		typeName, _ = f.Path(i + 2)
		equals = f.SkipType(i + 2)
	}
	value := f.Initial(equals)
	if typeName == "" {
		typeName = f.Created(value)
	}
	// The default of a constructor's parameter is no constant.
	if binding := f.Bind(i, typeName); f.Is(i-1, "val") && !f.Is(f.At(i).Parent, "(") {
		binding.Value = value
	}
}
