// Package curly is the scanner that Java, Kotlin, C# and PHP share: code in braces, classes in
// namespaces, and imports that name either. A Dialect holds what differs between them.
package curly

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// Dialect is one of the languages. Within this package every name is spelt with dots.
type Dialect struct {
	// Token takes the next token, comment or white space.
	Token func(*Lexer)
	// Directive reads the import or namespace that starts at a token, if any, and returns the index after it.
	Directive func(f *File, i int) int
	// Declare reads the declaration that starts at a token, if any. Its annotations and modifiers end at head.
	Declare func(f *File, start, head int)
	// Annotation returns the index after the annotation that starts at a token, or that token's.
	Annotation func(f *File, i int) int
	// Variable binds the variable that the word at a token declares, if it declares one.
	Variable func(f *File, i int)

	// Keywords name neither a type nor a function. Modifiers may stand before a declaration.
	Keywords, Modifiers Words
	// Dots are the marks between a value and its member, and Separator divides an imported name.
	Dots      []string
	Separator string
	// NamespaceKeyword names a file's namespace, and ImportKeyword starts an import.
	NamespaceKeyword, ImportKeyword string
	// Label stands between a named argument and its value, if the language has them.
	Label string
	// Defaults are the namespaces that every file sees, and Standard those of the language's library.
	Defaults, Standard []string
	// Roots are the words that start a full name in code, and nothing else.
	Roots []string

	// Generics is set if a name may have type arguments.
	Generics bool
	// Properties is set if reading a member may run code, and so is a call.
	Properties bool
	// Lambdas is set if a block after a name is an argument, and no semicolon has to end a statement.
	Lambdas bool
	// Nested is set if a namespace sees those around it, and an import in another file may hold for this one.
	Nested bool
	// Sigils is set if variables start with $, and a method is never called without its object.
	Sigils bool
}

// Words is a set of words.
type Words map[string]bool

// NewWords returns the set of the words in a text.
func NewWords(text string) Words {
	words := Words{}
	for word := range strings.FieldsSeq(text) {
		words[word] = true
	}
	return words
}

// role says what a token is, where that rules out a call.
type role uint8

const (
	code role = iota
	// mention is a name in a type or an annotation, which may refer to another file.
	mention
	// settled is part of an import, or the name that a declaration gives.
	settled
)

// File is a file that is being read.
type File struct {
	scan.Tokens
	*Dialect
	comments []scan.Span
	roles    []role
	// angles maps the < of type arguments to its >, and that one back.
	angles map[int]int
	// LineEnds holds, for each token, the end of the statement that reaches it.
	LineEnds []int

	namespaces []namespace
	imports    []lang.Import
	// wildcards are what the file imports everything from, and statics the classes among them.
	wildcards, statics []string
	declarations       []Declaration
	// exports holds the full names of what other files can import, and globals what the file imports for them.
	exports, globals []string
	// classes maps the brace of a class's body to its index in declarations.
	classes map[int]int
	// names holds classes and imports, functions holds what is called by a bare name, and variables
	// the type of each variable, as it is written.
	names, functions, variables scan.Scopes
}

type namespace struct {
	name string
	from int
}

// Read follows a file. Its error is a *scan.Error.
func (d *Dialect) Read(source string) (*File, error) {
	l := &Lexer{Lexer: scan.NewLexer(source)}
	for l.More() {
		d.Token(l)
	}
	if err := l.Finish(); err != nil {
		return nil, err
	}
	f := &File{
		Tokens: l.Tokens, Dialect: d, comments: l.Comments, roles: make([]role, len(l.Tokens)), classes: map[int]int{},
	}
	f.pairAngles()
	f.LineEnds = f.Ends(f.endsStatement)
	for i := 0; i < len(f.Tokens); {
		i = f.readAt(i)
	}
	for i, token := range f.Tokens {
		if token.Kind == scan.Word && f.roles[i] != settled {
			d.Variable(f, i)
		}
	}
	return f, nil
}

// readAt reads the directive or declaration at a token, and returns the next token to look at.
func (f *File) readAt(i int) int {
	if f.IsDot(i - 1) {
		return i + 1
	}
	// A file's own annotations may stand before its namespace.
	head := f.SkipModifiers(i)
	if end := f.Directive(f, head); end > head {
		f.Settle(scan.Range{From: head, To: end})
		return end
	}
	f.Declare(f, i, head)
	return head + 1
}

// SkipModifiers returns the index after the annotations and modifiers that start at a token.
func (f *File) SkipModifiers(i int) int {
	for {
		if end := f.Annotation(f, i); end > i {
			f.Mention(scan.Range{From: i, To: end})
			i = end
		} else if f.Modifiers[f.Text(i)] && f.startsMore(i+1) {
			i++
		} else {
			return i
		}
	}
}

// startsMore tells a modifier from a variable of its name: more of a declaration follows it.
func (f *File) startsMore(i int) bool {
	return f.Kind(i) == scan.Word || f.Annotation(f, i) > i || !f.Lambdas && f.Is(i, "<", "(", "?", "~", "@")
}

// Settle marks tokens that neither call nor refer to anything.
func (f *File) Settle(r scan.Range) { f.mark(r, settled) }

// Mention marks the tokens of a type or an annotation.
func (f *File) Mention(r scan.Range) { f.mark(r, mention) }

// IsMention reports whether a token has been found to lie in a type or an annotation.
func (f *File) IsMention(i int) bool { return i >= 0 && f.roles[i] == mention }

func (f *File) mark(r scan.Range, as role) {
	for i := max(r.From, 0); i < min(r.To, len(f.roles)); i++ {
		f.roles[i] = max(f.roles[i], as)
	}
}

// IsDot reports whether a token stands between a value and its member.
func (f *File) IsDot(i int) bool { return f.Is(i, f.Dots...) }

// IsName reports whether a token is a word other than a keyword.
func (f *File) IsName(i int) bool {
	if f.Kind(i) != scan.Word {
		return false
	}
	quoted := f.Tokens[i].End-f.Tokens[i].Start > len(f.Tokens[i].Text)
	return quoted || !f.Keywords[f.Tokens[i].Text]
}

// StartsStatement reports whether a token follows a semicolon or a brace, outside any parentheses.
func (f *File) StartsStatement(i int) bool {
	parent := f.At(i).Parent
	return (parent < 0 || f.Is(parent, "{")) && (i == 0 || f.Is(i-1, ";", "{", "}"))
}

// Path reads a name with dots, and returns it with the index after it.
func (f *File) Path(i int) (name string, end int) {
	if f.Kind(i) != scan.Word {
		return "", i
	}
	name, end = f.Text(i), i+1
	for parts := 1; parts < scan.MaxMembers && f.Is(end, ".") && f.Kind(end+1) == scan.Word; parts++ {
		name, end = name+"."+f.Text(end+1), end+2
	}
	return name, end
}

func (f *File) everywhere() scan.Range { return f.Inside(-1) }

func join(outer, name string) string {
	if outer == "" || name == "" {
		return outer + name
	}
	return outer + "." + name
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func parentOf(name string) string { return name[:max(strings.LastIndexByte(name, '.'), 0)] }

// within reports whether a name is a namespace or lies in it.
func within(name, namespace string) bool {
	rest, ok := strings.CutPrefix(name, namespace)
	return ok && (rest == "" || rest[0] == '.')
}

func isCapitalised(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(first)
}
