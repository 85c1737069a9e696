package english

import "strings"

// withS returns the plural of a noun, which is also the third person of a verb.
func withS(word string) Symbol {
	switch {
	case endsInConsonantY(word):
		return Sym(word[:len(word)-1]).extend("ies")
	case hasSuffix(word, "s", "x", "sh", "ch", "go", "cho"):
		return Sym(word).extend("es")
	}
	return Sym(word).extend("s")
}

func isVowel(c byte) bool { return strings.IndexByte("aeiou", c) >= 0 }

func endsInConsonantY(word string) bool {
	n := len(word)
	return n > 1 && word[n-1] == 'y' && !isVowel(word[n-2])
}

// endsInShortSyllable reports whether the last letter may be doubled, as in "logged".
func endsInShortSyllable(word string) bool {
	n := len(word)
	return n > 2 && !isVowel(word[n-3]) && isVowel(word[n-2]) && strings.IndexByte("bglmnprt", word[n-1]) >= 0
}

func hasSuffix(word string, suffixes ...string) bool {
	for _, suffix := range suffixes {
		if word != "" && word[len(word)-1] == suffix[len(suffix)-1] && strings.HasSuffix(word, suffix) {
			return true
		}
	}
	return false
}

func (l *lexicon) addVerb(word, irregular string, r reading) {
	l.add(r.lemma, Base, r)
	l.add(withS(word), ThirdPerson, r)
	stem, last := Sym(strings.TrimSuffix(word, "e")), word[len(word)-1:]
	l.add(stem.extend("ing"), Gerund, r)
	doubles := endsInShortSyllable(word)
	if doubles {
		l.add(stem.extend(last).extend("ing"), Gerund, r)
	}
	if past, participle, ok := strings.Cut(irregular, "/"); ok {
		l.add(Sym(past), PastTense, r)
		l.add(Sym(participle), Participle, r)
		return
	}
	if endsInConsonantY(word) {
		stem = Sym(word[:len(word)-1]).extend("i")
	}
	l.add(stem.extend("ed"), PastTense|Participle, r)
	if doubles {
		l.add(stem.extend(last).extend("ed"), PastTense|Participle, r)
	}
}
