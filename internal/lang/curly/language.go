package curly

import (
	"strings"

	"adrcheck/internal/lang"
	"adrcheck/internal/lang/scan"
)

// Spellings returns each name in a text, both with its namespace and without.
func Spellings(namespace, names string) (all []string) {
	for name := range strings.FieldsSeq(names) {
		all = append(all, name, join(namespace, name))
	}
	return all
}

// Language completes a language with the functions of its dialect, which is made when first needed.
func Language(language lang.Language, dialect func() *Dialect) *lang.Language {
	language.Scan = func(file, source string, query scan.Query) (scan.File, error) {
		return dialect().Scan(file, source, query)
	}
	language.Outline = func(file, source string) (lang.Outline, error) { return dialect().Outline(file, source) }
	language.AddUse = func(source string, query scan.Query) string { return dialect().AddUse(source, query) }
	language.Tests = func(file, source string) (lang.TestFile, error) { return dialect().Tests(file, source) }
	language.AddImport = func(source, module string) string { return dialect().AddImport(source, module) }
	language.IsStandard = func(module string) bool { return dialect().IsStandard(module) }
	language.IsTestFile, language.ImplicitImports = IsTestFile, true
	return &language
}
