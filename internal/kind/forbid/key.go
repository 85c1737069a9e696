package forbid

import (
	"fmt"

	"adrcheck/internal/datafile"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
)

func runKey(pass *kind.Pass) (report kind.Report, err error) {
	if report.Notes, err = pass.DataFiles(); err != nil {
		return report, err
	}
	report.Watched = pass.KeyWords()
	forbidden, advice := pass.KeyTest(), uses.Advice(pass)
	report.Files = pass.InspectCached(func(file *kind.File) kind.Inspection {
		return kind.InspectKey(file, pass.Text("key"), func(seen *kind.Inspection, match datafile.Match) {
			if !forbidden(match) {
				return
			}
			what := match.Path
			if pass.Has("equals") || pass.Has("matches") {
				what += ": " + kind.Excerpt([]byte(match.Node.JSON()))
			}
			message := fmt.Sprintf("%s is forbidden here; %s", what, advice)
			seen.Offences = append(seen.Offences, kind.KeyOffence(match, message))
		})
	})
	return report, nil
}

func breakKey(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	key := pass.Text("key")
	return [][]kind.Mutation{before.Attempts(func(seen kind.Inspection) kind.Mutation {
		if len(seen.Offences) > 0 {
			m := kind.Change(seen.Path, datafile.Sample(seen.Path, "sample", "1"), "mended %s and broke it again", seen.Path)
			m.Mends = true
			return m
		}
		return kind.Change(seen.Path, datafile.Sample(seen.Path, key, pass.SampleValue()), "set %s in %s", key, seen.Path)
	})}
}
