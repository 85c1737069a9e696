package jvm

import (
	"sync"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

var javaDialect = sync.OnceValue(func() *curly.Dialect {
	return &curly.Dialect{
		Token: javaToken, Directive: javaDirective, Declare: javaDeclare, Annotation: javaAnnotation,
		Variable: curly.TypedVariable,
		Keywords: curly.NewWords(`assert break case catch class continue default do else enum extends final finally
			for if implements import instanceof interface new package return super switch synchronized this throw
			throws try while yield`),
		Modifiers: curly.NewWords(`public protected private static abstract final native synchronized transient
			volatile strictfp default sealed non-sealed`),
		NamespaceKeyword: "package", ImportKeyword: "import",
		Dots: []string{"."}, Separator: ".", Generics: true,
		Defaults: []string{"java.lang"}, Standard: standard, Roots: roots,
	}
})

var javaOperators = []string{"...", "->", "::", "==", "!=", "<=", ">=", "&&", "||"}

func javaToken(l *curly.Lexer) {
	switch {
	case l.Space(), l.SlashComment(false):
	case l.Has(`"""`):
		l.Quoted(l.Pos+3, `"""`, true)
	case l.Has(`"`), l.Has(`'`):
		l.Quoted(l.Pos+1, l.Source[l.Pos:l.Pos+1], false)
	case l.Has("non-sealed "):
		l.Emit(scan.Word, l.Pos+len("non-sealed"))
	case !l.WordOrNumber():
		l.Mark(javaOperators)
	}
}

func javaDirective(f *curly.File, i int) int {
	if f.At(i).Parent >= 0 || !f.Is(i, "package", "import") {
		return i
	}
	first := i + 1
	static := f.Is(first, "static")
	if static || f.Is(first, "module") && f.Kind(first+1) == scan.Word {
		first++
	}
	name, end := f.Path(first)
	switch {
	case f.Is(i, "package"):
		f.Namespace(name, 0)
	case f.Is(end, ".") && f.Is(end+1, "*"):
		end += 2
		f.ImportAll(scan.Range{From: i, To: end}, name, static)
	default:
		f.Import(scan.Range{From: i, To: end}, name, "")
	}
	return end
}

func javaAnnotation(f *curly.File, i int) int {
	if !f.Is(i, "@") || !f.IsName(i+1) {
		return i
	}
	_, end := f.Path(i + 1)
	if f.Is(end, "(") {
		return f.Skip(end)
	}
	return end
}

func javaDeclare(f *curly.File, start, head int) {
	if !f.StartsStatement(start) {
		return
	}
	if f.Is(head, "@") {
		head++
	}
	isRecord := f.Is(head, "record") && f.Is(head+2, "(", "<")
	if !f.IsName(head+1) || !isRecord && !f.Is(head, "class", "interface", "enum") {
		f.Method(start, head)
		return
	}
	class := curly.Declaration{Kind: lang.Class, Range: scan.Range{From: start}, Name: head + 1}
	if body := f.Finish(class, head+2); f.Is(head, "enum") {
		f.Enum(body)
	}
}
