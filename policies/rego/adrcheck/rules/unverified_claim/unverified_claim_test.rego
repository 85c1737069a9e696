package adrcheck.rules.unverified_claim_test

import data.adrcheck.rules.unverified_claim as rule

_findings(verdict, strength, outcome) := found if {
	found := rule.findings with input as {
		"claims": [{
			"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried.",
			"verdict": verdict, "pins": [{"check": "retries", "strength": strength}],
		}],
		"checks": [{"id": "retries", "outcome": outcome, "reason": "why"}],
	}
}

test_severity_follows_the_cause[outcome] if {
	some outcome, severity in {"no-answer": "error", "not-run": "notice"}
	some finding in _findings("unverified", "explicit", outcome)
	[finding.severity, finding.hints] == [severity, ["why"]]
}

test_quiet if {
	_findings("waived", "explicit", "no-answer") == set()
	_findings("unverified", "cited", "no-answer") == set()
	_findings("unverified", "explicit", "pass") == set()
}
