// Package uses finds the calls and imports that the kinds call and forbid watch, says when a check
// cannot see what it names, and adds a use for a proof.
package uses

import (
	"fmt"

	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// Judge says what is wrong with a call, or returns "".
type Judge func(seen *kind.Inspection, site scan.Site) (message string, undecided bool)

// Inspect has each call that the check watches judged. It narrows pass.Files to source files.
func Inspect(pass *kind.Pass, judge Judge) (kind.Report, error) {
	unread := keepSources(pass)
	return finish(kind.Report{Files: inspectCalls(pass, judge)}, unread)
}

// Forbid makes every watched call or import an offence, with advice on what to do about it.
func Forbid(pass *kind.Pass, advice string) (kind.Report, error) {
	if pass.Has("imports") {
		unread := keepSources(pass)
		return finish(kind.Report{Files: forbidImports(pass, advice)}, unread)
	}
	return Inspect(pass, func(_ *kind.Inspection, site scan.Site) (string, bool) {
		return fmt.Sprintf("calling %s is forbidden here; %s", site.Name, advice), false
	})
}
