// Package detect decides whether a sentence of a decision record is a claim.
// It knows sentences and their surroundings, and nothing of Markdown or files.
//
// A sentence passes four stages: a gate that looks for a cue such as "every" (gate.go), vetoes for
// what is quoted, denied or hedged (stance.go), the plain forms that are always claims (plain.go),
// and a linear model over what the grammar found (features.go). After any change to the stages or
// to package english, run ../train again: weights.bin knows features only by their hashes.
package detect

// Sentence is one sentence, heading, list item or table cell, with its surroundings.
type Sentence struct {
	// Text is the sentence without markup, on one line, with runs of white space made one space.
	// Code spans keep their content and one backtick on each side.
	Text  string
	Block Block
	// First is true for the first sentence of its block. Previous is the one before it there.
	First    bool
	Previous string
	// LeadIn is what introduces a list item or a table: the parent item's last sentence, or the
	// last sentence of the paragraph above.
	LeadIn string
	// Label is the bold run-in label that opens the sentence's block, or a table cell's column head.
	Label string
	// Headings holds the enclosing headings, outermost first, without the title.
	Headings []string
	Title    string
	// Role is the role of the nearest enclosing section that has one: title, status, context,
	// decision, consequences, alternatives, verification, future, references or other.
	Role string
	// Quoted is true inside a block quote.
	Quoted bool
	// Criterion is true for an item of an acceptance-criteria list or a task list.
	Criterion bool
}

// Block is the kind of block that holds a sentence.
type Block string

// The kinds of block.
const (
	Paragraph Block = "paragraph"
	Heading   Block = "heading"
	Item      Block = "item"
	Cell      Block = "cell"
)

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
