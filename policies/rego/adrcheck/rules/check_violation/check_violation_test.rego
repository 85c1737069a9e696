package adrcheck.rules.check_violation_test

import data.adrcheck.rules.check_violation as rule

_messages(details) := [finding.message | some finding in found] if {
	check := {"id": "retries", "violations": [
		{"path": "old.ts", "line": 1, "message": "no retry", "baselined": true},
		{"path": "new.ts", "line": 2, "message": "no retry", "baselined": false},
	]}
	found := rule.findings with input as {
		"checks": [object.union(check, details)],
		"claims": [{"id": "c", "path": "a.md", "line": 3, "text": "Every job is retried."}],
	}
}

test_names_the_record_and_sentence if {
	_messages({"claims": ["c"]}) == [`no retry; this breaks "Every job is retried" (a.md:3, pinned by retries)`]
}

test_fires_without_a_claim if _messages({}) == ["no retry; this breaks the check retries"]

test_a_value_is_wrong_at_its_own_sentence if _messages({"kind": "value", "claims": ["c"]}) == ["no retry"]
