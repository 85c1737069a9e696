package english

import "strings"

const curlyApostrophe = "’"

// spelling is what one look at a word's letters shows.
type spelling struct {
	end        int
	hash       Symbol
	lastPart   int // where the part after the last hyphen or slash starts
	capitals   int
	identifier bool // holds a digit, a dot or an underscore
	apostrophe bool
}

// spell reads the word at start. Hyphens, slashes, dots and apostrophes inside it are part of it.
func spell(text string, start int) spelling {
	w := spelling{hash: emptyHash, lastPart: start}
	i := start
	for ; i < len(text); i++ {
		c := text[i]
		switch {
		case c-'a' < 26:
		case isUpper(c):
			w.capitals++
			c = lower(c)
		case isDigit(c) || c == '_':
			w.identifier = true
		case c == curlyApostrophe[0] && strings.HasPrefix(text[i:], curlyApostrophe) && inWord(text, i+3):
			c, w.apostrophe = '\'', true
			i += 2
		case c == '\'' && inWord(text, i+1):
			w.apostrophe = true
		case (c == '-' || c == '/') && inWord(text, i+1):
			w.lastPart = i + 1
		case c == '.' && inWord(text, i+1):
			w.identifier = true
		default:
			w.end = i
			return w
		}
		w.hash = (w.hash ^ Symbol(c)) * hashPrime
	}
	w.end = i
	return w
}

func inWord(text string, i int) bool { return i < len(text) && (isLetter(text[i]) || isDigit(text[i])) }

func (s *scanner) word(start int) int {
	w := spell(s.text, start)
	text := s.text[start:w.end]
	t := s.add(start, w.end, w.hash, Untagged)
	if w.capitals == len(text) && len(text) > 1 {
		t.Form |= Capitals
	}
	e := s.words.find(w.hash)
	switch {
	case w.apostrophe && hasSuffix(text, "t", "T"):
		t.Form |= Negated
	case w.apostrophe && e == nil:
		t.Form |= Possessive
		t.Tag, t.Class = Name, properClass
		return w.end
	}
	if e == nil && w.lastPart > start && !w.identifier {
		t.Form |= Compound
		if e = s.words.find(Sym(s.text[w.lastPart:w.end])); e != nil && e.tag != Untagged {
			t.Tag, t.Class = Adjective, unknownClass
			if e.other.class == only {
				t.Class = onlyClass
			}
			return w.end
		}
	}
	switch {
	case e == nil:
		guess(t, text, w, len(s.tokens) == 1)
		if t.Class == codeClass {
			t.entry = s.words.find(Sym(LastWord(text)))
			t.End = int32(s.setting(w.end))
			return int(t.End)
		}
	case e.tag != Untagged:
		t.Tag, t.Class = e.tag, e.other.class
	default:
		t.entry = e
		t.Form |= e.form
	}
	if w.identifier && e != nil && strings.HasPrefix(s.text[w.end:], ".") { // the last dot of "e.g."
		return w.end + 1
	}
	return w.end
}

var literals = NewSet("true", "false", "null", "none")

// setting returns the end of an identifier with the value that plain text gives it: "dryRun: true".
func (s *scanner) setting(end int) int {
	if strings.HasPrefix(s.text[end:], ": ") {
		if value := spell(s.text, end+2); literals.Has(value.hash) {
			return value.end
		}
	}
	return end
}

// guess classes a word that is in no list by its spelling.
func guess(t *Token, text string, w spelling, first bool) {
	t.Form |= Guessed
	t.Class = unknownClass
	switch {
	case isDigit(text[0]):
		t.Tag, t.Class, t.Lemma = Number, numberClass, numberClass
	case w.identifier || w.capitals > 1 || w.capitals == 1 && !isUpper(text[0]):
		t.Tag, t.Class, t.Lemma = Name, codeClass, codeClass
		if strings.HasSuffix(text, "s") {
			t.Form |= Plural
		}
	case w.capitals == 1 && !first:
		t.Tag, t.Class, t.Lemma = Name, properClass, properClass
	case hasSuffix(text, "ly"):
		t.Tag, t.Class = Adverb, mannerClass
	case hasSuffix(text, "ed"):
		t.Form |= PastTense | Participle
	case hasSuffix(text, "ing"):
		t.Form |= Gerund
	case hasSuffix(text, "able", "ible", "ous", "ive", "ful", "less", "ical", "ic", "ional", "ary"):
		t.Form |= Modifier
	case hasSuffix(text, "tion", "sion", "ment", "ness", "ity", "ance", "ence", "er", "or", "ss", "us"):
		t.Form |= Singular
	case hasSuffix(text, "tions", "sions", "ments", "ities", "ers", "ors"):
		t.Form |= Plural
	case hasSuffix(text, "s"):
		t.Form |= Plural | ThirdPerson
	default:
		t.Form |= Singular | Base
	}
}
