package prose

import (
	"slices"
	"strings"
	"unicode/utf8"

	"adrcheck/parse/internal/words"
)

// splitter finds the ends of the sentences of a block, from left to right.
type splitter struct {
	text string
	// stops holds the offsets at which a sentence must start, in order.
	stops []int
}

// longestAside bounds how far a quotation or a bracket may hold sentences together, so that an
// unclosed one does not swallow its paragraph.
const longestAside = 400

var punctuation = [256]bool{'.': true, '!': true, '?': true, '`': true, '"': true, '(': true, 0x82: true}

// end returns the end of the sentence that starts at from.
func (s *splitter) end(from int) int {
	for len(s.stops) > 0 && s.stops[0] <= from {
		s.stops = s.stops[1:]
	}
	text := s.text
	if len(s.stops) > 0 {
		text = text[:min(len(text), s.stops[0])]
	}
	for i := from; i < len(text); i++ {
		if !punctuation[text[i]] {
			continue
		}
		switch text[i] {
		case '`':
			i += strings.IndexByte(text[i+1:], '`') + 1
		case '"', '(':
			i = skipAside(text, from, i)
		case 0x82:
			if strings.HasSuffix(text[:i+1], "。") {
				return i + 1
			}
		default:
			if end, ok := endsAt(text, from, i); ok {
				return end
			}
		}
	}
	return len(text)
}

// skipAside returns the offset from which to go on looking when a quotation or a bracket opens at i.
// Its last character is left to be seen, since that may end the sentence.
func skipAside(text string, from, i int) int {
	closer := byte('"')
	if text[i] == '(' {
		if i == from {
			return i
		}
		closer = ')'
	} else if i > from && text[i-1] != ' ' && text[i-1] != '(' {
		return i
	}
	inside := text[i+1 : min(len(text), i+longestAside)]
	n := strings.IndexByte(inside, closer)
	if n < 2 || strings.Count(inside[:n], "`")%2 == 1 {
		return i
	}
	if inside[n-1] == '`' || closer == ')' {
		return i + n + 1
	}
	return i + n - 1
}

var (
	// abbreviations never end a sentence.
	abbreviations = words.NewSet(`e.g i.e eg ie vs cf viz approx incl excl esp resp a.k.a aka w.r.t mr mrs ms dr
		prof fig figs eq st ca`)
	// finalAbbreviations end one only before a capital.
	finalAbbreviations = words.NewSet(`etc al inc ltd corp no nr sec min max ref refs vol pp ch art rev ver misc
		dept impl config jan feb aug sept oct nov dec`)
)

// endsAt reports whether the full stop, question mark or exclamation mark at i ends the sentence
// that starts at from, and where, past any closing marks.
func endsAt(text string, from, i int) (int, bool) {
	end := i + 1
	for end < len(text) && strings.IndexByte(`"')]`, text[end]) >= 0 {
		end++
	}
	if end+1 >= len(text) || text[end] != ' ' {
		return 0, false
	}
	next := text[end+1]
	if text[i] != '.' || end > i+1 {
		return end, !words.IsLower(next) && !strings.HasPrefix(text[end+1:], "—")
	}
	start := from + strings.LastIndexAny(text[from:i], " (\"") + 1
	word := text[start:i]
	const longestAbbreviation = 6
	if len(word) <= longestAbbreviation {
		word = strings.ToLower(word)
		switch {
		case abbreviations[word], start == from && isEnumerator(word):
			return 0, false
		case finalAbbreviations[word]:
			return end, words.IsUpper(next)
		}
	}
	if words.IsLower(next) {
		// Names such as "npm" open sentences too; a short or dotted word is more likely cut short.
		return end, strings.HasSuffix(word, "`") || len(word) > 3 && !strings.Contains(word, ".")
	}
	return end, true
}

// isEnumerator recognises "1", "2.3", "a" and "D4".
func isEnumerator(word string) bool {
	return len(strings.Trim(word, "0123456789.")) <= 1
}

// forcedStops returns the offsets at which markup or layout starts a sentence: a tag such as <br>,
// and the fields of a header, which have a line each but no full stop.
func (b *Builder) forcedStops(block *Block) []int {
	inHeader := false
	if len(b.wraps) > 0 {
		_, _, inHeader = Field(block.Text)
	}
	for _, wrap := range b.wraps {
		if wrap >= len(block.Text) {
			break
		}
		rest := block.Text[wrap:]
		_, _, isField := Field(rest)
		if isField && !words.IsLower(rest[0]) || inHeader && (isField || opensLine(block.Text[:wrap], rest)) {
			b.stops = append(b.stops, wrap)
			inHeader = isField
		}
	}
	slices.Sort(b.stops)
	return b.stops
}

var joiningWords = words.NewSet("by and or of the a an in to for with see from on as")

// opensLine reports whether the line after a field starts something new, and is not the rest of its value.
func opensLine(before, rest string) bool {
	before = strings.TrimRight(before, " ")
	last := before[strings.LastIndexByte(before, ' ')+1:]
	return words.IsUpper(rest[0]) && !strings.HasPrefix(rest, "ADR") && !joiningWords[last] &&
		strings.TrimRight(last, ",:;(—-") == last
}

var fieldNames = words.NewPhrases(`status, state, adr status, decision status, current status, date,
	decision date, deciders, decision makers, author, authors, owner, owners, consulted, informed, reviewers,
	tags, created, updated, last updated, supersedes, superseded by, supercedes, superceded by, amends,
	amended by, replaces, replaced by, related, relates to, technical story, issue, ticket, id, title, version,
	archived, ` + foreignStatusNames)

// Field splits a header line such as "Status: accepted" into its lower-case name and its value.
func Field(text string) (name, value string, ok bool) {
	const longestName = 20
	colon := strings.IndexAny(text[:min(len(text), longestName)], ":：")
	if colon < 0 || strings.ContainsAny(text[:colon], "`.,\"") {
		return "", "", false
	}
	found := words.Of(text[:colon])
	if len(found) == 0 || fieldNames.Opening(found) != len(found) {
		return "", "", false
	}
	_, size := utf8.DecodeRuneInString(text[colon:])
	return strings.Join(found, " "), strings.TrimSpace(text[colon+size:]), true
}
