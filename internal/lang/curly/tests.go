package curly

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// IsTestFile reports whether a file is named after a test class.
func IsTestFile(file string) bool {
	stem := lang.Stem(path.Base(file))
	return strings.HasSuffix(stem, "Test") || strings.HasSuffix(stem, "Tests") || strings.HasSuffix(stem, "IT") ||
		strings.HasSuffix(stem, "Spec") && strings.Contains("/"+file, "/test/")
}

// testMarks end the names of the annotations that make a test, in JUnit, TestNG, jqwik, xUnit, NUnit,
// MSTest and PHPUnit. A project's own annotations are as a rule named after these.
var testMarks = []string{
	"Test", "TestFactory", "TestTemplate", "Property", "Fact", "Theory", "TestCase", "TestCaseSource", "TestMethod",
}

// Tests reads the tests of a file. Its error is a *scan.Error.
func (d *Dialect) Tests(_, source string) (lang.TestFile, error) {
	f, err := d.Read(source)
	if err != nil {
		return lang.TestFile{}, err
	}
	var file lang.TestFile
	inherits := false
	for _, declared := range f.declarations {
		switch name := f.Text(declared.Name); {
		case declared.Kind == lang.Class:
			inherits = inherits || f.hasBase(declared)
		case f.isTest(declared, source):
			file.Tests = append(file.Tests, lang.Test{Name: name, Span: f.Span(declared.Range)})
		default:
			file.Helpers = append(file.Helpers, name)
		}
	}
	// A test may be a field, a title, or a method of a base class. So a name only has to occur, and in a
	// class with no base, outside the comments.
	if !inherits {
		source = without(source, f.comments)
	}
	file.Find = lang.FindInText(source)
	return file, nil
}

func without(source string, spans []scan.Span) string {
	var kept strings.Builder
	from := 0
	for _, span := range spans {
		kept.WriteString(source[from:span.Start] + " ")
		from = span.End
	}
	return kept.String() + source[from:]
}

// hasBase reports whether a class may have tests that it does not declare.
func (f *File) hasBase(class Declaration) bool {
	heading := scan.Range{From: class.Name, To: max(class.Body, class.Name)}
	base := f.Find(heading, "extends", "implements", ":")
	usesTrait := f.Sigils && f.Is(class.Body+1, "use")
	return usesTrait || f.Is(class.Name-2, "partial") || base < heading.To && lastPart(f.Text(base+1)) != "TestCase"
}

func (f *File) isTest(function Declaration, source string) bool {
	class := f.ClassOf(function.Name)
	if class == nil {
		return false
	}
	for i := function.From; i < function.Name; i++ {
		isMark := func(mark string) bool { return strings.HasSuffix(f.Text(i), mark) }
		if f.roles[i] == mention && f.Is(i-1, "@", "[", "#[", ",", ".") && slices.ContainsFunc(testMarks, isMark) {
			return true
		}
	}
	if !f.Sigils {
		return false
	}
	before := source[f.At(function.From-1).End:f.At(function.From).Start]
	isPrivate := f.Find(scan.Range{From: function.From, To: function.Name}, "private", "protected") < function.Name
	isMarked := slices.Contains(strings.Fields(before), "@test")
	return !isPrivate && (strings.HasPrefix(f.Text(function.Name), "test") || isMarked)
}
