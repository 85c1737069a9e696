package rst

import (
	"strings"
	"unicode"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/words"
)

// inline reads the inline markup of one block. It does not nest in this format.
type inline struct {
	*lines.Text
	r       *reader
	closers lines.Closers
}

func (r *reader) inline(text []lines.Line) inline {
	return inline{Text: lines.Join(r.Builder, text), r: r, closers: lines.Closers{}}
}

func (t inline) read() {
	plain := 0
	for i := 0; i < len(t.Raw); {
		end, emit := t.markupAt(i)
		if emit == nil {
			i++
			continue
		}
		t.Plain(plain, i)
		emit()
		i, plain = end, end
	}
	t.Plain(plain, len(t.Raw))
}

// markupAt returns the end of the markup that starts at i, and a function that appends its text.
func (t inline) markupAt(i int) (end int, emit func()) {
	rest := t.Raw[i:]
	if rest[0] == '\\' && len(rest) > 1 {
		if rest[1] > unicode.MaxASCII {
			return i + 1, func() {}
		}
		return i + 2, func() { t.unlessSpace(i + 1) }
	}
	if before := t.Before(i); lines.IsWord(before) || strings.ContainsRune("*`_.", before) || rest[0] == ' ' {
		return 0, nil
	}
	if s, ok := t.span(i, "``"); ok {
		return s.Close, func() { t.Code(s) }
	}
	if s, ok := t.span(i, "**"); ok {
		return s.Close, func() { t.Strong(func() { t.emphasised(s) }) }
	}
	if s, ok := t.span(i, "*"); ok {
		return s.Close, func() { t.emphasised(s) }
	}
	if s, ok := t.span(i, "|"); ok && !strings.Contains(t.Raw[s.From:s.To], "`") {
		return s.Close, func() {
			if !t.Expand(s, &t.r.substitutions) {
				t.Plain(s.Open, s.Close)
			}
		}
	}
	role := roleAt(rest)
	if s, ok := t.span(i+len(role), "`"); ok {
		s.Open = i
		return t.interpreted(strings.Trim(role, ":"), s)
	}
	return t.referenceAt(i)
}

func (t inline) unlessSpace(i int) {
	if !unicode.IsSpace(rune(t.Raw[i])) {
		t.Plain(i, i+1)
	}
}

// emphasised appends bold or italic text. Writers put literals inside it, though docutils does not read them.
func (t inline) emphasised(s lines.Span) {
	inside := inline{Text: t.Text, r: t.r, closers: lines.Closers{}}
	whole := t.Raw
	t.Raw = whole[:s.To]
	plain := s.From
	for i := s.From; i < s.To; i++ {
		if code, ok := inside.span(i, "``"); ok {
			t.Plain(plain, i)
			t.Code(code)
			i, plain = code.Close-1, code.Close
		}
	}
	t.Plain(plain, s.To)
	t.Raw = whole
}

var enclosingPairs = words.NewSet(`() [] {} <> "" ''`)

// span finds the markup that a delimiter opens at i.
func (t inline) span(i int, delimiter string) (lines.Span, bool) {
	from := i + len(delimiter)
	if !strings.HasPrefix(t.Raw[i:], delimiter) || unicode.IsSpace(t.After(from)) {
		return lines.Span{}, false
	}
	// As in "(*)" and "'*'", a delimiter between a pair of brackets or quotation marks opens nothing.
	pair := string([]rune{t.Before(i), t.After(from)})
	if enclosingPairs[pair] || len(delimiter) == 1 && t.Raw[from] == delimiter[0] {
		return lines.Span{}, false
	}
	to := t.closers.Find(t.Raw, from+1, delimiter, func(at int) bool {
		before, after := t.Before(at), t.After(at+len(delimiter))
		escaped := before == '\\' && delimiter != "``"
		// A plural or the like may follow a literal; docutils rejects that, but the meaning is plain.
		return !unicode.IsSpace(before) && !escaped && after != rune(delimiter[0]) &&
			(!lines.IsWord(after) || delimiter == "``")
	})
	return lines.Span{Open: i, From: from, To: to, Close: to + len(delimiter)}, to >= 0
}

// roleAt returns the ":name:" that opens text before a backtick, or "".
func roleAt(text string) string {
	const longest = 40
	name, _, found := strings.Cut(text[:min(len(text), longest)], ":`")
	if !found || !strings.HasPrefix(name, ":") || strings.ContainsAny(name, " \n`") {
		return ""
	}
	return name + ":"
}

var (
	// textRoles mark words, and fileRoles link to a file. Any other role names something in code.
	textRoles = words.NewSet(`emphasis strong title-reference title t subscript sub superscript sup abbr abbreviation
		acronym dfn term ref numref any guilabel menuselection kbd pep rfc math`)
	fileRoles = words.NewSet("doc download")
)

// interpreted reads text in single backticks: a link, or text with a role.
func (t inline) interpreted(role string, s lines.Span) (end int, emit func()) {
	label, target := s, s
	content := t.Raw[s.From:s.To]
	if open := strings.LastIndexByte(content, '<'); open >= 0 && strings.HasSuffix(content, ">") {
		target.From, target.To = s.From+open+1, s.To-1
		if label.To = s.From + len(strings.TrimRight(content[:open], " \n")); open == 0 {
			label = target
		}
	}
	underscores := len(t.Raw[s.Close:]) - len(strings.TrimLeft(t.Raw[s.Close:], "_"))
	s.Close += underscores
	text := func() { t.Plain(label.From, label.To) }
	switch {
	case underscores > 0 && target.From == s.From:
		return s.Close, func() { t.reference(s, content) }
	case underscores > 0 || fileRoles[role]:
		address := strings.ReplaceAll(t.Raw[target.From:target.To], "\n", "")
		return s.Close, func() { t.Link(s, address, t.Offset(target.From), text) }
	case textRoles[role]:
		return s.Close, text
	case role != "" && label.To < s.To && strings.ContainsAny(t.Raw[label.To:label.To+1], " \n"):
		s.To = label.To
	}
	return s.Close, func() { t.Code(s) }
}

// reference appends a link whose target is defined elsewhere in the file.
func (t inline) reference(s lines.Span, name string) {
	text := func() { t.Plain(s.From, s.To) }
	if target := t.r.targets[referenceName(name)]; target.Blank() {
		text()
	} else {
		t.Link(s, target.Text, target.Start, text)
	}
}

// referenceAt reads a one-word reference such as "ADR-4_", or a footnote's mark such as "[1]_".
func (t inline) referenceAt(i int) (end int, emit func()) {
	const longest = 100
	word := t.Raw[i:min(len(t.Raw), i+longest)]
	if n := strings.IndexAny(word, " \n,;:)"); n >= 0 {
		word = word[:n]
	}
	word = strings.TrimRight(word, ".")
	name, isReference := strings.CutSuffix(word, "_")
	if !isReference || name == "" {
		return 0, nil
	}
	if end = i + len(word); name[0] == '[' && strings.HasSuffix(name, "]") {
		return end, t.TrimSpace
	}
	if _, defined := t.r.targets[referenceName(name)]; !defined {
		return 0, nil
	}
	return end, func() { t.reference(lines.Span{Open: i, From: i, To: end - 1, Close: end}, name) }
}
