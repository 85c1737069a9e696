package ci

import (
	"bytes"
	_ "embed" // for the pipeline's parts
	"slices"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"
)

var (
	//go:embed pipelines/gitlab-workflow.yml
	gitlabWorkflow string
	//go:embed pipelines/gitlab.yml
	gitlabJobTemplate string
)

const (
	mergeRequestRule = `- if: $CI_PIPELINE_SOURCE == "merge_request_event"`
	branchRule       = `# No merge request pipeline was found in this file, so the job joins each branch's. A rule for
    # merge_request_event would start one that holds this job alone, and "Pipelines must succeed" would
    # then look at no other. If workflow:rules that you include allow only those, use that rule here.
    - if: $CI_COMMIT_BRANCH`
)

// gitlabPipeline returns a whole pipeline, or if there is one already, the job to add to it.
func gitlabPipeline(existing []byte) string {
	if existing == nil {
		return gitlabWorkflow + fillJob("test", mergeRequestRule)
	}
	// A header of inputs may come first. What cannot be read gets the choices that fit any pipeline.
	var top map[string]yaml.Node
	for decoder := yaml.NewDecoder(bytes.NewReader(existing)); ; {
		var next map[string]yaml.Node
		if decoder.Decode(&next) != nil {
			break
		}
		top = next
	}
	if hasMergeRequestPipelines(top) {
		return fillJob(stageFor(top), mergeRequestRule)
	}
	return fillJob(stageFor(top), branchRule)
}

func fillJob(stage, rule string) string {
	return strings.NewReplacer("STAGE_HERE", strconv.Quote(stage), "- RULE_HERE", rule).Replace(gitlabJobTemplate)
}

// stageFor returns a stage that exists: any other makes the whole file invalid.
func stageFor(top map[string]yaml.Node) string {
	listed, given := top["stages"]
	_, includes := top["include"]
	var stages []string
	_ = listed.Decode(&stages) // then there are none
	stages = slices.DeleteFunc(stages, func(stage string) bool { return stage == ".pre" || stage == ".post" })
	switch {
	case slices.Contains(stages, "test"), top != nil && !given && !includes:
		return "test"
	case len(stages) > 0:
		return stages[0]
	}
	return ".post" // in every pipeline
}

// hasMergeRequestPipelines goes by the workflow, and without one by the jobs.
func hasMergeRequestPipelines(top map[string]yaml.Node) bool {
	if workflow, given := top["workflow"]; given && hasRules(&workflow) {
		return asksForMergeRequests(&workflow)
	}
	for name, node := range top {
		if name == "include" && mentions(&node, "MergeRequest-Pipelines") {
			return true
		}
		if !strings.HasPrefix(name, ".") && jobAsks(top, &node, maxExtends) {
			return true
		}
	}
	return false
}

// conditions are the keys of a job or a workflow that choose its pipelines.
type conditions struct {
	Rules   yaml.Node `yaml:"rules"`
	Only    yaml.Node `yaml:"only"`
	Extends yaml.Node `yaml:"extends"`
}

func conditionsOf(node *yaml.Node) (c conditions) {
	_ = node.Decode(&c) // not every top-level key is a job
	return c
}

func hasRules(node *yaml.Node) bool { return conditionsOf(node).Rules.Kind != 0 }

// maxExtends is GitLab's own limit on a chain of extends.
const maxExtends = 11

func jobAsks(top map[string]yaml.Node, job *yaml.Node, depth int) bool {
	c := conditionsOf(job)
	if c.Rules.Kind != 0 || c.Only.Kind != 0 || depth == 0 {
		return asksForMergeRequests(job)
	}
	return slices.ContainsFunc(append(c.Extends.Content, &c.Extends), func(name *yaml.Node) bool {
		parent, found := top[name.Value]
		return found && jobAsks(top, &parent, depth-1)
	})
}

func asksForMergeRequests(node *yaml.Node) bool {
	c := conditionsOf(node)
	var rules []yaml.Node
	_ = c.Rules.Decode(&rules) // then there are none
	return mentions(&c.Only, "merge_requests") || slices.ContainsFunc(rules, func(item yaml.Node) bool {
		var rule struct{ If, When string }
		_ = item.Decode(&rule) // a !reference says nothing here
		names := strings.Contains(rule.If, "merge_request_event") || strings.Contains(rule.If, "$CI_MERGE_REQUEST_")
		denies := strings.Contains(rule.If, `!= "merge_request_event"`) || strings.Contains(rule.If, "== null")
		return names && !denies && rule.When != "never"
	})
}

func mentions(node *yaml.Node, text string) bool {
	return strings.Contains(node.Value, text) ||
		slices.ContainsFunc(node.Content, func(child *yaml.Node) bool { return mentions(child, text) })
}
