package parse

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strconv"

	"adrcheck/parse/internal/detect"
	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

const (
	behaviour = "behaviour"
	high      = "high"
)

// note is what is known of a sentence.
type note struct {
	kind, confidence string
	scoped, byPin    bool
	veto             veto
	pins             []Pin
	waiver           string
}

// veto is a reason why a sentence is no claim, whatever its words.
type veto uint8

const (
	noVeto veto = iota
	untickedBox
	amendedQuote
	pinSentence
)

func (r *reading) judge() {
	amended := map[string]bool{}
	for _, relation := range r.record.Relations {
		for _, quote := range relation.Quotes {
			amended[words.Plain(quote)] = true
		}
	}
	if r.record.judgements == nil {
		r.record.judgements = r.classifier.Classify(r.doc.Sentences)
	}
	for i, judgement := range r.record.judgements {
		s, n := &r.doc.Sentences[i], &r.notes[i]
		if r.doc.Blocks[s.In].Box == prose.Unticked {
			n.veto = untickedBox
			continue
		}
		n.kind, n.confidence, n.scoped = judgement.Kind, judgement.Confidence, judgement.Scoped
		if n.kind != "" && len(amended) > 0 && amended[words.Plain(s.Text)] {
			n.kind, n.veto = "", amendedQuote
		}
	}
}

// pin ties a sentence to a citation. An explicit pin makes a claim of it.
func (r *reading) pin(sentence, citation int, explicit bool) {
	n := &r.notes[sentence]
	if n.veto == untickedBox || n.kind == "" && !explicit {
		return
	}
	if n.kind == "" {
		n.kind, n.confidence, n.byPin = behaviour, high, true
	}
	n.pins = append(n.pins, Pin{Citation: citation, Explicit: explicit})
}

// maxClaims bounds the claims of a record, each of which costs the rules time.
const maxClaims = 10_000

func (r *reading) collectClaims() error {
	claims, ids := []Claim{}, claimIDs{}
	var sentences []prose.Sentence
	for i, s := range r.doc.Sentences {
		if r.notes[i].kind == "" {
			continue
		}
		if len(claims) == maxClaims {
			return r.doc.Source.Errorf(s.Start, "past the limit of %d claims", maxClaims)
		}
		claims, sentences = append(claims, r.claim(i, ids.next(r.record.Path, s.Text))), append(sentences, s)
	}
	for i, first := range detect.Restatements(sentences) {
		if first != i {
			claims[i].Restates = claims[first].ID
		}
	}
	r.record.Claims = claims
	return nil
}

// claimIDs counts the claims of a record by their words.
type claimIDs map[string]int

// next hashes the path, the words and the number of earlier claims that have them.
func (seen claimIDs) next(path, text string) string {
	const idBytes = 6
	plain := words.Plain(text)
	sum := sha256.Sum256([]byte(path + "\x00" + plain + "\x00" + strconv.Itoa(seen[plain])))
	seen[plain]++
	return hex.EncodeToString(sum[:idBytes])
}

func (r *reading) claim(sentence int, id string) Claim {
	n, s := &r.notes[sentence], &r.doc.Sentences[sentence]
	claim := Claim{
		ID: id, Passage: r.passage(sentence),
		Kind: n.kind, Confidence: n.confidence, Scoped: n.scoped, ByPin: n.byPin,
		Pins: slices.Clip(n.pins), Waiver: n.waiver,
	}
	if section := r.doc.Blocks[s.In].Section; section >= 0 {
		claim.Section = r.doc.Sections[section].Title
	}
	return claim
}
