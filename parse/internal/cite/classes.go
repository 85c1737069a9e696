package cite

import (
	"strings"

	"adrcheck/parse/internal/words"
)

// TestClass takes apart the name of a test class, with its package or namespace left off, and of
// one of its methods: `shop.LayersTest#noCycles`, `Shop\LayersTest::testNoCycles`.
func TestClass(text string) (class, method string, ok bool) {
	parts := strings.FieldsFunc(strings.TrimSuffix(text, "()"), func(c rune) bool { return strings.ContainsRune(`.#:\`, c) })
	for _, part := range parts {
		if !isIdentifier(part) {
			return "", "", false
		}
	}
	switch n := len(parts); {
	case n > 0 && isTestClass(parts[n-1]):
		return parts[n-1], "", true
	case n > 1 && isTestClass(parts[n-2]) && !codeExtensions[parts[n-1]] && !dataExtensions[parts[n-1]] &&
		parts[n-1] != "class":
		return parts[n-2], parts[n-1], true
	}
	return "", "", false
}

func isTestClass(name string) bool {
	for _, suffix := range [...]string{"Test", "Tests", "IT"} {
		if stem, ok := strings.CutSuffix(name, suffix); ok && stem != "" {
			return words.IsUpper(stem[0]) && stem != strings.ToUpper(stem) && !strings.HasPrefix(stem, "Test")
		}
	}
	return false
}

// kindsOfTest are the words of a name that is a framework's annotation, a project or a sort of
// test, such as SpringBootTest or IntegrationTests.
var kindsOfTest = words.NewSet(`unit integration functional acceptance component contract system smoke e2e end to
	ui api base abstract parameterized repeated dynamic arch architecture spring boot web mvc flux data jpa jdbc
	mongo redis json rest client quarkus micronaut application module android hilt small medium large flaky
	before after run hit ab load performance property snapshot instrumented kernel`)

// namesOneClass reports whether a test class's name can only be that of a test of this project.
func namesOneClass(text string) bool {
	class, _, _ := TestClass(text)
	var spaced strings.Builder
	for i := range len(class) {
		if i > 0 && words.IsUpper(class[i]) && words.IsLower(class[i-1]) {
			spaced.WriteByte(' ')
		}
		spaced.WriteByte(class[i])
	}
	found := words.Of(spaced.String())
	for _, word := range found[:max(0, len(found)-1)] {
		if !kindsOfTest[word] && !placeholders[word] {
			return true
		}
	}
	return false
}
