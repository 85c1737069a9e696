package javascript

import (
	"path"
	"strings"

	"adrcheck/internal/lang/scan"
)

// operators are the marks of several characters that matter here, longest first.
// A ">" is never joined to another, since two may close two lists of type arguments.
var operators = []string{
	"...", "===", "!==", "&&=", "||=", "??=", "=>", "==", "!=", "<=", ">=", "<<", "&&", "||", "??", "?.",
	"++", "--", "+=", "-=", "*=", "/=",
}

// prefixWords are the keywords that an expression follows.
var prefixWords = []string{
	"await", "break", "case", "continue", "default", "delete", "do", "else", "extends", "in", "instanceof",
	"new", "return", "throw", "typeof", "void", "yield",
}

// headerWords start a statement whose parentheses are followed by another statement.
var headerWords = []string{"if", "while", "for", "with"}

type lexer struct {
	scan.Lexer
	jsx, typed bool
	// noRegexBefore is the end of a line in which a regular expression was found not to end.
	noRegexBefore int
	// spare is how many more bytes may be read again after a wrong guess at JSX.
	spare int
}

// lexFile goes by the file's ending: TypeScript has types, and all but plain TypeScript may have JSX.
func lexFile(file, source string) (*lexer, error) {
	extension := strings.ToLower(path.Ext(file))
	l := &lexer{Lexer: scan.NewLexer(source), typed: strings.Contains(extension, "ts"), spare: 8*len(source) + 1<<16}
	l.jsx = !l.typed || extension == ".tsx"
	if l.Has("#!") {
		l.Comment(l.LineEnd())
	}
	l.code(0)
	if l.typed {
		pairAngles(l.Tokens)
	}
	return l, l.Finish()
}

// code takes tokens until fewer than depth brackets are open.
func (l *lexer) code(depth int) {
	for l.More() && l.Depth >= depth {
		if !l.trivia() {
			l.token()
		}
	}
}

// trivia skips one space or comment, and reports whether there was one.
func (l *lexer) trivia() bool {
	switch {
	case l.Source[l.Pos] == ' ':
		l.Pos++
	case l.Source[l.Pos] != '/':
		return l.Space()
	case l.Has("//"):
		l.Comment(l.LineEnd())
	case l.Has("/*"):
		length := strings.Index(l.Source[l.Pos+2:], "*/")
		if length < 0 {
			l.Fail(l.Pos, "this comment does not end")
			break
		}
		l.Comment(l.Pos + length + 4)
	default:
		return false
	}
	return true
}

func (l *lexer) token() {
	switch c := l.Source[l.Pos]; {
	case c == '"' || c == '\'':
		l.Quoted(l.Pos+1, l.Source[l.Pos:l.Pos+1], false)
	case c == '`':
		l.template()
	case c == '#':
		l.Emit(scan.Word, scan.WordEnd(l.Source, l.Pos+1))
	case c == '/' && l.expressionMayStart() && l.regex():
	case c == '<' && l.jsx && l.expressionMayStart() && l.element():
	case l.Has("?.") && l.Byte(l.Pos+2)-'0' < 10:
		l.Emit(scan.Punct, l.Pos+1)
	case l.WordOrNumber():
		l.settleOperand()
	default:
		l.Mark(operators)
		l.settleOperand()
	}
}

// settleOperand decides whether an expression can end with the last token.
func (l *lexer) settleOperand() {
	t, i := l.Tokens, len(l.Tokens)-1
	switch {
	case l.Err != nil:
	case t[i].Kind == scan.Word:
		keyword := t.Is(i, prefixWords...) || t.Is(i, "of") && t.At(i-1).Operand && t.Is(t[i].Parent, "(")
		t[i].Operand = !keyword || isMember(t, i)
	case t.Is(i, ")"):
		word := t[i].Pair - 1
		if t.Is(word, "await") {
			word--
		}
		t[i].Operand = !t.Is(word, headerWords...) || isMember(t, word)
	case t.Is(i, "++", "--", "!"):
		t[i].Operand = t.At(i-1).Operand && !t[i].Newline && !t.Is(i-1, "}")
	}
}

func isMember(t scan.Tokens, i int) bool { return t.Is(i-1, ".", "?.") }

// expressionMayStart takes "}" for the end of a block, since nobody divides an object.
func (l *lexer) expressionMayStart() bool {
	last := len(l.Tokens) - 1
	return !l.Tokens.At(last).Operand || l.Tokens.Is(last, "}")
}

// regex takes a regular expression, if one ends on this line.
func (l *lexer) regex() bool {
	if l.Pos < l.noRegexBefore {
		return false
	}
	inClass := false
	i := l.Pos + 1
	for ; i < len(l.Source) && l.Source[i] != '\n'; i++ {
		switch c := l.Source[i]; {
		case c == '\\' && l.Byte(i+1) != '\n':
			i++
		case c == '[' || c == ']':
			inClass = c == '['
		case c == '/' && !inClass:
			l.Emit(scan.Literal, scan.WordEnd(l.Source, i+1))
			return true
		}
	}
	l.noRegexBefore = i
	return false
}

func (l *lexer) template() {
	start, from, kind := l.Pos, l.Pos+1, scan.String
	for i := from; l.Err == nil && i < len(l.Source); i++ {
		switch c := l.Source[i]; {
		case c == '\\':
			i++
		case c == '`':
			l.EmitText(kind, l.Source[from:i], i+1)
			return
		case c == '$' && l.Byte(i+1) == '{':
			kind = scan.Template
			l.EmitText(kind, l.Source[from:i], i)
			l.Open("${", i+2)
			l.code(l.Depth)
			from, i = l.Pos, l.Pos-1
		}
	}
	l.Fail(start, "this template does not end")
}
