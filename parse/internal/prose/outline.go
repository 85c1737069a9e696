package prose

import (
	"bytes"
	"strings"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/words"
)

// labelLevel is the level of a section that a bold label opens: below every heading.
const labelLevel = 7

// outline holds the sections that are open.
type outline struct {
	open []openSection
	// headings is shared by sentences, so it is replaced and never changed.
	headings []string
}

type openSection struct {
	index, level int
	// role is the section's own role, or else the one that it inherits.
	role     string
	criteria bool
}

func (o *outline) innermost() openSection {
	if len(o.open) == 0 {
		return openSection{index: -1, role: RoleOther}
	}
	return o.open[len(o.open)-1]
}

func (o *outline) role() string     { return o.innermost().role }
func (o *outline) section() int     { return o.innermost().index }
func (o *outline) inCriteria() bool { return o.innermost().criteria }

// closeSections ends the open sections of a level or deeper at an offset.
func (r *reader) closeSections(level, end int) {
	o := &r.outline
	for len(o.open) > 0 && o.innermost().level >= level {
		section := &r.doc.Sections[o.section()]
		section.End = end
		o.open = o.open[:len(o.open)-1]
		if section.Role != RoleTitle {
			o.headings = o.headings[: len(o.headings)-1 : len(o.headings)-1]
		}
	}
}

// heading makes a heading of the text read so far.
func (r *reader) heading(level int, at place) {
	r.text = bytes.TrimRight(r.text, " ")
	if n := bytes.LastIndex(r.text, []byte(" {#")); n > 0 && bytes.HasSuffix(r.text, []byte{'}'}) && bytes.IndexByte(r.text[n:], '`') < 0 {
		r.text = r.text[:n]
	}
	if len(r.text) == 0 {
		return
	}
	at.kind, at.opensItem = detect.Heading, false
	if at.quoted {
		r.add(at)
		return
	}
	r.closeSections(level, r.lineStart(int(r.runs[0].source)))
	if block := r.add(at); block >= 0 {
		b := &r.doc.Blocks[block]
		role := roleOf(b.Text)
		if r.doc.Title == "" && len(r.doc.Sections) == 0 && (level == 1 && !isBareHeading(r.text) || role == RoleOther && level == 2 && !r.doc.Plain) {
			r.doc.Title, role = b.Text, RoleTitle
		}
		r.openSection(b.Text, level, role, block)
	}
}

func (r *reader) lineStart(at int) int { return bytes.LastIndexByte(r.src[:at], '\n') + 1 }

func (r *reader) openSection(title string, level int, own string, block int) {
	o, b := &r.outline, &r.doc.Blocks[block]
	section := Section{Title: title, Level: level, Role: nestedRole(o.role(), own, title), Start: b.Start, Block: block}
	open := openSection{index: len(r.doc.Sections), level: level, role: section.Role, criteria: o.inCriteria() || introducesCriteria(title)}
	if own == RoleTitle {
		open.role = RoleOther
	} else {
		o.headings = append(o.headings[:len(o.headings):len(o.headings)], title)
	}
	r.doc.Sections, o.open = append(r.doc.Sections, section), append(o.open, open)
	b.Section = open.index
	r.setRole(b, section.Role)
}

func (r *reader) setRole(b *Block, role string) {
	for i := b.First; i < b.Last; i++ {
		r.doc.Sentences[i].Role = role
	}
}

// paragraph makes a paragraph or list item of the text read so far, and returns its index or -1.
// A bold label gives it a role, and opens a section where it stands for a heading.
func (r *reader) paragraph(at place) int {
	block := r.add(at)
	if block < 0 {
		return block
	}
	b := &r.doc.Blocks[block]
	first := &r.doc.Sentences[b.First]
	label := first.Label
	if label == "" {
		label = plainLabel(first.Text)
	}
	if label == "" {
		return block
	}
	own := labelRole(label)
	if at.kind == detect.Paragraph && !at.quoted {
		alone := len(strings.TrimRight(b.Text, ":. ")) == len(label) && first.Label != ""
		standsForHeading := alone || mainRoles[own] && r.headless() && !listsAlternatives(label, b.Text)
		if standsForHeading {
			r.closeSections(labelLevel, r.lineStart(b.Start))
			b.Section, first.Role = r.outline.section(), r.outline.role()
			if own != RoleOther {
				r.openSection(label, labelLevel, own, block)
				return block
			}
		}
	}
	r.setRole(b, nestedRole(first.Role, own, label))
	return block
}

// listsAlternatives reports whether a paragraph is complete in itself, as "Rejected alternatives: a
// queue; a lock." is. What follows such a paragraph is the record's own voice again.
func listsAlternatives(label, text string) bool {
	return severalOptions.Any(words.Of(label)) && !strings.HasSuffix(text, ":")
}

// headless reports whether no heading but the title is open.
func (r *reader) headless() bool {
	for _, open := range r.outline.open {
		if open.level != labelLevel && r.doc.Sections[open.index].Role != RoleTitle {
			return false
		}
	}
	return true
}

// plainLabel returns the section name that opens text with a colon, as in "Decision: we will".
func plainLabel(text string) string {
	const longest = 28
	if colon := strings.IndexByte(text[:min(len(text), longest)], ':'); colon > 0 && isBareHeading([]byte(text[:colon])) {
		return text[:colon]
	}
	return ""
}
