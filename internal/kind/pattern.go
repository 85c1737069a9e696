package kind

import (
	"bytes"
	"regexp"
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"adrcheck/internal/lang/scan"
)

// maxNeedles bounds the texts that are looked for before an expression is run.
const maxNeedles = 32

// Pattern is a regular expression that is run only where it could match, since looking for a
// plain text is many times quicker.
type Pattern struct {
	*regexp.Regexp
	// needles are texts of which every match holds one; nil if none is known.
	needles [][]byte
	// oneLine is true when each line can be matched by itself.
	oneLine bool
}

// Pattern compiles a valid key of type Regexp, with ^ and $ matching at each line. It is nil if the key is not set.
func (s Settings) Pattern(key string) *Pattern {
	if !s.Has(key) {
		return nil
	}
	p := &Pattern{Regexp: regexp.MustCompile("(?m)" + s.Text(key))}
	if tree, err := syntax.Parse(p.String(), syntax.Perl); err == nil {
		p.needles, p.oneLine = needlesOf(tree), !spansLines(tree)
	}
	return p
}

// Possible reports whether the text, or any part of it, might match.
func (p *Pattern) Possible(text []byte) bool {
	holds := func(needle []byte) bool { return bytes.Contains(text, needle) }
	return p.needles == nil || slices.ContainsFunc(p.needles, holds)
}

// Find returns the first limit matches, or all if it is negative, each with the offsets of its groups.
func (p *Pattern) Find(text []byte, limit int) (matches [][]int) {
	if !p.Possible(text) {
		return nil
	}
	if !p.oneLine || p.needles == nil {
		return p.FindAllSubmatchIndex(text, limit)
	}
	for _, line := range p.possibleLines(text) {
		for _, match := range p.FindAllSubmatchIndex(text[line.Start:line.End], limit-len(matches)) {
			for i := range match {
				if match[i] >= 0 {
					match[i] += line.Start
				}
			}
			matches = append(matches, match)
		}
		if len(matches) == limit {
			break
		}
	}
	return matches
}

func (p *Pattern) possibleLines(text []byte) (lines []scan.Span) {
	for _, needle := range p.needles {
		for from := 0; from < len(text); {
			at := bytes.Index(text[from:], needle)
			if at < 0 {
				break
			}
			line := LineAround(text, from+at)
			lines, from = append(lines, line), line.End+1
		}
	}
	slices.SortFunc(lines, func(a, b scan.Span) int { return a.Start - b.Start })
	return slices.Compact(lines)
}

// LineAround returns the line that holds an offset, without its line end.
func LineAround(text []byte, offset int) scan.Span {
	line := scan.Span{Start: bytes.LastIndexByte(text[:offset], '\n') + 1, End: len(text)}
	if length := bytes.IndexByte(text[offset:], '\n'); length >= 0 {
		line.End = offset + length
	}
	return line
}

func needlesOf(node *syntax.Regexp) (needles [][]byte) {
	switch node.Op {
	case syntax.OpLiteral:
		// The replacement character also matches bytes that are not UTF-8.
		if node.Flags&syntax.FoldCase == 0 && !slices.Contains(node.Rune, utf8.RuneError) {
			return [][]byte{[]byte(string(node.Rune))}
		}
	case syntax.OpCapture, syntax.OpPlus:
		return needlesOf(node.Sub[0])
	case syntax.OpRepeat:
		if node.Min > 0 {
			return needlesOf(node.Sub[0])
		}
	case syntax.OpConcat:
		for _, part := range node.Sub {
			if own := needlesOf(part); shortest(own) > shortest(needles) {
				needles = own
			}
		}
	case syntax.OpAlternate:
		for _, branch := range node.Sub {
			own := needlesOf(branch)
			if needles = append(needles, own...); own == nil || len(needles) > maxNeedles {
				return nil
			}
		}
	default:
	}
	return needles
}

func shortest(needles [][]byte) int {
	if needles == nil {
		return 0
	}
	return len(slices.MinFunc(needles, func(a, b []byte) int { return len(a) - len(b) }))
}

// spansLines reports whether an expression can match a line end, or tell one from the end of the text.
func spansLines(node *syntax.Regexp) bool {
	switch node.Op {
	case syntax.OpAnyChar, syntax.OpBeginText, syntax.OpEndText:
		return true
	case syntax.OpLiteral:
		return slices.Contains(node.Rune, '\n')
	case syntax.OpCharClass:
		for bounds := range slices.Chunk(node.Rune, 2) {
			if bounds[0] <= '\n' && '\n' <= bounds[1] {
				return true
			}
		}
	default:
	}
	return slices.ContainsFunc(node.Sub, spansLines)
}
