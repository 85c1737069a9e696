package each

import (
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
)

func runSibling(pass *kind.Pass) (report kind.Report) {
	for _, name := range pass.Files {
		seen := missingSibling(pass, name)
		if seen.Path = name; len(seen.Offences) > 0 {
			// Only an allowance is looked for in the text, so a file that cannot be read just has none.
			seen.Text, _ = pass.Tree.ReadFile(name)
		}
		report.Files = append(report.Files, seen)
	}
	return report
}

func missingSibling(pass *kind.Pass, name string) kind.Inspection {
	switch sibling := siblingOf(name, pass.Text("sibling")); {
	case sibling == ".." || strings.HasPrefix(sibling, "../"):
		return kind.WholeFile("its sibling " + sibling + " would lie outside the root; list this file under except")
	case len(siblingFiles(pass, sibling)) == 0:
		return kind.WholeFile("its sibling " + sibling + " is missing; add it")
	}
	return kind.Inspection{}
}

// siblingFiles returns the files that a filled template stands for. Only its * is special, since
// the rest may come from a file's name, such as [id].ts.
func siblingFiles(pass *kind.Pass, sibling string) []string {
	if !strings.Contains(pass.Text("sibling"), "*") {
		return filesAt(pass.Tree.Files(), sibling)
	}
	return glob.Select(pass.Tree.Files(), strings.NewReplacer("[", `\[`, "{", `\{`, "}", `\}`, "?", `\?`).Replace(sibling))
}

// removal takes a sibling away.
func removal(pass *kind.Pass, sibling string) kind.Mutation {
	edits := kind.Edits{}
	for _, gone := range siblingFiles(pass, sibling) {
		edits[gone] = nil
	}
	return kind.Mutation{What: "removed " + sibling, Edits: edits}
}

// renamings copy a file or a folder to odd names, which keep the parts that a glob is likely to ask for.
func renamings(pass *kind.Pass, name string) (tries []kind.Mutation) {
	stem, ending, _ := strings.Cut(path.Base(name), ".")
	ending = strings.TrimSuffix("."+ending, ".")
	odds := []string{"Zz 9" + ending, "Zz 9" + stem + ending, stem + " Zz" + ending, "Zz" + path.Ext(name), stem + ".zz"}
	for _, odd := range odds {
		if pass.Pattern("named").MatchString(odd) {
			continue
		}
		m := kind.Mutation{File: path.Join(path.Dir(name), odd), Edits: kind.Edits{}}
		m.What = "copied " + name + " to " + m.File
		for _, old := range filesAt(pass.Tree.Files(), name) {
			text, _ := pass.Tree.ReadFile(old) // The name is what counts.
			m.Edits[m.File+strings.TrimPrefix(old, name)] = append([]byte{}, text...)
		}
		tries = append(tries, m)
	}
	return tries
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
	case strings.ContainsAny(filled, "{}?"):
		return "may hold only *, {name}, {stem} and {ext}"
	case filled == "folder" || filled == "." || path.Base(filled) == "..":
		return "names no file"
	}
	return ""
}
