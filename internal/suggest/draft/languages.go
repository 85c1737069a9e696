package draft

import (
	"path"
	"strings"

	"adrcheck/internal/lang/languages"
)

// languageOf names a source file's language in lower case, or returns "" for a file that is no code.
// A language without a scanner goes by its ending.
func languageOf(file string) string {
	const unscanned = ".dart .rb .swift .scala .ex .exs .c .cc .cpp .h .vue .svelte .lua .zig"
	if language := languages.Of(file); language != nil {
		first, _, _ := strings.Cut(strings.ToLower(language.Name), " ")
		return strings.TrimRight(first, ",")
	}
	if ending := path.Ext(file); listed(unscanned, ending) {
		return ending
	}
	return ""
}

func isScanned(language string) bool { return !strings.HasPrefix(language, ".") }

// languageNamed turns a language as a record names it, or a file ending, into the name that languageOf gives.
func languageNamed(name string) string {
	endings := map[string]string{
		"typescript": ".ts", "javascript": ".js", "python": ".py", "rust": ".rs", "kotlin": ".kt", "c#": ".cs", "ruby": ".rb",
	}
	if name == "" {
		return ""
	}
	ending, known := endings[name]
	if !known {
		ending = "." + strings.TrimPrefix(name, ".")
	}
	if language := languageOf(ending); language != "" {
		return language
	}
	return ending
}
