package each

import (
	"bytes"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
)

// chooseFolders returns the folders that the globs match. A glob that matches only files stands for their folders.
func chooseFolders(tree *kind.Tree, globs, except []string) ([]string, error) {
	all := foldersOf(tree.Files())
	var chosen []string
	for _, pattern := range globs {
		found := slices.DeleteFunc(slices.Clone(all), func(name string) bool {
			// src/** is what lies below src.
			return name != pattern && (!glob.Match(pattern, name) || name+"/**" == pattern)
		})
		if len(found) == 0 && strings.Trim(path.Base(pattern), "*") != "" {
			for _, name := range glob.Select(tree.Files(), pattern) {
				found = append(found, path.Dir(name))
			}
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("the glob %s matches no folder", pattern)
		}
		chosen = append(chosen, found...)
	}
	slices.Sort(chosen)
	chosen = slices.DeleteFunc(slices.Compact(chosen), func(name string) bool { return glob.Covers(except, name) })
	if len(chosen) == 0 {
		return nil, errors.New("except leaves no folder of " + strings.Join(globs, ", "))
	}
	return chosen, nil
}

func foldersOf(files []string) (folders []string) {
	known := map[string]bool{".": true}
	for _, name := range files {
		for name = path.Dir(name); !known[name]; name = path.Dir(name) {
			known[name], folders = true, append(folders, name)
		}
	}
	return folders
}

// filesIn returns all the files below a folder that except leaves.
func filesIn(pass *kind.Pass, name string) []string {
	files := pass.Tree.Files()
	if name != "." {
		files = filesAt(files, name)
	}
	return slices.DeleteFunc(slices.Clone(files), func(file string) bool { return glob.Covers(pass.List("except"), file) })
}

// matching returns a folder's files whose text matches.
func matching(pass *kind.Pass, name string, pattern *kind.Pattern) (found []*kind.File, err error) {
	for _, path := range filesIn(pass, name) {
		source, err := pass.Tree.Open(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		if pattern.Find(source.Text, 1) != nil {
			found = append(found, source)
		}
	}
	return found, nil
}

// inFolder returns the path that sibling names for a folder, which is one inside it.
func inFolder(pass *kind.Pass, name string) string {
	return siblingOf(path.Join(name, path.Base(name)), pass.Text("sibling"))
}

func runFolders(pass *kind.Pass) kind.Report {
	c := newUnitCheck(pass)
	report := kind.Report{Subject: folder, NoSubjects: "there is no folder"}
	count := 0
	for _, name := range pass.Files {
		seen := kind.Inspection{Path: name}
		selected, message, err := c.judgeFolder(name)
		if seen.Err = err; selected {
			seen.Subjects, count = 1, count+1
		}
		if message != "" {
			seen.Offences = []kind.Offence{{Content: "folder " + path.Base(name), Message: message, Anywhere: true}}
			seen.Path, seen.Text = allowingFile(pass, name)
		}
		report.Files = append(report.Files, seen)
	}
	report.Scope = kind.Count(count, folder) + " of " + strings.Join(pass.List("files"), ", ")
	return report
}

func (c unitCheck) judgeFolder(name string) (selected bool, message string, err error) {
	if c.where != nil {
		if found, err := matching(c.Pass, name, c.where); len(found) == 0 {
			return false, "", err
		}
	}
	switch {
	case c.named != nil && !c.named.MatchString(path.Base(name)):
		message = fmt.Sprintf("the name of the folder %s does not match `%s`; rename it", name, c.Text("named"))
	case c.Has("sibling") && len(siblingFiles(c.Pass, inFolder(c.Pass, name))) == 0:
		message = inFolder(c.Pass, name) + " is missing; add it"
	case c.contains != nil:
		var found []*kind.File
		if found, err = matching(c.Pass, name, c.contains); len(found) == 0 {
			message = fmt.Sprintf("nothing in the folder %s matches `%s`; add it", name, c.Text("contains"))
		}
	}
	return true, message, err
}

// allowingFile returns the file directly in a folder that allows it for the check, or else the folder.
func allowingFile(pass *kind.Pass, name string) (string, []byte) {
	for _, inside := range filesIn(pass, name) {
		if path.Dir(inside) != name {
			continue
		}
		text, _ := pass.Tree.ReadFile(inside) // A file that cannot be read allows nothing.
		if len(kind.Inspection{Text: text}.AllowComments(pass.ID)) > 0 {
			return inside, text
		}
	}
	return name, nil
}

func spoilFolder(pass *kind.Pass, seen kind.Inspection) []kind.Mutation {
	if seen.Subjects == 0 || len(seen.Offences) > 0 {
		return nil
	}
	if pass.Has("named") {
		return renamings(pass, seen.Path)
	}
	if pass.Has("sibling") {
		m := removal(pass, inFolder(pass, seen.Path))
		m.Edits[path.Join(seen.Path, ".keep")] = []byte{}
		return []kind.Mutation{m}
	}
	contains := pass.Pattern("contains")
	m := kind.Mutation{What: "removed the required text from " + seen.Path, Edits: kind.Edits{}}
	found, _ := matching(pass, seen.Path, contains) // The folder has been judged.
	for _, source := range found {
		m.Edits[source.Path] = bytes.Clone(source.Text)
		for _, match := range contains.Find(source.Text, -1) {
			kind.Scramble(m.Edits[source.Path][match[0]:match[1]])
		}
	}
	return []kind.Mutation{m}
}

func mendFolder(pass *kind.Pass, seen kind.Inspection) []kind.Edits {
	switch {
	case pass.Has("sibling"):
		return []kind.Edits{{kind.SamplePath(inFolder(pass, seen.Path)): {}}}
	case pass.Has("contains"):
		sample, _ := kind.Sample(pass.Pattern("contains").Regexp)
		return []kind.Edits{{path.Join(seen.Path, "sample"): []byte(sample)}}
	}
	return nil
}
