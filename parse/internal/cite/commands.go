package cite

import (
	"slices"
	"strings"

	"adrcheck/parse/internal/words"
)

var (
	packageManagers = words.NewSet("npm pnpm yarn bun")
	// managerCommands are the package managers' own, which run no script.
	managerCommands = words.NewSet(`install i ci add remove update upgrade up exec dlx x publish pack audit init
		create link list ls why outdated version deploy dedupe prune rebuild workspace workspaces view info config
		import patch fetch store`)
	// valueFlags take the next word as their value.
	valueFlags = words.NewSet("-C -f -w -F --filter --prefix --dir --cwd --workspace --directory --file")
	// taskRunners holds, for each of these tools, its flags that take a value.
	taskRunners = map[string][]string{
		"composer": {"-d", "--working-dir"},
		"just":     {"-f", "--justfile", "-d", "--working-directory"},
		"task":     {"-t", "--taskfile", "-d", "--dir"},
	}
	// composerCommands are Composer's own and those of common plugins, which run no script.
	composerCommands = words.NewSet(`install i update u require remove validate audit outdated show why why-not
		exec init dump-autoload dumpautoload check-platform-reqs licenses config global bump diagnose normalize
		unused bin`)
	// launchers run the file or test that follows them.
	launchers = words.NewSet(`node npx tsx deno bun pnpm yarn npm vitest jest mocha playwright pytest python
		python3 uv poetry go cargo bash sh pwsh ruby rspec php bats`)
)

func isCommand(text string) bool {
	first, _, spaced := strings.Cut(text, " ")
	return spaced && (launchers[first] || first == "cd" || isSetting(first) || strings.HasPrefix(first, "./"))
}

// isSetting reports whether a word sets a variable for the command after it.
func isSetting(word string) bool {
	name, _, sets := strings.Cut(word, "=")
	return sets && isIdentifier(name) && name == strings.ToUpper(name)
}

// readPhrase reads a reference with spaces in it: a command, or a path.
func readPhrase(text string) Reference {
	first, rest, _ := strings.Cut(text, " ")
	switch {
	case strings.Contains(rest, " && ") && (isCommand(text) || first == "make" || taskRunners[first] != nil ||
		ReadPath(first).Form == Script):
		return readChain(text)
	case isSetting(first):
		ref := Read(rest)
		ref.inferred = true
		return ref
	case taskRunners[first] != nil:
		return readRunnerTask(text, first, strings.Fields(rest))
	case first == "make" || packageManagers[first]:
		if ref := readTask(text, first, strings.Fields(rest)); ref.Form != None {
			return ref
		}
	}
	if launchers[first] {
		return readArguments(text, first, rest)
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

// readChain reads commands that are joined by "&&". One that names nothing is kept as a name.
func readChain(text string) Reference {
	var found []Reference
	folder := ""
	for command := range strings.SplitSeq(text, " && ") {
		if strings.HasPrefix(command, "cd ") {
			folder = command + " && "
			continue
		}
		ref := Read(strings.TrimSpace(command))
		if ref.Form == None || ref.Form == Name {
			ref = Reference{Form: Name, Text: command, Name: command, inferred: true}
		}
		if ref.Form == Task {
			ref.Text = folder + ref.Text
		}
		ref.inferred = ref.inferred || folder != ""
		found = append(found, ref.All()...)
	}
	return joined(found)
}

func joined(found []Reference) Reference {
	if len(found) == 0 {
		return Reference{}
	}
	first := found[0]
	first.More = found[1:]
	return first
}

func readTask(text, tool string, arguments []string) Reference {
	run := false
	for i := 0; i < len(arguments); i++ {
		switch word := arguments[i]; {
		case valueFlags[word] && (tool != "pnpm" && tool != "make" || word != "-w"),
			tool == "yarn" && word == "workspace" && i == 0:
			i++
		case word[0] == '-' || strings.Contains(word, "="):
		case tool != "make" && !run && (word == "run" || word == "run-script"):
			run = true
		case !isName(word) || codeExtensions[extension(word)]:
			return Reference{}
		case tool != "make" && !run && (managerCommands[word] || launchers[word] || tool == "bun" ||
			tool == "npm" && word != "test"):
			return Reference{}
		default:
			if ref := readArguments(text, "", strings.Join(arguments[i+1:], " ")); ref.Form == TestFile && !ref.inferred {
				return ref
			}
			return Reference{Form: Task, Text: text, Name: word, Tool: tool}
		}
	}
	return Reference{}
}

// readRunnerTask reads a command of Composer, just or Task.
func readRunnerTask(text, tool string, arguments []string) Reference {
	run := false
	for i := 0; i < len(arguments); i++ {
		switch word := arguments[i]; {
		case slices.Contains(taskRunners[tool], word):
			i++
		case word[0] == '-' || strings.Contains(word, "="):
		case tool == "composer" && !run && (word == "run" || word == "run-script"):
			run = true
		case !isName(strings.TrimPrefix(word, "_")) || tool == "composer" && !run && composerCommands[word]:
			return Reference{}
		default:
			return Reference{Form: Task, Text: text, Name: word, Tool: tool}
		}
	}
	return Reference{}
}
