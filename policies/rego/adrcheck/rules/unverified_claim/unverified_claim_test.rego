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

test_a_cited_test_without_an_answer_is_a_warning if {
	some finding in _findings("cited", "cited", "no-answer")
	[finding.severity, finding.hints] == ["warning", ["why"]]
}

test_quiet if {
	_findings("cited", "cited", "not-run") == set()
	_findings("waived", "cited", "no-answer") == set()
	_findings("waived", "explicit", "no-answer") == set()
	_findings("unverified", "cited", "no-answer") == set()
	_findings("unverified", "explicit", "pass") == set()
}
