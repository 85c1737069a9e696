package header

import (
	"path"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// The kinds of relation.
const (
	Amends       = "amends"
	AmendedBy    = "amended-by"
	Supersedes   = "supersedes"
	SupersededBy = "superseded-by"
)

// Relation is a record's statement that it amends or supersedes another, or the reverse.
type Relation struct {
	Kind string
	Target
	Line, Column int
	// Quotes are the other record's words that the statement amends or withdraws.
	Quotes []string
	// Retires is true when the header says that all of this record is superseded.
	Retires bool
}

var (
	relationStems = words.NewStems("supers superc amend replac withdr obsolet invalidat narrows corrects retract")
	activeVerbs   = map[string]string{
		"supersedes": Supersedes, "supercedes": Supersedes, "replaces": Supersedes, "obsoletes": Supersedes, "superseding": Supersedes,
		"amends": Amends, "amending": Amends, "withdraws": Amends, "narrows": Amends, "corrects": Amends, "retracts": Amends,
		"supersede": Supersedes, "amend": Amends, "withdraw": Amends,
	}
	passiveVerbs = map[string]string{
		"superseded": SupersededBy, "superceded": SupersededBy, "replaced": SupersededBy, "obsoleted": SupersededBy,
		"invalidated": SupersededBy, "amended": AmendedBy,
	}
	// everydayVerbs are used of code as often as of records, so they relate only when the record follows at once.
	everydayVerbs = words.NewSet("replaces replaced corrects narrows invalidated")
	selfNouns     = words.NewSet("adr decision record note document rfc proposal one")
	// openers may stand between the start of a statement, or its subject, and the verb.
	openers = words.NewSet(`partly partially fully also in part and now hereby therefore thus explicitly further is was has been are
		largely mostly effectively later since note update`)
)

// Relations returns the relations that a record states, each once.
func Relations(file, id string, doc *prose.Document, matter FrontMatter) []Relation {
	r := relationReader{doc: doc, dir: path.Dir(file), id: id, headerEnd: headerEnd(doc), seen: map[[2]string]int{}}
	r.readFrontMatter(matter)
	for i := range doc.Sentences {
		if s := &doc.Sentences[i]; mayNameRecord(s) && relationStems.In(s.Text) {
			r.readSentence(i)
		}
	}
	return r.found
}

// longestName is the length of the longest name of a field, whose value may stand in another block.
const longestName = 20

// mayNameRecord is false for a sentence with neither a link nor a number, as most are.
func mayNameRecord(s *prose.Sentence) bool {
	for i := range s.Marks {
		if s.Marks[i].Kind == prose.Link {
			return true
		}
	}
	for i := range len(s.Text) {
		if words.IsDigit(s.Text[i]) {
			return true
		}
	}
	return len(s.Text) <= longestName
}

type relationReader struct {
	doc       *prose.Document
	dir, id   string
	headerEnd int
	tokens    prose.Tokens
	found     []Relation
	seen      map[[2]string]int
}

func (r *relationReader) add(relation Relation) {
	if relation.File == "" && relation.ID == r.id {
		return
	}
	keys := [...][2]string{{relation.Kind, relation.File}, {relation.Kind, relation.ID}}
	for _, key := range keys {
		if i, ok := r.seen[key]; ok && key[1] != "" && (relation.File == "" || r.found[i].File == "" || relation.File == r.found[i].File) {
			if quotes := r.found[i].Quotes; len(quotes) < maxQuotes {
				r.found[i].Quotes = append(slices.Clip(quotes), relation.Quotes...)
			}
			r.found[i].Retires = r.found[i].Retires || relation.Retires
			return
		}
	}
	r.seen[keys[0]], r.seen[keys[1]] = len(r.found), len(r.found)
	r.found = append(r.found, relation)
}

// fieldKind returns the relation that a field's name stands for, or "".
func fieldKind(name string) string {
	verb, rest, _ := strings.Cut(name, " ")
	if rest == "by" {
		return passiveVerbs[verb]
	}
	if rest == "" {
		return activeVerbs[verb]
	}
	return ""
}

func (r *relationReader) readFrontMatter(matter FrontMatter) {
	for _, f := range matter.fields {
		items := []*yaml.Node{f.value}
		if f.value.Kind == yaml.SequenceNode {
			items = f.value.Content
		}
		for _, item := range items {
			kind, value := fieldKind(f.name), item.Value
			if item.Kind == yaml.MappingNode {
				kind, value = linkEntry(item)
			} else if before, after, ok := strings.Cut(value, " by "); ok && f.name == "status" {
				if verb := words.Of(before); len(verb) > 0 {
					kind, value = passiveVerbs[verb[len(verb)-1]], after
				}
			}
			if kind == "" {
				continue
			}
			for _, target := range r.valueTargets(value) {
				r.add(Relation{Kind: kind, Target: target, Line: max(f.line, item.Line+1), Column: max(item.Column, 1), Quotes: quotesIn(value)})
			}
		}
	}
}

// linkEntry reads an item such as {target: 3, kind: amends}.
func linkEntry(item *yaml.Node) (kind, target string) {
	for i := 0; i+1 < len(item.Content); i += 2 {
		switch value := item.Content[i+1].Value; strings.ToLower(item.Content[i].Value) {
		case "kind", "type":
			kind = fieldKind(fieldName(value))
		case "target", "id":
			target = value
		}
	}
	return kind, target
}

func (r *relationReader) readSentence(index int) {
	s := &r.doc.Sentences[index]
	b := &r.doc.Blocks[s.In]
	if s.Role == prose.RoleAlternatives || s.Role == prose.RoleFuture || b.Box == prose.Unticked {
		return
	}
	inHeader := s.Start < r.headerEnd || s.Role == prose.RoleStatus
	if s.Block == detect.Cell {
		if name, _, ok := cellField(r.doc, s); ok && inHeader && fieldKind(name) != "" {
			r.readValue(fieldKind(name), s.In+1)
		}
		if !inHeader || s.In == 0 || !isStatusName(fieldName(r.doc.Blocks[s.In-1].Text)) {
			return
		}
	}
	if len(s.Text) <= longestName && s.First && s.Block != detect.Cell {
		r.readListed(fieldKind(fieldName(s.Text)), s.In)
	}
	r.tokens = s.Tokenize(r.tokens[:0])
	t := r.tokens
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
		if bare := !strings.HasSuffix(t.Word(i), "s") && !strings.HasSuffix(t.Word(i), "ing"); bare && t.Word(i-1) != "we" {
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
	for i >= max(0, verb-farthest) && t[i].Mark == nil && (openers[t.Word(i)] || !t.IsWord(i) || words.IsDigit(t.Word(i)[0]) || activeVerbs[t.Word(i)] != "") {
		i--
	}
	word := t.Word(i)
	switch {
	case i < 0:
		return inHeader || s.First && (s.Block != detect.Item || s.Role == prose.RoleReferences && r.doc.Blocks[s.In].Parent < 0)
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
	if n, _ := openingStage([]string{word}); n >= 0 || isStatusName(word) || word == "it" && i == 0 {
		return true
	}
	return isStatusName(t.Word(0)) && (t.Word(verb-1) == "(" || t.Word(verb-1) == ";" || t.Word(verb-1) == "·") && !t[verb-1].Aside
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
	if !direct && everydayVerbs[t.Word(verb)] && !(inHeader && verb == 0) {
		return
	}
	relation := Relation{Kind: kind}
	if kind == Amends || kind == Supersedes {
		relation.Quotes = r.quotes(s, t[from].From-s.From)
	}
	relation.Retires = kind == SupersededBy && inHeader && direct && isWhole(t, verb, from, end)
	r.addAll(relation, targets, r.doc.Blocks[s.In].SourceOffset(t[verb].From))
}

// isWhole reports whether a statement is only "Superseded by X", with at most a date.
func isWhole(t prose.Tokens, verb, from, end int) bool {
	for i := range t {
		word := t.Word(i)
		if i > verb && i < from && partWords[word] || (i < verb || i >= end) && t.IsWord(i) && !statusFillers[word] && !words.IsDigit(word[0]) {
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
	t := s.Tokenize(nil)
	targets, first, end := r.targets(s, t, 0)
	relation := Relation{Kind: kind, Quotes: r.quotes(s, 0)}
	relation.Retires = kind == SupersededBy && s.Block == detect.Cell && first == 0 && isWhole(t, 0, 0, end)
	r.addAll(relation, targets, s.Start)
}

// readListed reads what stands under a heading or a label such as "Supersedes".
func (r *relationReader) readListed(kind string, above int) {
	blocks := r.doc.Blocks
	for i := above + 1; kind != "" && i < len(blocks); i++ {
		underHeading := blocks[above].Kind == detect.Heading && blocks[i].Kind != detect.Heading && (i == above+1 || blocks[i].Kind == detect.Item)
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
		if word := t.Word(i); word != "withdrawn" && word != "retracted" || t[i].Quoted || t.Word(i-1) != "is" && t.Word(i-1) != "hereby" || t.Word(i+1) == "by" {
			continue
		}
		if quotes := quotesIn(s.Text[:t[i].From-s.From]); quotes != nil {
			targets, _, _ := r.targets(s, t[:i], 0)
			r.addAll(Relation{Kind: Amends, Quotes: quotes}, targets, s.Start)
		}
		return
	}
}
