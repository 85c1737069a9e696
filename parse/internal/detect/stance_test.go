package detect

import (
	"cmp"
	"testing"

	"adrcheck/parse/internal/prose"
)

func TestWhatIsNotAssertedIsNoClaim(t *testing.T) {
	for kind, patterns := range map[string][]string{
		"quotation": {
			`{The heading|ADR 7|The old record} {says|said|claimed|asserts|reads} {"Every spawn is bounded"|“all handlers must validate their input”|'no module imports the driver'}.`,
			`"Every spawn is bounded" was a claim that nobody checked.`,
			`The section "Every spawn is bounded, and a timeout names the culprit" is amended.`,
			"{ADR 7|The old record|The README} {says|claims|claimed|asserted|states|promised}{ that|:|} every spawn is bounded.",
			"According to the README, every spawn is bounded.",
			"The {claim|assumption} that every spawn is bounded does not hold.",
		},
		"denial": {
			"Not {every spawn is|all spawns are} bounded.",
			"It is {not true|false|not the case} that every spawn is bounded.",
			"{We do not claim|This does not mean|Nothing guarantees|We cannot promise|No test shows} that every spawn is bounded.",
			"User input is not always escaped.",
			"Every spawn is not bounded.",
			"Every spawn is bounded is false.",
		},
		"history": {
			"{Every spawn was|All spawns were} bounded.",
			"{Previously|Originally|Before this change|Until now|In the past}, every handler {parsed|validated|validates} the token itself.",
			"Every handler used to validate its input.",
			"No module imported the driver.",
		},
		"hedge": {
			"{Ideally|Hopefully|In theory|Usually|Perhaps}{,|} every spawn is bounded.",
			"{Almost|Nearly} {every spawn is|all spawns are} bounded.",
			"Most spawns are bounded.",
			"Every spawn is bounded{ in theory|, in principle| where possible|, or so the old record says}.",
			"Every spawn {is probably|might be|would be|could be|should ideally be} bounded.",
			"We {hope|believe|assume|think} {that |}every spawn is bounded.",
		},
		"supposition": {
			"{If|Unless|Once|When} every spawn is bounded, the list can go.",
			"Is every spawn bounded?",
			"{Eventually|In the future|Later}, every spawn will be bounded.",
			"We {plan|want|would like} to bound every spawn.",
			"TODO: ensure that every spawn is bounded.",
		},
		"code":  {"`every spawn is bounded`", "Run `grep 'All handlers must validate'` to find it."},
		"idiom": {"It is hard to tell at all.", "The volume is read-only.", "The all-in-one image is no longer built."},
	} {
		for _, pattern := range patterns {
			for _, text := range expand(pattern) {
				if j := Judge(placed("decision", text)); j.Kind != "" {
					t.Errorf("%s: %q is %+v", kind, text, j)
				}
			}
		}
	}
}

func TestAPlaceCanSilenceAClaim(t *testing.T) {
	for name, s := range map[string]Sentence{
		"alternative": {Block: prose.Item, Role: "alternatives"},
		"block quote": {Block: prose.Paragraph, Role: "decision", Quoted: true},
		"previous":    {Block: prose.Paragraph, Role: "context", Previous: "One of that record's titles asserts:"},
		"open quote":  {Block: prose.Paragraph, Role: "context", Previous: `The page opens with "We take care.`, Text: `Every spawn is bounded."`},
		"lead-in":     {Block: prose.Item, Role: "context", LeadIn: "The old page said:"},
		"lead-in two": {Block: prose.Paragraph, Role: "context", LeadIn: "ADR 12 made the following claim:"},
		"rejected":    {Block: prose.Item, Role: "decision", LeadIn: "We rejected these rules:"},
	} {
		s.Text = cmp.Or(s.Text, "Every spawn is bounded, and a timeout names the culprit")
		if j := Judge(s); j.Kind != "" {
			t.Errorf("%s: got %+v", name, j)
		}
	}
}
