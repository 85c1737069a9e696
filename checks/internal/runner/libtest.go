package runner

import (
	"fmt"
	"slices"
	"strings"

	"adrcheck/checks/internal/testcase"
)

// parseTestList reads the output of a Rust test program's --list.
func parseTestList(output string) []string {
	var names []string
	for line := range strings.Lines(output) {
		if name, ok := strings.CutSuffix(strings.TrimSpace(line), ": test"); ok && name != "" && name[0] != '-' {
			names = append(names, name)
		}
	}
	return names
}

// countTestLists counts the programs that answered --list, by the line that closes each list.
func countTestLists(output string) (n int) {
	for line := range strings.Lines(output) {
		words := strings.Fields(line)
		if len(words) == 4 && strings.HasPrefix(words[1], "test") && strings.HasPrefix(words[3], "benchmark") {
			n++
		}
	}
	return n
}

// parseLibtest reads a run of the named tests with --show-output. The line for each test can be
// torn apart by whatever its children print, so the results come from the closing lists, which
// must agree with the closing counts.
func parseLibtest(output string, names []string) (cases []testcase.Case, complete bool) {
	output = strings.ReplaceAll(output, "\r\n", "\n")
	end := strings.LastIndex(output, "\ntest result: ")
	if end < 0 {
		return nil, false
	}
	var word string
	var passes, failures, ignored int
	const summary = "test result: %s %d passed; %d failed; %d ignored;"
	if _, err := fmt.Sscanf(output[end+1:], summary, &word, &passes, &failures, &ignored); err != nil {
		return nil, false
	}
	output = output[:end]
	passed, failed := closingList(output, "successes", passes), closingList(output, "failures", failures)
	printed := failureOutputs(output, failed)
	for _, name := range names {
		c := testcase.Case{Path: strings.SplitN(name, "::", testcase.MaxDepth)}
		switch {
		case failed[name]:
			c.Status, c.Output = testcase.Failed, printed[name]
			failures--
		case passed[name]:
			c.Status = testcase.Passed
			passes--
		default:
			c.Status, c.Note = testcase.Skipped, "is ignored"
			ignored--
		}
		cases = append(cases, c)
	}
	if passes != 0 || failures != 0 || ignored != 0 {
		return nil, false
	}
	return cases, true
}

// closingList returns the names in the last list of that heading and length.
func closingList(output, heading string, length int) map[string]bool {
	for _, block := range slices.Backward(strings.Split(output, "\n"+heading+":\n")[1:]) {
		names := map[string]bool{}
		for line := range strings.Lines(block) {
			name, indented := strings.CutPrefix(line, "    ")
			if !indented {
				break
			}
			names[strings.TrimSpace(name)] = true
		}
		if len(names) == length {
			return names
		}
	}
	return nil
}

func failureOutputs(output string, failed map[string]bool) map[string]string {
	printed := map[string]string{}
	for _, block := range strings.Split(output, "\n---- ")[1:] {
		if name, text, _ := strings.Cut(block, " stdout ----\n"); failed[name] {
			for _, trailer := range []string{"\nfailures:\n", "\nstack backtrace:\n", "\nnote: run with `RUST_BACKTRACE"} {
				text, _, _ = strings.Cut(text, trailer)
			}
			printed[name] = text
		}
	}
	return printed
}

// cargoProgress are the words that start the lines that depend on what was built before.
var cargoProgress = []string{
	"Blocking", "Compiling", "Downloaded", "Downloading", "Finished", "Locking", "Running", "Updating",
}

func withoutCargoProgress(output string) string {
	var kept strings.Builder
	for line := range strings.Lines(output) {
		word, _, _ := strings.Cut(strings.TrimSpace(line), " ")
		if line[0] != ' ' || !slices.Contains(cargoProgress, word) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}
