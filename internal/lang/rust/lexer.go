package rust

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrcheck/internal/lang/scan"
)

// operators are the marks of several characters that matter here.
var operators = []string{"::", "->", "=>", "==", "!=", ".."}

// The letters that may stand before a string.
var (
	plainPrefixes = []string{"", "b", "c"}
	rawPrefixes   = []string{"r", "br", "cr"}
)

type lexer struct{ scan.Lexer }

func lex(source string) (*lexer, error) {
	l := &lexer{scan.NewLexer(source)}
	if l.Has("#!/") {
		l.Comment(l.LineEnd())
	}
	for l.More() {
		switch {
		case l.Space():
		case l.Has("//"):
			l.Comment(l.LineEnd())
		case l.Has("/*"):
			l.blockComment()
		case l.Has("'"):
			l.characterOrLifetime()
		case l.text():
		case l.Has("r#") && scan.WordEnd(source, l.Pos+2) > l.Pos+2:
			end := scan.WordEnd(source, l.Pos+2)
			l.EmitText(scan.Word, source[l.Pos+2:end], end)
		case l.Has(".") || !l.WordOrNumber():
			l.Mark(operators)
		}
	}
	return l, l.Finish()
}

// blockComment skips a comment, in which others may nest.
func (l *lexer) blockComment() {
	depth := 0
	for i := l.Pos; i+1 < len(l.Source); i++ {
		switch l.Source[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				l.Comment(i + 1)
				return
			}
		}
	}
	l.Fail(l.Pos, "this comment does not end")
}

func (l *lexer) characterOrLifetime() {
	_, size := utf8.DecodeRuneInString(l.Source[l.Pos+1:])
	if l.Byte(l.Pos+1) == '\\' || l.Byte(l.Pos+1+size) == '\'' {
		l.Quoted(l.Pos+1, "'", false)
		return
	}
	l.Emit(scan.Literal, scan.WordEnd(l.Source, l.Pos+1))
}

// text takes a string of any kind, and reports whether one stood here.
func (l *lexer) text() bool {
	start := scan.WordEnd(l.Source, l.Pos)
	prefix := l.Source[l.Pos:start]
	if l.Byte(start) == '"' && slices.Contains(plainPrefixes, prefix) {
		l.Quoted(start+1, `"`, true)
		return true
	}
	if !slices.Contains(rawPrefixes, prefix) {
		return false
	}
	quote := len(l.Source) - len(strings.TrimLeft(l.Source[start:], "#"))
	if l.Byte(quote) != '"' {
		return false
	}
	closer := `"` + l.Source[start:quote]
	if text, _, found := strings.Cut(l.Source[quote+1:], closer); found {
		l.EmitText(scan.String, text, quote+1+len(text)+len(closer))
	} else {
		l.Fail(l.Pos, "this string does not end")
	}
	return true
}
