// Package value is the kind of check that says that a sentence states what the source says.
package value

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/extract"
	"adrcheck/internal/lang/scan"
	"adrcheck/model"
)

// Kind is kind: value.
var Kind = &kind.Kind{
	Name: "value", Doc: "each sentence pinned to it states a value of the source", ReadsClaims: true,
	Keys: []kind.Key{
		kind.Files, kind.Except, extract.Pattern, extract.Within, kind.In("pattern"), kind.DataKey,
		{Name: "measured_in", Check: unitFault, Doc: "The unit of the source's number, such as ms, s or bytes."},
	},
	OneOf:    []string{"pattern", "key"},
	Validate: extract.Validate, Run: run, Break: mutations,
}

// finding is a value, where it is first found.
type finding struct {
	extract.Item
	file kind.Inspection
}

func (f finding) place() string {
	line, _ := (&kind.Cursor{Text: f.file.Text}).MoveTo(f.Start)
	return fmt.Sprintf("%s:%d", f.file.Path, line)
}

// maxValues bounds the different values that one sentence is held to.
const maxValues = 20

func read(pass *kind.Pass) (report kind.Report, values []finding, err error) {
	var items [][]extract.Item
	if report.Files, items, report.Notes, err = extract.Items(pass); err != nil {
		return report, nil, err
	}
	for i, file := range report.Files {
		for _, item := range items[i] {
			if !slices.ContainsFunc(values, func(known finding) bool { return known.Text == item.Text }) {
				values = append(values, finding{item, file})
			}
			if len(values) > maxValues {
				return report, nil, fmt.Errorf("it takes more than %d different values; narrow it", maxValues)
			}
		}
	}
	return report, values, nil
}

func run(pass *kind.Pass) (kind.Report, error) {
	report, values, err := read(pass)
	report.Subject = "value"
	report.NoSubjects = extract.Describe(pass.Settings) + " gives no value in " + kind.Count(len(pass.Files), "file")
	if err != nil || len(values) == 0 {
		return report, err
	}
	var shown []string
	for _, v := range values {
		shown = append(shown, show(pass, v))
	}
	report.Watched = extract.Describe(pass.Settings) + ", which gives " + strings.Join(shown, ", ")
	if len(pass.Claims) == 0 {
		return report, errors.New("no sentence is pinned to this check, which reads " + strings.Join(shown, ", "))
	}
	for _, claim := range pass.Claims {
		if err := judge(pass, &report, claim, values); err != nil {
			return report, err
		}
	}
	slices.SortStableFunc(report.Files, func(a, b kind.Inspection) int { return cmp.Compare(a.Path, b.Path) })
	return report, nil
}

func show(pass *kind.Pass, v finding) string {
	return strings.TrimSpace(kind.Excerpt([]byte(v.Text)) + " " + pass.Text("measured_in"))
}

// sentenceOf leaves out the check's own name, which may have a number in it.
func sentenceOf(pass *kind.Pass, claim model.Claim) string {
	if strings.ContainsAny(pass.ID, "-_.:") {
		return strings.ReplaceAll(claim.Text, pass.ID, "")
	}
	return strings.ReplaceAll(claim.Text, "`"+pass.ID+"`", "")
}

// judge adds an offence at a claim's sentence for each value that it does not state.
func judge(pass *kind.Pass, report *kind.Report, claim model.Claim, values []finding) error {
	sentence := sentenceOf(pass, claim)
	for _, v := range values {
		if states(sentence, v.Text, pass.Text("measured_in")) {
			continue
		}
		i := slices.IndexFunc(report.Files, func(seen kind.Inspection) bool { return seen.Path == claim.Path })
		if i < 0 {
			text, err := pass.Tree.ReadFile(claim.Path)
			if err != nil {
				return fmt.Errorf("cannot read %s: %w", claim.Path, err)
			}
			i, report.Files = len(report.Files), append(report.Files, kind.Inspection{Path: claim.Path, Text: text})
		}
		record := &report.Files[i]
		start := offsetOf(record.Text, claim.Line, claim.Column)
		record.Offences = append(record.Offences, kind.Offence{
			Span:    scan.Span{Start: start, End: max(start, offsetOf(record.Text, claim.EndLine, claim.EndColumn))},
			Content: "value " + kind.Squeeze([]byte(v.Text)) + " " + kind.Squeeze([]byte(claim.Text)),
			Message: fmt.Sprintf("%s says %s, and this sentence does not; correct one of them", v.place(), show(pass, v)),
		})
	}
	return nil
}

// offsetOf goes by line and column, since a claim's own offsets are those of the file as it is stored.
func offsetOf(text []byte, line, column int) (offset int) {
	for ; line > 1 && offset < len(text); line-- {
		offset = min(len(text), kind.LineAround(text, offset).End+1)
	}
	for ; column > 1 && offset < len(text) && text[offset] != '\n'; column-- {
		_, size := utf8.DecodeRune(text[offset:])
		offset += size
	}
	return offset
}

// mutations changes the value in the source. For a sentence that is wrong already, they make the source agree with it.
func mutations(pass *kind.Pass, _ kind.Report) [][]kind.Mutation {
	_, values, _ := read(pass) // The check has given an answer.
	v, unit := values[0], pass.Text("measured_in")
	change := func(claim model.Claim, other string, mends bool) kind.Mutation {
		return kind.Mutation{
			File: claim.Path, Mends: mends, Edits: kind.Edits{v.file.Path: kind.Replace(v.file.Text, v.Span, other)},
			What: fmt.Sprintf("changed %s to %s at %s", kind.Excerpt([]byte(v.Text)), other, v.place()),
		}
	}
	for _, claim := range pass.Claims {
		if states(sentenceOf(pass, claim), v.Text, unit) {
			scrambled := []byte(v.Text)
			kind.Scramble(scrambled)
			return [][]kind.Mutation{{change(claim, string(scrambled), false), change(claim, "987", false)}}
		}
	}
	var attempts []kind.Mutation
	for _, candidate := range statedValues(sentenceOf(pass, pass.Claims[0]), unit) {
		attempts = append(attempts, change(pass.Claims[0], candidate, true))
	}
	return [][]kind.Mutation{attempts}
}
