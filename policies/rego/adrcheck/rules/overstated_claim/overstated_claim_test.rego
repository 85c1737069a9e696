package adrcheck.rules.overstated_claim_test

import data.adrcheck.rules.overstated_claim as rule

_findings(verdict, debt) := found if {
	found := rule.findings with input as {
		"claims": [{
			"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried.",
			"verdict": verdict, "pins": [{"check": "retries"}],
		}],
		"checks": [object.union({"id": "retries", "outcome": "debt", "scope": "9 calls", "violations": []}, debt)],
	}
}

test_counts_baseline_and_allowances if {
	some finding in _findings("overstated", {"violations": [{}], "allowances": [{"debt": true}, {"debt": false}]})
	finding.hints[0] == "retries looked at 9 calls; it passes only through recorded debt at 2 sites"
}

test_gives_the_reason_of_declared_debt if {
	some finding in _findings("overstated", {"reason": "it keeps a list"})
	endswith(finding.hints[0], "it keeps a list")
}

test_quiet_for_a_scoped_claim if _findings("verified", {}) == set()
