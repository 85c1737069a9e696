// Package cite finds the tests, checks, tasks and scripts that a sentence names, and reads what
// the sentence says of each: that it exists now, that it checks something, that it pins a claim.
// It goes by the words alone; whether the thing exists is for its caller's caller.
package cite

import (
	"fmt"
	"path"
	"strings"

	"adrcheck/parse/internal/words"
)

// Form is what a reference looks like.
type Form string

// The forms of reference.
const (
	None     Form = ""
	TestFile Form = "test-file"
	Test     Form = "test"
	Function Form = "function"
	Task     Form = "task"
	Script   Form = "script"
	Path     Form = "path"
	Name     Form = "name"
)

// Reference is a reference taken apart.
type Reference struct {
	Form Form
	// Text is the reference without the command around it or a line number after it.
	Text string
	// File is the path or glob, and Name the test, task or check. Tool is what runs a task.
	File, Name, Tool string
	// More holds the other references of a command that names several.
	More []Reference
	// inferred is true for what a command runs without spelling it out, which only a pin can mean.
	inferred bool
}

// All returns the reference and those that came with it.
func (r Reference) All() []Reference {
	more := r.More
	r.More = nil
	return append([]Reference{r}, more...)
}

// Read takes a reference apart. Its form is None if text can be no reference.
func Read(text string) Reference {
	const longest = 1000
	if text == "" || len(text) > longest {
		return Reference{}
	}
	if file, name, ok := strings.Cut(text, "::"); ok && codeExtensions[extension(file)] && isPathLike(file) &&
		!isCommand(file) {
		if name = strings.TrimSpace(name); name != "" {
			return Reference{Form: Test, Text: text, File: slashed(file), Name: name}
		}
	}
	name := strings.TrimSuffix(text, "()")
	if isTestFunction(name) {
		return Reference{Form: Function, Text: name, Name: name}
	}
	if strings.IndexByte(text, ' ') >= 0 {
		return readPhrase(text)
	}
	if class, method, ok := TestClass(text); ok && strings.Contains(text, `\`) {
		return Reference{Form: Name, Text: name, Name: strings.TrimSuffix(class+"::"+method, "::")}
	}
	if ref := ReadPath(withoutLine(text)); ref.Form != None {
		return ref
	}
	if isName(text) {
		return Reference{Form: Name, Text: text, Name: text}
	}
	if _, _, ok := TestClass(text); ok && isName(name) {
		return Reference{Form: Name, Text: name, Name: name}
	}
	if at := strings.LastIndexAny(name, "#."); at > 0 &&
		hasSuffix(name[:at], "Test", "Tests", "IT", "Spec", "Suite") && isName(name[:at]) && isIdentifier(name[at+1:]) {
		return Reference{Form: Name, Text: name, Name: name[:at] + "." + name[at+1:]}
	}
	return Reference{}
}

// ReadDeliberate reads text that is known to be a reference. What looks like nothing else is a
// path if it could be one, or else a name.
func ReadDeliberate(text string) Reference {
	text = strings.Trim(text, " \t`")
	if ref := Read(text); ref.Form != None {
		return ref
	}
	if strings.ContainsAny(text, "./") && !isCommand(text) {
		if file, name, ok := strings.Cut(text, "::"); ok && file != "" && name != "" {
			return Reference{Form: Test, Text: text, File: file, Name: name}
		}
		if IsTestFile(text) {
			return Reference{Form: TestFile, Text: text, File: text}
		}
		return Reference{Form: Path, Text: text, File: text}
	}
	return Reference{Form: Name, Text: text, Name: text}
}

// ReadPath reads what is known to be a path, if it is anything.
func ReadPath(text string) Reference {
	if !strings.ContainsAny(text, "./\\") || !isPathLike(text) {
		return Reference{}
	}
	ref := Reference{Text: text, File: slashed(text)}
	switch ext := extension(text); {
	case IsTestFile(ref.File):
		ref.Form = TestFile
	case isScript(ref.File):
		ref.Form = Script
	case codeExtensions[ext], strings.Contains(ref.File, "/") && (ext == "" || strings.ContainsAny(ext, "*}")):
		ref.Form = Path
	default:
		return Reference{}
	}
	return ref
}

func slashed(file string) string { return strings.ReplaceAll(file, `\`, "/") }

func extension(file string) string { return strings.TrimPrefix(path.Ext(file), ".") }

// withoutLine cuts ":40", ":40-52" or "#L40" off a path.
func withoutLine(text string) string {
	if i := strings.IndexAny(text, ":#"); i > 0 && i+1 < len(text) && strings.Trim(text[i:], ":#L0123456789-–,+") == "" {
		return text[:i]
	}
	return text
}

// isPathLike rules out addresses, placeholders, code, and places outside the repository.
func isPathLike(text string) bool {
	if text == "" || text[0] == '~' || text[0] == '@' || text[0] == '-' || strings.ContainsAny(text, `:<>"'=;|%`) {
		return false
	}
	return !strings.Contains(text, "…") && !strings.Contains(text, "...") && !strings.Contains(text, "${") &&
		text[0] != '$' &&
		!strings.Contains(text, "node_modules/") && !strings.Contains(text, "site-packages/")
}

func isName(text string) bool {
	for i := range len(text) {
		if b := text[i]; !words.IsLetter(b) && !words.IsDigit(b) && (i == 0 || strings.IndexByte("-_:.", b) < 0) {
			return false
		}
	}
	return strings.IndexByte(text, '.') < 0 || !dataExtensions[extension(text)]
}

// isTestFunction recognises TestX, FuzzX, TestX/sub, test_x, Class::test_x and tests::x.
func isTestFunction(name string) bool {
	for _, prefix := range [...]string{"Test", "Fuzz"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok && rest != "" &&
			(words.IsUpper(rest[0]) || rest[0] == '_' || words.IsDigit(rest[0])) {
			top, _, _ := strings.Cut(name, "/")
			if strings.Contains(top, "test") {
				top, _, _ = strings.Cut(top, "[")
			}
			return isIdentifier(strings.ReplaceAll(strings.ReplaceAll(top, "::", "_"), ".test", "_"))
		}
	}
	if !strings.Contains(name, "test") {
		return false
	}
	name, _, _ = strings.Cut(name, "[")
	last := name[strings.LastIndexAny(name, ":.")+1:]
	return (strings.HasPrefix(last, "test_") || strings.Contains(name, "tests::") ||
		strings.Contains(name, "::test::")) &&
		isIdentifier(strings.ReplaceAll(strings.ReplaceAll(name, "::", "_"), ".test_", "_"))
}

func isIdentifier(text string) bool {
	for i := range len(text) {
		if b := text[i]; !words.IsLetter(b) && !words.IsDigit(b) && b != '_' && b < 0x80 {
			return false
		}
	}
	return text != ""
}

// MaxExpansions is the most names that the braces of one reference may stand for.
const MaxExpansions = 256

// Expand returns the paths that the braces of a pattern stand for.
func Expand(pattern string) ([]string, error) {
	var done []string
	for todo := []string{pattern}; len(todo) > 0; {
		next := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		before, choices, after := firstBraces(next)
		if choices == nil {
			done = append(done, next)
		}
		for i := range choices {
			todo = append(todo, before+strings.TrimSpace(choices[len(choices)-1-i])+after)
		}
		if len(done)+len(todo) > MaxExpansions {
			return nil, fmt.Errorf("brace expansion is past the limit of %d names", MaxExpansions)
		}
	}
	return done, nil
}

// firstBraces splits a pattern at its first pair of braces that hold a comma.
func firstBraces(pattern string) (before string, choices []string, after string) {
	var open, from, depth int
	for i := range len(pattern) {
		switch b := pattern[i]; {
		case b == '{':
			if depth++; depth == 1 {
				open, from = i, i+1
			}
		case b == ',' && depth == 1:
			choices, from = append(choices, pattern[from:i]), i+1
		case b == '}' && depth > 0:
			if depth--; depth == 0 && choices != nil {
				return pattern[:open], append(choices, pattern[from:i]), pattern[i+1:]
			}
		}
	}
	return "", nil, ""
}
