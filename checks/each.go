package checks

import (
	"fmt"
	"path"
	"slices"
	"strings"
)

func wholeFileOffence(format string, args ...any) inspection {
	return inspection{offences: []offence{{content: wholeFileContent, message: fmt.Sprintf(format, args...), anywhere: true}}}
}

func containsInspector(spec Spec) textInspector {
	pattern := compileLineRegexp(spec.Contains)
	return func(_ string, text []byte) inspection {
		if pattern.Match(text) {
			return inspection{}
		}
		return wholeFileOffence("nothing in this file matches `%s`; add it", spec.Contains)
	}
}

func siblingInspector(tree Tree, spec Spec) inspector {
	all := tree.Files()
	return func(file string) inspection {
		var seen inspection
		switch sibling := siblingOf(file, spec.Sibling); {
		case sibling == ".." || strings.HasPrefix(sibling, "../"):
			seen = wholeFileOffence("its sibling %s would lie outside the root; list this file under except", sibling)
		case len(filesAt(all, sibling)) == 0:
			seen = wholeFileOffence("its sibling %s is missing; add it", sibling)
		default:
			return seen
		}
		// Only an allowance is looked for in the text, so a file that cannot be read just has none.
		seen.text, _ = readSource(tree, file)
		return seen
	}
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
