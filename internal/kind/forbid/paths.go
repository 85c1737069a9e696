package forbid

import (
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
)

// runPaths reads no file but those that should not be there, for an allowance.
func runPaths(pass *kind.Pass) (kind.Report, error) {
	all := pass.Tree.Files()
	var found []string
	for _, pattern := range pass.List("paths") {
		found = append(found, glob.Select(all, pattern)...)
	}
	slices.Sort(found)
	report := kind.Report{
		Subject: "file", NoSubjects: "the repository has no file",
		Scope: "the names of " + kind.Count(len(all), "file"), Watched: strings.Join(pass.List("paths"), ", "),
		Files: []kind.Inspection{{Subjects: len(all)}},
	}
	advice := uses.Advice(pass)
	for _, file := range slices.Compact(found) {
		if !slices.ContainsFunc(pass.List("except"), func(pattern string) bool { return glob.Selects(pattern, file) }) {
			seen := kind.WholeFile("no file may have this path; " + advice)
			seen.Path = file
			seen.Text, _ = pass.Tree.ReadFile(file) // A file that cannot be read has no allowance.
			report.Files = append(report.Files, seen)
		}
	}
	return report, nil
}

func breakPaths(pass *kind.Pass, _ kind.Report) (ways [][]kind.Mutation) {
	for _, pattern := range pass.List("paths") {
		var attempts []kind.Mutation
		sample := kind.SamplePath(pattern)
		for _, file := range []string{sample, "sample/" + sample, sample + "/sample"} {
			attempts = append(attempts, kind.Change(file, []byte{}, "added the file %s", file))
		}
		ways = append(ways, attempts)
	}
	return ways
}
