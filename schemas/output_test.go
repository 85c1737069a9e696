package schemas

import (
	"bytes"
	"encoding/json"
	"slices"
	"testing"

	"adrcheck/internal/baseline"
	"adrcheck/internal/engine"
	"adrcheck/internal/report"
	"adrcheck/internal/suggest"
	"adrcheck/model"
)

// changedProject has a baseline, a base commit and an uncommitted change.
func changedProject(t *testing.T) *engine.Project {
	t.Helper()
	p := newProject(t)
	p.unpack("base.txtar")
	update, err := p.mustOpen().UpdateBaseline(t.Context(), true, false)
	must(t, err)
	p.write(baseline.FileName, update.Content)
	p.commit()
	p.unpack("change.txtar")
	p.write(baseline.FileName, append(update.Content, "check:bounded src/launch.js 0123456789abcdef an entry that the change adds\n"...))
	p.write("docs/adr/0003-binary.md", []byte("# Binary\n\x00\x00\x00\x01\x02"))
	return p.mustOpen()
}

func printed(t *testing.T, r *model.Report) []byte {
	t.Helper()
	var out bytes.Buffer
	must(t, report.Write(&out, "json", r, report.Options{}))
	return out.Bytes()
}

// reach notes the definitions of the schema at root that a value has an instance of.
func reach(root, schema *node, value any, reached map[*node]bool) {
	if schema == nil {
		return
	}
	schema = root.resolve(schema)
	reached[schema] = true
	switch value := value.(type) {
	case map[string]any:
		for name, child := range value {
			reach(root, schema.Properties[name], child, reached)
		}
	case []any:
		for _, child := range value {
			reach(root, schema.Items, child, reached)
		}
	}
}

// validateAll holds the samples to a schema. Between them they must use each of its definitions
// but the absent ones, since an empty list is valid whatever its items are said to be.
func validateAll(t *testing.T, file string, samples map[string][]byte, absent ...string) {
	t.Helper()
	validate, root, reached := validator(t, file), read[*node](t, file), map[*node]bool{}
	for name, sample := range samples {
		if err := validate(sample); err != nil {
			t.Errorf("%s: %v", name, err)
		}
		var value any
		must(t, json.Unmarshal(sample, &value))
		reach(root, root, value, reached)
	}
	for name, definition := range root.Defs {
		if !reached[definition] && !slices.Contains(absent, name) {
			t.Errorf("no sample has a %s", name)
		}
	}
}

func TestRealReportsAreValid(t *testing.T) {
	opened := changedProject(t)
	samples := map[string][]byte{}
	for name, request := range map[string]engine.Request{
		"check":      {},
		"--base":     {Base: &engine.BaseRequest{Rev: "HEAD"}},
		"--no-exec":  {NoExec: true},
		"one record": {Paths: []string{"docs/adr/0002-retries.md"}},
	} {
		r, err := opened.Check(t.Context(), request)
		must(t, err)
		if name == "check" && r.Excused.Baseline == 0 {
			t.Error("the baseline excused nothing")
		}
		samples[name] = printed(t, r)
	}
	unsaved := map[string][]byte{"docs/adr/0004-vm.md": []byte("# VM\n\nNo module imports `node:vm`.\n")}
	edited, err := opened.Load(opened.Tree.Overlay(unsaved))
	must(t, err)
	r, err := edited.Check(t.Context(), engine.Request{NoExec: true})
	must(t, err)
	unpinned := slices.IndexFunc(r.Findings, func(f model.Finding) bool { return unsaved[f.Path] != nil })
	r.Findings, err = suggest.Annotate(t.Context(), edited, r, []int{unpinned})
	must(t, err)
	samples["suggestion"] = printed(t, r)
	proofs, err := opened.Prove(t.Context(), nil, false)
	must(t, err)
	samples["prove"] = printed(t, proofs)
	validateAll(t, reportFile, samples)
}

func TestRealPolicyInputIsValid(t *testing.T) {
	opened := changedProject(t)
	samples := map[string][]byte{}
	for name, request := range map[string]engine.Request{"check": {}, "--base": {Base: &engine.BaseRequest{Rev: "HEAD"}}} {
		r, err := opened.Check(t.Context(), request)
		must(t, err)
		at := slices.IndexFunc(r.Findings, func(f model.Finding) bool { return f.Rule == "echo" })
		if at < 0 {
			t.Fatalf("%s: the rule echo found nothing", name)
		}
		samples[name] = []byte(r.Findings[at].Message)
	}
	// adrcheck prove runs none of a project's own rules.
	validateAll(t, inputFile, samples, "proof")
}

func TestDamagedReportsAreInvalid(t *testing.T) {
	r, err := changedProject(t).Check(t.Context(), engine.Request{NoExec: true})
	must(t, err)
	validate, good := validator(t, reportFile), printed(t, r)
	for _, edit := range []struct {
		old, new string
		valid    bool
	}{
		{`"root":`, `"later": 1, "root":`, true},
		{`"verdict":`, `"later": [], "verdict":`, true},
		{`"version": 1`, `"version": 2`, false},
		{`"verdict": "`, `"verdict": "un`, false},
		{`"pins": []`, `"pins": null`, false},
		{`"fingerprint":`, `"print":`, false},
		{`"column": 1,`, `"column": 0,`, false},
	} {
		edited := bytes.Replace(good, []byte(edit.old), []byte(edit.new), 1)
		if err := validate(edited); bytes.Equal(edited, good) || (err == nil) != edit.valid {
			t.Errorf("%s in place of %s: want an edit with valid = %v, got %v", edit.new, edit.old, edit.valid, err)
		}
	}
}
