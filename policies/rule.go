package policies

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/open-policy-agent/opa/v1/ast"

	"adrcheck/internal/typo"
	"adrcheck/model"
)

// Rule is a rule as its METADATA describes it.
type Rule struct {
	model.Rule
	// BaselineKey is the name under which the baseline may hold the rule's findings, or empty
	// when it may not.
	BaselineKey string
	// AnyStatus keeps the rule's findings in proposed and retired records as they are.
	AnyStatus bool
	// SeverityFromBase is true for a rule that judges a change, and so is not the change's to lower.
	SeverityFromBase bool
	Traits
	// Path is the user's file that defines the rule, and empty for a built-in one.
	Path string

	pkg *ast.Package
}

// Traits say how the stages treat a built-in rule. A user's rule has the zero value.
type Traits struct {
	// Urgency orders the findings of one severity, the highest first. It is above zero for a rule
	// that finds something false or broken, and below for one that finds something unproved.
	Urgency int `json:"urgency"`
	// Standing marks a rule whose notices are about the project or the run, not about a change.
	Standing bool `json:"standing"`
	// OfFailedCheck marks a rule that tells of a red check, so that the comment can tell of it once.
	OfFailedCheck bool `json:"of_failed_check"`
	// JudgesProofs marks the rules that `adrcheck prove` runs.
	JudgesProofs bool `json:"judges_proofs"`
	// QuietUnderJUnit marks a rule that finds nothing when test reports are given, so that such a
	// run says nothing of its entries in the baseline.
	QuietUnderJUnit bool   `json:"quiet_under_junit"`
	Effect          Effect `json:"effect"`
}

// Effect words what a rule's findings mean when a change brought them.
type Effect struct {
	// Order places the phrase among those of other rules, the lowest first.
	Order int `json:"order"`
	// One and Many complete "This change ...", with %d for the count. They may be empty.
	One  string `json:"one"`
	Many string `json:"many"`
	// CountsClaims counts several findings on one claim as one.
	CountsClaims bool `json:"counts_claims"`
}

const findingsName = "findings"

func describeRules(own, theirs []*ast.Module) ([]Rule, error) {
	prefix := ast.MustParseRef("data.adrcheck.rules")
	// A user's package may be spread over several files.
	packages := map[string][]*ast.Module{}
	for _, module := range slices.Concat(own, theirs) {
		path := module.Package.Path
		switch {
		case path.HasPrefix(prefix) && len(path) == len(prefix)+1:
			name, _ := path[len(prefix)].Value.(ast.String)
			id := strings.ReplaceAll(string(name), "_", "-")
			packages[id] = append(packages[id], module)
		case definesFindings(module):
			return nil, errorAt(module.Package.Location,
				"%s has findings, but only a package adrcheck.rules.NAME is a rule", module.Package)
		}
	}
	var rules []Rule
	for _, id := range slices.Sorted(maps.Keys(packages)) {
		rule, err := describeRule(id, packages[id], !slices.Contains(own, packages[id][0]))
		if err != nil {
			return nil, err
		}
		rules = append(rules, rule)
	}
	return rules, nil
}

func isFindings(rule *ast.Rule) bool { return rule.Head.Ref()[0].Value.String() == findingsName }

func definesFindings(module *ast.Module) bool { return slices.ContainsFunc(module.Rules, isFindings) }

func describeRule(id string, modules []*ast.Module, byUser bool) (Rule, error) {
	pkg := modules[0].Package
	rule := Rule{Rule: model.Rule{ID: id, Title: id, Severity: model.Error}, pkg: pkg}
	if strings.ContainsAny(id, " \t:") {
		return rule, errorAt(pkg.Location, "a rule's name has only letters, digits and underscores")
	}
	if !slices.ContainsFunc(modules, definesFindings) {
		return rule, errorAt(pkg.Location, "%s defines no set named %s, so it could never fire", pkg, findingsName)
	}
	if byUser {
		rule.Path, rule.BaselineKey = pkg.Location.File, id
	}
	for _, module := range modules {
		if !module.Package.Path.Equal(pkg.Path) {
			return rule, errorAt(module.Package.Location, "%s and %s would both be the rule %s", pkg, module.Package, id)
		}
		for _, metadata := range module.Annotations {
			if metadata.Scope != "package" {
				continue
			}
			if err := rule.apply(metadata); err != nil {
				return rule, err
			}
		}
	}
	rule.Description = cmp.Or(rule.Description, rule.Title)
	return rule, nil
}

// apply leaves other keys of custom alone, since other tools keep theirs there.
func (r *Rule) apply(metadata *ast.Annotations) error {
	r.Title = cmp.Or(metadata.Title, r.Title)
	r.Description = strings.TrimSpace(metadata.Description)
	if value, ok := metadata.Custom["severity"]; ok {
		severity, _ := value.(string)
		if r.Severity = model.Severity(severity); r.Severity.Rank() == 0 {
			return errorAt(metadata.Location, "unknown severity %v in METADATA; %s", value, severityAdvice(severity))
		}
	}
	if allowed, ok := metadata.Custom["baseline"].(bool); ok {
		r.BaselineKey = ""
		if shared, _ := metadata.Custom["baseline_as"].(string); allowed {
			r.BaselineKey = cmp.Or(shared, r.ID)
		}
	}
	r.AnyStatus, _ = metadata.Custom["any_status"].(bool)
	r.SeverityFromBase, _ = metadata.Custom["severity_from_base"].(bool)
	if r.Path != "" {
		return nil
	}
	custom, err := json.Marshal(metadata.Custom)
	if err != nil {
		return err
	}
	return json.Unmarshal(custom, &r.Traits)
}

func severityAdvice(found string) string {
	return typo.Advice(found, []string{string(model.Error), string(model.Warning), string(model.Notice)})
}
