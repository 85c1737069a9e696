// Package detect decides whether a sentence of a decision record is a claim.
// It knows sentences and their surroundings, and nothing of Markdown or files.
//
// A sentence passes three stages: vetoes for what is quoted, denied or hedged (stance.go), the plain
// forms (plain.go), and a neural model that reads its words (input.go). After a change to that input
// or to package english, run ../train again: weights.bin knows features only by their hashes.
package detect

import "adrcheck/parse/internal/prose"

// Sentence is a sentence with its surroundings.
type Sentence = prose.Sentence

// Classifier tells claims from other sentences. It is safe for concurrent use.
type Classifier interface {
	// Classify judges all the sentences of one record.
	Classify(sentences []Sentence) []Judgement
	// Explain gives the judgement of one of them, with its grounds.
	Explain(sentences []Sentence, i int) Explanation
}

// Shipped returns the classifier that is built in.
func Shipped() Classifier { return neural{} }

// Judgement says what a sentence is.
type Judgement struct {
	// Kind is "universal", "behaviour", or "" for a sentence that is no claim.
	Kind string
	// Confidence is "high" or "likely" for a claim.
	Confidence string
	// Scoped is true when the sentence speaks only of what is new. It is set for any sentence,
	// since an explicit pin can make a claim of one that was judged none.
	Scoped bool
}

// Explanation is a judgement with its grounds.
type Explanation struct {
	Judgement
	// Words are the words of the sentence that make it a claim, or that nearly did.
	Words []string
	// Reasons are short phrases, weightiest first, that say why the sentence is or is not a claim.
	Reasons []string
}
