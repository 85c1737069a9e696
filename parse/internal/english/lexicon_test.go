package english

import (
	"strings"
	"testing"
)

func TestInflectionsShareTheirLemmaAndClass(t *testing.T) {
	for _, c := range []struct {
		tag          Tag
		class, words string
	}{
		{Verb, "verb guard", "validate validates validated validating"},
		{Verb, "verb guard", "pin pins pinned pinning"},
		{Verb, "verb declare", "carry carries carried carrying"},
		{Verb, "verb route", "go goes went gone going"},
		{Verb, "verb guard", "scope tenant-scoped"},
		{Noun, "noun operation", "query queries QUERY"},
		{Noun, "noun operation", "child children"},
		{Noun, "noun unit", "class classes"},
	} {
		words := strings.Fields(c.words)
		for _, word := range words {
			token := scan(nil, word)[0]
			if token.settle(c.tag); token.Lemma != Sym(words[0]) || token.Class != Sym(c.class) {
				t.Errorf("%q is no form of the %s %q", word, c.class, words[0])
			}
		}
	}
}

func TestCodeIsClassedByItsLastWord(t *testing.T) {
	for _, name := range []string{"`AuthHandler`", "`src/handlers/`", "`on_call_handler()`", "authHandler"} {
		if token := scan(nil, name)[0]; token.Tag != Name || token.NounClass() != unit {
			t.Errorf("%s is not named after a unit", name)
		}
	}
}

func TestTheListsAreWellFormedAndFitTheTable(t *testing.T) {
	for line := range strings.Lines(functionWords + nouns + verbs + adjectives) {
		if line[0] != '[' {
			continue
		}
		if tag, _ := readHeader(line); tag == Untagged {
			t.Errorf("%q names no tag", line)
		}
	}
	if n := len(loadLexicon().entries); n > lexiconSlots/2 {
		t.Errorf("%d spellings crowd %d slots", n, lexiconSlots)
	}
}

func BenchmarkLoadLexicon(b *testing.B) {
	for b.Loop() {
		newLexicon()
	}
}
