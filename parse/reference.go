package parse

import "adrcheck/parse/internal/cite"

// Form is what a reference looks like.
type Form string

// The forms of reference.
const (
	// FormTestFile is the path, path suffix, name or glob of a test file.
	FormTestFile Form = "test-file"
	// FormTest is FILE::TEST NAME.
	FormTest Form = "test"
	// FormFunction is the name of a Go, Python or Rust test function.
	FormFunction Form = "function"
	// FormTask is a command that runs a package script or a Make target.
	FormTask Form = "task"
	// FormScript is the path of a script, and FormPath any other path.
	FormScript Form = "script"
	FormPath   Form = "path"
	// FormName is a word, such as the id of a check.
	FormName Form = "name"
)

// Reference names a check, a test, a task or a script.
type Reference struct {
	Form Form
	// Text is the reference without a command around it or a line number after it.
	Text string
	// Files holds the paths or globs that it names, with braces expanded.
	Files []string
	// Name is the name of the test, task or check, and Tool is the program that runs a task.
	Name, Tool string
}

// ReadReferences reads text that is known to be a reference, such as a pin in the configuration.
// It returns at least one, and more for a command that names several tests.
func ReadReferences(text string) ([]Reference, error) {
	var all []Reference
	for _, ref := range cite.ReadDeliberate(text).All() {
		expanded, err := expand(ref)
		if err != nil {
			return nil, err
		}
		all = append(all, expanded)
	}
	return all, nil
}

func expand(ref cite.Reference) (Reference, error) {
	expanded := Reference{Form: Form(ref.Form), Text: ref.Text, Name: ref.Name, Tool: ref.Tool}
	if ref.File == "" {
		return expanded, nil
	}
	var err error
	expanded.Files, err = cite.Expand(ref.File)
	return expanded, err
}

// IsTestFile reports whether a path is named like a file of tests, in any language.
func IsTestFile(path string) bool { return cite.IsTestFile(path) }

// TestClass takes apart the name of a test class, with or without a package and a method, such as
// `shop.LayersTest#noCycles`. ok is false for any other name.
func TestClass(name string) (class, method string, ok bool) { return cite.TestClass(name) }
