package uses

import (
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/parallel"
)

// importChains maps each file that leads to a forbidden import to its next step on a shortest way there.
type importChains map[string]step

// step is the next file, or else the forbidden import itself.
type step struct {
	next, forbidden string
	length          int
}

// findChains follows imports out of the check's files. A chain does not pass through one of these,
// which is reported in its own right, nor through a file that except lists.
func findChains(pass *kind.Pass, rule importRule) importChains {
	chains, importers, visited := importChains{}, map[string][]string{}, map[string]bool{}
	for _, file := range pass.Files {
		visited[file] = true
	}
	var queue []string
	for level, own := pass.Files, true; len(level) > 0; own = false {
		files, judged := level, judgeFiles(pass, rule, level)
		level = nil
		for i, file := range files {
			for _, j := range judged[i] {
				if _, known := chains[file]; j.forbidden && !own && !known {
					chains[file], queue = step{forbidden: j.shown()}, append(queue, file)
				}
				for _, target := range j.target.Files {
					if !own {
						importers[target] = append(importers[target], file)
					}
					if !visited[target] && !j.forbidden && !glob.Covers(pass.List("except"), target) {
						visited[target], level = true, append(level, target)
					}
				}
			}
		}
	}
	chains.spread(queue, importers)
	return chains
}

// spread leads chains back from some files to all that import them, the nearest first.
func (c importChains) spread(queue []string, importers map[string][]string) {
	for ; len(queue) > 0; queue = queue[1:] {
		for _, file := range importers[queue[0]] {
			if _, known := c[file]; !known {
				c[file], queue = step{next: queue[0], length: c[queue[0]].length + 1}, append(queue, file)
			}
		}
	}
}

// judgeFiles judges the imports of each file. One that cannot be read or followed has none.
func judgeFiles(pass *kind.Pass, rule importRule, files []string) [][]judgedImport {
	judged := make([][]judgedImport, len(files))
	_ = parallel.Each(pass.Context, pass.Jobs, len(files), func(i int) { // The driver looks at the context.
		if file, err := pass.Tree.Open(files[i]); err == nil {
			outline, _ := file.Outline()
			judged[i] = rule.judgeAll(file.Path, outline.Imports)
		}
	})
	return judged
}

// from describes the shortest chain that an import starts, or returns "".
func (c importChains) from(j judgedImport) string {
	// What a Rust path reaches through a use is reported at the use.
	if j.Through != nil && j.Through.Span != j.Span {
		return ""
	}
	starts := slices.DeleteFunc(slices.Clone(j.target.Files), func(file string) bool { return c[file] == step{} })
	if len(starts) == 0 {
		return ""
	}
	links := []string{slices.MinFunc(starts, func(a, b string) int { return c[a].length - c[b].length })}
	for c[links[len(links)-1]].next != "" {
		links = append(links, c[links[len(links)-1]].next)
	}
	return c[links[len(links)-1]].forbidden + " through " + strings.Join(links, " → ")
}
