package rule

import (
	"slices"
	"strings"
	"unicode"
)

// reader steps through one clause, and fills a rule.
type reader struct {
	tokens []token
	at     int
	rule   Rule
	// qualified is set by an aside that makes an exception which the rule cannot keep.
	qualified bool
	// verbless is true for a form such as "no `x`".
	verbless bool
}

func (r *reader) done() bool { return r.at >= len(r.tokens) }

func (r *reader) sees(phrases string) bool { return phraseAt(r.tokens[r.at:], phrases) > 0 }

// take steps over one of the phrases, if it is next.
func (r *reader) take(phrases string) bool {
	n := phraseAt(r.tokens[r.at:], phrases)
	r.at += n
	return n > 0
}

// skip steps over any number of the phrases. It always succeeds, so that it can stand in a chain.
func (r *reader) skip(phrases string) bool {
	for r.take(phrases) {
		r.skipAsides()
	}
	return true
}

// try runs a step, and undoes it if it fails.
func (r *reader) try(step func() bool) bool {
	before := *r
	if step() {
		return true
	}
	*r = before
	return false
}

// skipAsides steps over brackets, and keeps the exceptions that they list.
func (r *reader) skipAsides() {
	for ; !r.done() && r.tokens[r.at].kind == aside; r.at++ {
		inner := &reader{tokens: r.tokens[r.at].inner}
		if inner.outside() && inner.done() {
			r.rule.Except = slices.Concat(r.rule.Except, inner.rule.Except)
		} else if mentions(inner.tokens, exceptions) || mentions(inner.tokens, conditions) {
			r.qualified = true
		}
	}
}

// name reads a code span or, where plain allows it, one word that is no part of the grammar.
func (r *reader) name(plain bool) (Name, bool) {
	if r.done() {
		return Name{}, false
	}
	t := r.tokens[r.at]
	grammar := t.is(determiners) || t.is(universals) || t.is(cues) || t.is(modals) || t.is(copulas) || t.is(insides) ||
		t.is("it|they|them|this|that|these|those|its|their|other|others|does|do|and|or|nor|from|to|on|of")
	if t.kind != code && (t.kind != word || !plain || grammar) {
		return Name{}, false
	}
	r.at++
	// No English word looks like @shop/core or order_line.py.
	return Name{Text: t.text, Code: t.kind == code || plain && strings.ContainsAny(t.text, "@_")}, true
}

// names reads a list such as "the `a` package, `b` or `c`". Nouns are what may follow each name.
func (r *reader) names(plain bool, nouns string) []Name {
	var list []Name
	item := func() bool {
		r.skip("from|on|no|anything from|anything in|" + determiners + "|" + adjectives)
		if r.take("direct") {
			r.rule.Wrapped = true
		}
		name, ok := r.name(plain)
		if ok {
			r.skipAsides()
			r.skip(nouns)
			list = append(list, name)
		}
		return ok
	}
	for more := r.try(item); more; {
		more = r.try(func() bool {
			count := len(list)
			if r.take(", and|, or|, nor|and|or|nor|plus|,|/") && item() && r.endsItem(list[count]) {
				return true
			}
			list = list[:count]
			return false
		}) || r.try(r.describedItem)
	}
	return list
}

// describedItem steps over an item such as "provider SDKs" in a list of banned imports. The rest is still banned.
func (r *reader) describedItem() bool {
	const mostWords = 3
	if r.rule.Shape != NoImport || !r.take(", or|, nor|or|nor|,") {
		return false
	}
	r.skip(determiners + "|other|another")
	for words := range mostWords {
		if r.sees(connectives + "|" + conditions + "|" + outsides + "|" + exceptions + "|" + importVerbs) {
			return false
		}
		if name, ok := r.name(true); !ok || name.Code {
			return false
		}
		if words > 0 && (r.done() || r.sees(", or|, nor|or|nor") || r.sees(",") && mentions(r.tokens[r.at:], "or|nor")) {
			r.rule.Partial = true
			return true
		}
	}
	return false
}

// endsItem tells a further item of a list from the first word of another statement.
func (r *reader) endsItem(item Name) bool {
	if r.done() || r.sees(",|/|and|or|nor|plus|directly|"+insides+"|"+outsides+"|"+emphasis+"|"+connectives) {
		return true
	}
	// A subject's list ends at its verb, and an object's list cannot.
	inSubject := r.rule.Shape == 0
	return inSubject || item.Code && r.sees("to|appear|appears|remain|remains|exist|exists")
}

