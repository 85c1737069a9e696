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

// citedAt returns the records that are cited by the name around a number: a file's name, "ADR-0012" or "adr 12".
func (n recordNames) citedAt(text string, start int, number string) []string {
	inName := func(i int) bool { return 0 <= i && i < len(text) && (isWordByte(text[i]) || text[i] == '-') }
	// A name is looked up at its first number alone.
	from, to := start, start+len(number)
	for ; inName(from-1) && start-from < maxWord; from-- {
		if isDigit(text[from-1]) {
			return nil
		}
	}
	for inName(to) && to-start < maxName {
		to++
	}
	prefix := text[from:start]
	if strings.EqualFold(text[max(start-len("adr "), 0):start], "adr ") {
		prefix = "ADR-"
	}
	if prefix == "" {
		return n[text[from:to]]
	}
	return slices.Concat(n[text[from:to]], n[strings.ToUpper(prefix)+strings.TrimLeft(number, "0")])
}

// maxName is the longest name of a file on most systems.
const maxName = 255
