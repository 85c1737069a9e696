package adrcheck.rules.broken_check_test

import data.adrcheck.rules.broken_check as rule

_messages(details) := [finding.message | some finding in found] if {
	check := {"id": "x", "line": 2, "declared": true, "outcome": "fail", "scope": "", "reason": "why", "violations": []}
	found := rule.findings with input as {"run": {"config": "c.yaml"}, "checks": [object.union(check, details)]}
}

test_fires if {
	_messages({}) == ["the check x failed: why"]
	_messages({"outcome": "no-answer"}) == ["the check x gave no answer: why"]
	_messages({"proof": {"outcome": "inconclusive", "detail": "red"}}) == ["the check x could not be proved: red"]
}

test_quiet[key] if {
	some key, value in {"declared": false, "outcome": "not-run", "violations": [{"baselined": false}]}
	_messages({key: value}) == []
}
