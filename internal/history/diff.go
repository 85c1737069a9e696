package history

import (
	"maps"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/baseline"
	"adrcheck/internal/compare"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// Diff is what a change did to the files. It is for one goroutine.
type Diff struct {
	then, today model.Tree
	// changed is sorted, and may hold files that were only touched. deleted holds those that are gone.
	changed, deleted []string
	renamed          map[string]string
	edits            map[string]*edit
}

// NewDiff compares a commit with the work tree that it was opened from.
func NewDiff(then *repo.Revision, today *repo.WorkTree) *Diff {
	d := &Diff{then: then, today: today, renamed: maps.Clone(then.Renamed), edits: map[string]*edit{}}
	d.changed, _ = today.Changed(then.WorkTree)
	var added []string
	for _, file := range d.changed {
		switch was, is := repo.Has(then, file), repo.Has(today, file); {
		case was && !is:
			d.deleted = append(d.deleted, file)
		case is && !was:
			added = append(added, file)
		}
	}
	// Git misses a rename that is not staged, and one to another language.
	stem := func(file string) string { return strings.TrimSuffix(file, path.Ext(file)) }
	d.pair(added, stem, func(string, string) bool { return true })
	d.pair(added, path.Base, d.related)
	return d
}

// pair takes a deleted file as renamed to the only added one that has its key.
func (d *Diff) pair(added []string, key func(string) string, accept func(from, to string) bool) {
	taken, candidates := slices.Sorted(maps.Values(d.renamed)), map[string][]string{}
	for _, file := range added {
		if _, isTaken := slices.BinarySearch(taken, file); !isTaken {
			candidates[key(file)] = append(candidates[key(file)], file)
		}
	}
	for _, from := range d.deleted {
		if to := candidates[key(from)]; len(to) == 1 && d.renamed[from] == "" && accept(from, to[0]) {
			d.renamed[from], candidates[key(from)] = to[0], nil
		}
	}
}

// unchanged reports whether a file is the same as at the base, but for its line ends.
func (d *Diff) unchanged(file string) bool {
	if _, changed := slices.BinarySearch(d.changed, file); !changed {
		return repo.Has(d.today, file)
	}
	then, errThen := d.then.ReadFile(file)
	today, errToday := d.today.ReadFile(file)
	return errThen == nil && errToday == nil && compare.SameText(then, today)
}

// match pairs entries of one file, and then those whose debt the change moved to another.
func (d *Diff) match(old, current []baseline.Entry) baseline.Matching {
	// Of a file that went before the base, the change knows nothing.
	goneBefore := func(file string) bool { return !repo.Has(d.then, file) && !repo.Has(d.today, file) }
	m := baseline.Match(old, current, goneBefore)
	d.follow(m, old, current)
	return m
}

func (d *Diff) follow(m baseline.Matching, old, current []baseline.Entry) {
	m.Extend(old, current, func(from, to baseline.Entry) bool { return d.renamed[from.Path] == to.Path })
	m.Extend(old, current, func(from, to baseline.Entry) bool {
		// A sentence is its own evidence, where a site may be as common as one import.
		if _, isViolation := from.Check(); !isViolation && repo.Has(d.then, from.Path) && !repo.Has(d.today, from.Path) {
			return true
		}
		return d.related(from.Path, to.Path) || d.movedWithNeighbours(from.Path, to.Path, to.Line)
	})
}

// edit is the lines that a change took out of a file and put into it. Only lines with a word count.
type edit struct {
	lost, gained map[string]bool
	// lines holds all of today's, with "" for those that do not count.
	lines []string
}

func (d *Diff) edit(file string) *edit {
	if known := d.edits[file]; known != nil {
		return known
	}
	e := &edit{lost: map[string]bool{}, gained: map[string]bool{}}
	d.edits[file] = e
	if _, changed := slices.BinarySearch(d.changed, file); !changed {
		return e
	}
	e.lines = wordsByLine(d.today, file)
	surplus := map[string]int{}
	for _, line := range e.lines {
		surplus[line]++
	}
	for _, line := range wordsByLine(d.then, file) {
		surplus[line]--
	}
	delete(surplus, "")
	for line, n := range surplus {
		if n > 0 {
			e.gained[line] = true
		} else if n < 0 {
			e.lost[line] = true
		}
	}
	return e
}

func wordsByLine(tree model.Tree, file string) (lines []string) {
	data, _ := tree.ReadFile(file) // a file that is missing has no lines
	for line := range strings.Lines(string(textfile.UTF8(data))) {
		lines = append(lines, baseline.Words(line))
	}
	return lines
}

// related reports whether most of what one file lost, or of what another gained, went from the one to the other.
func (d *Diff) related(from, to string) bool {
	fewer, more := d.edit(from).lost, d.edit(to).gained
	if len(more) < len(fewer) {
		fewer, more = more, fewer
	}
	moved := 0
	for line := range fewer {
		if more[line] {
			moved++
		}
	}
	// One line in common is chance, unless little else happened.
	return 2*moved > len(fewer) && (moved > 1 || len(more) <= 2)
}

// movedRun is how many lines in a row show that a site moved amid other edits.
const movedRun = 5

func (d *Diff) movedWithNeighbours(from, to string, line int) bool {
	lost, target := d.edit(from).lost, d.edit(to)
	moved := func(i int) bool { return lost[target.lines[i]] && target.gained[target.lines[i]] }
	if line < 1 || line > len(target.lines) || !moved(line-1) {
		return false
	}
	run := 1
	for _, step := range []int{-1, 1} {
		for i := line - 1 + step; i >= 0 && i < len(target.lines) && (target.lines[i] == "" || moved(i)); i += step {
			if target.lines[i] != "" {
				run++
			}
		}
	}
	// The top of a file is no evidence: unrelated files share a licence and their first imports.
	return run >= movedRun && !d.inSharedHead(from, to, line)
}

func (d *Diff) inSharedHead(from, to string, line int) bool {
	then := wordsByLine(d.then, from)
	return line <= len(then) && slices.Equal(then[:line], d.edit(to).lines[:line])
}

// MovedTo returns the path that a file of the base has today, if the change moved it, or else "".
func (d *Diff) MovedTo(file string) string { return d.renamed[file] }
