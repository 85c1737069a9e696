package english

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// MaxTokens is how much of a sentence is read. Long real sentences have about 150 tokens.
const MaxTokens = 1000

// The classes of what is in no word list.
var (
	codeClass    = Sym("code")
	pathClass    = Sym("path")
	callClass    = Sym("call")
	properClass  = Sym("proper")
	numberClass  = Sym("several")
	unknownClass = Sym("unknown")
	mannerClass  = Sym("manner")
	// onlyClass is that of compounds such as "metadata-only".
	onlyClass = Sym("adjective only")
)

// scanner cuts text into tokens.
type scanner struct {
	text    string
	words   *lexicon
	tokens  []Token
	closing rune // the quotation mark that is awaited
}

// scan appends the tokens of text. Function words, names and signs have their tags; other words
// have only their possible forms.
func scan(tokens []Token, text string) []Token {
	s := scanner{text: text, words: loadLexicon(), tokens: tokens}
	for i := 0; i < len(text) && len(s.tokens) < MaxTokens; {
		switch c := text[i]; {
		case c == ' ':
			i++
		case c == '`':
			i = s.code(i)
		case isLetter(c) || isDigit(c):
			i = s.word(i)
		default:
			i = s.sign(i)
		}
	}
	return s.tokens
}

func isLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func (s *scanner) add(start, end int, word Symbol, tag Tag) *Token {
	s.tokens = append(s.tokens, Token{})
	t := &s.tokens[len(s.tokens)-1] // filled in place, which is faster than copying a token in
	t.Start, t.End, t.Word, t.Lemma, t.Tag = int32(start), int32(end), word, word, tag
	if s.closing != 0 {
		t.Form = Quoted
	}
	return t
}

func (s *scanner) code(start int) int {
	length := strings.IndexByte(s.text[start+1:], '`')
	if length < 0 {
		return start + 1
	}
	end := start + length + 2
	class := codeClass
	switch content := s.text[start+1 : end-1]; {
	case strings.HasSuffix(content, ")"):
		class = callClass
	case strings.IndexByte(content, '/') >= 0:
		class = pathClass
	}
	t := s.add(start, end, class, Name)
	t.Class, t.entry = class, s.words.find(Sym(LastWord(s.text[start:end])))
	if rest := s.text[end:]; strings.HasPrefix(rest, "'s") {
		t.Form |= Possessive
		return end + 2
	}
	switch rest := s.text[end:]; {
	case inWord(rest, 0): // `Type`s
		t.Form |= Plural
		end = spell(s.text, end).end
	case strings.HasPrefix(rest, "-") && inWord(rest, 1): // `Type`-based
		t.Tag, end = Adjective, spell(s.text, end+1).end
	}
	t.End = int32(end)
	return end
}

// LastWord returns the word that ends an identifier or a code span: "Handler" in "AuthHandler".
func LastWord(name string) string {
	name = strings.TrimRight(name, "()/`")
	start := len(name)
	for start > 0 && isLetter(name[start-1]) {
		if start--; isUpper(name[start]) {
			break
		}
	}
	return name[start:]
}

func (s *scanner) sign(start int) int {
	r, size := utf8.DecodeRuneInString(s.text[start:])
	end := start + size
	tag := Mark
	switch r {
	case '"', '“', '”', '\'', '‘', '’', '«', '»':
		s.quote(r, start, end)
		return end
	case ',':
		tag = Comma
	case ':':
		tag = Colon
	case ';', '—', '–', '→', '⇒', '.', '!', '?', '|':
		tag = Break
	case '(', '[':
		tag = Open
	case ')', ']':
		tag = Close
	case '-':
		if !strings.HasPrefix(s.text[end:], " ") {
			return end
		}
		tag = Break
	case '&', '+', '/':
		tag = Conjunction
	case '*', '_':
		return end
	default:
		if unicode.IsSpace(r) || r >= utf8.RuneSelf && (len(s.tokens) == 0 || unicode.IsLetter(r)) {
			return end // an emoji that opens an item is only its bullet
		}
	}
	word := Sym(s.text[start:end])
	s.add(start, end, word, tag).Class = word
	return end
}

// quote opens or closes a quotation. A mark that follows a word opens none: it is an inch or the
// apostrophe of a plural.
func (s *scanner) quote(r rune, start, end int) {
	if r == s.closing {
		s.closing = 0
		return
	}
	if s.closing != 0 || start > 0 && (isLetter(s.text[start-1]) || isDigit(s.text[start-1])) {
		return
	}
	switch r {
	case '"':
		s.closing = r
	case '“':
		s.closing = '”'
	case '‘':
		s.closing = '’'
	case '«':
		s.closing = '»'
	case '\'':
		if end < len(s.text) && isLetter(s.text[end]) && (start == 0 || s.text[start-1] != '`') {
			s.closing = r
		}
	}
}
