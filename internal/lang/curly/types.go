package curly

import "adrcheck/internal/lang/scan"

// maxTypeTokens bounds the look ahead that tells type arguments from a comparison.
const maxTypeTokens = 256

// pairAngles finds the angle brackets that hold nothing but what a type can.
func (f *File) pairAngles() {
	if !f.Generics {
		return
	}
	f.angles = map[int]int{}
	for i := range f.Tokens {
		if !f.Is(i, "<") {
			continue
		}
		for j, depth := i, 0; j < i+maxTypeTokens && f.fitsType(j); j = f.Skip(j) {
			if f.Is(j, "<") {
				depth++
			} else if f.Is(j, ">") {
				if depth--; depth == 0 {
					f.angles[i], f.angles[j] = j, i
					break
				}
			}
		}
	}
}

func (f *File) fitsType(i int) bool {
	return f.Kind(i) == scan.Word || f.Is(i, "<", ">", ",", ".", "?", "(", "[", "@", "*", "&", "::") ||
		f.Lambdas && f.Is(i, ":", "->", "?.")
}

// SkipAngles returns the index after the type arguments that start at a token, or that token's.
func (f *File) SkipAngles(i int) int {
	if f.Is(i, "<") && f.angles[i] > i {
		return f.angles[i] + 1
	}
	return i
}

// beforeAngles returns the index before the type arguments that end at a token, or that token's.
func (f *File) beforeAngles(i int) int {
	if !f.Is(i, ">") {
		return i
	}
	if open, paired := f.angles[i]; paired {
		return open - 1
	}
	return i
}

// SkipType returns the index after the type that starts at a token, or that token's.
func (f *File) SkipType(start int) int {
	i := start
	switch {
	case f.Is(i, "("):
		i = f.Skip(i)
	case f.IsName(i):
		i = f.SkipAngles(i + 1)
		for parts := 0; parts < scan.MaxMembers && f.Is(i, ".", "::") && f.IsName(f.skipTypeAnnotation(i+1)); parts++ {
			i = f.SkipAngles(f.skipTypeAnnotation(i+1) + 1)
		}
		if brackets := f.skipTypeAnnotation(i); f.Is(brackets, "[") && f.Is(brackets+1, "]") {
			i = brackets
		}
	default:
		return start
	}
	for f.Is(i, "?", "*") && !f.Tokens[i].Newline || f.Is(i, "[") && f.Is(i+1, "]", ",") {
		i = f.Skip(i)
	}
	return i
}

// skipTypeAnnotation skips what Java allows within a type, as in Map.@Nullable Entry.
func (f *File) skipTypeAnnotation(i int) int {
	if f.Is(i, "@") {
		return f.Annotation(f, i)
	}
	return i
}

// TypeBefore returns the name of the type that ends before a token. An array's type has no name.
func (f *File) TypeBefore(i int) (name string, found bool) {
	last := i - 1
	if f.Is(last, "?") && f.At(last-1).End == f.At(last).Start {
		last--
	}
	if f.Is(last, "...") || f.Is(last, "]") && f.Is(last-1, "[", ",") {
		return "", true
	}
	if last = f.beforeAngles(last); !f.IsName(last) {
		return "", false
	}
	first := last
	for last-first < 2*scan.MaxMembers && f.Is(first-1, ".") && f.Kind(first-2) == scan.Word {
		first -= 2
	}
	name, _ = f.Path(first)
	return name, true
}

var (
	// A line that ends in one of endingMarks may be whole; one that starts with a joiner goes on from the last.
	endingMarks = []string{"?", "!!", "++", "--", "*"}
	joiners     = []string{".", "?.", "?:", "&&", "||", "else", "catch", "finally", "as", "{", ":", "where", "by", "="}
)

// endsStatement reports whether the statement before a token ends there.
func (f *File) endsStatement(i int) bool {
	if f.Is(i, ";") {
		return true
	}
	if !f.Lambdas || !f.Tokens[i].Newline || f.Is(i, joiners...) || f.Is(i-1, "else", "by", "where", "in", "is", "as") {
		return false
	}
	if f.beforeAngles(i) != i || f.Is(i-1, "class", "interface") && !f.Is(i-2, "::") {
		return false
	}
	if f.Is(i-1, ")") {
		return !f.Is(f.Tokens[i-1].Pair-1, "if")
	}
	return f.At(i-1).Operand || f.Is(i-1, endingMarks...) || f.beforeAngles(i-1) != i-1
}
