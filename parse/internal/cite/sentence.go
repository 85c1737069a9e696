package cite

import (
	"strings"

	"adrcheck/parse/internal/prose"
	"adrcheck/parse/internal/words"
)

// Match is a reference in a sentence.
type Match struct {
	Reference
	// Linked is true when File comes from a link, and so is a whole path from the root.
	Linked bool
	// Start and End are its place in the source, and Spellings those of the names in it.
	Start, End int
	Spellings  []Spelling
	Present    bool
	// Sure is true when the reference can only be meant as a test or check, so that its absence is a fault.
	Sure bool
	Tie  Tie
	// Back is true when the sentence speaks of the one before: "This is pinned by", "X checks it".
	Back bool
	// Forward is true when it speaks of the list under it: "X enforces these:".
	Forward bool
	// Removed is true when the sentence removes or replaces the thing, and Old when it tells of the
	// state before the decision, or of a plan.
	Removed, Old bool
	// token is the index of its token.
	token int
	bare  bool
	// unread is true for a code span that looks like no reference, and is one only after "Pinned by".
	unread bool
}

// Spelling is a name as it stands in the source.
type Spelling struct {
	Start, End int
	// Target is true for the destination of a link.
	Target bool
}

// Tie is what a sentence says that a reference does.
type Tie uint8

// The ties, weakest first.
const (
	// Named: nothing.
	Named Tie = iota
	// Checks: it pins, enforces, checks or fails on something.
	Checks
	// PinnedBy: the sentence says "pinned by REF".
	PinnedBy
	// OpensPinnedBy: it starts with those words.
	OpensPinnedBy
)

// Finder reads the sentences of one document.
type Finder struct {
	Doc *prose.Document
	// Dir is the folder of the document, from the root.
	Dir string

	sentence *prose.Sentence
	block    *prose.Block
	tokens   prose.Tokens
	found    []Match
	// opened is true once the sentence has opened with a pin, and afterPin if the one before it did.
	opened, afterPin bool
}

// Find returns the citations of a sentence, which last until the next call, and whether the
// sentence says that tests pin something without naming any.
func (f *Finder) Find(s *prose.Sentence) (citations []Match, vague bool) {
	f.sentence, f.block, f.found = s, &f.Doc.Blocks[s.In], f.found[:0]
	f.opened, f.afterPin = false, f.opened && !s.First
	cued := checkStems.In(s.Text)
	opensEntry := s.First && len(s.Marks) > 0 && InEnforcement(s)
	mayCite, mayBeVague := opensEntry || f.mayCite(cued), cued && testNounStems.In(s.Text) && vagueStems.In(s.Text)
	if !mayCite && !mayBeVague {
		return nil, false
	}
	f.tokens = s.Tokens()
	if !mayCite {
		return nil, f.isVague()
	}
	for i := range f.tokens {
		c := f.candidate(i)
		if c.Form == None {
			continue
		}
		f.found = append(f.found, c)
		for _, c.Reference = range c.More {
			f.found = append(f.found, c)
		}
	}
	kept := f.found[:0]
	// pins is the latest list to be an explicit pin.
	var list, pins refList
	list.last = -1
	for _, c := range f.found {
		if c.token > list.last {
			list = f.readList(c.token, pins.tie >= PinnedBy)
			if f.continuePins(&list, pins); list.tie >= PinnedBy {
				pins = list
			}
			f.opened = f.opened || list.tie == OpensPinnedBy
		}
		if f.settle(&c, &list) {
			kept = append(kept, c)
		}
	}
	return kept, mayBeVague && f.isVague()
}

// settle fills in what the sentence says of a candidate, and reports whether it is a citation.
func (f *Finder) settle(c *Match, list *refList) bool {
	_, _, isClass := TestClass(c.Name)
	isWord := c.Form == Name && !isClass
	if list.tie == Named && (isWord || c.Form == Task || c.Form == Script) {
		return false
	}
	if !list.timed {
		list.present, list.foreign, list.timed = f.isPresent(*list), f.isForeign(*list), true
		list.removed, list.old, list.forward = f.isRemoved(*list), f.describesOldState(*list) || f.isStep(),
			f.introducesRules(*list)
	}
	c.Present, c.Back, c.Forward = list.present, list.back, list.forward
	c.Removed, c.Old = list.removed, list.old
	if c.Tie = list.tie; !c.Present || isWord && list.loose {
		c.Tie = Named
	}
	explicit := c.Tie >= PinnedBy
	if c.inferred && !explicit || c.unread && (c.Tie != OpensPinnedBy || list.doubtful) {
		return false
	}
	if c.Form == Path && inTestFolder(c.File) && codeExtensions[extension(c.File)] {
		// A file among the tests that is not named like one may be a helper or a fixture.
		c.Form, c.Sure = TestFile, c.Tie > Named
	} else {
		c.Sure = isSure(c, list)
	}
	if !isCitation(c, list, isWord) {
		return false
	}
	c.Sure = c.Sure && (explicit || !list.foreign && !c.bare)
	c.Spellings = f.spellings(c)
	return true
}

