package parse

import (
	"bytes"
	"fmt"
	"slices"
	"sort"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

const directiveForms = `write "adrcheck: pinned-by REF", "adrcheck: section pinned-by REF" or "adrcheck: waive REASON"`

// directive is an adrcheck comment.
type directive struct {
	prose.Comment
	// rest is what is still to be read, and ends where the comment's text does.
	rest string
}

// take reads the next word, in lower case.
func (d *directive) take() string {
	d.rest = strings.TrimLeft(d.rest, " \t\n")
	end := strings.IndexAny(d.rest, " \t\n:")
	if end < 0 {
		end = len(d.rest)
	}
	word := strings.ToLower(d.rest[:end])
	d.rest = strings.TrimLeft(strings.TrimPrefix(strings.TrimLeft(d.rest[end:], " \t\n"), ":"), " \t\n")
	return word
}

// directiveVerbs tell a directive that lacks its colon from a remark about the tool.
var directiveVerbs = words.NewSet("pinned-by pinned pin section waive")

// directives applies the comments of a record in order.
type directives struct {
	*reading
	// above is the last sentence that starts before the comment, and adjacent is true while only
	// markup and comments have come since, up to the offset checked.
	above, checked int
	adjacent       bool
	// floor is the first sentence that no earlier directive stands after, and target is the
	// sentence that the latest directive was about.
	floor, target int
	// sections holds the section pins, which wait until every claim is known.
	sections []sectionPin
}

type sectionPin struct {
	at        int
	citations []int
}

func (r *reading) readDirectives() error {
	all := directives{reading: r, above: -1, target: -1}
	for _, comment := range r.doc.Comments {
		all.advance(comment)
		d := directive{Comment: comment, rest: comment.Text}
		if d.take() != "adrcheck" {
			continue
		}
		colon := strings.Contains(comment.Text[:len(comment.Text)-len(d.rest)], ":")
		verb := d.take()
		switch {
		case !colon && !directiveVerbs[verb]:
		case comment.Unclosed:
			r.problem(d.Start, "this adrcheck comment is never closed")
		case !colon:
			r.problem(d.Start, "a colon must follow adrcheck: %s", directiveForms)
		default:
			if err := all.apply(verb, &d); err != nil {
				return err
			}
		}
	}
	err := all.pinSections()
	slices.SortStableFunc(r.record.Problems, func(a, b Error) int { return a.Line - b.Line })
	return err
}

func (r *reading) problem(at int, format string, args ...any) {
	line, column := r.doc.Source.Position(at)
	r.record.Problems = append(r.record.Problems,
		Error{Line: line, Column: column, Message: fmt.Sprintf(format, args...)})
}

// advance moves on to a comment, and notes whether it stands right after a sentence.
func (all *directives) advance(comment prose.Comment) {
	sentences := all.doc.Sentences
	for all.above+1 < len(sentences) && sentences[all.above+1].Start < comment.Start {
		all.above++
		all.checked, all.adjacent = sentences[all.above].End, true
	}
	if all.checked < comment.Start {
		between := all.doc.Source.Bytes[all.checked:comment.Start]
		// What ends the sentence's own line is markup: an anchor, a tag, the end of a link.
		if all.above >= 0 && all.checked == sentences[all.above].End {
			_, between, _ = bytes.Cut(between, []byte{'\n'})
		}
		all.adjacent = all.adjacent && len(bytes.Trim(between, " \t\n>|=-#~^*+_")) == 0
	}
	all.checked = max(all.checked, comment.End)
}

// subject returns the sentence that a directive is about: the nearest claim before it in the
// block, or else the sentence right before it. It is -1 when the directive follows no text.
func (all *directives) subject() int {
	if !all.adjacent {
		return -1
	}
	if all.floor > all.above {
		return all.target
	}
	first := max(all.floor, all.doc.Blocks[all.doc.Sentences[all.above].In].First)
	all.floor, all.target = all.above+1, all.above
	for all.target > first && all.notes[all.target].veto == pinSentence {
		all.target--
	}
	for i := all.target; i >= first; i-- {
		if all.notes[i].kind != "" {
			all.target = i
			break
		}
	}
	return all.target
}

func (all *directives) apply(verb string, d *directive) error {
	section := verb == "section"
	if section {
		verb = d.take()
	}
	if verb == "waive" && !section {
		all.waive(d)
		return nil
	}
	// An allowance is for a check that reports a place in the record, and that check reads it.
	if verb == "allow" && !section && d.take() != "" {
		return nil
	}
	if verb != "pinned-by" {
		all.problem(d.Start, "unknown adrcheck directive %q: %s", strings.TrimSpace(d.Text), directiveForms)
		return nil
	}
	citations, err := all.cite(d)
	switch {
	case err != nil:
		return err
	case len(citations) == 0:
		all.problem(d.Start, "pinned-by names nothing: give a check id or a test after it")
	case section:
		all.sections = append(all.sections, sectionPin{d.Start, citations})
	default:
		subject := all.subject()
		if subject < 0 || !all.canClaim(subject) {
			all.problem(d.Start, "pinned-by matches no claim: it has to follow one, in the same block or on the next lines")
			break
		}
		for _, citation := range citations {
			all.pin(subject, citation, true)
			all.record.Citations[citation].Present = all.notes[subject].veto != untickedBox
		}
	}
	return nil
}

func (all *directives) waive(d *directive) {
	reason := strings.Join(strings.Fields(d.rest), " ")
	subject := all.subject()
	switch {
	case len(words.Of(reason)) == 0:
		all.problem(d.Start, "waive has no reason: say why the claim needs no check")
	case subject >= 0 && all.notes[subject].veto == untickedBox:
	case subject < 0 || all.notes[subject].kind == "":
		all.problem(d.Start, "waive matches no claim: it has to follow one, in the same block or on the next lines")
	default:
		all.notes[subject].waiver = reason
	}
}

// pinSections cites each section pin for every claim of the innermost section around it.
func (all *directives) pinSections() error {
	var claims []int
	for i := range all.notes {
		if len(all.sections) > 0 && all.notes[i].kind != "" {
			claims = append(claims, i)
		}
	}
	from := func(offset int) int {
		return sort.Search(len(claims), func(i int) bool { return all.doc.Sentences[claims[i]].Start >= offset })
	}
	sections, total := all.doc.Sections, 0
	for _, pin := range all.sections {
		within := claims
		if i := sort.Search(len(sections), func(i int) bool { return sections[i].Start > pin.at }) - 1; i >= 0 {
			for i > 0 && sections[i].End <= pin.at {
				i--
			}
			within = claims[from(sections[i].Start):from(sections[i].End)]
		}
		if len(within) == 0 {
			all.problem(pin.at, "section pinned-by matches no claim: its section has none")
		}
		if total += len(within) * len(pin.citations); total > maxPins {
			return all.doc.Source.Errorf(pin.at, "section pins are past the limit of %d pins", maxPins)
		}
		for _, sentence := range within {
			for _, citation := range pin.citations {
				all.pin(sentence, citation, false)
			}
		}
	}
	return nil
}
