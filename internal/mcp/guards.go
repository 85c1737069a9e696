package mcp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"adrcheck/checks"
	"adrcheck/internal/config"
	"adrcheck/internal/engine"
	"adrcheck/internal/pin"
	"adrcheck/internal/repo"
	"adrcheck/internal/textfile"
	"adrcheck/model"
)

// trialID names a check that is tried without an id.
const trialID = "trial"

// object stands for a JSON object in a schema. Its content is read from the request, with its keys in order.
type object map[string]any

type tryInput struct {
	Check  object `json:"check" jsonschema:"a static check, as it would stand under checks in .adrcheck.yaml"`
	Path   string `json:"path,omitempty" jsonschema:"with line, the record whose sentence the check is meant for"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty" jsonschema:"needed only if several claims start on the line"`
	paging
}

// objection is what a rule says against a check, or against its pin.
type objection struct {
	Rule     string         `json:"rule"`
	Severity model.Severity `json:"severity"`
	Message  string         `json:"message"`
	Hints    []string       `json:"hints"`
}

// assessment is a check with all that speaks for or against it.
type assessment struct {
	// Advice is the only text that is never the repository's.
	Advice string `json:"advice" jsonschema:"what adrcheck makes of the rest"`
	checkResult
	Objections []objection   `json:"findings" jsonschema:"what the rules say against the check or the pin"`
	Verdict    model.Verdict `json:"verdict,omitempty" jsonschema:"the sentence's verdict with this pin"`
}

type tryOutput struct {
	assessment
	page
}

// staticCheck returns the check among a call's arguments, as written and as understood.
func (c call) staticCheck(id string) (json.RawMessage, checks.Spec, error) {
	var written struct{ Check json.RawMessage }
	if err := json.Unmarshal(c.request.Params.Arguments, &written); err != nil {
		return nil, checks.Spec{}, err
	}
	var head struct{ Kind checks.Kind }
	// Whatever else is wrong with it, mending that would be of no use.
	if json.Unmarshal(written.Check, &head) == nil && (head.Kind == checks.Test || head.Kind == checks.Command) {
		return nil, checks.Spec{}, errStartsProgram(head.Kind)
	}
	spec, err := config.ParseCheck(id, written.Check)
	if err == nil && !spec.Kind.Static() {
		err = errStartsProgram(spec.Kind)
	}
	return written.Check, spec, err
}

func errStartsProgram(kind checks.Kind) error {
	return fmt.Errorf("a check of kind %s starts a program, so only a person may add it; give a static one", kind)
}

func (s *server) try(ctx context.Context, c call, in tryInput) (out tryOutput, err error) {
	written, spec, err := c.staticCheck(trialID)
	if err != nil {
		return out, err
	}
	var tried *trial
	if in.Path == "" && in.Line == 0 {
		tried, err = runTrial(ctx, c.WithOnly(spec), trialID, nil)
	} else {
		req := pin.Request{Path: in.Path, Line: in.Line, Column: in.Column, ID: trialID, Check: written}
		_, tried, err = c.tryPin(ctx, req)
	}
	if err != nil {
		return out, err
	}
	return paged(in.paging, len(tried.check.Violations), func(w window) tryOutput {
		out := tryOutput{tried.assess(), w.page}
		out.Violations = inWindow(tried.check.Violations, w)
		return out
	})
}

type pinInput struct {
	Path     string `json:"path" jsonschema:"the record, from the root"`
	Line     int    `json:"line" jsonschema:"the line on which the sentence starts"`
	Column   int    `json:"column,omitempty" jsonschema:"needed only if several claims start on the line"`
	Ref      string `json:"ref,omitempty" jsonschema:"a check or a test that exists; leave it out to give id and check"`
	ID       string `json:"id,omitempty" jsonschema:"the name of the new check, such as core-no-react"`
	Check    object `json:"check,omitempty" jsonschema:"the new static check, as try_check takes it"`
	InConfig bool   `json:"in_config,omitempty" jsonschema:"pin in the configuration, and leave the record alone"`
}

type pinOutput struct {
	Ref   string      `json:"ref" jsonschema:"what the sentence is now pinned by; an id that was taken gets a number"`
	Edits []edit      `json:"edits"`
	Claim model.Claim `json:"claim" jsonschema:"the sentence, with its verdict now"`
	Check *assessment `json:"check,omitempty" jsonschema:"absent when nothing is configured to run ref"`
}

type edit struct {
	Path string `json:"path"`
	Diff string `json:"diff"`
}

func (s *server) pin(ctx context.Context, c call, in pinInput) (out pinOutput, err error) {
	req := pin.Request{Path: in.Path, Line: in.Line, Column: in.Column, Ref: in.Ref, ID: in.ID, InConfig: in.InConfig}
	switch isNew := in.Check != nil; {
	case isNew == (in.Ref != ""), isNew != (in.ID != ""):
		return out, errors.New("give either ref, or id with check")
	case isNew:
		if req.Check, _, err = c.staticCheck(in.ID); err != nil {
			return out, err
		}
	}
	changes, tried, err := c.tryPin(ctx, req)
	if err == nil {
		err = context.Cause(ctx)
	}
	if err == nil {
		err = c.Tree.WriteAll(changes)
	}
	if err != nil {
		return out, err
	}
	out = pinOutput{Ref: tried.ref, Claim: briefClaim(*tried.claim), Edits: each(changes, editOf)}
	if tried.check.ID != "" {
		out.Check = new(tried.assess())
	}
	return out, nil
}

