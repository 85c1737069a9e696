package adrcheck.rules.refuted_claim_test

import data.adrcheck.rules.refuted_claim as rule

_findings(verdict, failed) := found if {
	found := rule.findings with input as {
		"claims": [{
			"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried.",
			"verdict": verdict, "pins": [{"check": "green"}, {"check": "red"}, {"ref": "unrun"}],
		}],
		"checks": [
			{"id": "green", "outcome": "pass", "scope": "1 file", "violations": []},
			object.union({"id": "red", "outcome": "fail", "scope": "2 calls", "violations": []}, failed),
		],
	}
}

test_names_the_failed_check_and_only_new_violations if {
	found := _findings("refuted", {"violations": [
		{"path": "old.ts", "line": 1, "baselined": true},
		{"path": "new.ts", "line": 7, "baselined": false},
	]})
	[finding.hints[0] | some finding in found] == ["red looked at 2 calls; it is broken at new.ts:7"]
}

test_gives_the_reason_of_a_failure_without_a_place if {
	some finding in _findings("refuted", {"reason": "TestRetry failed"})
	endswith(finding.hints[0], "TestRetry failed")
}

test_quiet_when_retired if _findings("retired", {}) == set()
