package checks

import (
	"context"
	"fmt"

	"adrcheck/internal/glob"
	"adrcheck/internal/kind"
	"adrcheck/internal/kind/kinds"
	"adrcheck/model"
)

// Inspector runs static checks on one state of a repository. It reads and scans each file once,
// however many checks share it. Its methods may be called concurrently.
type Inspector struct {
	tree *kind.Tree
	jobs int
}

// NewInspector returns an Inspector that reads up to jobs files at a time; 0 means one for each core.
func NewInspector(tree Tree, jobs int) *Inspector { return &Inspector{kind.NewTree(tree), jobs} }

// Next returns an Inspector for a later state of the repository, which does not scan again the
// files that have not changed.
func (in *Inspector) Next(tree Tree) *Inspector { return &Inspector{in.tree.Next(tree), in.jobs} }

// Since returns an Inspector that also notices when a change from base renames what a check names.
// moved returns the path that a file of base has today, or "" if it has not moved.
func (in *Inspector) Since(base Tree, moved func(file string) string) *Inspector {
	tree := in.tree.View()
	tree.Base = &kind.Base{Tree: in.tree.Next(base), Moved: moved}
	return &Inspector{tree, in.jobs}
}

// RunStatic runs one static check, reading up to jobs files at a time.
// A spec that is not valid, and a cancelled context, give NoAnswer.
func RunStatic(ctx context.Context, tree Tree, spec Spec, jobs int) Result {
	return NewInspector(tree, jobs).Run(ctx, spec)
}

// Run is RunStatic for a check to which the claims are pinned.
func (in *Inspector) Run(ctx context.Context, spec Spec, claims ...model.Claim) Result {
	result, _, _ := in.run(ctx, spec, claims)
	return result
}

func (in *Inspector) run(ctx context.Context, spec Spec, claims []model.Claim) (Result, *kind.Pass, kind.Report) {
	err := spec.Validate()
	if !spec.Kind.Static() {
		err = fmt.Errorf("kind %q is not static", spec.Kind)
	}
	if err != nil {
		return Result{Outcome: NoAnswer, Reason: err.Error()}, nil, kind.Report{}
	}
	pass := &kind.Pass{
		Context: ctx, ID: spec.ID, Settings: spec.expand(), Tree: in.tree.View(), Claims: claims, Jobs: in.jobs,
	}
	report, err := in.inspect(kinds.Named(string(spec.Kind)), pass)
	switch {
	case ctx.Err() != nil:
		return Result{Outcome: NoAnswer, Reason: "interrupted"}, pass, report
	case err != nil:
		return Result{Outcome: NoAnswer, Reason: err.Error(), Scope: staticScope(spec, report, Result{}, 0)}, pass, report
	}
	return staticResult(spec, report), pass, report
}

func (in *Inspector) inspect(k *kind.Kind, pass *kind.Pass) (report kind.Report, err error) {
	// Not through the pass's view, since what is seen in one file does not depend on which others are chosen.
	if k.Choose != nil {
		pass.Files, err = k.Choose(in.tree, pass.Settings)
	} else {
		pass.Files, err = in.tree.Choose(pass.List("files"), pass.List("except"))
	}
	if err != nil {
		return kind.Report{Subject: k.Subject}, err
	}
	if report, err = k.Run(pass); err == nil {
		report, err = pass.ExceptFunctions(report)
	}
	report.Notes = append(report.Notes, in.idleExceptions(pass)...)
	// With no text there is nothing for a baseline to know the file by, so it is no violation.
	for _, seen := range report.Files {
		if seen.Err != nil {
			return report, fmt.Errorf("cannot read %s: %w; mend it, or list it under except", seen.Path, seen.Err)
		}
	}
	return report, err
}

// idleExceptions notes the entries of except that match no file.
func (in *Inspector) idleExceptions(pass *kind.Pass) (notes []string) {
	for _, entry := range pass.List("except") {
		files, function := kind.SplitException(entry)
		if function == "" && len(glob.Select(in.tree.Files(), files)) == 0 {
			notes = append(notes, "the exception "+entry+" matches no file")
		}
	}
	return notes
}
