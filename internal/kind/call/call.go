// Package call is the kind of check that says that every call of some functions sets an option.
package call

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"adrcheck/internal/kind"
	"adrcheck/internal/kind/uses"
	"adrcheck/internal/lang/scan"
)

// The values of must_be.
const isTrue, positive, present = "true", "positive", "present"

// Kind is kind: call.
var Kind = &kind.Kind{
	Name: "call", Doc: "every call sets an option", Subject: "call",
	Keys: []kind.Key{
		kind.Files, kind.Except,
		{
			Name: "preset", Choices: slices.Sorted(maps.Keys(presets)), Weakens: kind.Never,
			Doc: "Fills in module, calls, option and must_be. A key written beside it wins.",
		},
		uses.Module, uses.Calls.Required("give the functions to watch, or a preset"),
		{
			Name: "option", Missing: "give the option that each call must set, or a preset", Check: optionFault,
			Doc: "The option that each call must set.",
		},
		{
			Name: "must_be", Choices: []string{isTrue, positive, present}, Weakest: present,
			Doc: "What the option's value must be; present by default.",
		},
	},
	Expand: expand, Validate: uses.Validate, Run: run, Break: mutations,
}

var presets = map[string]kind.Settings{
	// The asynchronous functions are left out: they block nobody, and are mostly bounded by a signal.
	"node-spawn-timeout": {
		"module": "node:child_process", "option": "timeout", "must_be": positive,
		"calls": []string{"spawnSync", "execSync", "execFileSync"},
	},
	// fork is left out, because windowsHide is not among its documented options.
	"node-windows-hide": {
		"module": "node:child_process", "option": "windowsHide", "must_be": isTrue,
		"calls": []string{"spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync"},
	},
	// Popen and getoutput take no timeout.
	"python-subprocess-timeout": {
		"module": "subprocess", "option": "timeout", "must_be": positive,
		"calls": []string{"run", "call", "check_call", "check_output"},
	},
}

func expand(s kind.Settings) {
	s.Default(presets[s.Text("preset")])
	s.Default(kind.Settings{"must_be": present})
}

func optionFault(option string) string {
	if strings.ContainsAny(option, ".:= \t") {
		return "must be the bare name of a top-level option"
	}
	return ""
}

func run(pass *kind.Pass) (kind.Report, error) {
	report, err := uses.Inspect(pass, func(seen *kind.Inspection, site scan.Site) (message string, undecided bool) {
		seen.Subjects++
		if message, undecided = judgeOption(pass, site, seen.Text); message == "" {
			seen.Passed = append(seen.Passed, site.Option.Key)
		}
		return message, undecided
	})
	calls, files := strings.Join(pass.List("calls"), ", "), kind.Count(len(report.Files), "file")
	none := fmt.Sprintf("no call of %s was found in %s", calls, files)
	if pass.Has("module") {
		none += "; only what is imported from " + pass.Text("module") + " counts"
	}
	report.Subject, report.NoSubjects = "call", none
	return report, err
}

func mutations(pass *kind.Pass, before kind.Report) [][]kind.Mutation {
	dropped := before.Attempts(func(seen kind.Inspection) kind.Mutation {
		if len(seen.Passed) == 0 {
			return kind.Mutation{}
		}
		line, _ := (&kind.Cursor{Text: seen.Text}).MoveTo(seen.Passed[0].Start)
		return kind.Mutation{
			What: fmt.Sprintf("dropped %s at %s:%d", pass.Text("option"), seen.Path, line),
			// Another name drops the option and keeps the syntax whole, in every language.
			Edits: kind.Edits{seen.Path: kind.Replace(seen.Text, seen.Passed[0], "dropped_option")},
		}
	})
	return [][]kind.Mutation{append(dropped, uses.AddCall(pass, before, pass.List("calls")[0])...)}
}
