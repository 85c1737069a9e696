package same

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/kind"
)

// triedNames bounds the names that a proof changes in one direction.
const triedNames = 4

// mutations renames a name that both sets hold, on one side and then on the other.
func mutations(pass *kind.Pass, _ kind.Report) (ways [][]kind.Mutation) {
	all, _ := directions(pass) // The check has given an answer.
	for _, d := range all {
		var attempts []kind.Mutation
		shared := slices.DeleteFunc(d.names(pass), func(name string) bool { return d.to.members[name] == nil })
		for _, name := range shared[:min(len(shared), triedNames)] {
			first := d.from.members[name][0]
			for _, other := range otherNames(first.Text) {
				lost := rename(pass, d.to, name, other)
				lost.File = first.file.Path
				attempts = append(attempts, lost, rename(pass, d.from, name, other))
			}
		}
		ways = append(ways, attempts)
	}
	return ways
}

// otherNames keep the shape of a name, so that the pattern or the glob that took it takes them too.
func otherNames(name string) []string {
	stem, ending := strings.TrimSuffix(name, path.Ext(name)), path.Ext(name)
	if stem == "" {
		return []string{name + "z"}
	}
	scrambled := []byte(stem)
	kind.Scramble(scrambled[len(scrambled)-1:])
	return []string{stem + stem[len(stem)-1:] + ending, string(scrambled) + ending}
}

func rename(pass *kind.Pass, s *set, name, other string) kind.Mutation {
	members := s.members[name]
	m := kind.Mutation{File: members[0].file.Path, Edits: kind.Edits{}}
	m.What = fmt.Sprintf("changed %q to %q in %s", members[0].Text, other, m.File)
	for _, one := range slices.Backward(members) {
		file := one.file.Path
		text, edited := m.Edits[file]
		if !edited {
			text, _ = pass.Tree.ReadFile(file) // One that is only named need not be readable.
		}
		if !s.settings.Has("name") {
			m.Edits[file] = kind.Replace(text, one.Span, other)
			continue
		}
		searched := file
		if s.settings.Text("name") == "folder" {
			searched = path.Dir(file)
		}
		if at := strings.LastIndex(searched, one.Text); at >= 0 {
			m.File = file[:at] + other + file[at+len(one.Text):]
			m.Edits[file], m.Edits[m.File] = nil, append([]byte{}, text...)
			m.What = "renamed " + file + " to " + m.File
		}
	}
	return m
}
