package fix

import (
	"net/url"
	"path"
	"slices"
	"strings"

	"adrcheck/model"
	"adrcheck/parse"
)

// mender works out what a renamed file is to be called.
type mender struct {
	tree    model.Tree
	renames map[string]string
	// gone and present map a file's name to its old paths, and to the paths that exist.
	gone, present map[string][]string
}

func newMender(tree model.Tree, renames map[string]string) *mender {
	m := &mender{tree: tree, renames: renames, gone: map[string][]string{}, present: map[string][]string{}}
	for _, file := range tree.Files() {
		m.present[path.Base(file)] = append(m.present[path.Base(file)], file)
	}
	for old := range renames {
		m.gone[path.Base(old)] = append(m.gone[path.Base(old)], old)
	}
	return m
}

// ending returns the paths in a map by name that end with a path.
func ending(byName map[string][]string, suffix string) (found []string) {
	for _, file := range byName[path.Base(suffix)] {
		if file == suffix || strings.HasSuffix(file, "/"+suffix) {
			found = append(found, file)
		}
	}
	return found
}

// renamed returns the old path that a record means by a name, and the file's path today, if
// there is just one answer and that file exists.
func (m *mender) renamed(record, name string, whole bool) (old, today string) {
	candidates := []string{path.Clean(name)}
	switch {
	case whole:
	case strings.HasPrefix(name, "../") || strings.HasPrefix(name, "./") &&
		m.renames[path.Join(path.Dir(record), name)] != "":
		candidates[0] = path.Join(path.Dir(record), name)
	case len(ending(m.present, candidates[0])) > 0:
		// The file is there; it is the test in it that is gone.
		return "", ""
	default:
		candidates = nearest(record, candidates[0], ending(m.gone, candidates[0]))
	}
	for _, candidate := range candidates {
		if today != "" && m.renames[candidate] != today {
			return "", ""
		}
		old, today = max(old, candidate), m.renames[candidate]
	}
	if !slices.Contains(m.present[path.Base(today)], today) || slices.Contains(m.present[path.Base(old)], old) {
		return "", ""
	}
	return old, today
}

// nearest narrows the paths that end with a name to the one that it reaches from a folder above the record.
func nearest(record, name string, candidates []string) []string {
	for dir := path.Dir(record); ; dir = path.Dir(dir) {
		if near := path.Join(dir, name); slices.Contains(candidates, near) {
			return []string{near}
		}
		if dir == path.Dir(dir) {
			return candidates
		}
	}
}

func (m *mender) mend(record string, c *parse.Citation) (edits []Edit) {
	if len(c.Files) != 1 {
		return nil
	}
	old, today := m.renamed(record, c.Files[0], c.Linked)
	// These would end the code span, the comment or the link that holds the name.
	if today == "" || strings.ContainsAny(today, "`<>|\n") {
		return nil
	}
	for _, spelling := range c.Spellings {
		var name string
		if spelling.Target {
			name = linkTarget(record, spelling.Text, today)
		} else {
			name = m.inStyle(record, spelling.Text, old, today)
		}
		if name != spelling.Text {
			edits = append(edits, Edit{
				Path: record, Line: spelling.Line, Column: spelling.Column, Old: spelling.Text, New: name,
				Offset: spelling.Offset, EndOffset: spelling.EndOffset,
			})
		}
	}
	return edits
}

// inStyle names a file as its old self was named: by its whole path, by a relative one, or by as
// many last parts as before, with more only where those would name other files too.
func (m *mender) inStyle(record, written, old, today string) string {
	if strings.Contains(written, `\`) {
		return strings.ReplaceAll(m.inStyle(record, strings.ReplaceAll(written, `\`, "/"), old, today), "/", `\`)
	}
	switch name := path.Clean(written); {
	case strings.HasPrefix(written, ".") && strings.Contains(written, "./") &&
		path.Join(path.Dir(record), written) == old:
		return relative(record, written, today)
	case name == old && strings.Contains(written, "/"):
		return strings.TrimSuffix(written, name) + today
	case !strings.HasSuffix("/"+old, "/"+name):
		// The text of a link, which never named the file.
		return written
	}
	parts := strings.Split(today, "/")
	for n := strings.Count(written, "/") + 1; n < len(parts); n++ {
		if suffix := path.Join(parts[len(parts)-n:]...); len(ending(m.present, suffix)) == 1 {
			return suffix
		}
	}
	return today
}

func linkTarget(record, written, today string) string {
	target := "/" + today
	if !strings.HasPrefix(written, "/") {
		target = relative(record, written, today)
	}
	if strings.Contains(written, "%") || strings.ContainsAny(target, "()#?%") ||
		strings.Contains(target, " ") && !strings.Contains(written, " ") {
		return strings.NewReplacer("(", "%28", ")", "%29").Replace((&url.URL{Path: target}).EscapedPath())
	}
	return target
}

// relative returns the way from a record to a file, with "./" if the old way had it.
func relative(record, written, file string) string {
	up := ""
	dir := path.Dir(record)
	for ; dir != path.Dir(dir) && !strings.HasPrefix(file, dir+"/"); dir = path.Dir(dir) {
		up += "../"
	}
	if up == "" && strings.HasPrefix(written, ".") {
		up = "./"
	}
	return up + strings.TrimPrefix(file, dir+"/")
}
