package csharp

import (
	"strings"

	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

var operators = []string{"=>", "->", "::", "?.", "??", "..", "==", "!=", "<=", ">=", "&&", "||"}

func token(l *curly.Lexer) {
	switch {
	case l.Space(), l.SlashComment(false), text(l):
	case l.Has("#") && l.Newline:
		// Every branch of an #if is read.
		end := l.LineEnd()
		if comment := strings.Index(l.Source[l.Pos:end], "//"); comment >= 0 {
			end = l.Pos + comment
		}
		l.Pos = end
	case l.Has("'"):
		l.Quoted(l.Pos+1, "'", false)
	case l.Has("global::"):
		l.Pos += len("global::")
	case l.Has("@") && scan.WordEnd(l.Source, l.Pos+1) > l.Pos+1:
		end := scan.WordEnd(l.Source, l.Pos+1)
		l.EmitText(scan.Word, l.Source[l.Pos+1:end], end)
	case !l.WordOrNumber():
		l.Mark(operators)
	}
}

// quoting is the form of a string.
type quoting struct {
	// quotes is 3 or more for a raw string, and dollars counts the braces that open a piece of code.
	quotes, dollars int
	verbatim        bool
}

// text takes a string, and reports whether one stood here.
func text(l *curly.Lexer) bool {
	q, quote := quoting{quotes: 1}, l.Pos
	if l.Byte(quote) == '@' {
		q.verbatim, quote = true, quote+1
	}
	q.dollars = l.Run(quote, '$')
	if quote += q.dollars; l.Byte(quote) == '@' {
		q.verbatim, quote = true, quote+1
	}
	if l.Byte(quote) != '"' {
		return false
	}
	if run := l.Run(quote, '"'); run >= 3 && !q.verbatim {
		q.quotes = run
	}
	l.Interpolated(quote+q.quotes, func(i int) curly.Step { return q.step(l, i) }, func() { hole(l) })
	return true
}

func (q quoting) step(l *curly.Lexer, i int) curly.Step {
	raw := q.quotes > 1
	switch c := l.Source[i]; {
	case raw && c == '"':
		if run := l.Run(i, c); run < q.quotes {
			return curly.Step{Text: run}
		}
		return curly.Step{Close: q.quotes}
	case raw && c == '{' && q.dollars > 0:
		if run := l.Run(i, c); run < q.dollars {
			return curly.Step{Text: run}
		}
		return curly.Step{Text: l.Run(i, c) - q.dollars, Open: q.dollars}
	case raw:
	case c == '"' && q.verbatim && l.Byte(i+1) == c, c == '{' && l.Byte(i+1) == c, c == '\\' && !q.verbatim:
		return curly.Step{Text: 2}
	case c == '"':
		return curly.Step{Close: 1}
	case c == '{' && q.dollars > 0:
		return curly.Step{Open: 1}
	case c == '\n' && !q.verbatim:
		return curly.Step{Broken: true}
	}
	return curly.Step{Text: 1}
}

// hole takes the code in a string, and the format after its colon.
func hole(l *curly.Lexer) {
	for depth := l.Depth; l.More() && l.Depth >= depth; {
		if l.Depth > depth || !l.Has(":") {
			token(l)
		} else if length := strings.IndexByte(l.Source[l.Pos:], '}'); length >= 0 {
			l.Emit(scan.Template, l.Pos+length)
		} else {
			l.Fail(l.Pos, "this format does not end")
		}
	}
}
