package scan

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Lexer collects tokens and pairs brackets; a language decides where each token ends.
// It is a plain value, so a copy of it can be restored to undo a guess.
type Lexer struct {
	Source   string
	Pos      int
	Tokens   Tokens
	Comments []Span
	// Texts are stretches of literal text that have no token.
	Texts []Span
	// Err is the first fault. After it, More is false.
	Err *Error
	// Depth counts the brackets that are open, of which Parent is the innermost, or -1.
	Depth, Parent int
	// Newline is true when the next token starts a line.
	Newline bool
}

// NewLexer returns a lexer at the start of the source.
func NewLexer(source string) Lexer {
	const bytesPerToken = 5
	tokens := make(Tokens, 0, min(len(source)/bytesPerToken, MaxTokens))
	return Lexer{Source: source, Tokens: tokens, Parent: -1, Newline: true}
}

// More reports whether there is source left, and no fault.
func (l *Lexer) More() bool { return l.Err == nil && l.Pos < len(l.Source) }

// Has reports whether the source continues with the text.
func (l *Lexer) Has(text string) bool { return strings.HasPrefix(l.Source[l.Pos:], text) }

// Byte returns the byte at an offset, or 0 past the end.
func (l *Lexer) Byte(offset int) byte {
	if offset < len(l.Source) {
		return l.Source[offset]
	}
	return 0
}

// Fail records a fault, unless there is one already.
func (l *Lexer) Fail(offset int, format string, args ...any) {
	if l.Err == nil {
		l.Err = &Error{min(offset, len(l.Source)), fmt.Sprintf(format, args...)}
	}
}

// Emit makes a token of the source up to end.
func (l *Lexer) Emit(kind Kind, end int) { l.EmitText(kind, l.Source[l.Pos:end], end) }

// EmitText is Emit for a token whose text is not its source.
func (l *Lexer) EmitText(kind Kind, text string, end int) {
	if len(l.Tokens) >= MaxTokens {
		l.Fail(l.Pos, "it has more than %d tokens", MaxTokens)
	}
	l.Tokens = append(l.Tokens, Token{
		Text: text, Span: Span{l.Pos, end}, Pair: -1, Parent: l.Parent, Kind: kind,
		Newline: l.Newline, Operand: kind != Punct && kind != Open,
	})
	l.Pos, l.Newline = end, false
}

// Open starts a group with a bracket that ends at end.
func (l *Lexer) Open(bracket string, end int) {
	if l.Depth >= MaxNesting {
		l.Fail(l.Pos, "its brackets nest more than %d deep", MaxNesting)
	}
	l.EmitText(Open, bracket, end)
	l.Parent, l.Depth = len(l.Tokens)-1, l.Depth+1
}

// Close ends the innermost group, whose bracket must end in opener.
func (l *Lexer) Close(opener, bracket string, end int) {
	open := l.Parent
	if open < 0 || !strings.HasSuffix(l.Tokens[open].Text, opener) {
		l.Fail(l.Pos, "this %s closes nothing", bracket)
		return
	}
	l.Parent, l.Depth = l.Tokens[open].Parent, l.Depth-1
	l.EmitText(Close, bracket, end)
	last := len(l.Tokens) - 1
	l.Tokens[open].Pair, l.Tokens[last].Pair = last, open
}

// Mark takes a bracket, or else the first of the operators that stands here, or else one character.
func (l *Lexer) Mark(operators []string) {
	const openers, closers = "([{", ")]}"
	c := l.Source[l.Pos]
	if i := strings.IndexByte(openers, c); i >= 0 {
		l.Open(openers[i:i+1], l.Pos+1)
		return
	}
	if i := strings.IndexByte(closers, c); i >= 0 {
		l.Close(openers[i:i+1], closers[i:i+1], l.Pos+1)
		return
	}
	for _, operator := range operators {
		if operator[0] == c && l.Has(operator) {
			l.Emit(Punct, l.Pos+len(operator))
			return
		}
	}
	l.Emit(Punct, l.Pos+1)
}

// Space skips one character of white space, and reports whether there was one.
func (l *Lexer) Space() bool {
	r, size := utf8.DecodeRuneInString(l.Source[l.Pos:])
	if !isSpace(r) {
		return false
	}
	l.Newline = l.Newline || r == '\n'
	l.Pos += size
	return true
}

// Comment skips a comment that ends at end.
func (l *Lexer) Comment(end int) {
	l.Comments = append(l.Comments, Span{l.Pos, end})
	l.Newline = l.Newline || strings.Contains(l.Source[l.Pos:end], "\n")
	l.Pos = end
}

// LineEnd returns the offset at which the present line ends.
func (l *Lexer) LineEnd() int {
	if i := strings.IndexByte(l.Source[l.Pos:], '\n'); i >= 0 {
		return l.Pos + i
	}
	return len(l.Source)
}

// Quoted takes a string whose text starts at from and ends before the quote.
func (l *Lexer) Quoted(from int, quote string, multiline bool) {
	for i := from; i < len(l.Source) && (multiline || l.Source[i] != '\n'); i++ {
		if l.Source[i] == '\\' {
			i++
		} else if l.Source[i] == quote[0] && strings.HasPrefix(l.Source[i:], quote) {
			l.EmitText(String, l.Source[from:i], i+len(quote))
			return
		}
	}
	l.Fail(l.Pos, "this string does not end")
}

// WordOrNumber takes a word or a number, and reports whether one stood here.
func (l *Lexer) WordOrNumber() bool {
	digit := func(offset int) bool { return l.Byte(offset)-'0' < 10 }
	end := WordEnd(l.Source, l.Pos)
	if !digit(l.Pos) && (l.Byte(l.Pos) != '.' || !digit(l.Pos+1)) {
		if end == l.Pos {
			return false
		}
		l.Emit(Word, end)
		return true
	}
	// A dot that a name or another dot follows is no part of the number: 1.max(2), 0..5.
	if l.Byte(end) == '.' && (digit(end+1) || l.Byte(end+1) != '.' && WordEnd(l.Source, end+1) == end+1) {
		end = WordEnd(l.Source, end+1)
	}
	signedExponent := (l.Byte(end) == '+' || l.Byte(end) == '-') && l.Source[end-1]|0x20 == 'e' && digit(end+1)
	if hexadecimal := l.Byte(l.Pos+1)|0x20 == 'x'; signedExponent && !hexadecimal {
		end = WordEnd(l.Source, end+1)
	}
	l.Emit(Number, end)
	return true
}

// Finish returns the fault, which may be a bracket that was left open.
func (l *Lexer) Finish() error {
	if l.Parent >= 0 {
		l.Fail(l.Tokens[l.Parent].Start, "this %s is never closed", l.Tokens[l.Parent].Text)
	}
	if l.Err != nil {
		return l.Err
	}
	return nil
}

// WordEnd returns the offset after the letters, digits, _ and $ that start at an offset.
func WordEnd(source string, offset int) int {
	for offset < len(source) {
		c, size := source[offset], 1
		if c >= utf8.RuneSelf {
			var r rune
			if r, size = utf8.DecodeRuneInString(source[offset:]); isSpace(r) {
				break
			}
		} else if c|0x20-'a' >= 26 && c-'0' >= 10 && c != '_' && c != '$' {
			break
		}
		offset += size
	}
	return offset
}

func isSpace(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }
