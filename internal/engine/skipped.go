package engine

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"adrcheck/internal/discover"
)

// warnOfSkipped names the files that look like records and were not read.
func (p *Project) warnOfSkipped(sources []source, facts *Facts) {
	selected := func(file string) bool {
		at, found := slices.BinarySearchFunc(sources, file, func(s source, file string) int { return strings.Compare(s.Path, file) })
		_, read := facts.Content[file]
		return found && (read || !sources[at].NeedsStatus)
	}
	skipped := discover.Missed(p.Tree.Files(), p.Config, selected)
	warn := func(files []string, why string) {
		const shown = 5
		if len(files) > shown {
			files = append(files[:shown], fmt.Sprintf("and %d more", len(files)-shown))
		}
		if len(files) > 0 {
			p.opts.Warn(fmt.Sprintf("skipped %s: %s; list a file under docs to read it, or under exclude to silence this",
				strings.Join(files, ", "), why))
		}
	}
	warn(skipped.OtherFormat, "not in a format of records")
	warn(skipped.Elsewhere, "taken for a review or a report on a record")
}

// linksToOthers returns the sources that are symbolic links to another source, or to the same file
// as an earlier link.
func (p *Project) linksToOthers(sources []source, results []parsed) map[int]bool {
	links, bySize := map[int]bool{}, map[int][]int{}
	for i, result := range results {
		// Only files with the same content are looked up on the disk.
		for _, other := range bySize[len(result.data)] {
			if result.data == nil || links[other] || !bytes.Equal(result.data, results[other].data) {
				continue
			}
			first, errFirst := filepath.EvalSymlinks(p.onDisk(sources[other].Path))
			second, errSecond := filepath.EvalSymlinks(p.onDisk(sources[i].Path))
			if errFirst != nil || errSecond != nil || first != second {
				continue
			}
			if info, err := os.Lstat(p.onDisk(sources[i].Path)); err == nil && info.Mode()&os.ModeSymlink == 0 {
				links[other] = true
			} else {
				links[i] = true
			}
		}
		bySize[len(result.data)] = append(bySize[len(result.data)], i)
	}
	return links
}
