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
	Key     string
	Path    string
	Hash    string
	Excerpt string
	// Line is the entry's line in the baseline, when it was read from there.
	Line int
}

// ForViolation returns the entry for a site in the code that breaks a check.
func ForViolation(check, path, content, excerpt string) Entry {
	return Entry{Key: checkPrefix + check, Path: path, Hash: hash(content), Excerpt: shorten(excerpt)}
}

// ForProse returns the entry for a finding about a record's text. Only the words of the text
// count, so that rewrapping, markup, letter case and typographic quotes change nothing.
func ForProse(rule, path, text string) Entry {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return Entry{Key: rule, Path: path, Hash: hash(strings.Join(words, " ")), Excerpt: shorten(text)}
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
