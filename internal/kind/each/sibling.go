package each

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/kind"
)

func runSibling(pass *kind.Pass) (report kind.Report) {
	for _, file := range pass.Files {
		var seen kind.Inspection
		switch sibling := siblingOf(file, pass.Text("sibling")); {
		case sibling == ".." || strings.HasPrefix(sibling, "../"):
			seen = kind.WholeFile(fmt.Sprintf("its sibling %s would lie outside the root; list this file under except", sibling))
		case len(filesAt(pass.Tree.Files(), sibling)) == 0:
			seen = kind.WholeFile(fmt.Sprintf("its sibling %s is missing; add it", sibling))
		}
		if seen.Path = file; len(seen.Offences) > 0 {
			// Only an allowance is looked for in the text, so a file that cannot be read just has none.
			seen.Text, _ = pass.Tree.ReadFile(file)
		}
		report.Files = append(report.Files, seen)
	}
	return report
}

// siblingOf returns the path, from the root, that the template names for a file.
func siblingOf(file, template string) string {
	folder, name := path.Dir(file), path.Base(file)
	extension := path.Ext(name)
	return path.Join(folder, strings.NewReplacer(
		"{name}", name, "{stem}", strings.TrimSuffix(name, extension), "{ext}", strings.TrimPrefix(extension, "."),
	).Replace(template))
}

// filesAt returns the file of that path, or else the files in the folder of that path.
func filesAt(all []string, name string) []string {
	if i, found := slices.BinarySearch(all, name); found {
		return all[i : i+1]
	}
	first, _ := slices.BinarySearch(all, name+"/")
	last, _ := slices.BinarySearch(all, name+string(rune('/'+1)))
	return all[first:last]
}

// siblingFault says what is wrong with a sibling's template, or returns "".
func siblingFault(template string) string {
	switch filled := siblingOf("folder/file.txt", template); {
	case strings.HasPrefix(template, "/") || strings.ContainsAny(template, `\:`):
		return "must be relative to each file's folder, with / between folders"
	case strings.ContainsAny(filled, "{}*?"):
		return "is not a glob; it may hold {name}, {stem} and {ext}"
	case filled == "folder" || filled == "." || path.Base(filled) == "..":
		return "names no file"
	}
	return ""
}
