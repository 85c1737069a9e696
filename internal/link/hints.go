package link

import (
	"path"
	"strings"

	"github.com/agnivade/levenshtein"

	"adrcheck/internal/typo"
)

// hinter finds the existing name that a dead reference most likely meant.
type hinter struct {
	index *index
	// byStem maps what stands before the first dot of a test file's name to the files.
	byStem map[string][]string
	// byInitial maps a first letter to the names of the test files.
	byInitial map[byte][]string
	spent     int
}

// hintBudget bounds the letters compared in one run, so that thousands of dead references in a
// large tree cost a fraction of a second. Past it, only names that match in whole are offered.
const hintBudget = 50_000_000

func (h *hinter) exhausted() bool { return h.spent > hintBudget }

func (h *hinter) nearest(name string, candidates []string) string {
	// Listing a candidate costs about as much as comparing this many letters.
	const overhead = 100
	if h.exhausted() {
		return ""
	}
	h.spent += len(candidates) * (len(name)*len(name) + overhead)
	return typo.Nearest(name, candidates)
}

func stemOf(file string) string {
	stem, _, _ := strings.Cut(strings.ToLower(path.Base(file)), ".")
	return stem
}

// file returns the file with the same name, else the test with the same stem, else the one with
// the most similar name.
func (h *hinter) file(dead string) string {
	base := path.Base(dead)
	if found := h.index.named(base); len(found) > 0 {
		return closest(dead, found)
	}
	if h.byStem == nil {
		h.byStem, h.byInitial = map[string][]string{}, map[byte][]string{}
		for _, file := range h.index.testFiles() {
			name := path.Base(file)
			h.byStem[stemOf(file)] = append(h.byStem[stemOf(file)], file)
			h.byInitial[name[0]|0x20] = append(h.byInitial[name[0]|0x20], name)
		}
	}
	if found := h.byStem[stemOf(dead)]; len(found) > 0 {
		return closest(dead, found)
	}
	if h.exhausted() {
		return ""
	}
	// The neighbours first, which is also all there is to go by for a script.
	var names []string
	if dir := path.Dir(dead); dir != "." {
		const mostNeighbours = 500
		near := h.index.under(dir)
		for _, file := range near[:min(len(near), mostNeighbours)] {
			names = append(names, path.Base(file))
		}
	}
	names = append(names, h.byInitial[base[0]|0x20]...)
	// Endings are alike in all tests, so they would make unrelated short names look close.
	stems := make([]string, len(names))
	for i, name := range names {
		stems[i] = stemOf(name)
	}
	stem := h.nearest(stemOf(dead), stems)
	for i, name := range names {
		if stem != "" && stems[i] == stem && path.Ext(name) == path.Ext(dead) {
			return closest(dead, h.index.named(name))
		}
	}
	return ""
}

func closest(dead string, files []string) (best string) {
	const most = 50
	least := -1
	for _, file := range files[:min(len(files), most)] {
		ending := file
		if !strings.Contains(dead, "/") {
			ending = path.Base(file)
		}
		if distance := levenshtein.ComputeDistance(dead, ending); least < 0 || distance < least {
			best, least = file, distance
		}
	}
	return best
}
