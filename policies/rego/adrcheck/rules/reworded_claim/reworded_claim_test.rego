package adrcheck.rules.reworded_claim_test

import data.adrcheck.rules.reworded_claim as rule

_findings(key) := found if {
	found := rule.findings with input as {
		"claims": [{"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried."}],
		"history": {"changes": [{"subject": "claim", "key": key, "claim": "c", "name": "x", "before": "Mail is retried."}]},
	}
}

test_shows_the_old_words if {
	some finding in _findings("text")
	contains(finding.hints[0], "Mail is retried")
}

test_quiet_for_other_changes if _findings("pin") == set()
