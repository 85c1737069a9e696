package cite

import (
	"net/url"
	"path"
	"strings"

	"adrcheck/parse/internal/prose"
)

// candidate reads the token at i as a reference.
func (f *Finder) candidate(i int) Match {
	token := &f.tokens[i]
	var c Match
	switch {
	case token.Mark == nil:
		c = f.bareWord(i)
	case token.Mark.Kind == prose.Code:
		c = Match{Reference: Read(f.block.Content(*token.Mark)), Start: token.Mark.Start, End: token.Mark.End}
		if text := f.block.Content(*token.Mark); c.Form == None && f.mayOpenPin() && strings.Trim(text, " \t`") != "" {
			c.Reference, c.unread = ReadDeliberate(text), true
		}
	default:
		c = f.link(token.Mark)
	}
	c.token = i
	return c
}

// bareWord reads a word that is not marked as code, as all are in pasted text.
func (f *Finder) bareWord(i int) Match {
	token := &f.tokens[i]
	afterPin := f.tokens.Word(i-1) == "by" && f.tokens.Word(i-2) == "pinned" && strings.ContainsAny(token.Word, "-_./")
	if !afterPin && (len(token.Word) < len("a.cy.js") || strings.IndexByte(token.Word, '.') < 0) {
		return Match{}
	}
	ref := Read(f.block.Text[token.From:token.To])
	if !afterPin && ref.Form != TestFile && ref.Form != Test ||
		i > 0 && f.tokens[i-1].To == token.From && f.tokens.Word(i-1) != "(" {
		return Match{}
	}
	return Match{Reference: ref, Start: f.block.SourceOffset(token.From), End: f.block.SourceOffset(token.To-1) + 1,
		bare: true}
}

// link reads a link to a file of the repository. Its text may add the name of a test.
func (f *Finder) link(m *prose.Mark) Match {
	c := Match{Start: m.Start, End: m.End}
	label := Read(strings.Trim(f.block.Content(*m), "`"))
	file, local := LinkedFile(f.Dir, m.Target)
	if !local {
		return Match{}
	}
	c.Reference, c.Linked = ReadPath(file), true
	switch {
	case (c.Form == TestFile || c.Form == Path) && (label.Form == Test || label.Form == Function):
		c.Reference = Reference{Form: Test, Text: file + "::" + label.Name, File: file, Name: label.Name}
	case c.Form == None && (label.Form == Name || label.Form == Task) &&
		(f.block.Text[m.From] == '`' || extension(file) != "md"):
		c.Reference, c.Linked = label, false
	}
	return c
}

// LinkedFile returns the path from the root that a link in a folder leads to, unless it leads
// out of the repository. A link within the page leads to "".
func LinkedFile(dir, target string) (file string, local bool) {
	if i := strings.IndexAny(target, "#?"); i >= 0 {
		target = target[:i]
	}
	if target == "" {
		return "", true
	}
	if strings.HasPrefix(target, "//") || strings.Contains(withoutLine(target), ":") {
		return "", false
	}
	if plain, err := url.PathUnescape(target); err == nil {
		target = plain
	}
	if target = slashed(withoutLine(target)); target[0] == '/' {
		dir = "."
	}
	file = path.Join(dir, target)
	return file, file != ".." && !strings.HasPrefix(file, "../") && !path.IsAbs(file)
}
