package header

import (
	"path"
	"strings"

	"adrcheck/parse/internal/words"
)

// ID returns the id of a record: from its file name, else its front matter, else its title.
func ID(file string, matter FrontMatter, title string) string {
	name := path.Base(file)
	name = strings.TrimSuffix(name, path.Ext(name))
	if lower := strings.ToLower(name); lower == "readme" || lower == "index" {
		name = path.Base(path.Dir(file))
	}
	if isDate(name) {
		return name[:len(datePattern)]
	}
	if id := openingID(name); id != "" {
		return id
	}
	if written, _ := matter.Text("id"); openingID(written) != "" {
		return openingID(written)
	}
	// "10 reasons to" has no id; "10. Use" and "ADR 10" have.
	if rest := strings.TrimLeft(title, "0123456789"); rest == title || title[0] == '0' ||
		strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ":") {
		if words.HasPrefixFold(title, "adr") || rest != title {
			return openingID(title)
		}
	}
	return ""
}

// IDOf returns the id that a path gives its record, or "".
func IDOf(file string) string { return ID(file, FrontMatter{}, "") }

const datePattern = "0000-00-00"

func isDate(text string) bool {
	if len(text) < len(datePattern) {
		return false
	}
	for i := range len(datePattern) {
		if datePattern[i] == '-' && text[i] != '-' || datePattern[i] == '0' && !words.IsDigit(text[i]) {
			return false
		}
	}
	return true
}

// openingID reads the id that text starts with: "29" for "0029-x" and "adr_029", "ARCH-4" for "ARCH-004-x".
func openingID(text string) string {
	digits := strings.IndexAny(text, "0123456789")
	if digits < 0 {
		return ""
	}
	end := len(text) - len(strings.TrimLeft(text[digits:], "0123456789"))
	number := strings.TrimLeft(text[digits:end-1], "0") + text[end-1:end]
	if end+1 < len(text) && words.IsLetter(text[end]) && words.IsLetter(text[end+1]) {
		return ""
	}
	if end < len(text) && words.IsLetter(text[end]) {
		number += strings.ToLower(text[end : end+1])
	}
	prefix := strings.Trim(text[:digits], "-_ #:")
	upper := strings.ToUpper(prefix)
	separated := len(prefix) < digits
	inCapitals := prefix == upper || strings.Contains("-"+upper, "-ADR-") && strings.Contains(prefix, "ADR")
	padded := end-digits >= 3 && text[digits] == '0' && !strings.ContainsAny(prefix, "-_")
	switch {
	case prefix == "" || upper == "ADR":
		return number
	case strings.ContainsFunc(upper, func(r rune) bool { return r != '-' && r != '_' && (r < 'A' || r > 'Z') }):
		return ""
	case strings.HasSuffix(upper, "-ADR"):
		return number
	case inCapitals && separated, padded:
		return upper[strings.LastIndexByte(upper, '-')+1:] + "-" + number
	}
	return ""
}

// Mentions reports whether text, which is in lower case, names the record with an id, as in "adr-029" or "arch 4".
func Mentions(text, id string) bool {
	prefix, number := "adr", id
	if id == "" || isDate(id) {
		return false
	}
	if series, rest, ok := strings.Cut(strings.ToLower(id), "-"); ok && series != "" {
		prefix, number = series, rest
	}
	for {
		_, rest, found := strings.Cut(text, prefix)
		if !found {
			return false
		}
		// "ADRs 12, 13 and 14" names each.
		for text = strings.TrimPrefix(rest, "s"); ; {
			text = strings.TrimLeft(text, "-_ #:\n*")
			rest = strings.TrimLeft(text, "0123456789")
			written := text[:len(text)-len(rest)]
			if written == "" {
				break
			}
			if rest != "" && strings.TrimLeft(written, "0")+rest[:1] == number ||
				strings.TrimLeft(written[:len(written)-1], "0")+written[len(written)-1:] == number {
				return true
			}
			text = strings.TrimPrefix(strings.TrimLeft(rest, ",/ "), "and ")
		}
	}
}
