package cite

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// The screens below say cheaply that a sentence has nothing to find, as nineteen in twenty have not.

var (
	// checkStems opens every word that can tie a reference to a claim.
	checkStems = words.NewStems(`pin enforc check fail guard verif assert reject prove catch caught scan ensur
		prevent forbid refus validat cover test gate exercis flags locks locked`)
	vagueStems = words.NewStems(`pin enforc guar check verif assert prove cover catch ensur prevent validat
		exercis tested`)
	testNounStems = words.NewStems("test suite specs snapshots scenarios")
)

// bareSigns are found in a sentence that cites something without marking it as code.
var bareSigns = []string{"inned by", "INNED BY", "inned By", "test.", "spec.", "test_"}

// mayCite reports whether the sentence names a test, or has a task, script or word that it may
// say checks something.
func (f *Finder) mayCite(cued bool) bool {
	text := f.block.Text
	for i := range f.sentence.Marks {
		m := &f.sentence.Marks[i]
		if m.Kind == prose.Strong {
			continue
		}
		content := f.block.Content(*m)
		if m.Kind == prose.Link {
			content = m.Target
		}
		if mayNameTest(content) {
			return true
		}
		if !cued {
			continue
		}
		switch Read(strings.Trim(f.block.Content(*m), "`")).Form {
		case Task, Script:
			return true
		case Name:
			const near = 24
			if checkStems.In(text[max(0, m.From-near):m.From]) || checkStems.In(text[m.To:min(len(text), m.To+near)]) {
				return true
			}
		default:
			if m.Kind == prose.Link && ReadPath(m.Target).Form == Script {
				return true
			}
		}
	}
	return cued && slices.ContainsFunc(bareSigns,
		func(sign string) bool { return strings.Contains(f.sentence.Text, sign) })
}

func mayNameTest(text string) bool {
	if strings.HasSuffix(text, ".md") {
		return false
	}
	return strings.Contains(text, "test") || strings.Contains(text, "Test") || strings.HasPrefix(text, "Fuzz") ||
		strings.HasSuffix(text, "IT") ||
		strings.IndexByte(text, '.') >= 0 && (strings.Contains(text, "::") || IsTestFile(withoutLine(text)))
}

// IsName reports whether the content of a code span could be the id of a check.
func IsName(text string) bool { return text != "" && isName(text) }