// isCitation rules out naming patterns, the product's own code, and what is not said to check anything.
func isCitation(c *Match, list *refList, isWord bool) bool {
	explicit := c.Tie >= PinnedBy
	switch {
	case c.Form == TestFile, c.Form == Test:
		isCode := namesCode(c) && extension(c.File) != "rs"
		return explicit || !isPattern(c.File) && c.File[0] != '/' && !isCode
	case c.Form == Path:
		return c.Tie > Named && (explicit && !list.describes && !list.doubtful || inTestFolder(c.File))
	case isWord, c.Form == Task, c.Form == Script:
		return c.Tie > Named
	}
	return true
}

func isSure(c *Match, list *refList) bool {
	if _, _, isClass := TestClass(c.Name); isClass && c.Form == Name {
		return c.Tie >= PinnedBy && !list.doubtful || namesOneClass(c.Name)
	}
	switch c.Form {
	case TestFile, Test:
		if namesCode(c) {
			return c.Tie >= PinnedBy
		}
		if strings.Contains(c.File, " ") && c.Tie < PinnedBy {
			return false // a path that was wrapped in the middle
		}
		return c.Tie > Named || !isPlaceholder(c.Reference) && !isWildcard(c.File)
	case Function:
		// TestClient and test_mode are no tests; a name that reads like a sentence is one.
		return c.Tie >= PinnedBy || !isPlaceholder(c.Reference) &&
			(c.Tie == Checks || list.calledTest || isLongName(c.Name))
	case Task:
		return c.Tie > Named
	case Script:
		return c.Tie >= PinnedBy || c.Tie == Checks && !list.loose && extension(c.File) != ""
	default:
		// Versions are pinned too, by a digest or by a field.
		likeID := c.Form == Name && c.Name == strings.ToLower(c.Name) && (list.deliberate || strings.Contains(c.Name, "-"))
		return !c.bare && !list.describes && !list.doubtful &&
			(c.Tie == OpensPinnedBy || c.Tie == PinnedBy && likeID && !list.ofVersion)
	}
}

// namesCode reports whether FILE::NAME looks like a function of the product, and not like a test.
func namesCode(c *Match) bool {
	return c.Form == Test && !IsTestFile(c.File) && !isTestFunction(c.Name) &&
		(!inTestFolder(c.File) || !strings.Contains(c.Name, " "))
}

func isLongName(name string) bool {
	parts := 1
	for i := 1; i < len(name); i++ {
		if name[i] == '_' || name[i] == '/' || words.IsUpper(name[i]) && words.IsLower(name[i-1]) {
			parts++
		}
	}
	return parts >= 4 || strings.Contains(name, "::") || name[0] == 'T' && strings.ContainsAny(name, "_/")
}

// spellings finds the names of files that a citation spells out, for a rename to follow.
func (f *Finder) spellings(c *Match) (found []Spelling) {
	if c.File == "" || c.inferred && !strings.HasPrefix(slashed(c.Text), c.File) {
		return nil
	}
	token := &f.tokens[c.token]
	text, name := f.block.Text[token.From:token.To], c.Text[:min(len(c.File), len(c.Text))]
	if c.Linked {
		if m := token.Mark; m.TargetStart >= 0 {
			target, _, _ := strings.Cut(m.Target, "#")
			found = append(found, Spelling{m.TargetStart, m.TargetStart + len(withoutLine(target)), true})
		}
		label := Read(strings.Trim(text, "`"))
		name = label.Text[:len(label.File)]
	}
	if at := strings.Index(text, name); at >= 0 && name != "" {
		at += token.From
		found = append(found, Spelling{Start: f.block.SourceOffset(at), End: f.block.SourceOffset(at+len(name)-1) + 1})
	}
	return found
}
