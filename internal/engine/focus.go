package engine

import (
	"path"
	"reflect"
	"slices"
	"sync"

	"adrcheck/checks"
	"adrcheck/internal/baseline"
	"adrcheck/internal/plan"
	"adrcheck/model"
)

// Focus narrows a run to a part of the project. Unlike Request.Paths, it makes no file a record.
type Focus struct {
	// Records are paths from the root. Those that are no records of the project are left out.
	Records []string
	// Checks are the ids of declared checks that are run even if none of those records names them.
	Checks []string
}

// FocusOn returns the least that has to be run for the findings in some files, given the report
// of an earlier whole run. It returns nil if one of the files bears on every finding.
func (p *Project) FocusOn(files []string, earlier *model.Report) *Focus {
	if slices.ContainsFunc(files, p.configures) {
		return nil
	}
	focus := &Focus{Records: slices.Clone(files)}
	for _, document := range earlier.Documents {
		// A record that amends another has findings there.
		if slices.ContainsFunc(document.Relations, func(r model.Relation) bool { return slices.Contains(files, r.Target) }) {
			focus.Records = append(focus.Records, document.Path)
		}
	}
	inFiles := func(v model.Violation) bool { return slices.Contains(files, v.Path) }
	quoted := map[string]bool{}
	for _, check := range earlier.Checks {
		declared := p.Config.Check(check.ID)
		read := declared != nil && slices.ContainsFunc(files, declared.Reads)
		objects := slices.ContainsFunc(check.Violations, inFiles)
		if !read && !objects {
			continue
		}
		focus.Checks = append(focus.Checks, check.ID)
		// A violation quotes the first claim that it breaks.
		if len(check.Claims) > 0 {
			quoted[check.Claims[0]] = true
		}
	}
	for _, claim := range earlier.Claims {
		if quoted[claim.ID] {
			focus.Records = append(focus.Records, claim.Path)
		}
	}
	return focus
}

func (p *Project) configures(file string) bool {
	return file == p.configPath() || file == baseline.FileName || path.Ext(file) == ".rego"
}

func (p *Project) selectFocused(focus *Focus) []source {
	if len(focus.Records) == 0 {
		return nil
	}
	found, _ := p.discover(p.Tree, p.Config) // a whole run reports the entries of docs that give none
	all := sourcesOf(found, p.Tree.ReadFile)
	return slices.DeleteFunc(all, func(s source) bool { return !slices.Contains(focus.Records, s.Path) })
}

// Results keeps what tests and commands answered, for later runs that start no program. The zero
// value is empty. It may be used concurrently.
type Results struct {
	// runs maps a check's id to its last plan.Run.
	runs sync.Map
}

// exchange keeps a run's result if a program was started for it, and else gives it the kept one.
func (r *Results) exchange(run *plan.Run, started bool) {
	if started {
		r.runs.Store(run.Spec.ID, *run)
		return
	}
	kept, found := r.runs.Load(run.Spec.ID)
	if found && run.Result.Outcome == checks.NotRun && reflect.DeepEqual(kept.(plan.Run).Spec, run.Spec) {
		run.Result = kept.(plan.Run).Result
	}
}
