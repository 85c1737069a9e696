package cite

import (
	"strings"

	"adrcheck/parse/internal/words"
)

var (
	packageManagers = words.NewSet("npm pnpm yarn bun")
	// managerCommands are the package managers' own, which run no script.
	managerCommands = words.NewSet(`install i ci add remove update upgrade up exec dlx x publish pack audit init create link list ls why
		outdated version deploy dedupe prune rebuild workspace workspaces view info config import patch fetch store`)
	// valueFlags take the next word as their value.
	valueFlags = words.NewSet("-C -f -w -F --filter --prefix --dir --cwd --workspace")
	// launchers run the file or test that follows them.
	launchers = words.NewSet(`node npx tsx deno bun pnpm yarn npm vitest jest mocha playwright pytest python python3 uv poetry go cargo
		bash sh pwsh ruby rspec php bats`)
)

func isCommand(text string) bool {
	first, _, spaced := strings.Cut(text, " ")
	return spaced && (launchers[first] || strings.HasPrefix(first, "./"))
}

// readPhrase reads a reference with spaces in it: a command, or a path.
func readPhrase(text string) Reference {
	first, rest, _ := strings.Cut(text, " ")
	if first == "make" || packageManagers[first] {
		if ref := readTask(text, first, strings.Fields(rest)); ref.Form != None {
			return ref
		}
	}
	if launchers[first] {
		return readArguments(strings.Fields(rest))
	}
	if ref := ReadPath(first); ref.Form == Script {
		return ref
	}
	if strings.ContainsAny(first, "/{") && !codeExtensions[extension(first)] && !strings.Contains(text, " -") {
		if ref := ReadPath(text); ref.Form == TestFile {
			return ref
		}
	}
	return Reference{}
}

func readTask(text, tool string, arguments []string) Reference {
	run := false
	for i := 0; i < len(arguments); i++ {
		switch word := arguments[i]; {
		case valueFlags[word]:
			i++
		case word[0] == '-' || strings.Contains(word, "="):
		case tool != "make" && !run && (word == "run" || word == "run-script"):
			run = true
		case !isName(word) || codeExtensions[extension(word)]:
			return Reference{}
		case tool != "make" && !run && (managerCommands[word] || launchers[word] || tool == "bun" || tool == "npm" && word != "test"):
			return Reference{}
		default:
			if ref := readArguments(arguments[i+1:]); ref.Form == TestFile {
				return ref
			}
			return Reference{Form: Task, Text: text, Name: word, Tool: tool}
		}
	}
	return Reference{}
}

// readArguments returns the first test or script among a command's arguments.
func readArguments(arguments []string) Reference {
	for _, argument := range arguments {
		argument = strings.Trim(strings.TrimPrefix(argument, "-run="), `"'^$`)
		if ref := Read(argument); ref.Form == TestFile || ref.Form == Test || ref.Form == Function || ref.Form == Script {
			return ref
		}
	}
	return Reference{}
}
