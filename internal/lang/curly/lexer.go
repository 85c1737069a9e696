package curly

import (
	"strings"

	"adrcheck/internal/lang/scan"
)

// Lexer takes the tokens that the dialects have in common.
type Lexer struct{ scan.Lexer }

// SlashComment skips a comment that starts with // or /*, and reports whether one stood here.
func (l *Lexer) SlashComment(nested bool) bool {
	if l.Has("//") {
		l.Comment(l.LineEnd())
		return true
	}
	if !l.Has("/*") {
		return false
	}
	for i, depth := l.Pos+2, 1; i < len(l.Source); i++ {
		if l.Source[i] == '*' && l.Byte(i+1) == '/' {
			if i, depth = i+1, depth-1; depth == 0 {
				l.Comment(i + 1)
				return true
			}
		} else if nested && l.Source[i] == '/' && l.Byte(i+1) == '*' {
			i, depth = i+1, depth+1
		}
	}
	l.Fail(l.Pos, "this comment does not end")
	return true
}

// Run returns how many times a byte stands in a row from an offset.
func (l *Lexer) Run(offset int, c byte) int {
	n := 0
	for l.Byte(offset+n) == c {
		n++
	}
	return n
}

// Step is what stands at one place in a string.
type Step struct {
	// Text counts the bytes of plain text, before any of the others.
	Text int
	// Close counts the bytes of the closing quote.
	Close int
	// Open counts the bytes that open a piece of code.
	Open int
	// Broken is true if the string cannot go on.
	Broken bool
}

// Interpolated takes a string whose text starts at from. step looks at one offset after another,
// and code takes each piece of code, up to and with its closing brace.
func (l *Lexer) Interpolated(from int, step func(offset int) Step, code func()) {
	start, kind := l.Pos, scan.String
	for i := from; l.Err == nil && i < len(l.Source); {
		next := step(i)
		if i += next.Text; next.Broken || i > len(l.Source) {
			break
		}
		if next.Close > 0 {
			l.EmitText(kind, l.Source[from:i], i+next.Close)
			return
		}
		if next.Open > 0 {
			kind = scan.Template
			l.EmitText(kind, l.Source[from:i], i)
			l.Open("${", i+next.Open)
			code()
			from, i = l.Pos, l.Pos
		}
	}
	l.Fail(start, "this string does not end")
}

// Group takes tokens until the innermost bracket closes.
func (l *Lexer) Group(token func(*Lexer)) {
	for depth := l.Depth; l.More() && l.Depth >= depth; {
		token(l)
	}
}

// Delimited takes a word between two of one mark, such as a name in backticks.
func (l *Lexer) Delimited(mark byte) {
	length := strings.IndexAny(l.Source[l.Pos+1:], string(mark)+"\n")
	if length < 0 || l.Source[l.Pos+1+length] != mark {
		l.Fail(l.Pos, "this name does not end")
		return
	}
	l.EmitText(scan.Word, l.Source[l.Pos+1:l.Pos+1+length], l.Pos+length+2)
}
