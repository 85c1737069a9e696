package asciidoc

import (
	"strings"
	"unicode"

	"adrcheck/parse/internal/markup/lines"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// inline reads the inline markup of one block, or of a stretch of it that ends at an index.
type inline struct {
	*lines.Text
	r          *reader
	closers    lines.Closers
	end, depth int
}

// maxDepth is how deep inline markup nests. Below it, text is taken as written.
const maxDepth = 8

func (r *reader) inline(text []lines.Line) inline {
	return inline{Text: lines.Join(r.Builder, text), r: r}
}

func (t inline) read() { t.readPart(0, len(t.Raw)) }

func (t inline) readPart(from, to int) {
	t.closers, t.end, t.depth = lines.Closers{}, to, t.depth+1
	for i := from; i < to && t.depth <= maxDepth; {
		end, emit := t.markupAt(i)
		if emit == nil {
			i++
			continue
		}
		t.Plain(from, i)
		emit()
		i, from = end, end
	}
	t.Plain(from, to)
}

// markupAt returns the end of the markup that starts at i, and a function that appends its text.
func (t inline) markupAt(i int) (end int, emit func()) {
	rest := t.Raw[i:t.end]
	switch c := rest[0]; {
	case c == '\\' && len(rest) > 1 && strings.ContainsAny(rest[1:2], "*_`#+{[<|&"):
		return i + 2, func() { t.Plain(i+1, i+2) }
	case rest == " +" || strings.HasPrefix(rest, " +\n"):
		return i + 2, func() {}
	case c == '&':
		entity, size := prose.Entity([]byte(rest[:min(len(rest), longestName)]))
		return i + size, func() { t.Character(t.Offset(i), entity) }
	case c == '{':
		return t.attributeAt(i)
	case c == '[' || c == '<':
		return t.bracketsAt(i)
	case strings.HasPrefix(rest, "\"`") && t.curvedQuote(i) >= 0:
		closer := t.curvedQuote(i)
		return closer + 2, func() { t.Plain(i, i+1); t.readPart(i+2, closer); t.Plain(closer+1, closer+2) }
	case strings.IndexByte("`*_#+", c) >= 0:
		if s, ok := t.span(i); ok {
			return s.Close, func() { t.formatted(s) }
		}
	case words.IsLower(c) && (!lines.IsWord(t.Before(i)) || strings.HasPrefix(rest, "footnote:")):
		return t.macroAt(i)
	}
	return 0, nil
}

const longestName = 60

func anywhere(int) bool { return true }

func (t inline) find(from int, closer string) int {
	return t.closers.Find(t.Raw[:t.end], from, closer, anywhere)
}

func (t inline) curvedQuote(i int) int { return t.find(i+3, "`\"") }

// span finds the formatting that opens at i. A doubled mark works anywhere, and a single one only around words.
func (t inline) span(i int) (lines.Span, bool) {
	mark := t.Raw[i : i+1]
	for _, delimiter := range [...]string{"+++", mark + mark} {
		if from := i + len(delimiter); strings.HasPrefix(t.Raw[i:t.end], delimiter) {
			if to := t.find(from+1, delimiter); to >= 0 {
				return lines.Span{Open: i, From: from, To: to, Close: to + len(delimiter)}, true
			}
		}
	}
	if lines.IsWord(t.Before(i)) || unicode.IsSpace(t.After(i+1)) {
		return lines.Span{}, false
	}
	to := t.closers.Find(t.Raw[:t.end], i+2, mark, func(at int) bool {
		// A plural may follow code; Asciidoctor rejects that, but the meaning is plain.
		return !unicode.IsSpace(t.Before(at)) && (mark == "`" || !lines.IsWord(t.After(at+1)) && !t.inCode(i, at))
	})
	return lines.Span{Open: i, From: i + 1, To: to, Close: to + 1}, to >= 0
}

// inCode reports whether a code span that opens shortly before an index, and after from, is still open there.
func (t inline) inCode(from, at int) bool {
	const longest = 1000
	return at-from < longest && strings.Count(t.Raw[from:at], "`")%2 == 1
}

func (t inline) formatted(s lines.Span) {
	switch t.Raw[s.Open] {
	case '`':
		for s.To-s.From > 2 && t.Raw[s.From] == '+' && t.Raw[s.To-1] == '+' {
			s.From, s.To = s.From+1, s.To-1
		}
		t.Code(s)
	case '+':
		t.Plain(s.From, s.To)
	case '*':
		t.Strong(func() { t.readPart(s.From, s.To) })
	default:
		t.readPart(s.From, s.To)
	}
}

func (t inline) attributeAt(i int) (end int, emit func()) {
	name, _, closed := strings.Cut(t.Raw[i+1:min(t.end, i+longestName)], "}")
	if !closed || !isName(name) {
		return 0, nil
	}
	s := lines.Span{Open: i, From: i + 1, To: i + 1 + len(name), Close: i + 2 + len(name)}
	if address := t.r.expand(t.Raw[s.Open:s.Close]); strings.Contains(address, "://") {
		if end, emit = t.linkAt(i, i); emit != nil {
			return end, emit
		}
	}
	return s.Close, func() {
		if !t.Expand(s, &t.r.attributes) {
			t.Plain(s.Open, s.Close)
		}
	}
}

// expand replaces the references to attributes in text.
func (r *reader) expand(text string) string {
	parts := strings.Split(text, "{")
	for i, part := range parts[1:] {
		name, rest, closed := strings.Cut(part, "}")
		if value, ok := r.attributes.Get(name); ok && closed {
			parts[i+1] = value + rest
		} else {
			parts[i+1] = "{" + part
		}
	}
	return strings.Join(parts, "")
}

// bracketsAt reads an anchor, a cross-reference, or the role of the formatting that follows.
func (t inline) bracketsAt(i int) (end int, emit func()) {
	rest := t.Raw[i:t.end]
	switch {
	case strings.HasPrefix(rest, "[["):
		if to := t.find(i, "]]"); to >= 0 {
			return to + 2, func() {}
		}
	case strings.HasPrefix(rest, "<<") && !unicode.IsSpace(t.After(i+2)):
		if to := t.find(i+2, ">>"); to >= 0 {
			target, _, labelled := strings.Cut(t.Raw[i+2:to], ",")
			s := lines.Span{Open: i, From: i + 2, To: to, Close: to + 2}
			if labelled {
				s.From = to - len(strings.TrimLeft(t.Raw[s.From+len(target)+1:to], " "))
			}
			return s.Close, func() { t.crossReference(s, target, i+2) }
		}
	case strings.HasPrefix(rest, "[.") || strings.HasPrefix(rest, "[line-through]"):
		role, after, _ := strings.Cut(rest[:min(len(rest), longestName)], "]")
		if after == "" || !strings.ContainsAny(after[:1], "#*_`") {
			break
		}
		if s, ok := t.span(i + len(role) + 1); ok && strings.Contains(role, "line-through") {
			return s.Close, func() {} // struck text is withdrawn
		} else if ok {
			return s.Close, func() { t.formatted(s) }
		}
	}
	return 0, nil
}

// crossReference appends a reference, which is a link if its target is a file and not an anchor.
func (t inline) crossReference(s lines.Span, target string, targetAt int) {
	if strings.ContainsAny(target, ".#") {
		t.link(s, target, targetAt)
	} else {
		t.readPart(s.From, s.To)
	}
}

func (t inline) link(s lines.Span, target string, targetAt int) {
	offset := t.Offset(targetAt)
	if strings.Contains(target, "{") {
		// What an attribute from elsewhere stands for is unknown, so it is taken for an address.
		if target, offset = t.r.expand(target), -1; strings.Contains(target, "{") {
			target = "//" + target
		}
	}
	t.Link(s, target, offset, func() {
		if s.From == targetAt {
			t.Plain(s.From, s.To)
		} else {
			t.readPart(s.From, s.To)
		}
	})
}

var (
	schemes = words.NewSet("http https ftp mailto")
	// silentMacros leave no text in the sentence, and textMacros leave what is in their brackets.
	silentMacros = words.NewSet("image icon footnote footnoteref anchor indexterm")
	textMacros   = words.NewSet("pass kbd btn stem latexmath asciimath")
)

// macroAt reads "name:target[text]".
func (t inline) macroAt(i int) (end int, emit func()) {
	name, _, found := strings.Cut(t.Raw[i:min(t.end, i+len("footnoteref:"))], ":")
	switch {
	case !found:
	case name == "link" || name == "xref":
		return t.linkAt(i, i+len(name)+1)
	case schemes[name]:
		return t.linkAt(i, i)
	case silentMacros[name] || textMacros[name]:
		if s, ok := t.macro(i, i); ok && silentMacros[name] {
			return s.Close, t.TrimSpace
		} else if ok {
			return s.Close, func() { t.Plain(s.From, s.To) }
		}
	}
	return 0, nil
}

// macro finds the brackets that follow a target. The span's content is what they hold.
func (t inline) macro(open, target int) (lines.Span, bool) {
	const longestTarget = 500
	n := strings.IndexAny(t.Raw[target:min(t.end, target+longestTarget)], "[ \n")
	if n < 0 || t.Raw[target+n] != '[' {
		return lines.Span{}, false
	}
	to := t.find(target+n, "]")
	return lines.Span{Open: open, From: target + n + 1, To: to, Close: to + 1}, to >= 0
}

func (t inline) linkAt(open, targetAt int) (end int, emit func()) {
	s, ok := t.macro(open, targetAt)
	if !ok {
		return 0, nil
	}
	target := t.Raw[targetAt : s.From-1]
	label, _, _ := strings.Cut(t.Raw[s.From:s.To], ",window=")
	if s.To = s.From + len(strings.TrimSuffix(label, "^")); s.From == s.To {
		s.From, s.To = targetAt, targetAt+len(target)
	}
	if strings.HasPrefix(t.Raw[open:], "xref:") {
		return s.Close, func() { t.crossReference(s, target, targetAt) }
	}
	return s.Close, func() { t.link(s, target, targetAt) }
}
