package parse

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/header"
	"adrcheck/parse/internal/source"
	"adrcheck/parse/internal/words"
)

// Quoted returns, for each quotation, the claims that hold its words, whatever their case,
// punctuation and markup. Where no claim does, it returns the sentences that do, as the claims
// that an explicit pin would make of them.
func (r *Record) Quoted(quotes []string) [][]Claim {
	found := make([][]Claim, len(quotes))
	wordings := make([]string, len(r.Claims))
	for i, claim := range r.Claims {
		wordings[i] = words.Plain(claim.Text)
	}
	var others []Claim
	var otherWordings []string
	for i, quote := range quotes {
		if found[i] = holding(r.Claims, wordings, quote); found[i] == nil {
			if others == nil {
				others, otherWordings = r.otherSentences()
			}
			found[i] = holding(others, otherWordings, quote)
		}
	}
	return found
}

func holding(claims []Claim, wordings []string, quote string) (found []Claim) {
	quote = words.Plain(quote)
	for i, text := range wordings {
		if _, _, ok := cutWords(text, quote); ok {
			found = append(found, claims[i])
		}
	}
	return found
}

// cutWords is strings.Cut for whole words.
func cutWords(text, part string) (before, after string, found bool) {
	if part == "" || !strings.Contains(text, part) {
		return "", "", false
	}
	return strings.Cut(" "+text+" ", " "+part+" ")
}

// otherSentences reads the record again, since a record does not keep the sentences that claim nothing.
func (r *Record) otherSentences() (claims []Claim, wordings []string) {
	again, err := r.reread()
	if err != nil {
		return nil, nil
	}
	ids := claimIDs{}
	for i := range again.notes {
		if n := &again.notes[i]; n.kind == "" && n.veto != untickedBox {
			n.kind, n.confidence, n.byPin = behaviour, high, true
			text := again.doc.Sentences[i].Text
			claims, wordings = append(claims, again.claim(i, ids.next(r.Path, text))), append(wordings, words.Plain(text))
		}
	}
	return claims, wordings
}

// narrowings, added to a quoted claim, make it a different and smaller one.
var narrowings = words.NewSet(`not no longer if when unless except only new through via where that which under
	within in for once`)

// Standing returns the ids of the record's claims that still say what another record quotes.
func (r *Record) Standing(quotes []string) (ids []string) {
	if len(quotes) == 0 {
		return nil
	}
	wordings := make([]string, len(quotes))
	for i, quote := range quotes {
		wordings[i] = words.Plain(quote)
	}
	for _, claim := range r.Claims {
		text := words.Plain(claim.Text)
		if slices.ContainsFunc(wordings, func(quote string) bool {
			before, after, found := cutWords(text, quote)
			after, _, _ = strings.Cut(" "+after, " and ")
			after, _, _ = strings.Cut(after, " pinned by ")
			return found && !narrowings.Any(strings.Fields(before+" "+after))
		}) {
			ids = append(ids, claim.ID)
		}
	}
	return ids
}

// Mentions reports whether the record names another anywhere, by its file name or its id.
func (r *Record) Mentions(other *Record) bool {
	text := strings.ToLower(strings.ReplaceAll(string(source.Decode(r.data).Bytes), "%20", " "))
	name := strings.ToLower(path.Base(other.Path))
	stem := strings.TrimSuffix(name, path.Ext(name))
	if stem == "readme" || stem == "index" {
		name = strings.ToLower(path.Base(path.Dir(other.Path)))
	} else if strings.Count(stem, "-") > 1 {
		name = stem
	}
	return strings.Contains(text, name) || header.Mentions(text, other.ID)
}

// Naming returns the code spans, other than Citations, that hold one of the ids of checks.
func (r *Record) Naming(isID func(string) bool) (found []Passage) {
	var text *source.Text
	for _, n := range r.names {
		if !isID(n.text) {
			continue
		}
		if text == nil {
			text = source.Decode(r.data)
		}
		found = append(found, Passage{Span: spanIn(text, int(n.start), int(n.end)), Text: n.text})
	}
	return found
}

// IDOf returns the id that a record's path gives it, or "" when only its text can tell.
func IDOf(path string) string { return header.IDOf(path) }

// NamesLog reports whether a file is named like a log of many decisions, such as DECISIONS.md.
func NamesLog(path string) bool { return header.NamesLog(path) }
