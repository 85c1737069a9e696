package checks

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"adrcheck/checks/internal/sarif"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/program"
	"adrcheck/internal/proc"
)

// judgeSARIF turns a linter's results into violations. Linters differ in whether findings change
// their exit code, so it counts only when there is no result to explain it.
func (x *execution) judgeSARIF(spec Spec, name string, ended proc.Result) Result {
	if len(ended.Stdout) >= proc.MaxOutput && ended.Truncated {
		return execNoAnswer("%s printed more than the limit of %d MiB", name, proc.MaxOutput>>20)
	}
	log, err := sarif.Parse(ended.Stdout)
	if err != nil {
		return execNoAnswer("%s (exit code %d) printed no usable SARIF log: %v", name, ended.ExitCode, err)
	}
	if len(log.Results) == 0 && ended.ExitCode != 0 {
		return execNoAnswer("%s exited with code %d, though its SARIF log holds no result", name, ended.ExitCode)
	}
	result := Result{Outcome: Pass, Subjects: 1, Scope: x.clean.Line("the results of " + strings.Join(log.Tools, ", ") + " from " + name)}
	if log.Suppressed > 0 {
		result.Scope += fmt.Sprintf(", %d suppressed", log.Suppressed)
	}
	sources := map[string]*sarif.Source{}
	for _, found := range log.Results {
		result.Outcome = Fail
		file, inside := x.sarifFile(spec.cleanDir(), found.Path)
		if !inside {
			// It could not stand in the baseline, so it must not hide among results that do.
			result.Violations = nil
			result.Reason = fmt.Sprintf("%s reported a result at no place in the repository: %s", name, sarifMessage(found))
			return result
		}
		if sources[file] == nil {
			content, _ := x.Tree.ReadFile(file) // without it, the message identifies the result
			sources[file] = sarif.NewSource(content)
		}
		result.Violations = append(result.Violations, x.sarifViolation(file, sources[file], found))
	}
	slices.SortFunc(result.Violations, func(a, b Violation) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column), cmp.Compare(a.Message, b.Message))
	})
	return result
}

// sarifFile takes a path that is absolute, or relative to the linter's folder or else to the root.
func (x *execution) sarifFile(dir, name string) (file string, inside bool) {
	if native := filepath.FromSlash(name); filepath.IsAbs(native) {
		relative, err := filepath.Rel(x.Root, native)
		return filepath.ToSlash(relative), err == nil && filepath.IsLocal(relative)
	}
	file = path.Join(dir, name)
	_, inDir := slices.BinarySearch(x.Tree.Files(), file)
	if _, inRoot := slices.BinarySearch(x.Tree.Files(), path.Clean(name)); inRoot && !inDir {
		file = path.Clean(name)
	}
	return file, name != "" && !strings.Contains(name, "://") && !program.LeavesRoot(file)
}

func (x *execution) sarifViolation(file string, source *sarif.Source, found sarif.Result) Violation {
	code, column := source.Code(found.Region)
	message := x.clean.Line(sarifMessage(found))
	site := Site{Path: file, Line: max(found.Region.StartLine, 1), Column: max(column, 1), Excerpt: kind.Excerpt([]byte(x.clean.Line(code)))}
	if code = sarif.Normalise(code); code == "" {
		// Numbers in a message are often lines or counts, which move.
		code = strings.Join(strings.FieldsFunc(x.clean.Line(found.Message), func(r rune) bool { return !unicode.IsLetter(r) }), " ")
		site.Excerpt = kind.Excerpt([]byte(message))
	}
	site.Content = found.Rule + " " + code
	return Violation{Site: site, Message: message}
}

func sarifMessage(found sarif.Result) string {
	if found.Rule == "" || found.Message == "" {
		return cmp.Or(found.Message, found.Rule, "a result without a message")
	}
	return found.Message + " (" + found.Rule + ")"
}
