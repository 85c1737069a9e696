package baseline

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
)

const (
	checkPrefix  = "check:"
	hashDigits   = 16
	excerptRunes = 100
)

// Entry is one piece of debt: a line of the baseline, or a finding in the same terms.
type Entry struct {
	// Key is a rule's id, or "check:" and a check's id.
	Key  string
	Path string
	Hash string
	// Excerpt is for people. It is cut to one short line when it is written.
	Excerpt string
	// Line is the entry's line in the baseline, or a finding's in its own file.
	Line int
}

// Identity is what two entries are compared by.
type Identity struct{ key, path, hash string }

// Identity returns the entry without what is only for people.
func (e Entry) Identity() Identity { return Identity{e.Key, e.Path, e.Hash} }

// ForViolation returns the entry for a site in the code that breaks a check.
func ForViolation(check, path, content, excerpt string) Entry {
	return Entry{Key: checkPrefix + check, Path: path, Hash: hash(content), Excerpt: excerpt}
}

// ForProse returns the entry for a finding about a record's text. Only the words of the text
// count, so that rewrapping, markup, letter case and typographic quotes change nothing.
func ForProse(rule, path, text string) Entry {
	return Entry{Key: rule, Path: path, Hash: hash(Words(text)), Excerpt: text}
}

// Words returns the letters and digits of a text in lower case, with one space between words.
func Words(text string) string {
	var words strings.Builder
	words.Grow(len(text))
	gap := false
	for _, r := range text {
		if r = unicode.ToLower(r); !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			gap = words.Len() > 0
			continue
		}
		if gap {
			words.WriteByte(' ')
			gap = false
		}
		words.WriteRune(r)
	}
	return words.String()
}

// Check returns the id of the check that the entry belongs to, if it records a violation.
func (e Entry) Check() (id string, ok bool) {
	if id, ok = strings.CutPrefix(e.Key, checkPrefix); !ok {
		return "", false
	}
	return id, true
}

func hash(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:hashDigits/2])
}

// shorten makes text one short line that is safe to show.
func shorten(text string) string {
	words := strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || !unicode.IsPrint(r) })
	runes := []rune(strings.Join(words, " "))
	if len(runes) > excerptRunes {
		return strings.TrimSpace(string(runes[:excerptRunes-1])) + "…"
	}
	return string(runes)
}
