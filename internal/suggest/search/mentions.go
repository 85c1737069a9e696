package search

import (
	"iter"
	"path"
	"slices"
	"strings"
)

// names yields what could be the name or the path of a file, with its offset.
func names(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for end := 0; end < len(text); end++ {
			start := end
			for end < len(text) && (isWordByte(text[end]) || strings.IndexByte("-./:", text[end]) >= 0) {
				end++
			}
			if name := strings.TrimRight(text[start:end], "-./:"); name != "" && !yield(start, name) {
				return
			}
		}
	}
}

// stem is a file's name up to the first dot that does not open it.
func stem(file string) string {
	name := path.Base(file)
	if dot := strings.IndexByte(name[1:], '.'); dot >= 0 {
		return name[:dot+1]
	}
	return name
}

// distinctive reports whether a name is too particular to be an ordinary word.
func distinctive(name string) bool {
	const shortest = 8
	return len(name) >= shortest && (strings.ContainsAny(name, "-_.:") || len(parts(name)) > 1)
}

// candidateNames finds the candidates that a text names.
type candidateNames struct {
	candidates []*candidate
	byName     map[string][]int
}

func newCandidateNames(candidates []*candidate) candidateNames {
	n := candidateNames{candidates: candidates, byName: map[string][]int{}}
	for i, c := range candidates {
		keys := []string{c.name(), stem(c.path)}
		if c.ref != c.path {
			// "make layers" is known by its task.
			keys = []string{c.ref[strings.LastIndexByte(c.ref, ' ')+1:]}
		}
		for _, key := range slices.Compact(keys) {
			if distinctive(key) {
				n.byName[key] = append(n.byName[key], i)
			}
		}
	}
	return n
}

// in returns how surely a text names each candidate: a name that several share is divided among them.
func (n candidateNames) in(text string) map[int]float64 {
	named := map[int]float64{}
	for _, name := range names(text) {
		name, _, _ = strings.Cut(name, "::")
		name = strings.TrimLeft(name, "./")
		var meant []int
		for _, key := range []string{path.Base(name), "." + name} {
			for _, i := range n.byName[key] {
				if !strings.Contains(name, "/") || strings.HasSuffix(n.candidates[i].path, name) {
					meant = append(meant, i)
				}
			}
		}
		for _, i := range meant {
			named[i] = max(named[i], 1/float64(len(meant)))
		}
	}
	return named
}

// recordNames maps the ways in which code cites records to their paths.
type recordNames map[string][]string

func newRecordNames(records []Record) recordNames {
	n := recordNames{}
	for _, r := range records {
		if name := stem(r.Path); distinctive(name) {
			n[name] = append(n[name], r.Path)
		}
		id := r.ID
		if id != "" && strings.Trim(id, "0123456789") == "" {
			id = "ADR-" + id
		}
		if strings.Count(id, "-") == 1 {
			n[id] = append(n[id], r.Path)
		}
	}
	return n
}

// citedBy returns the records whose file name or id, such as "ADR-0012" or "adr 12", a candidate holds.
func (n recordNames) citedBy(c *candidate) []string {
	cited := slices.Clone(n[stem(c.path)])
	previous := ""
	for _, name := range names(c.text[c.start:]) {
		if strings.ContainsAny(name, "0123456789") {
			cited = append(cited, n[stem(name)]...)
			if strings.EqualFold(previous, "adr") {
				name = "ADR-" + name
			}
			prefix, rest, _ := strings.Cut(name, "-")
			number := rest[:len(rest)-len(strings.TrimLeft(rest, "0123456789"))]
			cited = append(cited, n[strings.ToUpper(prefix)+"-"+strings.TrimLeft(number, "0")]...)
		}
		previous = name
	}
	slices.Sort(cited)
	return slices.Compact(cited)
}
