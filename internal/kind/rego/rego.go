// Package rego is kind: rego, a user's policy over parsed files and the facts of source code.
package rego

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/program"
	"adrcheck/policies"
)

// maxPolicyBytes is the limit of a rule's file too.
const maxPolicyBytes = 1 << 20

// Policy is the key that names the check's file.
var Policy = kind.Key{
	Name: "policy", Type: kind.Path, Check: policyFault, Missing: "give the path of a .rego file",
	Doc: "The Rego file of a rego check, whose set violations must be empty.",
}

// Kind is kind: rego.
var Kind = &kind.Kind{
	Name: "rego", Doc: "a policy finds no violation in some files",
	Keys:     []kind.Key{kind.Files, kind.Except, Policy, program.Breaks},
	Validate: program.ValidateBreaks, Run: run, Break: breaks,
}

func policyFault(file string) string {
	switch {
	case program.LeavesRoot(file):
		return "leads outside the repository"
	case !strings.HasSuffix(file, ".rego") || policies.File{Path: file}.IsTest():
		return "is not a .rego file, or is one of tests"
	}
	return ""
}

func run(pass *kind.Pass) (report kind.Report, err error) {
	policy, err := load(pass)
	if err != nil {
		return report, err
	}
	input, seen, err := read(pass)
	if err != nil {
		return report, err
	}
	report = kind.Report{Files: seen, Notes: []string{"judged by " + pass.Text(Policy.Name)}}
	unread := dropUnread(&input, policy)
	violations, err := policy.Violations(pass.Context, input)
	if err != nil {
		return report, err
	}
	for _, violation := range violations {
		if err := place(violation, input, seen); err != nil {
			return report, fmt.Errorf("%s: %w", pass.Text(Policy.Name), err)
		}
	}
	// A violation stands whatever else was not read, but without one there is no answer.
	if unread != nil && len(violations) > 0 {
		report.Notes, unread = append(report.Notes, unread.Error()), nil
	}
	return report, unread
}

type compiled struct{}

func load(pass *kind.Pass) (*policies.Check, error) {
	name := PolicyOf(pass.Settings)
	file, err := pass.Tree.Open(name)
	if err == nil && len(file.Text) > maxPolicyBytes {
		err = fmt.Errorf("it is larger than %d MiB", maxPolicyBytes>>20)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot read the policy %s: %w", name, err)
	}
	return kind.Fact(file, compiled{}, func() (*policies.Check, error) {
		return policies.LoadCheck(policies.File{Path: name, Text: string(file.Text)}, inputSchema)
	})
}

// dropUnread takes out of the input each file that could not be parsed for a field that the policy
// reads, so that it is not blamed for what it seems to lack. It says why the rest cannot make the check pass.
func dropUnread(input *Input, policy *policies.Check) (unread error) {
	const advice = "mend it, or list it under except"
	readsData, readsCode := policy.Names("data"), policy.Names("imports") || policy.Names("declarations")
	hasData, hasCode := false, false
	input.Files = slices.DeleteFunc(input.Files, func(f File) bool {
		hasData, hasCode = hasData || f.Data != nil, hasCode || f.Imports != nil
		switch {
		case readsData && f.dataErr != nil:
			unread = cmp.Or(unread, fmt.Errorf("cannot parse %s: %w; %s", f.Path, f.dataErr, advice))
		case readsCode && f.codeErr != nil:
			unread = cmp.Or(unread, fmt.Errorf("cannot follow %s: %w; %s", f.Path, f.codeErr, advice))
		default:
			return false
		}
		return true
	})
	// A key of the data may be named imports, and a module data.
	if unread == nil && (readsData || readsCode) && (!readsData || !hasData) && (!readsCode || !hasCode) {
		return errNothingParsed
	}
	return unread
}

var errNothingParsed = errors.New("the policy reads data, imports or declarations, and none of its files has them; " +
	"adrcheck policy input prints what it gets")

// PolicyOf returns the path of a check's policy, or "".
func PolicyOf(settings kind.Settings) string {
	if !settings.Has(Policy.Name) {
		return ""
	}
	return path.Clean(settings.Text(Policy.Name))
}

func breaks(pass *kind.Pass, _ kind.Report) (ways [][]kind.Mutation) {
	for i, edit := range kind.Value[[]kind.Break](pass.Settings, program.Breaks.Name) {
		ways = append(ways, []kind.Mutation{mutation(pass, i+1, edit)})
	}
	if ways == nil {
		return [][]kind.Mutation{{untried("no breaks are declared, so nothing shows that this policy can fail")}}
	}
	return ways
}

// mutation names no File, since a policy may blame one file for a change in another.
func mutation(pass *kind.Pass, number int, edit kind.Break) kind.Mutation {
	file, find := path.Clean(edit.File), kind.Excerpt([]byte(edit.Find))
	text, err := pass.Tree.ReadFile(file)
	broken, places := edit.Apply(string(text))
	switch {
	case err != nil:
		return untried("break %d: cannot read %s: %v", number, file, err)
	case file == PolicyOf(pass.Settings):
		return untried("break %d edits the policy; it has to edit what the policy judges", number)
	case places == 0:
		return untried("break %d: %s does not hold %q", number, file, find)
	}
	what := fmt.Sprintf("replaced %q with %q in %s", find, kind.Excerpt([]byte(edit.Replace)), file)
	return kind.Mutation{What: what, Edits: kind.Edits{file: []byte(broken)}}
}

func untried(format string, args ...any) kind.Mutation {
	return kind.Mutation{Untried: true, What: fmt.Sprintf(format, args...)}
}
