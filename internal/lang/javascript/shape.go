package javascript

import "adrcheck/internal/lang/scan"

// maxTypeSteps bounds the look past a type annotation or a class's heritage.
const maxTypeSteps = 256

// role is what is known of a token beyond its text.
type role uint8

const (
	// declaresMembers marks the brace of a class, an interface or an enum.
	declaresMembers role = 1 << iota
	// objectBrace marks the brace of an object, an object type or a pattern.
	objectBrace
	functionBody
	// settled marks a word that declares or imports, and so is no reference.
	settled
	// annotates marks a colon that a type follows, and inType each token of a type.
	annotates
	inType
)

var (
	// notInTypes are the tokens that show a "<" to be a comparison.
	notInTypes = []string{
		";", "&&", "||", "??", "==", "===", "!=", "!==", "<=", "+", "*", "/", "%", "return", "if", "let", "var",
	}
	// infixWords continue an expression or a heading, even on a new line.
	infixWords = []string{"as", "satisfies", "in", "instanceof", "extends", "implements"}
	// beforeObject are the tokens after which a brace cannot start a block.
	beforeObject = []string{
		"=", "(", "[", ",", "?", "|", "&", "<", "...", "||", "&&", "??", "return", "yield", "default",
	}
	// beforeGenerator are the tokens after which "*" does not multiply.
	beforeGenerator = []string{
		"{", "}", ";", ",", "function", "async", "static", "public", "private", "protected", "override",
	}
)

// pairAngles pairs the brackets of type arguments and parameters, so that their commas divide nothing.
func pairAngles(t scan.Tokens) {
	var open []int
	for i := range t {
		level := t[i].Parent
		if t[i].Kind == scan.Close {
			level = t[i].Pair
		}
		pending := func() bool { return len(open) > 0 && t[open[len(open)-1]].Parent == level }
		switch {
		case t.Is(i, "<"):
			open = append(open, i)
		case !pending():
		case t.Is(i, ">"):
			first := open[len(open)-1]
			if open = open[:len(open)-1]; enclosesTypes(t, first, i) {
				t[first].Pair, t[i].Pair, t[i].Operand = i, first, t.At(first-1).Operand
			}
		case t[i].Kind == scan.Close || t.Is(i, notInTypes...):
			for pending() {
				open = open[:len(open)-1]
			}
		}
	}
}

func enclosesTypes(t scan.Tokens, first, last int) bool {
	if !t.At(first-1).Operand || t.Is(last+1, "(") {
		return true
	}
	next := t.At(last + 1)
	operandFollows := next.Operand && next.Kind != scan.Close && !next.Newline && !t.Is(last+1, infixWords...)
	return t[first-1].End == t[first].Start && !operandFollows
}

// expressionEnds returns, for each token, where an expression that reaches it must end.
func expressionEnds(t scan.Tokens) []int {
	return t.Ends(func(i int) bool {
		startsStatement := t[i].Newline && followsOperand(t, i) && !continuesExpression(t, i)
		return startsStatement || t[i].Kind == scan.Punct && t.Is(i, ",", ";")
	})
}

func continuesExpression(t scan.Tokens, i int) bool {
	return t[i].Kind == scan.Punct && !t.Is(i, "!", "++", "--", "@", "~") || t.Is(i, "(", "[") || t.Is(i, infixWords...)
}

// followsOperand also knows the type void, which ends a line.
func followsOperand(t scan.Tokens, i int) bool {
	return t.At(i-1).Operand || t.At(i).Newline && t.Is(i-1, "void") && t.Is(i-2, ":", "=>", "|")
}

// markBraces finds the braces that hold members instead of statements.
func (s *scanner) markBraces() {
	for i, token := range s.Tokens {
		switch {
		case token.Kind != scan.Word && token.Kind != scan.Open:
		case s.Is(i, "class", "interface", "enum") && !isMember(s.Tokens, i):
			named := s.Kind(i+1) == scan.Word && !s.At(i+1).Newline && !s.Is(i+1, "in", "of", "as", "instanceof")
			if named || s.Is(i, "class") && s.Is(i+1, "{", "<") {
				if body := s.stepTo(i+1, "{"); body >= 0 {
					s.roles[body] |= declaresMembers
				}
			}
		case !s.Is(i, "{") || s.has(i, declaresMembers):
		case s.Is(i-1, beforeObject...) && !s.At(i-1).Operand && (!token.Newline || !s.Is(i-1, "return", "yield")),
			s.Is(i-1, "as", "satisfies"),
			s.Is(i-1, ":") && (s.Is(token.Parent, "(", "[") || s.has(token.Parent, objectBrace|declaresMembers)):
			s.roles[i] |= objectBrace
		}
	}
}

// stepTo returns the first of the texts within the statement at i, or -1.
func (s *scanner) stepTo(i int, texts ...string) int {
	for range maxTypeSteps {
		if s.Is(i, texts...) {
			return i
		}
		if i >= len(s.Tokens) || s.Is(i, ";") || s.Kind(i) == scan.Close {
			break
		}
		i = s.Skip(i)
	}
	return -1
}

func (s *scanner) has(i int, r role) bool { return i >= 0 && i < len(s.roles) && s.roles[i]&r != 0 }

// startsMember reports whether a token is where a statement or a member's name can stand.
// Two operands never touch within an expression, which covers modifiers, decorators and line ends.
func (s *scanner) startsMember(i int) bool {
	if s.Is(i-1, "*") {
		return s.Is(i-2, beforeGenerator...)
	}
	afterMember := s.Is(i-1, ",") && s.Is(s.At(i).Parent, "{")
	return i == 0 || s.Is(i-1, "{", ";", ")") || followsOperand(s.Tokens, i) || afterMember
}

// definesFunction reports whether the name at i, with the parameters at open, is being defined.
func (s *scanner) definesFunction(i, open int) bool {
	if s.Is(i-1, "function") && !isMember(s.Tokens, i-1) {
		return true
	}
	after := s.Skip(open)
	return s.startsMember(i) && (s.has(s.At(i).Parent, declaresMembers|objectBrace) || s.Is(i-1, "*") ||
		s.Is(after, ":") || s.Is(after, "{") && !s.At(after).Newline)
}

// namesMember reports whether a word is a key, a label, or the name of a member or a method.
func (s *scanner) namesMember(i int) bool {
	next := i + 1
	if s.Is(next, "?") && s.Is(next+1, ":") {
		return true
	}
	if s.Is(next, ":") {
		return s.startsMember(i) || s.Is(i-1, "(", "[", ",", "...")
	}
	if s.has(s.At(i).Parent, declaresMembers) {
		return s.startsMember(i)
	}
	optional := s.Is(next, "?")
	if optional {
		next++
	}
	if s.Is(next, "<") {
		next = s.Skip(next)
	}
	return s.Is(next, "(") && s.definesFunction(i, next) && (!optional || s.Is(s.Skip(next), ":"))
}
