package javascript

import (
	"strings"

	"adrcheck/internal/lang/scan"
)

// An element becomes one pair of these brackets, which hold only the code in its braces.
const elementOpen, elementClose = "<>", "</>"

// element takes a JSX element, unless the "<" opens type parameters.
func (l *lexer) element() bool {
	name, rest := l.wordAfter(l.Pos + 1)
	next, afterNext := l.wordAfter(rest)
	switch {
	case name == "" && l.Byte(rest) != '>':
		return false
	case l.Byte(rest) == ',' || l.Byte(rest) == '=' || name == "const" && next != "":
		return false
	case next == "extends" && !strings.ContainsRune("=>/", rune(l.Byte(afterNext))):
		return false
	}
	// <T>(x: T) => T and <b>(note)</b> start alike, so the element is tried first.
	ambiguous := false
	if name != "" && l.Byte(rest) == '>' {
		word, after := l.wordAfter(rest + 1)
		ambiguous = word == "" && l.Byte(after) == '('
	}
	before := l.Lexer
	l.wholeElement()
	if l.Err == nil || !ambiguous {
		return true
	}
	if l.spare -= l.Pos - before.Pos; l.spare < 0 {
		return true
	}
	l.Lexer = before
	return false
}

// wordAfter returns the word at an offset, and the offset after it, ignoring white space.
func (l *lexer) wordAfter(offset int) (word string, rest int) {
	skip := func(offset int) int { return len(l.Source) - len(strings.TrimLeft(l.Source[offset:], " \t\n")) }
	start := skip(offset)
	end := scan.WordEnd(l.Source, start)
	return l.Source[start:end], skip(end)
}

func (l *lexer) wholeElement() {
	start := l.Pos
	l.Open(elementOpen, l.Pos+1)
	if selfClosing := l.tag(); !selfClosing {
		l.children()
	}
	if l.Byte(l.Pos) != '>' {
		l.Fail(start, "this JSX element does not end")
	}
	if l.Err == nil {
		l.Close(elementOpen, elementClose, l.Pos+1)
	}
}

// tag takes an opening tag; of one that closes itself, it leaves the ">".
func (l *lexer) tag() (selfClosing bool) {
	afterEquals := false
	for l.More() {
		if l.trivia() {
			continue
		}
		c := l.Source[l.Pos]
		switch {
		case c == '>':
			l.Pos++
			return false
		case c == '/':
			_, l.Pos = l.wordAfter(l.Pos + 1)
			return true
		case c == '{':
			l.container()
		case c == '"' || c == '\'':
			start := l.Pos
			l.skipPast(l.Pos+1, c)
			l.Texts = append(l.Texts, scan.Span{Start: start, End: l.Pos})
		case c == '<' && afterEquals:
			l.wholeElement()
		case c == '<':
			l.skipTypeArguments()
		default:
			l.Pos++
		}
		afterEquals = c == '='
	}
	return false
}

// children takes what an element holds, and its closing tag up to the ">".
func (l *lexer) children() {
	for l.More() {
		switch c := l.Source[l.Pos]; {
		case c == '{':
			l.container()
		case l.Has("</") && !l.Has("</*") && !l.Has("<//"):
			l.skipPast(l.Pos, '>')
			l.Pos--
			return
		case c == '<':
			l.wholeElement()
		case c == '}' || l.Has("=>"):
			l.Fail(l.Pos, "this %c cannot stand in JSX text", c)
		default:
			if last := len(l.Texts) - 1; last < 0 || l.Texts[last].End != l.Pos {
				l.Texts = append(l.Texts, scan.Span{Start: l.Pos})
			}
			l.Pos++
			l.Texts[len(l.Texts)-1].End = l.Pos
		}
	}
}

func (l *lexer) container() {
	l.Open("{", l.Pos+1)
	l.code(l.Depth)
}

func (l *lexer) skipPast(from int, c byte) {
	length := strings.IndexByte(l.Source[from:], c)
	if length < 0 {
		l.Fail(l.Pos, "a %c is missing in this JSX tag", c)
		l.Pos = len(l.Source)
		return
	}
	l.Pos = from + length + 1
}

func (l *lexer) skipTypeArguments() {
	for depth := 0; l.More(); {
		switch {
		case l.Has("=>"):
			l.Pos++
		case l.Has("<"):
			depth++
		case l.Has(">"):
			depth--
		}
		if l.Pos++; depth == 0 {
			return
		}
	}
}
