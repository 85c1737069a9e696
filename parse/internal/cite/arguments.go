package cite

import (
	"path"
	"slices"
	"strings"

	"adrcheck/parse/internal/words"
)

const spareChoice = "\x00"

var (
	// idleFlags take a value that is not among the tests to run.
	idleFlags = words.NewSet(`--ignore --ignore-glob --deselect --exclude --testPathIgnorePatterns -skip --skip
		--config --rootdir --cov --import --require --loader --package --features --manifest-path --target --bin
		-tags -timeout -count -coverpkg -bench`)
	cargoIdleFlags = words.NewSet("-p -F -j -E --jobs --profile --test-threads")
	// filterFlags take an expression that chooses tests by name.
	filterFlags = words.NewSet("-run -k")
	// alternatives turns the choices of a regular expression into braces. Each pair gets a spare
	// choice, since one without a comma is not expanded.
	alternatives = strings.NewReplacer("(?:", "{", "(", "{", ")", ","+spareChoice+"}", "|", ",", "^", "", "$", "")
)

// readArguments returns the tests among a command's arguments, or else the script that it starts.
func readArguments(text, tool, rest string) Reference {
	arguments := splitArguments(rest)
	// named holds the tests that are spelt out, and wide the folders and packages of tests.
	var named, wide []Reference
	runsTests := tool == "pytest" || slices.Contains(arguments, "pytest") ||
		slices.Contains(arguments[:min(1, len(arguments))], "test")
	for i := 0; i < len(arguments); i++ {
		flag, value, attached := strings.Cut(arguments[i], "=")
		idle := idleFlags[flag] || tool == "cargo" && cargoIdleFlags[flag]
		if !attached && (idle || filterFlags[flag] || tool == "cargo" && flag == "--test") && i+1 < len(arguments) {
			i++
			value = arguments[i]
		}
		switch ref := Read(strings.Trim(arguments[i], "^$")); {
		case idle:
		case filterFlags[flag]:
			named = append(named, readFilter(flag, value)...)
		case tool == "cargo" && flag == "--test":
			wide = append(wide, Reference{Form: TestFile, Text: "tests/" + value + ".rs", File: "tests/" + value + ".rs",
				inferred: true})
		case tool == "go" && runsTests && (flag == "." || strings.HasPrefix(flag, "./") && extension(flag) != "go"):
			wide = append(wide, goPackages(flag))
		case ref.Form == TestFile || ref.Form == Test || ref.Form == Function:
			named = append(named, ref.All()...)
		case ref.Form == Script && len(named) == 0:
			return ref
		case tool == "cargo" && runsTests && i > 0 && ref.Form == Name:
			named = append(named, Reference{Form: Function, Text: ref.Text, Name: ref.Name, inferred: true})
		case runsTests && flag != "test" && (ref.Form == Path || ref.Form == Name) && inTestFolder(ref.Text):
			wide = append(wide, Reference{Form: Path, Text: ref.Text, File: slashed(ref.Text), inferred: true})
		}
	}
	// A name narrows the folders, and a file stands beside them.
	if !slices.ContainsFunc(named, func(r Reference) bool { return r.File == "" }) {
		named = append(named, wide...)
	}
	if len(named) == 1 && named[0].inferred && named[0].Form == TestFile {
		named[0].Text = text
	}
	return joined(named)
}

// splitArguments splits at spaces outside quotes, and drops the quotes.
func splitArguments(text string) (arguments []string) {
	if !strings.ContainsAny(text, `"'`) {
		return strings.Fields(text)
	}
	var quote rune
	for argument := range strings.FieldsFuncSeq(text, func(r rune) bool {
		if r == quote {
			quote = 0
		} else if quote == 0 && (r == '"' || r == '\'') {
			quote = r
		}
		return r == ' ' && quote == 0
	}) {
		if at := strings.IndexAny(argument, `"'`); at >= 0 {
			argument = strings.ReplaceAll(argument, argument[at:at+1], "")
		}
		arguments = append(arguments, argument)
	}
	return arguments
}

// readFilter returns the tests of go's "-run A|B" or pytest's "-k 'a or b'".
func readFilter(flag, filter string) (found []Reference) {
	var names []string
	if flag == "-k" {
		if names = strings.FieldsFunc(filter, func(r rune) bool {
			return strings.ContainsRune(" ()",
				r)
		}); slices.Contains(names, "not") {
			return nil
		}
	} else if names, _ = Expand(alternatives.Replace("(" + filter + ")")); names == nil {
		names = []string{filter}
	}
	for _, name := range names {
		if strings.Contains(name, spareChoice) {
			continue
		}
		if isTestFunction(name) {
			found = append(found, Reference{Form: Function, Text: name, Name: name})
		} else if flag == "-run" && name != "" {
			found = append(found, Reference{Form: Name, Text: name, Name: name, inferred: true})
		}
	}
	return found
}

// goPackages returns the test files of "./pkg" or "./pkg/...".
func goPackages(pattern string) Reference {
	glob := path.Join(strings.Replace(pattern, "...", "**", 1), "*_test.go")
	return Reference{Form: TestFile, Text: pattern, File: glob, inferred: true}
}