func editOf(change repo.Change) edit {
	before, _ := textfile.Decode(change.Before) // both were read as text to plan the change
	after, _ := textfile.Decode(change.After)
	return edit{change.Path, udiff.Unified("a/"+change.Path, "b/"+change.Path, before, after)}
}

// tryPin plans a pin and judges the project as it would then be. It writes nothing.
func (c call) tryPin(ctx context.Context, req pin.Request) ([]repo.Change, *trial, error) {
	at, err := c.listed(req.Path)
	if err != nil {
		return nil, nil, err
	}
	// In any other file, such as a script, "Pinned by `…`" could be a command.
	facts, err := c.Read(ctx, engine.Request{Focus: &engine.Focus{Records: []string{at.path}}})
	if err == nil && len(facts.Records)+len(facts.Unreadable) == 0 {
		err = fmt.Errorf("%s is none of the project's records; see docs in %s", at.path, config.FileName)
	}
	if err != nil {
		return nil, nil, err
	}
	req.Path, req.NoRunner = at.path, true
	plan := pin.NewPlan(c.Project)
	outcome, err := plan.Add(ctx, req)
	if err != nil {
		return nil, nil, err
	}
	changes, files := plan.Changes(), map[string][]byte{}
	for _, change := range changes {
		files[change.Path] = change.After
	}
	project, err := c.Load(c.Tree.Overlay(files))
	if err != nil {
		return nil, nil, err
	}
	if added := project.Config.Check(outcome.Pin.Check); req.Check != nil && added != nil && !added.Kind.Static() {
		return nil, nil, errStartsProgram(added.Kind)
	}
	tried, err := runTrial(ctx, project, outcome.Pin.Check, &outcome.Claim)
	if err == nil {
		tried.ref = outcome.Pin.Ref
	}
	return changes, tried, err
}

// trial is what came of a check, and of the claim that is pinned to it, if there is one.
type trial struct {
	ref      string
	check    model.Check
	claim    *model.Claim
	findings []model.Finding
}

// runTrial runs a check and, if it is static, proves it. It starts no program.
func runTrial(ctx context.Context, project *engine.Project, id string, claim *model.Claim) (*trial, error) {
	t, focus := &trial{}, &engine.Focus{Checks: []string{id}}
	if claim != nil {
		focus.Records = []string{claim.Path}
	}
	r, err := project.Check(ctx, engine.Request{Focus: focus, NoExec: true})
	if err != nil {
		return nil, err
	}
	if at := slices.IndexFunc(r.Checks, func(c model.Check) bool { return c.ID == id }); at >= 0 {
		t.check = r.Checks[at]
	}
	if claim != nil {
		t.claim = &r.Claims[slices.IndexFunc(r.Claims, func(c model.Claim) bool { return c.ID == claim.ID })]
	}
	// The violations are listed already.
	t.findings = slices.DeleteFunc(r.Findings, func(f model.Finding) bool {
		about := id != "" && f.Check == id && f.Claim == "" || claim != nil && f.Claim == claim.ID
		return !about || f.Rule == "check-violation"
	})
	if !checks.Kind(t.check.Kind).Static() {
		return t, nil
	}
	proved, err := project.Prove(ctx, []string{id}, true)
	if err != nil {
		return nil, err
	}
	t.check.Proof = proved.Checks[0].Proof
	return t, nil
}

func (t *trial) assess() assessment {
	a := assessment{Advice: t.advice(), checkResult: brief(t.check)}
	a.Objections = each(firstFew(t.findings), func(f model.Finding) objection {
		return objection{f.Rule, f.Severity, f.Message, f.Hints}
	})
	if t.claim != nil {
		a.Verdict = t.claim.Verdict
	}
	return a
}

// advice says whether to trust the check, gravest doubt first.
func (t *trial) advice() string {
	proof := cmp.Or(t.check.Proof, &model.Proof{})
	switch {
	case t.check.Outcome == model.NotRun:
		return "The check starts a program, and was not run."
	case len(t.check.Blind) > 0:
		return "The guard is blind: it cannot see what it names, so its pass means nothing. See blind, and mend it."
	case t.check.Outcome == model.NoAnswer:
		return "The guard gives no answer, so it proves nothing. See reason, and mend it."
	case t.check.Outcome == model.Fail:
		return "The guard finds violations. If they are real the sentence is false: mend the code or the sentence, " +
			"and do not narrow the guard to hide them."
	case proof.Outcome != string(checks.Proved):
		return "The guard passes, but was not seen to fail when the code was broken. See proof, and mend it."
	case t.claim != nil && t.claim.Narrow != nil:
		return "The guard covers less than the sentence says. See findings, and widen the guard or narrow the sentence."
	}
	advice := "The guard holds, and fails when the code is broken. " +
		"It proves only its scope: compare that with the sentence."
	if t.claim == nil {
		advice += " With path and line, adrcheck also looks for what the sentence covers and the guard does not."
	}
	return advice
}
