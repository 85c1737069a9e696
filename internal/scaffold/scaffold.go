// Package scaffold writes a project's first configuration. All of it but the version is commented
// out, so the file changes nothing until someone switches a part on.
package scaffold

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"adrcheck/internal/config"
	"adrcheck/internal/discover"
	"adrcheck/model"
)

// maxFolders keeps the line of folders readable.
const maxFolders = 8

// Config returns a configuration for a tree and the records found in it.
func Config(tree model.Tree, records []string) []byte {
	var text strings.Builder
	text.WriteString("# adrcheck: every key is optional. Remove the \"# \" before a setting to switch it on.\n")
	fmt.Fprintf(&text, "version: %d\n", config.Version)

	text.WriteString("\n# Records are found by the names of their folders, new ones too. To fix the list instead:\n")
	fmt.Fprintf(&text, "# docs: %s\n", flowList(folders(records)))

	if runners := detectRunners(tree); len(runners) > 0 {
		text.WriteString("\n# Run the tests that records name (\"Pinned by `FILE::TEST`.\"), and believe them:\n")
		text.WriteString("# runners:\n")
		for _, r := range runners {
			fmt.Fprintf(&text, "#   - {runner: %s, files: %s}\n", r.name, flowList(r.files))
		}
	}
	text.WriteString(`
# Guard the code itself, and pin a claim to the guard ("Pinned by ` + "`one-launcher`" + `."):
# checks:
#   one-launcher: {kind: forbid, files: ["src/**"], except: ["src/launch.*"], pattern: 'spawn\(', ratchet: true}

# Change a rule's level; ` + "`adrcheck explain`" + ` lists the rules:
# rules: {vague-pin: error}
`)
	return []byte(text.String())
}

// folders returns the outermost folders that hold the records.
func folders(records []string) []string {
	var sorted []string
	for _, place := range discover.Places(records) {
		sorted = append(sorted, place.Path)
	}
	if len(sorted) <= maxFolders {
		return sorted
	}
	// A monorepo has the same folder in each package.
	for i, dir := range sorted {
		sorted[i] = "**/" + path.Base(dir)
	}
	slices.Sort(sorted)
	return slices.Compact(sorted)
}

func flowList(values []string) string {
	quoted := make([]string, len(values))
	for i, value := range values {
		quoted[i] = strconv.Quote(value)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
