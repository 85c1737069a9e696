package prose

import (
	"bytes"
	"strings"

	"adrcheck/parse/internal/words"
)

// LabelLevel is the level of a section that a bold label opens: below every heading.
const LabelLevel = 7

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
func (b *Builder) closeSections(level, end int) {
	o := &b.outline
	for len(o.open) > 0 && o.innermost().level >= level {
		section := &b.Doc.Sections[o.section()]
		section.End = end
		o.open = o.open[:len(o.open)-1]
		if section.Role != RoleTitle {
			o.headings = o.headings[: len(o.headings)-1 : len(o.headings)-1]
		}
	}
}

// Heading makes a heading of the text read so far.
func (b *Builder) Heading(level int, at Place) {
	if len(b.Text) == 0 {
		return
	}
	at.Kind, at.OpensItem = Heading, false
	if at.Quoted {
		b.Add(at)
		return
	}
	b.closeSections(level, b.lineStart(int(b.runs[0].source)))
	index := b.Add(at)
	if index < 0 {
		return
	}
	text := b.Doc.Blocks[index].Text
	role := roleOf(text)
	namesRecord := level == 1 && !IsSectionName(text) || level == 2 && role == RoleOther && !b.Doc.Plain
	if namesRecord && len(b.Doc.Sections) == 0 {
		b.Doc.Title, role = text, RoleTitle
	}
	b.openSection(text, level, role, index)
}

func (b *Builder) lineStart(at int) int { return bytes.LastIndexByte(b.Src[:at], '\n') + 1 }

func (b *Builder) openSection(title string, level int, own string, index int) {
	o, block := &b.outline, &b.Doc.Blocks[index]
	section := Section{Title: title, Level: level, Role: nestedRole(o.role(), own, title), Start: block.Start,
		Block: index}
	open := openSection{index: len(b.Doc.Sections), level: level, role: section.Role}
	open.criteria = o.inCriteria() || introducesCriteria(title)
	if own == RoleTitle {
		open.role = RoleOther
	} else {
		o.headings = append(o.headings[:len(o.headings):len(o.headings)], title)
	}
	b.Doc.Sections, o.open = append(b.Doc.Sections, section), append(o.open, open)
	block.Section = open.index
	b.setRole(block, section.Role)
}

func (b *Builder) setRole(block *Block, role string) {
	for i := block.First; i < block.Last; i++ {
		b.Doc.Sentences[i].Role = role
	}
}

// Paragraph makes a paragraph or list item of the text read so far, and returns its index or -1.
// A bold label gives it a role, and opens a section where it stands for a heading.
func (b *Builder) Paragraph(at Place) int {
	index := b.Add(at)
	if index < 0 {
		return index
	}
	block := &b.Doc.Blocks[index]
	first := &b.Doc.Sentences[block.First]
	label := first.Label
	if label == "" {
		label = plainLabel(first.Text)
	}
	if label == "" {
		return index
	}
	own := labelRole(label)
	if at.Kind == Paragraph && !at.Quoted {
		alone := len(strings.TrimRight(block.Text, ":. ")) == len(label) && first.Label != ""
		standsForHeading := alone || mainRoles[own] && b.headless() && !listsAlternatives(label, block.Text)
		if standsForHeading {
			b.closeSections(LabelLevel, b.lineStart(block.Start))
			block.Section, first.Role = b.outline.section(), b.outline.role()
			if own != RoleOther {
				b.openSection(label, LabelLevel, own, index)
				return index
			}
		}
	}
	b.setRole(block, nestedRole(first.Role, own, label))
	return index
}

// listsAlternatives reports whether a paragraph is complete in itself, as "Rejected alternatives: a
// queue; a lock." is. What follows such a paragraph is the record's own voice again.
func listsAlternatives(label, text string) bool {
	return severalOptions.Any(words.Of(label)) && !strings.HasSuffix(text, ":")
}

// headless reports whether no heading but the title is open.
func (b *Builder) headless() bool {
	for _, open := range b.outline.open {
		if open.level != LabelLevel && b.Doc.Sections[open.index].Role != RoleTitle {
			return false
		}
	}
	return true
}

// plainLabel returns the section name that opens text with a colon, as in "Decision: we will".
func plainLabel(text string) string {
	const longest = 28
	if colon := strings.IndexByte(text[:min(len(text), longest)], ':'); colon > 0 && IsSectionName(text[:colon]) {
		return text[:colon]
	}
	return ""
}
