package jvm

import (
	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

var kotlinOperators = []string{
	"->", "::", "?.", "?:", "!!", "..<", "..", "==", "!=", "<=", ">=", "&&", "||", "++", "--",
}

func kotlinToken(l *curly.Lexer) {
	switch dollars := l.Run(l.Pos, '$'); {
	case l.Space(), l.SlashComment(true):
	case l.Pos == 0 && l.Has("#!"):
		l.Comment(l.LineEnd())
	case l.Byte(l.Pos+dollars) == '"':
		text(l, l.Pos+dollars, max(dollars, 1))
	case l.Has("'"):
		l.Quoted(l.Pos+1, "'", false)
	case l.Has("`"):
		l.Delimited('`')
	case l.WordOrNumber():
		label(l)
	default:
		l.Mark(kotlinOperators)
	}
}

// label drops the label of return@each and each@ for, which would read as an annotation.
func label(l *curly.Lexer) {
	if last := len(l.Tokens) - 1; !l.Has("@") {
		return
	} else if l.Tokens.Is(last, "return", "break", "continue", "this", "super") {
		l.Pos = scan.WordEnd(l.Source, l.Pos+1)
	} else {
		l.Newline, l.Tokens, l.Pos = l.Tokens[last].Newline, l.Tokens[:last], l.Pos+1
	}
}

// text takes a string whose quote is at an offset, and in which so many dollars start a template.
func text(l *curly.Lexer, quote, dollars int) {
	raw, from := l.Run(quote, '"') >= 3, quote+1
	if raw {
		from += 2
	}
	l.Interpolated(from, func(i int) curly.Step {
		switch c := l.Source[i]; {
		case c == '$':
			if run := l.Run(i, '$'); run < dollars || l.Byte(i+run) != '{' {
				return curly.Step{Text: run}
			}
			return curly.Step{Text: l.Run(i, '$') - dollars, Open: dollars + 1}
		case raw && c == '"' && l.Run(i, '"') >= 3:
			return curly.Step{Text: l.Run(i, '"') - 3, Close: 3}
		case raw:
		case c == '"':
			return curly.Step{Close: 1}
		case c == '\\':
			return curly.Step{Text: 2}
		case c == '\n':
			return curly.Step{Broken: true}
		}
		return curly.Step{Text: 1}
	}, func() { l.Group(kotlinToken) })
}
