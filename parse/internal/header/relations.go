package header

import (
	"path"
	"slices"
	"strings"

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
	// Partial is true when only a part of the older record is superseded.
	Partial bool
}

var (
	relationStems = words.NewStems("supers superc amend replac withdr obsolet invalidat narrows corrects retract")
	activeVerbs   = map[string]string{
		"supersedes": Supersedes, "supercedes": Supersedes, "replaces": Supersedes, "obsoletes": Supersedes,
		"superseding": Supersedes,
		"amends":      Amends, "amending": Amends, "withdraws": Amends, "narrows": Amends, "corrects": Amends,
		"retracts":  Amends,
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
	openers = words.NewSet(`partly partially fully also in part and now hereby therefore thus explicitly further is
		was has been are largely mostly effectively later since note update`)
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
	linked := slices.ContainsFunc(s.Marks, func(m prose.Mark) bool { return m.Kind == prose.Link })
	return linked || strings.ContainsAny(s.Text, "0123456789") || len(s.Text) <= longestName
}

type relationReader struct {
	doc       *prose.Document
	dir, id   string
	headerEnd int
	found     []Relation
	seen      map[[2]string]int
}

func (r *relationReader) add(relation Relation) {
	if relation.File == "" && relation.ID == r.id {
		return
	}
	keys := [...][2]string{{relation.Kind, relation.File}, {relation.Kind, relation.ID}}
	for _, key := range keys {
		if i, ok := r.seen[key]; ok && key[1] != "" &&
			(relation.File == "" || r.found[i].File == "" || relation.File == r.found[i].File) {
			if quotes := r.found[i].Quotes; len(quotes) < maxQuotes {
				r.found[i].Quotes = append(slices.Clip(quotes), relation.Quotes...)
			}
			r.found[i].Retires = r.found[i].Retires || relation.Retires
			r.found[i].Partial = r.found[i].Partial || relation.Partial
			return
		}
	}
	r.seen[keys[0]], r.seen[keys[1]] = len(r.found), len(r.found)
	r.found = append(r.found, relation)
}
