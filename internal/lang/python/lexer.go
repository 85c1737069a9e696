package python

import (
	"slices"
	"strings"

	"adrcheck/internal/lang/scan"
)

// operators are the marks of several characters that matter here, longest first.
var operators = []string{
	"**=", "//=", ">>=", "<<=", "->", ":=", "==", "!=", "<=", ">=", "**", "+=", "-=", "*=", "/=", "%=", "&=",
	"|=", "^=", "@=",
}

// stringPrefixes are the letters that may stand before a quote, in lower case.
var stringPrefixes = []string{"", "r", "u", "b", "f", "t", "br", "rb", "fr", "rf", "tr", "rt"}

// lexer marks a token as Newline only at the start of a logical line.
type lexer struct{ scan.Lexer }

func lex(source string) (*lexer, error) {
	l := &lexer{scan.NewLexer(source)}
	for l.More() {
		l.token()
	}
	return l, l.Finish()
}

// token takes one token, space or comment.
func (l *lexer) token() {
	l.Newline = l.Newline && l.Depth == 0
	switch {
	case l.Space():
	case l.Has("\\\n"):
		l.Pos += 2
	case l.Has("#"):
		l.Comment(l.LineEnd())
	case l.text():
	case !l.WordOrNumber():
		l.Mark(operators)
	}
}

// text takes a string of any kind, and reports whether one stood here.
func (l *lexer) text() bool {
	start := scan.WordEnd(l.Source, l.Pos)
	if c := l.Byte(start); c != '"' && c != '\'' {
		return false
	}
	prefix := strings.ToLower(l.Source[l.Pos:start])
	if !slices.Contains(stringPrefixes, prefix) {
		return false
	}
	quote := l.Source[start : start+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(l.Source[start:], triple) {
		quote = triple
	}
	if strings.ContainsAny(prefix, "ft") {
		l.formatted(start+len(quote), quote, strings.Contains(prefix, "r"))
	} else {
		l.Quoted(start+len(quote), quote, len(quote) == 3)
	}
	return true
}

// formatted takes an f-string or t-string whose text starts at from.
func (l *lexer) formatted(from int, quote string, raw bool) {
	start, kind := l.Pos, scan.String
	for i := from; l.Err == nil && i < len(l.Source) && (len(quote) == 3 || l.Source[i] != '\n'); i++ {
		switch rest := l.Source[i:]; {
		case strings.HasPrefix(rest, quote):
			l.EmitText(kind, l.Source[from:i], i+len(quote))
			return
		case !raw && strings.HasPrefix(rest, `\N{`):
			i += 2
		case rest[0] == '\\' && l.Byte(i+1) != '{', strings.HasPrefix(rest, "{{"):
			i++
		case rest[0] == '{':
			kind = scan.Template
			l.EmitText(kind, l.Source[from:i], i)
			l.field()
			from, i = l.Pos, l.Pos-1
		}
	}
	l.Fail(start, "this string does not end")
}

// field takes the braces of an f-string: code, and after ":" or "!" text that may hold more fields.
func (l *lexer) field() {
	l.Open("${", l.Pos+1)
	depth := l.Depth
	for l.More() && l.Depth >= depth && (l.Depth > depth || !l.Has(":") && (!l.Has("!") || l.Has("!="))) {
		l.token()
	}
	for l.More() && l.Depth == depth {
		length := strings.IndexAny(l.Source[l.Pos:], "{}")
		if length < 0 {
			l.Fail(l.Pos, "this format does not end")
			return
		}
		l.Emit(scan.Template, l.Pos+length)
		if l.Has("{") {
			l.field()
		} else {
			l.Mark(nil)
		}
	}
}
