package php

import (
	"strings"

	"adrcheck/internal/lang/curly"
	"adrcheck/internal/lang/scan"
)

var operators = []string{"...", "?->", "->", "::", "=>", "===", "!==", "==", "!=", "<=", ">=", "&&", "||", "??", ".="}

func token(l *curly.Lexer) {
	if l.Pos == 0 {
		if markup(l); !l.More() {
			return
		}
	}
	switch {
	case l.Space():
	case l.Has("?>"):
		l.EmitText(scan.Punct, ";", l.Pos+2)
		markup(l)
	case l.Has("#["):
		l.Open("#[", l.Pos+2)
	case l.Has("//"), l.Has("#"):
		end := l.Pos
		for end < len(l.Source) && l.Source[end] != '\n' && !strings.HasPrefix(l.Source[end:], "?>") {
			end++
		}
		l.Comment(end)
	case l.SlashComment(false):
	case l.Has("'"):
		l.Quoted(l.Pos+1, "'", true)
	case l.Has(`"`):
		text(l, '"')
	case l.Has("`"):
		shell(l)
	case l.Has("<<<") && heredoc(l), name(l):
	case !l.WordOrNumber():
		l.Mark(operators)
	}
}

// markup takes the text before the next opening tag as a string, and skips that tag.
func markup(l *curly.Lexer) {
	end, tag := l.Pos, 0
	for ; end < len(l.Source); end++ {
		if tag = openingTag(l.Source[end:]); tag > 0 {
			break
		}
	}
	if end > l.Pos {
		l.Emit(scan.String, end)
		l.EmitText(scan.Punct, ";", end)
	}
	l.Pos += tag
}

// openingTag returns the length of the tag at the start of a text, or 0.
func openingTag(text string) int {
	switch {
	case !strings.HasPrefix(text, "<?"):
		return 0
	case strings.HasPrefix(text, "<?="):
		return len("<?=")
	case strings.EqualFold(text[:min(len(text), len("<?php"))], "<?php"):
		return len("<?php")
	case len(text) > 2 && strings.ContainsRune(" \t\n", rune(text[2])):
		return len("<?")
	}
	return 0
}

// name takes a word with its namespace as one token, whose text has dots for the backslashes.
func name(l *curly.Lexer) bool {
	if l.Byte(l.Pos)-'0' < 10 {
		return false
	}
	end := scan.WordEnd(l.Source, l.Pos)
	for l.Byte(end) == '\\' && scan.WordEnd(l.Source, end+1) > end+1 {
		end = scan.WordEnd(l.Source, end+1)
	}
	if end == l.Pos {
		return false
	}
	word := l.Source[l.Pos:end]
	l.EmitText(scan.Word, strings.ReplaceAll(word, `\`, "."), end)
	if word == "__halt_compiler" {
		l.Pos = len(l.Source) // What follows is data.
	}
	return true
}

func text(l *curly.Lexer, quote byte) {
	l.Interpolated(l.Pos+1, func(i int) curly.Step {
		if l.Source[i] == quote {
			return curly.Step{Close: 1}
		}
		return step(l, i)
	}, func() { l.Group(token) })
}

// shell takes a command in backticks as the call of shell_exec that it is.
func shell(l *curly.Lexer) {
	l.EmitText(scan.Word, "shell_exec", l.Pos)
	l.Open("(", l.Pos)
	text(l, '`')
	l.Close("(", ")", l.Pos)
}

// step looks at one place in a string that may hold code.
func step(l *curly.Lexer, i int) curly.Step {
	switch c, next := l.Source[i], l.Byte(i+1); {
	case c == '\\' && next != '\n':
		return curly.Step{Text: 2}
	case c == '{' && next == '$':
		return curly.Step{Open: 1}
	case c == '$' && next == '{':
		return curly.Step{Open: 2}
	}
	return curly.Step{Text: 1}
}

// heredoc takes a heredoc or nowdoc, and reports whether one stood here.
func heredoc(l *curly.Lexer) bool {
	start := len(l.Source) - len(strings.TrimLeft(l.Source[l.Pos+len("<<<"):], " \t"))
	quote, quotes := l.Byte(start), 0
	if quote == '\'' || quote == '"' {
		quotes = 1
	}
	end := scan.WordEnd(l.Source, start+quotes)
	label := l.Source[start+quotes : end]
	if label == "" || l.Byte(end+quotes) != '\n' {
		return false
	}
	l.Interpolated(end+quotes, func(i int) curly.Step {
		if l.Source[i] == '\n' {
			first := len(l.Source) - len(strings.TrimLeft(l.Source[i+1:], " \t"))
			if after := scan.WordEnd(l.Source, first); l.Source[first:after] == label {
				return curly.Step{Close: after - i}
			}
		}
		if quote == '\'' {
			return curly.Step{Text: 1}
		}
		return step(l, i)
	}, func() { l.Group(token) })
	return true
}
