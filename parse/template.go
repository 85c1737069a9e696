package parse

import (
	"bytes"
	"strings"

	"adrcheck/parse/internal/source"
	"adrcheck/parse/internal/words"
)

var (
	// blankNumbers stand for a record's number, and blankTitles for its title.
	blankNumbers = words.NewSet("nnn nnnn nnnnn xxx xxxx xxxxx")
	blankTitles  = words.NewSet(`title short descriptive brief decision the of your here adr number name goes a n x
		template`)
	statusChoice = words.NewSet("proposed draft accepted rejected deprecated superseded")
)

// LooksLikeTemplate reports whether a file is a form for records and not one of them: its title is
// a blank to fill in, or it has a blank for its date and a choice of statuses. It is cheap, and
// false for a record that is about templates.
func LooksLikeTemplate(data []byte) bool {
	const head, choices = 3000, 3
	var titled, bareTitle, blankDate, blankStatus bool
	var previous []byte
	for line := range bytes.Lines(source.Decode(data[:min(len(data), head)]).Bytes) {
		if bytes.HasPrefix(line, []byte("```")) {
			break
		}
		title, isTitle := titleOf(previous, line)
		previous = line
		if title = bytes.TrimSpace(title); isTitle && !titled && isBlankTitle(string(title)) {
			// Writers forget to replace a bare "Title", so it takes a second blank to be sure.
			if bareTitle = bytes.EqualFold(title, []byte("title")); !bareTitle {
				return true
			}
		}
		// A "# " line in front matter is a comment, which ends with a full stop more often than a title.
		titled = titled || isTitle && !bytes.HasSuffix(title, []byte{'.'})
		const longestField = 160
		if len(line) > longestField || !bytes.Contains(line, []byte("YYYY")) && !bytes.Contains(line, []byte("ccepted")) {
			continue
		}
		visible, _, _ := strings.Cut(string(line), "<!--")
		found := words.Of(visible)
		blankDate = blankDate || len(found) > 1 && found[0] == "date" && found[1] == "yyyy"
		named := 0
		for _, word := range found {
			if statusChoice[word] {
				named++
			}
		}
		blankStatus = blankStatus || named >= choices && strings.ContainsAny(visible, "|/")
	}
	return blankDate && blankStatus || bareTitle && (blankDate || blankStatus)
}

// titleOf returns the title that a line gives or underlines, in any format.
func titleOf(previous, line []byte) ([]byte, bool) {
	if bytes.HasPrefix(line, []byte("# ")) || bytes.HasPrefix(line, []byte("= ")) {
		return line[len("# "):], true
	}
	const shortest = 4
	rule := bytes.TrimSpace(line)
	isRule := len(rule) >= shortest && (len(bytes.Trim(rule, "=")) == 0 || len(bytes.Trim(rule, "#")) == 0)
	return previous, isRule && len(bytes.TrimSpace(previous)) > 0
}

func isBlankTitle(title string) bool {
	found := words.Of(title)
	onlyBlanks, named := true, false
	for _, word := range found {
		onlyBlanks = onlyBlanks && (blankTitles[word] || blankNumbers[word] || words.IsDigit(word[0]))
		named = named || word == "title" || word == "template"
	}
	if onlyBlanks && named {
		return true
	}
	// What is left after "ADR-NNNN:" is in brackets.
	if _, rest, ok := strings.Cut(title, ": "); ok &&
		(words.HasPrefixFold(title, "adr") || blankNumbers.Any(found[:min(1, len(found))])) {
		title = rest
	}
	if len(title) < 2 || strings.ContainsAny(title[1:len(title)-1], "]>") {
		return false
	}
	ends := title[:1] + title[len(title)-1:]
	return ends == "{}" || (ends == "[]" || ends == "<>") && strings.Contains(strings.ToLower(title), "title")
}
