package header

import (
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

func (r *relationReader) readSentence(index int) {
	s := &r.doc.Sentences[index]
	b := &r.doc.Blocks[s.In]
	if s.Role == prose.RoleAlternatives || s.Role == prose.RoleFuture || b.Box == prose.Unticked {
		return
	}
	inHeader := s.Start < r.headerEnd || s.Role == prose.RoleStatus
	if s.Block == prose.Cell {
		if name, _, ok := cellField(r.doc, s); ok && inHeader && fieldKind(name) != "" {
			r.readValue(fieldKind(name), s.In+1)
		}
		if !inHeader || s.In == 0 || !prose.IsStatusName(fieldName(r.doc.Blocks[s.In-1].Text)) {
			return
		}
	}
	if len(s.Text) <= longestName && s.First && s.Block != prose.Cell {
		r.readListed(fieldKind(fieldName(s.Text)), s.In)
	}
	t := s.Tokens()
	for i := range t {
		kind, from := verbAt(t, i)
		if kind == "" || t[i].Quoted {
			continue
		}
		if r.isOwnVerb(s, t, i, inHeader) {
			r.readObject(kind, s, t, i, from, inHeader)
		} else if kind == Amends || kind == Supersedes {
			r.readInverted(kind, s, t, i)
		}
	}
	r.readWithdrawal(s, t)
}

// verbAt returns the relation that the verb at i states, and where its object starts.
func verbAt(t prose.Tokens, i int) (kind string, object int) {
	if kind = activeVerbs[t.Word(i)]; kind != "" {
		if bare := !strings.HasSuffix(t.Word(i), "s") && !strings.HasSuffix(t.Word(i), "ing"); bare &&
			t.Word(i-1) != "we" {
			return "", 0
		}
		return kind, i + 1
	}
	if verb, ok := strings.CutSuffix(t.Word(i), "-by"); ok {
		return passiveVerbs[verb], i + 1
	}
	if kind = passiveVerbs[t.Word(i)]; kind != "" {
		const farthest = 7
		for j := i + 1; j < min(len(t), i+farthest); j++ {
			if word := t.Word(j); word == "by" || word == ":" && j == i+1 && t.Word(j+1) != "by" && kind == SupersededBy {
				return kind, j + 1
			} else if t.IsWord(j) && !openers[word] && !words.IsDigit(word[0]) && word != "on" {
				break
			}
		}
	}
	return "", 0
}

// isOwnVerb reports whether this record is the subject of the verb at i.
func (r *relationReader) isOwnVerb(s *prose.Sentence, t prose.Tokens, verb int, inHeader bool) bool {
	const farthest = 12
	i := verb - 1
	for i >= max(0, verb-farthest) && t[i].Mark == nil &&
		(openers[t.Word(i)] || !t.IsWord(i) || words.IsDigit(t.Word(i)[0]) || activeVerbs[t.Word(i)] != "") {
		i--
	}
	word := t.Word(i)
	switch {
	case i < 0:
		return inHeader || s.First && (s.Block != prose.Item ||
			s.Role == prose.RoleReferences && r.doc.Blocks[s.In].Parent < 0)
	case word == "we", selfNouns[word] && t.Word(i-1) == "this":
		return true
	case word == "this":
		return !everydayVerbs[t.Word(verb)] || inHeader
	case !inHeader:
		return false
	case s.Role == prose.RoleTitle:
		return t.Word(verb-1) == "("
	}
	// In a status line: "Accepted (supersedes ADR-3)", "Accepted; amended by ADR-9".
	if n, _ := openingStage([]string{word}); n >= 0 || prose.IsStatusName(word) || word == "it" && i == 0 {
		return true
	}
	return prose.IsStatusName(t.Word(0)) && t.Is(verb-1, "(", ";", "·") && !t[verb-1].Aside
}

func (r *relationReader) readObject(kind string, s *prose.Sentence, t prose.Tokens, verb, from int, inHeader bool) {
	targets, first, end := r.targets(s, t, from)
	if len(targets) == 0 {
		return
	}
	direct := true
	for i := from; i < first; i++ {
		direct = direct && (!t.IsWord(i) || t.Word(i) == "the")
	}
	if !direct && everydayVerbs[t.Word(verb)] && (!inHeader || verb > 0) {
		return
	}
	relation := Relation{Kind: kind}
	if kind == Amends || kind == Supersedes {
		relation.Quotes = r.quotes(s, t[from].From-s.From)
	}
	relation.Partial = !direct || r.isNarrowed(s, t, verb, end)
	relation.Retires = kind == SupersededBy && inHeader && direct && isWhole(t, verb, from, end)
	r.addAll(relation, targets, r.doc.Blocks[s.In].SourceOffset(t[verb].From))
}

// isWhole reports whether a statement is only "Superseded by X", with at most a date.
func isWhole(t prose.Tokens, verb, from, end int) bool {
	for i := range t {
		word := t.Word(i)
		if i > verb && i < from && partWords[word] ||
			(i < verb || i >= end) && t.IsWord(i) && !statusFillers[word] && !words.IsDigit(word[0]) {
			return false
		}
	}
	return true
}

func (r *relationReader) addAll(relation Relation, targets []Target, at int) {
	relation.Line, relation.Column = r.doc.Source.Position(at)
	for _, relation.Target = range targets {
		r.add(relation)
	}
}

// readValue reads a block that is the value of a field.
func (r *relationReader) readValue(kind string, block int) {
	s := &r.doc.Sentences[r.doc.Blocks[block].First]
	t := s.Tokens()
	targets, first, end := r.targets(s, t, 0)
	relation := Relation{Kind: kind, Quotes: r.quotes(s, 0)}
	relation.Partial = first > 0 || r.isNarrowed(s, t, 0, end)
	relation.Retires = kind == SupersededBy && s.Block == prose.Cell && first == 0 && isWhole(t, 0, 0, end)
	r.addAll(relation, targets, s.Start)
}

// readListed reads what stands under a heading or a label such as "Supersedes".
func (r *relationReader) readListed(kind string, above int) {
	blocks := r.doc.Blocks
	for i := above + 1; kind != "" && i < len(blocks); i++ {
		underHeading := blocks[above].Kind == prose.Heading && blocks[i].Kind != prose.Heading &&
			(i == above+1 || blocks[i].Kind == prose.Item)
		if !underHeading && blocks[i].Parent != above {
			return
		}
		r.readValue(kind, i)
	}
}

// readInverted reads "ADR-9 supersedes this record".
func (r *relationReader) readInverted(kind string, s *prose.Sentence, t prose.Tokens, verb int) {
	if t.Word(verb+1) != "this" || !selfNouns[strings.TrimSuffix(t.Word(verb+2), "'s")] || verb == 0 {
		return
	}
	if target, n := r.targetAt(s, t, verb-1); n > 0 {
		inverse := map[string]string{Amends: AmendedBy, Supersedes: SupersededBy}[kind]
		r.addAll(Relation{Kind: inverse}, []Target{target}, r.doc.Blocks[s.In].SourceOffset(t[verb].From))
	}
}

// readWithdrawal reads `ADR-3's claim "…" is withdrawn`.
func (r *relationReader) readWithdrawal(s *prose.Sentence, t prose.Tokens) {
	for i := range t {
		if !t.Is(i, "withdrawn", "retracted") || t[i].Quoted || !t.Is(i-1, "is", "hereby") || t.Is(i+1, "by") {
			continue
		}
		if quotes := quotesIn(s.Text[:t[i].From-s.From]); quotes != nil {
			targets, _, _ := r.targets(s, t[:i], 0)
			r.addAll(Relation{Kind: Amends, Quotes: quotes}, targets, s.Start)
		}
		return
	}
}
