// Package uses finds the calls and imports that the kinds call and forbid watch, says when a check
// cannot see what it names, and adds a use for a proof.
package uses

import (
	"fmt"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// Judge says what is wrong with a call, or returns "".
type Judge func(seen *kind.Inspection, site scan.Site) (message string, undecided bool)

// Inspect has each call that the check watches judged. It narrows pass.Files to source files.
func Inspect(pass *kind.Pass, judge Judge) (kind.Report, error) {
	unread := keepSources(pass)
	report := kind.Report{Files: inspectCalls(pass, judge), Watched: strings.Join(pass.List("calls"), ", ")}
	if pass.Has("module") {
		report.Watched += " of " + pass.Text("module")
	}
	// A preset's names are real, whether or not the repository uses them.
	if !pass.Has("preset") {
		noteSightings(pass, &report)
	}
	return finish(report, unread)
}

// Forbid makes every watched call or import an offence, with advice on what to do about it.
func Forbid(pass *kind.Pass, advice string) (kind.Report, error) {
	if pass.Has("imports") {
		unread := keepSources(pass)
		report := kind.Report{Files: forbidImports(pass, advice), Watched: watchedImports(pass)}
		noteSightings(pass, &report)
		return finish(report, unread)
	}
	return Inspect(pass, func(_ *kind.Inspection, site scan.Site) (string, bool) {
		return fmt.Sprintf("calling %s is forbidden here; %s", site.Name, advice), false
	})
}

func watchedImports(pass *kind.Pass) string {
	watched := "imports of " + strings.Join(pass.List("imports"), ", ")
	if pass.Has("allow") {
		watched += " other than " + strings.Join(pass.List("allow"), ", ")
	}
	if kind.Value[bool](pass.Settings, "transitive") {
		watched += ", also through other files"
	}
	return watched
}
