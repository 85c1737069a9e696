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
	// extra is nil for most sentences.
	extra *extra
}

type extra struct {
	pins   []Pin
	waiver string
}

func (n *note) more() *extra {
	if n.extra == nil {
		n.extra = new(extra)
	}
	return n.extra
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
	for i := range r.doc.Sentences {
		r.detector.Add(r.doc.Sentences[i].Sentence)
	}
	for i := range r.doc.Sentences {
		s, n := &r.doc.Sentences[i], &r.notes[i]
		if r.doc.Blocks[s.In].Box == prose.Unticked {
			n.veto = untickedBox
			continue
		}
		judgement := r.detector.Judge(i)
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
	n.more().pins = append(n.more().pins, Pin{Citation: citation, Explicit: explicit})
}

// maxClaims bounds the claims of a record, each of which costs the rules time.
const maxClaims = 10_000

func (r *reading) collectClaims() error {
	count := 0
	for i := range r.notes {
		if r.notes[i].kind == "" {
			continue
		}
		if count++; count > maxClaims {
			return r.doc.Source.Errorf(r.doc.Sentences[i].Start, "past the limit of %d claims", maxClaims)
		}
	}
	r.record.Claims = make([]Claim, 0, count)
	ids := newIDMaker(r.record.Path, count)
	for i := range r.notes {
		if s := &r.doc.Sentences[i]; r.notes[i].kind != "" {
			r.record.Claims, r.claimed = append(r.record.Claims, r.claim(i, ids.next(s.Text))), append(r.claimed, s.Sentence)
		}
	}
	for i, first := range detect.Restatements(r.claimed) {
		if first != i {
			r.record.Claims[i].Restates = r.record.Claims[first].ID
		}
	}
	return nil
}

// idMaker gives ids to the claims of a record, in order.
type idMaker struct {
	path   string
	hashed []byte
	// repeats counts the claims that have the same words, by the hash of the first.
	repeats map[[sha256.Size]byte]int
}

func newIDMaker(path string, claims int) *idMaker {
	return &idMaker{path: path, hashed: make([]byte, 0, 512), repeats: make(map[[sha256.Size]byte]int, claims)}
}

// next hashes the path, the words and the number of earlier claims that have them.
func (m *idMaker) next(text string) string {
	const idBytes = 6
	m.hashed = append(append(m.hashed[:0], m.path...), 0)
	m.hashed = append(words.AppendPlain(m.hashed, text), 0, '0')
	first := sha256.Sum256(m.hashed)
	sum := first
	if n := m.repeats[first]; n > 0 {
		sum = sha256.Sum256(strconv.AppendInt(m.hashed[:len(m.hashed)-1], int64(n), 10))
	}
	m.repeats[first]++
	return hex.EncodeToString(sum[:idBytes])
}

func (r *reading) claim(sentence int, id string) Claim {
	n, s := &r.notes[sentence], &r.doc.Sentences[sentence]
	claim := Claim{
		ID: id, Passage: r.passage(sentence),
		Kind: n.kind, Confidence: n.confidence, Scoped: n.scoped, ByPin: n.byPin,
	}
	if section := r.doc.Blocks[s.In].Section; section >= 0 {
		claim.Section = r.doc.Sections[section].Title
	}
	if n.extra != nil {
		claim.Pins, claim.Waiver = slices.Clip(n.extra.pins), n.extra.waiver
	}
	return claim
}
