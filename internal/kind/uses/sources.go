package uses

import (
	"bytes"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang"
	"adrcheck/internal/lang/languages"
)

// unscannedEndings belong to programs that could hold a watched call or import, but that no scanner reads.
var unscannedEndings = strings.Fields(`.astro .c .cc .clj .coffee .cpp .cr .cxx .dart .elm .erl .ex .exs .fs .groovy .hs
	.jl .lua .m .ml .mm .nim .pl .pyx .r .rb .scala .sol .svelte .swift .vb .vue .zig`)

func isScanned(file string) bool { return languages.Of(file) != nil }

// keepSources drops the check's files that no scanner reads, since a folder stands for its source
// files. It says why the rest cannot make the check pass, if so.
func keepSources(pass *kind.Pass) (unread error) {
	var programs []string
	for _, pattern := range pass.List("files") {
		chosen := glob.Select(pass.Files, pattern)
		noSources := !slices.ContainsFunc(chosen, isScanned)
		for _, file := range chosen {
			if noSources || !isScanned(file) && slices.Contains(unscannedEndings, strings.ToLower(path.Ext(file))) {
				programs = append(programs, file)
			}
		}
	}
	slices.Sort(programs)
	// A comment may vouch for a file that cannot be judged, so such a file stays.
	vouched := map[string]bool{}
	programs = slices.DeleteFunc(slices.Compact(programs), func(file string) bool {
		text, _ := pass.Tree.ReadFile(file) // An unreadable file has no comment.
		vouched[file] = bytes.Contains(text, []byte(kind.AllowMarker+" "+pass.ID))
		return vouched[file]
	})
	dropped := func(file string) bool { return !isScanned(file) && !vouched[file] }
	pass.Files = slices.DeleteFunc(slices.Clone(pass.Files), dropped)
	if len(programs) == 0 {
		return nil
	}
	return fmt.Errorf("no scanner reads the language of %s%s; leave such files out, "+
		"or guard them with pattern or with a command check such as ast-grep", programs[0], andMore(len(programs)-1))
}

func andMore(n int) string {
	if n <= 0 {
		return ""
	}
	return fmt.Sprintf(" (and %d more)", n)
}

// finish adds to a report what was not read or not resolved. A violation stands whatever else was
// not read, but without one there is no answer.
func finish(report kind.Report, unread error) (kind.Report, error) {
	var unresolved, unfollowed []string
	offences := 0
	for _, seen := range report.Files {
		offences += len(seen.Offences)
		for _, name := range seen.Unresolved {
			unresolved = append(unresolved, kind.Excerpt([]byte(name))+" in "+seen.Path)
		}
		if seen.Unfollowed {
			unfollowed = append(unfollowed, seen.Path)
		}
	}
	if n := len(unresolved); n > 0 {
		report.Notes = append(report.Notes, fmt.Sprintf("%s could not be resolved: %s%s",
			kind.Count(n, "local import"), unresolved[0], andMore(n-1)))
	}
	if n := len(unfollowed); n > 0 {
		report.Notes = append(report.Notes, "the syntax of "+unfollowed[0]+andMore(n-1)+" cannot be followed")
	}
	if unread != nil && offences > 0 {
		report.Notes, unread = append(report.Notes, unread.Error()), nil
	}
	return report, unread
}

// Advice says what to do about a forbidden thing. An entry of except that leaves out tests or
// vendored code, or that matches nothing, is no place to move it to.
func Advice(pass *kind.Pass) string {
	places := slices.DeleteFunc(slices.Clone(pass.List("except")), func(entry string) bool {
		pattern, _, _ := strings.Cut(entry, "::")
		return !slices.ContainsFunc(glob.Select(pass.Tree.Files(), pattern), func(file string) bool {
			return !languages.IsTest(file) && !lang.IsVendored(file)
		})
	})
	if len(places) == 0 {
		return "remove it"
	}
	return "it belongs only in " + strings.Join(places, ", ")
}
