package each

import (
	"fmt"
	"slices"

	"adrcheck/internal/datafile"
	"adrcheck/internal/kind"
	"adrcheck/internal/lang/scan"
)

// keyCheck asks something of the values that a key leads to.
type keyCheck struct {
	*kind.Pass
	where  *kind.Pattern
	passes func(datafile.Match) bool
}

func newKeyCheck(pass *kind.Pass) keyCheck {
	return keyCheck{pass, pass.Pattern("where"), pass.KeyTest()}
}

func (c keyCheck) selects(match datafile.Match) bool {
	return c.where == nil || c.where.Match(match.Entry.Lines())
}

// perFile is true for a key that leads to one value of a document.
func (c keyCheck) perFile() bool { return c.where == nil && !datafile.HasWildcard(c.Text("key")) }

func runKey(pass *kind.Pass) (kind.Report, error) {
	notes, err := pass.DataFiles()
	if err != nil {
		return kind.Report{}, err
	}
	c := newKeyCheck(pass)
	report := kind.Report{Files: pass.InspectCached(c.inspect), Notes: notes}
	if !c.perFile() {
		report.Subject = "key"
		report.NoSubjects = fmt.Sprintf("%s leads to no entry in %s", pass.Text("key"), kind.Count(len(pass.Files), "file"))
	}
	return report, nil
}

func (c keyCheck) inspect(source *kind.File) kind.Inspection {
	seen := kind.InspectKey(source, c.Text("key"), func(seen *kind.Inspection, match datafile.Match) {
		if !c.selects(match) {
			return
		}
		if seen.Subjects++; !c.passes(match) {
			found := kind.KeyOffence(match, c.message(match))
			found.Anywhere = c.perFile()
			seen.Offences = append(seen.Offences, found)
		}
	})
	// Stored baselines know a JSON or YAML file with a wrong value as a whole.
	if len(seen.Offences) > 0 && !seen.Unjudged && c.perFile() && c.Has("equals") && datafile.IsJSONOrYAML(source.Path) {
		seen.Offences = seen.Offences[:1]
		seen.Offences[0].Content = kind.WholeFileContent
	}
	return seen
}

func (c keyCheck) message(match datafile.Match) string {
	state := "missing"
	if !match.Missing {
		state = kind.Excerpt([]byte(match.Node.JSON()))
	}
	advice := "add it"
	if c.Has("equals") {
		advice = "set it to " + c.Text("equals")
	} else if c.Has("matches") {
		advice = "it must match `" + c.Text("matches") + "`"
	}
	return fmt.Sprintf("%s is %s; %s", match.Path, state, advice)
}

// first returns a file's first selected match that passes, or the first that does not.
func (c keyCheck) first(path string, passing bool) (match datafile.Match, found bool) {
	source, err := c.Tree.Open(path)
	if err != nil {
		return match, false
	}
	documents, _ := kind.Data(source) // The file has been judged.
	for _, document := range documents {
		matches := document.Find(c.Text("key"))
		wanted := func(m datafile.Match) bool { return c.selects(m) && c.passes(m) == passing }
		if i := slices.IndexFunc(matches, wanted); i >= 0 {
			return matches[i], true
		}
	}
	return match, false
}

func spoilKey(pass *kind.Pass, seen kind.Inspection) (tries []kind.Mutation) {
	c := newKeyCheck(pass)
	match, found := c.first(seen.Path, true)
	if !found || c.perFile() && len(seen.Offences) > 0 {
		return nil
	}
	try := func(text []byte) {
		tries = append(tries, kind.Change(seen.Path, text, "changed %s in %s", match.Path, seen.Path))
	}
	if span, ok := kind.ValueSpan(seen.Text, match.Node); ok && (c.Has("equals") || c.Has("matches")) {
		try(kind.Replace(seen.Text, span, otherValue(match.Node)))
		// The start of the value may be what where selects it by.
		try(kind.Replace(seen.Text, scan.Span{Start: span.End, End: span.End}, "_changed"))
	}
	if span, ok := kind.NameSpan(seen.Text, match.Node); ok {
		try(kind.Replace(seen.Text, span, "dropped_key"))
	}
	try(datafile.Sample(seen.Path, c.Text("key"), "[["+c.SampleValue()+"]]"))
	try(datafile.Sample(seen.Path, c.Text("key")+"_dropped", "1"))
	return tries
}

// otherValue returns a text that can stand where a scalar's does, in any format.
func otherValue(node *datafile.Node) string {
	if node.Text == "987" {
		return "986"
	}
	return "987"
}

func mendKey(pass *kind.Pass, seen kind.Inspection) (tries []kind.Edits) {
	c := newKeyCheck(pass)
	if match, found := c.first(seen.Path, false); found && !match.Missing {
		if span, ok := kind.ValueSpan(seen.Text, match.Node); ok {
			value := c.SampleValue()
			tries = append(tries, kind.Edits{seen.Path: kind.Replace(seen.Text, span, value)})
			if len(value) > 1 && value[0] == '"' {
				tries = append(tries, kind.Edits{seen.Path: kind.Replace(seen.Text, span, value[1:len(value)-1])})
			}
		}
	} else if found && c.where != nil {
		// The entry has to stay one that where selects, so the key is added beside what it has.
		tries = append(tries, addKey(seen, match, c.SampleValue())...)
	}
	return append(tries, kind.Edits{seen.Path: datafile.Sample(seen.Path, c.Text("key"), c.SampleValue())})
}

// addKey puts a missing key before the first entry of the map that lacks it, in each common syntax.
func addKey(seen kind.Inspection, match datafile.Match, value string) (tries []kind.Edits) {
	if len(match.Node.Children) == 0 {
		return nil
	}
	at := match.Node.Children[0].Offset
	indent := fmt.Sprintf("%*s", at-kind.LineAround(seen.Text, at).Start, "")
	for _, syntax := range []string{"%q: %s,", "%s: %s\n" + indent, "%s = %s\n"} {
		text := kind.Replace(seen.Text, scan.Span{Start: at, End: at}, fmt.Sprintf(syntax, match.Rest, value))
		tries = append(tries, kind.Edits{seen.Path: text})
	}
	return tries
}