// subject reads who a rule binds, as far as it can. It fails on nothing: what follows decides.
func (r *reader) subject() {
	s := &r.rule.Subject
	switch {
	case r.take("it"):
		s.Pronoun = true
	case r.try(func() bool { return r.skip(wholes) && r.anyCode() }):
		r.inside()
	default:
		s.Names = r.names(true, placeNouns)
		r.spelledOut()
	}
	r.skipAsides()
	r.outside()
}

// spelledOut takes the path in "the core library (`src/core`)" for the subject.
func (r *reader) spelledOut() {
	s := &r.rule.Subject
	if r.at == 0 || len(s.Names) != 1 || s.Names[0].Code {
		return
	}
	if inner := r.tokens[r.at-1].inner; len(inner) == 1 && inner[0].kind == code {
		s.Names = []Name{{Text: inner[0].text, Code: true}}
	}
}

// anyCode reads a noun that stands for all the code, or for all the tests.
func (r *reader) anyCode() bool {
	if start := r.at; r.take(languages) {
		r.rule.Subject.Language = r.tokens[start].lower
	}
	if r.take(testNouns) {
		r.rule.Subject.Tests = true
		return true
	}
	return r.take(codeNouns)
}

// inside reads "in PLACE", which then is the subject.
func (r *reader) inside() bool {
	return r.try(func() bool {
		if !r.rule.Subject.Absent() || !r.take(insides) {
			return false
		}
		if r.try(func() bool { return r.skip(wholes) && r.anyCode() }) {
			r.inside()
			return true
		}
		r.rule.Subject.Names = r.names(true, placeNouns)
		return len(r.rule.Subject.Names) > 0
	})
}

// outside reads "outside PLACE".
func (r *reader) outside() bool {
	return r.try(func() bool { return r.take(outsides) && r.exceptNames() })
}

func (r *reader) exceptNames() bool {
	names := r.names(true, placeNouns)
	r.rule.Except = slices.Concat(r.rule.Except, names)
	return len(names) > 0
}

// objects reads what a rule is about. Only a module may be named by a plain word.
func (r *reader) objects() bool {
	plain := r.rule.Shape == NoImport || r.rule.Shape == DependsOnly
	if r.try(r.listInAside) {
		return true
	}
	r.rule.Objects = r.names(plain, objectNouns)
	return len(r.rule.Objects) > 0
}

// listInAside reads "a few words (`a`, `b`)", where the brackets spell out what the words stand for.
func (r *reader) listInAside() bool {
	const mostWords = 4
	words := 0
	for ; !r.done() && r.tokens[r.at].kind == word && !r.sees(insides+"|"+conditions); r.at++ {
		words++
	}
	if words == 0 || words > mostWords || r.done() || r.tokens[r.at].kind != aside {
		return false
	}
	inner := &reader{tokens: r.tokens[r.at].inner}
	r.rule.Objects = inner.names(false, "")
	r.at++
	return len(r.rule.Objects) > 1 && inner.done()
}

// tail reads what may follow the objects, and reports whether the rule ends there.
func (r *reader) tail() bool {
	for {
		r.skipAsides()
		switch {
		case r.take("directly"):
			r.rule.Wrapped = true
		case r.inside(), r.outside(), r.take(emphasis):
		default:
			return r.ends()
		}
	}
}

// ends reports whether the rest of the clause leaves the rule as it is.
func (r *reader) ends() bool {
	rest := r.tokens[r.at:]
	if len(rest) == 0 {
		return true
	}
	if rest[0].is(",") {
		rest = rest[1:]
	}
	return phraseAt(rest, connectives) > 0 && !mentions(rest, exceptions)
}

// isFileName reports whether a span is a file's name, with an ending.
func isFileName(text string) bool {
	dot := strings.LastIndexByte(text, '.')
	plain := !strings.ContainsFunc(text, func(r rune) bool { return !inWord(r) })
	return plain && dot >= 0 && dot < len(text)-1 && !strings.ContainsFunc(text[dot:], unicode.IsUpper)
}
